// Patrols in real time, beside scratch-vm.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { plotCapacity } from '../plot.js';
import { atLeast, engines, judged, ms, percent, table, times, whole } from '../report.js';
import { inTurn, middle, trial } from '../trial.js';

const FRAME_MS = 1000 / 60;
/** The crowds that each side climbs through, as multiples of the usual one. */
const RUNGS = {
  scratch: [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4],
  stagecue: [5, 10, 15, 20],
  plotted: Array.from({ length: 20 }, (_, i) => i + 1),
};

/** The share of a patrol's two commands a second that did not happen. */
const lagOf = ({ commands, seconds }, count) => 1 - commands / (2 * count * seconds);

export async function frames({ count, seconds, rounds }) {
  const crowd = { count, seconds };
  const sides = [
    ['scratch.live', crowd],
    ...Object.keys(engines).map((engine) => ['stagecue.live', { engine, ...crowd }]),
  ];
  const runs = await inTurn(sides, rounds(3));
  for (const run of runs[0]) assert.equal(run.moved, count);
  const [peer, ...ours] = runs.map((each) => ({
    median: middle(each, 'median'),
    p99: middle(each, 'p99'),
    lag: Math.max(0, ...each.map((run) => lagOf(run, count))),
  }));
  // A side that lags has done less work. scratch-vm rounds each glide and wait up to a whole frame, so it always does.
  const cells = ({ median, p99, lag }, mostLag) => [ms(median), ms(p99), judged(percent(lag), lag < mostLag)];
  table(
    [
      `${whole(count)} patrols`,
      'Median',
      'p99',
      'Worst lag',
      'Median: times less (target 5)',
      'p99: times less (target 5)',
    ],
    [
      ['scratch-vm', ...cells(peer, 0.15)],
      ...Object.values(engines).map((name, i) => {
        const { median, p99 } = ours[i];
        return [name, ...cells(ours[i], 0.01), atLeast(peer.median / median, 5), atLeast(peer.p99 / p99, 5)];
      }),
    ],
  );
}

/** Climbs until a size fails three times running. scratch-vm's lag is not held against it. */
async function climb(side, counts, options) {
  const points = [];
  for (const count of counts) {
    const attempt = async () => {
      const run = await trial(`${side}.live`, { ...options, count });
      if (side === 'scratch') assert.equal(run.moved, count);
      const lag = Math.max(0, lagOf(run, count));
      return { ...run, count, lag, keepsUp: run.p99 < FRAME_MS && (side === 'scratch' || lag < 0.01) };
    };
    let point = await attempt();
    for (let tries = 1; tries < 3 && !point.keepsUp; tries++) point = await attempt();
    points.push(point);
    if (!point.keepsUp) break;
  }
  return points;
}

export async function capacity({ count: usual, seconds, small, plot }) {
  const crowds = (rungs) => (small ? rungs.slice(0, 1) : rungs).map((rung) => rung * usual);
  const series = [{ name: 'scratch-vm', points: await climb('scratch', crowds(RUNGS.scratch), { seconds }) }];
  const ours = crowds(plot ? RUNGS.plotted : RUNGS.stagecue);
  for (const [engine, name] of Object.entries(engines))
    series.push({ name, points: await climb('stagecue', ours, { engine, seconds, frameBudgetMs: 10 }) });
  const most = series.map(({ points }) => points.findLast(({ keepsUp }) => keepsUp)?.count ?? 0);
  table(
    ['Patrols', 'Capacity (target 100,000)', "Times scratch-vm's", 'The next size up'],
    series.map(({ name, points }, i) => {
      const { count, p99, lag, keepsUp } = points.at(-1);
      const next = keepsUp ? '' : `${whole(count)}: p99 ${ms(p99)}${i ? `, lag ${percent(lag)}` : ''}`;
      const ratio = most[0] ? times(most[i] / most[0]) : 'None: scratch-vm held no size';
      return [name, judged(whole(most[i]), i === 0 || most[i] >= 100_000), i ? ratio : '', next];
    }),
  );
  if (plot) writeFileSync(plot, plotCapacity(series));
}

/** With the default budget, 100,000 patrols are at the edge of capacity, so the overload is twice that. */
export async function overload({ count: usual, seconds }) {
  const [count, tooMany, rows] = [usual * 10, usual * 20, []];
  for (const [engine, name] of Object.entries(engines)) {
    const run = await trial('stagecue.live', { engine, count: tooMany, seconds, follow: seconds });
    const awake = await trial('stagecue.live', { engine, count, seconds });
    const asleep = await trial('stagecue.live', { engine, count, seconds, workload: 'sleepers' });
    assert.deepEqual([run.repeats, asleep.commands, asleep.stats.commands], [0, 0, count]);
    const share = asleep.mean / awake.mean;
    rows.push([
      name,
      ms(run.median),
      ms(run.p99),
      percent(Math.max(0, lagOf(run, tooMany))),
      judged(run.stats.behind ? 'Yes' : 'No', run.stats.behind),
      `${run.fewest} to ${run.most}`,
      judged(percent(share), share < 0.1),
    ]);
  }
  table(
    [`${whole(tooMany)} patrols`, 'Median', 'p99', 'Lag', 'Says behind', 'Commands each', 'Sleepers cost (target 10%)'],
    rows,
  );
}
