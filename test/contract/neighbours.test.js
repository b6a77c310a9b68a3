// `nearby`, the lists that it gives, and the handles in them.
import fc from 'fast-check';
import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { engines, fault, setUp, trace, watch } from '../rig.js';

const row = { before: ({ stage }) => stage.spawnMany(4, (i) => ({ name: 'bcde'[i], x: i + 1 })) };

trace(
  'a list of actors is a table like any other',
  {
    lua: `local function names(list) local text = "" for key, it in pairs(list) do text = text .. key .. tostring(it) end return text end
      local function changed(change) local list = nearby(9) change(list) return names(list) .. #list end
      local near = nearby(9)
      print(#near, rawlen(near), near[2.0], rawget(near, 4), near[0], near[5], near[1.5], near["1"], near.length, near[true])
      print(select("#", table.unpack(near)), next(nearby(9), 2), names(near), near[1] == find("b"))
      print(changed(function(list) list[2] = self end), changed(function(list) list.x = self end))
      print(changed(function(list) table.remove(list, 1) end), changed(function(list) table.insert(list, self) end))
      print(changed(function(list) table.sort(list, function(a, b) return a.x > b.x end) end))
      print(changed(function(list) for key in pairs(list) do list[key] = nil end end))
      self.props.near = nearby(2) wait(0) print(#self.props.near, self.props.near[2])`,
  },
  [
    '4 4 c e undefined undefined undefined undefined undefined undefined',
    '4 3 1b2c3d4e true',
    '1b2a3d4e4 1b2c3d4exa4',
    '1c2d3e3 1b2c3d4e5a5',
    '1e2d3c4b4',
    '0',
    '2 c',
  ],
  row,
);

fault(
  'kept lists count toward the memory limit',
  { lua: 'local all = {}\nfor i = 1, 300 do all[i] = nearby(9) end' },
  2,
  /limits\.memory/,
  { limits: { memory: 2 ** 19 }, before: ({ stage }) => stage.spawnMany(300, {}) },
);

trace(
  'what a script has just moved, removed or made is found where it now is',
  {
    lua: `find("b"):teleport(50, 0) find("e"):teleport(0, 0.5) find("c"):remove() spawn({ name = "f", x = 1 })
      print(table.unpack(nearby(3)))`,
    js: `find("b").teleport(50, 0); find("e").teleport(0, 0.5); find("c").remove(); spawn({ name: "f", x: 1 });
      print(...nearby(3));`,
  },
  ['e f d'],
  row,
);

describe.for(engines)('$engine', (engine) => {
  test('nearby agrees with the poses of a moving crowd', async () => {
    const { stage, spawn, script, prints } = setUp(engine);
    const place = fc.integer({ min: -150, max: 150 });
    const specs = fc.sample(
      fc.record({ x: place, y: place, heading: place, width: fc.nat(70), speed: fc.integer({ min: 1, max: 300 }) }),
      {
        seed: 1,
        numRuns: 150,
      },
    );
    // Every move ends as the watcher looks, since a script does not see those that begin in its own exchange.
    const walk = script({
      lua: 'while true do move(self.speed / 4) self.heading = math.random(360) end',
      js: 'for (;;) { move(self.speed / 4); self.heading = Math.random() * 360; }',
    });
    const crowd = stage.spawnMany(150, (i) => ({ ...specs[i], script: walk }));
    spawn({
      lua: 'while true do wait(0.25) print(table.unpack(nearby(100))) end',
      js: 'for (;;) { wait(0.25); print(...nearby(100)); }',
    });
    const distance = ({ x, y }) => Math.hypot(x, y);
    for (let look = 0; look < 6; look++) {
      await stage.advance(0.25);
      const within = crowd.filter((it) => distance(it) <= 100).sort((a, b) => distance(a) - distance(b));
      expect(within.length).toBeGreaterThan(10);
      expect(prints[look].text).toBe(within.map(({ name }) => name).join(' '));
    }
  });

  test('a component’s last word has its actor, however many are removed after it', async () => {
    const { language, lua } = engine;
    const text = {
      lua: 'return { remove = function(self) print(self.actor.name, self.actor.x) end }',
      js: 'export default { remove() { print(self.name, self.x); } };',
    };
    const components = { Last: {} };
    const scene = {
      version: 1,
      lua,
      components: ['Last.json'],
      files: { 'Last.json': '{ "component": {} }', [`Last.${language}`]: text[language] },
      actors: [{ name: 'given', x: 1, components }],
    };
    const rig = watch(await Stage.load(scene), language);
    rig.spawn({
      lua: 'spawn({ name = "made", x = 2, components = { Last = {} } })',
      js: 'spawn({ name: "made", x: 2, components: { Last: {} } });',
    });
    await rig.finish();
    for (const name of ['given', 'made']) rig.stage.find(name).remove();
    for (const actor of rig.stage.spawnMany(10_001, {})) actor.remove();
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], ['given 1', 'made 2']]);
  });

  test('a handle outlives the worker’s memory of its actor, and never names another', async () => {
    const rig = setUp(engine, { workers: 1 });
    const given = rig.stage.spawn({ name: 'given' });
    rig.spawn({
      lua: `local a, b = find("given"), spawn({ name = "made" }) b:remove() wait(0.1) print(a.name, b.name)
        wait(0.1) spawn({}) print(a.name, b.name, a.removed, b.removed, a == b, #nearby(1))`,
      js: `const a = find("given"), b = spawn({ name: "made" }); b.remove(); wait(0.1); print(a.name, b.name);
        wait(0.1); spawn({}); print(a.name, b.name, a.removed, b.removed, a === b, nearby(1).length);`,
    });
    await rig.stage.advance(0.05);
    given.remove();
    await rig.stage.advance(0.1);
    for (const actor of rig.stage.spawnMany(10_001, {})) actor.remove();
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], ['given made', '(removed) (removed) true true false 1']]);
  });
});
