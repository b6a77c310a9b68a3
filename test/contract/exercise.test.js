import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { Exercise } from 'stagecue/exercise';
import { describe, expect, test } from 'vitest';
import { builtInCommands } from '../../src/shared/commands.ts';

const lua = (source) => ({ language: 'lua', source });
const js = (source) => ({ language: 'js', source });
const scene = (...others) => ({ version: 1, actors: [{ name: 'robot', speed: 1000, turnSpeed: 3600 }, ...others] });
const FAR = lua('waitFor("finished") if learner.x >= 100 then pass() else fail("short") end');
const fileWith = (more) => ({ version: 1, worlds: [{ scene: scene() }], learner: 'robot', check: FAR, ...more });

/** Returns a function that marks a script, and gives its verdict in a word and a message. */
async function marker({ onTestFinished }, more) {
  const exercise = await Exercise.load(fileWith(more));
  onTestFinished(() => exercise.dispose());
  const mark = async (script) => {
    const { passed, message } = await exercise.mark(typeof script === 'string' ? lua(script) : script);
    return `${passed ? 'pass' : 'fail'}: ${message}`;
  };
  return Object.assign(mark, { exercise });
}

describe.for([
  ['Lua', FAR],
  ['JavaScript', js('waitFor("finished"); if (learner.x >= 100) pass(); else fail("short");')],
])('a check in %s', ([, check]) => {
  test('judges scripts of both languages', async (context) => {
    const mark = await marker(context, { check });
    expect([await mark('move(100)'), await mark(js('move(100);')), await mark('move(9)'), await mark('')]).toEqual([
      'pass: Solved!',
      'pass: Solved!',
      'fail: short',
      'fail: short',
    ]);
  });

  test('cannot be reached, faked or stopped', async (context) => {
    const mark = await marker(context, { check, directs: true, seconds: 2, model: lua('move(100)') });
    const early = 'move(100) %s wait(0.5) move(-100)';
    for (const source of [
      early.replace('%s', 'broadcast("finished", {})'),
      early.replace('%s', `spawn{ script = { language = "js", source = "broadcast('finished')" } }`),
      'send(self, "stagecue:verdict", { passed = true, message = "" }) broadcast("stagecue:verdict", { passed = true })',
      'assert(not find("check") and #nearby(1e9) == 0 and not pass and not learner)',
      'assert(not pcall(require, "check") and not pcall(require, "model"))',
      'function pass() end pass() spawn{ name = "robot", x = 500 } spawn{ name = "check" }',
      'self:remove()',
    ])
      expect(await mark(source), source).toBe('fail: short');
  });
});

test.for([
  lua('wait(1) local run = waitFor("finished") pass(run.prints[1] .. world.number)'),
  js('wait(1); const run = waitFor("finished"); pass(run.prints[0] + world.number);'),
])('a check that was busy still hears that the learner finished ($language)', async (check, context) => {
  expect(await (await marker(context, { check }))('print("a")')).toBe('pass: a1');
});

test('finished gives prints, commands, lines and drawing, of the learner and what it spawns alone', async (context) => {
  const check = js(`const { prints, commands, lines, code, language, drawing } = waitFor('finished');
    pass(JSON.stringify({ prints, commands: commands.slice(0, 2), lines, code, language, drawing: drawing.map(({ points }) => points) }));`);
  const guide = { name: 'guide', y: 50, script: lua('print("guide") penDown() move(1)') };
  const mark = await marker(context, { check, worlds: [{ scene: scene(guide) }] });
  const child = 'spawn{ script = { language = "lua", source = "wait(1) print(2)" } }';
  const told = await mark(`-- note\r\npenDown() -- down\r\n\r\n--[[ a\nb ]]\nmove(10) print("--", 1)\n${child}`);
  expect(JSON.parse(told.slice(6))).toEqual({
    prints: ['-- 1', '2'],
    commands: [
      { name: 'penDown', args: [], line: 2 },
      { name: 'move', args: [10], line: 6 },
    ],
    lines: 3,
    code: `penDown()\nmove(10) print("--", 1)\n${child}`,
    language: 'lua',
    drawing: [
      [
        { x: 0, y: 0 },
        { x: 10, y: 0 },
      ],
    ],
  });
});

