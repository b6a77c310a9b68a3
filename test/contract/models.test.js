import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { engines, load, setUp, watch } from '../rig.js';

const [lua] = engines;
const grass = { columns: 3, rows: 2, cellSize: 10 };

test.for(engines)('takeField gives each unit to one caller, and changes add up ($engine)', async (engine) => {
  const rig = setUp(engine, { workers: 2, fields: { grass: { ...grass, fill: 7 }, dung: grass } });
  for (let i = 0; i < 10; i++) rig.spawn('changeField("dung", 1); print(takeField("grass", 2))');
  await rig.finish();
  expect(rig.texts).toEqual(['2', '2', '2', '1', '0', '0', '0', '0', '0', '0']);
  expect([...rig.stage.field('grass').values]).toEqual([0, 7, 7, 7, 7, 7]);
  expect(rig.stage.field('dung').values[0]).toBe(10);
});

test('a shuffled order gives each actor its turn at being first, the same for any number of workers', async () => {
  const winners = async (options) => {
    const rig = setUp(lua, { order: 'shuffled', fields: { grass }, ...options });
    rig.spawn('while true do wait(0.05) fillField("grass", 1) wait(0.05) end');
    for (const name of 'abcd')
      rig.spawn(`while true do wait(0.1) if takeField("grass", 1) > 0 then print("${name}") end end`);
    await rig.stage.advance(4);
    return rig.texts.join('');
  };
  const first = await winners({ workers: 1 });
  expect([first.length, new Set(first).size]).toEqual([40, 4]);
  expect(await winners({ workers: 3 })).toBe(first);
  expect(await winners({ seed: 2 })).not.toBe(first);
  expect(await winners({ order: 'oldest' })).toBe('a'.repeat(40));
});

test("scripts see the host's writes and parameters, and what is no number is reported", async () => {
  const rig = setUp(lua, { fields: { grass }, parameters: { rate: { value: 1, range: [0, 2] } } });
  rig.spawn('while true do print(getField("grass", 25, 15), sumField("grass"), getParameter("rate")) wait(0) end');
  await rig.stage.advance(1 / 60);
  Object.assign(rig.stage.field('grass').values, { 1: NaN, 5: 4 });
  rig.stage.setParameter('rate', 5);
  await rig.stage.advance(1 / 60);
  expect(rig.texts).toEqual(['0 0 1', '4 4 5']);
  expect(rig.stage.parameters).toEqual({ rate: { value: 5, range: [0, 5] } });
  expect(rig.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/NaN to cell 1 of the field "grass"/),
  ]);
  expect(() => rig.stage.field('gras')).toThrow('did you mean "grass"');
  expect(() => rig.stage.setParameter('constructor', 1)).toThrow('no parameter "constructor"');
});

