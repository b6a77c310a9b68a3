import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import type { BatchWriter } from '../../shared/protocol/batch.ts';
import { type Launch, Report } from '../../shared/protocol/messages.ts';
import type { Limits } from '../../shared/values/limits.ts';
import { Mistake, type Place } from '../../shared/values/mistake.ts';
import { type Value, weightOf } from '../../shared/values/values.ts';
import type { Callback } from '../engines/engine.ts';
import type { FullRealm } from '../engines/extras.ts';
import { rootTask, type Task, Wait, Waiter } from '../engines/wait.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { View } from '../world/view.ts';
import type { Write } from '../world/writes.ts';
import type { Listeners } from './listeners.ts';

export type Job = () => void;

/** The ids that a process gives out are made of its own id and a count, so every worker makes the same ones. */
const IDS_PER_PROCESS = 2 ** 26;

/** The ways back into the script of the process that is running. */
export interface Entrance {
  /** Takes up a task. If `failed`, the value is a message to raise in the script. */
  resume(wait: Wait, failed: boolean, value: Value): void;
  callBack(callback: Callback, args: readonly Value[]): void;
  /** A `task` row's handler runs again when a journal is replayed, so it looks at the world only within `read`. */
  learn<T extends Value>(read: () => T): T;
}

/** What all the processes of one worker share. */
export interface Surroundings {
  readonly gate: Entrance;
  readonly limits: Limits;
  readonly reports: BatchWriter;
  /** How many of those are commands. */
  commands: number;
  /** The capabilities that those commands use. */
  readonly uses: Set<string>;
  /** Whether there is a fault among them. */
  faulted: boolean;
  /** When the command that resumed the running process ended, however long ago. -1 once it has given another. */
  dueAt: number;
  /** The wait that has just ended. The script's next one takes its place, which makes a crowd's command 1.15 times as quick. */
  spareWait: Wait | undefined;
  /** The processes that have ever listened to each event. */
  readonly audience: Map<string, Set<Process>>;
  /** The inputs that the main thread knows these scripts to heed. */
  readonly heeded: Set<string>;
  /** For an event's name, the built-in one that it nearly is, or ''. */
  readonly eventsMeant: Map<string, string>;
  /** The view of every realm without a name that has never needed one of its own. */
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
 * - `emitted - answered` is at least the number of its commands still queued on the main thread,
 *   apart from those given within `instantly`.
 */
export class Process extends Waiter {
  /** The exact time, and the task, of the code that runs or last ran. */
  time = NaN;
  task = rootTask;
  ready: Fifo<Job> | undefined = undefined;
  inbox: Fifo<Job> | undefined = undefined;
  /** Its handlers of events, and those of its components' signals. */
  listeners: Listeners | undefined = undefined;
  signals: Listeners | undefined = undefined;
  /** The wait is that of the task cut off in mid-flight, if there is one. */
  frozen: { readonly ticket: number; readonly wait?: Wait; readonly value?: Value } | undefined = undefined;
  paused = false;
  /** An exercise's check keeps the value of `finished`, since it may be busy when that comes. */
  runReport: Value = undefined;
  /** When its last pause ended. What waited through the pause happens then. */
  resumedAt = 0;
  /** Nothing was left to do, and the main thread has been told. */
  done = false;
  ended = false;

  emitted = 0;
  answered = 0;
  /** The weight of the large values in its queued commands, and in `inbox`. */
  load = 0;
  inboxLoad = 0;
  commands = 0;
  /** Steps left in the tick numbered `tick`, and steps used in all. */
  allowance = 0;
  tick = -1;
  steps = 0;
  /** Slices in a row that it has used up. */
  slices = 0;

  /** The modules that the main thread knows it to use. */
  uses: Set<string> | undefined = undefined;
  /** What `$cancel` and `$finish` do for each id that the script holds. */
  controls: Map<number, (decisive: boolean) => void> | undefined = undefined;
  spawned = 0;
  /** Its actor's. The mirror may forget a removed actor before its components have had their last word. */
  readonly handle: number;
  /** The recorder's, on a resumable stage. */
  journal: unknown = undefined;
  /** Its random stream. */
  key = NaN;
  draws = 0;
  private lastLocalId = 0;
  branchIds = 0;
  /** The ends of the list of its pending writes. */
  private oldestWrite: Write | undefined = undefined;
  private newestWrite: Write | undefined = undefined;

