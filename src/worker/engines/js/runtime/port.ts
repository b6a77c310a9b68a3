// The seam between the runtime, which lives beside the scripts, and the worker. Each engine carries it in its own way.
import type { Command } from '../../../../shared/commands.ts';

/** What the runtime knows of a command. */
export type Row = Pick<Command, 'index' | 'name' | 'kind' | 'waits' | 'shows' | 'hidden' | 'dear'>;

export interface RuntimeSettings {
  readonly builtIns: readonly Row[];
  readonly fields: readonly string[];
  readonly replaceableMembers: readonly string[];
  /** How deep a recursive function may go on the engine's own stack. */
  readonly shallow: number;
}

/** A call's name, place and variables, as the debugger shows them. */
export type ShownCall = [name: string, place: number, locals: [string, string][]];

/** A module that has been loaded into the runtime under `program`, or why there is none. */
export type FoundModule = { key: string; program: number; place: number } | { problem: string; place: number };

/** What the runtime asks of the worker in plain data. */
export interface Questions {
  /** Counts loop passes, and says whether the script should pause. */
  spend(passes: number): boolean;
  /** Counts calls, which cost no stage time. */
  called(calls: number): void;
  /** Says that what comes next may never return. */
  warn(): void;
  random(): number;
  atLine(place: number): boolean;
  module(name: string, place: number): FoundModule;
  /** Loads a text of the host's as program 0, among variables whose names are given between spaces. Returns why it does not compile, if it does not. */
  evaluation(text: string, variables: string): string | undefined;
  fail(message: string, stack: string, place: number, ...callers: number[]): void;
}

/** What `call` returns when the task is to wait. */
export const PARKED: unique symbol = Symbol('parked');

/** A `task` is whatever the runtime needs to go on. It gets that back in `resume`. */
export interface Port extends Questions {
  /** The handle of the running script's actor. */
  self(): number;
  /** Reads the field with this index in `fields`. */
  field(this: void, handle: number, index: number): unknown;
  /** Gives the command with this index to the actor with the handle `target`, or with 0 to the script's own. It throws a refusal. */
  call(command: number, target: number, args: unknown[], place: number, task?: object): unknown;
  /** Parks the whole run: at a place to let others go first or, given a stack, for the debugger. */
  suspend(task: object, at: number | ShownCall[]): void;
}
