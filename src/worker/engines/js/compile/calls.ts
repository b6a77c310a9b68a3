import type { CallExpression, TaggedTemplateExpression } from 'acorn';
import type { Command } from '../../../../shared/commands.ts';
import { Collections } from './collections.ts';
import { type FunctionNode, isFunction, keyOf, type Node, type Syntax } from './syntax.ts';

export type Call = CallExpression | TaggedTemplateExpression;

/** What exists outside a script. */
export interface Outside {
  readonly commands: ReadonlyMap<string, Command>;
  /** The names of the built-in objects and commands, which every realm has. */
  readonly globals: ReadonlySet<string>;
  readonly debug: boolean;
}

const COMBINATORS = ['all', 'race', 'any', 'allSettled'];
const CHAINERS = ['then', 'catch', 'finally'];
/** The built-in functions that take no callback. They are frozen, so their names are proof enough. */
const INERT =
  /^(Math\.\w+|Number(\.\w+)?|String(\.\w+)?|Boolean|BigInt|Symbol|Array(\.isArray)?|Object\.(keys|values|entries|is|hasOwn)|parse(Int|Float)|is(NaN|Finite))$/;

export const isCall = (node: Node): node is Call =>
  node.type === 'CallExpression' || node.type === 'TaggedTemplateExpression';

export const calleeOf = (call: Call): Node => (call.type === 'CallExpression' ? call.callee : call.tag);

/** What the text alone says about a call. */
export class Calls {
  readonly all: readonly Call[];
  private readonly collections: Collections;

  constructor(
    private readonly syntax: Syntax,
    readonly outside: Outside,
  ) {
    this.collections = new Collections(syntax);
    this.all = syntax.nodes.filter(isCall);
  }

  /** The command that a free identifier names. */
  command(node: Node): Command | undefined {
    return this.outside.commands.get(this.syntax.global(node) ?? '');
  }

  /** The built-in command that a free identifier names, if it is one that waits. */
  waitingBuiltIn(node: Node): Command | undefined {
    const command = this.command(node);
    return command?.waits && this.outside.globals.has(command.name) ? command : undefined;
  }

  /** The one function that a call can reach, if it is the script's own. */
  target(call: Call): FunctionNode | undefined {
    const callee = calleeOf(call);
    if (isFunction(callee)) return callee;
    const variable = this.syntax.variable(callee);
    if (variable?.declarations.length !== 1 || variable.writes.length > 1) return undefined;
    const [name] = variable.declarations;
    const parent = this.syntax.parent(name);
    if (isFunction(parent) && parent.id === name) return variable.writes.length ? undefined : parent;
    return parent.type === 'VariableDeclarator' && parent.init && isFunction(parent.init) ? parent.init : undefined;
  }

  /** Whether a call goes to a constructor, or to a built-in that calls nothing back. */
  isInert(call: Call): boolean {
    const callee = calleeOf(call);
    if (callee.type !== 'MemberExpression')
      return callee.type === 'Super' || INERT.test(`${this.syntax.global(callee)}`);
    const key = keyOf(callee);
    if (key && this.collections.hasBuiltIn(callee.object, key)) return true;
    return !!key && !['call', 'apply'].includes(key) && INERT.test(`${this.syntax.global(callee.object)}.${key}`);
  }

  /** Whether the author asks for a call's promise: by `void`, `.then` or one of Promise's combinators. */
  isDetached(node: Node): boolean {
    const parent = this.syntax.parent(node);
    switch (parent.type) {
      case 'UnaryExpression':
        return parent.operator === 'void';
      case 'MemberExpression':
        return this.chainerOf(node) !== undefined;
      case 'ChainExpression':
        return this.isDetached(parent);
      case 'ConditionalExpression':
        return parent.test !== node && this.isDetached(parent);
      case 'LogicalExpression':
        return parent.left !== node && this.isDetached(parent);
      case 'ArrayExpression': {
        const call = this.syntax.parent(parent);
        if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return false;
        return this.syntax.global(call.callee.object) === 'Promise' && COMBINATORS.includes(keyOf(call.callee) ?? '');
      }
      default:
        return false;
    }
  }

  /** The `then`, `catch` or `finally` that is read from a node's value. */
  chainerOf(node: Node): string | undefined {
    const parent = this.syntax.parent(node);
    if (parent.type !== 'MemberExpression' || parent.object !== node) return undefined;
    return CHAINERS.find((name) => name === keyOf(parent));
  }

  /** Whether the functions given to this call are run as tasks, or as steps of a promise. */
  takesTasks({ callee }: CallExpression): boolean {
    if (callee.type === 'MemberExpression') return CHAINERS.includes(keyOf(callee) ?? '');
    const name = this.syntax.global(callee) ?? '';
    return this.command(callee)?.kind === 'task' || ['setTimeout', 'setInterval', 'queueMicrotask'].includes(name);
  }
}

/** Adds a value to the list that a map keeps under a key. */
export function file<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
