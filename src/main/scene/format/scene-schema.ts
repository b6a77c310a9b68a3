import * as v from 'valibot';
import { actorOptions } from '../../../shared/actor-spec.ts';
import { parseParameters } from '../../../shared/parameters.ts';
import { dialects, SCENE_VERSION } from './scene-format.ts';

export const text = v.string('text');
export const number = v.pipe(v.number('a number'), v.finite('a number'));
export const boolean = v.boolean('true or false');
export const positive = v.pipe(number, v.gtValue(0, 'a number above 0'));
export const list = (item: v.GenericSchema): v.GenericSchema<unknown[]> => v.array(item, 'a list');
const isNotList = v.custom<Record<string, unknown>>((value) => !Array.isArray(value), 'a record');
export const record = (item: v.GenericSchema): v.GenericSchema =>
  v.pipe(isNotList, v.record(v.string(), item, 'a record'));
export const object = (entries: v.ObjectEntries): v.GenericSchema =>
  v.pipe(isNotList, v.strictObject(entries, 'a record'));
export const oneOf = (choices: string[]): v.GenericSchema =>
  v.picklist(choices, choices.map((choice) => `"${choice}"`).join(' or '));

const byType: Record<string, v.GenericSchema> = {
  string: text,
  text: v.union([text, number], 'text'),
  strings: list(text),
  sprite: v.union([text, list(text)], 'text or a list of four'),
  number,
  positive,
  amount: v.pipe(number, v.minValue(0, 'a number, 0 or more')),
  fraction: v.pipe(number, v.minValue(0, 'a number from 0 to 1'), v.maxValue(1, 'a number from 0 to 1')),
  boolean,
  record: record(v.unknown()),
};

const inline = object({ language: oneOf(['lua', 'js', 'ts']), source: text, name: v.optional(text) });
const oneScript = v.union([text, inline], 'a path or { language, source }');
const script = v.union([text, inline, list(oneScript)], 'a path, { language, source }, or a list of them');

const whole = v.pipe(number, v.integer('a whole number'));
const reference = v.union([text, whole], "an actor's name or index");

const saved = object({
  state: v.optional(oneOf(['paused', 'stopped'])),
  finished: v.optional(list(oneOf(['lua', 'js']))),
  spawns: v.optional(v.pipe(whole, v.minValue(0, 'a whole number, 0 or more'))),
  random: object({ key: whole, starts: whole, streams: record(v.pipe(list(whole), v.length(2, 'a key and a count'))) }),
  object: v.optional(whole),
  components: v.optional(record(v.unknown())),
});

const wire = object({
  from: object({ actor: reference, component: text, output: text }),
  to: object({ actor: reference, component: text, input: text }),
});

const actor = object({
  ...Object.fromEntries(
    parseParameters(actorOptions).map(({ name, type }) => [name, v.optional(byType[type] ?? v.unknown())]),
  ),
  script: v.optional(script),
  components: v.optional(record(record(v.unknown()))),
  saved: v.optional(saved),
});

const tile = v.pipe(whole, v.minValue(0, 'from 0 to 65535'), v.maxValue(65535, 'from 0 to 65535'));
const drawnLevel = object({
  map: v.optional(list(text)),
  tiles: v.optional(list(list(tile))),
  tileSize: v.optional(positive),
  tileHeight: v.optional(positive),
  left: v.optional(whole),
  top: v.optional(whole),
  scenery: v.optional(text),
  painted: v.optional(list(v.pipe(list(whole), v.length(2, 'a place and an id')))),
  file: v.optional(text),
  solid: v.optional(v.union([text, list(text)], 'the name of a property or layer, or a list of them')),
  solidShapes: v.optional(boolean),
  actorLayer: v.optional(text),
  project: v.optional(text),
});

const index = v.optional(v.pipe(whole, v.minValue(0, 'a whole number, 0 or more')));
const count = v.optional(v.pipe(whole, v.minValue(1, 'a whole number above 0')));
const frames = list(v.union([index.wrapped, text], "a frame's index from 0, or its name"));
const animation = object({ frames: v.optional(frames), row: index, from: index, to: index, fps: v.optional(positive) });
const sheet = object({
  image: v.optional(text),
  file: v.optional(text),
  frameWidth: count,
  frameHeight: count,
  columns: count,
  rows: count,
  margin: index,
  spacing: index,
  fps: v.optional(positive),
  scale: v.optional(positive),
  rotation: v.optional(oneOf(['none', 'flip', 'full'])),
  animations: v.optional(record(v.union([frames, animation], 'a list of frames, { row } or { from, to }'))),
});

const cells = v.pipe(whole, v.minValue(1, 'a whole number above 0'));
const range = v.optional(v.pipe(list(number), v.length(2, 'two numbers, such as [0, 100]')));
const field = object({
  columns: cells,
  rows: cells,
  cellSize: positive,
  fill: v.optional(number),
  values: v.optional(list(number)),
  color: v.optional(text),
  range,
});
const parameter = v.union(
  [number, object({ value: number, range, step: v.optional(positive) })],
  'a number, or { value, range }',
);

export const sceneSchema = object({
  $schema: v.optional(text),
  version: v.picklist([1, SCENE_VERSION], `1 or ${SCENE_VERSION}`),
  seed: v.optional(number),
  lua: v.optional(oneOf(['5.3', '5.4'])),
  level: v.optional(v.union([text, drawnLevel], 'the path of a Tiled map, { file, solid } or { map, tileSize }')),
  wrap: v.optional(object({ width: positive, height: positive })),
  order: v.optional(oneOf(['oldest', 'shuffled'])),
  fields: v.optional(record(field)),
  parameters: v.optional(record(parameter)),
  resumable: v.optional(boolean),
  time: v.optional(byType.amount),
  init: v.optional(v.union([text, list(text)], 'a path, or a list of them')),
  components: v.optional(list(text)),
  wires: v.optional(list(wire)),
  controlled: v.optional(reference),
  setup: v.optional(script),
  modules: v.optional(list(text)),
  compat: v.optional(list(oneOf(dialects))),
  sprites: v.optional(record(v.union([text, sheet], 'the path of a JSON file, or { image, frameWidth, frameHeight }'))),
  sounds: v.optional(record(text)),
  actors: v.optional(list(actor)),
  saved: v.optional(record(v.unknown())),
  counts: v.optional(object({ actors: whole, names: list(v.strictTuple([text, whole], 'a name and a count')) })),
  progress: v.optional(object({ version: whole, data: text, check: whole })),
  files: v.optional(record(text)),
});
