// A command with one number takes a short path through each engine. It must act as any other does.
import { describe, expect, test } from 'vitest';
import { engines, fault, forever, frame, setUp, times, trace } from '../rig.js';

const withOdd = {
  before: ({ stage }) =>
    stage.define('odd', {
      params: { n: 'number' },
      run(_, { n }) {
        if (n % 2 === 0) throw new Error(`${n} is even`);
        return n > 4 ? { n } : n;
      },
    }),
};
const slow = { spec: { speed: 1e-300 } };

fault(
  'a failure after the wait has the line of its call',
  'wait(0.1);\nmove(1e300);\nprint("on");',
  2,
  /too far/,
  slow,
);
fault('a failure of a host command does too', 'odd(1);\nodd(2);\nprint("on");', 2, /2 is even/, withOdd);
fault('a refusal after a wait has its line', 'wait(0.1);\nwait(0.1);\nwait(-1);', 3, /^wait: seconds must be/);
fault('infinity is refused', 'wait(0.1);\nturn(-1 / 0);', 2, /^turn: degrees must be a number/);
fault('a second argument is refused', 'wait(0.1);\nturn(1, 2);', 2, /^turn: takes 1 argument/);
fault('the command over the limit has its line', 'turn(1);\nturn(1);\nturn(1);\nturn(1);', 3, /limits\.commands/, {
  limits: { commands: 2 },
});
fault('a command that is not allowed is refused', 'wait(0.1);\nturn(1);', 2, /^turn: not allowed/, {
  spec: { commands: ['wait'] },
});

trace(
  'refusals and failures can be caught again and again, and the script goes on',
  {
    lua: `local caught = 0
      for i = 1, 300 do
        if not pcall(function() wait(-1) end) then caught = caught + 1 end
        if i % 100 == 0 and not pcall(function() wait(0.1) move(1e300) end) then caught = caught + 1 end
      end
      turn(90) print(caught, self.heading, time())`,
    js: `let caught = 0;
      for (let i = 1; i <= 300; i++) {
        try { wait(-1); } catch { caught++; }
        if (i % 100 === 0) try { wait(0.1); move(1e300); } catch { caught++; }
      }
      turn(90); print(caught, self.heading, time());`,
  },
  ['303 90 1.3'],
  slow,
);

trace(
  'results of every kind arrive, between calls that take none',
  {
    lua: 'odd(1) local a = odd(3) odd(5) local b = odd(7) move(1) print(a, b.n, move(1))',
    js: 'odd(1); const a = odd(3); odd(5); const b = odd(7); move(1); print(a, b.n, move(1));',
  },
  ['3 7 true'],
  withOdd,
);

trace(
  'a command is given from a coroutine, a metamethod and a deep call',
  {
    lua: `local function deep(n) if n == 0 then turn(10) else deep(n - 1) turn(1) end end
      coroutine.wrap(function() turn(20) coroutine.yield() end)()
      local _ = setmetatable({}, { __index = function() turn(30) end }).x
      deep(3) print(self.heading)`,
  },
  ['63'],
);

trace(
  'a metatable’s __index can be replaced and removed',
  {
    lua: `local meta = { __index = { a = 1 } }
      local t = setmetatable({}, meta)
      local first = t.a
      meta.__index = { a = 2 }
      local second = t.a
      rawset(meta, "__index", nil)
      local third = t.a
      meta.__index = function() return 4 end
      t[""] = 5
      print(first, second, third, t.a, t[""])`,
  },
  ['1 2 undefined 4 5'],
);

describe.for(engines)('$engine', (engine) => {
  test('a script that is under way goes on past another that is pre-empted', async () => {
    const rig = setUp(engine, { workers: 1 });
    const { lua, js } = times(3, 'wait(0.1); twice();', 'print(time());');
    rig.spawn({
      lua: `local function twice() turn(9) turn(9) end ${lua}`,
      js: `function twice() { turn(9); turn(9); } ${js}`,
    });
    rig.spawn(forever(''));
    await rig.stage.advance(1);
    expect([rig.faults, rig.texts]).toEqual([[], ['0.9']]);
  });

  test('a script that is under way takes up a command that the host replaces', async () => {
    const { stage, spawn, faults } = setUp(engine);
    const actor = spawn('turn(90); turn(90); turn(7);');
    await stage.advance(1.5);
    const given = [];
    stage.define('turn', { params: { degrees: 'number' }, run: (_, { degrees }) => void given.push(degrees) });
    await stage.advance(1);
    expect([faults, given, actor.heading]).toEqual([[], [7], 180]);
  });

  test('a listener may pause the stage while a reply is being read, and nothing is lost', async () => {
    const { stage, script } = setUp(engine, { frameBudgetMs: Infinity });
    const crowd = stage.spawnMany(200, { script: script('wait(0.05); turn(9); turn(1);') });
    await stage.advance(1 / 60);
    let count = 0;
    stage.on('command', () => ++count % 70 || stage.pause());
    for (let i = 0; i < 60 && crowd.some(({ state }) => state === 'running'); i++) {
      stage.resume();
      await frame(stage);
    }
    expect([count, new Set(stage.poses().heading)]).toEqual([400, new Set([10])]);
  });
});

