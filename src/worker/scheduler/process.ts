import { type BatchWriter, NUMBER } from '../../shared/protocol/batch.ts';
import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import type { Limits } from '../../shared/values/limits.ts';
import { Mistake, type Place } from '../../shared/values/mistake.ts';
import { type Launch, Report } from '../../shared/protocol/messages.ts';
import { type Value, weightOf } from '../../shared/values/values.ts';
import type { Engine, Realm } from '../engines/engine.ts';
import type { Listeners } from './listeners.ts';
import type { MirroredActor } from '../world/mirror.ts';
import { View, type Write } from '../world/view.ts';
import { rootTask, type Task, Wait, Waiter } from '../engines/wait.ts';

export type Job = () => void;

/** What all the processes of one worker share. */
export interface Surroundings {
  readonly engine: Engine;
  readonly limits: Limits;
  readonly reports: BatchWriter;
  /** How many of those are commands. */
  commands: number;
  /** When the command that resumed the running process ended, however long ago. NaN once it has given another. */
  dueAt: number;
  /** The processes that have ever listened to each event. */
  readonly audience: Map<string, Set<Process>>;
  /** The view of every realm without a name that has never written. */
  readonly blankView: View;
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
export class Process extends Waiter {
  // What every command reads comes first, so that it takes few lines of the processor's cache.

  /** The exact time, and the task, of the code that runs or last ran. */
  time = NaN;
  task = rootTask;
  /** The wait for its next command. It is made with the process, to lie beside it in memory, and used again and again. */
  spare: Wait | undefined = new Wait(0, rootTask);
  ready: Fifo<Job> | undefined = undefined;
  inbox: Fifo<Job> | undefined = undefined;
  listeners: Listeners | undefined = undefined;
  /** The wait is that of the task cut off in mid-flight, if there is one. */
  frozen: { readonly ticket: number; readonly wait?: Wait; readonly value?: Value } | undefined = undefined;
  paused = false;
  /** When its last pause ended. What waited through the pause happens then. */
  resumedAt = 0;
  /** Nothing was left to do, and the main thread has been told. */
  done = false;
  emitted = 0;
  answered = 0;
  /** The weight of the large values in those commands. */
  load = 0;
  commands = 0;
  /** Steps left in the tick numbered `tick`, and steps used in all. */
  allowance = 0;
  tick = -1;
  steps = 0;
  /** Slices in a row that it has used up. */
  slices = 0;

  ended = false;
  /** The modules that the main thread knows it to use. */
  uses: Set<string> | undefined = undefined;
  /** What `$cancel` and `$finish` do for each id that the script holds. */
  controls: Map<number, (decisive: boolean) => void> | undefined = undefined;
  /** The weight of the large values in `inbox`. */
  inboxLoad = 0;
  spawned = 0;
  /** Its actor's. The mirror may forget a removed actor before its components have had their last word. */
  readonly handle: number;
  /** Its random stream. */
  key = NaN;
  draws = 0;
  private lastLocalId = 0;
  private writes: Fifo<Write> | undefined = undefined;

  constructor(
    readonly id: number,
    readonly actor: MirroredActor,
    /** The same as `actor.id`, without the trip to memory. */
    readonly actorId: number,
    readonly launch: Launch,
    readonly realm: Realm,
    public view: View,
    readonly surroundings: Surroundings,
  ) {
    super();
    this.handle = view.mirror.handles.of(actorId);
  }

  charge(steps: number): void {
    this.allowance -= steps;
    this.steps += steps;
  }

  /** Starts a report; the caller writes the rest of it. */
  report(kind: number): BatchWriter {
    return this.surroundings.reports.number(kind).number(this.id).number(this.time);
  }

  /** Queues a command on the main thread, and returns its ticket. */
  emit(command: Command, target: MirroredActor, args: readonly unknown[], { file, line }: Place): number {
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

  /** `emit`, for a command on its own actor with one number. */
  emitAmount(command: Command, amount: number, { file, line }: Place): number {
    const { surroundings } = this;
    const { reports } = surroundings;
    const at = reports.claim(12);
    const { numbers } = reports;
    numbers[at] = Report.command;
    numbers[at + 1] = this.id;
    numbers[at + 2] = this.time;
    numbers[at + 3] = ++this.emitted;
    numbers[at + 4] = command.index;
    numbers[at + 5] = this.actorId;
    numbers[at + 6] = surroundings.dueAt;
    numbers[at + 7] = reports.tag(file);
    numbers[at + 8] = line;
    numbers[at + 9] = 1;
    numbers[at + 10] = NUMBER;
    numbers[at + 11] = amount;
    surroundings.dueAt = NaN;
    surroundings.commands++;
    return this.emitted;
  }

  localId(): number {
    return --this.lastLocalId;
  }

  /** Whether it may have one more task, timer or handler. */
  get hasRoom(): boolean {
    return this.waitCount + (this.ready?.length ?? 0) + (this.listeners?.size ?? 0) < this.surroundings.limits.tasks;
  }

  reserve(): void {
    if (this.hasRoom) return;
    const most = this.surroundings.limits.tasks;
    throw new Mistake(`too many tasks: an actor may have ${most} tasks, timers and handlers at once (limits.tasks)`);
  }

  /** Parks the running task. */
  wait(id: number = this.localId()): Wait {
    const wait = this.spare ?? new Wait(id, this.task);
    this.spare = wait.fiber = undefined;
    wait.id = id;
    wait.task = this.task;
    return this.addWait(wait);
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
    if (!this.takeWait(wait.id)) return;
    this.later(
      wait.task,
      () => this.surroundings.engine.resume(this.realm, wait, false, value),
      () => this.realm.abandon(wait),
    );
  }

  /** Ends a wait that will have no result, and cancels its command. */
  drop(wait: Wait): void {
    if (!this.takeWait(wait.id)) return;
    if (wait.id > 0 && !this.ended) this.report(Report.cancel).number(wait.id);
    wait.onCancel?.();
    this.realm.abandon(wait);
  }

  /** Drops the waits of every task that has been cancelled. */
  dropCancelled(): void {
    for (const wait of this.waits) if (wait.task.cancelled) this.drop(wait);
  }

  /** Shows a write to its realm until the command about to be emitted has been applied. */
  write(subject: MirroredActor | 'level', key: string, value: unknown): void {
    const write = { ticket: this.emitted + 1, subject, key, value };
    (this.writes ??= new Fifo()).push(write);
    if (this.view === this.surroundings.blankView) this.view = new View(this.view.mirror);
    this.view.write(write);
  }

  retractWrites(ticket: number): void {
    const { writes } = this;
    while (writes?.length && writes.peek()!.ticket <= ticket) this.view.retract(writes.shift()!);
    if (!writes?.length) this.writes = undefined;
  }
}
