import type { BatchReader } from '../shared/batch.ts';
import type { IdMap } from '../shared/id-map.ts';
import { Order } from '../shared/protocol.ts';
import type { Engine } from './engine.ts';
import type { Process } from './process.ts';

/** How many orders are looked at in one go, and the numbers in a result that has a plain value. */
export const AHEAD = 64;
const RESULT_SIZE = 5;

/** Reads what the next results will need, and returns a sum to keep. main/actions/prefetch.ts says why. */
export function prefetch(orders: BatchReader, processes: IdMap<Process>, engine: Engine): number {
  // One list holds the processes and then their fibers. New memory is not in the cache either.
  // oxlint-disable-next-line no-new-array
  const next = new Array<unknown>(AHEAD);
  let count = 0;
  for (let at = 0; at < AHEAD * RESULT_SIZE && orders.peek(at) === Order.result; at += RESULT_SIZE) {
    const process = processes.guess(orders.peek(at + 1));
    if (process) next[count++] = process;
  }
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const process = next[i] as Process;
    sum += process.emitted + +!process.firstWait + process.id;
  }
  let fibers = 0;
  for (let i = 0; i < count; i++) {
    const { firstWait, time } = next[i] as Process;
    if (firstWait?.fiber !== undefined) next[fibers++] = firstWait.fiber;
    sum += time;
  }
  next.length = fibers;
  return sum + engine.prefetch(next);
}
