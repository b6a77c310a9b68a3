import type { Value } from '../../shared/values/values.ts';
import type { Action } from './action.ts';

/**
 * Takes an action that has just left its queue. If its script's last one is free, that takes its place, and is returned.
 *
 * A move lasts long enough to be copied by the collector, and 100,000 of them stall a frame. Without this and
 * `Wait.renew`, their p99 on the main thread is 1.3 times as long, and a command takes its worker 1.15 times as long.
 */
export function renewed(action: Action): Action {
  const { target, verb, args } = action;
  const { last } = target;
  if (!verb.renewable || !last?.verb.renewable || last.caller !== action.caller || last.state !== 'ended')
    return action;
  target.last = undefined;
  last.state = 'queued';
  last.end = last.due = Infinity;
  last.result = last.memo = last.pause = undefined;
  last.verb = verb;
  last.ticket = action.ticket;
  last.time = action.time;
  last.command = action.command;
  last.line = action.line;
  last.editsSeen = action.editsSeen;
  // The old action is given nothing new to hold, and each batch brings a new copy of a file's name.
  if (last.file !== action.file) last.file = action.file;
  if (last.args.length !== args.length) last.args = args;
  else for (let i = 0; i < args.length; i++) (last.args as Value[])[i] = args[i];
  return last;
}
