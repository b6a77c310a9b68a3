import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { engines, load, setUp, watch } from '../rig.js';

const [lua] = engines;

describe.each(engines)('$engine', (engine) => {
  const fn = (body) => (engine.language === 'lua' ? `function() ${body} end` : `() => { ${body} }`);
  const list = (items) => (engine.language === 'lua' ? `{ ${items} }` : `[${items}]`);
  const direct = (body) => `takeOver(${list('find("g")')}, ${fn(`find("g").y = 50; wait(1); ${body}`)})`;

  test.for([
    ['returns', direct('')],
    ['fails', direct('move("far")')],
    ['is cancelled', `race(${fn(direct('wait(99)'))}, ${fn('wait(1)')})`],
    ['loses its actor', direct('remove(); wait(99)')],
  ])('a walk goes on from where it is put, when the function %s', async ([how, source]) => {
    const rig = setUp(engine);
    const guard = rig.spawn('print(walkTo(200, 0), self.x, self.y)', { name: 'g' });
    rig.spawn(`wait(0.5); ${source}`);
    await rig.stage.advance(1.4);
    expect([guard.x, guard.y, guard.activity]).toEqual([50, 50, 'Idle']);
    await rig.finish();
    expect([rig.texts, rig.faults.length]).toEqual([rig.spell('true 200.0 0.0'), Number(how === 'fails')]);
    expect(rig.stage.time).toBeCloseTo(1.5 + Math.hypot(150, 50) / 100, 1);
  });
});

test('other commands do what is left of them, and timers keep the rest of their time', async () => {
  const rig = setUp(lua);
  const scripts = [
    'move(100)',
    'turn(90)',
    'moveTo(100, 0, 1)',
    'wait(1)',
    'say("hi", 1)',
    'self.speed = 20 step("right")',
  ];
  const actors = scripts.map((source) => rig.spawn(`${source} self.props.at = time()`, { tags: ['cast'] }));
  rig.spawn(`wait(0.5) local cast = nearby(999, "cast")
    takeOver(cast, function() for _, each in ipairs(cast) do each.y = 7 each:say("cue", 0) end wait(2) end)`);
  await rig.finish();
  expect(actors.map(({ x, y, heading, props }) => [x, y, heading, props.at])).toEqual([
    [100, 7, 0, 3],
    [0, 7, 90, 3],
    [100, 0, 0, 3],
    [0, 7, 0, 3],
    [0, 7, 0, 3],
    [32, 7, 0, 4.1],
  ]);
});

test('keys do not steer or reach an actor that is taken over, and other events wait for it', async () => {
  const rig = setUp(lua);
  const hero = (rig.stage.controlled = rig.spawn('on("key", print) on("news", function() print("news", time()) end)', {
    name: 'h',
  }));
  rig.spawn('takeOver({ find("h") }, function() wait(1) end)');
  await rig.stage.advance(0.1);
  rig.stage.keyDown('d');
  rig.stage.broadcast('news');
  await rig.stage.advance(0.8);
  expect([hero.x, rig.texts]).toEqual([0, []]);
  await rig.stage.advance(0.6);
  expect([Math.round(hero.x), rig.texts]).toEqual([50, ['news 1.0']]);
});

test("a second cut scene waits for the first, and the host's pause outlasts both", async () => {
  const rig = setUp(lua);
  const guard = rig.spawn('wait(0.5) print("guard")', { name: 'g' });
  for (const name of ['a', 'b'])
    rig.spawn('takeOver({ find("g") }, function() print(self.name, time()) wait(1) end)', { name });
  await rig.stage.advance(1.5);
  guard.pause();
  await rig.stage.advance(2);
  expect(rig.texts).toEqual(['a 0.0', 'b 1.0']);
  guard.resume();
  await rig.finish();
  expect(rig.texts.at(-1)).toBe('guard');
});

test.for([{ commands: ['takeOver', 'wait'] }, { directs: false }])(
  'an actor with %o cannot take over',
  async (spec) => {
    const rig = setUp(lua);
    rig.spawn('takeOver({ self }, print)', spec);
    await rig.finish();
    expect(rig.faults[0].message).toBe('takeOver: a restricted actor may not take over others');
  },
);

test('of many who claim one actor from several workers, one gets it', async () => {
  const rig = setUp(lua, { workers: 3 });
  rig.stage.spawn({ name: 'sheep' });
  for (let i = 0; i < 6; i++) rig.spawn('print(find("sheep"):claim())');
  await rig.finish();
  expect(rig.texts).toEqual(['true', ...Array(5).fill('false')]);
});

test.for([0.25, 0.75, 2])('walks and a cut scene go on exactly from a save at %s s', async (seconds) => {
  const script = (source) => ({ language: 'lua', source });
  const body = { y: 48, width: 24, height: 24, solid: true };
  const actors = [
    { name: 'g', x: 16, ...body, script: script('on("key", print) walkTo(240, 48)') },
    { x: 240, ...body, script: script('walkTo(16, 48)') },
    {
      script: script('wait(0.5) takeOver({ find("g") }, function() onCancel(print) find("g"):move(-10) wait(0.5) end)'),
    },
  ];
  const first = await load(lua, { level: { map: ['..####..', '........'] }, actors, resumable: true });
  await first.stage.advance(seconds);
  const second = watch(await Stage.load(JSON.parse(JSON.stringify(await first.stage.save()))));
  const traces = [];
  for (const rig of [first, second]) {
    const trace = [];
    rig.stage.keyDown('k');
    await rig.until(() => (trace.push(rig.stage.actors.map(({ x, y }) => [x, y])), rig.stage.time > 9));
    traces.push([trace, rig.texts, rig.warnings]);
  }
  expect(traces[1]).toEqual(traces[0]);
  expect(second.stage.actors.map(({ x }) => x)).toEqual([240, 16, 0]);
});
