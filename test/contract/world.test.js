import { describe, expect, test } from 'vitest';
import { engines, forever, load, luaEngines, play, setUp } from '../rig.js';

const room = { map: ['#######', '#.....#', '#...#.#', '#.....#', '#######'] };
const logContacts = {
  lua: 'for _, e in ipairs({ "collide", "enter", "leave" }) do on(e, function(o) print(self.name, e, o.name) end) end ',
  js: 'for (const e of ["collide", "enter", "leave"]) on(e, (o) => print(self.name, e, o.name)); ',
};

describe.for(engines)('$engine', (engine) => {
  const { language } = engine;

  test('a platform is exactly at its start after 2,000 s', async () => {
    const { stage, spawn } = setUp(engine);
    const platform = spawn(
      forever('moveTo(110.1, 20.7, 5); moveTo(110.1, 90, 5); moveTo(10.3, 90, 5); moveTo(10.3, 20.7, 5);'),
      { x: 10.3, y: 20.7 },
    );
    await stage.advance(2000);
    expect([platform.x, platform.y, stage.time]).toEqual([10.3, 20.7, 2000]);
  });

  test('a wall follower solves a maze, and is on a cell centre after 1,000 steps', async () => {
    const map = ['#########', '#...#...#', '###.#.#.#', '#...#.#.#', '#.###.#.#', '#.....#.#', '#########'];
    const rig = await load(engine, { level: { map, tileSize: 30 } });
    const robot = rig.spawn(
      {
        lua: 'for i = 1, 1000 do turn(90) while blocked() do turn(-90) end assert(step()) if self.x == 225 and self.y == 165 then self.props.out = true end end',
        js: 'for (let i = 0; i < 1000; i++) { turn(90); while (blocked()) turn(-90); if (!step()) throw 1; if (self.x === 225 && self.y === 165) self.props.out = true }',
      },
      { x: 45, y: 45, speed: 777, turnSpeed: 7777, width: 30, height: 30 },
    );
    await rig.finish(200);
    expect([robot.state, robot.props.out, robot.x % 30, robot.y % 30]).toEqual(['done', true, 15, 15]);
  });

  test('nothing tunnels at speed 10,000', async () => {
    const rig = await load(engine, {
      level: { map: [`${'.'.repeat(30)}#....`] },
      actors: [{ name: 'thin', x: 500, y: 16, width: 0.5, height: 32, trigger: true }],
    });
    rig.spawn(`${logContacts[language]}print(move(5000), self.x, time())`, { name: 'a', y: 16, speed: 10_000 });
    await rig.finish();
    expect(rig.texts).toEqual(rig.spell('a enter thin', 'a leave thin', 'false 960.0 0.096'));
  });

  test.for([
    ['a wall', 'setTile(10, 0, 1)', ['false 320.0']],
    ['a new solid', undefined, ['a collide box', 'false 320.0']],
    [
      'a solid that comes from afar',
      { lua: 'find("far"):teleport(330, 16)', js: 'find("far").teleport(330, 16)' },
      ['a collide far', 'false 320.0'],
    ],
    [
      'a trigger that comes from afar',
      { lua: 'find("zone"):moveTo(330, 16, 0.5)', js: 'find("zone").moveTo(330, 16, 0.5)' },
      ['a enter zone', 'a leave zone', 'true 500.0'],
    ],
  ])('a move that began on a clear way meets %s', async ([, change, expected]) => {
    const box = { width: 20, height: 20, x: 330, y: 900 };
    const rig = await load(engine, {
      level: { map: ['.'.repeat(20), '#'.repeat(20)] },
      actors: [
        { name: 'far', ...box, solid: true },
        { name: 'zone', ...box, y: 800, trigger: true },
      ],
    });
    rig.spawn(`${logContacts[language]}print(move(500), self.x)`, { name: 'a', y: 16 });
    await rig.stage.advance(1);
    if (!change) rig.stage.spawn({ name: 'box', ...box, y: 16, solid: true });
    else rig.spawn(change);
    await rig.finish();
    expect(rig.texts.toSorted()).toEqual(rig.spell(...expected));
  });

  test('two solids that meet head on both stop, and both hear of it', async () => {
    const rig = setUp(engine);
    const box = { width: 10, height: 10, solid: true, speed: 10_000 };
    const a = rig.spawn(`${logContacts[language]}move(2000)`, { name: 'a', ...box });
    const b = rig.spawn(`${logContacts[language]}move(2000)`, { name: 'b', x: 1010, heading: 180, ...box });
    await rig.finish();
    expect([a.x, b.x]).toEqual([500, 510]);
    // Each of the two moves is stopped, and each stop is told to both actors.
    expect(rig.texts.toSorted()).toEqual(['a collide b', 'a collide b', 'b collide a', 'b collide a']);
  });

  test('a moving trigger notices a point, and so do teleport and removal', async () => {
    const rig = setUp(engine);
    rig.spawn(`${logContacts[language]}`, { name: 'dot', x: 300 });
    rig.spawn('moveTo(600, 0, 0.01); teleport(300, 0); wait(1); remove()', {
      name: 'beam',
      width: 2,
      height: 2,
      trigger: true,
    });
    await rig.finish();
    expect(rig.texts).toEqual(['dot enter beam', 'dot leave beam', 'dot enter beam', 'dot leave beam']);
  });

  test('a point slides along a wall, and not through a seam', async () => {
    const rig = await load(engine, { level: room });
    rig.spawn(
      'print(move(999), self.x); turn(90); print(move(999), self.y); teleport(64, 48, 270); print(move(99), self.y); print(step("up"), self.y)',
      { x: 48, y: 48 },
    );
    await rig.finish();
    expect(rig.texts).toEqual(rig.spell('false 192.0', 'false 128.0', 'false 32.0', 'false 32.0'));
  });

  test('keys steer the controlled actor along walls, and control can be handed on', async () => {
    const rig = await load(engine, { level: room });
    const other = rig.stage.spawn({ name: 'other', x: 48, y: 112 });
    const player = rig.spawn(
      'control(self); print(waitFor("key"), isDown("w"), isDown("ArrowRight")); waitFor("swap"); control(find("other"))',
      { x: 48, y: 48, width: 20, height: 20 },
    );
    await rig.stage.advance(0.1);
    rig.stage.keyDown('W');
    rig.stage.keyDown('ArrowRight');
    await rig.stage.advance(1);
    expect([player.y, player.heading, rig.texts]).toEqual([42, 315, ['w true true']]);
    expect(player.x).toBeCloseTo(48 + 100 * Math.SQRT1_2, 6);
    rig.stage.keyUp('w');
    player.send('swap');
    await rig.stage.advance(3);
    expect([rig.stage.controlled, other.x]).toEqual([other, 192]);
  });

  test('race stops a walk where it is', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn({
      lua: 'print(race(function() move(300) print("no") end, function() return waitFor("talk") end), self.x)',
      js: 'print(race(() => { move(300); print("no") }, () => waitFor("talk")), self.x)',
    });
    await rig.stage.advance(1);
    actor.send('talk', 'hi');
    await rig.stage.advance(5);
    expect([rig.texts, actor.x, actor.state]).toEqual([rig.spell('hi 100.0'), 100, 'done']);
  });

  test.for(['on', 'waitFor'])('1,000 events during a move reach %s in order', async (how) => {
    const rig = setUp(engine);
    const listen = {
      on: { lua: 'on("n", print)', js: 'on("n", print)' },
      waitFor: {
        lua: 'task(function() while true do print(waitFor("n")) end end)',
        js: 'task(() => { for (;;) print(waitFor("n")) })',
      },
    };
    const actor = rig.spawn(`${listen[how][language]}; print(move(300), time())`);
    await rig.stage.advance(0.5);
    for (let i = 0; i < 1000; i++) actor.send('n', i);
    await rig.finish();
    expect(rig.texts).toEqual([...Array.from({ length: 1000 }, (_, i) => String(i)), ...rig.spell('true 3.0')]);
  });

  test('a 256 × 256 level is whole before the first tick', async () => {
    const source = {
      lua: 'createLevel(256, 256) for y = 0, 255 do for x = 0, 255 do setTile(x, y, (x + y) % 2) end end print(tileAt(255, 0))',
      js: 'createLevel(256, 256); for (let y = 0; y < 256; y++) for (let x = 0; x < 256; x++) setTile(x, y, (x + y) % 2); print(tileAt(255, 0))',
    }[language];
    const rig = await load(engine, {
      setup: { language, source },
      actors: [{ script: { language, source: 'print(tileAt(254, 255), find("setup"))' } }],
    });
    expect([rig.stage.time, rig.stage.level.tiles.reduce((a, b) => a + b), rig.stage.actors.length]).toEqual([
      0, 32_768, 1,
    ]);
    await rig.stage.advance(1 / 60);
    expect(rig.texts).toEqual(rig.spell('1', '1 nil'));
  });

  test('say and ask', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn({
      lua: 'say("Hi", 1) print(ask("Tea?", { "Yes", "No" }), time())',
      js: 'say("Hi", 1); print(ask("Tea?", ["Yes", "No"]), time())',
    });
    await rig.stage.advance(0.5);
    expect(actor.speech).toEqual({ text: 'Hi' });
    await rig.stage.advance(1.5);
    expect(() => actor.speech.answer('Maybe')).toThrow('is not one of "Yes", "No"');
    actor.speech.answer(1);
    await rig.finish();
    expect([rig.texts, actor.speech]).toEqual([rig.spell('No 2.0'), undefined]);
  });

  test('a realm shares globals, and self is still its own', async () => {
    const rig = setUp(engine, { workers: 3 });
    const source = {
      lua: 'count = (count or 0) + 1 function who() return self.name end wait(1) print(who(), count)',
      js: 'var count = (count ?? 0) + 1; function who() { return self.name } wait(1); print(who(), count)',
    };
    for (const [name, realm] of [
      ['a', 'r'],
      ['b', 'r'],
      ['c', undefined],
    ])
      rig.spawn(source, { name, realm });
    await rig.finish();
    expect(rig.texts).toEqual(['a 2', 'b 2', 'c 1']);
  });

  test('scripts that sense, spawn and message each other end the same on 1 and 3 workers', async () => {
    const source = {
      lua: 'on("hi", function(n) self.props.sum = (self.props.sum * 31 + n) % 9973 end) for i = 1, 30 do local near = nearby(60) if near[1] then send(near[1], "hi", #near) near[1].props.seen = self.name end turn(math.random(90)) move(math.random(20)) if i == 9 then spawn({ x = self.x, y = self.y }):move(5) end end',
      js: 'on("hi", (n) => { self.props.sum = (self.props.sum * 31 + n) % 9973 }); for (let i = 0; i < 30; i++) { const near = nearby(60); if (near[0]) { send(near[0], "hi", near.length); near[0].props.seen = self.name } turn(Math.random() * 90); move(Math.random() * 20); if (i === 9) spawn({ x: self.x, y: self.y }).move(5) }',
    };
    const end = async (workers) => {
      const rig = setUp(engine, { workers });
      for (let i = 0; i < 40; i++)
        rig.spawn(source, {
          x: (i % 7) * 25,
          y: Math.floor(i / 7) * 25,
          width: 8,
          height: 8,
          solid: true,
          turnSpeed: 900,
          props: { sum: 0 },
        });
      await rig.finish();
      expect([rig.faults, rig.stage.stats().workers, rig.stage.actors.length]).toEqual([[], workers, 80]);
      expect(rig.stage.actors.filter(({ props }) => props.sum && props.seen).length).toBeGreaterThan(20);
      return rig.stage.actors.map(({ name, x, y, props }) => JSON.stringify([name, x, y, props]));
    };
    expect(await end(3)).toEqual(await end(1));
  });

  test('the ready AIs wander, chase, meet, patrol and take keys', async () => {
    const ai = (call) => ({
      language,
      source: language === 'lua' ? `require("stagecue/ai").${call}` : `import * as ai from "stagecue/ai"; ai.${call}`,
    });
    const actor = (name, col, row, script, more) => ({
      name,
      x: col * 32 + 16,
      y: row * 32 + 16,
      width: 24,
      height: 24,
      solid: true,
      script,
      ...more,
    });
    const rig = await load(engine, {
      actors: [
        actor('player', 0, 0, ai('keyboard()'), { props: { health: 50 } }),
        actor('wolf', 4, 2, ai('chase("player")')),
        ...[20, 40].map((col) => actor(`wanderer${col}`, col, 20, ai('wander()'))),
        actor('host', 0, 40, ai('meet("guest")')),
        actor('guest', 0, 41, undefined, { tags: ['guest'] }),
        actor('guard', 0, 60, ai('patrol()'), { props: { route: [[116, 1936], { x: 16, y: 1936 }] } }),
      ],
    });
    const find = (name) => rig.stage.find(name);
    await rig.stage.advance(1);
    expect([find('host').speech?.text, find('host').heading, find('guard').x]).toEqual(['Hello!', 90, 116]);
    rig.stage.keyDown('a');
    rig.stage.keyUp('a');
    await rig.stage.advance(11);
    expect([rig.faults, find('player').x, find('guard').x]).toEqual([[], -16, 16]);
    expect(find('player').props.health).toBeLessThan(45);
    expect([find('wanderer20').x - 656, find('wanderer20').y]).not.toEqual([
      find('wanderer40').x - 1296,
      find('wanderer40').y,
    ]);
  });

  test('a script that waits on a removed actor hears of it', async () => {
    const { faults } = await play(
      engine,
      { lua: 'local b = find("b")\nb:move(500)', js: 'const b = find("b")\nb.move(500)' },
      { before: (rig) => rig.spawn('wait(1); remove()', { name: 'b' }) },
    );
    expect(faults).toMatchObject([{ actor: 'a', line: 2, message: 'move: the actor "b" has been removed' }]);
  });
});

