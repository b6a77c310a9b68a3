import { Mistake } from '../../shared/values/mistake.ts';
import { mostBackdating } from '../../shared/protocol/worker-api.ts';
import { EPSILON } from '../../shared/geometry/tracks.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import { type Action, Hold, NEXT_TICK, type ActionTarget } from './action.ts';
import { Agenda } from './agenda.ts';
import { Travel } from './travel.ts';

/** The clock is read once in this many endings. */
const CLOCK_EVERY = 256;
/** A move within `instantly` is squeezed into this many seconds before its time, so that its path can still be swept. */
const INSTANT = 1e-4;

/**
 * Begins, pauses and ends actions.
 *
 * - An open action is in its caller's `own`, and in its target's `guests` if those two differ.
 * - A running or suspended one has its verb's holds in its target's `held`.
 * - It is suspended exactly while its caller or its target is paused.
 */
export class Actions {
  now = 0;
  /** A deadline has left some actions that are over still to be ended. */
  overdue = false;
  /** Hears of each action that a solid has stopped. */
  onBlocked: ((action: Action) => void) | undefined;
  private agenda = new Agenda();
  readonly travel: Travel;
  lastSequence = 0;

  constructor(
    private readonly world: World,
    contacts: Contacts,
    private readonly everyone: () => Iterable<ActionTarget>,
  ) {
    this.travel = new Travel(world, contacts, (action, time, other) => {
      action.result = false;
      action.verb.stopped?.(action, other);
      this.schedule(action, time, time);
    });
  }

  /** Whether some action will end by the mere passing of time. */
  get pending(): boolean {
    return !this.agenda.isEmpty;
  }

  /** Gives back the room that a crowd's actions took, once none is running. */
  trim(): void {
    if (this.agenda.isEmpty) this.agenda = new Agenda();
  }

  advance(now: number, deadline: number): void {
    if (this.travel.hasNewNeeds()) {
      for (const { own } of this.everyone()) {
        for (const action of own)
          if (action.state === 'running' && holds(action) & Hold.position)
            this.travel.follow(action, this.now, this.now);
      }
    }
    const from = this.now;
    this.now = now;
    this.travel.advance(from, now);
    this.finishDue(deadline);
  }

  /** Takes an action that has left its queue. Unless `eager`, one that is already over waits for `finishDue`. */
  submit(action: Action, eager = true): void {
    const { target, caller } = action;
    enlist(action);
    if (target !== caller.record) (target.guests ??= new Set()).add(action);
    const wanted = holds(action);
    if (wanted & target.held || (target.waiting && anyHolds(target.waiting, wanted)) || isPaused(action)) {
      action.state = 'waiting';
      (target.waiting ??= []).push(action);
      return;
    }
    this.begin(action);
    if (eager && !this.overdue && action.due <= this.now + EPSILON) this.finishDue();
  }

  /** Takes an open action from a save, as it was. Its target's `guests` and `waiting` are restored apart. */
  reinstate(action: Action): void {
    enlist(action);
    if (hasBegun(action)) action.target.held |= holds(action);
    if (action.state === 'running' && action.due < Infinity) this.agenda.add(action);
  }

  /** Ends an action that had no end of its own. If it `failed`, `value` is the message. */
  finish(action: Action, time: number, failed: boolean, value: Value): void {
    if (action.state === 'ended') return;
    this.halt(action, time);
    this.close(action, time, false);
    action.caller.settle(action, failed, value);
    this.beginWaiting(action.target);
  }

  /** Ends an action without a result, leaving its target where it was at `time`. */
  cancel(action: Action, time: number): void {
    if (action.state === 'ended') return;
    const at = Math.min(this.now, Math.max(time, action.time, this.now - mostBackdating));
    this.halt(action, at);
    this.close(action, at, true);
    this.beginWaiting(action.target);
  }

  cancelAll(actions: readonly Action[]): void {
    // Those that wait go first, or cancelling the others would give them their turn.
    const order = actions.toSorted((a, b) => Number(b.state === 'waiting') - Number(a.state === 'waiting'));
    for (const action of order) this.cancel(action, this.now);
  }

  /** Ends whatever drives these properties of `target`, as if a wall had stopped it. */
  interrupt(target: ActionTarget, properties: number): void {
    if (!(target.held & properties)) return;
    for (const action of this.on(target)) {
      if (!hasBegun(action) || !(holds(action) & properties)) continue;
      this.halt(action, this.now);
      this.close(action, this.now, false);
      action.caller.settle(action, false, action.verb.stoppable && false);
    }
  }

