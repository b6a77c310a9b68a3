import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { engines, forever, frame, setUp } from '../rig.js';

/** Stands in for the main thread's wall clock, which then moves only as a test says, and by `perReading` ms. */
function fakeClock(perReading = 0) {
  const clock = {
    ms: 0,
    /** Plays live frames of 20 ms each. */
    async play(stage, frames) {
      for (let i = 0; i < frames; i++) {
        clock.ms = (Math.floor(clock.ms / 20) + 1) * 20;
        await frame(stage, 0.02);
      }
      return stage.stats();
    },
  };
  const now = vi.spyOn(performance, 'now').mockImplementation(() => (clock.ms += perReading));
  onTestFinished(() => now.mockRestore());
  return clock;
}

describe.for(engines)('$engine', (engine) => {
  test('a crowd spawned at once has its own poses and props, and poses() follows stage.actors', async () => {
    const { stage, script } = setUp(engine);
    const walk = script('self.props.steps = self.props.steps + 1; move(100); turn(90);');
    const alike = stage.spawnMany(2, { script: walk, props: { steps: 0 } });
    const each = stage.spawnMany(3, (i) => ({ y: i, speed: 100 * (i + 1), script: walk, props: { steps: i } }));
    expect(stage.actors).toEqual([...alike, ...each]);
    await stage.advance(0.75);
    expect(stage.actors.map(({ props }) => props.steps)).toEqual([1, 1, 1, 2, 3]);
    const first = stage.poses();
    expect(first.x).toEqual(Float64Array.of(75, 75, 75, 100, 100));
    expect(stage.poses(first).x).toBe(first.x);
    alike[0].remove();
    each[1].remove();
    stage.spawn({ x: 7, y: 8, heading: 9 });
    const poses = stage.poses(first);
    for (const key of ['x', 'y', 'heading']) expect([...poses[key]]).toEqual(stage.actors.map((actor) => actor[key]));
  });

  test('a worker that hears of a crowd early runs none of it until the tick', async () => {
    const rig = setUp(engine, { workers: 1 });
    const { stage, script } = rig;
    await stage.spawn().run(script(''));
    await stage.advance(1 / 60);
    const refused = (i) => ({ x: i < 1500 ? 0 : 'far', script: script('print("refused");') });
    expect(() => stage.spawnMany(2000, refused)).toThrow(/index 1500/);
    const report = 'print(self.x, find("n2499").x, self.props.late)';
    const source = script({ lua: `if self.x < 3 then ${report} end`, js: `if (self.x < 3) ${report};` });
    const crowd = stage.spawnMany(2500, (i) => ({ name: `n${i}`, x: i, script: source }));
    crowd[0].stop();
    crowd[1].props.late = true;
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], rig.spell('1.0 2499.0 true', '2.0 2499.0 nil')]);
    expect(crowd.filter(({ state }) => state === 'done')).toHaveLength(2499);
  });

  test('stopAll goes ahead of a backlog, and the actors can run again', async () => {
    const rig = setUp(engine, { commandCap: 1 });
    const { stage } = rig;
    const crowd = stage.spawnMany(200, { script: rig.script(forever('print("x"); print("y"); print("z"); move(1);')) });
    await stage.advance(5 / 60);
    await frame(stage);
    expect(stage.stats().queued).toBeGreaterThan(0);
    stage.update(1 / 60);
    stage.stopAll();
    const stopped = [rig.prints.length, stage.poses()];
    expect([new Set(crowd.map(({ state }) => state)), stage.stats().queued]).toEqual([new Set(['stopped']), 0]);
    await stage.advance(1);
    expect([rig.prints.length, stage.poses()]).toEqual(stopped);
    await crowd[0].run(rig.script('print("again")'));
    await rig.finish();
    expect(rig.texts.at(-1)).toBe('again');
  });

  test.for([1, 2])(
    'past capacity all progress, nothing is dropped, and stats() says so (workers: %i)',
    async (workers) => {
      const { stage, script, faults } = setUp(engine, { workers, frameBudgetMs: 1e-6 });
      const source = script(forever('move(1); turn(1);'));
      const given = new Map(stage.spawnMany(3000, { script: source }).map((actor) => [actor, []]));
      stage.on('command', ({ actor, name }) => given.get(actor).push(name));
      await stage.advance(1 / 60);
      const stats = await fakeClock(1e-4).play(stage, 300);
      // A move takes 1/100 s and a turn 1/90 s, and the commands that did not happen are the time that was lost.
      const wanted = (3000 * 2) / (1 / 100 + 1 / 90);
      // Several workers' batches fall unevenly in the half seconds, so that one reading is off by a few hundredths.
      if (workers === 1) expect(stats.lag).toBeCloseTo(1 - stats.commandsPerSecond / wanted, 2);
      expect([stats.lag > 0.9, stats.stalled, stats.behind, faults]).toEqual([true, expect.closeTo(1, 2), true, []]);
      const counts = [...given.values()].map(({ length }) => length);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);
      expect([...given.values()].filter((names) => names.some((name, i) => name !== ['move', 'turn'][i % 2]))).toEqual(
        [],
      );
      await stage.advance(1 / 60);
      expect(stage.stats().behind).toBe(false);
    },
  );
});

/** Twenty scripts give ten commands a second. Two's end 16 ms before a frame, and the others' 4 ms before. */
async function steadyCrowd() {
  const { stage, script } = setUp(engines[0]);
  stage.spawnMany(20, (i) => ({ script: script(`wait(${i < 2 ? 0.004 : 0.016}) ${forever('move(10)').lua}`) }));
  await stage.advance(0.2);
  return stage;
}

test('a crowd that keeps up has no lag, and stats() gives its rate and latency', async () => {
  const stage = await steadyCrowd();
  expect(await fakeClock().play(stage, 26)).toMatchObject({
    actors: 20,
    frameMs: 20,
    commandsPerSecond: 200,
    latencyP50Ms: 4,
    latencyP99Ms: 16,
    stalled: 0,
    lag: 0,
    queued: 0,
    behind: false,
  });
});

test('the time that listeners take counts as the main thread’s', async () => {
  const [stage, clock] = [await steadyCrowd(), fakeClock()];
  stage.on('command', () => (clock.ms += 0.5));
  expect(await clock.play(stage, 26)).toMatchObject({ frameMs: 20, mainFrameMs: 2 });
});

test('spawnMany names the spec that it refuses, and leaves none of the crowd', () => {
  const { stage } = setUp(engines[0], { limits: { actors: 5 } });
  expect(() => stage.spawnMany(3, (i) => ({ x: i < 2 ? i : 'far' }))).toThrow(/^spawnMany: index 2: .*x must be a/);
  expect(() => stage.spawnMany(6)).toThrow(/limits\.actors/);
  expect(() => stage.spawnMany(2 ** 40)).toThrow(/limits\.actors/);
  expect(() => stage.spawnMany(1.5)).toThrow(/^spawnMany: count must be/);
  expect([stage.spawnMany(0), stage.actors]).toEqual([[], []]);
});
