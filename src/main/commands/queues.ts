import { Fifo } from '../../shared/fifo.ts';
import { busyBudget, leastSlice, Order, Report } from '../../shared/protocol/messages.ts';
import type { Action } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { Cast } from '../actors/script-lifecycle.ts';
import type { Gauge } from './gauge.ts';
import { type Repertoire, Replies } from './replies.ts';
import { type Entry, none, type Role, type Run } from '../actors/actor-record.ts';

/** The clock is read once in this many actors. */
const CLOCK_EVERY = 32;

/**
 * Every actor's FIFO queue. A role with entries is in `ready`, or in `capped` until next tick,
 * unless it is paused. Only commands count toward the cap; a cancellation goes to the front.
 */
export class Queues {
  /** Commands that have left a queue, in all. */
  performed = 0;
  /** The actor whose queue has no cap: the setup script's, while it runs. */
  uncapped: Role | undefined;
  /** Hears of each command as it leaves its queue. */
  onCommand: ((action: Action) => void) | undefined;
  round = 0;
  readonly replies: Replies;
  private readonly ready = new Fifo<Role>();
  private capped: Role[] = [];
  /** The pre-empted runs, in the order in which they get their next slice. */
  private readonly busy = new Fifo<Run>();
  private tick = 0;

  constructor(
    private readonly cast: Cast,
    private readonly actions: Actions,
    private readonly gauge: Gauge,
    private readonly repertoire: Repertoire,
    private readonly cap: number,
  ) {
    this.replies = new Replies(cast, actions.prefetcher, repertoire, this);
  }

  get hasReady(): boolean {
    return this.ready.length > 0 || this.replies.pending;
  }

  /** Commands that have come and not left their queues. A paused actor's are not counted. */
  get depth(): number {
    let count = this.replies.commands;
    for (const role of new Set(this.capped.concat(this.ready.list())))
      for (let entry = role.head; entry; entry = entry.next) if (entry.action) count++;
    return count;
  }

  get hasBusy(): boolean {
    return this.busy.length > 0;
  }

  get pending(): boolean {
    return this.hasReady || this.hasBusy || this.capped.length > 0;
  }

  beginTick(tick: number, start: number): void {
    this.tick = tick;
    for (const role of this.capped) {
      role.heldUntil = start;
      this.list(role);
    }
    if (this.capped.length) this.capped = [];
  }

  /** Shares a budget, in ticks' worth, among the pre-empted runs. Past a point they take turns. */
  wakeBusy(time: number, ticks: number): void {
    const budget = Math.max(leastSlice, busyBudget * ticks);
    const waiting = this.busy.length;
    const slice = Math.max(leastSlice, Math.floor(budget / waiting));
    for (let seen = 0, spent = 0; seen < waiting && spent < budget; seen++) {
      const run = this.busy.shift()!;
      if (run.ended) continue;
      if (run.role.paused) {
        run.role.dozing = [...run.role.dozing, run];
        continue;
      }
      run.order(Order.proceed).number(time).number(slice);
      spent += slice;
    }
  }

  list(role: Role): void {
    if (role.paused) return;
    if (role.dozing.length) {
      for (const run of role.dozing) this.busy.push(run);
      role.dozing = none;
    }
    if (role.listed || !role.head) return;
    role.listed = true;
    this.ready.push(role);
  }

  /** Puts the queues in an order that does not depend on which worker answered first. */
  sort(): void {
    this.ready.sort((a, b) => (a.head?.time ?? 0) - (b.head?.time ?? 0) || a.serial - b.serial);
  }

  /** Serves each ready queue in turn, up to its cap. Those that `deadline` cuts off stay first in line. */
  drain(deadline: number): void {
    do this.serveSome();
    while (this.hasReady && (deadline === Infinity || performance.now() <= deadline));
  }

  /** Begins a command that would leave its queue at once, without its entering it. Returns whether it did. */
  admit(action: Action, run: Run, targetId: number, dueAt: number): boolean {
    const { role } = run;
    this.renewAllowance(role);
    if (role.head || role.paused || role.allowance <= 0) return false;
    role.allowance--;
    this.submit(action, run, targetId, dueAt);
    return true;
  }

