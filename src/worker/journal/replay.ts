import type { Command } from '../../shared/commands.ts';
import type { LiveProcess, ReplayOrder, ReplayResult } from '../../shared/protocol/journal.ts';
import type { Launch, Query } from '../../shared/protocol/messages.ts';
import type { Place, Problem } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Module, Outcome } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import type { Mirror } from '../world/mirror.ts';
import { ActorList, BatchWriter, bufferFor, builtIn, Mistake, realmKeyOf, SourceError } from '../scheduler/lent.ts';
import {
  COUNTERS,
  Cut,
  digestOf,
  Input,
  isRerun,
  isShared,
  Learned,
  type RecordedSource,
  type RecordedStart,
} from './entries.ts';
import type { JournalGate, Past } from './journal-gate.ts';
import { JournalReader, NO_MORE } from './journal-reader.ts';
import { RealmJournal } from './realm-journal.ts';
import { ReplayedFiles } from './replayed-files.ts';
import { ReplayedHolds } from './replayed-holds.ts';

/** The reports of a replay are thrown away whenever this many numbers have gathered. */
const MOST_REPORTS = 2 ** 14;
/** No question of the host's has this number, so its answer finds nobody. */
const NO_QUERY = -1;
/** A sum of steps may miss by a rounding error. */
const STEP_ERROR = 1e-3;

const OTHERWISE = 'it does not do what it did before';

/**
 * Runs a realm's scripts against its journal. The scheduler gets the orders that it once got, and the
 * scripts the answers, so both end up as they were. Nothing is reported, and the world is not read.
 */
