import type { Chunk, Expression, FunctionDeclaration, Identifier, Node, Statement } from 'luaparse';
import {
  type Argument,
  type Assignment,
  BRANCHES,
  emptyOutline,
  type Loop,
  type Outline,
  type Role,
  type Spot,
  type Use,
  type Variable,
  WAY_OUT,
} from '../meaning/outline.ts';
import { isCall, lineOf, literalOf, luaPitfall, rangeOf } from './lua-pitfalls.ts';

type Details = Partial<Pick<Use, 'member' | 'guardsUpTo' | 'isUnheeded' | 'isEquated'>>;

/** Walks a chunk in the order of its text, and resolves each name as Lua does. */
class Walker {
  readonly outline = emptyOutline();
  private readonly globals = new Map<string, Variable>();
  private readonly blocks: Map<string, Variable>[] = [];
  private context = { inFunction: false, inLoop: false, isProtected: false, assigning: '' };
  /** The function being walked has returned a value. */
  private returns = false;
  /** The variables that are given a list, the lines that read item 0 of one, and the locals made from their namesakes in a loop. */
  private readonly lists = new Set<Variable>();
  private readonly zeroIndexes: number[] = [];
  private readonly shadows: Variable[] = [];

  constructor(
    private readonly source: string,
    private readonly wrapsAt32Bits: boolean,
  ) {}

  block(body: readonly Statement[], bound: readonly Identifier[] = [], last?: () => void): void {
    this.blocks.push(new Map());
    for (const name of bound) this.set(this.declare(name.name), name, 'bound');
    for (const statement of body) this.statement(statement);
    last?.();
    this.blocks.pop();
  }

  /** The mistakes that show only once the whole script has been walked. */
  finish(): void {
    const { findings } = this.outline;
    for (const line of /\[0\]\s*=[^=]|=\s*0\s*,/.test(this.source) ? [] : this.zeroIndexes)
      findings.push({
        kind: 'never-set',
        line,
        message: 'a list in Lua starts at 1, so it has no item 0. For the first, write [1]',
      });
    for (const { name, sets } of this.shadows.filter(({ reads }) => !reads.length)) {
      const message = `"local" makes a new ${name}, which is lost at the end of each pass. To change the ${name} outside the loop, leave out "local"`;
      findings.push({ kind: 'no-effect', line: sets[0].line, message });
    }
  }

  private within<T>(changes: Partial<Walker['context']>, work: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = work();
    this.context = outer;
    return result;
  }

  private declare(name: string, isGlobal = false): Variable {
    const variable = { name, isGlobal, sets: [], reads: [] };
    (isGlobal ? this.globals : this.blocks.at(-1)!).set(name, variable);
    this.outline.variables.push(variable);
    if (name === '_ENV') this.outline.isDynamic = true;
    return variable;
  }

  private resolve(name: string): Variable {
    return (this.blocks.findLast((block) => block.has(name)) ?? this.globals).get(name) ?? this.declare(name, true);
  }

  private spot(node: Node, at: number): Spot {
    return { line: lineOf(node), at, inFunction: this.context.inFunction, inLoop: this.context.inLoop };
  }

  private set(variable: Variable, node: Node, value: Assignment['value'], returns?: boolean): void {
    const named =
      node.type === 'FunctionDeclaration' ? node.parameters.filter(({ type }) => type === 'Identifier') : [];
    const sure = named.length > 1 && BRANCHES.test(this.source.slice(...rangeOf(node))) ? named.slice(0, 1) : named;
    const parameters = sure.map((parameter) => rangeOf(parameter)[1]);
    variable.sets.push({ ...this.spot(node, rangeOf(node)[1]), value, returns, parameters });
  }

  private act(): void {
    this.outline.acts ||= !this.context.inFunction;
  }

  private loop(node: Node, bound: Loop['bound'], walk: () => void): void {
    const test = 'condition' in node && node.condition.type === 'BinaryExpression' ? node.condition : undefined;
    const sides = test ? [test.left, test.right].filter(({ type }) => type !== 'NumericLiteral') : [];
    const isPlain =
      test && sides.every(({ type }) => type === 'Identifier') && !WAY_OUT.test(this.source.slice(...rangeOf(node)));
    const compares = isPlain ? sides.map((side) => rangeOf(side)[0]) : undefined;
    const [from, to] = rangeOf(node);
    this.outline.loops.push({ line: lineOf(node), lastLine: node.loc!.end.line, from, to, bound, compares });
    this.within({ inLoop: true }, walk);
  }

