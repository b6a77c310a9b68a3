import { numberIn } from './stage-flags.ts';
import { UsageError } from './usage.ts';

const MOST_RUNS = 1_000_000;

const tooMany = (what: string): UsageError => new UsageError(`${what}: a sweep may have ${MOST_RUNS} runs`);

/** Reads numbers and spans with commas between them: `10,50`, `1..20`, or with a step, `0..1:0.25`. */
export function readValues(what: string, text: string): number[] {
  const values = new Set<number>();
  const add = (value: number): void => {
    if (values.has(value)) throw new UsageError(`${what}: ${value} comes twice in "${text}"`);
    values.add(value);
  };
  for (const part of text.split(',')) {
    if (!part.includes('..')) {
      add(numberIn(what, part));
      continue;
    }
    const span = /^([^:]*?)\.\.([^:]*)(?::(.*))?$/.exec(part);
    if (!span || part.includes('...'))
      throw new UsageError(`${what}: a span must be like 1..20 or 0..1:0.25, got "${part}"`);
    const [from, to, step] = [span[1], span[2], span[3] ?? '1'].map((each) => numberIn(what, each));
    if (from > to || step <= 0)
      throw new UsageError(`${what}: a span must go upward, by a step above 0, got "${part}"`);
    if (span[3] === undefined && Math.abs(to - from - Math.round(to - from)) > 1e-9)
      throw new UsageError(`${what}: steps of 1 do not reach the end of "${part}"; give a step, as in 0..1:0.25`);
    const steps = Math.floor((to - from) / step + 1e-9);
    if (values.size + steps >= MOST_RUNS) throw tooMany(what);
    // Rounding makes 0.1 + 0.2 the 0.3 that was meant, and -0.3 + 3 × 0.1 zero.
    const digits = Math.min(100, Math.max(0, 14 - Math.floor(Math.log10(Math.max(-from, to, step)))));
    for (let i = 0; i <= steps; i++) add(Number((from + i * step).toFixed(digits)) + 0);
  }
  return [...values];
}

/** Every way to take one value from each list. The last list changes fastest. */
export function combinations(lists: readonly (readonly number[])[]): number[][] {
  const count = lists.reduce((product, { length }) => product * length, 1);
  if (count > MOST_RUNS) throw tooMany(`these options make ${count} runs`);
  return lists.reduce<number[][]>((runs, list) => runs.flatMap((run) => list.map((value) => [...run, value])), [[]]);
}

/** The shard's runs follow one another, so the shards' rows in order are the whole sweep's. */
export function shardOf<Run>(runs: readonly Run[], shard = '1/1'): Run[] {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(shard) ?? []).map(Number);
  if (!(index >= 1 && index <= count))
    throw new UsageError(`--shard must be like 3/8, and shards count from 1, got "${shard}"`);
  return runs.slice(Math.ceil(((index - 1) * runs.length) / count), Math.ceil((index * runs.length) / count));
}
