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
    for (const { caller, target, due, end } of actions) sum += +!caller.role + target.held + due + end;
    this.sum = sum;
  }

  /** These callers are about to give a command each. */
  beforeStarting(callers: readonly Caller[]): void {
    let sum = 0;
    for (const { role } of callers) sum += +!role;
    for (const { role } of callers) sum += role.slot + role.held + +!role.last;
    for (const { role } of callers) sum += this.tracks.prefetch(role.slot) + (role.last?.seat ?? 0);
    for (const { role } of callers) sum += role.last ? role.last.time + role.last.args.length : 0;
    this.sum = sum;
  }
}
