import type { CapabilityName, Command } from '../commands.ts';
import type { Torus } from '../geometry/torus.ts';
import type { Limits } from '../values/limits.ts';
import type { Place, Problem } from '../values/mistake.ts';
import type { Value } from '../values/values.ts';
import type { Batch } from './batch.ts';
import type { Activity, DebugRequest, Halt } from './debugging.ts';
import type { Source } from './messages.ts';
import type { JournalLog, Survey } from './journal.ts';

export type EngineName = 'lua53' | 'lua54' | 'js' | 'js-native';

export interface Settings {
  readonly limits: Limits;
  readonly commandCap: number;
  readonly debug: boolean;
  readonly resumable: boolean;
  readonly wrap: Torus | undefined;
  /** File name to text, for both languages. */
  readonly modules: Readonly<Record<string, string>>;
}

export interface Request {
  readonly tick: number;
  readonly now: number;
  /** Announce every script before it runs, because one hung this worker's predecessor unseen. */
  readonly careful: boolean;
  readonly news: Batch;
  readonly orders: Batch;
  /** The buffers of earlier parts, to be used again. */
  readonly spares: readonly ArrayBuffer[];
}

/** The answer to an exchange. A long exchange also sends parts ahead, outside comlink, each with the reports since the last. */
export interface Reply {
  readonly reports: Batch;
  /** How many of them are commands. */
  readonly commands: number;
  /** The capabilities that those commands use. */
  readonly uses?: readonly CapabilityName[];
  /** It reports a fault. */
  readonly faulted?: boolean;
  /** Milliseconds that the worker spent. */
  readonly elapsed: number;
  /** Only with the debugger. */
  readonly activity?: readonly Activity[];
  /** Only on a resumable stage. */
  readonly log?: JournalLog;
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

/** A script that a worker loads later: by its address in a browser, and by its text in Node. */
export type LoadedScript = { readonly url: string } | { readonly text: string } | { readonly failure: string };

/** What a worker exposes through comlink. */
export interface WorkerApi {
  /** A resumable stage also gives the script that keeps journals. */
  load(settings: Settings, journal?: LoadedScript): Promise<void>;
  /** It comes before the first TypeScript is compiled. */
  loadTypeScript(script: LoadedScript): void;
  define(command: Command): void;
  /** With `modules`, it also checks that the source could load all that it imports from those. */
  compile(source: Source, modules?: Settings['modules']): Problem | undefined;
  /** News ahead of the next exchange. */
  inform(news: Batch): void;
  exchange(request: Request): Reply | Promise<Reply>;
  survey(): Survey;
  /** An evaluation is answered by whether it succeeded, and its value. */
  debug(request: DebugRequest): [boolean, Value] | undefined;
}

/** Work is counted in steps: about one fengari instruction. These are per tick. */
export const firstSlice = 10_000;
export const busyBudget = 60_000;
export const leastSlice = 1000;

/** The furthest, in seconds, that a task's time may lie behind the stage's. */
export const mostBackdating = 0.25;
