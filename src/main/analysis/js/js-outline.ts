import type { AnyNode, Identifier, Program } from 'acorn';
import { analyze, type Reference, type Variable as Declared } from 'eslint-scope';
import {
  type Argument,
  type Assignment,
  BRANCHES,
  emptyOutline,
  type Outline,
  type Role,
  type Spot,
  type Use,
  type Variable,
  WAY_OUT,
} from '../meaning/outline.ts';
import { jsPitfall, lineOf } from './js-pitfalls.ts';

/** A node's surroundings. */
interface Context {
  readonly parent: AnyNode | undefined;
  readonly role: Role;
  /** The function that it is in. */
  readonly owner: AnyNode | undefined;
  readonly inLoop: boolean;
  readonly isProtected: boolean;
  readonly assigning: string;
  readonly guardsUpTo: number | undefined;
}

const isFunction = (node: AnyNode): boolean => node.type.includes('Function');
const isLoop = (node: AnyNode): boolean => /^(For\w*|(Do)?While)Statement$/.test(node.type);
const isNothing = (node: AnyNode): boolean =>
  (node.type === 'Literal' && node.value === null) || (node.type === 'Identifier' && node.name === 'undefined');

function literalOf(node: AnyNode): Argument | undefined {
  if (node.type === 'Literal' && /^(number|string|boolean)$/.test(typeof node.value))
    return { kind: 'literal', value: node.value };
  const isNegative = node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal';
  return isNegative ? { kind: 'literal', value: -Number((node.argument as { value: unknown }).value) } : undefined;
}

function roleOf(parent: AnyNode, key: string, parentRole: Role): Role {
  switch (parent.type) {
    case 'ExpressionStatement':
      return 'statement';
    case 'AwaitExpression':
    case 'ChainExpression':
      return parentRole;
    case 'CallExpression':
    case 'NewExpression':
      return key !== 'callee' ? 'value' : 'optional' in parent && parent.optional ? 'probed' : 'call';
    case 'MemberExpression':
      return key === 'object' ? 'owner' : 'value';
    case 'UnaryExpression':
      return parent.operator === 'typeof'
        ? 'probed'
        : parent.operator === '!'
          ? 'condition'
          : parent.operator === 'void'
            ? 'statement'
            : 'operand';
    case 'UpdateExpression':
      return 'operand';
    case 'AssignmentExpression':
      return parent.operator === '=' ? 'value' : /^(\?\?|\|\||&&)=$/.test(parent.operator) ? 'probed' : 'operand';
    case 'LogicalExpression':
      return parentRole === 'condition' ? 'condition' : 'value';
    case 'BinaryExpression': {
      const other = key === 'left' ? parent.right : parent.left;
      if (parent.operator.startsWith('in')) return 'value';
      return !/^[=!]=/.test(parent.operator)
        ? 'operand'
        : isNothing(other)
          ? 'value'
          : literalOf(other)
            ? 'operand'
            : 'value';
    }
    default:
      if (key === 'update') return 'statement';
      return key === 'test' && parent.type !== 'SwitchCase' ? 'condition' : 'value';
  }
}

