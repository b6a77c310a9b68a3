import type { BatchReader } from '../shared/batch.ts';
import { Order } from '../shared/protocol.ts';
import type { Engine } from './engine.ts';
import type { Process } from './process.ts';

/** How many orders are looked at in one go, and the numbers in a result that has a plain value. */
export const AHEAD = 128;
const RESULT_SIZE = 5;

/** Reads what the next results will need, and returns a sum to keep. main/actions/prefetch.ts says why. */
export function prefetch(orders: BatchReader, processes: ReadonlyMap<number, Process>, engine: Engine): number {
  const next: Process[] = [];
  for (let at = 0; next.length < AHEAD && orders.peek(at) === Order.result; at += RESULT_SIZE) {
    const process = processes.get(orders.peek(at + 1));
    if (!process) break;
    next.push(process);
  }
  let sum = 0;
  for (const { actor, waits, view, time, commands } of next)
    sum += actor.handle + waits.size + Number(view.exists(actor)) + time + commands;
  const fibers = next.map(({ waits }) => waits.first?.fiber).filter((fiber) => fiber !== undefined);
  return sum + (engine.prefetch?.(fibers) ?? 0);
}
