// What an actor costs to make, to keep and to draw.
import assert from 'node:assert/strict';
import { atMost, engines, judged, kilobytes, ms, table, whole } from '../report.js';
import { best, trial } from '../trial.js';

/** Each side's name, and its trial. */
const spawners = (crowd) => [
  ['scratch-vm', ['scratch.spawn', crowd]],
  ...Object.entries(engines).map(([engine, name]) => [name, ['stagecue.spawn', { ...crowd, engine, alike: true }]]),
];

export async function memory({ count }) {
  const rows = [];
  for (const [i, [name, side]] of spawners({ count, weigh: true }).entries()) {
    const { running, bytes } = await trial(...side);
    assert.equal(running, count);
    rows.push([name, judged(kilobytes(bytes / count), i === 0 || bytes / count <= 4000)]);
  }
  table([`${whole(count)} patrols`, 'Memory each (target 4 KB)'], rows);
}

export async function spawning({ count, rounds }) {
  const sides = spawners({ count });
  const runs = await best(
    'ms',
    sides.map(([, side]) => side),
    rounds(15),
  );
  const against = (time) => `${ms(time)}, ${atMost(time / runs[0].ms, 1)}`;
  const rows = runs.map((run, i) => {
    assert.ok(run.running === count && (i === 0 || run.commands >= count));
    return [sides[i][0], ...(i ? [against(run.callMs), against(run.ms)] : ['', ms(run.ms)])];
  });
  table([`${whole(count)} patrols`, 'The call', 'Until all have started (target 1 ×)'], rows);
}

export async function scaling({ count: fewer, rounds }) {
  const [counts, rows] = [[fewer, fewer * 10], []];
  for (const workload of ['patrol', 'flock']) {
    for (const [engine, name] of Object.entries(engines)) {
      const sides = counts.map((count) => ['stagecue.sustain', { engine, workload, count, seconds: 2 }]);
      const [small, large] = await best('ms', sides, rounds(5));
      const ratio = (key) => large[key] / small[key];
      // The smaller flock has more edge to wrap round, so it gives a few more commands.
      assert.ok(Math.abs(ratio('commands') - 10) < 0.5, `${large.commands} commands against ${small.commands}`);
      rows.push([`${name}, ${workload}`, atMost(ratio('ms'), 12), atMost(ratio('bytes'), 12)]);
    }
  }
  table([counts.map(whole).join(' to '), 'Time (target 12 ×)', 'Memory (target 12 ×)'], rows);
}

export async function soak({ count }) {
  const rows = [];
  for (const [engine, name] of Object.entries(engines)) {
    const { bytes, commands } = await trial('stagecue.soak', { engine, count });
    assert.ok(Math.abs(commands / (count * 1200) - 1) < 0.01);
    rows.push([name, ...[bytes[0], bytes[4], bytes[9]].map((held) => `${(held / 1e6).toFixed(1)} MB`)]);
  }
  table([`${whole(count)} patrols`, 'After 1 minute', 'After 5', 'After 10'], rows);
}

export async function drawing(scale) {
  const rows = [];
  for (const count of [scale.count / 10, scale.count, scale.count * 10]) {
    const { median, frames, seconds } = await trial('drawing.draw', { count, seconds: scale.seconds });
    rows.push([whole(count), ms(median), (frames / seconds).toFixed(1)]);
  }
  table(['Actors drawn', 'Main thread a frame', 'Frames a second'], rows);
}