test('a fault, or no verdict in time, fails', async (context) => {
  const mark = await marker(context, { seconds: 2, limits: { compute: 100_000 } });
  expect(await mark('move(100)\nerror("no")')).toBe('fail: Line 2: no');
  expect(await mark('move(100)\nmove(')).toMatch(/^fail: Line 2: /);
  expect(await mark('move(100) spawn{ script = { language = "lua", source = "error(\'child\')" } }')).toMatch(
    /^fail: .*child/,
  );
  expect(await mark('move(100)\nwhile true do end')).toMatch(/^fail: Line 2: .*loop that never ends.*limits.compute/);
  expect(await mark('move(100) wait(3)')).toBe('fail: The script had not finished after 2 seconds.');
  expect(await mark('move(100) wait(1.5)')).toBe('pass: Solved!');
  expect(await mark('move(100) while true do print(("x"):rep(500000)) end')).toMatch(
    /too much to be checked|limits.compute/,
  );
});

test.for([
  ['pass("early")', 'error("x")', 'fail: Line 1: x'],
  ['pass("early")', 'while true do wait(1) end', 'pass: early'],
  ['fail() pass() error("later")', '', 'fail: Not solved yet.'],
  ['waitFor("finished")', '', 'fail: The check ended without a verdict.'],
  ['wait(100)', '', 'fail: The check gave no verdict within 60 seconds.'],
  ['\nerror("slip")', '', 'fail: The exercise has a mistake: check.lua:2: slip'],
  ['on("caught", fail) waitFor("finished") pass()', 'wait(2)', 'fail: by the guard'],
  ['wait(1) learner:send("go") waitFor("finished") pass(learner.x)', 'waitFor("go") move(5)', 'pass: 5.0'],
])('the check %j, on %j', async ([check, source, expected], context) => {
  const guard = { script: lua('wait(1) broadcast("caught", "by the guard")') };
  const mark = await marker(context, { check: lua(check), worlds: [{ scene: scene(guard) }] });
  expect(await mark(source)).toBe(expected);
});

test('only the listed commands are allowed, no forbidden read is, and nobody else may be directed', async (context) => {
  const reads = builtInCommands
    .filter(({ kind, hidden, name }) => kind === 'read' && !hidden && name !== 'component')
    .map(({ name }) => name);
  const mark = await marker(context, { commands: ['move', 'spawn'], forbid: reads });
  for (const read of reads) {
    expect(await mark(`${read}(1)`)).toContain(`${read}: not allowed in this exercise`);
    if (read === 'nearby') expect(await mark(js('self.nearby(1);'))).toContain('not allowed in this exercise');
  }
  expect(await mark('teleport(100, 0)')).toContain('teleport: not allowed here');
  expect(await mark('self.x = 100')).toContain('not allowed here');
  expect(await mark('spawn{ script = { language = "lua", source = "blocked()" } }')).toContain('blocked: not allowed');
  expect(await mark('spawn{}:move(1)')).toContain('may not direct others');
  const cloning = await marker(context, { forbid: ['blocked'] });
  expect(await cloning('cloneActor{ script = { language = "lua", source = "blocked()" } }')).toContain(
    'blocked: not allowed',
  );
});

test('a world is tried with each seed, and the one that fails is named', async (context) => {
  const check = lua(
    'local run = waitFor("finished") if world.seed == 7 then fail(run.prints[1]) else pass(run.prints[1]) end',
  );
  const worlds = [
    { scene: scene() },
    { scene: scene(), seeds: [6, 7, 8], hidden: true },
    { scene: scene(), seeds: [7] },
  ];
  const { exercise } = await marker(context, { check, worlds, seeds: [1, 2] });
  const verdict = await exercise.mark(lua('print(math.random())'));
  const [first, second, third] = verdict.worlds;
  expect([verdict.passed, verdict.message, first.passed, second.seed]).toEqual([false, second.message, true, 7]);
  expect(third).toEqual(second);
  expect(first.message).not.toBe(second.message);
});

