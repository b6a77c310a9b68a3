import * as v from 'valibot';
import { actorOptions } from '../../shared/actor-spec.ts';
import { parseParameters } from '../../shared/parameters.ts';
import { SCENE_VERSION } from './scene-format.ts';

export const text = v.string('text');
export const number = v.pipe(v.number('a number'), v.finite('a number'));
export const boolean = v.boolean('true or false');
export const positive = v.pipe(number, v.gtValue(0, 'a number above 0'));
export const list = <T extends v.GenericSchema>(item: T) => v.array(item, 'a list');
const isNotList = v.custom<Record<string, unknown>>((value) => !Array.isArray(value), 'a record');
export const record = <T extends v.GenericSchema>(item: T) => v.pipe(isNotList, v.record(v.string(), item, 'a record'));
export const object = <T extends v.ObjectEntries>(entries: T) => v.pipe(isNotList, v.strictObject(entries, 'a record'));
export const oneOf = (choices: string[]) => v.picklist(choices, choices.map((choice) => `"${choice}"`).join(' or '));

const byType: Record<string, v.GenericSchema> = {
  string: text,
  text: v.union([text, number], 'text'),
  strings: list(text),
  number,
  positive,
  amount: v.pipe(number, v.minValue(0, 'a number, 0 or more')),
  boolean,
  record: record(v.unknown()),
};

const inline = object({ language: oneOf(['lua', 'js']), source: text, name: v.optional(text) });
const oneScript = v.union([text, inline], 'a path or { language, source }');
const script = v.union([text, inline, list(oneScript)], 'a path, { language, source }, or a list of them');

const actor = object({
  ...Object.fromEntries(
    parseParameters(actorOptions).map(({ name, type }) => [name, v.optional(byType[type] ?? v.unknown())]),
  ),
  script: v.optional(script),
  sprite: v.optional(v.union([text, list(text)], 'text or a list of four')),
});

const drawnLevel = object({ map: list(text), tileSize: v.optional(positive) });

export const dialects = ['olc', 'computercraft'];

export const sceneSchema = object({
  $schema: v.optional(text),
  version: v.literal(SCENE_VERSION, String(SCENE_VERSION)),
  seed: v.optional(number),
  lua: v.optional(oneOf(['5.3', '5.4'])),
  level: v.optional(v.union([text, drawnLevel], 'the path of a Tiled map, or { map, tileSize }')),
  setup: v.optional(script),
  modules: v.optional(list(text)),
  compat: v.optional(list(oneOf(dialects))),
  actors: v.optional(list(actor)),
  files: v.optional(record(text)),
});
