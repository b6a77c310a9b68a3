import { identifierPattern, type Language } from './actor-spec.ts';
import { Mistake } from './values/mistake.ts';
import { check } from './parameters.ts';
import { suggest } from './values/suggest.ts';
import { describe, type Value } from './values/values.ts';

export interface PropertySpec {
  name: string;
  label?: string;
  /** The default, which also gives the type. `null` is a reference to an actor; a list of numbers, a vector. */
  value: number | boolean | string | null | readonly number[];
  /** The value is an index into these, from 0. */
  options?: readonly string[];
  range?: readonly number[];
  /** `COLOR` marks a vector of red, green, blue and perhaps alpha. */
  type?: string;
  /** Marks text as the path of a file of this kind. */
  filecategory?: string;
}

/** A component's properties and ports. */
export interface DeclarationSpec {
  properties?: readonly PropertySpec[];
  inputs?: readonly { name: string }[];
  outputs?: readonly { name: string }[];
}

/** A checked declaration, as both threads hold it. */
export interface Declaration {
  readonly name: string;
  /** Its script, and that script's language; neither for a component of the host's. */
  readonly file?: string;
  readonly language?: Language;
  readonly properties: readonly PropertySpec[];
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /** What scripts may call on a component of the host's. */
  readonly methods?: readonly string[];
}

/** A property's key in its actor's tree of properties, and the name of the signal for an input. */
export const memberKey = (component: string, member: string): string => `${component}.${member}`;

const TAKEN = [
  'actor',
  'fire',
  'load',
  'start',
  'update',
  'collide',
  'save',
  'copy',
  'reload',
  'remove',
  'constructor',
  '__proto__',
];

/** Says what something lacks, and what it has instead. */
export function lacks(owner: string, kind: string, name: string, has: readonly string[]): Mistake {
  return new Mistake(
    `${owner} has no ${kind} ${describe(name)}${suggest(name, has) || ` (it has ${has.join(', ') || 'none'})`}`,
  );
}

export function propertyOf({ name, properties }: Declaration, key: string): PropertySpec {
  const found = properties.find((property) => property.name === key);
  if (found) return found;
  throw lacks(
    name,
    'property',
    key,
    properties.map((property) => property.name),
  );
}

/** Returns the value as the property holds it. A reference is an actor, or nothing. */
export function checkProperty(
  component: string,
  { name, value: model, options, range, type }: PropertySpec,
  value: unknown,
): Value {
  const refuse = (expected: string): never => {
    throw new Mistake(`${component}: ${name} must be ${expected}, got ${describe(value)}`);
  };
  if (model === null)
    return value === null || value === undefined ? undefined : typeof value === 'bigint' ? value : refuse('an actor');
  if (typeof model === 'object') {
    const lengths = type?.toUpperCase() === 'COLOR' ? [3, 4] : [model.length];
    const fits = Array.isArray(value) && lengths.includes(value.length) && value.every((part) => Number.isFinite(part));
    return fits ? [...(value as number[])] : refuse(`a list of ${lengths.join(' or ')} numbers`);
  }
  check(component, name, typeof model as 'number' | 'boolean' | 'string', value);
  if (options && !Object.hasOwn(options, value as number))
    refuse(`one of ${options.map((option, i) => `${i} (${option})`).join(', ')}`);
  if (range && ((value as number) < range[0] || (value as number) > range[1]))
    refuse(`from ${range[0]} to ${range[1]}`);
  return value as Value;
}

export function toDeclaration(
  name: string,
  { properties = [], inputs = [], outputs = [] }: DeclarationSpec,
): Declaration {
  const namesOf = (kind: string, list: readonly { name: string }[], others: string[]): string[] => {
    check(name, kind, 'list', list);
    return list.map((item, index) => {
      const key = item?.name;
      const taken = others.includes(key) || list.slice(0, index).some((earlier) => earlier.name === key);
      if (typeof key === 'string' && identifierPattern.test(key) && !taken) return key;
      throw new Mistake(
        `${name}: ${kind}[${index}] cannot be called ${describe(key)}${taken ? ': that name is taken' : ''}`,
      );
    });
  };
  const propertyNames = namesOf('properties', properties, TAKEN);
  for (const property of properties) {
    const { value, options, range } = property;
    const what = `${name}: ${property.name}`;
    if (value === undefined || (typeof value === 'object' && value && !Array.isArray(value)))
      throw new Mistake(`${what} needs a value, which gives its type`);
    if ((options ?? range) && typeof value !== 'number')
      throw new Mistake(`${what} has options or a range, so its value must be a number`);
    if (range && !(range.length === 2 && range[0] <= range[1]))
      throw new Mistake(`${what}: range must be [least, most]`);
    checkProperty(name, property, value);
  }
  return {
    name,
    properties: structuredClone(properties),
    inputs: namesOf('inputs', inputs, [...TAKEN, ...propertyNames]),
    outputs: namesOf('outputs', outputs, []),
  };
}
