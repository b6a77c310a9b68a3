import type { CallExpression, Expression, Node, StringCallExpression, TableCallExpression } from 'luaparse';
import type { Finding } from '../../../shared/script-setting.ts';
import { wrapWarning } from '../meaning/remarks.ts';
import { bareAlternative, chainedComparison, type Role } from '../meaning/outline.ts';

export const rangeOf = (node: Node): readonly [number, number] => (node as Node & { range: [number, number] }).range;
export const lineOf = (node: Node): number => node.loc!.start.line;
export const isCall = (node: Node): node is CallExpression | StringCallExpression | TableCallExpression =>
  node.type.endsWith('CallExpression');

/** A value that the text spells out. A string with escapes is left unread. */
export function literalOf(node: Expression): { kind: 'literal'; value: unknown } | undefined {
  if (node.type === 'NumericLiteral' || node.type === 'BooleanLiteral') return { kind: 'literal', value: node.value };
  if (node.type === 'StringLiteral' && /^["'][^\\]*$/.test(node.raw))
    return { kind: 'literal', value: node.raw.slice(1, -1) };
  if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'NumericLiteral')
    return { kind: 'literal', value: -node.argument.value };
  return undefined;
}

/** The true value of whole numbers that are added and multiplied. The compiler does such sums, so no run sees them. */
function wholeValue(node: Expression, depth = 0): number {
  if (node.type === 'NumericLiteral') return /^\d+$/.test(node.raw) && node.value < 2 ** 31 ? node.value : NaN;
  if (node.type === 'UnaryExpression' && node.operator === '-') return -wholeValue(node.argument, depth);
  if (node.type !== 'BinaryExpression' || depth > 16) return NaN;
  const [a, b] = [wholeValue(node.left, depth + 1), wholeValue(node.right, depth + 1)];
  return node.operator === '*' ? a * b : node.operator === '+' ? a + b : node.operator === '-' ? a - b : NaN;
}

const isOrdering = (node: Expression): boolean => node.type === 'BinaryExpression' && /^[<>]=?$/.test(node.operator);
const isWords = (node: Expression): boolean =>
  node.type === 'StringLiteral' && Number.isNaN(Number(node.raw.slice(1, -1)));

/** What is legal Lua, and means something other than it seems to. */
export function luaPitfall(
  node: Node,
  role: Role | undefined,
  source: string,
  wrapsAt32Bits: boolean,
): Finding | undefined {
  const line = lineOf(node);
  const textOf = (part: Node): string => source.slice(...rangeOf(part)).slice(0, 40);
  if (node.type === 'ForNumericStatement' && !node.step) {
    const [first, last] = [node.start, node.end].map((limit) => Number(literalOf(limit)?.value));
    const message = `this loop never runs, since it counts up from ${first} to ${last}. To count down, add a step: ${first}, ${last}, -1`;
    return first > last ? { kind: 'no-effect', line, message } : undefined;
  }
  if (node.type === 'ForGenericStatement' && node.iterators[0].type === 'NumericLiteral')
    return { kind: 'argument', line, message: 'a loop that counts has "=" in place of "in": for i = 1, 4 do' };
  if (node.type === 'LogicalExpression') {
    const { left, right, operator } = node;
    if (role !== 'condition' || operator !== 'or' || left.type !== 'BinaryExpression' || left.operator !== '==')
      return undefined;
    const isBare = right.type === 'NumericLiteral' || right.type === 'StringLiteral';
    return isBare ? bareAlternative(line, 'or', `${textOf(left.left)} ==`, textOf(right)) : undefined;
  }
  if (node.type !== 'BinaryExpression') return undefined;
  const { left, right, operator } = node;
  if (isOrdering(node) && isOrdering(left)) return chainedComparison(line, 'and');
  if (operator === '+' && (isWords(left) || isWords(right)))
    return { kind: 'argument', line, message: '"+" adds numbers. To join text in Lua, use ".."' };
  if (
    left.type === 'UnaryExpression' &&
    left.operator === 'not' &&
    /^([<>]=?|[=~]=)$/.test(operator) &&
    /^(Numeric|String)Literal$/.test(right.type)
  ) {
    const message = `"not" applies only to ${textOf(left.argument)}, and not to the comparison. Write not (${textOf(left.argument)} ${operator} ${textOf(right)})`;
    return { kind: 'condition', line, message };
  }
  const value = wrapsAt32Bits ? wholeValue(node) : NaN;
  return value >= 2 ** 31 || value < -(2 ** 31) ? { kind: 'wraps', line, message: wrapWarning } : undefined;
}
