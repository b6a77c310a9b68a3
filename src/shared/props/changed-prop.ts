import { Mistake } from '../values/mistake.ts';
import { describe } from '../values/values.ts';
import type { PropTree } from './prop-tree.ts';

/** What `changeProp`, with these arguments, makes of a prop. One that is missing counts as 0. */
export function changedProp(props: PropTree, owner: string, args: readonly unknown[]): number {
  const [key, amount, min = -Infinity, max = Infinity] = args as [string, number, number?, number?];
  const old = props.get(key) ?? 0;
  if (typeof old !== 'number')
    throw new Mistake(`changeProp: props.${key} of "${owner}" must be a number, and is ${describe(old)}`);
  if (min > max) throw new Mistake(`changeProp: min must not be above max, got ${min} and ${max}`);
  const sum = Math.min(max, Math.max(min, old + amount));
  if (!Number.isFinite(sum)) throw new Mistake(`changeProp: props.${key} of "${owner}" would be ${sum}`);
  return sum;
}