/** Notes the context of every node, and all that needs no names resolved. */
function survey(
  program: Program,
  source: string,
  outline: Outline,
): { contexts: Map<AnyNode, Context>; returning: Set<unknown> } {
  const contexts = new Map<AnyNode, Context>();
  const returning = new Set<unknown>();
  const visit = (node: AnyNode, context: Context, isTest: boolean): void => {
    contexts.set(node, context);
    const { type } = node;
    const finding = jsPitfall(node, context.role, isTest, source);
    if (finding) outline.findings.push(finding);
    const setsField = type === 'AssignmentExpression' && node.left.type === 'MemberExpression';
    if (!context.owner && (setsField || /^(Call|New|TaggedTemplate|Await|Export|Throw|Import)/.test(type)))
      outline.acts = true;
    if (type === 'ReturnStatement' && node.argument) returning.add(context.owner);
    if (isFunction(node) && 'body' in node && (node.body as AnyNode).type !== 'BlockStatement') returning.add(node);
    if (type === 'ThisExpression' && !context.owner)
      outline.findings.push({
        kind: 'never-set',
        line: lineOf(node),
        message: '"this" has no value outside a method. For the actor, write "self"',
      });
    if ('source' in node && node.source)
      outline.imports.push(node.source.type === 'Literal' ? String(node.source.value) : '');
    if (isLoop(node)) {
      const isEndless = 'test' in node && (!node.test || node.test.type === 'Literal');
      const bound = isEndless ? 'none' : type.includes('While') ? 'condition' : 'count';
      const test = 'test' in node && node.test?.type === 'BinaryExpression' ? node.test : undefined;
      const sides = test ? [test.left, test.right].filter((side) => side.type !== 'Literal') : [];
      const isPlain =
        test &&
        type !== 'ForStatement' &&
        sides.every((side) => side.type === 'Identifier') &&
        !WAY_OUT.test(source.slice(node.start, node.end));
      const compares = isPlain ? sides.map(({ start }) => start) : undefined;
      outline.loops.push({
        line: lineOf(node),
        lastLine: node.loc!.end.line,
        from: node.start,
        to: node.end,
        bound,
        compares,
      });
    }
    const target = type === 'AssignmentExpression' ? node.left : type === 'UpdateExpression' && node.argument;
    const opensBody = isFunction(node) || type === 'ClassBody';
    for (const key in node) {
      const value: unknown = node[key as keyof AnyNode];
      if (typeof value !== 'object' || key === 'loc' || key === 'range') continue;
      for (const child of (Array.isArray(value) ? value : [value]) as (AnyNode | null)[]) {
        if (typeof child?.type !== 'string') continue;
        const inner: Context = {
          parent: node,
          role: roleOf(node, key, context.role),
          owner: opensBody ? node : context.owner,
          inLoop: !opensBody && (context.inLoop || isLoop(node)),
          isProtected: context.isProtected || (type === 'TryStatement' && key === 'block'),
          assigning: opensBody
            ? ''
            : target && target.type === 'Identifier' && context.role === 'statement'
              ? target.name
              : context.assigning,
          guardsUpTo:
            type === 'LogicalExpression'
              ? (context.guardsUpTo ?? node.end)
              : key === 'test' && !isLoop(node)
                ? node.end
                : undefined,
        };
        visit(child, inner, key === 'test');
      }
    }
  };
  const top = {
    parent: undefined,
    owner: undefined,
    inLoop: false,
    isProtected: false,
    assigning: '',
    guardsUpTo: undefined,
  };
  visit(program, { ...top, role: 'value' }, false);
  return { contexts, returning };
}

function sureParameters(params: readonly AnyNode[], text: string): number[] {
  const sure = BRANCHES.test(text) ? params.slice(0, 1) : params;
  return sure.map(({ type, start }) => (type === 'Identifier' ? start : -1));
}