  private inspect(node: Node, role?: Role): void {
    const finding = luaPitfall(node, role, this.source, this.wrapsAt32Bits);
    if (finding) this.outline.findings.push(finding);
  }

  private statement(node: Statement): void {
    this.inspect(node);
    switch (node.type) {
      case 'LocalStatement':
      case 'AssignmentStatement': {
        const [first, ...others] = node.variables;
        const assigning = node.type === 'AssignmentStatement' && first.type === 'Identifier' ? first.name : '';
        this.within({ assigning }, () => node.init.forEach((value) => this.expression(value, 'value')));
        const [value] = node.init;
        const kind =
          others.length || !value
            ? 'bound'
            : value.type === 'FunctionDeclaration'
              ? 'function'
              : literalOf(value)
                ? 'literal'
                : 'other';
        const last = this.outline.uses.findLast(
          ({ variable, at }) => at < rangeOf(node)[0] || (first.type === 'Identifier' && variable.name === first.name),
        );
        const isUpdate =
          node.type === 'LocalStatement' && last?.role === 'operand' && last.at > rangeOf(node)[0] && last.inLoop;
        for (const target of node.variables) this.assign(target, node, node.type === 'LocalStatement', kind, true);
        if (first.type !== 'Identifier') return;
        if (isUpdate) this.shadows.push(this.resolve(first.name));
        if (
          value?.type === 'TableConstructorExpression' &&
          value.fields.length &&
          value.fields.every(({ type }) => type === 'TableValue')
        )
          this.lists.add(this.resolve(first.name));
        return;
      }
      case 'FunctionDeclaration': {
        const { identifier, isLocal } = node;
        if (isLocal) this.declare((identifier as Identifier).name);
        return this.assign(identifier!, node, false, 'function', this.function(node));
      }
      case 'CallStatement':
        return void this.expression(node.expression, 'statement');
      case 'ReturnStatement':
        this.act();
        this.returns ||= node.arguments.length > 0;
        return node.arguments.forEach((value) => this.expression(value, 'value'));
      case 'IfStatement':
        for (const clause of node.clauses) {
          if ('condition' in clause) this.expression(clause.condition, 'condition', { guardsUpTo: rangeOf(node)[1] });
          this.block(clause.body);
        }
        return;
      case 'WhileStatement':
      case 'RepeatStatement':
        return this.loop(node, literalOf(node.condition) ? 'none' : 'condition', () => {
          const test = (): void => void this.expression(node.condition, 'condition');
          if (node.type === 'WhileStatement') test();
          this.block(node.body, [], node.type === 'RepeatStatement' ? test : undefined);
        });
      case 'ForNumericStatement':
        for (const limit of [node.start, node.end, node.step]) if (limit) this.expression(limit, 'operand');
        return this.loop(node, 'count', () => this.block(node.body, [node.variable]));
      case 'ForGenericStatement':
        for (const iterator of node.iterators) this.expression(iterator, 'value');
        return this.loop(node, 'count', () => this.block(node.body, node.variables));
      case 'DoStatement':
        return this.block(node.body);
    }
  }

  private assign(target: Expression, node: Node, isNew: boolean, value: Assignment['value'], returns: boolean): void {
    if (target.type === 'Identifier')
      return this.set(isNew ? this.declare(target.name) : this.resolve(target.name), node, value, returns);
    this.act();
    if (target.type !== 'MemberExpression') return void this.expression(target, 'value');
    this.expression(target.base, 'owner', { member: { name: target.identifier.name, role: 'set' } });
  }

  /** Returns whether the function returns a value. */
  private function(node: FunctionDeclaration): boolean {
    const parameters = node.parameters.filter((parameter) => parameter.type === 'Identifier');
    const { identifier } = node;
    if (identifier?.type === 'MemberExpression' && identifier.indexer === ':')
      parameters.push({ ...identifier.identifier, name: 'self' });
    const outer = this.returns;
    this.returns = false;
    this.within({ inFunction: true, inLoop: false, assigning: '' }, () => this.block(node.body, parameters));
    const { returns } = this;
    this.returns = outer;
    return returns;
  }

