import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { busyBudget, leastSlice } from '../../shared/protocol/worker-api.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import { type ActorRecord, type CommandEntry, type Entry, none, type Process } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Gauge } from './gauge.ts';
import { HeldBack } from './held-back.ts';
import { Replies } from './replies.ts';
import { shuffled } from './shuffle.ts';
import { Spares } from './spares.ts';

/** The clock is read once in this many actors. */
const CLOCK_EVERY = 32;

/** The built-in commands and then the host's, with the verb of each that comes through a queue. Both go by index. */
export interface CommandSet {
  readonly commands: readonly Command[];
  readonly verbs: readonly Verb[];
}

/**
 * Every actor's FIFO queue. An actor with entries is in `ready`, or in `capped` until next tick,
 * unless it is paused. Only commands count toward the cap; a cancellation goes to the front.
 */
export class Queues {
  /** Commands that have left a queue, in all. */
  performed = 0;
  /** The actor whose queue has no cap: the setup script's, while it runs. */
  uncapped: ActorRecord | undefined;
  /** Hears of each command as it leaves its queue. */
  onCommand: ((action: Action) => void) | undefined;
  /** Hears, once for each actor, of a command of one that the cap keeps holding back. */
  onHeldBack: ((action: Action) => void) | undefined;
  /** Hears of each slice that a process has used up. */
  onBusy: ((process: Process, place: Place) => void) | undefined;
  /** The queues are served in an order that changes each tick. */
  shuffles = false;
  readonly replies: Replies;
  readonly spares = new Spares();
  private readonly ready = new Fifo<ActorRecord>();
  private capped: ActorRecord[] = [];
  /** The pre-empted processes, in the order in which they get their next slice. */
  private readonly busy = new Fifo<Process>();
  private readonly heldBack = new HeldBack();
  private tick = 0;

  constructor(
    private readonly lifecycle: ScriptLifecycle,
    private readonly actions: Actions,
    private readonly gauge: Gauge,
    private readonly commandSet: CommandSet,
    private readonly cap: number,
  ) {
    this.replies = new Replies(lifecycle, commandSet.commands, this.spares, (entry) => this.enqueue(entry));
  }

  get hasReady(): boolean {
    return this.ready.length > 0 || this.replies.pending;
  }

  /** Commands that have come and not left their queues. A paused actor's are not counted. */
  get depth(): number {
    let count = this.replies.commands;
    for (const record of new Set(this.capped.concat(this.ready.list()))) count += record.queued;
    return count;
  }

  get hasBusy(): boolean {
    return this.busy.length > 0;
  }

  get pending(): boolean {
    return this.hasReady || this.hasBusy || this.capped.length > 0;
  }

  /** Who is waiting to be served, in order, for a resumable save. Only a new stage's lists can be set. */
  get lists(): { ready: ActorRecord[]; capped: ActorRecord[]; busy: Process[] } {
    return { ready: this.ready.list(), capped: this.capped, busy: this.busy.list() };
  }
  set lists({ ready, capped, busy }) {
    for (const record of ready) this.list(record);
    this.capped = capped;
    for (const process of busy) this.busy.push(process);
  }

  beginTick(tick: number, start: number): void {
    this.tick = tick;
    for (const record of this.capped) {
      record.heldUntil = start;
      this.list(record);
    }
    if (this.capped.length) this.capped = [];
  }

  /** Shares a budget, in ticks' worth, among the pre-empted processes. Past a point they take turns. */
  wakeBusy(time: number, ticks: number): void {
    const budget = Math.max(leastSlice, busyBudget * ticks);
    const waiting = this.busy.length;
    const slice = Math.max(leastSlice, Math.floor(budget / waiting));
    for (let seen = 0, spent = 0; seen < waiting && spent < budget; seen++) {
      const process = this.busy.shift()!;
      const { record } = process;
      if (process.ended) continue;
      if (record.paused) {
        record.dozing = [...record.dozing, process];
        continue;
      }
      process.order(Order.proceed, time, slice);
      spent += slice;
    }
  }

  /** Has an actor's queue served, if it holds anything and may move. */
  list(record: ActorRecord): void {
    if (record.paused) return;
    if (record.dozing.length) {
      for (const process of record.dozing) this.busy.push(process);
      record.dozing = none;
    }
    if (record.listed || !record.head) return;
    record.listed = true;
    this.ready.push(record);
  }

  /** Puts the queues in an order that does not depend on which worker answered first. */
  sort(): void {
    if (this.shuffles) return this.ready.rearrange((records) => shuffled(records, this.actions.now));
    this.ready.sort((a, b) => (a.head?.time ?? 0) - (b.head?.time ?? 0) || a.serial - b.serial);
  }

  /** Serves each ready queue in turn, up to its cap. Those that `deadline` cuts off stay first in line. */
  drain(deadline: number): void {
    if (this.shuffles && this.replies.pending) {
      this.replies.readAll();
      this.sort();
    }
    for (let served = 1; this.hasReady; served++) {
      const record = this.ready.shift();
      if (record) this.serve(record);
      else this.replies.readPiece();
      if (served % CLOCK_EVERY === 0 && deadline < Infinity && performance.now() > deadline) return;
    }
  }

