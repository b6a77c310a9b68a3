import { describe, expect, test } from 'vitest';
import { openCrowd } from '../../src/main/crowd/open-crowd.ts';
import { workloads } from '../../src/main/crowd/workloads.ts';
import { engines, forever, frame, setUp, watch } from '../rig.js';

/** Plays until `stats()` satisfies `done`. Its figures come in windows of wall-clock time. */
async function playUntil(stage, done) {
  do {
    await frame(stage);
    await new Promise((resolve) => setTimeout(resolve, 5));
  } while (!done(stage.stats()));
  return stage.stats();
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
    expect([rig.faults, rig.texts]).toEqual([[], ['1 2499 true', '2 2499 undefined']]);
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

  test('past capacity every actor progresses, nothing is dropped, and stats() says so', async () => {
    const { stage, script, faults } = setUp(engine, { frameBudgetMs: 1e-6 });
    const source = script(forever('move(1); turn(1);'));
    const given = new Map(stage.spawnMany(3000, { script: source }).map((actor) => [actor, []]));
    stage.on('command', ({ actor, name }) => given.get(actor).push(name));
    await stage.advance(1 / 60);
    const stats = await playUntil(stage, ({ commands, lag }) => commands > 24_000 && lag > 0.01);
    expect([stats.behind, stats.stalled > 0, faults]).toEqual([true, true, []]);
    const counts = [...given.values()].map(({ length }) => length);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);
    expect([...given.values()].filter((names) => names.some((name, i) => name !== ['move', 'turn'][i % 2]))).toEqual(
      [],
    );
    await stage.advance(1 / 60);
    expect(stage.stats().behind).toBe(false);
  });
});

test('a crowd that keeps up has no lag, and is not behind', async () => {
  const { stage, script } = setUp(engines[0], { frameBudgetMs: 1000 });
  stage.spawnMany(20, { script: script(forever('move(5);')) });
  await stage.advance(1 / 60);
  const stats = await playUntil(stage, ({ commandsPerSecond }) => commandsPerSecond > 0);
  expect(stats).toMatchObject({ actors: 20, lag: 0, queued: 0, behind: false });
  expect(stats.stalled).toBeCloseTo(0, 6);
  expect(stats.latencyP99Ms).toBeGreaterThanOrEqual(stats.latencyP50Ms);
  expect(stats.frameMs).toBeGreaterThan(stats.mainFrameMs);
});

test('spawnMany names the spec that it refuses, and leaves none of the crowd', () => {
  const { stage } = setUp(engines[0], { limits: { actors: 5 } });
  expect(() => stage.spawnMany(3, (i) => ({ x: i < 2 ? i : 'far' }))).toThrow(/^spawnMany: index 2: .*x must be a/);
  expect(() => stage.spawnMany(6)).toThrow(/limits\.actors/);
  expect(() => stage.spawnMany(2 ** 40)).toThrow(/limits\.actors/);
  expect(() => stage.spawnMany(1.5)).toThrow(/^spawnMany: count must be/);
  expect([stage.spawnMany(0), stage.actors]).toEqual([[], []]);
});

describe.for(Object.keys(workloads))('the workload %s', (workload) => {
  async function run(engine, workers) {
    const { stage } = await openCrowd({ workload, engine, workers, actors: 120 }, () => {});
    const { faults } = watch(stage);
    await stage.advance(3);
    expect(faults).toEqual([]);
    return { commands: stage.stats().commands, ...stage.poses() };
  }

  test('does the same work on every engine, with any number of workers', async () => {
    const [lua, ...others] = [await run('lua', 1), await run('lua5.4', 2), await run('js', 3)];
    expect(others).toEqual([lua, lua]);
    const rate = { walk: 7, sleepers: 0 }[workload] ?? 2;
    expect(lua.commands).toBeGreaterThanOrEqual(120 * Math.max(1, rate * 2.5));
  });
});
