import { type Language, languageOf, type ScriptOptions } from '../../shared/actor-spec.ts';
import { SourceError } from '../../shared/values/mistake.ts';
import { type ComponentLaunch, type Launch, Order } from '../../shared/protocol/messages.ts';
import type { EngineName } from '../../shared/protocol/worker-api.ts';
import { streamKey } from '../../shared/random.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import type { Pool } from '../workers/pool.ts';
import { type ActorRecord, Process, type ProcessState } from './actor-record.ts';
import type { SharedSource } from './sources.ts';

/** When a process begins, and whether it must wait to be resumed. */
export interface Start {
  readonly time: number;
  readonly tick: number;
  readonly held: boolean;
}

/** Finds a worker for a script, and compiles or starts it there. */
export class Launcher {
  /** The modules that run first in each realm of their language. */
  preludes: readonly string[] = [];
  closed = false;
  lastProcess = 0;
  private last: { source: SharedSource; scriptOptions: ScriptOptions; launch: Launch } | undefined;

  constructor(
    private readonly pool: Pool,
    private readonly engines: Readonly<Record<Language, EngineName>>,
    private readonly onFault: Process['onFault'],
  ) {}

  /** `sources` are all of one language. */
  script(record: ActorRecord, sources: readonly SharedSource[], startAt: Start): Process {
    const source = sources[0];
    const { scriptOptions } = record;
    const connection = this.connectionFor(record, source.language);
    for (let i = 0; i < sources.length; i++) connection.teach(sources[i]);
    // A crowd is spawned with one script, and then shares one Launch in the batch.
    const known =
      sources.length === 1 && this.last?.source === source && this.last.scriptOptions === scriptOptions
        ? this.last.launch
        : undefined;
    const launch = known ?? {
      ...scriptOptions,
      sources: sources.map(({ id }) => id),
      preludes: this.preludesOf(source.language),
    };
    if (!known && sources.length === 1) this.last = { source, scriptOptions, launch };
    return this.begin(record, connection, source.language, launch, startAt);
  }

  components(record: ActorRecord, language: Language, components: ComponentLaunch, startAt: Start): Process {
    const launch: Launch = { sources: [], preludes: this.preludesOf(language), components };
    return this.begin(record, this.pool.forComponents(this.engines[language]), language, launch, startAt);
  }

  /** Makes a saved process again, with the actor's scripts as they are now. Its worker has yet to hear of it. */
  reinstate(
    record: ActorRecord,
    { id, language, key, draws, firstTick, done, applied, spawned, ...saved }: ProcessState,
  ): Process {
    const sources = saved.launch.components ? [] : record.sources.filter((source) => source.language === language);
    const launch = { ...saved.launch, sources: sources.map((source) => source.id) };
    const connection = this.lodge(record, language, launch);
    const process = new Process(id, record, connection, language, launch, key, draws, firstTick, this.onFault);
    return Object.assign(process, { done, applied, spawned });
  }

  /** Gives a process whose worker is lost another, which has yet to hear of it. */
  move(process: Process): void {
    process.connection = this.lodge(process.record, process.language, process.launch);
  }

  /** The worker of a shared realm. The components' realm has no name. */
  homeOf(language: Language, realm: string | undefined): WorkerConnection {
    const engine = this.engines[language];
    return realm === undefined ? this.pool.forComponents(engine) : this.pool.choose(engine, { realm }, []);
  }

  /** Resolves to why the source cannot run, if there is a reason. Without an actor, any worker will do. */
  async compile(source: SharedSource, record?: ActorRecord, drafts = {}, tries = 3): Promise<Error | undefined> {
    const connection = record ? this.connectionFor(record, source.language) : this.connectionToCompile(source.language);
    const problem = await connection.compile(source, drafts);
    if (problem) return new SourceError(problem);
    if (this.closed) return new Error('the stage has been disposed');
    if (connection.failure || connection.state === 'live' || record?.removed) return connection.failure;
    // The worker was lost to some other script while this one waited.
    return tries
      ? this.compile(source, record, drafts, tries - 1)
      : new Error(`${source.name} could not be compiled: its worker keeps failing`);
  }

  /** A worker for a source that is no actor's. */
  connectionToCompile(language: Language): WorkerConnection {
    return this.pool.choose(this.engines[language], {}, this.pool.connections);
  }

  private begin(
    record: ActorRecord,
    connection: WorkerConnection,
    language: Language,
    launch: Launch,
    { time, tick, held }: Start,
  ): Process {
    const label = launch.components ? `${language} components` : language;
    const saved = record.streams?.get(label);
    record.streams?.delete(label);
    const key = saved?.[0] ?? streamKey(record.key, String(record.starts++));
    const draws = saved?.[1] ?? 0;
    const process = new Process(
      ++this.lastProcess,
      record,
      connection,
      language,
      launch,
      key,
      draws,
      tick,
      this.onFault,
    );
    connection.population++;
    process.spawned = record.namesFrom;
    process.announce();
    process.order(Order.start, time, held);
    return process;
  }

  private lodge(record: ActorRecord, language: Language, launch: Launch): WorkerConnection {
    const connection = launch.components ? this.homeOf(language, undefined) : this.connectionFor(record, language);
    for (const source of record.sources) if (launch.sources.includes(source.id)) connection.teach(source);
    connection.population++;
    return connection;
  }

  private preludesOf(language: Language): string[] {
    return this.preludes.filter((file) => languageOf(file) === language);
  }

  private connectionFor(record: ActorRecord, language: Language): WorkerConnection {
    const connection = this.pool.choose(this.engines[language], record.scriptOptions, record.connections);
    if (!record.connections.length) record.connections = connection.alone;
    else if (!record.connections.includes(connection))
      record.connections = [connection, ...record.connections.filter(({ state }) => state !== 'closed')];
    return connection;
  }
}