test("a worker's copy of a field follows any run of commands, and diffusion keeps the total", async () => {
  const command = fc.oneof(
    fc.tuple(fc.constantFrom('setField', 'changeField'), fc.nat(9), fc.nat(29), fc.nat(19)),
    fc.tuple(fc.constantFrom('fillField', 'growField', 'takeField'), fc.nat(9)),
    fc.tuple(fc.constantFrom('diffuseField', 'decayField'), fc.constantFrom(0, 0.3, 1)),
  );
  const rig = setUp(lua, { workers: 2, wrap: { width: 30, height: 500 }, fields: { grass } });
  const { values } = rig.stage.field('grass');
  const source = (commands) => commands.map(([name, ...args]) => `${name}("grass", ${args})`).join(' ');
  const reader = rig.spawn(
    'on("read", function() local all = {} for i = 0, 5 do all[i + 1] = getField("grass", i % 3 * 10, i // 3 * 10) end self.props.seen = all end)',
  );
  const total = () => values.reduce((sum, value) => sum + value);
  const run = async (...scripts) => {
    const actors = scripts.map((script) => rig.spawn(source(script)));
    await rig.finish();
    for (const actor of actors) actor.remove();
  };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(command), { maxLength: 3 }), async (scripts) => {
      await run(...scripts);
      reader.send('read');
      await rig.stage.advance(1 / 60);
      expect([...reader.props.seen]).toEqual([...values]);
      const before = total();
      await run([['diffuseField', 0.7]]);
      expect(total()).toBeCloseTo(before, 9);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.for([undefined, { width: 900, height: 700 }])('findNearest is the first of nearby, with wrap %o', async (wrap) => {
  const rig = setUp(lua, { wrap });
  const spots = fc.sample(fc.tuple(fc.nat(900), fc.nat(700)), { seed: 1, numRuns: 700, unbiased: true });
  rig.stage.spawnMany(600, (i) => ({ x: spots[i][0], y: spots[i][1], tags: [i % 20 ? 'common' : 'rare'] }));
  const script = `for _, tag in ipairs({ "common", "rare" }) do for _, radius in ipairs({ 20, 90, 5000 }) do
    print(findNearest(tag, radius) == nearby(radius, tag)[1]) end end`;
  for (const [x, y] of [...spots.slice(680), [4000, 0]]) rig.spawn(script, { x, y, tags: ['common'] });
  await rig.finish();
  expect(rig.texts).toEqual(Array(21 * 6).fill('true'));
});

test('names stay short and distinct for any number of generations', async () => {
  const cell = 'print(self.name) wait(0) spawn({ script = "cell.lua" }) remove()';
  const rig = setUp(lua, { modules: { 'cell.lua': cell } });
  rig.spawn('for i = 1, 5 do spawn({ script = "cell.lua" }) end', { name: 'a' });
  await rig.stage.advance(200 / 60);
  expect(rig.texts.slice(4, 6)).toEqual(['a.5', 'a.1.1']);
  expect(new Set(rig.texts).size).toBe(1000);
  expect(Math.max(...rig.texts.map(({ length }) => length))).toBeLessThan(45);
});

test('a long series is thinned evenly, while the event gives every point', async () => {
  const rig = setUp(lua, { commandCap: 10_000 });
  let heard = 0;
  rig.stage.on('plot', () => heard++);
  rig.spawn('for i = 0, 9001 do plotValue("n", i) end');
  await rig.finish();
  const [{ name, values, count }] = rig.stage.series;
  expect([name, count, heard]).toEqual(['n', 9002, 9002]);
  expect(values).toEqual([...Array.from({ length: 1126 }, (_, i) => i * 8), 9001]);
});

test('a save holds the fields, the parameters and the series', async () => {
  const scene = { fields: { grass, bare: { ...grass, fill: 2 } }, parameters: { rate: { value: 1, range: [0, 2] } } };
  const rig = await load(lua, scene, { parameters: { rate: 3 } });
  const actor = rig.spawn('randomizeField("grass", 0, 1) plotValue("n", 4)');
  await rig.finish();
  actor.remove();
  const copy = watch(await Stage.load(JSON.parse(JSON.stringify(await rig.stage.save()))));
  const state = ({ stage }) => [stage.field('grass'), stage.field('bare'), stage.parameters, stage.series];
  expect(state(copy)).toEqual(state(rig));
  const before = [...rig.stage.field('grass').values];
  for (const each of [rig, copy]) {
    each.spawn('randomizeField("grass", 0, 1)');
    await each.finish();
  }
  expect(state(copy)).toEqual(state(rig));
  expect([...rig.stage.field('grass').values]).not.toEqual(before);
});

test.for([
  [{ fields: { grass: { ...grass, colums: 3 } } }, /colums.*did you mean "columns"/],
  [{ fields: { grass: { ...grass, rows: 1e9 } } }, /fields\.grass: .*4194304 cells/],
  [{ fields: { grass: { ...grass, values: [1] } } }, /values must list 6 numbers/],
  [{ parameters: { n: { value: 5, range: [0, 2] } } }, /parameters\.n: .*from 0 to 2, got 5/],
  [{ parameters: { n: { value: 1, range: [2, 0] } } }, /the lower one first/],
  [{ parameters: { n: { value: '1' } } }, /value.* must be a number/],
])('a stage and a scene both refuse %j', async ([options, message]) => {
  expect(() => new Stage(options)).toThrow(message);
  await expect(Stage.load({ version: 1, ...options })).rejects.toThrow(message);
});