  /** Fails the actions of others on an actor that is being removed. */
  dismiss(target: ActionTarget): void {
    target.waiting = undefined;
    for (const action of target.guests ?? []) {
      const message = `${action.command.name}: the actor "${target.name}" has been removed`;
      this.close(action, this.now, true);
      if (action.command.falseIfRemoved) action.caller.settle(action, false, false);
      else action.caller.settle(action, action.command.waits, message);
    }
  }

  /** Suspends or revives the actions that involve an actor which has just been paused or resumed. */
  followPause(target: ActionTarget): void {
    const { paused } = target;
    if (!paused) target.resumedAt = this.now;
    const involved = [...target.own, ...(target.guests ?? [])];
    for (const action of involved) {
      if (action.state === 'running' && isPaused(action)) this.suspend(action);
      else if (action.state === 'suspended' && !isPaused(action)) this.revive(action);
    }
    if (!paused) for (const { target } of involved) this.beginWaiting(target);
  }

  /** Frees all that an actor's own actions hold, and keeps what is left of them for `unshelve`. */
  shelve(record: ActionTarget): void {
    const own = record.own.filter(holds);
    for (const action of own) if (action.state === 'waiting') action.state = 'shelved';
    for (const action of own.filter(hasBegun)) {
      const { verb, time, end } = action;
      const left = end > time ? Math.max(0, Math.min(1, (end - (action.pause?.since ?? this.now)) / (end - time))) : 0;
      this.halt(action, this.now);
      action.state = 'shelved';
      this.release(action, this.now, end, true);
      action.end = end;
      const rest = verb.rest ? verb.rest(action, left) : action.args;
      if (rest) Object.assign(action, { args: rest, end: Infinity, due: Infinity, memo: undefined, pause: undefined });
      else this.finish(action, this.now, false, action.result);
    }
    for (const { target } of own) this.beginWaiting(target);
  }

  unshelve(record: ActionTarget): void {
    const shelved = record.own.filter(({ state }) => state === 'shelved');
    for (const action of shelved.toReversed()) {
      [action.state, action.time] = ['waiting', this.now];
      (action.target.waiting ??= []).unshift(action);
    }
    for (const { target } of shelved) this.beginWaiting(target);
  }

  /** The open actions whose target this is. */
  on(target: ActionTarget): Action[] {
    return [...target.own.filter((action) => action.target === target), ...(target.guests ?? [])];
  }

  /** Begins the waiting actions whose turn has come. */
  beginWaiting(target: ActionTarget): void {
    const { waiting } = target;
    if (!waiting) return;
    target.waiting = undefined;
    let wantedEarlier = 0;
    const left = waiting.filter((action) => {
      if (action.state !== 'waiting') return false;
      if (holds(action) & (target.held | wantedEarlier) || isPaused(action))
        return (wantedEarlier |= holds(action)) >= 0;
      this.begin(action);
      return false;
    });
    if (left.length) target.waiting = left;
  }

  finishDue(deadline = Infinity): void {
    this.overdue = false;
    for (let count = 1, action; (action = this.agenda.dueBy(this.now + EPSILON)); count++) {
      if (count % CLOCK_EVERY === 0 && (this.overdue = performance.now() > deadline)) return;
      if (action.verb.next && this.goOn(action)) continue;
      // Once the host has heard of its end, the action may already serve another command.
      const { target } = action;
      this.close(action, action.end, false);
      action.caller.settle(action, false, action.result);
      if (action.result === false && action.verb.stoppable) this.onBlocked?.(action);
      if (target.waiting) this.beginWaiting(target);
    }
  }

  private begin(action: Action): void {
    const { target, verb } = action;
    const wanted = holds(action);
    let start = Math.max(action.time, this.now - mostBackdating, target.resumedAt, action.caller.record.resumedAt);
    start = Math.max(start, this.world.tracks.freeAt(target.slot, wanted));
    if (wanted & Hold.speech) start = Math.max(start, target.speechFreeAt);
    action.time = start;
    action.sequence = ++this.lastSequence;
    action.state = 'running';
    target.held |= wanted;
    let duration: number | void;
    try {
      duration = verb.begin(action);
      if (action.command.atOnce && duration) duration = this.hurry(action, start);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      this.close(action, start, false);
      return action.caller.settle(action, true, error.message);
    }
    // A verb can call the host, which may stop or pause the very script that is running.
    if (action.state !== 'running') return;
    if (!action.command.waits) {
      this.close(action, start, false);
      return action.caller.settle(action, false, undefined);
    }
    if (duration === NEXT_TICK) return this.schedule(action, this.now, this.now + 2 * EPSILON);
    if (duration === Infinity) return;
    this.schedule(action, start + (duration ?? 0), start + (duration ?? 0));
    if (wanted & Hold.position) this.travel.follow(action, start, this.now);
  }

