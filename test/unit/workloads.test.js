// The crowds of the stress page and the benchmarks, which are not part of the package's interface.
import { describe, expect, test } from 'vitest';
import { workloads } from '../../src/main/crowd/workloads.ts';
import { engines, load } from '../rig.js';

describe.for(Object.keys(workloads))('the workload %s', (workload) => {
  async function run(engine, workers) {
    const { scene, specOf } = workloads[workload].plan(120, engine.language);
    const { stage, faults } = await load(engine, scene, { workers });
    stage.spawnMany(120, specOf);
    await stage.advance(3);
    expect(faults).toEqual([]);
    return { commands: stage.stats().commands, ...stage.poses() };
  }

  test('does the same work on every engine, with any number of workers', async () => {
    const lua = await run(engines[0], 1);
    for (const [i, engine] of engines.slice(1).entries()) expect(await run(engine, 2 + (i % 2))).toEqual(lua);
    const rate = { walk: 7, sleepers: 0 }[workload] ?? 2;
    expect(lua.commands).toBeGreaterThanOrEqual(120 * Math.max(1, rate * 2.5));
  });
});