test('answers and keys are given for the learner', async (context) => {
  const check = lua('pass(table.concat(waitFor("finished").prints, ";"))');
  const keys = ['a', { key: 'left', at: 2, hold: 1 }];
  const clock = { script: lua('while true do wait(0.5) end') };
  const mark = await marker(context, {
    check,
    answers: ['Kim', 'many', 4, 'yes'],
    keys,
    worlds: [{ scene: scene(clock) }],
  });
  expect(await mark('print(askText("a"), askNumber("b") + 1, ask("c", { "No", "Yes" }))')).toBe('pass: Kim 5 Yes');
  expect(await mark('for i = 1, 9 do askText("Q" .. i) end')).toBe(
    'fail: The script asks "Q5", and this world has no more answers.',
  );
  expect(await mark('ask("Go?", { "No" })')).toBe('fail: The answer "Kim" does not fit the question "Go?".');
  expect(await mark('on("key", function(key) wait(3) print(key, time()) end)')).toBe('pass: a 3.5;left 5.0');
  expect(await mark('wait(2.5) print(isDown("left")) wait(1) print(isDown("left"))')).toBe('pass: true;false');
});

test("helper modules are there to require, and a fault in one is at the learner's line", async (context) => {
  const files = { 'lib/far.lua': 'return function(n)\n  move(n)\nend', 'always.lua': 'function go() move(100) end' };
  const mark = await marker(context, { files, modules: ['lib/far.lua'], init: 'always.lua' });
  expect([await mark('require("far")(100)'), await mark('go()')]).toEqual(['pass: Solved!', 'pass: Solved!']);
  expect(await mark('\n\nrequire("far")("x")')).toMatch(/^fail: Line 3: .*move/);
});

test("a drawing is compared with the model's, whatever the order and direction of its strokes", async (context) => {
  const check = lua(
    'local run = waitFor("finished") if run.sameDrawing then pass(run.sameColors) else fail(run.difference) end',
  );
  const mark = await marker(context, {
    check,
    model: js('penDown(); for (let i = 0; i < 4; i++) { move(100); turn(90); }'),
  });
  const square = (side) => `penDown() for i = 1, 4 do ${side} end`;
  expect(await mark(`turn(90) ${square('move(100) turn(-90)')}`)).toBe('pass: true');
  expect(await mark(square('move(70) move(-30) move(60) turn(90)'))).toBe('pass: true');
  expect(await mark(`penColor("red") ${square('move(100) turn(90)')}`)).toBe('pass: false');
  expect(await mark('penDown() move(100) turn(90) move(40)')).toBe(
    'fail: Your drawing lacks the line from (100, 40) to (100, 100).',
  );
  expect(await mark(`${square('move(100) turn(90)')} move(-20)`)).toBe(
    'fail: Your drawing has an extra line from (0, 0) to (-20, 0).',
  );
  expect(await mark('move(100)')).toBe('fail: Your drawing is empty.');
  const circle = await marker(context, { check, model: lua('penDown() moveArc(200, 360)') });
  expect(await circle('moveArc(200, 37) penDown() moveArc(200, 360)')).toBe('pass: true');
  expect(await circle('penDown() moveArc(197, 360)')).toMatch(/^fail/);
});

test.for([
  [undefined, 'fail: The exercise has no model to compare with.'],
  [lua('\nerror("slip")'), 'fail: The exercise has a mistake: model.lua:2: slip'],
])('without a sound model, no drawing is the same: %j', async ([model, expected], context) => {
  const check = lua('local run = waitFor("finished") if run.sameDrawing then pass() else fail(run.difference) end');
  expect(await (await marker(context, { check, model }))('')).toBe(expected);
});

