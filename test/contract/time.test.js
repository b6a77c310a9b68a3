import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { engines, forever, frame, play, setUp, times, turn } from '../rig.js';

const helo = { speed: 150, turnSpeed: 120 };

describe.for(engines)('$engine', (engine) => {
  test.for([30, 60, 144, 'lockstep'])('a path takes the same time at %s', async (rate) => {
    const { stage, script, faults } = setUp(engine);
    const [line, circle] = [stage.spawn(helo), stage.spawn(helo)];
    await line.run(script(times(300, 'move(1);')));
    await circle.run(script(times(360, 'move(3.5); turn(1);')));
    const ended = new Map();
    stage.on('state', ({ actor, time }) => ended.set(actor, time));
    if (rate === 'lockstep') await stage.advance(12);
    else while (stage.time < 12) await frame(stage, 1 / rate);
    const twoFrames = 2 / (rate === 'lockstep' ? 60 : rate) + 1e-9;
    expect(faults).toEqual([]);
    expect(Math.abs(ended.get(line) - 2)).toBeLessThanOrEqual(twoFrames);
    expect(Math.abs(ended.get(circle) - 11.4)).toBeLessThanOrEqual(twoFrames);
    expect([line.x, circle.heading]).toEqual([300, 0]);
    expect(Math.hypot(circle.x, circle.y)).toBeLessThan(1e-9);
  });

  test('a replaced script never hears of its old wait', async () => {
    const { stage, spawn, script, prints } = setUp(engine);
    const actor = spawn('wait(2); print("old")');
    await stage.advance(1);
    await actor.run(script('wait(5); print("new")'));
    await stage.advance(10);
    expect(prints.map(({ text, time }) => [text, time])).toEqual([['new', 6]]);
  });

  test.for([20, 5])('prints leave in order, %i a tick', async (commandCap) => {
    const rig = setUp(engine, commandCap === 20 ? {} : { commandCap });
    rig.spawn(times(1000, 'print(i);'));
    for (let tick = 1; tick <= 1000 / commandCap; tick++) {
      await rig.stage.advance(1 / 60);
      expect(rig.prints).toHaveLength(tick * commandCap);
    }
    expect(rig.texts).toEqual(Array.from({ length: 1000 }, (_, i) => String(i + 1)));
  });

  test('stop goes ahead of a full queue', async () => {
    const { stage, spawn, prints } = setUp(engine);
    const actor = spawn(forever('print("x");'));
    await stage.advance(2 / 60);
    actor.stop();
    await stage.advance(1);
    expect([prints.length, actor.state]).toEqual([40, 'stopped']);
  });

  test('a pause freezes a move, and what follows it shifts', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn('move(100); turn(90); print(time())');
    await rig.stage.advance(0.5);
    actor.pause();
    await rig.stage.advance(3);
    expect([actor.x, actor.state, actor.activity]).toEqual([50, 'paused', 'Moving 100']);
    actor.resume();
    await rig.stage.advance(1);
    expect([actor.x, actor.heading, actor.activity]).toEqual([100, 45, 'Turning 90°']);
    await rig.finish();
    expect([rig.texts, actor.activity]).toEqual([rig.spell('5.0'), 'Idle']);
  });

  test('a task is back-dated by no more than a quarter of a second', async () => {
    const rig = setUp(engine);
    await rig.stage.spawn().run(rig.script('print(time())'));
    await frame(rig.stage, 2);
    expect(rig.texts).toEqual(['1.75']);
  });

  test('1,000 random walkers end the same on 1 and 3 workers', async () => {
    const walk = {
      lua: 'while true do turn(math.random(-9, 9)) move(math.random() * 20) end',
      js: 'for (;;) { turn(Math.random() * 18 - 9); move(Math.random() * 20); }',
    };
    const end = async (workers, seed) => {
      const { stage, spawn } = setUp(engine, { workers, seed });
      for (let i = 0; i < 1000; i++) spawn(walk);
      await stage.advance(1.5);
      expect(stage.stats().workers).toBe(workers);
      return stage.actors.map(({ x, y, heading }) => [x, y, heading]);
    };
    const one = await end(1, 7);
    expect(await end(3, 7)).toEqual(one);
    expect(new Set(one.map(String)).size).toBe(1000);
    expect(await end(1, 8)).not.toEqual(one);
  });

  test('a bad move leaves the pose alone', async () => {
    const { actor, faults } = await play(engine, 'move(0/0)', { spec: { x: 3, y: 4, heading: 5 } });
    expect([actor.x, actor.y, actor.heading, actor.state]).toEqual([3, 4, 5, 'failed']);
    expect(faults).toMatchObject([{ message: expect.stringMatching(/got NaN$/) }]);
  });
});

test('a long gap between frames does not make actors jump', async () => {
  const { stage, script } = setUp(engines[0]);
  const actor = stage.spawn();
  await actor.run(script('move(10000)'));
  let next;
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal('requestAnimationFrame', (callback) => void (next = callback));
  vi.stubGlobal('cancelAnimationFrame', () => {});
  stage.start();
  for (let now = 0; actor.x === 0; now += 0.001) {
    next(now);
    await turn();
  }
  const before = actor.x;
  next(30_000);
  await stage.dispose();
  expect(actor.x - before).toBeCloseTo(10, 9);
});

test('pause and timeScale act on update, and advance keeps part of a tick', async () => {
  const { stage } = setUp(engines[0]);
  stage.timeScale = 2;
  stage.update(0.25);
  stage.pause();
  stage.update(1);
  expect(stage.time).toBe(0.5);
  for (let i = 0; i < 100; i++) await stage.advance(0.01);
  expect(stage.time).toBe(1.5);
});
