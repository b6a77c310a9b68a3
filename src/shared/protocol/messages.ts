import type { ActorSpec } from '../actor-spec.ts';
import type { Batch } from './batch.ts';
import type { Command } from '../commands.ts';
import type { Activity, DebugRequest, Halt } from './debugging.ts';
import type { Limits } from '../values/limits.ts';
import type { Place, Problem } from '../values/mistake.ts';
import type { Fields, Value } from '../values/values.ts';

// A process is one run of an actor's scripts in one realm. Its id is never used again, so
// anything that arrives for a process that has ended finds nobody and is ignored.
// A ticket is a command's number within its process, counted from 1.

export type EngineName = 'lua53' | 'lua54' | 'js';

export interface Source {
  readonly id: number;
  readonly name: string;
  readonly text: string;
}

export interface Settings {
  readonly limits: Limits;
  readonly commandCap: number;
  readonly debug: boolean;
  /** The methods of the host's components, which wait. */
  readonly hostMethods: readonly string[];
  /** File name to text, for both languages. */
  readonly modules: Readonly<Record<string, string>>;
}

/** What every worker knows of an actor, apart from its motion. */
export interface Facts extends Pick<ActorSpec, 'sprite' | 'label' | 'color'> {
  readonly name: string;
  readonly tags: readonly string[];
  readonly width: number;
  readonly height: number;
  readonly solid: boolean;
  readonly space: string;
  /** It only carries a script, such as a scene's setup, and nothing senses it. */
  readonly offstage: boolean;
  readonly props: Fields | undefined;
}

/** How a process is set up. Many processes can share one. */
export interface Launch extends Pick<ActorSpec, 'realm' | 'identifier' | 'commands' | 'directs'> {
  readonly sources: readonly number[];
  /** Modules to load in a new realm before any script. */
  readonly preludes: readonly string[];
  /** It runs the actor's components, in place of sources. */
  readonly components?: 'fresh' | 'reloaded';
}

/** News of the world. A worker applies all of it before it runs any script. */
export const News = {
  /** Id, slot, serial number, Facts unless all are the defaults, x, y, heading, speed, turn speed. */
  actor: 0,
  /** Slot, track. */
  track: 1,
  /** Slot, then its last x, y, heading, speed and turn speed. */
  removed: 2,
  /** Slot, key, value. */
  prop: 3,
  /** Slot, field, value. */
  look: 4,
  /** Level. */
  level: 5,
  /** Index, tile. */
  tile: 6,
  /** Key, whether it is down. */
  key: 7,
  /** Declaration. */
  declaration: 8,
  /** Slot, and the next four arguments of `Tracks.glide`. */
  glide: 9,
  /** Slot, and the other arguments of `Tracks.spin`. */
  spin: 10,
  /** Process, ticket: its writes up to this one are now in the news. This and the rest are not for the mirror. */
  applied: 11,
  /** Process, actor id, Launch, stream key, stream count: make it ready, and run none of it. */
  process: 12,
  /** Source. */
  source: 13,
} as const;

/** What a worker is to do, in order. Each record goes on with a process id, unless it says otherwise. */
export const Order = {
  /** Time, whether it is paused. */
  start: 0,
  stop: 1,
  /** Ticket, time, value. */
  result: 2,
  /** Ticket, time, message. */
  failure: 3,
  /** Time, name, value. */
  event: 4,
  /** With process 0: time, name, value. */
  broadcast: 5,
  /** Time, slice: go on after being pre-empted. */
  proceed: 6,
  pause: 7,
  /** Time. */
  resume: 8,
  /** With a source's id in place of the process. */
  forget: 9,
  /** With process 0: file, text. Realms load that module afresh from now on. */
  module: 10,
  /** Id, Query, text. */
  query: 11,
  /** Stop, and report `done` behind its last commands. */
  farewell: 12,
} as const;

/** What a worker reports. Each record goes on with a process id. */
export const Report = {
  /** Time, ticket, command index, target id, `Surroundings.dueAt`, file, line, count, arguments. */
  command: 0,
  /** Time, ticket. */
  cancel: 1,
  /** Time, ticket: answer this when the queue has come to it. */
  sync: 2,
  /** Time: it was pre-empted, and waits for `proceed`. */
  busy: 3,
  /** Time. */
  done: 4,
  /** Time, Problem. */
  fault: 5,
  /** Time, id, whether it succeeded, value. This and the next do not enter a queue. */
  reply: 6,
  /** Time, a module's file, the file that loaded it. */
  uses: 7,
} as const;

export type Query = 'evaluate' | 'state' | 'stream';

export interface Request {
  readonly tick: number;
  readonly now: number;
  /** Announce every script before it runs, because one hung this worker's predecessor unseen. */
  readonly careful: boolean;
  readonly news: Batch;
  readonly orders: Batch;
}

/** The answer to an exchange. A long exchange also sends parts ahead, outside comlink, each with the reports since the last. */
export interface Reply {
  readonly reports: Batch;
  /** How many of them are commands. */
  readonly commands: number;
  /** Milliseconds that the worker spent. */
  readonly elapsed: number;
  /** Only with the debugger. */
  readonly activity?: readonly Activity[];
  /** The engine is beyond use, and this process, if any, made it so. */
  readonly wrecked?: Problem & { readonly process: number };
}

/** Sent outside comlink during an exchange: the worker is alive, and runs this process (0 if it cannot say). */
export interface Beat extends Partial<Place> {
  readonly beat: number;
  /** It is about to compile a large source, and may be silent for longer than usual. */
  readonly compiling?: true;
  /** It has stopped for the debugger, and is silent until told to go on. */
  readonly halt?: Halt;
}

/** What a worker exposes through comlink. */
export interface WorkerApi {
  load(settings: Settings): Promise<void>;
  define(command: Command): void;
  compile(source: Source): Problem | undefined;
  /** News ahead of the next exchange. */
  inform(news: Batch): void;
  exchange(request: Request): Reply | Promise<Reply>;
  /** An evaluation is answered by whether it succeeded, and its value. */
  debug(request: DebugRequest): [boolean, Value] | undefined;
}

/** Work is counted in steps: about one fengari instruction. These are per tick. */
export const firstSlice = 10_000;
export const busyBudget = 60_000;
export const leastSlice = 1000;

/** The furthest, in seconds, that a task's time may lie behind the stage's. */
export const mostBackdating = 0.25;
