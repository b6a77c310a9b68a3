import type { Place } from '../../shared/values/mistake.ts';

export interface WorldVerdict {
  readonly passed: boolean;
  readonly message: string;
  /** The seed with which it failed, if the exercise gives seeds. */
  readonly seed?: number;
  /** Where the learner's script faulted. */
  readonly fault?: Place & { readonly message: string };
  /** The check or the world is at fault, and the learner may not be. */
  readonly broken?: true;
}

export interface Verdict {
  /** Whether every world passed. */
  readonly passed: boolean;
  /** That of the first world that failed, or else of the first world. */
  readonly message: string;
  /** One for each of the exercise's worlds, hidden ones too. */
  readonly worlds: readonly WorldVerdict[];
}

/** What a verdict says when the check's own words are not used. They are keys of the player's table too. */
export const verdictWords = [
  'Solved!',
  'Not solved yet.',
  'Line {line}: {message}',
  'The script had not finished after {seconds} seconds.',
  'The check gave no verdict within {seconds} seconds.',
  'The check ended without a verdict.',
  'The exercise has a mistake: {message}',
  'The script asks "{question}", and this world has no more answers.',
  'The answer "{answer}" does not fit the question "{question}".',
  'The script prints or commands too much to be checked.',
  'The script takes too long to run.',
  'This may be a loop that never ends. Check what should stop it: {message}',
  'Your drawing lacks the line from {from} to {to}.',
  'Your drawing has an extra line from {from} to {to}.',
  'Your drawing is empty.',
  'Your drawing has the right lines, in other colours.',
  'The exercise has no model to compare with.',
] as const;

export type Say = (words: (typeof verdictWords)[number], values?: Readonly<Record<string, string | number>>) => string;
