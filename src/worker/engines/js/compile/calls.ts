import type { CallExpression, MemberExpression } from 'acorn';
import { builtIn, type Command } from '../../../../shared/commands.ts';
import { type FunctionNode, isFunction, keyOf, type Node, type Syntax, type Variable } from './syntax.ts';

/** What exists outside a script. */
export interface Outside {
  readonly commands: ReadonlyMap<string, Command>;
  /** The names on the VM's global object. */
  readonly globals: ReadonlySet<string>;
  readonly hostMethods: readonly string[];
  readonly debug: boolean;
}

const COMBINATORS = ['all', 'race', 'any', 'allSettled'];
const CHAINERS = ['then', 'catch', 'finally'];
const SCHEDULERS = ['setTimeout', 'setInterval', 'queueMicrotask'];
/** A method with one of these objects' names may be the language's own, whatever the host has defined. */
const STANDARD: object[] = [
  [],
  new Map(),
  new Set(),
  Object(''),
  Object(0),
  new Date(0),
  /./,
  Math,
  Object,
  JSON,
  Reflect,
  Promise,
  Array,
  console,
];

/** Questions about one call that need no knowledge of which functions wait. */
export class Calls {
  /** Members that the script defines, and which therefore may not be a handle's. */
  private readonly ownMembers = new Set<string | undefined>();
  private readonly asyncMembers = new Set<string | undefined>();
  private readonly hasImports: boolean;

  constructor(
    private readonly syntax: Syntax,
    private readonly outside: Outside,
  ) {
    for (const node of syntax.nodes) {
      const isAssignment = node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression';
      if (!isAssignment && !('key' in node && syntax.parent(node).type !== 'ObjectPattern')) continue;
      const key = keyOf(isAssignment ? node.left : node);
      const value = isAssignment ? node.right : (node as { value?: Node }).value;
      this.ownMembers.add(key);
      if (value && isFunction(value) && value.async) this.asyncMembers.add(key);
    }
    this.hasImports = syntax.variables.some((variable) => variable.kind === 'import');
  }

  /** The command that a free identifier names. */
  command(node: Node): Command | undefined {
    return this.outside.commands.get(this.syntax.global(node) ?? '');
  }

  /** No realm can put a name of its own in front of one of these. */
  isBuiltIn({ name }: Command): boolean {
    return this.outside.globals.has(name) && Object.hasOwn(builtIn, name);
  }

  /** The one function that a variable ever holds. */
  functionOf(variable: Variable | undefined): FunctionNode | undefined {
    if (!variable || variable.declarations.length !== 1 || variable.writes.length > 1) return undefined;
    const [name] = variable.declarations;
    const parent = this.syntax.parent(name);
    if (isFunction(parent) && parent.id === name) return variable.writes.length ? undefined : parent;
    return parent.type === 'VariableDeclarator' && parent.init && isFunction(parent.init) ? parent.init : undefined;
  }

  calledFunction({ callee }: CallExpression): FunctionNode | undefined {
    return isFunction(callee) ? callee : this.functionOf(this.syntax.variable(callee));
  }

  callsAsync(call: CallExpression): boolean {
    const { callee } = call;
    if (callee.type === 'MemberExpression') return keyOf(callee) !== undefined && this.asyncMembers.has(keyOf(callee));
    return this.calledFunction(call)?.async ?? false;
  }

  /** Whether a call reaches a handle's waiting method, or something from outside that may wait. */
  waitsOutside(call: { callee: Node }): 'surely' | 'maybe' | 'never' {
    const { syntax } = this;
    const isIndirect = call.callee.type === 'MemberExpression' && ['call', 'apply'].includes(keyOf(call.callee) ?? '');
    const callee =
      isIndirect && !this.outside.commands.has(keyOf(call.callee)!)
        ? (call.callee as MemberExpression).object
        : call.callee;
    if (callee.type === 'Identifier') {
      const name = syntax.global(callee);
      const unknown = name !== undefined && !this.outside.globals.has(name) && !this.command(callee);
      return unknown || syntax.variable(callee)?.kind === 'import' ? 'maybe' : 'never';
    }
    if (callee.type !== 'MemberExpression' || callee.property.type === 'PrivateIdentifier') return 'never';
    const { object } = callee;
    const key = keyOf(callee);
    const receiver = syntax.global(object.type === 'CallExpression' ? object.callee : object);
    if (key === undefined || syntax.variable(object)?.kind === 'import') return 'maybe';
    if (this.outside.hostMethods.includes(key)) return 'maybe';
    const command = this.outside.commands.get(key);
    const isHandle = receiver === 'self' || receiver === 'find' || receiver === 'spawn';
    if (!command?.waits) return isHandle && !command ? 'maybe' : 'never';
    if (receiver === 'globalThis') return 'maybe';
    if (command.kind !== 'wait' || (!isHandle && this.outside.globals.has(receiver ?? ''))) return 'never';
    const doubtful = this.hasImports || this.ownMembers.has(key) || STANDARD.some((standard) => key in standard);
    return isHandle || !doubtful ? 'surely' : 'maybe';
  }

  /** Whether the functions given to this call are run as tasks, or as steps of a promise. */
  takesTasks({ callee }: CallExpression): boolean {
    if (callee.type === 'MemberExpression') return CHAINERS.includes(keyOf(callee) ?? '');
    const command = this.command(callee);
    return command ? command.kind === 'task' || !!command.shows : SCHEDULERS.includes(this.syntax.global(callee) ?? '');
  }

  /** How the author treats a call's promise, if they show that they know of it. */
  explicitUse(node: Node): 'awaited' | 'detached' | undefined {
    const parent = this.syntax.parent(node);
    switch (parent.type) {
      case 'AwaitExpression':
        return 'awaited';
      case 'UnaryExpression':
        return parent.operator === 'void' ? 'detached' : undefined;
      case 'MemberExpression':
        return parent.object === node && CHAINERS.includes(keyOf(parent) ?? '') ? 'detached' : undefined;
      case 'ChainExpression':
        return this.explicitUse(parent);
      case 'ConditionalExpression':
        return parent.test === node ? undefined : this.explicitUse(parent);
      case 'LogicalExpression':
        return parent.left === node ? undefined : this.explicitUse(parent);
      case 'ArrayExpression': {
        const call = this.syntax.parent(parent);
        if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return undefined;
        const combines =
          this.syntax.global(call.callee.object) === 'Promise' && COMBINATORS.includes(keyOf(call.callee) ?? '');
        return combines ? 'detached' : undefined;
      }
      default:
        return undefined;
    }
  }

  /** The expression to wrap for a call, or undefined where that would cut an optional chain in two. */
  extent(call: CallExpression): Node | undefined {
    const parent = this.syntax.parent(call);
    if (parent.type === 'ChainExpression') return parent;
    for (let link: Node = call; link.type === 'CallExpression' || link.type === 'MemberExpression';) {
      if (link.optional) return undefined;
      link = link.type === 'CallExpression' ? link.callee : link.object;
    }
    return call;
  }
}
