import type { ActorSpec } from '../../shared/actor-spec.ts';
import type { Command } from '../../shared/commands.ts';
import type { EngineName, Reply, Settings } from '../../shared/protocol/messages.ts';
import type { World } from '../world/world.ts';
import { type DebugListener, Link, type LinkOwner, type Loss } from './connection.ts';

/** Unless the host asks for workers, another starts only when each has this many scripts. */
const WORTH_A_WORKER = 500;
const CAREFUL_EXCHANGES = 600;

export interface PoolListener {
  replied(link: Link, reply: Reply): void;
  lost(link: Link, loss: Loss): void;
  /** A worker has become free. */
  freed(): void;
}

/** The workers of one stage. They start when first needed, and a realm stays on the one it began on. */
export class Pool implements LinkOwner {
  links: Link[] = [];
  readonly definitions: Command[] = [];
  listener!: PoolListener;
  debugger: DebugListener | undefined;
  /** Milliseconds that the workers have spent, in all. */
  workerMs = 0;
  private readonly spareCores = Math.min(4, Math.max(1, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1));
  private readonly realms = new Map<string, Link>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly world: World,
    readonly settings: Settings,
    private readonly workers: number | undefined,
    readonly workerUrl: string | undefined,
  ) {}

  /** Chooses a worker. `previous` are those that the actor has used before. */
  seat(engine: EngineName, { realm, dedicated }: ActorSpec, previous: readonly Link[]): Link {
    const key = realm !== undefined && `${engine} ${realm}`;
    const kept = key ? this.realms.get(key) : previous.length && previous.find((link) => link.engine === engine);
    if (kept && kept.state !== 'closed') return kept;
    const link = dedicated ? this.open(engine, true) : this.leastBusy(engine);
    if (key) this.realms.set(key, link);
    return link;
  }

  define(command: Command): void {
    this.definitions.push(command);
    for (const link of this.links) link.define(command);
  }

  send(tick: number, now: number): void {
    for (const link of this.links) link.send(tick, now);
  }

  inform(): void {
    for (const link of this.links) link.inform();
  }

  close(link: Link): void {
    this.links = this.links.filter((other) => other !== link);
    this.world.unsubscribe(link.news);
    const closed = link.close().finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }

  async dispose(): Promise<void> {
    for (const link of this.links) this.close(link);
    await Promise.all(this.closing);
  }

  loaded(link: Link): void {
    this.debugger?.loaded(link);
    this.listener.freed();
  }

  replied(link: Link, reply: Reply): void {
    this.workerMs += reply.elapsed;
    if (reply.activity) this.debugger?.ran(reply.activity);
    this.listener.replied(link, reply);
    if (!reply.wrecked) this.listener.freed();
  }

  lost(link: Link, loss: Loss): void {
    this.close(link);
    this.listener.lost(link, loss);
    // Nobody could be named, so the scripts that start again are watched one by one.
    if (loss.kind === 'wrecked' && !loss.process) {
      for (const other of this.links) if (other.engine === link.engine) other.careful = CAREFUL_EXCHANGES;
    }
  }

  private leastBusy(engine: EngineName): Link {
    let best: Link | undefined;
    let count = 0;
    for (const link of this.links) {
      if (link.engine !== engine || link.dedicated) continue;
      count++;
      if (!best || link.population < best.population) best = link;
    }
    if (best && best.population < (this.workers ? 1 : WORTH_A_WORKER)) return best;
    return best && count >= (this.workers ?? this.spareCores) ? best : this.open(engine, false);
  }

  private open(engine: EngineName, dedicated: boolean): Link {
    const link = new Link(engine, dedicated, this);
    this.world.subscribe(link.news);
    this.links = [...this.links, link];
    return link;
  }
}
