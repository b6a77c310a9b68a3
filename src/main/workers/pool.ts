import type { Language, ScriptOptions } from '../../shared/actor-spec.ts';
import type { CapabilityName, Command } from '../../shared/commands.ts';
import { Order } from '../../shared/protocol/messages.ts';
import type { EngineName, Reply, Settings } from '../../shared/protocol/worker-api.ts';
import { countSpareCores } from '../platform/runtime.ts';
import type { ThreadSource } from '../platform/thread-source.ts';
import type { World } from '../world/world.ts';
import { type DebugListener, WorkerConnection, type ConnectionOwner, type Loss } from './connection.ts';

/** Unless the host asks for workers, another starts only when each has this many scripts. */
const WORTH_A_WORKER = 500;
const CAREFUL_EXCHANGES = 600;

export interface PoolListener {
  provide: ConnectionOwner['provide'];
  provideChecker: ConnectionOwner['provideChecker'];
  replied(connection: WorkerConnection, reply: Reply): void;
  lost(connection: WorkerConnection, loss: Loss): void;
  sending: ConnectionOwner['sending'];
  /** A worker has become free. */
  freed(): void;
}

/** The workers of one stage. They start when first needed, and a realm stays on the one it began on. */
export class Pool implements ConnectionOwner {
  connections: WorkerConnection[] = [];
  readonly definitions: Command[] = [];
  listener!: PoolListener;
  prepared: Promise<void> | undefined;
  debugger: DebugListener | undefined;
  /** Where its threads come from, if they are not its own. */
  threads: ThreadSource | undefined;
  /** Milliseconds that the workers have spent, in all. */
  workerMs = 0;
  private readonly spareCores = Math.min(4, Math.max(1, countSpareCores()));
  private readonly realms = new Map<string, WorkerConnection>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly world: World,
    readonly settings: Settings,
    private readonly workers: number | undefined,
    readonly workerUrl: string | undefined,
  ) {}

  get edits(): number {
    return this.world.edits;
  }

  /** Chooses a worker for a script. `previous` are those that the actor has used before. */
  choose(
    engine: EngineName,
    { realm, dedicated }: ScriptOptions,
    previous: readonly WorkerConnection[],
  ): WorkerConnection {
    if (realm !== undefined) return this.homeOf(engine, `${engine} realm ${realm}`);
    const kept = previous.find((connection) => connection.engine === engine);
    if (kept && kept.state !== 'closed') return kept;
    return dedicated ? this.open(engine, true) : this.leastBusy(engine);
  }

  /** The worker of the realm that all components of one language share. */
  forComponents(engine: EngineName): WorkerConnection {
    return this.homeOf(engine, `${engine} components`);
  }

  forgetRealm(realm: string): void {
    for (const connection of this.connections) {
      const key = `${connection.engine} realm ${realm}`;
      if (this.realms.get(key) !== connection) continue;
      this.realms.delete(key);
      connection.orders.write(Order.forgetRealm, realm);
    }
  }

  define(command: Command): void {
    this.definitions.push(command);
    for (const connection of this.connections) connection.define(command);
  }

  send(tick: number, now: number): void {
    for (const connection of this.connections) connection.send(tick, now);
  }

  inform(): void {
    for (const connection of this.connections) connection.inform();
  }

  close(connection: WorkerConnection): void {
    this.connections = this.connections.filter((other) => other !== connection);
    this.world.unsubscribe(connection.news);
    const closed = connection.close().finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }

  async dispose(): Promise<void> {
    for (const connection of this.connections) this.close(connection);
    await Promise.all(this.closing);
  }

  loaded(connection: WorkerConnection): void {
    this.debugger?.loaded(connection);
    this.listener.freed();
  }

  sending(): void {
    this.listener.sending();
  }

  provide(capabilities: readonly CapabilityName[]): Promise<unknown> | undefined {
    return this.listener.provide(capabilities);
  }

  provideChecker(language: Language): Promise<unknown> | undefined {
    return this.listener.provideChecker(language);
  }

  replied(connection: WorkerConnection, reply: Reply): void {
    this.workerMs += reply.elapsed;
    if (reply.activity) this.debugger?.ran(reply.activity);
    this.listener.replied(connection, reply);
    if (!reply.wrecked) this.listener.freed();
  }

  lost(connection: WorkerConnection, loss: Loss): void {
    this.close(connection);
    this.listener.lost(connection, loss);
    // Nobody could be named, so the scripts that start again are watched one by one.
    if (loss.kind === 'wrecked' && !loss.process) {
      for (const other of this.connections) if (other.engine === connection.engine) other.careful = CAREFUL_EXCHANGES;
    }
  }

  private homeOf(engine: EngineName, key: string): WorkerConnection {
    let home = this.realms.get(key);
    if (!home || home.state === 'closed') this.realms.set(key, (home = this.leastBusy(engine)));
    return home;
  }

  private leastBusy(engine: EngineName): WorkerConnection {
    let best: WorkerConnection | undefined;
    let count = 0;
    for (const connection of this.connections) {
      if (connection.engine !== engine || connection.dedicated) continue;
      count++;
      if (!best || connection.population < best.population) best = connection;
    }
    if (best && best.population < (this.workers ? 1 : WORTH_A_WORKER)) return best;
    return best && count >= (this.workers ?? this.spareCores) ? best : this.open(engine, false);
  }

  private open(engine: EngineName, dedicated: boolean): WorkerConnection {
    const connection = new WorkerConnection(engine, dedicated, this);
    this.world.subscribe(connection.news);
    this.connections = [...this.connections, connection];
    return connection;
  }
}
