// What a command costs, beside the other designs and the bare VM.
import assert from 'node:assert/strict';
import { atLeast, atMost, engines, kilobytes, ms, table, times, whole } from '../report.js';
import { best, inTurn, middle } from '../trial.js';

const COURSE = { laps: 13, warmLaps: 3 };

const perSecond = (run) => (run.commands / run.ms) * 1000;
const micros = (time, run) => (time / run.commands) * 1000;

/** Every side gives all the commands of the course, and those that move actors leave them in one place. */
function assertSameWork({ count, laps }, sides) {
  for (const side of sides) {
    assert.equal(side.total, count * laps * 2);
    if (side.amounts) assert.equal(side.amounts, count * laps * 95);
    else assert.ok(Math.abs(side.sum - sides[0].sum) < 1e-3);
  }
}

export async function commands({ count, rounds }) {
  const rows = [];
  for (const [engine, name] of Object.entries(engines)) {
    const sides = ['patrol', 'hop'].map((lap) => ['stagecue.lockstep', { ...COURSE, engine, count, lap }]);
    const [patrol, hop] = await best('ms', sides, rounds(3));
    const given = count * COURSE.laps * 2;
    assert.deepEqual([patrol.total, hop.total, hop.sum], [given, given, count * COURSE.laps]);
    const cost = (run) => micros(run.ms, run);
    const cells = (run) => [
      whole(perSecond(run)),
      `${cost(run).toFixed(2)} µs`,
      `${micros(run.workerMs, run).toFixed(2)} µs`,
    ];
    rows.push(
      [name, '`move` with `turn`', ...cells(patrol)],
      [name, '`teleport` with `wait(0)`', ...cells(hop), times(cost(hop) / cost(patrol))],
    );
  }
  table([`${whole(count)} actors`, 'Commands', 'A second', 'Each', 'In the worker', "Times `move`'s (aim 1)"], rows);
}

export async function baselines({ count, rounds }) {
  const rows = [];
  for (const staggered of [false, true]) {
    for (const [engine, name] of Object.entries(engines)) {
      const course = { ...COURSE, engine, count, staggered };
      const sides = await best(
        'ms',
        [
          ['stagecue.lockstep', course],
          ['baselines.perCall', course],
          ['baselines.bareResume', course],
          ...(engine === 'js' ? [['baselines.bareResume', { ...course, engine: 'js-async' }]] : []),
        ],
        rounds(7),
      );
      assertSameWork(course, sides);
      const [ours, perCall, ...floors] = sides;
      const own = micros(ours.workerMs, ours);
      for (const [i, floor] of floors.entries()) {
        const bare = micros(floor.ms, floor);
        const against = [`${bare.toFixed(2)} µs`, atMost(own / bare, 2.5)];
        if (i) rows.push(['… against a promise', '', '', '', '', ...against]);
        else
          rows.push([
            `${name}, ${staggered ? 'staggered' : 'in step'}`,
            whole(perSecond(ours)),
            whole(perSecond(perCall)),
            atLeast(perSecond(ours) / perSecond(perCall), 4),
            `${own.toFixed(2)} µs`,
            ...against,
          ]);
      }
    }
  }
  table(
    [
      `${whole(count)} patrols`,
      'Commands a second',
      'One call each',
      'Ratio (target 4)',
      'Worker time',
      'Bare resume',
      'Ratio (target 2.5)',
    ],
    rows,
  );
}

export async function designs({ count, seconds, rounds }) {
  const rows = [];
  for (const [engine, name] of Object.entries(engines)) {
    const [course, crowd] = [
      { engine, count: Math.ceil(count / 200), laps: 400, warmLaps: 100 },
      { engine, count, seconds },
    ];
    const [ours, each] = await best(
      'ms',
      [
        ['stagecue.lockstep', course],
        ['baselines.workerEach', course],
      ],
      rounds(3),
    );
    assertSameWork(course, [ours, each]);
    const [onMain] = await inTurn([['baselines.onMainThread', crowd]], rounds(3));
    for (const run of onMain) assert.ok(Math.abs(run.commands / (2 * crowd.count * run.seconds) - 1) < 0.01);
    rows.push([
      name,
      kilobytes(each.bytes / course.count),
      ms(each.spawnMs / course.count),
      `${whole(perSecond(each))} (stagecue ${whole(perSecond(ours))})`,
      `${ms(middle(onMain, 'median'))}, p99 ${ms(middle(onMain, 'p99'))}`,
    ]);
  }
  table(['Bare VM', 'A worker each: memory', 'Start', 'Commands a second', 'On the main thread: a frame'], rows);
}