test('scripts in two languages run side by side on one actor', async () => {
  const rig = setUp(engines[0]);
  const actor = rig.stage.spawn({
    script: [
      { language: 'js', source: 'print("js"); turn(90)' },
      { language: 'lua', source: 'print("lua") moveTo(0, 50)' },
    ],
  });
  await rig.finish();
  expect([rig.texts, actor.y, actor.heading, actor.state, rig.stage.time]).toEqual([['js', 'lua'], 50, 90, 'done', 1]);
});

describe.for(luaEngines)('dialects on $engine', (engine) => {
  test('olc', async () => {
    const source = `local dynamics = {}
      local function behave(host, object)
        while true do
          _MoveObject(host, object, 3, 1, 1) coroutine.yield()
          _MoveObjectCurve(host, object, 4, 2, 3, 3, 1) coroutine.yield()
          _TeleportObject(host, object, 1, 1) coroutine.yield()
          print("lap", time())
        end
      end
      function IssueNextTask(host, object) assert(coroutine.resume(dynamics[object], host, object)) end
      function LoadLevel(host, level)
        _CreateLevel(host, 8, 6) _SetTile(host, 2, 5, level)
        _AssignPlayerControl(host, _CreateDynamicObject(host, 1, 5, 1))
        local platform = _CreateDynamicObject(host, 2, 1, 1)
        dynamics[platform] = coroutine.create(behave)
        IssueNextTask(host, platform)
      end`;
    const rig = await load(engine, { compat: ['olc'], setup: { language: 'lua', source } });
    const [player, platform] = rig.stage.actors;
    expect([rig.stage.level.tiles[42], rig.stage.controlled]).toEqual([1, player]);
    await rig.stage.advance(4.5);
    expect([rig.faults, rig.texts, platform.x, platform.y]).toEqual([[], ['lap 2.0', 'lap 4.0'], 80, 48]);
  });

  test('computercraft', async () => {
    const source = `os.cancelTimer(os.startTimer(0.5))
      local timer = os.startTimer(1)
      os.queueEvent("mine", 1, nil, 3)
      print(os.pullEvent())
      print(select(2, os.pullEvent("timer")) == timer, time())
      print(parallel.waitForAny(function() sleep(9) end, function() print(select(2, os.pullEvent("key")), keys.w, keys.a, keys.s, keys.d) end))
      parallel.waitForAll(function() sleep(1) end, function() sleep(2) end)
      print(time())`;
    const rig = await load(engine, { compat: ['computercraft'], actors: [{ script: { language: 'lua', source } }] });
    await rig.stage.advance(2);
    rig.stage.keyDown('w');
    await rig.stage.advance(3);
    expect([rig.faults, rig.texts]).toEqual([[], ['mine 1 nil 3', 'true 1.0', '17 17 30 31 32', '2', '4.0']]);
  });
});
