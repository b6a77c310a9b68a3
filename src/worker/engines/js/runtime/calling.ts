// How compiled code calls. Every function has a method `$cueCall(self, ...args)`, which for most is just `call`.
// That of a twin or a command leaves a request with the driver and returns ENTERED. Its caller then yields its
// place, or 0 to keep that of its own caller, and is resumed with the result.

export const ENTERED: unique symbol = Symbol('entered');

/** The way to one of a call's variables. */
export type Variable = [read: () => unknown, assign?: (value: unknown) => void];

/** What a twin yields in place of a number when the debugger is on. */
export interface Note {
  readonly place: number;
  readonly name: string;
  readonly locals: () => [name: string, ...Variable][];
}

/** A twin's call, under way. */
export type Body<Result = unknown> = Generator<number | Note, Result, unknown>;
// A script's function takes whatever it is given.
// oxlint-disable-next-line typescript/no-explicit-any
export type Fn<Result = unknown> = (this: any, ...args: any[]) => Result;
export type Twin = Fn<Body>;

export interface Callable extends Fn {
  $cueCall(self: unknown, ...args: unknown[]): unknown;
}

/** Gives a function its own way to be called from a twin. */
export function setCall<F extends object>(fn: F, call: Fn): F {
  return Object.defineProperty(fn, '$cueCall', { value: call });
}

/** Calls any function from a twin. */
export function* invoke(fn: unknown, args: readonly unknown[] = [], self?: unknown): Body {
  if (typeof fn !== 'function') throw new TypeError('not a function');
  const result = (fn as Callable).$cueCall(self, ...args);
  return result === ENTERED ? yield 0 : result;
}

// oxlint-disable-next-line require-yield
export function* throwing(error: unknown): Body {
  throw error;
}
