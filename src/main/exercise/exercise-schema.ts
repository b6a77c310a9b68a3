import * as v from 'valibot';
import { defaultLimits } from '../../shared/values/limits.ts';
import { boolean, list, number, object, oneOf, positive, record, text } from '../scene/format/scene-schema.ts';
import { EXERCISE_VERSION } from './exercise-format.ts';

const LONGEST = 3600;
const MOST_WORLDS = 100;
const MOST_SEEDS = 100;

const some = (item: v.GenericSchema, most: number): v.GenericSchema => {
  const expected = `a list of 1 to ${most}`;
  return v.pipe(list(item), v.minLength(1, expected), v.maxLength(most, expected));
};
const amount = v.pipe(number, v.minValue(0, 'a number, 0 or more'));
const inline = object({ language: oneOf(['lua', 'js', 'ts']), source: text, name: v.optional(text) });
const script = v.union([text, inline], 'a path or { language, source }');
const scripts = v.union([text, inline, list(script)], 'a path, { language, source }, or a list of them');

const key = v.union(
  [text, object({ key: text, at: v.optional(amount), hold: v.optional(positive) })],
  'the name of a key, or { key, at, hold }',
);
const inputs = {
  seeds: v.optional(some(number, MOST_SEEDS)),
  answers: v.optional(list(v.union([text, number], 'text or a number'))),
  keys: v.optional(list(key)),
};
const world = object({
  scene: v.union([text, record(v.unknown())], 'a path or a scene'),
  name: v.optional(text),
  hidden: v.optional(boolean),
  ...inputs,
});

export const exerciseSchema = object({
  $schema: v.optional(text),
  version: v.literal(EXERCISE_VERSION, String(EXERCISE_VERSION)),
  title: v.optional(text),
  task: v.optional(text),
  hints: v.optional(list(text)),
  worlds: some(v.union([text, world], 'a path or { scene }'), MOST_WORLDS),
  learner: text,
  check: script,
  starter: v.optional(scripts),
  model: v.optional(scripts),
  hideGoal: v.optional(boolean),
  commands: v.optional(list(text)),
  forbid: v.optional(list(text)),
  directs: v.optional(boolean),
  modules: v.optional(list(text)),
  init: v.optional(v.union([text, list(text)], 'a path, or a list of them')),
  seconds: v.optional(v.pipe(positive, v.maxValue(LONGEST, `at most ${LONGEST}`))),
  ...inputs,
  limits: v.optional(object(Object.fromEntries(Object.keys(defaultLimits).map((name) => [name, v.optional(amount)])))),
  lua: v.optional(oneOf(['5.3', '5.4'])),
  files: v.optional(record(text)),
});