  enqueue(entry: Entry): void {
    const { role } = entry.run;
    if (entry.kind === Report.cancel || !role.head) {
      entry.next = role.head;
      role.head = entry;
      if (!entry.next) role.tail = entry;
    } else if (role.tail!.round === entry.round && role.tail!.run.id > entry.run.id) {
      this.insertInOrder(role, entry);
    } else {
      role.tail = role.tail!.next = entry;
    }
    this.list(role);
  }

  /** An actor's runs may be on different workers. Within a round, the older run's entries go first. */
  private insertInOrder(role: Role, entry: Entry): void {
    const follows = (other: Entry): boolean =>
      other.kind !== Report.cancel && other.round === entry.round && other.run.id > entry.run.id;
    let before: Entry | undefined;
    for (let other = role.head; other && !follows(other); other = other.next) before = other;
    entry.next = before ? before.next : role.head;
    if (before) before.next = entry;
    else role.head = entry;
    if (!entry.next) role.tail = entry;
  }

  private serveSome(): void {
    for (let served = 0; served < CLOCK_EVERY && this.hasReady;) {
      const role = this.ready.shift();
      if (role) this.serve(role);
      served += role ? 1 : this.replies.read(true) || 1;
    }
  }

  private renewAllowance(role: Role): void {
    if (role.tick === this.tick) return;
    role.tick = this.tick;
    role.allowance = this.cap;
  }

  private serve(role: Role): void {
    this.renewAllowance(role);
    for (let entry; (entry = role.head) && !role.paused;) {
      if (entry.action?.state === 'queued' && !entry.run.ended && role !== this.uncapped && role.allowance-- <= 0) {
        if (role.allowance === -1) this.capped.push(role);
        break;
      }
      role.head = entry.next;
      if (!role.head) role.tail = undefined;
      if (!entry.run.ended) this.perform(entry);
    }
    role.listed = false;
  }

  private perform(entry: Entry): void {
    const { run, ticket, time } = entry;
    switch (entry.kind) {
      case Report.command:
        return this.submit(entry.action!, run, entry.targetId, entry.dueAt);
      case Report.cancel:
        return this.cancel(run, ticket, time);
      case Report.sync:
        return run.answer(ticket, time, false, undefined);
      case Report.busy:
        return this.busy.push(run);
      case Report.done:
        return this.cast.finish(run);
      default:
        return this.cast.fault(run.role, entry.problem!, Math.max(time, run.role.heldUntil));
    }
  }

  private submit(action: Action, run: Run, targetId: number, dueAt: number): void {
    if (dueAt >= 0) this.gauge.resumed(this.actions.now - Math.max(dueAt, run.role.heldUntil, run.role.resumedAt));
    if (action.state !== 'queued') return;
    const { command } = action;
    const target = targetId === run.actorId ? run.role : this.cast.roles.get(targetId);
    this.performed++;
    if (target) {
      action.target = target;
      action.verb = this.repertoire.verbs[command.index];
      this.onCommand?.(action);
    }
    if (run.ended) return;
    // A component's `remove` runs when its actor has gone, and may still tell others.
    const isParting = run.role.slot < 0;
    if (isParting && (command.waits || (target === run.role && !command.parting))) return;
    if (target && (target.slot >= 0 || isParting)) return this.actions.submit(action);
    // The script could not have known, so only a command that it waits for is worth an error.
    action.end = action.time;
    run.settle(action, command.waits, `${command.name}: the actor has been removed`);
  }

  private cancel(run: Run, ticket: number, time: number): void {
    const matches = (action: Action | undefined): boolean => action?.ticket === ticket && action.caller === run;
    let open = run.role.newest;
    while (open && !matches(open)) open = open.older;
    if (open) {
      this.actions.cancel(open, time);
      return this.actions.finishDue();
    }
    for (let entry = run.role.head; entry; entry = entry.next) if (matches(entry.action)) entry.action!.state = 'ended';
  }
}
