import { type Remote, transfer, wrap } from 'comlink';
import { isTypeScript, type Language } from '../../shared/actor-spec.ts';
import { type Batch, BatchReader, BatchWriter, bufferFor, transferOnce } from '../../shared/protocol/batch.ts';
import type { CapabilityName, Command } from '../../shared/commands.ts';
import type { Activity, DebugRequest, Halt } from '../../shared/protocol/debugging.ts';
import { messageOf, type Problem } from '../../shared/values/mistake.ts';
import { News, Order, type Source } from '../../shared/protocol/messages.ts';
import type { Beat, EngineName, Reply, Settings, WorkerApi } from '../../shared/protocol/worker-api.ts';
import { findScript, startThread } from '../platform/thread.ts';
import type { Thread, ThreadSource } from '../platform/thread-source.ts';
import { Watchdog } from './watchdog.ts';
import type { Survey } from '../../shared/protocol/journal.ts';

const LOAD_TIMEOUT_MS = 60_000;
/** An idle worker is sent its news once this many numbers have piled up. */
const MOST_NEWS = 65_536;
const TITLES: Record<EngineName, string> = {
  lua53: 'Lua 5.3',
  lua54: 'Lua 5.4',
  js: 'JavaScript',
  'js-native': 'native JavaScript',
};

/** Why a worker is gone. */
export type Loss =
  | { readonly kind: 'unloadable'; readonly error: Error }
  /** `process` is the culprit, or 0 if that is not known. */
  | ({ readonly kind: 'wrecked'; readonly process: number } & Problem);

export interface DebugListener {
  loaded(connection: WorkerConnection): void;
  halted(connection: WorkerConnection, halt: Halt): void;
  ran(activity: readonly Activity[]): void;
}

export interface ConnectionOwner {
  readonly settings: Settings;
  readonly workerUrl: string | undefined;
  readonly threads: ThreadSource | undefined;
  readonly definitions: readonly Command[];
  readonly debugger: DebugListener | undefined;
  /** How many edits of props the world has had. */
  readonly edits: number;
  /** No worker runs a script before this has resolved. */
  readonly prepared: Promise<void> | undefined;
  loaded(connection: WorkerConnection): void;
  /** An exchange is about to begin, and may still be given news. */
  sending(): void;
  /** Returns a promise if some of them have yet to load. */
  provide(capabilities: readonly CapabilityName[]): Promise<unknown> | undefined;
  /** The same for the code that explains a fault. */
  provideChecker(language: Language): Promise<unknown> | undefined;
  replied(connection: WorkerConnection, reply: Reply): void;
  lost(connection: WorkerConnection, loss: Loss): void;
}

/**
 * The main thread's end of one worker. At most one exchange is under way. Every promise that it
 * hands out settles, even if the worker dies: comlink's own would hang.
 */
export class WorkerConnection {
  /** A list of just itself, which a crowd shares. */
  readonly alone: readonly WorkerConnection[] = [this];
  readonly news = new BatchWriter();
  readonly orders = new BatchWriter();
  /** Resolves once the worker has loaded, or has been lost. */
  readonly ready: Promise<void>;
  /** The exchange under way. */
  exchange: Promise<void> | undefined;
  state: 'loading' | 'live' | 'closed' = 'loading';
  failure: Error | undefined;
  /** How many processes it runs. */
  population = 0;
  /** For this many more exchanges it announces every script. */
  careful = 0;
  /** The tick of its latest exchange. */
  lastTick = 0;
  /** How many edits of props the world had had by then. */
  editsSent = 0;
  /** The wall clock when that began, and when its latest message came. */
  sentAt = 0;
  heardAt = 0;
  /** The readers of its replies, oldest first, until their buffers go back to it. */
  readers: BatchReader[] = [];
  /** On a resumable stage, a copy of the orders of the exchange under way. */
  unanswered: Batch | undefined;

  /** The buffer that held the last of those. */
  private spare: ArrayBuffer | undefined;
  private thread: Thread | undefined;
  private api!: Remote<WorkerApi>;
  /** Whether the worker can strip types. While it is learning to, this is a promise, and nothing else is sent. */
  private typeScript: boolean | Promise<void> = false;
  private readonly known = new Set<number>();
  private readonly calls = new Set<() => void>();
  private readonly watchdog = new Watchdog((suspect) => this.hung(suspect));

