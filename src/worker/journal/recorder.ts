import type { Command } from '../../shared/commands.ts';
import { ByteWriter } from '../../shared/protocol/bytes.ts';
import type { JournalLog, ReplayResult } from '../../shared/protocol/journal.ts';
import type { Source } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Realm } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import { builtIn } from '../scheduler/lent.ts';
import {
  CALL_KINDS,
  COMMON,
  digestOf,
  FIRST_COMMON,
  Input,
  isShared,
  Learned,
  type RecordedSource,
} from './entries.ts';
import { RealmJournal } from './realm-journal.ts';

/** The place in `COMMON` of each built-in command, by its index, or -1. */
const commonPlaces = Object.keys(builtIn).map((name) => COMMON.indexOf(name));
const commonCall = (place: number, kind: number): number => FIRST_COMMON + place * CALL_KINDS + kind - Learned.rerun;
const FIELD_READ = commonCall(COMMON.indexOf('$get'), Learned.read);

/**
 * Writes the journals of a worker's realms into one log, which goes to the main thread with each
 * reply. The worker keeps none of it, so that a journal outlives the worker.
 */
export class Recorder {
  readonly writer = new ByteWriter();
  readonly journals = new Map<Realm, RealmJournal>();
  /** The journal that is being written, if any is. */
  journal: RealmJournal | undefined = undefined;
  /** Jobs taken and steps spent since the last entry. */
  jobs = 0;
  steps = 0;
  /** Steps spent in the open stretch. */
  work = 0;
  readonly replayed: ReplayResult[] = [];
  private stretchOf: RealmJournal | undefined = undefined;
  private stretchAt = 0;
  private readonly shared: [number, string | undefined][] = [];
  private readonly closed: number[] = [];

  /** Gives the realm of a process a journal, unless it has one. */
  open(process: Process): void {
    if (this.journals.has(process.realm)) return;
    const { id, launch } = process;
    const journal = new RealmJournal(id, isShared(launch));
    journal.member = process;
    this.journals.set(process.realm, journal);
    if (journal.shared) this.shared.push([id, launch.realm]);
  }

  close(realm: Realm): void {
    const journal = this.journals.get(realm);
    if (!journal) return;
    this.journals.delete(realm);
    journal.dropped = true;
    this.closed.push(journal.id);
    if (this.journal === journal) this.journal = undefined;
  }

  /** Begins an entry for what a process is told. Returns its journal, unless it has none. */
  input(process: Process, kind: number): RealmJournal | undefined {
    const found = (process.journal ??= this.journals.get(process.realm)) as RealmJournal | undefined;
    const journal = (this.journal = found?.dropped ? undefined : found);
    if (!journal) return undefined;
    if (journal !== this.stretchOf) this.turnTo(journal);
    if (journal.process !== process.id) this.entry(Input.process).count((journal.process = process.id));
    this.entry(kind);
    return journal;
  }

  /** Begins an entry in the journal that is being written. */
  entry(kind: number): ByteWriter {
    this.jobs = this.steps = 0;
    this.writer.byte(kind);
    return this.writer;
  }

  /** Begins the entry for a call. */
  call(kind: number, { index, name }: Command, check: number): ByteWriter {
    const place = index < commonPlaces.length ? commonPlaces[index] : -1;
    this.jobs = this.steps = 0;
    if (place >= 0) this.writer.pair(commonCall(place, kind), check);
    else this.namedCall(kind, name, check);
    return this.writer;
  }

  /** Writes the whole entry for a read of an actor's field, which is the most common. */
  field(check: number, value: Value): void {
    this.jobs = this.steps = 0;
    this.writer.pairAndValue(FIELD_READ, check, value);
  }

  private namedCall(kind: number, name: string, check: number): void {
    this.entry(kind).text(name);
    this.writer.byte(check);
  }

  /** Writes an entry for a place where the scheduler stepped in. */
  cut(kind: number): void {
    const { jobs, steps } = this;
    this.entry(kind).count(jobs);
    this.writer.value(steps);
  }

  describe(journal: RealmJournal, source: Source): RecordedSource {
    const digest = digestOf(source);
    if (!journal.shared || journal.texts?.has(digest)) return [source.name, digest];
    (journal.texts ??= new Set()).add(digest);
    return [source.name, digest, source.text, source.typed];
  }

  take(buffer: ArrayBuffer, start: number): JournalLog {
    this.turnTo((this.journal = undefined));
    const { shared, closed, replayed } = this;
    const size = this.writer.take(buffer, start).length;
    if (!shared.length && !closed.length && !replayed.length) return { size };
    return { size, shared: shared.splice(0), closed: closed.splice(0), replayed: replayed.splice(0) };
  }

  private turnTo(journal: RealmJournal | undefined): void {
    const { writer, stretchAt } = this;
    if (this.stretchOf) {
      writer.word(writer.length, stretchAt + 4);
      writer.word(this.work, stretchAt + 8);
    }
    this.work = 0;
    this.stretchOf = journal;
    if (!journal) return;
    this.stretchAt = writer.length;
    writer.word(journal.id);
    writer.word(0);
    writer.word(0);
    writer.names = journal.names;
  }
}
