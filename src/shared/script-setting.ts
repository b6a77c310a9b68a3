import type { Command } from './commands.ts';

/** What surrounds a script, as far as that decides which names it can use. */
export interface ScriptSetting {
  readonly lua: '5.3' | '5.4';
  /** The commands that the host has defined. */
  readonly hostCommands?: readonly Command[];
  /** The actor's `commands`, if it is restricted. */
  readonly allowed?: readonly string[];
  /** Other globals that it is given, such as its actor's `identifier`. */
  readonly globals?: readonly string[];
  /** File name to text. */
  readonly modules?: Readonly<Record<string, string>>;
  /** The modules that run before it. */
  readonly init?: readonly string[];
  /** The texts of the other scripts that share its globals. */
  readonly siblings?: readonly string[];
  /** Scripts that are not known may set its globals and call its functions, as with a module or a realm. */
  readonly isOpen?: boolean;
}

/** The kinds of mistake that docs/mistakes.md describes. */
export type MistakeKind =
  | 'syntax'
  | 'not-called'
  | 'called-at-once'
  | 'variable-for-field'
  | 'never-set'
  | 'before-definition'
  | 'never-called'
  | 'argument'
  | 'not-allowed'
  | 'condition'
  | 'no-effect'
  | 'wraps'
  | 'wall'
  | 'busy';

/** A mistake in one script. The message says what is wrong and how to mend it. */
export interface Finding {
  readonly kind: MistakeKind;
  readonly line: number;
  readonly message: string;
}
