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

/** A process's last line, and the milliseconds that it ran for in one exchange. */
export type Activity = readonly [process: number, file: string, line: number, ms: number];

export type StepMode = 'line' | 'command';

export type DebugRequest =
  | {
      readonly kind: 'watch';
      readonly breakpoints: readonly string[];
      readonly stepping: readonly number[];
      readonly mode: StepMode;
    }
  | { readonly kind: 'resume' }
  | { readonly kind: 'evaluate'; readonly process: number; readonly source: string };

export const breakpointKey = (file: string, line: number): string => `${line} ${file}`;
