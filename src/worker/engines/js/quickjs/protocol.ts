// What the worker and the runtime in QuickJS agree on. Each method of the runtime's port is a host function.
import type { Port, RuntimeSettings } from '../runtime/port.ts';

/** A host function is known by its place in this list. */
export const PORT = [
  'call',
  'field',
  'self',
  'suspend',
  'spend',
  'called',
  'warn',
  'random',
  'atLine',
  'module',
  'evaluation',
  'fail',
] as const satisfies readonly (keyof Port)[];

/** Values other than numbers cross as JSON in which every array starts with one of these, so none can be forged. */
export const Tag = {
  list: 0,
  record: 1,
  actor: 2,
  undefined: 3,
  number: 4,
  callback: 5,
  foreign: 6,
  tooDeep: 7,
  tooLarge: 8,
} as const;

export interface InsideSettings extends RuntimeSettings {
  readonly valueSize: number;
  readonly valueDepth: number;
}

/** What the code inside QuickJS gives the worker, beside the runtime. */
export interface Helpers {
  /** The JSON of a command's arguments. Those of a task may be functions. */
  encode(args: readonly unknown[], isTask: boolean): string;
  decode(text: string): unknown;
  /** Throws an error with this message. */
  refuse(message: string): never;
  list(...items: unknown[]): unknown[];
  actor(handle: number): object;
  stringify(value: unknown): string;
}
