import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { engines, play, watch } from '../rig.js';

const open = (options) => watch(new Stage(options)).stage;
const asFile = (scene) => `data:application/json,${encodeURIComponent(JSON.stringify(scene))}`;
const nest = (depth, wrap, inner = 0) => (depth ? nest(depth - 1, wrap, wrap(inner)) : inner);

/** Loads a stage's save, as an object and as a file, and expects each to save the same again. */
async function roundTrip(stage, options) {
  const saved = await stage.save();
  let loaded;
  for (const source of [saved, asFile(saved)]) {
    loaded = watch(await Stage.load(source, options)).stage;
    expect(await loaded.save()).toEqual(saved);
  }
  return loaded;
}

/** A host component that keeps whatever it is given. */
const keeper = (kept) => ({
  properties: [
    { name: 'a', value: '' },
    { name: 'b', value: '' },
  ],
  create() {
    let state = kept;
    return { save: () => state, load: (given) => void (state ??= given) };
  },
});

test('props that are each within the size limit load, however many there are', async () => {
  const stage = open();
  const { props } = stage.spawn({ name: 'world' });
  for (const key of ['a', 'b', 'c']) props[key] = key.repeat(1_000_000);
  expect((await roundTrip(stage)).find('world').props.c).toHaveLength(1_000_000);
});

test.for([64, 300])('a prop nested to a limit of %d loads', async (valueDepth) => {
  const options = { limits: { valueDepth } };
  const stage = open(options);
  const deep = { list: nest(valueDepth, (item) => [item]), $actor: nest(valueDepth, (item) => ({ $record: item })) };
  Object.assign(stage.spawn().props, deep);
  expect({ ...(await roundTrip(stage, options)).actors[0].props }).toEqual(deep);
});

test.for(engines)('what a script wrote at the limits loads ($engine)', async (engine) => {
  const { stage, faults } = await play(engine, {
    lua: 'local v = 0 for i = 1, 64 do v = { v } end self.props.deep = v self.props.a = ("a"):rep(600000) self.props.b = self.props.a',
    js: 'let v = 0; for (let i = 0; i < 64; i++) v = [v]; self.props.deep = v; self.props.a = "a".repeat(600000); self.props.b = self.props.a',
  });
  expect(faults).toEqual([]);
  expect((await roundTrip(stage)).actors[0].props.deep).toEqual(nest(64, (item) => [item]));
});

test('the properties and states of components are not added together', async () => {
  const limits = { valueSize: 100, valueDepth: 3 };
  const state = { text: 'x'.repeat(80), deep: [[0]] };
  const stage = open({ limits, components: { One: keeper(state), Two: keeper(state) } });
  const actor = stage.spawn({ components: { One: {}, Two: {} } });
  Object.assign(actor.component('One'), { a: 'a'.repeat(100), b: 'b'.repeat(100) });
  const loaded = await roundTrip(stage, { limits, components: { One: keeper(), Two: keeper() } });
  expect(loaded.actors[0].component('One').b).toBe('b'.repeat(100));
});

test.for([
  ['stagecue/olc.lua', ['stagecue/olc.lua']],
  ['start.lua', ['lib/start.lua']],
  ['missing.lua', undefined],
  ['start', undefined],
])('a stage with init %s loads', async ([init, expected]) => {
  const loaded = await roundTrip(open({ init, modules: { 'lib/start.lua': '' } }));
  expect((await loaded.save()).init).toEqual(expected);
});

test('a prop written by hand is still held to the limits, by itself', async () => {
  const load = (props) => Stage.load({ version: 1, actors: [{ props }] }, { limits: { valueSize: 5 } });
  expect(watch(await load({ a: '12345', b: '12345' })).stage.actors[0].props.b).toBe('12345');
  await expect(load({ a: '123456' })).rejects.toThrow(/^actors\[0\].props.a: .*limits.valueSize/);
  await expect(load({ a: new Date() })).rejects.toThrow('actors[0].props: scripts cannot be given a Date');
});

test('whatever a stage accepts, its save loads and saves the same again', async () => {
  const limits = { valueSize: 30, valueDepth: 3 };
  const key = fc.constantFrom('a', 'b', '', '0', '$actor', '$record', '__proto__', 'constructor', 'toJSON');
  const text = fc.oneof(key, fc.string({ unit: 'binary', maxLength: 15 }));
  const number = fc.oneof(fc.integer({ min: -2, max: 40 }), fc.double());
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4, depthSize: 'xlarge' },
      fc.oneof(text, number, fc.constantFrom(true, null, undefined), fc.nat(3).map(BigInt)),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 2 }).map(Object.fromEntries),
    ),
  }));
  const texts = fc.array(text, { maxLength: 4 });
  const some = (model) => fc.record(model, { requiredKeys: [] });
  const looks = { x: number, y: number, heading: number, speed: number, label: fc.oneof(text, number), color: text };
  const terms = { commands: fc.option(texts), directs: fc.option(fc.boolean()) };
  const box = { width: fc.nat(40), height: fc.nat(40), solid: fc.boolean(), trigger: fc.boolean() };
  const spec = some({ ...looks, ...terms, ...box, name: key, tags: texts, space: text, sprite: fc.oneof(text, texts) });
  const change = fc.oneof(
    spec.map((given) => (stage) => stage.spawn(given)),
    some(looks).map((fields) => (_, actor) => Object.assign(actor, fields)),
    some(terms).map((given) => (_, actor) => actor.restrict(given)),
    fc.constantFrom('copy', 'pause', 'stop', 'remove').map((method) => (_, actor) => actor[method]()),
    fc.constant((stage, actor) => (stage.controlled = actor)),
    {
      weight: 6,
      arbitrary: fc.tuple(key, value).map(([name, given]) => (stage, actor) => {
        const fill = (part) =>
          typeof part === 'bigint' ? stage.actors[part] : Array.isArray(part) ? part.map(fill) : part;
        actor.props[name] = fill(given);
      }),
    },
  );
  const changes = fc.array(fc.tuple(fc.nat(), change), { maxLength: 30, size: 'max' });
  let accepted = 0;
  const property = fc.asyncProperty(changes, async (list) => {
    const stage = open({ limits });
    stage.spawnMany(2, { name: 'twin' });
    for (const [index, apply] of list) {
      try {
        apply(stage, stage.actors[index % stage.actors.length]);
        accepted++;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
      }
    }
    await roundTrip(stage, { limits });
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(accepted).toBeGreaterThan(1000);
});
