import type { Tracks } from '../../shared/geometry/tracks.ts';
import type { Action, Caller } from './action.ts';

/** About this many actors are read ahead at a time. Many more would push the first out of the cache again. */
export const AHEAD = 64;

/**
 * A crowd does not fit the processor's cache, and most of a command's cost is waiting for memory.
 * In a short loop those waits overlap, so this reads what is about to be needed, a link at a time.
 */
export class Prefetcher {
  /** It means nothing, but without it the compiler would drop the reads. */
  sum = 0;

  constructor(private readonly tracks: Tracks) {}

  beforeEnding(actions: readonly Action[]): void {
    let sum = 0;
    for (const { ticket, seat } of actions) sum += ticket + seat;
    for (const { caller, target, due, end } of actions) sum += +!caller.record + target.held + due + end;
    this.sum = sum;
  }

  /** These callers are about to give a command each. */
  beforeStarting(callers: readonly Caller[]): void {
    let sum = 0;
    for (const { record } of callers) sum += +!record;
    for (const { record } of callers) sum += record.slot + record.held + +!record.last;
    for (const { record } of callers) sum += this.tracks.prefetch(record.slot) + (record.last?.seat ?? 0);
    for (const { record } of callers) sum += record.last ? record.last.time + record.last.args.length : 0;
    this.sum = sum;
  }
}
