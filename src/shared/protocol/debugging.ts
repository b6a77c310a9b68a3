import type { Place } from '../values/mistake.ts';

export interface StackFrame extends Place {
  /** The function's name, or '' for the script's body. */
  readonly name: string;
  /** Names to values, as text. */
  readonly locals: readonly (readonly [string, string])[];
}

/** A script has stopped before a line, and its worker's exchange waits. */
export interface Halt {
  readonly process: number;
  /** Innermost first. */
  readonly stack: readonly StackFrame[];
  /** What it has printed in this exchange, which the stage has yet to see. */
  readonly prints: readonly string[];
}

/** A process's last line, the milliseconds that it ran for in one exchange, and whether it was cut off at its end. */
export type Activity = readonly [process: number, file: string, line: number, ms: number, busy: boolean];

export type StepMode = 'line' | 'command';

export type DebugRequest =
  | {
      readonly kind: 'watch';
      /** Each has the text that its file must have, if it is for one version only. */
      readonly breakpoints: readonly (readonly [key: string, source?: string])[];
      readonly stepping: readonly number[];
      readonly mode: StepMode;
    }
  | { readonly kind: 'resume' }
  | { readonly kind: 'evaluate'; readonly process: number; readonly source: string; readonly frame: number }
  /** The variables of each frame of the process that has stopped. */
  | { readonly kind: 'locals'; readonly process: number }
  /** The lines of a compiled source at which it can stop. */
  | { readonly kind: 'stops'; readonly source: number };

export const breakpointKey = (file: string, line: number): string => `${line} ${file}`;
