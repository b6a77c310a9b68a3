import { Mistake } from './values/mistake.ts';
import { check, checkKeys, checkParameter, type ParameterType, parseParameters } from './parameters.ts';
import { describe } from './values/values.ts';

export type Language = 'lua' | 'js';

/** A script's text. `name` is the file that its faults give. */
export interface Script {
  language: Language;
  source: string;
  name?: string;
}

/** The options of `spawn`. All are optional. */
export interface ActorSpec {
  /** What `find` looks for. Default `actor1`, `actor2` and so on. */
  name?: string;
  /** Grows to the right. Default 0. */
  x?: number;
  /** Grows downward. Default 0. */
  y?: number;
  /** Degrees clockwise from +x. Default 0. */
  heading?: number;
  /** Units a second. Default 100. */
  speed?: number;
  /** Degrees a second. Default 90. */
  turnSpeed?: number;
  /** Data that the host and every script can read and write. */
  props?: Record<string, unknown>;
  /** One script, or several that run side by side. A text names a file of the `modules` option. */
  script?: Script | string | readonly (Script | string)[];
  /** One more script variable that holds this actor, beside `self`. */
  identifier?: string;
  /** What `nearby` filters by. */
  tags?: readonly string[];
  /** The box, centred on the position. Without one the actor is a point. */
  width?: number;
  height?: number;
  /** Its box stops other actors. */
  solid?: boolean;
  /** Its box raises `enter` and `leave`. */
  trigger?: boolean;
  /** What a renderer draws: a shape, a character, or an image. A list gives left, up, right and down. */
  sprite?: string | readonly string[];
  /** Text that a renderer draws beside it. */
  label?: string;
  /** A CSS colour for its shape and trail. */
  color?: string;
  /** A renderer draws the path it has taken. */
  trail?: boolean;
  /** Component names to the properties that differ from their defaults. A reference is an actor, or its name. */
  components?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** It senses and collides only with actors of the same space. Default ''. */
  space?: string;
  /** Actors that name the same realm share their globals. */
  realm?: string;
  /** Its scripts get a worker to themselves. */
  dedicated?: boolean;
  /** The only commands that its scripts may use. `print`, reads and tasks are always allowed. */
  commands?: readonly string[];
  /** Whether its scripts may command and change other actors. Default true. */
  directs?: boolean;
}

export const actorOptions = {
  name: 'string?',
  x: 'number?',
  y: 'number?',
  heading: 'number?',
  speed: 'positive?',
  turnSpeed: 'positive?',
  props: 'record?',
  script: 'any',
  identifier: 'string?',
  tags: 'strings?',
  width: 'amount?',
  height: 'amount?',
  solid: 'boolean?',
  trigger: 'boolean?',
  sprite: 'any',
  label: 'text?',
  color: 'string?',
  trail: 'boolean?',
  components: 'record?',
  space: 'string?',
  realm: 'string?',
  dedicated: 'boolean?',
  commands: 'strings?',
  directs: 'boolean?',
} as const satisfies Record<keyof ActorSpec, ParameterType>;

export const defaultName = (serial: number): string => `actor${serial}`;
export const defaultSpeed = 100;
export const defaultTurnSpeed = 90;
export const identifierPattern = /^[A-Za-z_]\w*$/;

/** The options that can be assigned later, on a handle. */
export const assignableFields: readonly string[] = [
  'x',
  'y',
  'heading',
  'speed',
  'turnSpeed',
  'sprite',
  'label',
  'color',
];

const optionNames = Object.keys(actorOptions);
const options = new Map(parseParameters(actorOptions).map((option) => [option.name, option]));

/** Returns one option's value as an actor takes it. */
export function checkOption(owner: string, key: string, value: unknown): unknown {
  const isSprite = typeof value === 'string' || (Array.isArray(value) && value.length === 4);
  if (key === 'sprite' && value !== undefined && value !== null) {
    if (!isSprite) throw new Mistake(`${owner}: sprite must be text or a list of four, got ${describe(value)}`);
    check(owner, key, 'strings', [value].flat());
  }
  return checkParameter(owner, options.get(key)!, value) ?? undefined;
}

export function checkAssignment(owner: string, field: string, value: unknown): unknown {
  if (assignableFields.indexOf(field) < 5) check(owner, field, 'number', value);
  return checkOption(owner, field, value);
}

/** Checks the `script` option, and returns it as a list. */
export function checkScripts(owner: string, option: unknown): (Script | string)[] {
  const scripts = (Array.isArray(option) ? option : [option]) as (Script | string)[];
  for (const script of scripts) {
    if (typeof script === 'string') continue;
    checkKeys(`${owner}: script`, script, ['language', 'source', 'name']);
    if (script.language !== 'lua' && script.language !== 'js') {
      throw new Mistake(`${owner}: script.language must be "lua" or "js", got ${describe(script.language)}`);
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
  if ((spec.solid || spec.trigger) && !(spec.width && spec.height)) {
    throw new Mistake(`spawn: a ${spec.solid ? 'solid' : 'trigger'} actor needs a width and a height`);
  }
  if (spec.solid && spec.trigger) throw new Mistake('spawn: an actor is solid or a trigger, not both');
  return spec;
}

export function languageOf(file: string): Language | undefined {
  return /\.lua$/i.test(file) ? 'lua' : /\.m?js$/i.test(file) ? 'js' : undefined;
}
