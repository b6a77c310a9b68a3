// Lua is resumed by a way of its own after a short command. Whatever the script does next must act as it does anywhere.
import { expect, test } from 'vitest';
import { engines, luaEngines, play, setUp } from '../rig.js';

/** Ends in an exception of JavaScript's own, where Lua is written in JavaScript. */
const tooDeep = 'local t = setmetatable({}, { __index = function(t, k) return t[k + 1] end }) local _ = t[1]';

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

test.for(luaEngines)('a loop of waits is counted to the step ($engine)', async (engine) => {
  const limits = { compute: 2000 };
  const { actor, faults } = await play(engine, 'self.turnSpeed = 1e9 while true do turn(1 / 64) end', { limits });
  expect(faults).toMatchObject([{ message: expect.stringContaining('limits.compute') }]);
  // A pass is four instructions, and a step is one of them in Lua 5.3 and eight in 5.4.
  expect(actor.heading * 64).toBe(engine.lua === '5.4' ? 3994 : 494);
});

test.for(luaEngines)('in a crowd, one script’s error or end leaves the next alone ($engine)', async (engine) => {
  const rig = setUp(engine, { workers: 1 });
  const endings = ['error("no")', tooDeep, '', 'turn(9)', 'local a = move(1)', 'pcall(error) turn(9)'];
  const crowd = rig.stage.spawnMany(120, (i) => ({ script: rig.script(`wait(0.1) ${endings[i % 6]}`) }));
  await rig.finish();
  expect(crowd.map(({ state }) => state === 'failed')).toEqual(crowd.map((_, i) => i % 6 < 2));
  expect(crowd.map(({ heading }) => heading)).toEqual(crowd.map((_, i) => [0, 0, 0, 9, 0, 9][i % 6]));
  expect(rig.faults.map(({ message }) => /overflow/.test(message))).toEqual(rig.faults.map((_, i) => i % 2 === 1));
});