  constructor(
    readonly id: number,
    readonly actor: MirroredActor,
    readonly launch: Launch,
    readonly realm: FullRealm,
    public view: View,
    readonly surroundings: Surroundings,
  ) {
    super();
    this.handle = view.mirror.handles.of(actor.id);
  }

  /** Its realm's view, for writing to. */
  get ownView(): View {
    if (this.view === this.surroundings.blankView) this.view = new View(this.view.mirror);
    return this.view;
  }

  get listenerCount(): number {
    return (this.listeners?.size ?? 0) + (this.signals?.size ?? 0);
  }

  charge(steps: number): void {
    this.allowance -= steps;
    this.steps += steps;
  }

  /** Queues a command on the main thread, and returns its ticket. */
  emit(
    { index, capability }: Pick<Command, 'index' | 'capability'>,
    target: MirroredActor,
    args: readonly unknown[],
    { file, line }: Place,
  ): number {
    const { id, time, surroundings } = this;
    const { reports, dueAt } = surroundings;
    reports.write(Report.command, id, time, ++this.emitted, index, target.id, dueAt, file, line, ...(args as Value[]));
    surroundings.dueAt = -1;
    surroundings.commands++;
    if (capability) surroundings.uses.add(capability);
    for (const arg of args) if (typeof arg !== 'number') this.load += weightOf(arg);
    return this.emitted;
  }

  localId(): number {
    return --this.lastLocalId;
  }

  claimActorId(): number {
    if (this.spawned + 1 === IDS_PER_PROCESS)
      throw new Mistake(`spawn: one run of a script may spawn ${this.spawned} actors`);
    return -(this.id * IDS_PER_PROCESS + ++this.spawned);
  }

  /** Returns the first of this many ids for lists and records in props. After very many, they come round again. */
  claimBranchIds(count: number): number {
    if (this.branchIds + count > IDS_PER_PROCESS) this.branchIds = 0;
    return this.id * IDS_PER_PROCESS + (this.branchIds += count) - count;
  }

  /** Throws unless it may have one more task, timer or handler. */
  reserve(): void {
    const most = this.surroundings.limits.tasks;
    if (this.waitCount + (this.ready?.length ?? 0) + this.listenerCount < most) return;
    throw new Mistake(`too many tasks: an actor may have ${most} tasks, timers and handlers at once (limits.tasks)`);
  }

  /** Parks the running task. */
  wait(id: number = this.localId()): Wait {
    const wait = this.surroundings.spareWait?.renew(id, this.task) ?? new Wait(id, this.task);
    this.surroundings.spareWait = undefined;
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
      () => this.surroundings.gate.resume(wait, false, value),
      () => this.realm.abandon(wait),
    );
  }

  /** Ends a wait that will have no result, and cancels its command. */
  drop(wait: Wait): void {
    if (!this.takeWait(wait.id)) return;
    if (wait.id > 0 && !this.ended) this.surroundings.reports.write(Report.cancel, this.id, this.time, wait.id);
    wait.onCancel?.();
    this.realm.abandon(wait);
  }

  /** Drops the waits of every task that has been cancelled. */
  dropCancelled(): void {
    for (const wait of this.waits) if (wait.task.cancelled) this.drop(wait);
  }

  /** Keeps a write in its realm's view until the command about to be emitted has been applied. */
  addWrite(write: Write): void {
    write.ticket = this.emitted + 1;
    if (this.newestWrite) this.newestWrite.next = write;
    else this.oldestWrite = write;
    this.newestWrite = write;
  }

  retractWrites(ticket: number): void {
    let write = this.oldestWrite;
    for (; write && write.ticket <= ticket; write = write.next) write.holder.retract(write);
    this.oldestWrite = write;
    if (!write) this.newestWrite = undefined;
  }
}
