import type { Tracks } from '../../shared/tracks.ts';
import type { Action } from './action.ts';
import type { Agenda } from './agenda.ts';

/** About this many actors are read ahead at a time. Many more would push the first out of the cache again. */
export const AHEAD = 128;

/**
 * A crowd does not fit the processor's cache, and most of a command's cost is waiting for memory.
 * In a short loop those waits overlap, so this reads what is about to be needed, a link at a time.
 */
export class Prefetcher {
  /** It means nothing, but without it the compiler would drop the reads. */
  sum = 0;
  /** The due time up to which the agenda has been read, and the seconds to read next. */
  private horizon = 0;
  private stride = 1 / 60;

  constructor(private readonly tracks: Tracks) {}

  /** Call it before ending the action that is `due`. */
  beforeEnding(agenda: Agenda, due: number, now: number): void {
    if (due <= this.horizon) return;
    this.horizon = Math.min(now, due + this.stride);
    const actions = agenda.dueBy(this.horizon, AHEAD * 2);
    this.stride = Math.min(1 / 60, this.stride * (actions.length > AHEAD ? 0.8 : 1.25));
    let sum = 0;
    for (const { order } of actions) sum += order;
    for (const { caller, target, end } of actions) sum += +(caller.role === target) + target.held + end;
    for (const { target } of actions) sum += target.own.length + target.positionFreeAt + target.headingFreeAt;
    for (const { target } of actions) sum += +!target.own[0];
    this.sum = sum;
  }

  /** `actions` have ended, and are about to be followed by others. */
  beforeStarting(actions: readonly Action[]): void {
    let sum = 0;
    for (const { order } of actions) sum += order;
    for (const { target, args, time } of actions) sum += target.body.slot + target.own.length + args.length + time;
    for (const { target, args } of actions)
      sum += this.tracks.prefetch(target.body.slot) + target.headingFreeAt + +!args[0];
    this.sum = sum;
  }
}
