// A trick that only saves time: a function that fills a list or map of its own need not become a twin for that.
// Without it, bench/programs/search.js takes nearly twice as long on QuickJS.
import { DIRECT_KEYS } from '../runtime/conventions.ts';
import { isFunction, keyOf, type Node, type Syntax, type Variable } from './syntax.ts';

/** The methods that call nothing back. Only an assignment that names one can replace it. */
const METHODS = DIRECT_KEYS.filter((key) => !['constructor', 'call', 'apply'].includes(key));

/** Finds the arrays, Maps and Sets that are made in plain sight and never handed on, so that their methods are the built-in ones. */
export class Collections {
  private readonly verdicts = new Map<Variable, boolean>();

  constructor(private readonly syntax: Syntax) {}

  hasBuiltIn(object: Node, key: string): boolean {
    const variable = this.syntax.variable(object);
    if (!variable || !METHODS.includes(key)) return false;
    if (!this.verdicts.has(variable)) this.verdicts.set(variable, this.isKept(variable));
    return this.verdicts.get(variable)!;
  }

  private isKept({ declarations: [name], reads }: Variable): boolean {
    const { syntax } = this;
    const declarator = name && syntax.parent(name);
    if (declarator?.type !== 'VariableDeclarator' || !declarator.init) return false;
    const { init } = declarator;
    const declaration = syntax.parent(declarator) as Node & { kind: string };
    const isMade =
      init.type === 'ArrayExpression' ||
      (init.type === 'NewExpression' && /^(Map|Set)$/.test(`${syntax.global(init.callee)}`));
    if (!isMade || declaration.kind !== 'const' || syntax.parent(declaration).type.startsWith('Export')) return false;
    // Once it has been returned, only a closure could use it again.
    const mayReturn = [...reads].every((read) => syntax.owner(read) === syntax.owner(name));
    return [...reads].every(
      (read) => this.keeps(read) || (mayReturn && syntax.parent(read).type === 'ReturnStatement'),
    );
  }

  private keeps(read: Node): boolean {
    const member = this.syntax.parent(read);
    if (member.type === 'ForOfStatement' || member.type === 'SpreadElement') return true;
    if (member.type !== 'MemberExpression' || member.object !== read) return false;
    const user = this.syntax.parent(member);
    const key = keyOf(member);
    if (user.type === 'CallExpression' && user.callee === member) {
      const returnsItself = key === 'set' || key === 'add';
      return METHODS.includes(key!) && (!returnsItself || this.syntax.parent(user).type === 'ExpressionStatement');
    }
    if (/^(TaggedTemplate|Chain)Expression$/.test(user.type)) return false;
    if (key !== undefined) return /^(length|size|\d+)$/.test(key);
    return user.type !== 'AssignmentExpression' || !isFunction(user.right);
  }
}