  /** Has a move or turn that has just begun be over at `time`. Returns how long it now lasts. */
  private hurry(action: Action, time: number): number {
    this.world.tracks.hasten(action.target.slot, holds(action), time - INSTANT, time);
    this.world.moved(action.target);
    action.time = time - INSTANT;
    action.end = time;
    if (holds(action) & Hold.position) this.travel.leap(action);
    action.time = time;
    this.world.tracks.setFreeAt(action.target.slot, holds(action), time);
    return 0;
  }

  /** Has a running action go on from `start`, for this long. */
  leg(action: Action, start: number, duration: number): void {
    this.travel.leave(action);
    action.time = start;
    this.schedule(action, start + duration, start + duration);
    this.travel.follow(action, start, this.now);
  }

  private goOn(action: Action): boolean {
    const start = action.end;
    const duration = action.verb.next!(action);
    if (duration !== undefined) this.leg(action, start, duration);
    return duration !== undefined;
  }

  private schedule(action: Action, end: number, due: number): void {
    if (action.seat !== -1) this.agenda.remove(action);
    action.end = end;
    action.due = due;
    this.agenda.add(action);
    this.world.tracks.setFreeAt(action.target.slot, holds(action), end);
  }

  /** Freezes what a running action drives, as it is at `time`. */
  private halt(action: Action, time: number): void {
    const driven = holds(action) & (Hold.position | Hold.heading);
    if (action.state !== 'running' || !driven) return;
    const { tracks } = this.world;
    const body = action.target;
    const { slot } = body;
    if (driven & Hold.position)
      this.world.stop(body, time, tracks.position(slot, 0, time), tracks.position(slot, 1, time));
    if (driven & Hold.heading) this.world.face(body, tracks.heading(slot, time));
  }

  private suspend(action: Action): void {
    action.pause = { since: this.now, track: this.world.tracks.copy(action.target.slot) };
    this.halt(action, this.now);
    this.agenda.remove(action);
    this.travel.leave(action);
    action.state = 'suspended';
  }

  private revive(action: Action): void {
    const { since, track } = action.pause!;
    const body = action.target;
    const delay = this.now - since;
    action.pause = undefined;
    action.state = 'running';
    action.time += delay;
    if (action.end < Infinity) this.schedule(action, action.end + delay, action.due + delay);
    if (holds(action) & Hold.position) this.world.tracks.resumeGlide(body.slot, track, delay);
    if (holds(action) & Hold.heading) this.world.tracks.resumeSpin(body.slot, track, delay);
    this.world.moved(body);
    if (holds(action) & Hold.position) this.travel.follow(action, this.now, this.now);
  }

  private close(action: Action, time: number, cancelled: boolean): void {
    const { target, state, end: planned } = action;
    action.state = 'ended';
    action.end = time;
    if (state === 'queued') return;
    const { older, newer } = action;
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    else action.caller.record.newest = older;
    action.older = action.newer = undefined;
    target.guests?.delete(action);
    if (state !== 'waiting' && state !== 'shelved') this.release(action, time, planned, cancelled);
  }

  private release(action: Action, time: number, planned: number, cancelled: boolean): void {
    const { target } = action;
    action.end = time;
    const held = holds(action);
    this.agenda.remove(action);
    target.held &= ~held;
    if (held & Hold.position) this.travel.leave(action);
    if (time !== planned) this.world.tracks.setFreeAt(target.slot, held, time);
    if (held & Hold.speech) target.speechFreeAt = time;
    if (action.verb.label) target.last = cancelled ? undefined : action;
    action.verb.end?.(action, cancelled);
  }
}

function enlist(action: Action): void {
  const { record } = action.caller;
  if ((action.older = record.newest)) action.older.newer = action;
  record.newest = action;
}

function holds(action: Action): number {
  return action.verb.holds ?? action.verb.holdsFor?.(action.args) ?? 0;
}

export function hasBegun({ state }: Action): boolean {
  return state === 'running' || state === 'suspended';
}

function anyHolds(actions: readonly Action[], properties: number): boolean {
  return actions.some((action) => holds(action) & properties);
}

function isPaused({ target, caller, command }: Action): boolean {
  return caller.record.paused || (target.pausedByHost && command.waits);
}
