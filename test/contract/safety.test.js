import { describe, expect, test } from 'vitest';
import { engines, fault, forever, play, setUp, times, trace } from '../rig.js';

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
    expect([rig.texts.filter((text) => text !== 'x'), rig.faults, hog.state]).toEqual([['patrol 2'], [], 'running']);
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
    expect([ends.length, rig.texts.at(-1)]).toEqual([100, 'patrol 2']);
    expect(Math.min(...ends)).toBeGreaterThan(0.3);
  });

  test.for(Object.keys(runaway))('%s is one fault, and the actor can run again', async (name) => {
    const rig = setUp(engine, { workers: 1 });
    const hog = rig.spawn(runaway[name][0], { name: 'hog' });
    rig.spawn(patrol);
    await rig.finish();
    expect(rig.faults).toEqual([
      { actor: 'hog', file: `main.${engine.language}`, line: 1, message: expect.stringMatching(runaway[name][1]) },
    ]);
    await hog.run(rig.script('print("again")'));
    await rig.finish();
    expect(rig.texts).toEqual(['patrol 2', 'again']);
  });

  const stuck = {
    lua: 'wait(0.5)\nlocal _ = ("a"):rep(300):find(".-.-.-.-.-.-b")',
    js: 'wait(0.5)\nArray.prototype.indexOf.call({ length: 2 ** 52 }, 1)',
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
    expect([rig.texts, rig.faults]).toEqual([['undefined 1 A 1 1'], []]);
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

trace(
  'honest work finishes',
  {
    lua: 'local t = {} for i = 1, 5000 do t[i] = i * 7919 % 5000 end table.sort(t, function(a, b) return a > b end) local n = 0 for i = 1, 5000000 do n = n + 1 end print(t[1], t[5000], n)',
    js: 'const t = Array.from({ length: 5000 }, (_, i) => (i * 7919) % 5000).sort((a, b) => b - a); let n = 0; for (let i = 0; i < 5e6; i++) n++; print(t[0], t[4999], n)',
  },
  ['4999 0 5000000'],
);
trace(
  'garbage is not counted against the limit',
  {
    lua: 'for i = 1, 60000 do local t = { i, {} } t.me = t end print("ok")',
    js: 'for (let i = 0; i < 3e5; i++) { const t = [i, {}]; t.push(t) } print("ok")',
  },
  ['ok'],
  { limits: { memory: 2 ** 20 } },
);
fault(
  'a loop that cannot be paused, whatever catches it',
  {
    lua: 'while true do pcall(table.sort, { 1, 2 }, function()\nwhile true do end end) end',
    js: 'function spin() {\nfor (;;) {} } for (;;) try { spin() } catch {}',
  },
  2,
  /cannot be paused/,
);
fault('an endless chain of promises', { js: 'function f() { Promise.resolve().then(f) } f()' }, 1, /cannot be paused/);
fault(
  'spinning inside promises',
  { js: 'function spin() { for (;;); } for (;;) new Promise(spin)' },
  1,
  /cannot be paused/,
);
fault(
  'a regular expression that cannot finish',
  { js: '\n/(a+)+b/.test("a".repeat(60))' },
  2,
  /cannot be paused|stuck/,
);
fault('deep JSON', { js: 'JSON.parse("[".repeat(1e5))' }, 1, /stack/);
fault(
  'deeply nested source',
  `print(${'('.repeat(20_000)}1${')'.repeat(20_000)})`,
  1,
  /nested|C levels|JS levels|overflow|stack/,
);
fault('prints that cannot be paused', { js: 'function f() { for (;;) print("x") } f()' }, 1, /limits\.backlog/, {
  limits: { backlog: 500 },
});
fault(
  'endless tasks',
  { lua: 'while true do task(function() wait(99) end) end', js: 'for (;;) void wait(99)' },
  1,
  /limits\.tasks/,
  { limits: { tasks: 200 } },
);
fault('endless spawning', forever('spawn({});'), 1, /limits\.actors/, { limits: { actors: 50 } });
const big = {
  lua: 'local s, i = ("x"):rep(1e5), 0 while true do i = i + 1 ',
  js: 'const s = "x".repeat(1e5); for (let i = 0; ; i++) { ',
};
const small = { limits: { memory: 2 ** 22 } };
fault(
  'endless props',
  { lua: `${big.lua} self.props["k" .. i] = s end`, js: `${big.js} self.props["k" + i] = s }` },
  1,
  /out of memory/,
  small,
);
fault(
  'endless large spawns',
  { lua: `${big.lua} spawn({ label = s }) end`, js: `${big.js} spawn({ label: s }) }` },
  1,
  /out of memory/,
  small,
);
fault(
  'large prints that cannot be paused',
  { js: `function f() { ${big.js} print(s) } } f()` },
  1,
  /out of memory/,
  small,
);
fault(
  'an overflow that is caught again and again',
  { lua: 'local function f() return 1 + f() end while true do pcall(f) end' },
  1,
  /stack overflow/,
);
test('spawns that spawn meet a limit', async () => {
  const modules = { 'b.lua': 'while true do spawn({ script = "b.lua" }) end' };
  const { stage, faults } = await play(engines[0], 'spawn({ script = "b.lua" })', {
    modules,
    limits: { descendants: 30 },
  });
  expect([stage.actors.length, faults[0].message]).toEqual([32, expect.stringContaining('limits.descendants')]);
});
fault('a source that is too long', 'wait(1)', 1, /limits\.sourceSize/, { limits: { sourceSize: 3 } });
fault('a value that is too large', 'broadcast("e", "0123456789ab")', 1, /limits\.valueSize/, {
  limits: { valueSize: 10 },
});
fault(
  'a value that is too deep',
  { lua: 'broadcast("e", {{{{1}}}})', js: 'broadcast("e", [[[[1]]]])' },
  1,
  /limits\.valueDepth/,
  { limits: { valueDepth: 2 } },
);
fault(
  'a total of commands',
  { lua: 'while true do\npcall(move, 1) end', js: 'for (;;) try {\nmove(1) } catch {}' },
  2,
  /more than 5 commands/,
  { limits: { commands: 5 } },
);
fault('a total of compute', forever(''), 1, /limits\.compute/, { limits: { compute: 100_000 } });
fault(
  'a command outside the list',
  'move(1); print(1)\nteleport(9, 9)',
  2,
  /^teleport: not allowed here \(allowed: move\)$/,
  { spec: { commands: ['move'] } },
);
fault('an assignment outside the list', 'self.x = 9', 1, /^assigning x: not allowed/, { spec: { commands: ['move'] } });
fault('directing another', { lua: 'find("b"):move(1)', js: 'find("b").move(1)' }, 1, /may not direct others/, {
  spec: { directs: false },
  before: ({ stage }) => stage.spawn({ name: 'b' }),
});
