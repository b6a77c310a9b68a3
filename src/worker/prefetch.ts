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
  const next: (Process | undefined)[] = [];
  for (let at = 0; next.length < AHEAD && orders.peek(at) === Order.result; at += RESULT_SIZE)
    next.push(processes.guess(orders.peek(at + 1)));
  let sum = 0;
  for (const process of next) if (process) sum += process.emitted + +!process.firstWait + process.id;
  const fibers: unknown[] = [];
  for (const process of next) {
    const fiber = process?.firstWait?.fiber;
    if (fiber !== undefined) fibers.push(fiber);
    if (process) sum += process.time;
  }
  return sum + engine.prefetch(fibers);
}