export class Replay implements Past {
  private readonly reader: JournalReader;
  private readonly journal: RealmJournal;
  private readonly files: ReplayedFiles;
  private readonly holds: ReplayedHolds;
  private readonly live: ReadonlyMap<number, LiveProcess>;
  private readonly running = new Set<Process>();
  private first: Process | undefined;
  private readonly changed = new Set<string>();
  private failure: string | undefined;
  /** The process that has run past a place where it was once pre-empted. */
  private ahead: Process | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly gate: JournalGate,
    private readonly mirror: Mirror,
    order: ReplayOrder,
  ) {
    this.reader = new JournalReader(order);
    this.journal = new RealmJournal(order.journal, false);
    this.files = new ReplayedFiles(gate.library, this.journal);
    this.holds = new ReplayedHolds(order.detached);
    this.live = new Map(order.live.map((process) => [process.id, process]));
  }

  run(): ReplayResult {
    const { scheduler, gate, reader } = this;
    const { surroundings, now } = scheduler;
    const { reports, commands, uses, heeded } = surroundings;
    const unheard = new BatchWriter();
    Object.assign(surroundings, { reports: unheard, uses: new Set(), heeded: new Set() });
    [scheduler.now, gate.past, gate.recorder.journal] = [-Infinity, this, undefined];
    for (reader.advance(); reader.next !== NO_MORE && !this.failure;) {
      this.obey();
      if (unheard.length > MOST_REPORTS) unheard.take(bufferFor(unheard.length));
    }
    if ([...this.live.keys()].some((id) => !scheduler.processes.has(id))) this.failure ??= OTHERWISE;
    if (this.failure) this.abandon();
    else this.handOver(this.first!);
    Object.assign(surroundings, { reports, commands, uses, heeded });
    [scheduler.now, gate.past] = [now, undefined];
    const changed = [...this.changed, ...this.files.changedModules];
    return { journal: this.journal.id, failure: this.failure, changed };
  }

  /** The processes that ran to the end of the journal, and that the main thread has stopped since. */
  get leftovers(): Process[] {
    return [...this.running].filter(({ id, ended }) => !ended && !this.live.has(id));
  }

  call(command: Command, target: number, args: unknown[], place: Place): Outcome {
    const { gate, reader } = this;
    const { process } = gate;
    const kind = this.upcoming();
    const isCall = kind >= Learned.rerun && kind <= Learned.unusual;
    const isSame = isCall && reader.command() === command.name && (kind === Learned.rerun) === isRerun(command);
    const check = isSame ? reader.byte() : 0;
    if (!isSame || (check && check !== gate.check(command, target, args)))
      return this.diverge(place.line ? `${OTHERWISE} at ${place.file}:${place.line}` : OTHERWISE);
    if (kind === Learned.rerun) return (reader.advance(), gate.perform(command, target, args, place));
    if (command.kind !== 'read') gate.budget.countCommand(command);
    if (kind === Learned.wait) {
      process.emitted += reader.count();
      reader.advance();
      return process.wait(process.emitted);
    }
    const outcome = reader.value() as Value;
    reader.advance();
    if (kind === Learned.read) {
      if (ReplayedHolds.concerns(command)) {
        const actor = target ? this.mirror.known(this.mirror.handles.idOf(target)) : process.actor;
        this.holds.note(process, command, actor, args[0] as number, outcome);
      }
      return command === builtIn.nearby ? new ActorList((outcome as bigint[]).map((id) => gate.handleOf(id))) : outcome;
    }
    const isPending = process.emitted >= (this.live.get(process.id)?.applied ?? Infinity) && !command.shows;
    if (kind === Learned.instant && !isPending) return (process.emitted++, outcome);
    const [result, ...moved] = kind === Learned.instant ? [outcome, 1] : (outcome as [Value, ...number[]]);
    const after = COUNTERS.map((counter, index) => process[counter] + (moved[index] ?? 0));
    if (isPending && kind !== Learned.mistake) this.showPending(command, target, args, place);
    COUNTERS.forEach((counter, index) => (process[counter] = after[index]));
    if (kind === Learned.mistake) throw new Mistake(result as string);
    return result;
  }

  fact(): Value {
    if (this.upcoming() !== Learned.fact) throw new Mistake((this.diverge(OTHERWISE), OTHERWISE));
    const [failed, value] = this.reader.value() as [boolean, Value];
    this.reader.advance();
    if (failed) throw new Mistake(value as string);
    return value;
  }

  /** Returns nothing for a built-in module. */
  module(): Module | undefined {
    const kind = this.upcoming();
    if (kind !== Learned.module && kind !== Learned.badModule) throw new Mistake((this.diverge(OTHERWISE), OTHERWISE));
    const recorded = this.reader.value();
    this.reader.advance();
    if (kind === Learned.badModule) {
      const problem = recorded as Problem;
      throw problem.file === undefined ? new Mistake(problem.message) : new SourceError(problem);
    }
    if (recorded === undefined) return undefined;
    const module = this.files.module(recorded as RecordedSource | string);
    if (module) return module;
    this.diverge(`${(recorded as RecordedSource)[0]} has changed`);
    throw new Mistake(this.failure);
  }

  isCut(steps: number): boolean {
    const { reader } = this;
    if (!reader.isAtCut || (reader.stepsLeft -= steps) > STEP_ERROR || reader.jobsLeft > 0) return false;
    if (reader.next === Cut.fatal) this.gate.condemn('it was ended');
    return reader.next < Cut.betweenJobs;
  }

  takeJob(): boolean {
    const { reader } = this;
    return !reader.isAtCut || reader.jobsLeft-- > 0 || reader.next === Cut.fatal;
  }

  freeze(): number {
    const hasTicket = this.reader.next & Cut.withTicket;
    this.reader.advance();
    return hasTicket ? ++this.gate.process.emitted : 0;
  }

  /** Ends the freeze of a process that has run ahead of it. Returns false for any other. */
  thawAhead(process: Process, time: number): boolean {
    if (process !== this.ahead) return false;
    [process.frozen, process.time] = [undefined, time];
    return true;
  }

  /** Gives the scheduler the next order. */
  private obey(): void {
    const { scheduler, reader, journal } = this;
    const kind = reader.next;
    if (kind === Input.process) return ((journal.process = reader.count()), reader.advance());
    if (kind === Input.now) return ((scheduler.now = journal.readTime(reader)), reader.advance());
    if (kind === Input.start && !this.ahead)
      return this.start(journal.readTime(reader), reader.value() as RecordedStart);
    const process = scheduler.processes.get(journal.process);
    if (this.ahead && (process !== this.ahead || kind === Input.query || kind === Input.end))
      return this.diverge(OTHERWISE);
    if (kind === Input.end || kind === Cut.fatal) return (reader.advance(), process && scheduler.end(process, false));
    if (!process || kind >= Learned.rerun || kind === NO_MORE) return this.diverge(OTHERWISE);
    // A task that ended before the place where it was once pre-empted.
    if (reader.isAtCut) return void (process.frozen = { ticket: this.freeze() });
    if (kind === Input.pause) return (reader.advance(), scheduler.pause(process));
    if (kind === Input.query) {
      const [query, text] = reader.value() as [Query, string];
      reader.advance();
      return scheduler.query(process, NO_QUERY, query, text);
    }
    const time = journal.readTime(reader);
    if (kind === Input.unpause) return (reader.advance(), scheduler.unpause(process, time));
    if (kind === Input.proceed) {
      reader.advance();
      return process.frozen ? scheduler.proceed(process, time, 0) : this.diverge(OTHERWISE);
    }
    const subject = kind === Input.event || kind === Input.signal ? reader.text() : process.emitted - reader.count();
    const value = reader.value() as Value;
    reader.advance();
    if (typeof subject === 'number') scheduler.answer(process, subject, time, kind === Input.failure, value);
    else if (kind === Input.event) scheduler.deliver(process, time, subject, value);
    else scheduler.signal(process, time, subject, value);
  }

  private start(time: number, { actor, launch, sources, paused, ...counts }: RecordedStart): void {
    const { journal, gate } = this;
    this.reader.advance();
    const present = this.live.get(journal.process)?.sources.map((id) => gate.library.source(id));
    const ids = sources.map((source, index) => this.files.sourceOf(source, present?.[index]));
    const files = [...sources.map(([name]) => name), ...(present ?? []).slice(sources.length).map(({ name }) => name)];
    const changed = files.filter((_, i) => present && (!present[i] || digestOf(present[i]) !== sources[i]?.[1]));
    journal.shared = isShared(launch);
    if (!journal.shared && changed.length) return void (this.failure = `${changed[0]} has changed`);
    for (const file of changed) this.changed.add(file);
    const process = this.scheduler.open(journal.process, actor, { ...launch, sources: ids } as Launch);
    this.first ??= process;
    // Those that have ended are cleared out now and then, since a shared realm may have had very many.
    if (process.id % 1024 === 0) for (const other of this.running) if (other.ended) this.running.delete(other);
    this.running.add(process);
    this.scheduler.start(Object.assign(process, counts), time, paused);
  }

  /**
   * The kind of the entry that the running script has come to. Another release may take fewer steps
   * and so run past a pre-emption. Then the orders that came during that are first put in the inbox.
   */
  private upcoming(): number {
    const { reader, gate } = this;
    const { process } = gate;
    while (reader.isAtCut && !this.failure) {
      if (reader.next === Cut.fatal) gate.condemn('it was ended');
      if (reader.next === Cut.fatal) break;
      process.frozen = { ticket: this.freeze() };
      for (this.ahead = process; process.frozen && !this.failure;) this.obey();
      this.ahead = undefined;
    }
    return this.failure ? NO_MORE : reader.next;
  }

  /** Lets the realm see a write that is still in its queue. */
  private showPending(command: Command, target: number, args: unknown[], place: Place): void {
    try {
      this.gate.perform(command, target, args, place);
    } catch (error) {
      // What it acts on has gone since, and the main thread will refuse it too.
      if (!(error instanceof Mistake)) throw error;
    }
  }

  private diverge(why: string): undefined {
    // A script that was ended by a limit makes no more calls that the journal has.
    if (this.reader.next !== Cut.fatal) this.failure ??= why;
    this.gate.condemn(why);
  }

  /** Ends the realm, with any process that is waiting to start in it. */
  private abandon(): void {
    const { scheduler, first } = this;
    const key = first && realmKeyOf(first.launch);
    for (const process of key === undefined ? this.running : scheduler.processes.values())
      if (process.realm === first!.realm && !process.ended) scheduler.end(process, false);
    if (key !== undefined) scheduler.forgetRealm(key);
  }

  /** From here on the journal is written again. */
  private handOver(first: Process): void {
    const { journal } = this;
    journal.member = first;
    journal.names = new Map(this.reader.names.map((name, index) => [name, index]));
    this.gate.recorder.journals.set(first.realm, journal);
    for (const process of this.running) process.tick = -1;
  }
}
