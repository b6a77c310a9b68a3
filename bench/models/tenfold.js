// Times a flock against one ten times as large, and prints the cost and the work of each as JSON:
//   node bench/models/tenfold.js lua54 2000 30
// A machine's speed drifts by more than the difference that is sought. So each of ten ticks of the large flock is
// followed by ten ticks of another small one: the sides take turns, and do the same work at the same ages.
import { PEERS, plans } from './plans.js';

const TICKS = 10;

const [side, agents, warm] = process.argv.slice(2).map((arg, i) => (i ? Number(arg) : arg));
const { flock } = await import(`./${PEERS.includes(side) ? side : 'stagecue'}.js`);

async function open(count, age) {
  const run = await flock(plans.flock(count), { engine: side, workers: 1, ticks: warm + TICKS });
  await run.advance(age);
  return run;
}

async function time(run, ticks) {
  const began = performance.now();
  await run.advance(ticks);
  return performance.now() - began;
}

/** A small flock's last ticks of warming come just before its turn, so that it has the processor's cache. */
const LAST = 2;
const smalls = [];
while (smalls.length < TICKS) smalls.push(await open(agents, warm - LAST));
const large = await open(agents * 10, warm);
let [smallMs, largeMs] = [0, 0];
for (const small of smalls) {
  largeMs += await time(large, 1);
  await small.advance(LAST);
  smallMs += await time(small, TICKS);
}
const works = [];
for (const run of [...smalls, large]) works.push(await run.finish());
console.log(
  JSON.stringify([
    { ms: smallMs / TICKS / smalls.length, work: works[0] },
    { ms: largeMs / TICKS, work: works.at(-1) },
  ]),
);
