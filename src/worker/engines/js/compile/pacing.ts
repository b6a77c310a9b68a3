import { type Call, calleeOf, type Calls, file, isCall } from './calls.ts';
import { fixedKind } from './forms.ts';
import { type FunctionNode, isFunction, keyOf, type Node, type Syntax, type Variable } from './syntax.ts';

/** Where a function's value goes. */
interface Flow {
  call(call: Call): void;
  /** It is stored or passed on, where the text no longer shows its calls. */
  lost(): void;
}

/** The parents under which a function is only looked at. */
const LOOKS = /^(Unary|Binary)Expression$|^(?!Return).*Statement$|^Export|^TemplateLiteral$/;

/**
 * Finds the functions whose text shows that they wait. Long work in one of these is pre-empted from its start, and
 * in any other function only once it has waited. This never decides whether a call waits.
 *
 * A function shows it by calling a waiting command or another such function. Calling an import or a computed member
 * counts too, in a function that is only ever called by its name.
 */
export class Pacing {
  private readonly waiting = new Set<Node>();
  /** The calls of `this.name()` and `super.name()`, by name. */
  private readonly ownCalls = new Map<string | undefined, Call[]>();
  private readonly ownKeys = new Set<string | undefined>();

  constructor(
    private readonly syntax: Syntax,
    private readonly calls: Calls,
  ) {
    for (const node of syntax.nodes) {
      if ('key' in node && syntax.parent(node).type !== 'ObjectPattern') this.ownKeys.add(keyOf(node));
      if (node.type === 'AssignmentExpression') this.ownKeys.add(keyOf(node.left));
      const callee = isCall(node) && calleeOf(node);
      if (callee && callee.type === 'MemberExpression' && /^(ThisExpression|Super)$/.test(callee.object.type))
        file(this.ownCalls, keyOf(callee), node as Call);
    }
    const passedOn = this.findPassedOn();
    const found = calls.all.filter((call) => {
      const evidence = this.evidence(call);
      return evidence === 'sure' || (evidence === 'likely' && !passedOn.has(syntax.owner(call)));
    });
    const [flow, seen] = [{ call: (call: Call) => found.push(call), lost() {} }, new Set<Variable>()];
    for (const { reads } of syntax.variables)
      for (const read of reads) if (calls.command(read)?.waits) this.follow(read, flow, seen);
    for (const call of found) {
      const fn = this.callerOf(call);
      if (!fn || this.waiting.has(fn)) continue;
      this.waiting.add(fn);
      this.followFunction(fn, flow, seen);
      const key = keyOf(syntax.parent(fn));
      if (key === undefined) continue;
      for (const own of this.ownCalls.get(key) ?? []) found.push(own);
      this.ownCalls.delete(key);
    }
  }

  waits(fn: Node): boolean {
    return this.waiting.has(fn);
  }

  /** The ordinary function that a call holds up. */
  private callerOf(call: Call): FunctionNode | undefined {
    const owner = this.syntax.owner(call);
    return isFunction(owner) && !owner.async && !this.calls.isDetached(call) ? owner : undefined;
  }

  private evidence(call: Call): 'sure' | 'likely' | undefined {
    const { syntax } = this;
    const { commands, globals } = this.calls.outside;
    let callee = calleeOf(call);
    if (callee.type === 'MemberExpression' && ['call', 'apply'].includes(keyOf(callee) ?? '')) callee = callee.object;
    if (callee.type !== 'MemberExpression') {
      const name = syntax.global(callee);
      const isUnknown = name !== undefined && !globals.has(name) && !commands.has(name);
      return isUnknown || syntax.variable(callee)?.kind === 'import' ? 'likely' : undefined;
    }
    const { object, property } = callee;
    const key = keyOf(callee);
    if (property.type === 'PrivateIdentifier') return undefined;
    if (key === undefined || syntax.variable(object)?.kind === 'import') return 'likely';
    const receiver = syntax.global(object.type === 'CallExpression' ? object.callee : object) ?? '';
    const isHandle = ['self', 'find', 'spawn'].includes(receiver);
    const command = commands.get(key);
    if (command?.kind !== 'wait') return (isHandle && !command) || receiver === 'component' ? 'likely' : undefined;
    if (isHandle) return 'sure';
    return globals.has(receiver) ? undefined : this.ownKeys.has(key) ? 'likely' : 'sure';
  }

  /** The functions that are methods or callbacks, and the functions that those call. */
  private findPassedOn(): Set<Node> {
    const passedOn = new Set<Node>();
    const callees = new Map<Node, FunctionNode[]>();
    for (const fn of this.syntax.nodes.filter(isFunction)) {
      if (fn.async) continue;
      if (fixedKind(this.syntax, fn)) passedOn.add(fn);
      const call = (site: Call): void => file(callees, this.callerOf(site) ?? this.syntax.program, fn);
      this.followFunction(fn, { call, lost: () => passedOn.add(fn) });
    }
    for (const fn of passedOn) for (const callee of callees.get(fn) ?? []) passedOn.add(callee);
    return passedOn;
  }

  private followFunction(fn: FunctionNode, flow: Flow, seen?: Set<Variable>): void {
    const parent = this.syntax.parent(fn);
    const names = [fn.id, parent.type === 'VariableDeclarator' ? parent.id : undefined];
    for (const name of names) if (name) this.followName(name, flow, seen);
    if (fn.type !== 'FunctionDeclaration' && !names[1]) this.follow(fn, flow, seen);
  }

  private followName(name: Node, flow: Flow, seen?: Set<Variable>): void {
    const variable = this.syntax.variable(name);
    if (!variable) return flow.lost();
    if (seen?.has(variable)) return;
    seen?.add(variable);
    for (const read of variable.reads) this.follow(read, flow, seen);
  }

  /** With `seen`, it follows a value into other variables too, and into each only once. */
  private follow(node: Node, flow: Flow, seen?: Set<Variable>): void {
    const parent = this.syntax.parent(node);
    const into = (name: Node | undefined): void => (name && seen ? this.followName(name, flow, seen) : flow.lost());
    switch (parent.type) {
      case 'CallExpression': {
        if (parent.callee === node) return flow.call(parent);
        if (this.calls.takesTasks(parent)) return;
        const param = this.calls.target(parent)?.params[parent.arguments.indexOf(node as never)];
        return into(param?.type === 'AssignmentPattern' ? param.left : param);
      }
      case 'VariableDeclarator':
        return into(parent.id);
      case 'AssignmentPattern':
      case 'AssignmentExpression':
        return into(parent.left);
      case 'ConditionalExpression':
      case 'LogicalExpression':
      case 'SequenceExpression':
        return this.follow(parent, flow, seen);
      case 'MemberExpression':
        if (['call', 'apply'].includes(keyOf(parent) ?? '')) return this.follow(parent, flow, seen);
        return keyOf(parent) === 'bind' ? flow.lost() : undefined;
      default:
        if (!LOOKS.test(parent.type)) flow.lost();
    }
  }
}
