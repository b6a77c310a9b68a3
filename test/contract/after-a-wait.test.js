// Lua is resumed by a way of its own after a short command. Whatever the script does next must act as it does anywhere.
import { expect, test } from 'vitest';
import { engines, fault, play, setUp, trace } from '../rig.js';

const lua = (text) => ({ lua: text });
/** Ends in an exception of JavaScript's own, where Lua is written in JavaScript. */
const tooDeep = 'local t = setmetatable({}, { __index = function(t, k) return t[k + 1] end }) local _ = t[1]';
const tooLarge = 'local _ = ("x"):rep(1e9)';

fault('an error has its line', lua('wait(0.1)\nerror("no")'), 2, /^no$/);
fault('an error of the interpreter has its line', lua('wait(0.1)\nwait(0.1)\nlocal _ = {} + 1'), 3, /arithmetic/);
fault('an error in a caller has its line', lua('local function f() wait(0.1) end\nf()\nerror("no")'), 3, /^no$/);
fault(
  'an error may be any value',
  lua('wait(0.1)\nerror(setmetatable({}, { __tostring = function() return "odd" end }))'),
  2,
  /^odd$/,
);
fault('endless nesting is an overflow', lua(`wait(0.1)\n${tooDeep}`), 2, /stack overflow/);
fault(
  'pcall does not hide the memory limit',
  lua(`wait(0.1)\npcall(function() wait(0.1) ${tooLarge} end) print("on")`),
  2,
  /out of memory/,
);
fault(
  'pcall does not hide the compute limit',
  lua('pcall(function() wait(0.1)\nwhile true do end end) print("on")'),
  2,
  /limits\.compute/,
  {
    limits: { compute: 1e5 },
  },
);

trace(
  'pcall and xpcall catch each kind of error, and the script can wait again',
  lua(`for _, fail in ipairs({ function() error("no") end, function() return {} + 1 end, function() ${tooDeep} end }) do
      local passed = pcall(function() wait(0.25) fail() end)
      local _, seen = xpcall(function() wait(0.25) fail() end, function(e) return e:match("no$") or e:match("arithmetic") or e:match("overflow") end)
      wait(0.5)
      print(passed, seen, time())
    end`),
  ['false no 1', 'false arithmetic 2', 'false overflow 3'],
);

trace(
  'results return through Lua’s calls and native ones',
  lua(`local function three(...) wait(0.25) return 1, ... end
    local function tail() wait(0.25) return three(2, 3) end
    print(three(2, 3))
    print(pcall(tail))
    print(10 + setmetatable({}, { __add = function(a) wait(0.25) return a + 1 end }), time())`),
  ['1 2 3', 'true 1 2 3', '11 1'],
);

trace(
  'locals, upvalues and extra arguments outlast a wait, and collections during it',
  lua(`task(function() for _ = 1, 4 do for i = 1, 5000 do local _ = { i } end wait(0.1) end end)
    local function deep(depth, ...)
      if depth > 0 then return 0 + deep(depth - 1, ...) end
      local list, count = { ... }, 0
      local function bump() count = count + 1 end
      for _ = 1, 2 do wait(0.25) bump() end
      print(count, list[2].name, select("#", ...))
      return count
    end
    print(deep(100, nil, { name = "kept" }, nil))`),
  ['2 kept 3', '2'],
);

test('a wait closes no variable before its time (Lua 5.4)', async () => {
  const { texts, faults } = await play(
    engines[1],
    `local function f()
      local _ <close> = setmetatable({}, { __close = function() wait(0.25) print("closed", time()) end })
      wait(0.5)
    end
    f() print("after", time())`,
  );
  expect([faults, texts]).toEqual([[], ['closed 0.75', 'after 0.75']]);
});

test.for(engines.slice(0, 2))('a loop of waits is counted to the step ($engine)', async (engine) => {
  const limits = { compute: 2000 };
  const { actor, faults } = await play(engine, 'self.turnSpeed = 1e9 while true do turn(1 / 64) end', { limits });
  expect(faults).toMatchObject([{ message: expect.stringContaining('limits.compute') }]);
  // A pass is four instructions, and a step is one of them in Lua 5.3 and eight in 5.4.
  expect(actor.heading * 64).toBe(engine.lua === '5.4' ? 3994 : 494);
});

trace(
  'a long computation is pre-empted and goes on',
  lua(
    'local sum = 0 for _ = 1, 3 do wait(0.1) for i = 1, 100000 do sum = sum + i % 2 end end turn(9) print(sum, self.heading)',
  ),
  ['150000 9'],
);

trace(
  'a coroutine runs, waits and fails',
  lua(`wait(0.25)
    local co = coroutine.create(function(a) wait(0.25) a = coroutine.yield(a + 1) error(a, 0) end)
    print(coroutine.resume(co, 1))
    wait(0.25)
    print(coroutine.resume(co, "no"))
    wait(0.25)
    print(coroutine.status(co), time())`),
  ['true 2', 'false no', 'dead 1'],
);

trace(
  'a wait in a sort comparator is still refused',
  lua('wait(0.5) print((pcall(table.sort, { 2, 1 }, function() wait(1) end))) wait(0.5) print(time())'),
  ['false', '1'],
);

test.for(engines.slice(0, 2))(
  'in a crowd, one script’s error or end leaves the next alone ($engine)',
  async (engine) => {
    const rig = setUp(engine, { workers: 1 });
    const endings = ['error("no")', tooDeep, '', 'turn(9)', 'local a = move(1)', 'pcall(error) turn(9)'];
    const crowd = rig.stage.spawnMany(120, (i) => ({ script: rig.script(`wait(0.1) ${endings[i % 6]}`) }));
    await rig.finish();
    expect(crowd.map(({ state }) => state === 'failed')).toEqual(crowd.map((_, i) => i % 6 < 2));
    expect(crowd.map(({ heading }) => heading)).toEqual(crowd.map((_, i) => [0, 0, 0, 9, 0, 9][i % 6]));
    expect(rig.faults.map(({ message }) => /overflow/.test(message))).toEqual(rig.faults.map((_, i) => i % 2 === 1));
  },
);