  constructor(
    readonly engine: EngineName,
    readonly dedicated: boolean,
    private readonly owner: ConnectionOwner,
  ) {
    transferOnce();
    const timer = setTimeout(() => this.crashed('it did not answer within a minute'), LOAD_TIMEOUT_MS);
    this.ready = this.track(this.load()).then(() => clearTimeout(timer));
    if (engine.startsWith('js') && Object.keys(owner.settings.modules).some(isTypeScript)) this.needTypeScript();
  }

  get hasWork(): boolean {
    return this.orders.length > 0 || this.news.length > MOST_NEWS;
  }

  define(command: Command): void {
    if (this.state === 'live') void this.track(this.api.define(command));
  }

  async debug(request: DebugRequest): Promise<ReturnType<WorkerApi['debug']>> {
    if (request.kind === 'resume') this.watchdog.wake();
    return this.state === 'live' ? this.track(this.api.debug(request)) : undefined;
  }

  /** Resolves to nothing if the worker has not loaded, or is lost. */
  async survey(): Promise<Survey | undefined> {
    this.inform();
    return this.state === 'live' ? this.track(this.api.survey()) : undefined;
  }

  /** Makes sure that the worker will have a source before the next order. */
  teach(source: Source): void {
    if (this.known.has(source.id)) return;
    this.known.add(source.id);
    if (source.typed) this.needTypeScript();
    this.news.write(News.source, source);
  }

  forget(source: Source): void {
    if (this.known.delete(source.id)) this.orders.write(Order.forgetSource, source.id);
  }

  /** Resolves to why the source does not compile or cannot import, were `drafts` among the modules, or to nothing if it does or if the worker is lost. */
  async compile(source: Source, drafts?: Settings['modules']): Promise<Problem | undefined> {
    this.teach(source);
    await Promise.all([this.ready, this.typeScript]);
    // Without drafts, what it imports is not checked.
    const modules =
      drafts && /require|import|from/.test(source.text) ? { ...this.owner.settings.modules, ...drafts } : undefined;
    return this.state === 'live' ? ((await this.track(this.api.compile(source, modules))) ?? undefined) : undefined;
  }

  /** Sends the news so far, so that a free worker makes a crowd's processes ready while the rest are spawned. */
  inform(): void {
    if (this.state !== 'live' || this.exchange || this.typeScript instanceof Promise) return;
    const buffer = bufferFor(this.news.length);
    void this.track(this.api.inform(transfer(this.news.take(buffer), [buffer])));
  }

  /** Starts an exchange, if there is work and the worker is free. */
  send(tick: number, now: number): void {
    if (this.state !== 'live' || this.exchange || !this.hasWork) return;
    this.owner.sending();
    const spares = this.readers.filter(({ done }) => done).map(({ buffer }) => buffer);
    spares.sort((a, b) => a.byteLength - b.byteLength);
    this.readers = this.readers.filter(({ done }) => !done);
    const buffer = bufferFor(this.news.length + this.orders.length, spares.pop());
    if (this.owner.settings.resumable)
      this.unanswered = this.orders.peek((this.spare = bufferFor(this.orders.length, this.spare)));
    const orders = this.orders.take(buffer, this.news.length);
    const request = { tick, now, careful: this.careful-- > 0, news: this.news.take(buffer), orders, spares };
    this.lastTick = tick;
    this.editsSent = this.owner.edits;
    this.sentAt = performance.now();
    const begin = (): Promise<Reply | undefined> | undefined => {
      if (this.state !== 'live') return undefined;
      this.watchdog.watch();
      return this.track(this.api.exchange(transfer(request, [buffer, ...spares])));
    };
    this.exchange = (this.typeScript instanceof Promise ? this.typeScript.then(begin) : begin()!).then((reply) => {
      this.watchdog.rest();
      const end = (): void => {
        this.exchange = undefined;
        if (reply) this.receive(reply);
      };
      const loading = reply?.uses && this.owner.provide(reply.uses);
      const explaining = reply?.faulted && this.owner.provideChecker(this.engine.startsWith('lua') ? 'lua' : 'js');
      return loading || explaining ? Promise.all([loading, explaining]).then(end) : end();
    });
  }