  private enqueue(entry: Entry): void {
    const { record } = entry.process;
    if (entry.kind === 'cancel' || !record.head) {
      entry.next = record.head;
      record.head = entry;
      if (!entry.next) record.tail = entry;
    } else if (record.tail!.round === entry.round && record.tail!.process.id > entry.process.id) {
      this.insertInOrder(record, entry);
    } else {
      record.tail = record.tail!.next = entry;
    }
    this.list(record);
  }

  /** An actor's processes may be on different workers. Within a round, the older one's entries go first. */
  private insertInOrder(record: ActorRecord, entry: Entry): void {
    const follows = (other: Entry): boolean =>
      other.kind !== 'cancel' && other.round === entry.round && other.process.id > entry.process.id;
    let before: Entry | undefined;
    for (let other = record.head; other && !follows(other); other = other.next) before = other;
    entry.next = before ? before.next : record.head;
    if (before) before.next = entry;
    else record.head = entry;
    if (!entry.next) record.tail = entry;
  }

  private serve(record: ActorRecord): void {
    if (record.tick !== this.tick) [record.tick, record.allowance] = [this.tick, this.cap];
    for (let entry; (entry = record.head) && !record.paused;) {
      const counts =
        entry.kind === 'command' && entry.state === 'queued' && !entry.process.ended && !entry.command.atOnce;
      if (counts && record !== this.uncapped && record.allowance-- <= 0) {
        if (record.allowance === -1) this.holdBack(record, entry);
        break;
      }
      record.head = entry.next;
      entry.next = undefined;
      if (!record.head) record.tail = undefined;
      if (!entry.process.ended) this.perform(entry);
    }
    record.listed = false;
  }

  private holdBack(record: ActorRecord, entry: Entry): void {
    this.capped.push(record);
    // A timer has no line to warn at.
    if (entry.kind === 'command' && entry.line && this.heldBack.note(record, this.tick)) this.onHeldBack?.(entry);
  }

  private perform(entry: Entry): void {
    const { process, time } = entry;
    switch (entry.kind) {
      case 'command':
        return this.submit(entry);
      case 'cancel':
        return this.cancel(process, entry.ticket, time);
      case 'sync':
        return process.order(Order.result, entry.ticket, time, false, undefined);
      case 'busy':
        this.onBusy?.(process, entry.place);
        return this.busy.push(process);
      case 'done':
        return this.lifecycle.finish(process);
      case 'fault':
        return this.lifecycle.fault(process.record, entry.problem, Math.max(time, process.record.heldUntil));
    }
  }

  private submit(action: CommandEntry): void {
    const { process, targetId, dueAt } = action;
    const { record } = process;
    if (dueAt >= 0) this.gauge.resumed(this.actions.now - Math.max(dueAt, record.heldUntil, record.resumedAt));
    if (action.state !== 'queued') return;
    const { command } = action;
    const target = targetId === record.id ? record : this.lifecycle.records.get(targetId);
    this.performed++;
    process.lastTicket = action.ticket;
    if (target) {
      action.target = target;
      action.verb = this.commandSet.verbs[command.index];
      this.onCommand?.(action);
    }
    if (process.ended) return;
    // A component's `remove` runs when its actor has gone, and may still tell others.
    if (record.removed && (command.waits || (target === record && !command.allowedAfterRemoval))) return;
    if (target && (!target.removed || record.removed)) return this.begin(action);
    // The script could not have known, so only a command that it waits for is worth an error.
    action.end = action.time;
    if (command.falseIfRemoved) return process.settle(action, false, false);
    const name = this.lifecycle.lateNames.get(targetId);
    process.settle(action, command.waits, `${command.name}: the actor ${name ? `"${name}" ` : ''}has been removed`);
  }

  /** Hands an action over, and keeps the one that it makes spare: its script's last, or itself if nothing shows it. */
  private begin(action: CommandEntry): void {
    const { target, verb } = action;
    const { last } = target;
    if (verb.renewable && verb.label && last?.verb.renewable && last.caller === action.caller) {
      target.last = undefined;
      this.spares.keep(last as CommandEntry);
    }
    this.actions.submit(action);
    if (verb.renewable && !verb.label && action.state === 'ended') this.spares.keep(action);
  }

  private cancel(process: Process, ticket: number, time: number): void {
    const matches = (action: Action): boolean => action.ticket === ticket && action.caller === process;
    let open = process.record.newest;
    while (open && !matches(open)) open = open.older;
    if (open) {
      this.actions.cancel(open, time);
      return this.actions.finishDue();
    }
    for (let entry = process.record.head; entry; entry = entry.next)
      if (entry.kind === 'command' && matches(entry)) entry.state = 'ended';
  }
}
