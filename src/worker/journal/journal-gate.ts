import type { Command } from '../../shared/commands.ts';
import type { StackFrame } from '../../shared/protocol/debugging.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Module, Outcome } from '../engines/engine.ts';
import { ActorList, builtIn, Gate, Mistake, nowhere, SourceError, Wait } from '../scheduler/lent.ts';
import { checkOf, checkOfField, Cut, digestOf, isRerun, Learned, movedSince } from './entries.ts';
import { Recorder } from './recorder.ts';

/** What answers in place of the world while a journal is replayed. */
export interface Past {
  call(command: Command, target: number, args: unknown[], place: Place): Outcome;
  fact(): Value;
  module(): Module | undefined;
  /** Whether the running task was cut off once it had spent this many more steps. */
  isCut(steps: number): boolean;
  takeJob(): boolean;
  /** Returns the ticket that the frozen process waited for, or 0. */
  freeze(): number;
}

/** The gate of a resumable stage. It writes down all that scripts learn or, given a `past`, tells them that again. */
export class JournalGate extends Gate {
  readonly recorder = new Recorder();
  past: Past | undefined = undefined;
  /** What the debugger evaluates while a script is stopped for it is no part of the run. */
  halted = false;
  /** A call is under way whose outcome is recorded whole. */
  private answering = false;

  private get isRecording(): boolean {
    return this.recorder.journal !== undefined && !this.halted && !this.answering && !this.budget.fatalError;
  }

  /** The check of a call's arguments, before its handler has rewritten them. */
  check(command: Command, target: number, args: readonly unknown[]): number {
    return checkOf(command, this.otherOf(target), args);
  }

  /** Carries out a call against the world as it is now, with no entry. */
  perform(command: Command, target: number, args: unknown[], place: Place): Outcome {
    if (isRerun(command)) return super.call(command, target, args, place);
    this.answering = true;
    try {
      return super.call(command, target, args, place);
    } finally {
      this.answering = false;
    }
  }

  override call(command: Command, target: number, args: unknown[], place: Place): Outcome {
    const isIgnored = this.budget.fatalError !== undefined || (command.waits && this.process.task.cancelled);
    if (isIgnored || !(this.past || this.isRecording)) return super.call(command, target, args, place);
    if (this.past) return this.past.call(command, target, args, place);
    const check = this.check(command, target, args);
    if (!isRerun(command)) return this.record(command, target, args, place, check);
    this.recorder.call(Learned.rerun, command, check);
    return super.call(command, target, args, place);
  }

  override field(target: number, index: number): Value {
    const value = this.past ? undefined : this.peek(target, index);
    if (value === undefined) return this.call(builtIn.$get, target, [index], nowhere) as Value;
    if (this.isRecording) this.recorder.field(checkOfField(this.otherOf(target), index), value);
    return value;
  }

  override learn<T extends Value>(read: () => T): T {
    if (this.answering) return read();
    if (this.past) return this.past.fact() as T;
    if (!this.isRecording) return read();
    let fact: T;
    try {
      fact = read();
    } catch (error) {
      if (error instanceof Mistake) this.recorder.entry(Learned.fact).value([true, error.message]);
      throw error;
    }
    this.recorder.entry(Learned.fact).value([false, fact]);
    return fact;
  }

  override module(name: string, from: string): Module {
    const recalled = this.past?.module();
    if (recalled) return recalled;
    const { recorder } = this;
    const journal = recorder.journals.get(this.process.realm);
    let module: Module;
    try {
      module = super.module(name, from);
    } catch (error) {
      if (!this.isRecording || !(error instanceof Mistake || error instanceof SourceError)) throw error;
      const { file, line } = error as Partial<SourceError>;
      recorder.entry(Learned.badModule).value({ file, line, message: error.message });
      throw error;
    }
    const { file, key } = module;
    if (this.past || !journal) return module;
    // A built-in module belongs to the release, and a replay takes it as it then is.
    const source = file.startsWith('stagecue/') ? undefined : this.library.moduleSource(file)!;
    let known = journal.modules?.get(file);
    const isNew = source && known?.libraryKey !== key;
    if (isNew) known = journal.addModule(file, digestOf(source), key);
    if (this.isRecording)
      recorder.entry(Learned.module).value(isNew ? recorder.describe(journal, source) : source && file);
    return known ? { ...module, key: known.key } : module;
  }

  override spend(steps: number): boolean {
    const due = super.spend(steps);
    if (this.past) return this.past.isCut(steps);
    if (!this.halted) this.recorder.steps += steps;
    this.recorder.work += steps;
    return due;
  }

  override get congested(): boolean {
    return this.past ? this.past.isCut(0) : super.congested;
  }

  override takeJob(): boolean {
    if (this.past) return this.past.takeJob() && (this.budget.takeJob(), true);
    if (!super.takeJob()) return false;
    this.recorder.jobs++;
    return true;
  }

  override freeze(wait?: Wait, value?: Value, place?: Place): void {
    const { process } = this;
    if (this.past) return void (process.frozen = { ticket: this.past.freeze(), wait, value });
    super.freeze(wait, value, place);
    if (this.isRecording)
      this.recorder.cut((wait ? Cut.inTask : Cut.betweenJobs) + (process.frozen!.ticket ? Cut.withTicket : 0));
  }

  override atLine(place: Place): boolean {
    return !this.past && super.atLine(place);
  }

  override halt(stack: readonly StackFrame[]): Wait {
    this.halted = true;
    return super.halt(stack);
  }

  /** Carries out a call, and writes down its outcome. */
  private record(command: Command, target: number, args: unknown[], place: Place, check: number): Outcome {
    const { process, recorder } = this;
    const { emitted, answered, spawned, branchIds } = process;
    let result: Outcome;
    this.answering = true;
    try {
      result = super.call(command, target, args, place);
    } catch (error) {
      this.answering = false;
      if (error instanceof Mistake)
        this.recordWhole(Learned.mistake, command, check, error.message, [emitted, answered, spawned, branchIds]);
      throw error;
    }
    this.answering = false;
    if (this.budget.fatalError !== undefined) return result;
    const tickets = process.emitted - emitted;
    if (result instanceof Wait) recorder.call(Learned.wait, command, check).count(tickets);
    else if (result instanceof ActorList)
      recorder.call(Learned.read, command, check).actors(result.handles, this.mirror.handles);
    else if (
      tickets > 1 ||
      answered !== process.answered ||
      spawned !== process.spawned ||
      branchIds !== process.branchIds
    )
      this.recordWhole(Learned.unusual, command, check, result, [emitted, answered, spawned, branchIds]);
    else recorder.call(tickets ? Learned.instant : Learned.read, command, check).value(result);
    return result;
  }

  /** `before` are the process's counters as they were. */
  private recordWhole(kind: number, command: Command, check: number, outcome: Value, before: number[]): void {
    this.recorder.call(kind, command, check).value([outcome, ...movedSince(this.process, before)]);
  }

  /** The id of the actor that a call is on, unless that is the script's own. */
  private otherOf(target: number): number | undefined {
    return !target || target === this.process.handle ? undefined : this.mirror.handles.idOf(target);
  }
}
