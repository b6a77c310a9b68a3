// What the rules need to know of a script, in one form for both languages.
import type { Finding } from '../../../shared/script-setting.ts';

/**
 * What is done with a value. It may be called; stand alone as a `statement`; decide a branch as a `condition`; be
 * computed with or compared as an `operand`; have a member taken as an `owner`; or be `probed` for whether it exists.
 */
export type Role = 'call' | 'statement' | 'condition' | 'operand' | 'owner' | 'probed' | 'value';

export interface Spot {
  readonly line: number;
  /** Its position in the text. For an assignment, that from which it has effect. */
  readonly at: number;
  readonly inFunction: boolean;
  readonly inLoop: boolean;
}

export interface Assignment extends Spot {
  /** A `bound` name is a parameter, a loop's variable, an import, or one of several that are set together. */
  readonly value: 'function' | 'literal' | 'other' | 'bound';
  /** The function has a `return` with a value. */
  readonly returns?: boolean;
  /** The positions of the function's first parameters, as far as it is sure to use whichever it names. */
  readonly parameters?: readonly number[];
}

export interface Variable {
  readonly name: string;
  readonly isGlobal: boolean;
  /** It can be used above its definition. */
  readonly isHoisted?: boolean;
  readonly sets: Assignment[];
  readonly reads: Use[];
}

export interface Use extends Spot {
  readonly variable: Variable;
  readonly role: Role;
  /** For an owner: the member, and what is done with that. */
  readonly member?: { readonly name: string; readonly role: Role | 'set' };
  /** It only goes into the variable's own next value. */
  readonly feedsItself: boolean;
  /** An error here would be caught. */
  readonly isProtected: boolean;
  /** For a condition: the position at which the code that it guards ends. */
  readonly guardsUpTo?: number;
  /** For an operand: it is only tested for being equal to something. */
  readonly isEquated?: boolean;
  /** For a call. */
  args?: readonly Argument[];
  /** For a call: it is a statement, so its result is lost. */
  readonly isUnheeded?: boolean;
  /** For an argument: the name that is called. */
  givenTo?: Use;
}

export type Argument =
  | { readonly kind: 'literal'; readonly value: unknown }
  | { readonly kind: 'name' | 'call'; readonly use: Use }
  /** A `spread` may be any number of values. */
  | { readonly kind: 'other' | 'spread' };

export interface Loop {
  readonly line: number;
  readonly lastLine: number;
  readonly from: number;
  readonly to: number;
  /** How sure it is to end: it has a constant condition, some other condition, or a count or list. */
  readonly bound: 'none' | 'condition' | 'count';
  /** The positions of the names in its condition, if that compares only names and numbers and is its only way out. */
  readonly compares?: readonly number[];
}

export interface Outline {
  readonly variables: Variable[];
  readonly uses: Use[];
  readonly loops: Loop[];
  /** The modules that it loads. One whose name is computed is ''. */
  readonly imports: string[];
  /** The mistakes that only one language has. */
  readonly findings: Finding[];
  /** Outside its functions it calls, returns or exports something, or sets a field. */
  acts: boolean;
  /** It reaches its globals as a table, so their names cannot be known. */
  isDynamic: boolean;
}

/** Whether a use asks if its name has a value, as `limit or 3` and `if ring then ring() end` do. */
export function isProbe(use: Use): boolean {
  if (use.role !== 'condition' || !use.guardsUpTo) return use.role === 'probed';
  const { reads } = use.variable;
  const next = reads[reads.indexOf(use) + 1] as Use | undefined;
  return !!next && next.at < use.guardsUpTo && (next.role === 'call' || next.role === 'owner');
}

export const emptyOutline = (): Outline => ({
  variables: [],
  uses: [],
  loops: [],
  imports: [],
  findings: [],
  acts: false,
  isDynamic: false,
});

export interface BuiltInModule {
  readonly sets: readonly string[];
  readonly calls?: readonly string[];
  /** The members that it adds to the language's own tables, such as `os.pullEvent`. */
  readonly adds?: readonly string[];
  /** The globals and members that its original has and it has not, with what to do about each group. */
  readonly lacks?: readonly (readonly [names: readonly string[], advice: string])[];
}

/** What differs between the languages, for the rules that they share. */
export interface Dialect {
  readonly name: string;
  /** The globals that every script has, other than commands. */
  readonly globals: readonly string[];
  /** The globals that each of the library's own modules sets, and those that it calls. */
  readonly builtInModules: Readonly<Record<string, BuiltInModule>>;
  /** Other languages' names, each with what to use here. */
  readonly foreignNames: Readonly<Record<string, string>>;
  /** How a variable is made, before its name. */
  readonly declaration: string;
  /** What to say after an engine's error of each kind. */
  readonly advice: readonly (readonly [RegExp, string])[];
}

/** In a function with one of these, one parameter may decide whether another is needed. */
export const BRANCHES = /\b(if|and|or|while|for|switch)\b|[?&|]/;

/** A loop with one of these words may be left by it. */
export const WAY_OUT = /\b(break|return|goto|error|throw|remove)\b/;

export const chainedComparison = (line: number, and: string): Finding => ({
  kind: 'condition',
  line,
  message: `comparisons cannot be chained: the second one compares true or false. Write two, as in 1 < x ${and} x < 5`,
});

export const bareAlternative = (line: number, or: string, comparison: string, value: string): Finding => ({
  kind: 'condition',
  line,
  message: `this condition is always true, since ${value} is tested by itself. Compare again after "${or}": ${or} ${comparison} ${value}`,
});
