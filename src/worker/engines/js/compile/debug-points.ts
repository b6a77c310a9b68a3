import { file } from './calls.ts';
import { type Context, literal, type Printer } from './printer.ts';
import { isFunction, isLoop, keyOf, type Node, type Variable } from './syntax.ts';

const STOPS = /^(?!Block|Empty).*Statement$|^(Variable|Class|ExportNamed)Declaration$/;

/**
 * For the debugger: a chance to stop before each statement, and the names and variables of the calls on the stack.
 * `$cueL` holds the lines that are known not to stop, so a loop asks the worker only on its first pass.
 */
export class DebugPoints {
  /** The lines that have been given a chance to stop. */
  readonly lines = new Set<number>();
  private readonly on: boolean;
  private readonly declared = new Map<Node | undefined, Variable[]>();

  constructor(private readonly printer: Printer) {
    const { syntax, outside, unit } = printer;
    this.on = outside.debug && unit.isAuthors && !unit.evaluated;
    for (const variable of this.on ? syntax.variables : []) {
      const [first] = variable.declarations;
      const parent = first && syntax.parent(first);
      if (variable.kind === 'declared' && first && !(isFunction(parent) && parent.id === first))
        file(this.declared, variable.block, variable);
    }
  }

  /** What a twin yields at this node. */
  place(node: Node, context: Context): string {
    const { printer } = this;
    if (!this.on) return String(printer.place(node));
    const owner = printer.syntax.owner(node);
    return `{place:${printer.place(node)},name:${literal(this.nameOf(owner))},locals:${this.locals(node, context)}}`;
  }

  /** Puts a chance to stop before a statement, or before the expression that is an arrow function's body. */
  introduce(node: Node, code: string, context: Context): string {
    if (!this.on || !STOPS.test(node.type)) return code;
    if (node.type === 'ExportNamedDeclaration' && node.declaration?.type !== 'VariableDeclaration') return code;
    const parent = this.printer.syntax.parent(node);
    if (/^(Program|BlockStatement|StaticBlock|SwitchCase)$/.test(parent.type)) return this.stop(node, context) + code;
    const isBody = parent.type === 'IfStatement' || (isLoop(parent) && parent.body === node);
    return isBody ? `{${this.stop(node, context)}${code}}` : code;
  }

  stop(node: Node, context: Context): string {
    if (!this.on) return '';
    const line = this.printer.syntax.line(node.start);
    this.lines.add(line);
    const place = this.place(node, context);
    const asks = context.twin ? `yield*$cue.line($cueL,${place})` : `$cue.passLine($cueL,${place})`;
    return `if($cueL[${line}]);else ${asks};`;
  }

  /** Declares the function that lists the variables of a function, or of the script. */
  prologue(owner: Node, context: Context): string {
    if (!this.on) return '';
    const outer = owner.type === 'Program' ? [] : [`...(${this.locals(owner, context)})()`];
    const isMethod = owner.type === 'FunctionExpression' && 'key' in this.printer.syntax.parent(owner);
    const own = isMethod ? ['["this",()=>this]'] : [];
    return `const $cueV${this.idOf(owner)}=()=>[${[...outer, ...own, ...this.getters(owner, context)].join()}];`;
  }

  /** The table of lines, which every actor that runs the program shares. */
  table(): string {
    const { syntax } = this.printer;
    return this.on ? `const $cueL=$cue.lineTable(${syntax.line(syntax.text.length) + 1});` : '';
  }

  private locals(node: Node, context: Context): string {
    const { syntax } = this.printer;
    const blocks: Node[] = [];
    let scope = syntax.parent(node);
    for (; !syntax.inBody(node, scope); scope = syntax.parent(scope)) if (!isFunction(scope)) blocks.unshift(scope);
    const getters = blocks.flatMap((block) => this.getters(block, context));
    const outer = `$cueV${this.idOf(scope)}`;
    return getters.length ? `()=>[...${outer}(),${getters.join()}]` : outer;
  }

  private getters(block: Node, context: Context): string[] {
    return (this.declared.get(block) ?? []).map(({ name, declarations }) => {
      const variable = this.printer.print(declarations[0], context);
      return `[${literal(name)},()=>${variable},$cueC=>${variable}=$cueC]`;
    });
  }

  private idOf(owner: Node): string {
    return owner.type === 'Program' ? '' : String(owner.start);
  }

  private nameOf(owner: Node): string {
    if (owner.type === 'Program') return '';
    const holder = this.printer.syntax.parent(owner);
    const id = (isFunction(owner) && owner.id) || (holder.type === 'VariableDeclarator' && holder.id);
    return id && id.type === 'Identifier' ? id.name : (keyOf(holder) ?? 'function');
  }
}
