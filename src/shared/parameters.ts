import { directions } from './geometry/angles.ts';
import { easingNames } from './geometry/easings.ts';
import { Mistake } from './values/mistake.ts';
import { suggest } from './values/suggest.ts';
import { describe, findForeign, isRecord } from './values/values.ts';

interface Rule {
  readonly expected: string;
  readonly test: (value: unknown) => boolean;
  readonly choices?: readonly string[];
}

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isString = (value: unknown): value is string => typeof value === 'string';
/** A fade that adds or takes away small steps misses 0 or 1 by a rounding error. */
const snap = (value: number): number => (Math.abs(value - Math.round(value)) < 1e-9 ? Math.round(value) + 0 : value);
const oneOf = (choices: readonly string[]): Rule => ({
  expected: `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`,
  test: (value) => choices.includes(value as string),
  choices,
});

export const parameterRules = {
  number: { expected: 'a number', test: isNumber },
  integer: { expected: 'a whole number', test: Number.isInteger },
  amount: { expected: 'a number, 0 or more', test: (value) => isNumber(value) && value >= 0 },
  positive: { expected: 'a number above 0', test: (value) => isNumber(value) && value > 0 },
  fraction: {
    expected: 'a number from 0 to 1',
    test: (value) => isNumber(value) && Math.abs(snap(value) - 0.5) <= 0.5,
  },
  count: { expected: 'a whole number above 0', test: (value) => Number.isInteger(value) && (value as number) > 0 },
  string: { expected: 'text', test: isString },
  text: { expected: 'text', test: (value) => isString(value) || isNumber(value) },
  strings: { expected: 'a list of texts', test: (value) => Array.isArray(value) && value.every(isString) },
  sprite: {
    expected: 'text or a list of four',
    test: (value) => isString(value) || (Array.isArray(value) && value.length === 4 && value.every(isString)),
  },
  boolean: { expected: 'true or false', test: (value) => typeof value === 'boolean' },
  actor: { expected: 'an actor', test: (value) => typeof value === 'bigint' },
  actorOrTag: { expected: 'an actor or a tag', test: (value) => typeof value === 'bigint' || isString(value) },
  target: {
    expected: "an actor, an actor's name, or a point with x and y",
    test: (value) =>
      typeof value === 'bigint' || isString(value) || (isRecord(value) && isNumber(value.x) && isNumber(value.y)),
  },
  goal: {
    expected: 'a number for x, an actor, or a point with x and y',
    test: (value) =>
      typeof value === 'bigint' || isNumber(value) || (isRecord(value) && isNumber(value.x) && isNumber(value.y)),
  },
  actors: {
    expected: 'a list of actors',
    test: (value) => Array.isArray(value) && value.every((each) => typeof each === 'bigint'),
  },
  list: { expected: 'a list', test: Array.isArray },
  // An empty Lua table is as much a record as a list.
  record: { expected: 'a record', test: (value) => isRecord(value) || (Array.isArray(value) && !value.length) },
  any: { expected: 'a value', test: () => true },
  function: { expected: 'a function', test: (value) => describe(value) === 'a function' },
  direction: oneOf(directions),
  easing: oneOf(easingNames),
} satisfies Record<string, Rule>;

export type TypeName = keyof typeof parameterRules;
/** A trailing `?` makes a parameter optional. */
export type ParameterType = TypeName | `${TypeName}?`;

export interface Parameter {
  readonly name: string;
  readonly type: TypeName;
  readonly optional: boolean;
  /** It takes every finite number from this one up, as it is. NaN if it does not. */
  readonly least: number;
}

const LEAST: Partial<Record<TypeName, number>> = {
  number: -Number.MAX_VALUE,
  any: -Number.MAX_VALUE,
  amount: 0,
  positive: Number.MIN_VALUE,
};

export function parseParameters(params: Readonly<Record<string, ParameterType>>): Parameter[] {
  return Object.entries(params).map(([name, written]) => {
    const type = written.replace(/\?$/, '') as TypeName;
    return { name, type, optional: type !== written || type === 'any', least: LEAST[type] ?? NaN };
  });
}

/** Returns the value as its parameter takes it, or throws `owner: name must be …, got …`. */
export function checkParameter(
  owner: string,
  { name, type, optional }: Omit<Parameter, 'least'>,
  value: unknown,
): unknown {
  if (optional && (value === undefined || value === null)) return type === 'any' ? value : undefined;
  const rule: Rule = parameterRules[type];
  if (!rule.test(value)) {
    const near = rule.choices && isString(value) ? suggest(value, rule.choices) : '';
    throw new Mistake(`${owner}: ${name} must be ${rule.expected}, got ${describe(value)}${near}`);
  }
  if (type === 'text') return String(value);
  if (type === 'fraction') return snap(value as number);
  if (type === 'record' && Array.isArray(value)) return {};
  if (type === 'any' || type === 'list' || type === 'record') {
    const foreign = findForeign(value);
    if (foreign) throw new Mistake(`${owner}: ${name} cannot hold ${describe(foreign[0])}`);
  }
  return value;
}

export function check(owner: string, name: string, type: TypeName, value: unknown): void {
  checkParameter(owner, { name, type, optional: false }, value);
}

/** Checks that `options` is a record with no key outside `known`. */
export function checkKeys(owner: string, options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) throw new Mistake(`${owner}: expected a record of options, got ${describe(options)}`);
  for (const key of Object.keys(options)) {
    if (!known.includes(key)) throw new Mistake(`${owner}: unknown option ${describe(key)}${suggest(key, known)}`);
  }
}
