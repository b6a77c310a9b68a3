// Every message between the main thread and a worker. Both sides write and read by these descriptions.
//
// A process is one run of an actor's scripts in one realm. Its id is never used again, so anything
// that arrives for a process that has ended finds nobody and is ignored. A ticket is a command's
// number within its process, counted from 1.
import type { FieldName, Motion, Traits } from '../actor-fields.ts';
import type { ScriptOptions } from '../actor-spec.ts';
import type { Declaration } from '../declaration.ts';
import type { FieldData } from '../geometry/field.ts';
import type { Level } from '../geometry/level.ts';
import type { Edit, Store, TreeData } from '../props/prop-tree.ts';
import type { Failure, Place } from '../values/mistake.ts';
import type { Fields, Value } from '../values/values.ts';
import type { RouteAnswer, RouteRequest } from './routes.ts';
import { message, protocol } from './batch.ts';
import type { ReplayOrder } from './journal.ts';

export interface Source {
  readonly id: number;
  readonly name: string;
  readonly text: string;
  /** It is TypeScript. */
  readonly typed: boolean;
}

/** What an actor's components start from. */
export interface ComponentLaunch {
  readonly names: readonly string[];
  /** They take over from older code. */
  readonly reloaded: boolean;
  /** What each one's `load` gets. */
  readonly states: Fields;
  /** The actor that this one is a copy of. */
  readonly original: bigint | undefined;
}

/** How a process is set up. Many processes can share one. */
export interface Launch extends ScriptOptions {
  readonly sources: readonly number[];
  /** Modules to load in a new realm before any script. */
  readonly preludes: readonly string[];
  /** It runs the actor's components, in place of sources, in the realm that all components share. */
  readonly components?: ComponentLaunch;
}

export type Query = 'evaluate' | 'locals' | 'state' | 'stream';

/** News of the world and of the scripts. A worker applies all of it before it runs any script. */
// prettier-ignore
export const News = protocol({
  /** A name or traits that are the defaults are left out. */
  actor: message<[slot: number, id: number, serial: number, name: string | undefined, traits: Traits | undefined, offstage: boolean]>(),
  /** Puts an actor at rest. */
  rest: message<[slot: number, x: number, y: number, heading: number, speed: number, turnSpeed: number]>(),
  /** All the numbers of its track. The next two are the common cases of this, and take the arguments of `Tracks`. */
  track: message<[slot: number, ...track: number[]]>(),
  glide: message<[slot: number, x: number, y: number, start: number, end: number]>(),
  spin: message<[slot: number, to: number, degrees: number, start: number, end: number]>(),
  trait: message<[slot: number, name: FieldName, value: unknown]>(),
  /** Whether it is on a `walkTo`, and whether a cut scene keeps the keys and the pointer from its scripts. */
  status: message<[slot: number, walking: boolean, deaf: boolean]>(),
  /** What one of the host's reads gives for it. If that failed, the value is the message. */
  sample: message<[slot: number, command: number, value: Value, failed: boolean]>(),
  tree: message<[slot: number, store: Store, data: TreeData]>(),
  edit: message<[slot: number, store: Store, ...edit: Edit]>(),
  components: message<[slot: number, names: readonly string[]]>(),
  removed: message<[slot: number, last: Motion]>(),
  level: message<[level: Level]>(),
  tile: message<[index: number, tile: number]>(),
  field: message<[name: string, field: FieldData]>(),
  /** `change` counts the field's changes. */
  cell: message<[field: string, cell: number, value: number, change: number]>(),
  parameter: message<[name: string, value: number]>(),
  key: message<[key: string, down: boolean]>(),
  pointer: message<[x: number, y: number, down: boolean]>(),
  declaration: message<[declaration: Declaration]>(),

  source: message<[source: Source]>(),
  /** Make a process ready, and run none of it. Its random stream starts at this key and count. */
  process: message<[process: number, actor: number, launch: Launch, key: number, draws: number]>(),
  /** It numbers the actors that it spawns from after this. */
  spawned: message<[process: number, count: number]>(),
  /** Its writes up to this ticket are now in the news. */
  applied: message<[process: number, ticket: number]>(),
});

/** What a worker is to do, in order. */
// prettier-ignore
export const Order = protocol({
  start: message<[process: number, time: number, paused: boolean]>(),
  /** With `farewell`, report `done` behind its last commands. */
  stop: message<[process: number, farewell: boolean]>(),
  /** A command has ended. If it failed, the value is the message. */
  result: message<[process: number, ticket: number, time: number, failed: boolean, value: Value]>(),
  event: message<[process: number, time: number, name: string, value: Value]>(),
  broadcast: message<[time: number, name: string, value: Value]>(),
  /** For components, and no script can send one: `Component.input`, `collide` or `remove`. */
  signal: message<[process: number, time: number, name: string, value: Value]>(),
  /** Go on after being pre-empted, for this many steps. */
  proceed: message<[process: number, time: number, slice: number]>(),
  pause: message<[process: number]>(),
  resume: message<[process: number, time: number]>(),
  query: message<[process: number, id: number, kind: Query, text: string]>(),
  /** Find a way for the `walkTo` with this ticket. It runs no script. */
  route: message<[process: number, ticket: number, question: number, request: RouteRequest]>(),
  /** Realms load this module afresh from now on. */
  module: message<[file: string, text: string]>(),
  forgetSource: message<[source: number]>(),
  /** Bring a realm and its processes back from their journal. */
  replay: message<[order: ReplayOrder]>(),
  /** Write no more to this journal. */
  dropJournal: message<[journal: number]>(),
  forgetRealm: message<[name: string]>(),
});

/** What a worker reports. Those down to `fault` go through the actor's queue. */
// prettier-ignore
export const Report = protocol({
  /** `dueAt` is when the command before it ended, if this is the first since; otherwise -1. */
  command: message<[process: number, time: number, ticket: number, command: number, target: number, dueAt: number, file: string, line: number, ...args: Value[]]>(),
  cancel: message<[process: number, time: number, ticket: number]>(),
  /** Answer this ticket when the queue has come to it. */
  sync: message<[process: number, time: number, ticket: number]>(),
  /** It was pre-empted, and waits for `proceed`. */
  busy: message<[process: number, time: number, file: string, line: number]>(),
  done: message<[process: number, time: number]>(),
  fault: message<[process: number, time: number, problem: Failure]>(),
  /** The answer to a query. If it failed, the value is the message. */
  reply: message<[process: number, id: number, ok: boolean, value: Value]>(),
  /** An integer has wrapped round, at the first of these places. It goes through no queue, so it changes no timing. */
  wrapped: message<[process: number, time: number, places: readonly Place[]]>(),
  route: message<[process: number, ticket: number, question: number, answer: RouteAnswer]>(),
  /** It has loaded a module, from within another file. */
  uses: message<[process: number, file: string, from: string]>(),
  /** A script of this worker heeds `pointer`, `keys`, or one key such as `key w`. */
  heeds: message<[process: number, input: string]>(),
});
