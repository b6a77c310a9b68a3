import type { BatchWriter } from '../shared/batch.ts';
import type { Command } from '../shared/commands.ts';
import { Fifo } from '../shared/fifo.ts';
import type { Limits } from '../shared/limits.ts';
import { Mistake, type Place } from '../shared/mistake.ts';
import { type Launch, Report } from '../shared/protocol.ts';
import { type Value, weightOf } from '../shared/values.ts';
import type { Realm } from './engine.ts';
import type { Listeners } from './listeners.ts';
import type { Seen } from './mirror.ts';
import type { View, Write } from './view.ts';
import { Task, Wait, Waits } from './wait.ts';

export type Job = () => void;

/** What all the processes of one worker share. */
export interface Surroundings {
  readonly limits: Limits;
  readonly reports: BatchWriter;
  /** How many of those are commands. */
  commands: number;
  /** When the command that resumed the running process ended, however long ago. NaN once it has given another. */
  dueAt: number;
  /** The processes that have ever listened to each event. */
  readonly audience: Map<string, Set<Process>>;
  /** The answer to question 0, which is the debugger's and is not reported. */
  answer?: [boolean, Value];
}

/**
 * One run of an actor's scripts.
 *
 * - Its tasks never interleave except where they wait. While it is `frozen` (pre-empted, or ahead
 *   of its queue) or `paused`, all that arrives stays in `inbox`, in order.
 * - `ready` holds what its own tasks have set off, and goes before `inbox`.
 * - `emitted - answered` is at least the number of its commands still queued on the main thread.
 */
export class Process {
  /** The exact time, and the task, of the code that runs or last ran. */
  time = 0;
  task = new Task();
  readonly waits = new Waits();
  /** A command's wait that is over. Using it again spares the collector an object that would outlive its youth. */
  spare: Wait | undefined = undefined;
  ready: Fifo<Job> | undefined = undefined;
  inbox: Fifo<Job> | undefined = undefined;
  listeners: Listeners | undefined = undefined;
  /** The modules that the main thread knows it to use. */
  uses: Set<string> | undefined = undefined;
  /** What `$cancel` and `$finish` do for each id that the script holds. */
  controls: Map<number, (decisive: boolean) => void> | undefined = undefined;

  /** The wait is that of the task cut off in mid-flight, if there is one. */
  frozen: { readonly ticket: number; readonly wait?: Wait; readonly value?: Value } | undefined = undefined;
  paused = false;
  /** When its last pause ended. What waited through the pause happens then. */
  resumedAt = 0;
  /** Nothing was left to do, and the main thread has been told. */
  done = false;
  ended = false;

  emitted = 0;
  answered = 0;
  /** The weight of the large values in those commands, and of those in `inbox`. */
  load = 0;
  inboxLoad = 0;
  spawned = 0;
  commands = 0;
  /** Steps left in the tick numbered `tick`, and steps used in all. */
  allowance = 0;
  tick = -1;
  steps = 0;
  /** Slices in a row that it has used up. */
  slices = 0;
  /** Its random stream. */
  key = 0;
  draws = 0;

  private lastLocalId = 0;
  private writes: Fifo<Write> | undefined = undefined;

  constructor(
    readonly id: number,
    readonly actor: Seen,
    readonly launch: Launch,
    readonly realm: Realm,
    readonly view: View,
    readonly surroundings: Surroundings,
  ) {}

  charge(steps: number): void {
    this.allowance -= steps;
    this.steps += steps;
  }

  /** Starts a report; the caller writes the rest of it. */
  report(kind: number): BatchWriter {
    return this.surroundings.reports.number(kind).number(this.id).number(this.time);
  }

  /** Queues a command on the main thread, and returns its ticket. */
  emit(command: Command, target: Seen, args: readonly unknown[], { file, line }: Place): number {
    const report = this.report(Report.command).number(++this.emitted).number(command.index).number(target.id);
    const { surroundings } = this;
    report.number(surroundings.dueAt).value(file).number(line).number(args.length);
    surroundings.dueAt = NaN;
    surroundings.commands++;
    for (const arg of args) {
      report.value(arg);
      if (typeof arg !== 'number') this.load += weightOf(arg);
    }
    return this.emitted;
  }

  localId(): number {
    return --this.lastLocalId;
  }

  /** Throws unless there is room for one more task, timer or handler. */
  reserve(): void {
    const most = this.surroundings.limits.tasks;
    if (this.waits.size + (this.ready?.length ?? 0) + (this.listeners?.size ?? 0) < most) return;
    throw new Mistake(`too many tasks: an actor may have ${most} tasks, timers and handlers at once (limits.tasks)`);
  }

  /** Parks the running task. */
  wait(id: number = this.localId()): Wait {
    const wait = this.spare ?? new Wait(id, this.task);
    this.spare = wait.fiber = undefined;
    wait.id = id;
    wait.task = this.task;
    return this.waits.add(wait);
  }

  /** Runs `job` as part of `task`, at the present time, once the running code has parked. */
  later(task: Task, job: Job, otherwise?: Job): void {
    const { time } = this;
    (this.ready ??= new Fifo()).push(() => {
      if (task.cancelled) return otherwise?.();
      [this.time, this.task] = [Math.max(time, this.resumedAt), task];
      job();
    });
  }

  /** Ends a wait from within the worker. */
  wake(wait: Wait, value: Value): void {
    if (!this.waits.take(wait.id)) return;
    this.later(
      wait.task,
      () => this.realm.resume(wait, false, value),
      () => this.realm.abandon(wait),
    );
  }

  /** Ends a wait that will have no result, and cancels its command. */
  drop(wait: Wait): void {
    if (!this.waits.take(wait.id)) return;
    if (wait.id > 0 && !this.ended) this.report(Report.cancel).number(wait.id);
    wait.onCancel?.();
    this.realm.abandon(wait);
  }

  /** Drops the waits of every task that has been cancelled. */
  dropCancelled(): void {
    for (const wait of this.waits.list()) if (wait.task.cancelled) this.drop(wait);
  }

  /** Shows a write to its realm until the command about to be emitted has been applied. */
  write(subject: Seen | 'level', key: string, value: unknown): void {
    const write = { ticket: this.emitted + 1, subject, key, value };
    (this.writes ??= new Fifo()).push(write);
    this.view.write(write);
  }

  retractWrites(ticket: number): void {
    const { writes } = this;
    while (writes?.length && writes.peek()!.ticket <= ticket) this.view.retract(writes.shift()!);
    if (!writes?.length) this.writes = undefined;
  }
}
