import type { Script } from '../../shared/actor-spec.ts';
import type { Limits } from '../../shared/values/limits.ts';
import type { Scene } from '../scene/format/scene-format.ts';

export const EXERCISE_VERSION = 1;

/** A key that is pressed for the learner. */
export interface KeyPress {
  key: string;
  /** Seconds from the start. Default: half a second after the key before it was let go. */
  at?: number;
  /** Seconds for which it is down. Default 0.1. */
  hold?: number;
}

/** What a world is tried with. An exercise gives the defaults, and a world may replace them. */
export interface Inputs {
  /** The world is tried once with each. Default: once, with its scene's seed. */
  seeds?: readonly number[];
  /** The answers to the questions that scripts ask, in order. */
  answers?: readonly (string | number)[];
  keys?: readonly (string | KeyPress)[];
}

export interface WorldEntry extends Inputs {
  /** A scene's path, or the scene itself. */
  scene: string | Scene;
  name?: string;
  /** It is tried and marked, and never shown. */
  hidden?: boolean;
}

/** An exercise file, as an object. Paths are relative to it. */
export interface ExerciseFile extends Inputs {
  version: number;
  title?: string;
  task?: string;
  hints?: readonly string[];
  worlds: readonly (string | WorldEntry)[];
  /** The name of the actor that runs the learner's script, in every world. */
  learner: string;
  /** The script that says whether a world is solved. */
  check: string | Script;
  /** What the learner begins with: one script, or one for each language. */
  starter?: string | Script | readonly (string | Script)[];
  /** A solution: one script, or one for each language. Drawings are compared with the first's. */
  model?: string | Script | readonly (string | Script)[];
  /** When the check compares drawings, the page shows the model's, unless this is true. */
  hideGoal?: boolean;
  /** The only commands that the learner may give, beside `print`, reads and tasks. Default: all. */
  commands?: readonly string[];
  /** Reads, and other commands, that the learner may not use. */
  forbid?: readonly string[];
  /** Whether the learner may command and change other actors. Default false. */
  directs?: boolean;
  /** Files for `require` and `import`. */
  modules?: readonly string[];
  /** Modules that run before every script of their language, and so can give it globals. */
  init?: string | readonly string[];
  /** Stage seconds in which a world must have its verdict. Default 60. */
  seconds?: number;
  limits?: Partial<Limits>;
  lua?: '5.3' | '5.4';
  /** Path to text, looked at before the disk or network. */
  files?: Readonly<Record<string, string>>;
}
