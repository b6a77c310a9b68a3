import type { CallExpression } from 'acorn';
import { SourceError } from '../../../../shared/values/mistake.ts';
import type { Calls } from './calls.ts';
import { type FunctionNode, isFunction, keyOf, type Node, type Syntax, type Variable } from './syntax.ts';

/** The parents under which a function is only looked at, and cannot be called later. */
const HARMLESS = /^(Unary|Binary)Expression$|Statement$|^Export|^TemplateLiteral$/;

/**
 * Works out which calls wait, and so which plain functions must become able to.
 *
 * It follows each waiting function wherever its value goes: into calls, variables and the
 * parameters of the script's own functions. Anywhere else its caller would not wait, so the script
 * is refused. A call that only may wait is followed on trial. If the trial fails its function stays
 * plain, and the call is checked when it runs.
 */
export class Waiting {
  /** The calls that may return a wait, and the plain functions that hold such a call. */
  private readonly found = new Set<Node | Variable>();
  private trail: (Node | Variable)[] = [];

  constructor(
    private readonly syntax: Syntax,
    private readonly calls: Calls,
  ) {
    const all = syntax.nodes.filter((node) => node.type === 'CallExpression');
    for (const variable of syntax.variables) {
      for (const read of variable.reads) if (calls.command(read)?.waits) this.follow(read, read);
    }
    for (const node of syntax.nodes) {
      const isBound = node.type === 'MemberExpression' && keyOf(node) === 'bind';
      if (isBound && calls.waitsOutside({ callee: node.object }) === 'surely') this.follow(node.object, node.object);
    }
    for (const call of all) if (calls.waitsOutside(call) === 'surely') this.waitAt(call);
    for (const call of all) if (calls.waitsOutside(call) === 'maybe') this.attempt(call);
  }

  has(node: Node): boolean {
    return this.found.has(node);
  }

  /** Whether `await` may be written at this node once the script is compiled. */
  canWaitAt(node: Node): boolean {
    const owner = this.syntax.owner(node);
    if (!isFunction(owner)) return owner.type === 'Program';
    return (owner.async || this.has(owner)) && node.start >= owner.body.start;
  }

  private note(item: Node | Variable): boolean {
    if (this.found.has(item)) return false;
    this.found.add(item);
    this.trail.push(item);
    return true;
  }

  private attempt(call: CallExpression): void {
    this.trail = [];
    try {
      this.waitAt(call);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      for (const item of this.trail) this.found.delete(item);
    }
  }

  private waitAt(call: CallExpression): void {
    if (!this.note(call) || this.calls.explicitUse(call)) return;
    if (!this.calls.extent(call))
      this.refuse(call, 'in the middle of an optional chain', 'Store its result in a variable first');
    const owner = this.syntax.owner(call);
    if (owner.type === 'Program') return;
    if (!isFunction(owner)) return this.refuse(call, 'in a class field or static block', 'Move it to an async method');
    if (call.start < owner.body.start)
      this.refuse(call, 'in a default parameter', 'Move it into the body of the function');
    if (owner.async) return;
    if (owner.generator)
      this.refuse(call, 'in a generator', 'Make it an async generator, and read it with for await...of');
    if (this.note(owner)) this.followFunction(owner, call);
  }

  private followFunction(fn: FunctionNode, cause: Node): void {
    if (fn.id) this.followVariable(this.syntax.variable(fn.id)!);
    if (fn.type !== 'FunctionDeclaration') this.follow(fn, cause);
  }

  private followVariable(variable: Variable): void {
    if (this.note(variable)) for (const read of variable.reads) this.follow(read, read);
  }

  /** `node`'s value may be a waiting function. `cause` is what a refusal points at. */
  private follow(node: Node, cause: Node): void {
    const parent = this.syntax.parent(node);
    switch (parent.type) {
      case 'CallExpression':
        return parent.callee === node ? this.waitAt(parent) : this.followArgument(parent, node, cause);
      case 'VariableDeclarator':
        return this.followInto(parent.id, cause);
      case 'AssignmentPattern':
        return this.followInto(parent.left, cause);
      case 'AssignmentExpression':
        if (parent.left === node) return;
        this.followInto(parent.left, cause);
        return this.follow(parent, cause);
      case 'ConditionalExpression':
        return parent.test === node ? undefined : this.follow(parent, cause);
      case 'LogicalExpression':
      case 'SequenceExpression':
        return this.follow(parent, cause);
      case 'MemberExpression':
        if (['call', 'apply'].includes(keyOf(parent) ?? '')) return this.follow(parent, cause);
        if ((keyOf(parent) ?? 'bind') !== 'bind') return;
        break;
      case 'NewExpression':
        if (parent.callee === node)
          return this.refuse(cause, 'in a constructor', 'Move it to an async method, and await that');
        break;
      case 'Property':
      case 'MethodDefinition':
        if (parent.kind === 'get' || parent.kind === 'set' || parent.kind === 'constructor') {
          const where = parent.kind === 'constructor' ? 'in a constructor' : `in a ${parent.kind}ter`;
          return this.refuse(cause, where, 'Move it to an async method, and await that');
        }
        return this.followInto(parent, cause);
      case 'PropertyDefinition':
        return this.followInto(parent, cause);
      default:
        if (HARMLESS.test(parent.type) && parent.type !== 'ReturnStatement') return;
    }
    this.refuse(cause, 'in a function that is stored or passed on', 'Make that an async function, and await its calls');
  }

  private followInto(target: Node, cause: Node): void {
    if (target.type === 'Identifier') return this.followVariable(this.syntax.variable(target)!);
    this.refuse(cause, 'in a method that is not async', 'Make it an async method, and await its calls');
  }

  private followArgument(call: CallExpression, argument: Node, cause: Node): void {
    if (this.calls.takesTasks(call)) return;
    const index = call.arguments.indexOf(argument as never);
    const spread = call.arguments.slice(0, index).some(({ type }) => type === 'SpreadElement');
    const written = spread ? undefined : this.calls.calledFunction(call)?.params[index];
    const param = written?.type === 'AssignmentPattern' ? written.left : written;
    if (param?.type === 'Identifier') return this.followInto(param, cause);
    const name = this.nameOf(call);
    this.refuse(cause, `in a callback given to ${name}`, 'Use a for...of loop, or all(...) to run things side by side');
  }

  private nameOf(node: Node): string {
    const callee = node.type === 'CallExpression' ? node.callee : node;
    return (callee.type === 'Identifier' ? callee.name : keyOf(callee)) ?? 'this call';
  }

  private refuse(cause: Node, where: string, remedy: string): never {
    throw this.syntax.error(
      cause.start,
      `${this.nameOf(cause)} waits, and JavaScript cannot wait ${where}. ${remedy}.`,
    );
  }
}
