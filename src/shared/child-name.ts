import { streamKey } from './random.ts';

const LONGEST_PARENT = 40;

/**
 * The name of the actor that a script spawns as its `count`th: `sheep.3`, then `sheep.3.1`. A long line
 * of descent gives way to a 52-bit hash of it, so names stay short and distinct for any number of generations.
 */
export function childName(parent: string, count: number): string {
  if (parent.length <= LONGEST_PARENT) return `${parent}.${count}`;
  return `${parent.split(/[.~]/)[0].slice(0, 16)}~${streamKey(0, parent).toString(36)}.${count}`;
}
