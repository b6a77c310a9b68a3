import { actorFields, type FieldName, fieldNames, fieldSpec, type FieldValues } from './actor-fields.ts';
import { Mistake } from './values/mistake.ts';
import { check, checkKeys, checkParameter, type ParameterType, parseParameters } from './parameters.ts';
import { describe } from './values/values.ts';

/** The languages that have engines. TypeScript runs as JavaScript. */
export type Language = 'lua' | 'js';

/** A script's text. `name` is the file that its faults give. */
export interface Script {
  language: Language | 'ts';
  source: string;
  name?: string;
}

/** The options of `spawn`. All are optional. */
export interface ActorSpec extends Partial<FieldValues> {
  /** What `find` looks for. Default `actor1`, `actor2` and so on. */
  name?: string;
  /** Data that the host and every script can read and write. */
  props?: Record<string, unknown>;
  /** One script, or several that run side by side. A text names a file of the `modules` option. */
  script?: Script | string | readonly (Script | string)[];
  /** One more script variable that holds this actor, beside `self`. */
  identifier?: string;
  /** Component names to the properties that differ from their defaults. A reference is an actor, or its name. */
  components?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** Actors that name the same realm share their globals. */
  realm?: string;
  /** Its scripts get a worker to themselves. */
  dedicated?: boolean;
  /** The only commands that its scripts may use. `print`, reads and tasks are always allowed. */
  commands?: readonly string[];
  /** Whether its scripts may command and change other actors. Default true. */
  directs?: boolean;
}

/** The options of `spawn` that say how an actor's scripts run. */
export interface ScriptOptions extends Pick<ActorSpec, 'identifier' | 'realm' | 'dedicated' | 'commands' | 'directs'> {
  /** The commands, reads too, that an exercise forbids. Only a learner's actor has this list, and all that it spawns. */
  forbids?: readonly string[];
  /** It is an exercise's check, and hears nothing from a learner's scripts. */
  sealed?: true;
}

export const actorOptions = {
  name: 'string?',
  ...(Object.fromEntries(fieldNames.map((name) => [name, `${actorFields[name].type}?`])) as Record<
    FieldName,
    ParameterType
  >),
  props: 'record?',
  script: 'any',
  identifier: 'string?',
  components: 'record?',
  realm: 'string?',
  dedicated: 'boolean?',
  commands: 'strings?',
  directs: 'boolean?',
} as const satisfies Record<keyof ActorSpec, ParameterType>;

export const defaultName = (serial: number): string => `actor${serial}`;
export const identifierPattern = /^[A-Za-z_]\w*$/;

const optionNames = Object.keys(actorOptions);
const options = new Map(parseParameters(actorOptions).map((option) => [option.name, option]));

/** Returns one option's value as an actor takes it. */
export function checkOption(owner: string, key: string, value: unknown): unknown {
  return checkParameter(owner, options.get(key)!, value) ?? undefined;
}

/** Returns the value as the field takes it. Only a field with no initial value can be emptied. */
export function checkAssignment(owner: string, field: FieldName, value: unknown): unknown {
  const { type, initial } = fieldSpec(field);
  if (initial !== undefined) check(owner, field, type, value);
  return checkOption(owner, field, value);
}

export function checkBox(owner: string, { solid, trigger, width, height }: Partial<FieldValues>): void {
  if ((solid || trigger) && !(width && height))
    throw new Mistake(`${owner}: a ${solid ? 'solid' : 'trigger'} actor needs a width and a height`);
  if (solid && trigger) throw new Mistake(`${owner}: an actor is solid or a trigger, not both`);
}

/** Checks the `script` option, and returns it as a list. */
export function checkScripts(owner: string, option: unknown): (Script | string)[] {
  const scripts = (Array.isArray(option) ? option : [option]) as (Script | string)[];
  for (const script of scripts) {
    if (typeof script === 'string') continue;
    checkKeys(`${owner}: script`, script, ['language', 'source', 'name']);
    if (!['lua', 'js', 'ts'].includes(script.language)) {
      throw new Mistake(`${owner}: script.language must be "lua", "js" or "ts", got ${describe(script.language)}`);
    }
    check(owner, 'script.source', 'string', script.source);
    if (script.name !== undefined) check(owner, 'script.name', 'string', script.name);
  }
  return scripts;
}

/** Returns a checked copy of a spec whose props are already crossing values. */
export function checkActorSpec(given: unknown): ActorSpec {
  checkKeys('spawn', given, optionNames);
  const checked: Record<string, unknown> = {};
  for (const key of Object.keys(given as object)) {
    const option = checkOption('spawn', key, (given as Record<string, unknown>)[key]);
    if (option !== undefined) checked[key] = option;
  }
  const spec = checked as ActorSpec;
  if (spec.script !== undefined) checkScripts('spawn', spec.script);
  if (spec.identifier !== undefined && !identifierPattern.test(spec.identifier)) {
    throw new Mistake(`spawn: identifier must be a variable name, got ${describe(spec.identifier)}`);
  }
  if (spec.dedicated && spec.realm !== undefined) {
    throw new Mistake('spawn: a dedicated actor has a worker to itself, so it cannot share a realm');
  }
  checkBox('spawn', spec);
  return spec;
}

export const isTypeScript = (file: string): boolean => /(?<!\.d)\.m?ts$/i.test(file);

export function languageOf(file: string): Language | undefined {
  return /\.lua$/i.test(file) ? 'lua' : /\.m?js$/i.test(file) || isTypeScript(file) ? 'js' : undefined;
}

/** The `language` of a script that is this file. */
export const scriptLanguageOf = (file: string): Script['language'] | undefined =>
  isTypeScript(file) ? 'ts' : languageOf(file);
