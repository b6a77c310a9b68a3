import type { Identifier, Literal, VariableDeclaration } from 'acorn';
import type { Outside } from './calls.ts';
import { type Edits, literal } from './edits.ts';
import type { Node, Syntax, Variable } from './syntax.ts';

const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value));

/**
 * Gives a script globals of its own, and turns its imports and exports into plain code. The VM's
 * global object is frozen and shared, so every other free name lives in the realm's `$cueG`.
 */
export class Names {
  /** Code that runs before the script, on its first line. */
  private readonly exports: string[] = [];
  private readonly setUp: string[] = [];
  private readonly imported = new Map<Variable, string>();
  private readonly replacements: [{ start: number; end: number }, string][] = [];
  private usesGlobals = false;

  /** In a `shared` realm, top-level `var`s and functions are globals, as in a page's scripts. */
  constructor(
    private readonly syntax: Syntax,
    private readonly outside: Outside,
    private readonly edits: Edits,
    private readonly shared: boolean,
    private readonly placeOf: (node: Node) => number,
  ) {}

  visit(node: Node): void {
    switch (node.type) {
      case 'ImportDeclaration': {
        const wanted = node.specifiers.map((it) =>
          it.type === 'ImportSpecifier' ? nameOf(it.imported) : it.type === 'ImportDefaultSpecifier' ? 'default' : '',
        );
        const module = this.load(node, node.source, wanted);
        node.specifiers.forEach(({ local }, i) => {
          this.imported.set(this.syntax.variable(local)!, wanted[i] ? `${module}[${literal(wanted[i])}]` : module);
        });
        return;
      }
      case 'ExportAllDeclaration': {
        const module = this.load(node, node.source, []);
        if (node.exported) this.export(nameOf(node.exported), module);
        else this.setUp.push(`$cue.reexport($cueX,${module});`);
        return;
      }
      case 'ExportNamedDeclaration':
        return this.visitExport(node);
      case 'ExportDefaultDeclaration': {
        const { declaration } = node;
        const id = declaration.type.endsWith('Declaration') && (declaration as { id?: Identifier | null }).id;
        const keywords = /^export(?:\s|\/\/.*|\/\*[^]*?\*\/)+default/.exec(this.syntax.text.slice(node.start))![0];
        this.replacements.push([{ start: node.start, end: node.start + keywords.length }, id ? '' : 'const $cueD=']);
        if (!id) this.edits.wrap(node, '', ';');
        return this.export('default', id ? id.name : '$cueD');
      }
      case 'ImportExpression':
        this.replacements.push([
          { start: node.start, end: node.start + 'import'.length },
          `$cue.importer(${this.placeOf(node)})`,
        ]);
        return;
      case 'MetaProperty':
        if (node.meta.name === 'import') this.replacements.push([node, `({url:${literal(this.syntax.file)}})`]);
        return;
      case 'VariableDeclaration':
        if (this.shared && node.kind === 'var' && this.syntax.owner(node).type === 'Program') this.shareVars(node);
    }
  }

  /** Makes the replacements, and returns the code that must run first. */
  finish(): string {
    for (const variable of this.syntax.variables) {
      const isShared = this.shared && variable.hoistedAtTop;
      if (isShared) {
        const { name } = variable;
        this.setUp.unshift(this.isVar(variable) ? `$cueG.${name}??=undefined;` : `$cueG.${name}=${name};`);
        this.usesGlobals = true;
      }
      const own = isShared && this.isVar(variable) ? variable.declarations : [];
      for (const identifier of new Set([...variable.reads, ...variable.writes, ...own]))
        this.rename(identifier, variable);
    }
    for (const [span, text] of this.replacements) this.edits.replace(span, text);
    const exports = this.exports.length ? `$cue.export($cueX,{${this.exports.join()}});` : '';
    return (
      (this.usesGlobals ? 'const $cueG=$cueX?.globals??$cue.globals();' : '') +
      exports +
      this.scope() +
      this.setUp.join('')
    );
  }

