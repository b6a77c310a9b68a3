import { describe, expect, test } from 'vitest';
import { engines, forever, play, setUp, times } from '../rig.js';

const patrol = times(4, 'move(25); turn(22.5);', 'print("patrol", time())');

const endless = {
  'a loop': forever(''),
  'a loop after a caught error': {
    lua: 'pcall(error) while true do end',
    js: 'try { throw 1 } catch {} while (true) {}',
  },
  'a retried loop': {
    lua: 'while true do pcall(function() while true do end end) end',
    js: 'for (;;) try { for (;;); } catch {}',
  },
  'a loop in a coroutine': {
    lua: 'coroutine.wrap(function() while true do end end)()',
    js: '(async () => { while (true) {} })()',
  },
  'a loop in an error handler': {
    lua: 'xpcall(error, function() while true do end end)',
    js: 'Promise.reject().catch(async () => { for (;;); })',
  },
  prints: forever('print("x");'),
  'zero moves': forever('move(0);'),
  'a chain of tasks': { lua: 'local function f() task(f) end f()', js: 'async function f() { await null; f() } f()' },
  broadcasts: forever('broadcast("x");'),
};

const runaway = {
  recursion: [
    { lua: 'local function f() return 1 + f() end f()', js: 'function f() { return 1 + f() } f()' },
    /stack overflow/,
  ],
  'a table': [
    { lua: 'local t = {} while true do t[#t + 1] = {} end', js: 'const t = []; for (;;) t.push({})' },
    /out of memory/,
  ],
  'an array': [
    { lua: 'local t, n = {}, 0 while true do n = n + 1 t[n] = n end', js: 'const t = []; for (;;) t.push(1)' },
    /out of memory/,
  ],
  'a doubled string': [
    { lua: 'local s = "x" while true do s = s .. s end', js: 'let s = "x"; for (;;) s = s + s' },
    /out of memory/,
  ],
  'a huge rep': [{ lua: 'local s = ("x"):rep(1e9)', js: '"x".repeat(1e9)' }, /out of memory/],
  'long strings': [
    {
      lua: 'local t = {} while true do t[#t + 1] = ("x"):rep(1e3):rep(1e3) .. #t end',
      js: 'const t = []; for (;;) t.push("x".repeat(1e6 + t.length))',
    },
    /out of memory/,
  ],
  'growth that catches its errors': [
    {
      lua: 'local t = {} while true do pcall(function() t = { t, t, t } end) end',
      js: 'let t; for (;;) try { t = [t, t, {}] } catch {}',
    },
    /out of memory/,
  ],
};

