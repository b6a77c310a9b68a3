import type { Tracks } from '../../shared/tracks.ts';
import type { Action } from './action.ts';

/**
 * Reads what the ending of these actions, and the start of the next ones, will need.
 *
 * A crowd does not fit the processor's cache, and most of a command's cost is waiting for memory.
 * In a short loop those waits overlap, so each loop goes one link further. The sum means nothing,
 * but the caller must keep it, or the compiler would drop the reads.
 */
export function prefetch(actions: readonly Action[], tracks: Tracks): number {
  let sum = 0;
  for (const { ticket, order } of actions) sum += ticket + order;
  for (const { caller, target, args, end, time } of actions)
    sum += +(caller.role === target) + target.held + args.length + end + time;
  for (const { target, args } of actions) {
    sum += target.own.length + target.body.slot + target.positionFreeAt + target.headingFreeAt + +(args[0] === 0);
  }
  for (const { target } of actions) {
    const { slot } = target.body;
    sum += +(target.own[0] === undefined) + tracks.prefetch(slot);
  }
  return sum;
}
