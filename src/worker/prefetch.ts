import type { BatchReader } from '../shared/protocol/batch.ts';
import type { IdMap } from '../shared/id-map.ts';
import { Order } from '../shared/protocol/messages.ts';
import type { Engine } from './engines/engine.ts';
import type { Process } from './scheduler/process.ts';

/** How many orders are looked at in one go, and the numbers in a result that has a plain value. */
export const AHEAD = 64;
const RESULT_SIZE = 5;

/** Reads what the next results will need, and returns a sum to keep. main/actions/prefetch.ts says why. */
export function prefetch(orders: BatchReader, processes: IdMap<Process>, engine: Engine): number {
  const { numbers } = orders;
  const end = Math.min(numbers.length, orders.at + AHEAD * RESULT_SIZE);
  // A crowd in step comes in the order in which it was made, and the processor then reads ahead by itself.
  if (end - orders.at > RESULT_SIZE && numbers[end - RESULT_SIZE + 1] - numbers[orders.at + 1] === AHEAD - 1) return 0;
  // One list holds the processes and then their fibers. New memory is not in the cache either.
  // oxlint-disable-next-line no-new-array
  const next = new Array<unknown>(AHEAD);
  let count = 0;
  // A test of truth would read the object, and wait for it.
  for (let at = orders.at; at < end && numbers[at] === Order.result; at += RESULT_SIZE) {
    const process = processes.guess(numbers[at + 1]);
    if (process !== undefined) next[count++] = process;
  }
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const { id, resumedAt, slices } = next[i] as Process;
    sum ^= id ^ resumedAt ^ slices;
  }
  let fibers = 0;
  for (let i = 0; i < count; i++) {
    const { firstWait, time } = next[i] as Process;
    const fiber = firstWait === undefined ? undefined : firstWait.fiber;
    if (fiber !== undefined) next[fibers++] = fiber;
    sum ^= +(time > 0);
  }
  next.length = fibers;
  return sum ^ engine.prefetch(next);
}
