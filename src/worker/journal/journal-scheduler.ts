import type { Batch } from '../../shared/protocol/batch.ts';
import type { Detached, JournalLog, ReplayOrder, Survey } from '../../shared/protocol/journal.ts';
import type { Query } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { Mirror } from '../world/mirror.ts';
import { Scheduler } from '../scheduler/lent.ts';
import { Cut, Input, isShared, type RecordedStart } from './entries.ts';
import type { JournalGate } from './journal-gate.ts';
import type { RealmJournal } from './realm-journal.ts';
import type { Recorder } from './recorder.ts';
import { Replay } from './replay.ts';
import { detachedHoldsOf } from './replayed-holds.ts';

/** The scheduler of a resumable stage. It writes down each order, as it comes, in the journal of the realm that it is for. */
export class JournalScheduler extends Scheduler {
  private readonly recorder: Recorder;
  private replaying: Replay | undefined = undefined;

  constructor(
    protected override readonly gate: JournalGate,
    mirror: Mirror,
  ) {
    super(gate, mirror);
    this.recorder = gate.recorder;
  }

  replay(order: ReplayOrder): void {
    const replay = (this.replaying = new Replay(this, this.gate, this.mirror, order));
    this.recorder.replayed.push(replay.run());
    this.replaying = undefined;
    for (const process of replay.leftovers) this.end(process, false);
  }

  /** How many numbers of a batch would have room for the log. */
  get logRoom(): number {
    return Math.ceil(this.recorder.writer.length / 8);
  }

  /** The log travels in the buffer of the reports, behind them. */
  takeLog({ numbers }: Batch): JournalLog {
    return this.recorder.take(numbers.buffer, numbers.byteLength);
  }

  dropJournal(id: number): void {
    const own = this.processes.get(id);
    const { journals } = this.recorder;
    const journal = own ? journals.get(own.realm) : [...journals.values()].find((each) => each.id === id);
    if (journal) journal.dropped = true;
  }

  /** It goes round the orders, so that a save sets nothing going. */
  survey(): Survey {
    const started = [...this.processes.values()].filter(({ time }) => !Number.isNaN(time));
    const streams = started.map(({ id, key, draws }) => [id, key, draws] as const);
    const detached = [...this.recorder.journals.values()]
      .map(({ id, member }): [number, Detached] => [id, detachedHoldsOf(member!)])
      .filter(([, holds]) => holds.length);
    const states = started
      .filter(({ launch }) => launch.components)
      .flatMap((process) => {
        const answer = this.evaluate(process.id, '', 'state');
        return answer ? [[process.id, ...answer] as const] : [];
      });
    return { streams, states, detached };
  }

  override start(process: Process, time: number, paused: boolean): void {
    if (!this.replaying) this.recorder.open(process);
    const journal = this.note(process, Input.start, time);
    if (journal) {
      const { sources: ids, ...launch } = process.launch;
      const sources = ids.map((id) => this.recorder.describe(journal, this.gate.library.source(id)));
      const { actor, key, draws, spawned } = process;
      const start: RecordedStart = { actor: actor.id, launch, sources, key, draws, spawned, paused };
      this.recorder.writer.value(start);
    }
    super.start(process, time, paused);
    this.closeIfDone(process);
  }

  override answer(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    if (this.note(process, failed ? Input.failure : Input.answer, time)) {
      this.recorder.writer.count(process.emitted - ticket);
      this.recorder.writer.value(value);
    }
    super.answer(process, ticket, time, failed, value);
    this.closeIfDone(process);
  }

  override deliver(process: Process, time: number, event: string, value: Value, weight?: number): void {
    if (!this.hears(process, event)) return;
    this.noteEvent(process, Input.event, time, event, value);
    super.deliver(process, time, event, value, weight);
    this.closeIfDone(process);
  }

  override signal(process: Process, time: number, name: string, value: Value): void {
    this.noteEvent(process, Input.signal, time, name, value);
    super.signal(process, time, name, value);
  }

  override proceed(process: Process, time: number, slice: number): void {
    this.note(process, Input.proceed, time);
    super.proceed(process, time, slice);
    this.closeIfDone(process);
  }

  override pause(process: Process): void {
    this.note(process, Input.pause);
    super.pause(process);
  }

  override unpause(process: Process, time: number): void {
    // This time is not a task's, and so is kept as it is.
    this.note(process, Input.unpause)?.writeTime(this.recorder.writer, time);
    super.unpause(process, time);
    this.closeIfDone(process);
  }

  override query(process: Process, id: number, kind: Query, text: string): void {
    if (kind !== 'stream' && this.note(process, Input.query)) this.recorder.writer.value([kind, text]);
    super.query(process, id, kind, text);
  }

  override prompt(id: number, source: string, frame: number, kind?: Query): [boolean, Value] | undefined {
    const { halted } = this.gate;
    // The script that is stopped may be another worker's.
    this.gate.halted = true;
    try {
      return super.prompt(id, source, frame, kind);
    } finally {
      this.gate.halted = halted;
    }
  }

  override thaw(process: Process, time: number): void {
    this.gate.halted = false;
    if (!this.replaying?.thawAhead(process, Math.max(time, this.earliest, process.resumedAt)))
      super.thaw(process, time);
  }

  override end(process: Process, farewell: boolean): void {
    const { gate, recorder } = this;
    const isFatal = gate.process === process && gate.problem && gate.fatalError;
    if (process.frozen?.ticket === -1) gate.halted = false;
    if (!isShared(process.launch)) recorder.close(process.realm);
    else if (isFatal && recorder.journal) recorder.cut(Cut.fatal);
    else this.note(process, Input.end);
    super.end(process, farewell);
  }

  override forgetRealm(name: string | symbol): void {
    const home = this.realms.get(name);
    if (home) this.recorder.close(home.realm);
    super.forgetRealm(name);
  }

  /** Begins the entry for an order. Returns the journal, unless nothing is to be written. */
  private note(process: Process, kind: number, time?: number): RealmJournal | undefined {
    if (this.replaying || this.gate.halted) return undefined;
    const { recorder } = this;
    // What waited in an inbox happens no earlier than the stage's time then allows.
    if (process.frozen || process.paused || kind === Input.query)
      recorder.input(process, Input.now)?.writeTime(recorder.writer, this.now);
    const journal = recorder.input(process, kind);
    if (time !== undefined) journal?.writeTime(recorder.writer, Math.max(time, this.earliest));
    return journal;
  }

  private noteEvent(process: Process, kind: number, time: number, name: string, value: Value): void {
    if (!this.note(process, kind, time)) return;
    this.recorder.writer.text(name);
    this.recorder.writer.value(value);
  }

  private closeIfDone(process: Process): void {
    if (process.done && !this.replaying && !isShared(process.launch)) this.recorder.close(process.realm);
  }
}
