import fc from 'fast-check';
import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { engines, load, setUp, times, watch } from '../rig.js';

const plain = (value) => JSON.parse(JSON.stringify(value));

describe.for(engines)('$engine', (engine) => {
  const bag = (items, options) => {
    const rig = setUp(engine, options);
    return [rig, rig.stage.spawn({ name: 'p', props: { bag: items, hp: 10 } }).props];
  };

  test.for([1, 2])('appends of one tick all land, with %i workers', async (workers) => {
    const [rig, props] = bag([], { workers });
    rig.spawn({ lua: 'table.insert(find("p").props.bag, "a")', js: 'find("p").props.bag.push("a")' });
    rig.spawn({
      lua: 'local t = find("p").props.bag t[#t + 1] = { n = 0 } t[#t].n = 1',
      js: 'const t = find("p").props.bag; t[t.length] = { n: 0 }; t.at(-1).n = 1',
    });
    await rig.finish();
    expect([props.bag, rig.warnings]).toEqual([['a', { n: 1 }], []]);
  });

  test('a write that overwrites one which its script never saw is warned of', async () => {
    const [rig, props] = bag([]);
    const hit = 'wait(0)\nfind("p").props.hp = find("p").props.hp - 1';
    rig.spawn(hit, { name: 'wolf' });
    rig.spawn(hit, { name: 'bear' });
    rig.spawn(`wait(1); ${hit}`, { name: 'late' });
    await rig.finish();
    const message =
      'this write to props.hp of "p" overwrites one by "wolf" that this script had not seen; to add or subtract, use changeProp("hp", amount)';
    expect([props.hp, rig.warnings]).toEqual([
      8,
      [{ actor: 'bear', file: `main.${engine.language}`, line: 2, message }],
    ]);
  });

  test('equal flags, different keys, a shared realm and the host raise no warning', async () => {
    const [rig, props] = bag([]);
    for (const name of ['a', 'b']) rig.spawn('find("p").props.seen = true; find("p").props[self.name] = 1;', { name });
    for (let i = 0; i < 2; i++) rig.spawn('find("p").props.hp = find("p").props.hp - 1', { realm: 'r' });
    await rig.finish();
    expect([plain(props), rig.warnings]).toEqual([{ bag: [], hp: 8, seen: true, a: 1, b: 1 }, []]);
  });

  test('two scripts that take the same item remove it once, and the second is warned', async () => {
    const [rig, props] = bag(['a', 'b']);
    for (const name of ['one', 'two'])
      rig.spawn({ lua: 'table.remove(find("p").props.bag, 1)', js: 'find("p").props.bag.shift()' }, { name });
    await rig.finish();
    expect([props.bag, rig.warnings]).toMatchObject([
      ['b'],
      [{ actor: 'two', message: expect.stringMatching(/is lost/) }],
    ]);
  });

  test('replacing a list that another script has just added to is warned of', async () => {
    const [rig] = bag([]);
    rig.spawn({ lua: 'table.insert(find("p").props.bag, 1)', js: 'find("p").props.bag.push(1)' });
    rig.spawn({ lua: 'find("p").props.bag = {}', js: 'find("p").props.bag = []' }, { name: 'tidier' });
    await rig.finish();
    expect(rig.warnings).toMatchObject([{ actor: 'tidier', message: expect.stringMatching(/props\.bag of "p"/) }]);
  });

  test('a list can be filled item by item within a small memory limit', async () => {
    const [rig, props] = bag([], { commandCap: 1000, limits: { memory: 2 ** 20 } });
    const push = engine.language === 'lua' ? 'table.insert(find("p").props.bag, i)' : 'find("p").props.bag.push(i)';
    rig.spawn(times(8000, push));
    await rig.finish();
    expect([props.bag.length, props.bag.at(-1)]).toEqual([8000, 8000]);
  });

  test('a prop cannot grow past limits.valueSize by small edits', async () => {
    const [rig, props] = bag([], { limits: { valueSize: 50 } });
    rig.spawn(times(99, 'find("p").props.bag[i] = 1'));
    await rig.finish();
    expect([props.bag.length, rig.faults[0].message]).toEqual([49, expect.stringMatching(/limits\.valueSize/)]);
  });

  test('writers, readers and the host come to agree, whatever the edits and the number of workers', async () => {
    const edits = {
      lua: [
        'table.insert(l, N)',
        'table.insert(l, 1, { n = N })',
        'table.remove(l, 1)',
        'table.remove(l)',
        'l[1] = { n = N }',
        'p.l = { N }',
        'p.r["kN"] = { N }',
        'p.r.k1 = nil',
        'l[1], l[2] = l[2] or 0, l[1] or 0',
        'if type(l[1]) == "table" then l[1].n = N end',
        'wait(0)',
        'l = p.l',
      ],
      js: [
        'l.push(N)',
        'l.unshift({ n: N })',
        'l.shift()',
        'l.pop()',
        'l[0] = { n: N }',
        'p.l = [N]',
        'p.r["kN"] = [N]',
        'delete p.r.k1',
        '[l[0], l[1]] = [l[1] ?? 0, l[0] ?? 0]',
        'if (l[0]?.n) l[0].n = N',
        'wait(0)',
        'l = p.l',
      ],
    }[engine.language];
    const step = fc.tuple(fc.constantFrom(...edits), fc.integer({ min: 1, max: 3 }));
    const scripts = fc.array(fc.array(step, { maxLength: 25, size: 'max' }), { minLength: 2, maxLength: 4 });
    const rigs = [1, 2].map((workers) => setUp(engine, { workers, commandCap: 4 }));
    const seen = [];
    for (const { stage } of rigs)
      stage.define('report', { params: { p: 'any' }, run: (_, { p }) => void seen.push(p) });
    const declare = engine.language === 'lua' ? 'local' : 'let';
    const property = fc.asyncProperty(scripts, async (steps) => {
      const ends = [];
      for (const rig of rigs) {
        const { props } = rig.stage.spawn({ name: 'p', props: { l: [{ n: 9 }, 8], r: { k0: 0 } } });
        const bodies = steps.map((own) => own.map(([edit, n]) => `${edit.replaceAll('N', n)};\n`).join(''));
        for (const body of bodies)
          rig.spawn(`${declare} p = find("p").props; ${declare} l = p.l;\n${body} wait(1); report(p)`);
        seen.length = 0;
        await rig.finish();
        // Lua's copy of a list has no gaps at its end.
        const trimmed = ({ l, r }) => ({ l: l.slice(0, l.findLastIndex((item) => item !== null) + 1), r });
        expect(seen.map(trimmed)).toEqual(steps.map(() => trimmed(plain(props))));
        ends.push(JSON.stringify(props));
        for (const actor of rig.stage.actors) actor.remove();
      }
      expect(ends[0]).toBe(ends[1]);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('no event that a script can send reaches a component', async () => {
    const door = {
      lua: 'return { Open = function() print("opened") end, collide = function() print("met") end, remove = function() print("removed") end }',
      js: 'export default { Open() { print("opened") }, collide() { print("met") }, remove() { print("removed") } }',
    }[engine.language];
    const files = {
      'Door.json': '{ "component": { "inputs": [{ "name": "Open" }] } }',
      [`Door.${engine.language}`]: door,
    };
    const rig = await load(engine, {
      files,
      components: ['Door.json'],
      actors: [{ name: 'door', components: { Door: {} } }],
    });
    const names = ['\\0Door.Open', 'Door.Open', '\\0remove', 'remove', 'collide', 'enter'];
    const sends = names.map((name) => `send(find("door"), "${name}", self);`).join(' ');
    rig.spawn(`wait(0.1); ${sends}`, { commands: ['send', 'wait'], directs: false });
    await rig.finish();
    rig.stage.find('door').component('Door').Open();
    await rig.finish();
    expect(rig.texts).toEqual(['opened']);
  });
});

describe('on the host', () => {
  const spawn = (props) => watch(new Stage()).stage.spawn({ props }).props;

  test('a value is copied as it goes in, and a refused write changes nothing', () => {
    const props = spawn({ bag: [] });
    const it = { n: 1 };
    props.bag.push(it);
    it.n = 5;
    expect(() => (props.bag[0].n = NaN)).toThrow('props.bag: scripts cannot be given NaN');
    expect(() => props.bag.push(2, () => {})).toThrow('a function');
    expect(props).toEqual({ bag: [{ n: 1 }] });
  });

  test('a held item follows a sort, and keeps its content once it is taken out', () => {
    const { list } = spawn({ list: [{ n: 2 }, { n: 1 }, { n: 3 }] });
    const held = list[0];
    list.sort((a, b) => a.n - b.n);
    held.n = 9;
    expect([list.indexOf(held), plain(list)]).toEqual([1, [{ n: 1 }, { n: 9 }, { n: 3 }]]);
    expect(list.splice(1, 1)[0]).toBe(held);
    held.n++;
    expect([held, list]).toEqual([{ n: 10 }, [{ n: 1 }, { n: 3 }]]);
  });

  test('a list in props does as an array does', () => {
    const index = fc.integer({ min: -4, max: 4 });
    const items = fc.array(fc.oneof(fc.nat(3), fc.record({ n: fc.nat(3) }, { noNullPrototype: true })), {
      maxLength: 3,
    });
    const call = fc.oneof(
      fc.tuple(fc.constantFrom('push', 'unshift'), items),
      fc.tuple(fc.constantFrom('pop', 'shift', 'reverse'), fc.constant([])),
      fc.tuple(fc.constantFrom('splice', 'slice', 'copyWithin'), fc.array(index, { minLength: 1, maxLength: 3 })),
    );
    const props = spawn({});
    const property = fc.property(fc.array(call, { maxLength: 20 }), (calls) => {
      const model = (props.list = []);
      for (const [name, args] of calls) {
        expect(plain([props.list[name](...args)])).toEqual(plain([model[name](...args)]));
        expect(props.list).toEqual(model);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
