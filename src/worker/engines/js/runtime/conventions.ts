// What the compiler and the runtime agree on.

/** A place is one number: the program's id times this, plus the line. */
export const LINES = 2 ** 24;
/** The place of everything in the library's own modules. */
export const NOWHERE = -1;
/** Loop passes between two looks at the worker. */
export const PASSES = 1000;

/**
 * Assigning a key fails when a frozen prototype has it, unless that is a setter. These are too often read to be given
 * one, so an assignment that names them is compiled to `$cue.overriding` instead.
 */
export const DIRECT_KEYS = 'constructor call apply push pop shift unshift get set has add delete'.split(' ');

/** The bits that say what kind of function a twin stands for. */
export const Style = {
  async: 1,
  /** Its text shows that it waits, so `void` and `.then` always get a promise of it. */
  waits: 2,
  /** It may be called with `new`. */
  constructs: 4,
  readsNewTarget: 8,
  asyncGenerator: 16,
  /** It is the runtime's own. */
  builtIn: 32,
} as const;
