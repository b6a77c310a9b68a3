import type { Command } from '../../shared/commands.ts';
import type { StackFrame } from '../../shared/protocol/debugging.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Module, Outcome } from '../engines/engine.ts';
import { ActorList, builtIn, Gate, Mistake, SourceError, Wait } from '../scheduler/lent.ts';
import { checkOf, Cut, digestOf, isRerun, Learned, movedSince } from './entries.ts';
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
    return !!this.recorder.journal && !this.halted && !this.answering && !this.budget.fatalError;
  }

  /** The check of a call's arguments, before its handler has rewritten them. */
  check(command: Command, target: number, args: readonly unknown[]): number {
    const isOwn = !target || target === this.process.handle;
    return checkOf(command, isOwn ? undefined : this.mirror.handles.idOf(target), args);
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
    const { process, recorder } = this;
    const isIgnored = this.budget.fatalError || (command.waits && process.task.cancelled);
    if (this.past && !isIgnored) return this.past.call(command, target, args, place);
    if (!this.isRecording || isIgnored) return super.call(command, target, args, place);
    const check = this.check(command, target, args);
    if (isRerun(command)) {
      this.writeCall(Learned.rerun, command, check);
      return super.call(command, target, args, place);
    }
    const { emitted, answered, spawned, branchIds } = process;
    let result: Outcome;
    try {
      result = this.perform(command, target, args, place);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      this.writeCall(Learned.mistake, command, check);
      recorder.writer.value([error.message, ...movedSince(process, [emitted, answered, spawned, branchIds])]);
      throw error;
    }
    if (this.budget.fatalError) return result;
    const tickets = process.emitted - emitted;
    if (result instanceof Wait) {
      this.writeCall(Learned.wait, command, check);
      recorder.writer.count(tickets);
    } else if (
      tickets > 1 ||
      answered !== process.answered ||
      spawned !== process.spawned ||
      branchIds !== process.branchIds
    ) {
      this.writeCall(Learned.unusual, command, check);
      recorder.writer.value([result, ...movedSince(process, [emitted, answered, spawned, branchIds])]);
    } else {
      this.writeCall(tickets ? Learned.instant : Learned.read, command, check);
      recorder.writer.value(result instanceof ActorList ? result.handles.map((h) => this.actorOf(h)) : result);
    }
    return result;
  }

  override field(target: number, index: number): Value {
    return this.call(builtIn.$get, target, [index], { file: '', line: 0 }) as Value;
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

  private writeCall(kind: number, { name }: Command, check: number): void {
    const writer = this.recorder.entry(kind);
    writer.text(name);
    writer.byte(check);
  }
}