test.for(engines.slice(0, 2))('a crowd’s libraries are each actor’s own ($engine)', async (engine) => {
  const rig = setUp(engine, { workers: 1 });
  rig.stage.spawnMany(2, { script: rig.script('print(math.mine, math.floor(1.5)) math.mine, math.floor = 1, nil') });
  rig.spawn('print(math.name)', { name: 'named', identifier: 'math' });
  await rig.finish();
  expect([rig.faults, rig.texts]).toEqual([[], ['undefined 1', 'undefined 1', 'named']]);
});

trace(
  'math.random gives the same numbers by its quick way and its general one',
  {
    lua: `local function draws(...) math.randomseed(1) local text = "" for i = 1, 50 do text = text .. " " .. math.random(...) end return text end
      print(draws(6) == draws("6"), draws(-3, 3.0) == draws("-3", 3), draws(2^31 - 1) == draws("2147483647"), draws(6, nil) == draws(6))
      print(math.type(math.random(2.0)), math.type(math.random(nil)), math.random(4, 4, 9))`,
  },
  ['true true true true', 'integer float 4'],
);
trace(
  'math.random() gives the same floats wherever it is called',
  {
    lua: `math.randomseed(1) local a = math.random() local function get() return a end local b = math.random()
      math.randomseed(1) print(a == math.random(nil), b == select(2, pcall(math.random)), get() ~= b, math.type(a))`,
  },
  ['true true true float'],
);
fault('an empty interval has its line', { lua: 'wait(0)\nlocal _ = math.random(0)' }, 2, /^bad argument.*is empty/);
fault('a fraction has its line', { lua: 'wait(0)\nlocal _ = math.random(1, 2.5)' }, 2, /^bad argument #2.*got 2\.5/);

test.for(engines)('a long exchange’s commands begin before it ends ($engine)', async (engine) => {
  const { stage, script } = setUp(engine, { workers: 1, frameBudgetMs: Infinity });
  // Each script does less than a slice of work, and together they do far more than a part's worth.
  const busy = times(engine.lua === '5.4' ? 20_000 : 2000, '', 'turn(90);');
  await stage.spawn().run(script(''));
  stage.spawnMany(2000, { script: script(busy) });
  const underWay = [];
  stage.on('command', () => underWay.push(stage.stats().exchanges));
  await frame(stage);
  expect([underWay.length, underWay[0], underWay.at(-1)]).toEqual([2000, 1, 0]);
});

test.for(engines)('each call of one command has its own file and line ($engine)', async (engine) => {
  const { stage, script } = setUp(engine, { workers: 1 });
  const { lua, js } = times(2, 'turn(1);\nturn(1);');
  stage.spawn({ script: script({ lua, js }) });
  stage.spawn({ script: { ...script({ lua: `\n${lua}`, js: `\n${js}` }), name: `b.${engine.language}` } });
  const places = [];
  stage.on('command', ({ file, line }) => places.push(file[0] + line));
  await stage.advance(1);
  expect(places.join(' ')).toBe('m1 b2 m2 b3 m1 b2 m2 b3');
});

test.for(engines)('a script is not given the lines of one that has gone ($engine)', async (engine) => {
  const { stage, script } = setUp(engine, { workers: 1 });
  const lines = [];
  stage.on('command', ({ name, line }) => name === 'turn' && lines.push(line));
  for (let i = 0; i < 40; i++) {
    const actor = stage.spawn({ script: script(`${'\n'.repeat(i)}turn(1)`) });
    await stage.advance(1 / 60);
    actor.remove();
    const collector = stage.spawn({ script: script({ lua: 'for i = 1, 9 do local _ = ("x"):rep(1e5) end', js: '' }) });
    await stage.advance(0.1);
    collector.remove();
  }
  expect(lines).toEqual(Array.from({ length: 40 }, (_, i) => i + 1));
});