  async close(isSound = true): Promise<void> {
    // The native engine freezes its worker's built-ins, so no second one can start there.
    const isAtRest = isSound && this.engine !== 'js-native' && this.state === 'live' && !this.calls.size;
    this.state = 'closed';
    this.watchdog.stop();
    for (const abandon of this.calls) abandon();
    await this.thread?.terminate(isAtRest);
  }

  needTypeScript(): void {
    this.typeScript ||= this.sendTypeScript().then(() => void (this.typeScript = true));
  }

  private async sendTypeScript(): Promise<void> {
    const script = await findScript('typescript', this.owner.workerUrl).catch((error) => ({
      failure: messageOf(error),
    }));
    await this.ready;
    if (this.state === 'live') await this.track(this.api.loadTypeScript(script));
    if ('url' in script) URL.revokeObjectURL(script.url);
  }

  private receive(reply: Reply): void {
    if (this.state !== 'live') return;
    // The journals end where this exchange began, so the innocent scripts go through it again elsewhere.
    if (reply.wrecked && this.unanswered) return this.lose({ kind: 'wrecked', ...reply.wrecked });
    this.unanswered = undefined;
    this.readers.push(new BatchReader(reply.reports));
    this.owner.replied(this, reply);
    if (!this.population) this.trim();
    if (reply.wrecked) this.lose({ kind: 'wrecked', ...reply.wrecked });
  }

  /** Gives back the room that a crowd's batches took. */
  private trim(): void {
    this.readers = [];
    this.spare = undefined;
    this.news.trim();
    this.orders.trim();
  }

  private async load(): Promise<void> {
    const { owner } = this;
    const thread = await (owner.threads ?? { start: startThread }).start(this.engine, owner.workerUrl, (cause) =>
      this.crashed(cause),
    );
    if (this.state === 'closed') return thread.terminate();
    this.thread = thread;
    thread.endpoint.addEventListener('message', (event) => {
      this.heardAt = performance.now();
      const beat = (event as MessageEvent<Partial<Beat & Reply> | undefined>).data;
      if (beat?.reports) this.receive(beat as Reply);
      if (beat?.beat !== undefined) this.watchdog.hear(beat as Beat);
      if (beat?.halt) owner.debugger?.halted(this, beat.halt);
    });
    this.api = wrap<WorkerApi>(thread.endpoint);
    const journal = owner.settings.resumable ? await findScript('journal', owner.workerUrl) : undefined;
    await Promise.all([this.api.load(owner.settings, journal), owner.prepared]);
    if (journal && 'url' in journal) URL.revokeObjectURL(journal.url);
    if (this.state !== 'loading') return;
    this.state = 'live';
    for (const command of owner.definitions) this.define(command);
    owner.loaded(this);
  }

  /** Resolves to nothing if the worker is lost first. A Node process stays alive only for these. */
  private track<T>(call: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const settle = (result?: T): void => {
        this.calls.delete(settle);
        // A reply that comes while the worker is being ended must not let Node exit before that is done.
        if (!this.calls.size && this.state !== 'closed') this.thread?.keepAlive(false);
        resolve(result);
      };
      this.calls.add(settle);
      this.thread?.keepAlive(true);
      call.then(settle, (error: unknown) => this.crashed(messageOf(error)));
    });
  }

  private hung({ beat, file = '', line = 0 }: Beat): void {
    const message = 'the script is stuck in a built-in function, such as a pattern match that cannot finish';
    this.lose({ kind: 'wrecked', process: beat, file, line, message });
  }

  private crashed(cause: string): void {
    if (this.state === 'live') {
      const { beat, file = '', line = 0 } = this.watchdog.suspect;
      return this.lose({
        kind: 'wrecked',
        process: beat,
        file,
        line,
        message: `the script's worker crashed: ${cause}`,
      });
    }
    const needsWasm = /WebAssembly|wasm/.test(cause)
      ? ` A Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src.`
      : '';
    if (this.state === 'closed') return;
    this.failure = new Error(`the ${TITLES[this.engine]} worker could not load: ${cause}${needsWasm}`);
    this.lose({ kind: 'unloadable', error: this.failure });
  }

  private lose(loss: Loss): void {
    if (this.state === 'closed') return;
    void this.close(false);
    this.owner.lost(this, loss);
  }
}
