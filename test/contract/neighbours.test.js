// `nearby`, the lists that it gives, and the handles in them.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { engines, load, setUp } from '../rig.js';

describe.for(engines)('$engine', (engine) => {
  test.for([100, 200, 400])('%i neighbours come nearest first, and of two at one distance the older', async (count) => {
    const rig = setUp(engine);
    const crowd = rig.stage.spawnMany(count, (i) => ({ name: `n${i}`, x: ((i * 37) % 41) - 20 }));
    rig.spawn({ lua: 'print(table.unpack(nearby(50)))', js: 'print(...nearby(50));' });
    await rig.finish();
    const names = crowd.toSorted((a, b) => Math.abs(a.x) - Math.abs(b.x)).map(({ name }) => name);
    expect(rig.texts[0].match(/n\d+/g)).toEqual(names);
  });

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
    const { language } = engine;
    const text = {
      lua: 'return { remove = function(self) print(self.actor.name, self.actor.x) end }',
      js: 'export default { remove() { print(self.name, self.x); } };',
    };
    const components = { Last: {} };
    const scene = {
      components: ['Last.json'],
      files: { 'Last.json': '{ "component": {} }', [`Last.${language}`]: text[language] },
      actors: [{ name: 'given', x: 1, components }],
    };
    const rig = await load(engine, scene);
    rig.spawn({
      lua: 'spawn({ name = "made", x = 2, components = { Last = {} } })',
      js: 'spawn({ name: "made", x: 2, components: { Last: {} } });',
    });
    await rig.finish();
    for (const name of ['given', 'made']) rig.stage.find(name).remove();
    for (const actor of rig.stage.spawnMany(10_001, {})) actor.remove();
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], rig.spell('given 1.0', 'made 2.0')]);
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