  /** One function that reads and writes a script's top-level names, for texts that the host evaluates. */
  private scope(): string {
    const own = this.syntax.variables.filter(
      (it) => it.atTop && it.kind === 'declared' && !(this.shared && it.hoistedAtTop),
    );
    if (!own.length) return '';
    const cases = own.map(({ name }) => `case"${name}":return $cueS?${name}=$cueV:${name};`).join('');
    return `$cueX||$cue.scope("${own.map(({ name }) => ` ${name} `).join('')}",($cueK,$cueS,$cueV)=>{switch($cueK){${cases}}});`;
  }

  private isVar({ declarations }: Variable): boolean {
    return this.syntax.parent(declarations[0]).type !== 'FunctionDeclaration';
  }

  private visitExport(node: Extract<Node, { type: 'ExportNamedDeclaration' }>): void {
    const { declaration, source, specifiers } = node;
    if (declaration) {
      this.replacements.push([{ start: node.start, end: declaration.start }, '']);
      for (const variable of this.syntax.variables) {
        const [first] = variable.declarations;
        if (
          first &&
          this.declares(declaration, first) &&
          !this.exports.some((entry) => entry.startsWith(`[${literal(variable.name)}]`))
        ) {
          this.export(variable.name, variable.name);
        }
      }
      return;
    }
    const module =
      source &&
      this.load(
        node,
        source,
        specifiers.map(({ local }) => nameOf(local)),
      );
    if (!module) this.replacements.push([node, ';']);
    for (const { local, exported } of specifiers) {
      const own = this.imported.get(this.syntax.variable(local)!) ?? nameOf(local);
      this.export(nameOf(exported), module ? `${module}[${literal(nameOf(local))}]` : own);
    }
  }

  private declares(declaration: Node, name: Identifier): boolean {
    const targets =
      declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration as { id: Node }];
    return targets.some(({ id }) => id.start <= name.start && name.end <= id.end);
  }

  private export(name: string, code: string): void {
    this.exports.push(`[${literal(name)}]:()=>${code}`);
  }

  private load(statement: Node, source: Literal, wanted: string[]): string {
    const module = `$cue${statement.start}`;
    this.setUp.push(
      `const[${module}]=await $cue.load(${literal(source.value)},${this.placeOf(statement)},$cueX,${literal(wanted)});`,
    );
    this.replacements.push([statement, ';']);
    return module;
  }

  /** Turns `var a = 1, b` into the assignments alone. */
  private shareVars(node: VariableDeclaration): void {
    const parent = this.syntax.parent(node);
    const isLoopVariable = 'left' in parent && parent.left === node;
    this.replacements.push([{ start: node.start, end: node.start + 'var'.length }, isLoopVariable ? '' : 'void(']);
    if (!isLoopVariable) this.edits.wrap(node.declarations.at(-1)!, '', ')');
  }

  private rename(identifier: Identifier, variable: Variable): void {
    const parent = this.syntax.parent(identifier);
    if (parent.type === 'ExportSpecifier') return;
    const code = this.codeFor(identifier, variable, parent);
    if (!code) return;
    const holder =
      parent.type === 'AssignmentPattern' && parent.left === identifier ? this.syntax.parent(parent) : parent;
    this.replacements.push([
      identifier,
      holder.type === 'Property' && holder.shorthand ? `${variable.name}:${code}` : code,
    ]);
  }

  private codeFor(identifier: Identifier, variable: Variable, parent: Node): string | undefined {
    const { name, kind } = variable;
    if (kind === 'import') return this.imported.get(variable);
    if (kind === 'declared')
      return this.shared && variable.hoistedAtTop && this.isVar(variable) ? `$cueG.${name}` : undefined;
    if (!variable.writes.length) {
      if (name === 'globalThis') return '($cue.globalThis())';
      if (this.outside.globals.has(name)) return undefined;
    }
    this.usesGlobals = true;
    if (!variable.reads.includes(identifier)) return `$cueG.${name}`;
    const optional = parent.type === 'UnaryExpression' && parent.operator === 'typeof';
    return `($cue.holder($cueG,${literal(name)}${optional ? ',true' : ''}).${name})`;
  }
}
