// A command with one number takes a short path through each engine. It must act as any other does.
import { describe, expect, test } from 'vitest';
import { engines, forever, frame, luaEngines, setUp, times } from '../rig.js';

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

  test('each command of a patrol has its own arguments, line and activity', async () => {
    const rig = setUp(engine);
    const seen = [];
    rig.stage.on('command', ({ name, args, line }) => seen.push([line, name, ...args]));
    const actor = rig.spawn('move(100);\nturn(90);\nmoveTo(100, 50, 1);\nmove(-100);\nwait(1);');
    const activities = [];
    for (const seconds of [0.5, 1, 1, 1, 1])
      activities.push(await rig.stage.advance(seconds).then(() => actor.activity));
    expect(activities).toEqual(['Moving 100', 'Turning 90°', 'Moving to 100, 50', 'Moving -100', 'Waiting 1 s']);
    expect(seen.map(String)).toEqual(['1,move,100', '2,turn,90', '3,moveTo,100,50,1', '4,move,-100', '5,wait,1']);
    expect([actor.x, actor.y]).toEqual([100, -50]);
  });

  test('numbers of every size reach the host, and come back, as they are', async () => {
    const rig = setUp(engine);
    const given = [];
    rig.stage.define('echo', { params: { n: 'number' }, run: (_, { n }) => (given.push(n), n) });
    const numbers = [0, -1, 0.1, 2 ** 31, -(2 ** 40), 5e-324, Number.MAX_VALUE, -Number.MAX_VALUE];
    rig.spawn(numbers.map((n) => `print(echo(${n.toExponential()}) == ${n.toExponential()});`).join(' '));
    await rig.finish();
    expect([given, rig.texts]).toEqual([numbers, numbers.map(() => 'true')]);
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

test.for(luaEngines)('a crowd’s libraries are each actor’s own ($engine)', async (engine) => {
  const rig = setUp(engine, { workers: 1 });
  rig.stage.spawnMany(2, { script: rig.script('print(math.mine, math.floor(1.5)) math.mine, math.floor = 1, nil') });
  rig.spawn('print(math.name)', { name: 'named', identifier: 'math' });
  await rig.finish();
  expect([rig.faults, rig.texts]).toEqual([[], ['nil 1', 'nil 1', 'named']]);
});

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
