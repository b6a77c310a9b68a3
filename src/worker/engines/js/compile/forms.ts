import { type Calls, file } from './calls.ts';
import { type FunctionNode, isFunction, type Node, type Syntax } from './syntax.ts';

/**
 * - A `twin` is written as a generator, which the driver runs, so it can wait and uses no stack.
 * - A `plain` function stays as it is: the language gives it no way to wait, or it provably never does.
 * - A `recursive` one never waits either, but may go deep. It is written both ways, and changes to its twin
 *   before the stack runs out.
 */
export type Form = 'twin' | 'plain' | 'recursive';

/** The longest chain of plain calls that is left to the stack uncounted. */
const MOST_HEIGHT = 24;

/** The kind of function that the language itself calls, and that therefore cannot wait. */
export function fixedKind(syntax: Syntax, fn: FunctionNode): string | undefined {
  const holder = syntax.parent(fn);
  if (fn.generator && !fn.async) return 'generator';
  if ((holder.type !== 'Property' && holder.type !== 'MethodDefinition') || holder.value !== fn) return undefined;
  return { get: 'getter', set: 'setter', constructor: 'constructor', init: undefined, method: undefined }[holder.kind];
}

/** Chooses each function's form. It only saves time: making every function a twin gives the same results. */
export class Forms {
  private readonly forms = new Map<FunctionNode, Form>();
  private readonly callers = new Map<FunctionNode, FunctionNode[]>();

  constructor(
    private readonly syntax: Syntax,
    calls: Calls,
  ) {
    const free = new Set(syntax.nodes.filter(isFunction).filter((fn) => !fixedKind(syntax, fn)));
    const twins = [...free].filter((fn) => fn.async || calls.outside.debug);
    for (const call of calls.all) {
      const owner = syntax.owner(call) as FunctionNode;
      if (!free.has(owner) || calls.isInert(call)) continue;
      const target = calls.target(call);
      if (target) file(this.callers, target, owner);
      else twins.push(owner);
    }
    this.spreadTwins(twins);
    const deep = this.findDeep([...free].filter((fn) => !this.forms.has(fn)));
    for (const fn of deep) this.forms.set(fn, 'recursive');
    const tied = this.findTied();
    this.spreadTwins(deep.filter((fn) => tied.has(fn) || !this.statementOf(fn)));
  }

  of(fn: FunctionNode): Form {
    return this.forms.get(fn) ?? 'plain';
  }

  /** The statement that declares a function, where other declarations can be put before it. */
  statementOf(fn: FunctionNode): Node | undefined {
    const { syntax } = this;
    const isDeclared = fn.type === 'FunctionDeclaration';
    if (isDeclared ? !fn.id : fn.id || syntax.parent(fn).type !== 'VariableDeclarator') return undefined;
    const declaration = isDeclared ? fn : syntax.parent(syntax.parent(fn));
    const statement = syntax.parent(declaration).type.startsWith('Export') ? syntax.parent(declaration) : declaration;
    return /^(Program|BlockStatement)$/.test(syntax.parent(statement).type) ? statement : undefined;
  }

  /** Whatever calls a twin is a twin. */
  private spreadTwins(pending: FunctionNode[]): void {
    for (const fn of pending) {
      if (this.of(fn) === 'twin') continue;
      this.forms.set(fn, 'twin');
      for (const caller of this.callers.get(fn) ?? []) pending.push(caller);
    }
  }

  /** The functions that are left once the leaves have been stripped off MOST_HEIGHT times. */
  private findDeep(functions: FunctionNode[]): FunctionNode[] {
    let left = functions;
    for (let height = 0; height < MOST_HEIGHT; height++) {
      const calling = new Set(left.flatMap((fn) => this.callers.get(fn) ?? []));
      left = left.filter((fn) => calling.has(fn));
    }
    return left;
  }

  /** The functions whose body cannot be copied to another that just takes the same arguments. */
  private findTied(): Set<Node> {
    const tied = new Set<Node>();
    for (const node of this.syntax.nodes) {
      if (isFunction(node) && node.params.some(({ type }) => type !== 'Identifier')) tied.add(node);
      const isArguments = node.type === 'Identifier' && node.name === 'arguments';
      if (isArguments || isFunction(node) || /^(ThisExpression|MetaProperty|Super|ClassBody)$/.test(node.type))
        tied.add(this.syntax.owner(node));
    }
    return tied;
  }
}
