import type { ExportNamedDeclaration, Identifier, Literal } from 'acorn';
import { type Context, literal, type Printer, type Rules } from './printer.ts';
import type { Node, Variable } from './syntax.ts';
import type { Links } from '../../../../shared/links.ts';

const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value));

/** The names that a declaration or pattern declares. */
function namesIn(node: Node | null): string[] {
  if (!node) return [];
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(namesIn);
  if (node.type === 'ObjectPattern') return node.properties.flatMap(namesIn);
  if (node.type === 'ArrayPattern') return node.elements.flatMap(namesIn);
  const { id, value, left, argument } = node as unknown as Record<string, Node | undefined>;
  return namesIn(id ?? value ?? left ?? argument ?? null);
}

/** Turns imports and exports into plain code. `$cueX` is the record of the module, or nothing in a script. */
export class Modules {
  readonly links = { imports: [] as Links['imports'][number][], exports: [] as string[] };
  private readonly exports: string[] = [];
  private readonly loads: string[] = [];
  private readonly imports = new Map<Variable, string>();

  readonly rules: Rules = {
    ImportDeclaration: (node) => this.blank(node),
    ExportAllDeclaration: (node) => this.blank(node),
    ExportNamedDeclaration: (node, context) => this.namedExport(node, context),
    ExportDefaultDeclaration: (node, context) => {
      const { printer } = this;
      const { declaration } = node;
      const id = declaration.type.endsWith('Declaration') && (declaration as { id?: Identifier | null }).id;
      this.export('default', id ? id.name : '$cueE');
      if (id) return printer.mark(declaration.start) + printer.print(declaration, context);
      return `const $cueE={default:${printer.bracket(declaration, context)}}.default${this.blank(node)}`;
    },
    ImportExpression: (node, context) => {
      const { printer } = this;
      return `($cue.import(${printer.bracket(node.source, context)},${printer.source(node)}${printer.mark(node.end)}))`;
    },
  };

  constructor(private readonly printer: Printer) {
    for (const node of printer.syntax.program.body) {
      if (node.type === 'ImportDeclaration') {
        const wanted = node.specifiers.map((it) =>
          it.type === 'ImportSpecifier' ? nameOf(it.imported) : it.type === 'ImportDefaultSpecifier' ? 'default' : '',
        );
        const module = this.load(node, node.source, wanted);
        node.specifiers.forEach(({ local }, i) => {
          this.imports.set(printer.syntax.variable(local)!, wanted[i] ? `${module}[${literal(wanted[i])}]` : module);
        });
      } else if (node.type === 'ExportAllDeclaration') {
        const module = this.load(node, node.source, []);
        if (node.exported) this.export(nameOf(node.exported), module);
        else this.loads.push(`$cue.reexport($cueX,${module});`);
      } else if (node.type === 'ExportNamedDeclaration' && node.source) {
        const wanted = node.specifiers.map(({ local }) => nameOf(local));
        const module = this.load(node, node.source, wanted);
        node.specifiers.forEach(({ exported }, i) => this.export(nameOf(exported), `${module}[${literal(wanted[i])}]`));
      }
    }
  }

  imported(variable: Variable): string {
    return this.imports.get(variable)!;
  }

  /** The code that offers the exports and loads the imports. Call it once all has been printed. */
  prologue(): string {
    return (this.exports.length ? `$cue.export($cueX,{${this.exports.join()}});` : '') + this.loads.join('');
  }

  private namedExport(node: ExportNamedDeclaration, context: Context): string {
    const { printer } = this;
    const { declaration, source, specifiers } = node;
    if (declaration) {
      for (const name of namesIn(declaration)) this.export(name, name);
      return printer.mark(declaration.start) + printer.print(declaration, context);
    }
    for (const { local, exported } of source ? [] : specifiers)
      this.export(nameOf(exported), this.imports.get(printer.syntax.variable(local)!) ?? nameOf(local));
    return this.blank(node);
  }

  private blank(statement: Node): string {
    return `;${this.printer.mark(statement.end)}`;
  }

  private export(name: string, code: string): void {
    this.links.exports.push(name);
    this.exports.push(`[${literal(name)}]:()=>${code}`);
  }

  private load(statement: Node, source: Literal, wanted: string[]): string {
    const module = `$cue${statement.start}`;
    const place = this.printer.source(statement);
    this.links.imports.push({
      name: String(source.value),
      line: this.printer.syntax.line(statement.start),
      names: wanted.filter(Boolean),
      passesOn: statement.type === 'ExportAllDeclaration' && !statement.exported,
    });
    this.loads.push(`const[${module}]=yield*$cue.load(${literal(source.value)},${place},$cueX,${literal(wanted)});`);
    return module;
  }
}