export function outlineJs(program: Program, source: string): Outline {
  const outline = emptyOutline();
  const { contexts, returning } = survey(program, source, outline);
  const spot = (node: AnyNode, at = node.start): Spot => {
    const { owner, inLoop } = contexts.get(node)!;
    return { line: lineOf(node), at, inFunction: !!owner, inLoop };
  };
  const assignment = (name: AnyNode, value: AnyNode | undefined, at: number): Assignment => ({
    ...spot(name, at),
    value: !value ? 'bound' : isFunction(value) ? 'function' : literalOf(value) ? 'literal' : 'other',
    returns: returning.has(value),
    parameters: value && 'params' in value ? sureParameters(value.params, source.slice(value.start, value.end)) : [],
  });

  const variables = new Map<Declared | string, Variable>();
  const { scopes } = analyze(program as never, {
    ecmaVersion: 2022,
    sourceType: 'module',
    ignoreEval: true,
    fallback: 'iteration',
  });
  for (const declared of scopes.flatMap((scope) => scope.variables)) {
    const [first] = declared.defs;
    const isHoisted =
      first?.type === 'Variable' ? first.parent.kind === 'var' : /^(FunctionName|ImportBinding)$/.test(first?.type);
    const sets = declared.defs
      .filter(({ type, node }) => type !== 'Variable' || !(node as { init?: unknown }).init)
      .map(({ type, name, node }) =>
        type === 'FunctionName'
          ? assignment(node as AnyNode, node as AnyNode, 0)
          : assignment(name as AnyNode, undefined, (name as AnyNode).start),
      );
    variables.set(declared, { name: declared.name, isGlobal: false, isHoisted, sets, reads: [] });
  }

  const uses = new Map<AnyNode, Use>();
  const note = (reference: Reference): void => {
    const node = reference.identifier as Identifier;
    const { name } = node;
    const key = reference.resolved ?? name;
    if (!variables.has(key)) variables.set(key, { name, isGlobal: true, sets: [], reads: [] });
    const variable = variables.get(key)!;
    const { parent, role, isProtected, assigning, guardsUpTo } = contexts.get(node)!;
    if (reference.isWrite()) {
      const isPlain =
        /^(VariableDeclarator|AssignmentExpression|UpdateExpression)$/.test(parent!.type) &&
        !(reference as { partial?: boolean }).partial;
      const value = reference.isRead() ? parent : (reference.writeExpr as AnyNode);
      variable.sets.push(assignment(node, isPlain ? value : undefined, isPlain ? parent!.end : node.end));
      const first = reference.resolved?.defs[0];
      if (first?.type === 'Variable' && first.parent.kind === 'const' && first.name !== (node as unknown)) {
        const message = `${name} is a constant, so it cannot be changed. On line ${lineOf(first.name as AnyNode)}, write "let" in place of "const"`;
        if (!isProtected) outline.findings.push({ kind: 'no-effect', line: lineOf(node), message });
      }
    }
    if (!reference.isRead() || name === 'arguments') return;
    const above = contexts.get(parent!)!;
    const isNamed = role === 'owner' && parent?.type === 'MemberExpression' && !parent.computed;
    const isSet = above.parent?.type === 'AssignmentExpression' && above.parent.left === parent;
    const member = isNamed
      ? { name: (parent.property as Identifier).name, role: isSet ? ('set' as const) : above.role }
      : undefined;
    const use = {
      ...spot(node),
      variable,
      role,
      member,
      isProtected,
      guardsUpTo,
      feedsItself: assigning === name,
      isEquated: parent?.type === 'BinaryExpression' && /^[=!]=/.test(parent.operator),
      isUnheeded: above.role === 'statement',
    };
    if (variable.isGlobal && name === 'globalThis') outline.isDynamic = true;
    variable.reads.push(use);
    uses.set(node, use);
  };
  const positionOf = ({ identifier }: Reference): number => (identifier as Identifier).start;
  scopes
    .flatMap(({ references }) => references)
    .sort((a, b) => positionOf(a) - positionOf(b))
    .forEach(note);

  for (const [node, callee] of uses) {
    const { parent } = contexts.get(node)!;
    if (callee.role !== 'call' || parent?.type !== 'CallExpression') continue;
    callee.args = parent.arguments.map((arg) => {
      const use = uses.get(
        arg.type === 'CallExpression'
          ? arg.callee
          : arg.type === 'MemberExpression' && !arg.computed
            ? arg.object
            : arg,
      );
      if (use) return ((use.givenTo = callee), { kind: arg.type === 'CallExpression' ? 'call' : 'name', use });
      return literalOf(arg) ?? { kind: arg.type === 'SpreadElement' ? 'spread' : 'other' };
    });
  }
  return { ...outline, variables: [...variables.values()], uses: [...uses.values()] };
}
