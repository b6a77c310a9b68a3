import type { ActorSpec, Language, Script, ScriptOptions } from '../../shared/actor-spec.ts';
import type { Message } from '../../shared/protocol/batch.ts';
import { type Launch, News, Order } from '../../shared/protocol/messages.ts';
import type { Place, Problem } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import { Action, ActionTarget, type Caller } from '../actions/action.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import { initialState, nextState, type ScriptEvent, type ScriptState } from './script-state.ts';
import type { SharedSource } from './sources.ts';

/** One of a worker's reports, waiting in an actor's queue. `round` numbers the exchange that brought it. */
export type Entry = {
  readonly process: Process;
  readonly time: number;
  readonly round: number;
  next: Entry | undefined;
} & (
  | CommandEntry
  | { readonly kind: 'cancel' | 'sync'; readonly ticket: number }
  | { readonly kind: 'busy'; readonly place: Place }
  | { readonly kind: 'done' }
  | { readonly kind: 'fault'; readonly problem: Problem }
);

/** A script's command: an entry while it is in its actor's queue, and an action from then on. */
export class CommandEntry extends Action {
  readonly kind = 'command';
  next: Entry | undefined = undefined;
  round = 0;
  /** These two are as `Report.command` gives them. */
  targetId = 0;
  dueAt = NaN;

  get process(): Process {
    return this.caller as Process;
  }
}

export const none: readonly never[] = [];

/** All that the main thread keeps of an actor: its body and actions, and here its scripts and its queue. */
export class ActorRecord extends ActionTarget {
  sources: readonly SharedSource[] = none;
  processes: readonly Process[] = none;
  /** The workers that it has used. */
  connections: readonly WorkerConnection[] = none;
  /** The modules that its scripts and components have loaded. */
  uses: readonly { readonly file: string; readonly byComponents: boolean }[] = none;
  /** Numbers the host's calls of `run` and `stop`, so that a slow `run` cannot undo a later one. */
  requests = 0;
  lastObeyed = 0;

  /** Its random streams derive from this. It counts its starts, so that each has a stream of its own. */
  key = NaN;
  starts = 0;
  /** How many actors its scripts have spawned, and the count from which its next script numbers their names. */
  spawns = 0;
  namesFrom = 0;
  /** Saved random streams, by `Process.label`, for its next start to take up. */
  streams: Map<string, readonly number[]> | undefined = undefined;

  head: Entry | undefined = undefined;
  tail: Entry | undefined = undefined;
  /** It is in the list of queues to drain. */
  listed = false;
  /** Commands that may still leave the queue in the tick numbered `tick`. */
  allowance = 0;
  tick = -1;
  /** The start of the last tick into which the cap pushed its commands. */
  heldUntil = 0;
  /** Its pre-empted processes, set aside while it is paused. */
  dozing: readonly Process[] = none;

  /** The weight of the props and sources that scripts have given it. */
  weight = 0;
  /** Shared by all that descend from one of the host's actors. It counts those that are not its own spawns. */
  family: { descendants: number } | undefined = undefined;
  generation = 0;
  /** The public handle. */
  handle: unknown = undefined;
  private current = initialState;

  constructor(
    spec: ActorSpec,
    serial: number,
    id: number | undefined,
    offstage: boolean,
    public scriptOptions: ScriptOptions,
  ) {
    super(spec, serial, id, offstage);
  }

  get state(): ScriptState {
    return this.current;
  }

  get paused(): boolean {
    return this.current.paused || this.takenOver === 'scripts';
  }

  get pausedByHost(): boolean {
    return this.current.paused;
  }

  get halted(): boolean {
    return this.current.kind === 'halted';
  }

  get removed(): boolean {
    return this.current.kind === 'removed';
  }

  get scripts(): Required<Script>[] {
    return this.sources.map(({ written, text, name }) => ({ language: written, source: text, name }));
  }

  /** How many commands are in its queue. */
  get queued(): number {
    let count = 0;
    for (let entry = this.head; entry; entry = entry.next) if (entry.kind === 'command') count++;
    return count;
  }

  /** Takes the state that a resumable save holds. */
  restoreState(state: ScriptState): void {
    this.current = state;
  }

  /** Only `ScriptLifecycle` calls this. */
  change(event: ScriptEvent): void {
    this.current = nextState(this.current, event);
  }
}

/** What a resumable save keeps of a process. */
export type ProcessState = Pick<
  Process,
  'id' | 'language' | 'launch' | 'key' | 'draws' | 'spawned' | 'firstTick' | 'done' | 'applied'
>;

/** The main thread's end of a process. */
export class Process implements Caller {
  done = false;
  ended = false;
  /** The highest ticket among its writes that have been applied. */
  applied = 0;
  /** It numbers the actors that it spawns from after this. */
  spawned = 0;
  /** That of its last command to leave the queue. */
  lastTicket = 0;

  constructor(
    readonly id: number,
    readonly record: ActorRecord,
    public connection: WorkerConnection,
    readonly language: Language,
    readonly launch: Launch,
    /** The key and count at which its random stream began, and the stage's tick then. */
    readonly key: number,
    readonly draws: number,
    readonly firstTick: number,
    /** Hears of an instant command that failed, when its script has already gone on. */
    private readonly onFault: (record: ActorRecord, problem: Problem, time: number) => void,
  ) {}

  get isComponents(): boolean {
    return !!this.launch.components;
  }

  /** Tells it from the actor's other processes. */
  get label(): string {
    return this.isComponents ? `${this.language} components` : this.language;
  }

  settle({ command, ticket, end, file, line }: Action, failed: boolean, value: Value): void {
    if (this.ended) return;
    if (command.waits) this.connection.orders.write(Order.result, this.id, ticket, end, failed, value);
    else if (failed) this.onFault(this.record, { file, line, message: value as string }, end);
    else if (!command.shows)
      this.connection.news.write(News.applied, this.id, (this.applied = Math.max(this.applied, ticket)));
  }

  /** Has its worker make it ready to start. */
  announce(): void {
    const { news } = this.connection;
    news.write(News.process, this.id, this.record.id, this.launch, this.key, this.draws);
    if (this.spawned) news.write(News.spawned, this.id, this.spawned);
  }

  /** Gives its worker an order about it. */
  order<Fields extends unknown[]>(message: Message<[number, ...Fields]>, ...fields: NoInfer<Fields>): void {
    this.connection.orders.write(message, this.id, ...fields);
  }
}
