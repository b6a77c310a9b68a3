import type { Identifier, VariableDeclaration } from 'acorn';
import type { Modules } from './modules.ts';
import { type Context, literal, type Printer, type Rules } from './printer.ts';
import type { Node, Variable } from './syntax.ts';

const CONSTANTS = ['undefined', 'NaN', 'Infinity'];
/** The built-ins that are looked up at each use: they differ from actor to actor, or cannot name a variable. */
const LIVE = ['self', '_R', 'globalThis', 'eval'];

/** In an arrow function that has become a generator, the name that stands in for `code`. */
function captured({ captures }: Context, name: string, code: string): string | undefined {
  captures?.values.set(name, code);
  return captures && name;
}

/**
 * Gives a script globals of its own. A built-in is a constant taken from `$cue.library`, and every other free name
 * lives in the realm's `$cueG`. In a shared realm, top-level `var`s and functions do too, as in a page's scripts.
 */
export class Names {
  private readonly builtIns = new Set<string>();
  private usesGlobals = false;
  private keepsSelf = false;

  readonly rules: Rules = {
    Identifier: (identifier, context) => this.identifier(identifier, context),
    Property: (property, context) => {
      if (!property.shorthand) return undefined;
      const { name } = property.key as Identifier;
      return `${name === '__proto__' ? `["${name}"]` : name}:${this.printer.print(property.value, context)}`;
    },
    VariableDeclaration: (node, context) => this.shareVars(node, context),
    ThisExpression: (_, context) => {
      if (!context.captures?.lazyThis) return captured(context, '$cueThis', 'this');
      return `(${captured(context, '$cueThis', '()=>this')}())`;
    },
    Super: (node, context) =>
      this.printer.syntax.parent(node).type === 'CallExpression'
        ? captured(context, '$cueConstruct', '(...a)=>super(...a)')
        : captured(context, '$cueSuper', '$cue.accessors(k=>super[k],(k,v)=>{super[k]=v})'),
    MetaProperty: (node, context) => {
      if (node.meta.name === 'import') return `({url:${literal(this.printer.unit.file)}})`;
      return context.newTarget ?? captured(context, '$cueTarget', 'new.target');
    },
  };

  constructor(
    private readonly printer: Printer,
    private readonly modules: Modules,
  ) {}

  /** The constants that all the actors which run the program share. Call it once all has been printed. */
  constants(): string {
    return `const{${[...this.builtIns].join()}}=$cue.library;`;
  }

  /** The code that runs first. Call it once all has been printed. */
  prologue(): string {
    const shared = this.printer.syntax.variables
      .filter((variable) => this.isShared(variable))
      .map((it) => (this.isSharedVar(it) ? `$cueG.${it.name}??=undefined;` : `$cueG.${it.name}=${it.name};`));
    const globals = this.usesGlobals || shared.length ? 'const $cueG=$cueX?.globals??$cue.globals();' : '';
    // A script with a realm to itself has one actor. A module may serve several.
    const self = this.keepsSelf ? 'const $cueSelf=$cueX?void 0:$cue.library.self;' : '';
    return self + globals + this.scope() + shared.join('');
  }

  /** One function that reads and writes a script's top-level names, for texts that the host evaluates. */
  private scope(): string {
    const own = this.printer.syntax.variables.filter((it) => it.atTop && it.kind === 'declared' && !this.isShared(it));
    if (!own.length) return '';
    const cases = own.map(({ name }) => `case"${name}":return $cueB?${name}=$cueC:${name};`).join('');
    return `$cueX||$cue.scope("${own.map(({ name }) => ` ${name} `).join('')}",($cueA,$cueB,$cueC)=>{switch($cueA){${cases}}});`;
  }

  private isShared(variable: Variable): boolean {
    return this.printer.unit.shared && variable.hoistedAtTop;
  }

  private isSharedVar(variable: Variable): boolean {
    const { syntax } = this.printer;
    return this.isShared(variable) && syntax.parent(variable.declarations[0]).type !== 'FunctionDeclaration';
  }

  /** Turns `var a = 1, b` into the assignments alone. */
  private shareVars(node: VariableDeclaration, context: Context): string | undefined {
    const { printer } = this;
    if (!printer.unit.shared || node.kind !== 'var' || printer.syntax.owner(node).type !== 'Program') return undefined;
    const parent = printer.syntax.parent(node);
    const { end } = node.declarations.at(-1)!;
    const code = printer.copy(node, context, { start: node.start + 'var'.length, end });
    return 'left' in parent && parent.left === node ? code : `void(${code})${printer.syntax.text.slice(end, node.end)}`;
  }

  private identifier(identifier: Identifier, context: Context): string | undefined {
    const { syntax } = this.printer;
    const variable = syntax.variable(identifier);
    if (!variable) return undefined;
    const { name, kind } = variable;
    if (name === 'arguments' && this.hasArguments(identifier)) return captured(context, '$cueArguments', name);
    if (kind === 'import') return this.modules.imported(variable);
    if (kind === 'declared') return this.isSharedVar(variable) ? `$cueG.${name}` : undefined;
    return this.builtIn(variable) ?? this.global(identifier, variable);
  }

  private hasArguments(node: Node): boolean {
    const owner = this.printer.syntax.owner(node);
    return owner.type === 'ArrowFunctionExpression' ? this.hasArguments(owner) : owner.type !== 'Program';
  }

  private builtIn({ name, writes }: Variable): string | undefined {
    if (writes.length || !this.printer.outside.globals.has(name)) return undefined;
    if (name === 'self' && !this.printer.unit.shared) {
      this.keepsSelf = true;
      return '($cueSelf??$cue.library.self)';
    }
    if (LIVE.includes(name)) return `$cue.library.${name}`;
    if (!CONSTANTS.includes(name)) this.builtIns.add(name);
    return name;
  }

  private global(identifier: Identifier, { name, reads }: Variable): string {
    this.usesGlobals = true;
    if (!reads.has(identifier)) return `$cueG.${name}`;
    const parent = this.printer.syntax.parent(identifier);
    const isUpdated =
      parent.type === 'UpdateExpression' || (parent.type === 'AssignmentExpression' && parent.left === identifier);
    if (isUpdated) return `($cue.holder($cueG,"${name}").${name})`;
    const optional = parent.type === 'UnaryExpression' && parent.operator === 'typeof';
    return `($cueG.${name}??$cue.global($cueG,"${name}",${optional}))`;
  }
}