  /** Returns the use of the name that the expression is, calls, or takes a member of. */
  private expression(node: Expression, role: Role, details: Details = {}): Use | undefined {
    this.inspect(node, role);
    if (isCall(node)) {
      this.act();
      const use = this.expression(node.base, 'call', { isUnheeded: role === 'statement' });
      const callee = node.base.type === 'Identifier' ? use : undefined;
      const given = node.type === 'StringCallExpression' ? [node.argument] : [node.arguments].flat();
      const name = callee?.variable.name ?? '';
      const isProtected = this.context.isProtected || /^x?pcall$/.test(name);
      const args = this.within({ isProtected }, () => given.map((arg) => this.argument(arg, callee)));
      if (callee) callee.args = args;
      if (name === 'require') this.outline.imports.push(args[0]?.kind === 'literal' ? String(args[0].value) : '');
      return callee;
    }
    switch (node.type) {
      case 'Identifier':
        return this.read(node, role, details);
      case 'MemberExpression':
        return this.expression(node.base, 'owner', { ...details, member: { name: node.identifier.name, role } });
      case 'IndexExpression':
        if (
          node.base.type === 'Identifier' &&
          literalOf(node.index)?.value === 0 &&
          this.lists.has(this.resolve(node.base.name))
        )
          this.zeroIndexes.push(lineOf(node));
        this.expression(node.base, 'owner');
        this.expression(node.index, 'value');
        break;
      case 'FunctionDeclaration':
        this.function(node);
        break;
      case 'UnaryExpression':
        this.expression(node.argument, node.operator === 'not' ? 'condition' : 'operand');
        break;
      case 'LogicalExpression': {
        const guardsUpTo = details.guardsUpTo ?? rangeOf(node)[1];
        this.expression(node.left, role === 'condition' ? role : 'probed', { guardsUpTo });
        this.expression(node.right, role === 'condition' ? role : 'value', { guardsUpTo });
        break;
      }
      case 'BinaryExpression':
        for (const [side, other] of [
          [node.left, node.right],
          [node.right, node.left],
        ]) {
          const isEquality = node.operator === '==' || node.operator === '~=';
          this.expression(
            side,
            !isEquality ? 'operand' : other.type === 'NilLiteral' ? 'probed' : literalOf(other) ? 'operand' : 'value',
            { isEquated: isEquality },
          );
        }
        break;
      case 'TableConstructorExpression':
        for (const field of node.fields) {
          if (field.type === 'TableKey') this.expression(field.key, 'value');
          this.expression(field.value, 'value');
        }
    }
    return undefined;
  }

  private argument(node: Expression, callee: Use | undefined): Argument {
    const use = this.expression(node, callee?.variable.name === 'type' ? 'probed' : 'value');
    const isDirect =
      node.type === 'Identifier' ||
      isCall(node) ||
      (node.type === 'MemberExpression' && node.base.type === 'Identifier');
    if (use && isDirect) return ((use.givenTo = callee), { kind: isCall(node) ? 'call' : 'name', use });
    return literalOf(node) ?? { kind: node.type === 'VarargLiteral' ? 'spread' : 'other' };
  }

  private read(node: Identifier, role: Role, details: Details): Use {
    const { name } = node;
    const variable = this.resolve(name);
    const { isProtected, assigning } = this.context;
    const use = {
      ...this.spot(node, rangeOf(node)[0]),
      ...details,
      variable,
      role,
      isProtected,
      feedsItself: assigning === name,
    };
    if (variable.isGlobal && /^(_G|load|loadstring)$/.test(name)) this.outline.isDynamic = true;
    if (name === 'require' && role !== 'call') this.outline.imports.push('');
    variable.reads.push(use);
    this.outline.uses.push(use);
    return use;
  }
}

export function outlineLua(chunk: Chunk, source: string, wrapsAt32Bits: boolean): Outline {
  const walker = new Walker(source, wrapsAt32Bits);
  walker.block(chunk.body);
  walker.finish();
  return walker.outline;
}
