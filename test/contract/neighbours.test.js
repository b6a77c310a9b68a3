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

  test.for([undefined, { width: 200, height: 120 }])(
    'nearby, and the poses of those it gives, agree with the host however many have changed (wrap %j)',
    async (wrap) => {
      const { stage, spawn, prints, until } = setUp(engine, { wrap, workers: 1 });
      const place = fc.oneof({ arbitrary: fc.integer({ min: -40, max: 240 }), weight: 9 }, fc.integer());
      const pose = fc.record({ x: place, y: place, heading: fc.nat(359) });
      const change = fc.tuple(fc.constantFrom('place', 'place', 'face', 'add', 'hide', 'remove'), fc.nat(), pose);
      const changes = fc.oneof(fc.array(change, { maxLength: 3 }), fc.array(change, { minLength: 40, maxLength: 60 }));
      const round = fc.tuple(changes, pose, fc.constantFrom(0, 10, 32, 59, 60, 500, 1e12));
      // The old list is read before the next search, so each pose must be found afresh.
      const watcher = spawn({
        lua: `local list = {}
          local function show() local out = {} for i, it in ipairs(list) do
            out[i] = ("%s %d %d %d"):format(it.name, it.x // 1 % 1000, it.y // 1 % 1000, it.heading) end
            print(table.concat(out, ",")) end
          on("look", function(radius) show() list = nearby(radius) show() end)`,
        js: `let list = [];
          const last = (n) => ((n % 1000) + 1000) % 1000;
          const show = () => print(list.map((it) => [it.name, last(it.x), last(it.y), it.heading].join(' ')).join());
          on("look", (radius) => { show(); list = nearby(radius); show(); });`,
      });
      await stage.advance(1 / 60);
      const crowd = stage.spawnMany(60, (i) => ({ x: (i % 10) * 20, y: Math.floor(i / 10) * 20 }));
      const last = (n) => ((n % 1000) + 1000) % 1000;
      const text = (list) => list.map((it) => [it.name, last(it.x), last(it.y), it.heading].join(' ')).join();
      const gap = (a, b, size) => (size ? Math.min(Math.abs(a - b), size - Math.abs(a - b)) : a - b);
      const square = ({ x, y }) => gap(x, watcher.x, wrap?.width) ** 2 + gap(y, watcher.y, wrap?.height) ** 2;
      let [list, found] = [[], 0];
      for (const [steps, viewpoint, radius] of fc.sample(round, { seed: 1, numRuns: 80 })) {
        for (const [kind, which, to] of steps) {
          if (crowd.length > 80) crowd.shift().remove();
          const index = which % crowd.length;
          if (kind === 'add' || kind === 'hide') crowd.push(stage.spawn({ ...to, space: kind === 'hide' ? 'b' : '' }));
          else if (kind === 'remove') crowd.splice(index, 1)[0].remove();
          else Object.assign(crowd[index], kind === 'face' ? { heading: to.heading } : to);
        }
        Object.assign(watcher, viewpoint);
        watcher.send('look', radius);
        await until(() => prints.length === 2);
        const before = text(list);
        list = crowd.filter((it) => !it.space && square(it) <= radius ** 2).sort((a, b) => square(a) - square(b));
        found += list.length;
        expect(prints.splice(0).map((print) => print.text)).toEqual([before, text(list)]);
      }
      expect(found).toBeGreaterThan(1000);
    },
  );

  test('a script reads its own write to a neighbour, and to itself once a neighbour has found it', async () => {
    const rig = setUp(engine, { workers: 1 });
    rig.spawn({ lua: 'nearby(9)', js: 'nearby(9);' });
    rig.spawn({
      lua: 'self.y = 2 print(self.y) local it = nearby(9)[1] it.x = 5 print(it.x, #nearby(4))',
      js: 'self.y = 2; print(self.y); const [it] = nearby(9); it.x = 5; print(it.x, nearby(4).length);',
    });
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], rig.spell('2.0', '5.0 0')]);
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