describe.for(engines)('$engine', (engine) => {
  test.for(Object.keys(endless))('%s leaves a patrol on time, and stops', async (name) => {
    const rig = setUp(engine, { workers: 1 });
    const hog = rig.spawn(endless[name]);
    rig.spawn(patrol);
    await rig.stage.advance(2);
    expect([rig.texts.filter((text) => text !== 'x'), rig.faults, hog.state]).toEqual([
      rig.spell('patrol 2.0'),
      [],
      'running',
    ]);
    hog.stop();
    await rig.stage.advance(2 / 60);
    expect([hog.state, rig.stage.stats().idle]).toEqual(['stopped', true]);
  });

  test('a hundred busy scripts share one budget, and all get on', async () => {
    const rig = setUp(engine, { workers: 1 });
    for (let i = 0; i < 100; i++)
      rig.spawn(
        times(engine.lua === '5.4' ? 320_000 : engine.language === 'js' ? 100_000 : 40_000, '', 'print("done")'),
      );
    rig.spawn(patrol);
    await rig.finish();
    const ends = rig.prints.filter(({ text }) => text === 'done').map(({ time }) => time);
    expect([ends.length, rig.texts.at(-1)]).toEqual([100, ...rig.spell('patrol 2.0')]);
    expect(Math.min(...ends)).toBeGreaterThan(0.3);
  });

  // The native engine has no cap on memory.
  test.for(engine.js === 'native' ? ['recursion'] : Object.keys(runaway))(
    '%s is one fault, and the actor can run again',
    async (name) => {
      const rig = setUp(engine, { workers: 1 });
      const hog = rig.spawn(runaway[name][0], { name: 'hog' });
      rig.spawn(patrol);
      await rig.finish();
      expect(rig.faults).toEqual([
        { actor: 'hog', file: `main.${engine.language}`, line: 1, message: expect.stringMatching(runaway[name][1]) },
      ]);
      await hog.run(rig.script('print("again")'));
      await rig.finish();
      expect(rig.texts).toEqual(rig.spell('patrol 2.0', 'again'));
    },
  );

  const stuck = {
    lua: 'wait(0.5)\nlocal _ = ("a"):rep(300):find(".-.-.-.-.-.-b")',
    // V8 cannot end a worker that is inside indexOf, and QuickJS ends a pattern match by itself.
    js: `wait(0.5);\n${engine.js ? '/(a+)+b/.test("a".repeat(99))' : 'Array.prototype.indexOf.call({ length: 2 ** 52 }, 1)'}`,
  };

  test('a built-in that never returns is named, and its neighbours start again', async () => {
    const rig = setUp(engine, { workers: 1 });
    const restarts = [];
    rig.stage.on('restart', ({ actor, culprit }) => restarts.push([actor.name, culprit.name]));
    rig.spawn('self.props.runs = self.props.runs + 1; move(100)', { name: 'walker', props: { runs: 0 } });
    rig.spawn(stuck, { name: 'hog' });
    for (let i = 0; i < 100; i++) rig.spawn('wait(0.5)', { name: 'crowd' });
    await rig.finish();
    expect(rig.faults).toEqual([
      { actor: 'hog', file: `main.${engine.language}`, line: 2, message: expect.stringMatching(/stuck in a built-in/) },
    ]);
    expect(restarts[0]).toEqual(['walker', 'hog']);
    expect([rig.stage.find('walker').x, rig.stage.find('walker').props.runs]).toEqual([150, 2]);
  });

  test('a dedicated actor takes nobody with it', async () => {
    const rig = setUp(engine, { workers: 1 });
    const hog = rig.spawn(stuck, { dedicated: true });
    const walker = rig.spawn('move(100)');
    await rig.finish();
    expect([hog.state, walker.x, rig.stage.stats().workers]).toEqual(['failed', 100, 1]);
    expect(rig.faults).toMatchObject([{ actor: hog.name, message: expect.stringMatching(/stuck in a built-in/) }]);
  });

  test('one script cannot change what another sees', async () => {
    const rig = setUp(engine, { workers: 1 });
    rig.spawn({
      lua: 'secret = 1 math.floor = nil string.upper = nil getmetatable("").__index.len = nil move = nil table.insert = nil pcall(function() getmetatable(self).__index = nil end) pcall(function() getmetatable(_G).__index.print = nil end)',
      js: 'secret = 1; globalThis.other = 1; for (const f of [() => (Math.floor = 0), () => (Array.prototype.push = 0), () => (Object.prototype.x = 1), () => (Object.getPrototypeOf(self).move = 0), () => (Object.getPrototypeOf([].keys()).next = 0), () => (move.x = 1), () => (Promise.prototype.then = 0)]) try { f(); print("changed") } catch {}',
    });
    rig.spawn({
      lua: 'wait(0) move(1) print(secret, math.floor(1.5), ("a"):upper(), ("a"):len(), self.x)',
      js: 'wait(0); move(1); print(globalThis.secret ?? globalThis.other ?? {}.x, Math.floor(1.5), "a".toUpperCase(), [].push(1), self.x)',
    });
    await rig.finish();
    expect([rig.texts, rig.faults]).toEqual([rig.spell('nil 1 A 1 1.0'), []]);
  });

  test('replacing a script 1,000 times stays within a small memory limit', async () => {
    const rig = setUp(engine, { limits: { memory: 2 ** 20 } });
    const actor = rig.stage.spawn({ realm: 'kept' });
    const big = {
      lua: 'local s = ("x"):rep(20000) on("e", function() return s end) wait(9) --',
      js: 'const s = Array.from({ length: 300 }, () => ({})); on("e", () => s); wait(9) //',
    }[engine.language];
    for (let i = 0; i < 1000; i++) {
      await actor.run(rig.script(big + i));
      await rig.stage.advance(1 / 60);
    }
    expect([rig.faults, rig.stage.stats().workers]).toEqual([[], 1]);
  });

  test.for([
    ['deeply nested', `print(${'('.repeat(20_000)}1${')'.repeat(20_000)})`, /nested|C levels|JS levels|overflow|stack/],
    ['too long', 'wait(1)', /limits\.sourceSize/, { limits: { sourceSize: 3 } }],
  ])('a source that is %s is one fault', async ([, source, message, options]) => {
    const { faults, actor } = await play(engine, source, options);
    const file = `main.${engine.language}`;
    expect(faults).toEqual([{ actor: 'a', file, line: 1, message: expect.stringMatching(message) }]);
    expect(actor.state).toBe('failed');
  });

  test('a spawned actor inherits its restrictions', async () => {
    const { faults } = await play(
      engine,
      {
        lua: 'spawn({ name = "b", script = { language = "lua", source = "teleport(1, 1)" } })',
        js: 'spawn({ name: "b", commands: ["teleport"], script: { language: "js", source: "teleport(1, 1)" } })',
      },
      { spec: { commands: ['spawn'] } },
    );
    expect(faults).toMatchObject([{ actor: 'b', message: expect.stringMatching(/^teleport: not allowed/) }]);
  });
});

test('spawns that spawn meet a limit', async () => {
  const modules = { 'b.lua': 'while true do spawn({ script = "b.lua" }) end' };
  const { stage, faults } = await play(engines[0], 'spawn({ script = "b.lua" })', {
    modules,
    limits: { descendants: 30 },
  });
  expect([stage.actors.length, faults[0].message]).toEqual([32, expect.stringContaining('limits.descendants')]);
});
