import { handleFields } from '../../../shared/actor-fields.ts';
import { replaceableMembers } from '../../../shared/replaceable-members.ts';
import { builtInCommands, type Command } from '../../../shared/commands.ts';
import type { Value } from '../../../shared/values/values.ts';
import type { Outcome } from '../engine.ts';
import type { Wait } from '../wait.ts';
import type { Questions, Row, RuntimeSettings, ShownCall } from './runtime/port.ts';
import type { Entry } from './runtime/runtime.ts';

/** A realm, with what an engine that counts memory has counted for it. */
export interface Holdings {
  readonly id: number;
  blocks: number;
  /** Growth of the heap during its runs. Long strings and arrays show only here. */
  bulk: number;
}

/** Where compiled scripts and the runtime run: in QuickJS, or on the worker's own engine. */
export interface Vm {
  /** What its stacks count as the end of a line. */
  readonly lineEnd: RegExp;
  /** Gives compiled code to the runtime as a program. Returns the engine's complaint, if it has one. */
  load(program: number, code: string, name: string): { message: string; stack: string } | undefined;
  /** Calls a method of the runtime. */
  enter(entry: Entry, ...args: Value[]): unknown;
  /** `task` is what it put in a wait's `fiber`. */
  resume(realm: number, task: unknown, failed: boolean, value: Value): void;
  abandon(task: unknown): void;
  /** Makes the running script unwind, whatever it catches. */
  stop(): void;
  /** These come before and after each run of a script's code. */
  begin(realm: Holdings): void;
  finish(): void;
  /** Checks the running realm's memory. */
  audit?(): void;
  close?(realm: Holdings): void;
}

/** What a VM asks of the worker. */
export interface Requests extends Questions {
  /** The running script has been ended. */
  readonly ended: boolean;
  /** It throws a Mistake to refuse. */
  command(index: number, target: number, args: unknown[], place: number): Outcome;
  /** Whether it is one of the commands that take functions. */
  isTask(index: number): boolean;
  field(handle: number, index: number): Value;
  suspend(at: number | ShownCall[]): Wait;
  /** Ends the running script, and faults it if it was condemned. */
  end(place?: number): void;
  /** An error of the worker's own has torn through the VM. */
  wrecked(error: unknown): void;
}

export const rowOf = ({ index, name, kind, waits, shows, hidden, dear }: Command): Row => ({
  index,
  name,
  kind,
  waits,
  shows,
  hidden,
  dear,
});

export const runtimeSettings = (shallow: number): RuntimeSettings => ({
  builtIns: builtInCommands.map(rowOf),
  fields: handleFields,
  replaceableMembers,
  shallow,
});
