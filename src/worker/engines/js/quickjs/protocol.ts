// The line between the worker and the runtime in QuickJS: a Float64Array that both can read, and a text beside it.
import type { Questions, RuntimeSettings } from '../runtime/port.ts';

// The slots of the array. They are constants of their own, so that the bundler writes in their values.
export const OP = 0;
/** What kind of answer there is, and the answer itself if it is a number or a boolean. */
export const KIND = 1;
export const VALUE = 2;
/** The handle of a command's actor. For `resume`, the realm. */
export const TARGET = 3;
export const PLACE = 4;
/** The number of a parked task. */
export const TASK = 5;
/** How many numbers follow as arguments. Below 0, the text holds the arguments. */
export const COUNT = 6;
/** The handle of the running script's actor. */
export const SELF = 7;
export const ARGUMENTS = 8;
export const MOST_ARGUMENTS = 256;

// The kinds of answer. Only JSON and REFUSAL come with a text.
export const NOTHING = 0;
export const NUMBER = 1;
export const BOOLEAN = 2;
export const JSON_TEXT = 3;
export const WAIT = 4;
export const REFUSAL = 5;
/** A list of actors. VALUE counts them, and their handles stand where the arguments did. */
export const ACTORS = 6;

/** An op from here up reads a field of the target. */
export const FIELDS = 2 ** 24;
/** Any other op of 0 or more is a command's index. Below SUSPEND come these questions, in order. */
export const SUSPEND = -1;
export const QUESTIONS = [
  'spend',
  'called',
  'warn',
  'random',
  'atLine',
  'module',
  'evaluation',
  'fail',
] as const satisfies readonly (keyof Questions)[];

/** Values cross as JSON in which every array starts with one of these, so none can be forged. */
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
