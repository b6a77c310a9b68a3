// What an actor costs to make, to keep and to draw.
import assert from 'node:assert/strict';
import { atMost, engines, judged, kilobytes, ms, table, whole } from '../report.js';
import { best, trial } from '../trial.js';

export async function spawning() {
  const count = 10_000;
  const sides = [
    ['scratch.spawn', { count }],
    ...Object.keys(engines).map((engine) => ['stagecue.spawn', { engine, count, alike: true }]),
  ];
  const [runs, rows] = [await best('ms', sides, 15), []];
  for (const [i, name] of ['scratch-vm', ...Object.values(engines)].entries()) {
    const run = runs[i];
    assert.ok(run.running === count && (i === 0 || run.commands >= count));
    const each = (await trial(sides[i][0], { ...sides[i][1], weigh: true })).bytes / count;
    const against = (time) => `${ms(time)}, ${atMost(time / runs[0].ms, 1)}`;
    rows.push(
      i
        ? [name, against(run.callMs), against(run.ms), judged(kilobytes(each), each <= 4000)]
        : [name, '', ms(run.ms), kilobytes(each)],
    );
  }
  table(['10,000 patrols', 'The call', 'Until all have started (target 1 ×)', 'Memory each (target 4 KB)'], rows);
}

export async function scaling() {
  const rows = [];
  for (const workload of ['patrol', 'flock']) {
    for (const [engine, name] of Object.entries(engines)) {
      const sides = [10_000, 100_000].map((count) => ['stagecue.sustain', { engine, workload, count, seconds: 2 }]);
      const [small, large] = await best('ms', sides, 5);
      const ratio = (key) => large[key] / small[key];
      // The smaller flock has more edge to wrap round, so it gives a few more commands.
      assert.ok(Math.abs(ratio('commands') - 10) < 0.5, `${large.commands} commands against ${small.commands}`);
      rows.push([`${name}, ${workload}`, atMost(ratio('ms'), 12), atMost(ratio('bytes'), 12)]);
    }
  }
  table(['10,000 to 100,000', 'Time (target 12 ×)', 'Memory (target 12 ×)'], rows);
}

export async function soak() {
  const [count, rows] = [10_000, []];
  for (const [engine, name] of Object.entries(engines)) {
    const { bytes, commands } = await trial('stagecue.soak', { engine, count });
    assert.ok(Math.abs(commands / (count * 1200) - 1) < 0.01);
    rows.push([name, ...[bytes[0], bytes[4], bytes[9]].map((held) => `${(held / 1e6).toFixed(1)} MB`)]);
  }
  table(['10,000 patrols', 'After 1 minute', 'After 5', 'After 10'], rows);
}

export async function drawing() {
  const rows = [];
  for (const count of [1000, 10_000, 100_000]) {
    const { median, frames, seconds } = await trial('drawing.draw', { count, seconds: 5 });
    rows.push([whole(count), ms(median), (frames / seconds).toFixed(1)]);
  }
  table(['Actors drawn', 'Main thread a frame', 'Frames a second'], rows);
}