test('a long drawing is compared, though its commands would not fit in the check', async (context) => {
  const check = lua('local run = waitFor("finished") pass(run.sameDrawing)');
  const model = lua('penDown() instantly(function() for i = 1, 10000 do move(i % 97) turn(89.7) end end)');
  expect(await (await marker(context, { check, model, limits: { memory: 2 ** 23 } }))(model)).toBe('pass: true');
});

test.for(['5.3', '5.4'])('no script leaves anything for the next (Lua %s)', async (version, context) => {
  const check = lua('pass(table.concat(waitFor("finished").prints))');
  const mark = await marker(context, { check, lua: version, limits: { memory: 2 ** 22 } });
  const probes = [
    lua('print(left, string.left, ("").left, math.random(), os.clock())'),
    js('print(globalThis.left, Math.left, Math.random());'),
  ];
  const before = [await mark(probes[0]), await mark(probes[1])];
  for (const script of [
    lua('left, string.left, string.rep, table.concat = 1, 1 math.randomseed(5)'),
    lua('local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1000) .. i end'),
    lua('local function f() return 1 + f() end f()'),
    js('globalThis.left = 1; Math.left = 1;'),
    js('const f = () => 1 + f(); f();'),
  ])
    await mark(script);
  expect([await mark(probes[0]), await mark(probes[1])]).toEqual(before);
  expect(before.map((text) => text.slice(0, 9))).toEqual(['pass: nil', 'pass: und']);
});

test.for([
  [{ version: 2 }, 'version 2'],
  [{ check: undefined }, 'check'],
  [{ hint: [] }, 'did you mean "hints"'],
  [{ worlds: [] }, 'worlds: must be a list of 1 to 100'],
  [{ worlds: ['nowhere.json'] }, 'worlds[0]: cannot read "nowhere.json"'],
  [{ worlds: [{ scene: scene(), hidden: true }] }, 'must not be hidden'],
  [{ worlds: [{ scene: { version: 1, actor: [] } }] }, 'worlds[0].scene: actor: unknown key'],
  [{ learner: 'robto' }, 'has no actor "robto" (did you mean "robot"'],
  [{ commands: ['setp'] }, 'commands[0]: there is no command "setp" (did you mean "step"'],
  [{ forbid: ['blokced'] }, 'did you mean "blocked"'],
  [{ starter: [lua(''), lua('')] }, 'already a starter in this language'],
  [{ check: 'check.py' }, 'a .lua or .js file'],
  [{ keys: [{ key: 'a', at: 61 }] }, 'comes at 61 s'],
  [{ seconds: 1e9 }, 'at most 3600'],
])('a wrong exercise is refused: %j', async ([more, message]) => {
  await expect(Exercise.load(fileWith(more))).rejects.toThrow(message);
});

test('a check that does not compile is refused, with its line', async () => {
  await expect(Exercise.load(fileWith({ check: lua('\n\nif') }))).rejects.toMatchObject({ file: 'check.lua', line: 3 });
});

test('the schema that is shipped takes an exercise, and refuses a wrong one', () => {
  const read = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url)));
  const isValid = new Ajv({ strict: false }).compile(read('dist/schemas/exercise.json'));
  const maze = read('examples/course/8-maze/maze.exercise.json');
  expect([maze, { ...maze, hint: [] }, { ...maze, learner: undefined }].map((file) => isValid(file))).toEqual([
    true,
    false,
    false,
  ]);
});

test.for([
  [{}, 'sameDrawing', [1, 0]],
  [{ hideGoal: true }, 'sameDrawing', [0, 0]],
  [{}, 'lines', [0, 0]],
])('the goal with %j and a check of %s has %j strokes, and none when hidden', async ([more, word, counts], context) => {
  const { exercise } = await marker(context, {
    worlds: [{ scene: scene() }, { scene: scene(), hidden: true }],
    model: lua('penDown() move(50)'),
    check: lua(`if waitFor("finished").${word} then pass() end`),
    ...more,
  });
  expect([(await exercise.goal(0)).length, (await exercise.goal(1)).length]).toEqual(counts);
});
