import type { AnyNode } from 'acorn';
import type { Finding } from '../../../shared/script-setting.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import { bareAlternative, chainedComparison, type Role } from '../meaning/outline.ts';

export const lineOf = (node: AnyNode): number => node.loc!.start.line;

const isOrdering = (node: AnyNode): boolean => node.type === 'BinaryExpression' && /^[<>]=?$/.test(node.operator);
const isEquality = (node: AnyNode): boolean => node.type === 'BinaryExpression' && /^===?$/.test(node.operator);
const numberOf = (node: AnyNode | null | undefined): number =>
  node?.type === 'Literal' && typeof node.value === 'number' ? node.value : NaN;

function statementPitfall(node: AnyNode, source: string): Finding | undefined {
  const line = lineOf(node);
  if (
    node.type === 'ForStatement' &&
    node.test?.type === 'BinaryExpression' &&
    node.init?.type === 'VariableDeclaration'
  ) {
    const { id, init } = node.init.declarations[0];
    const { left, right, operator } = node.test;
    const [first, limit] = [numberOf(init), numberOf(right)];
    const isCounter = id.type === 'Identifier' && left.type === 'Identifier' && id.name === left.name;
    if (
      isCounter &&
      (operator[0] === '<' ? first > limit : (operator[0] === '>' || operator[0] === '=') && first < limit)
    ) {
      const message = `this loop never runs, since ${first} ${operator} ${limit} is false from the start. The middle part says when to go on: ${id.name} ${first < limit ? '<' : '>'} ${limit}`;
      return { kind: 'no-effect', line, message };
    }
    const step = node.update?.type === 'UpdateExpression' ? node.update.operator : '';
    if (
      isCounter &&
      (step === '--' ? operator[0] === '<' && first < limit : step === '++' && operator[0] === '>' && first > limit)
    ) {
      const message = `this loop counts away from ${limit}, so it never ends. Write ${id.name}${step === '--' ? '++' : '--'}`;
      return { kind: 'condition', line, message };
    }
  }
  const body =
    node.type === 'IfStatement'
      ? node.consequent
      : /^(While|For\w*)Statement$/.test(node.type) && 'body' in node && (node.body as AnyNode);
  if (!body || body.type !== 'EmptyStatement') return undefined;
  if (node.type !== 'IfStatement' && !/^\s*\{/.test(source.slice(body.end, body.end + 200))) return undefined;
  const what = node.type === 'IfStatement' ? '"if"' : 'loop';
  return {
    kind: 'no-effect',
    line,
    message: `the ";" after the brackets ends this ${what}, so what follows is not part of it. Remove the ";"`,
  };
}

/** What is legal JavaScript, and means something other than it seems to. `isTest`: it is the whole condition. */
export function jsPitfall(node: AnyNode, role: Role, isTest: boolean, source: string): Finding | undefined {
  const line = lineOf(node);
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, Math.min(end, start + 40));
  switch (node.type) {
    case 'AssignmentExpression': {
      // A call on the right is the idiom `while (item = list.pop())`.
      const isSlip = isTest && node.operator === '=' && /^(Literal|Identifier|UnaryExpression)$/.test(node.right.type);
      if (isSlip)
        return {
          kind: 'condition',
          line,
          message: `"=" sets ${textOf(node.left)}, even in a condition. To compare two values, use "==="`,
        };
      if (!/^\s*=\+ /.test(source.slice(node.left.end, node.right.end))) return undefined;
      return {
        kind: 'no-effect',
        line,
        message: `"=+" sets ${textOf(node.left)}, and adds nothing. To add to it, use "+="`,
      };
    }
    case 'ArrowFunctionExpression':
      if (role !== 'condition') return undefined;
      return {
        kind: 'condition',
        line,
        message: '"=>" makes a function, which always counts as true. To compare, write ">="',
      };
    case 'Literal':
      if (
        typeof node.value !== 'string' ||
        !/\$\{[a-z][\w.]*\}/i.test(node.value) ||
        !/\b(say|print|log)\($/.test(source.slice(Math.max(0, node.start - 8), node.start))
      )
        return undefined;
      return {
        kind: 'no-effect',
        line,
        message: '${…} is filled in only between backticks. Write ` in place of the quotes',
      };
    case 'ForInStatement':
      if (Number.isNaN(numberOf(node.right))) return statementPitfall(node, source);
      return { kind: 'no-effect', line, message: 'this loop never runs. To count, write: for (let i = 0; i < 4; i++)' };
    case 'BinaryExpression':
      if (node.operator === '^' && /^\d+\s*\^\s*\d+$/.test(textOf(node)))
        return { kind: 'argument', line, message: '"^" is not a power in JavaScript. Use "**"' };
      if (isOrdering(node) && isOrdering(node.left)) return chainedComparison(line, '&&');
      if (role !== 'statement') return undefined;
      if (isEquality(node))
        return {
          kind: 'no-effect',
          line,
          message: `"${node.operator}" compares, so this line does nothing. To set ${textOf(node.left)}, use "="`,
        };
      return {
        kind: 'no-effect',
        line,
        message: `this result is not kept. Assign it, as in ${textOf(node.left)} = ${textOf(node)}`,
      };
    case 'LogicalExpression': {
      const { left, right, operator } = node;
      const isBare =
        role === 'condition' &&
        operator === '||' &&
        isEquality(left) &&
        right.type === 'Literal' &&
        right.value &&
        right.value !== true;
      return isBare && 'left' in left
        ? bareAlternative(line, '||', `${textOf(left.left)} ===`, textOf(right))
        : undefined;
    }
    case 'MemberExpression': {
      const name = !node.computed && node.property.type === 'Identifier' ? node.property.name : 'length';
      const isMath =
        !node.computed && node.object.type === 'Identifier' && node.object.name === 'Math' && !(name in Math);
      const isLength = role === 'operand' && /^(Length|lenght|lenth|legnth)$/.test(name);
      const hint = isMath ? suggest(name, Object.getOwnPropertyNames(Math)) : isLength && suggest(name, ['length']);
      return hint ? { kind: 'never-set', line, message: `${textOf(node.object)} has no "${name}"${hint}` } : undefined;
    }
    case 'UpdateExpression':
      if (!source.startsWith('-- ', node.start)) return undefined;
      return { kind: 'no-effect', line, message: 'a comment in JavaScript starts with "//", not "--"' };
    case 'LabeledStatement':
      if (node.body.type !== 'ExpressionStatement' || node.body.expression.type !== 'CallExpression') return undefined;
      return {
        kind: 'no-effect',
        line,
        message: `"${node.label.name}:" is only a label here. JavaScript calls a method with ".", not ":"`,
      };
    default:
      return statementPitfall(node, source);
  }
}
