import type { ActorSpec, Language, Script } from '../../shared/actor-spec.ts';
import type { BatchWriter } from '../../shared/protocol/batch.ts';
import type { Problem } from '../../shared/values/mistake.ts';
import { News, Order } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import { type Action, type Caller, ActionTarget } from '../actions/action.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import type { SharedSource } from './sources.ts';

export type ActorState = 'idle' | 'running' | 'paused' | 'done' | 'stopped' | 'failed';

/** The options of `spawn` that say how an actor's scripts run. */
export type ScriptOptions = Pick<ActorSpec, 'identifier' | 'realm' | 'dedicated' | 'commands' | 'directs'>;

/** One of a worker's reports, waiting in an actor's queue. */
export interface Entry {
  /** One of `Report`. */
  readonly kind: number;
  readonly process: Process;
  readonly time: number;
  readonly ticket: number;
  /** The exchange that brought it. */
  readonly round: number;
  readonly action: Action | undefined;
  readonly targetId: number;
  /** When the command before it ended, if this is the first since; otherwise NaN. */
  readonly dueAt: number;
  readonly problem: Problem | undefined;
  next: Entry | undefined;
}

export const none: readonly never[] = [];

/** An actor's scripts and its queue. */
export class ActorRecord extends ActionTarget {
  /** The state of its scripts, which a pause does not change. */
  state: Exclude<ActorState, 'paused'> = 'idle';
  sources: readonly SharedSource[] = none;
  processes: readonly Process[] = none;
  /** The workers that it has used. */
  connections: readonly WorkerConnection[] = none;
  /** Counts its starts, so that each has a random stream of its own. */
  starts = 0;
  /** Grows with each order of the host's, so that a slow `run` cannot undo a later one. */
  orders = 0;
  lastObeyed = 0;

  head: Entry | undefined = undefined;
  tail: Entry | undefined = undefined;
  /** It is in the list of queues to drain. */
  listed = false;
  /** Commands that may still leave the queue in the tick numbered `tick`. */
  allowance = 0;
  tick = -1;
  /** The start of the last tick into which the cap pushed its commands. */
  heldUntil = 0;
  /** The weight of the props and sources that scripts have given it. */
  weight = 0;
  /** Shared by all that descend from one of the host's actors. It counts those that are not its own spawns. */
  family: { descendants: number } | undefined = undefined;
  generation = 0;
  /** It was stopped, or has failed, and so its components rest too. */
  halted = false;
  /** The modules that its scripts and components have loaded. */
  uses: readonly { readonly file: string; readonly byComponents: boolean }[] = none;
  /** Saved random streams, by `Process.label`, for its next start to take up. */
  streams: Map<string, readonly number[]> | undefined = undefined;
  /** Its pre-empted runs, set aside while it is paused. */
  dozing: readonly Process[] = none;
  /** The public handle, and where it stood when it was removed. */
  handle: unknown = undefined;
  remains: Float64Array | undefined = undefined;

  /** Its random streams derive from this. */
  key = NaN;

  constructor(
    spec: ActorSpec,
    serial: number,
    id: number | undefined,
    offstage: boolean,
    public scriptOptions: ScriptOptions,
  ) {
    super(spec, serial, id, offstage);
  }

  get scripts(): Required<Script>[] {
    return this.sources.map(({ language, text, name }) => ({ language, source: text, name }));
  }
}

/** The main thread's record of a process. */
export class Process implements Caller {
  done = false;
  ended = false;
  readonly actorId: number;

  constructor(
    readonly id: number,
    readonly record: ActorRecord,
    readonly connection: WorkerConnection,
    readonly language: Language,
    readonly isComponents: boolean,
    /** The key and count at which its random stream began, and the stage's tick then. */
    readonly key: number,
    readonly draws: number,
    readonly firstTick: number,
    /** Hears of an instant command that failed, when its script has already gone on. */
    readonly onFault: (record: ActorRecord, problem: Problem, time: number) => void,
  ) {
    this.actorId = record.id;
  }

  /** Tells it from the actor's other runs. */
  get label(): string {
    return this.isComponents ? `${this.language} components` : this.language;
  }

  /**
   * Gives up its last action for use as its next. An action lives long enough to be dear to collect,
   * and in a crowd that would be the longest pause of all. A verb with an `end` may still refer to its own.
   */
  takeSpare(): Action | undefined {
    const { last } = this.record;
    if (last?.caller !== this || last.verb.end) return undefined;
    this.record.last = undefined;
    return last;
  }

  settle({ command, ticket, end, file, line }: Action, failed: boolean, value: Value): void {
    if (this.ended) return;
    if (command.waits) this.answer(ticket, end, failed, value);
    else if (failed) this.onFault(this.record, { file, line, message: value as string }, end);
    else if (!command.shows) this.connection.news.number(News.applied).number(this.id).number(ticket);
  }

  answer(ticket: number, time: number, failed: boolean, value: Value): void {
    const { orders } = this.connection;
    orders.five(failed ? Order.failure : Order.result, this.id, ticket, time, orders.tag(value));
    if (typeof value === 'number') orders.number(value);
  }

  /** Starts an order; the caller writes the rest of it. */
  order(kind: number): BatchWriter {
    return this.connection.orders.number(kind).number(this.id);
  }
}
