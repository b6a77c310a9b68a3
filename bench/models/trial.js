// Runs one side of one model in Node, and prints its cost and its work as JSON. It suits a profiler:
//   node --cpu-prof bench/models/trial.js flock lua54 --agents 2000 --ticks 100 --workers 1
import { parseArgs } from 'node:util';
import { PEERS, plans } from './plans.js';

const SIDES = [...PEERS, 'native', 'lua54', 'lua53', 'js'];

const defaults = { agents: 2000, warm: 20, ticks: 60, workers: 1 };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: 'string' }])),
});
const [model, side] = positionals;
const { agents, warm, ticks, workers } = Object.fromEntries(
  Object.entries({ ...defaults, ...values }).map(([name, value]) => [name, Number(value)]),
);
if (!Object.hasOwn(plans, model) || !SIDES.includes(side) || ![agents, warm, ticks, workers].every(Number.isInteger)) {
  const flags = Object.entries(defaults).map(([name, value]) => `[--${name} ${value}]`);
  console.error(
    `Usage: node bench/models/trial.js ${Object.keys(plans).join('|')} ${SIDES.join('|')} ${flags.join(' ')}`,
  );
  process.exit(2);
}

const models = await import(`./${PEERS.includes(side) ? side : 'stagecue'}.js`);
const run = await models[model](plans[model](agents), { engine: side, workers, ticks: warm + ticks });
await run.advance(warm);
const [began, used] = [performance.now(), process.cpuUsage()];
await run.advance(ticks);
const [wall, { user, system }] = [performance.now() - began, process.cpuUsage(used)];
console.log(JSON.stringify({ ms: wall / ticks, cpuMs: (user + system) / 1000 / ticks, work: await run.finish() }));
