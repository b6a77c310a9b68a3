import { setTimeout as sleep } from 'node:timers/promises';
import { defaultLimits } from '../../shared/values/limits.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { SAMPLE_MS, share, whole } from '../crowd/figures.ts';
import { type Crowd, crowdEngines, openCrowd } from '../crowd/open-crowd.ts';
import { type WorkloadName, workloads } from '../crowd/workloads.ts';
import type { Stats } from '../index.ts';
import { line } from './report.ts';
import { type Arguments, readArguments, UsageError } from './usage.ts';

/** The first figures are left out, while the engines warm up. */
const WARM_MS = 1500;

const averaged = [
  'commandsPerSecond',
  'frameMs',
  'mainFrameMs',
  'queued',
  'latencyP50Ms',
  'latencyP99Ms',
  'stalled',
  'lag',
] as const;

type Result = Pick<Crowd, 'workload' | 'engine' | 'actors'> &
  Pick<Stats, (typeof averaged)[number] | 'workers' | 'behind'> & { readonly spawnMs: number; readonly faults: number };

function pick<T extends string>(what: string, given: readonly string[], known: Record<T, unknown>): T[] {
  const names = Object.keys(known);
  for (const name of given) {
    if (!names.includes(name))
      throw new UsageError(`unknown ${what} "${name}"${suggest(name, names) || ` (there are ${names.join(', ')})`}`);
  }
  return given as T[];
}

function readCrowds(args: Arguments): Crowd[] {
  const count = (flag: string, most: number): number | undefined =>
    args.number(flag, `a whole number from 1 to ${most}`, (n) => Number.isInteger(n) && n >= 1 && n <= most);
  const shared = {
    actors: count('actors', defaultLimits.actors) ?? 10_000,
    workers: count('workers', 64),
    commandCap: count('cap', 100_000),
    frameBudgetMs: args.number('budget', 'a number above 0', (n) => n > 0),
  };
  const engines = pick('engine', (args.text('engine') ?? 'lua,js').split(','), crowdEngines);
  const chosen = pick<WorkloadName>('workload', args.files.length ? args.files : Object.keys(workloads), workloads);
  return chosen.flatMap((workload) => engines.map((engine) => ({ workload, engine, ...shared })));
}

/** Plays a crowd live, and gives the mean of each figure of `stats()`. */
async function measure(crowd: Crowd, seconds: number, progress: (text: string) => void): Promise<Result> {
  const began = performance.now();
  const { stage } = await openCrowd(crowd, (spawned) => progress(`spawned ${spawned}`));
  const spawnMs = performance.now() - began;
  let faults = 0;
  stage.on('fault', ({ file, line: at, message }) => faults++ || line(process.stderr, `${file}:${at}: ${message}`));
  stage.start();
  progress('warming up');
  await sleep(WARM_MS);
  const samples: Stats[] = [];
  while (samples.length * SAMPLE_MS < seconds * 1000) {
    progress(`${(samples.length * SAMPLE_MS) / 1000} of ${seconds} s`);
    await sleep(SAMPLE_MS);
    samples.push(stage.stats());
  }
  await stage.dispose();
  const mean = (of: (sample: Stats) => number): number =>
    Number((samples.reduce((sum, sample) => sum + of(sample), 0) / samples.length).toFixed(4));
  const { workload, engine, actors } = crowd;
  return {
    workload,
    engine,
    actors,
    workers: samples[0].workers,
    spawnMs: Math.round(spawnMs),
    ...(Object.fromEntries(averaged.map((key) => [key, mean((sample) => sample[key])])) as Pick<
      Stats,
      (typeof averaged)[number]
    >),
    behind: mean(({ behind }) => Number(behind)) >= 0.5,
    faults,
  };
}

const columns: Record<string, (result: Result) => string> = {
  Workload: ({ workload }) => workload,
  Engine: ({ engine }) => engine,
  Actors: ({ actors }) => whole(actors),
  'Commands/s': ({ commandsPerSecond }) => whole(commandsPerSecond),
  'Main ms': ({ mainFrameMs }) => mainFrameMs.toFixed(2),
  Queued: ({ queued }) => whole(queued),
  'p50 ms': ({ latencyP50Ms }) => whole(latencyP50Ms),
  'p99 ms': ({ latencyP99Ms }) => whole(latencyP99Ms),
  Stalled: ({ stalled }) => share(stalled),
  Lag: ({ lag }) => share(lag),
  Behind: ({ behind }) => (behind ? 'yes' : 'no'),
};

function printTable(results: readonly Result[]): void {
  const rows = [Object.keys(columns), ...results.map((result) => Object.values(columns).map((cell) => cell(result)))];
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  for (const row of rows)
    line(process.stdout, row.map((cell, i) => (i < 2 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join('  '));
}

export async function bench(argv: string[]): Promise<number> {
  const valued = ['actors', 'engine', 'seconds', 'workers', 'cap', 'budget'].map((flag) => [flag, 'string']);
  const args = readArguments(argv, { ...Object.fromEntries(valued), json: 'boolean' });
  const crowds = readCrowds(args);
  const seconds = args.number('seconds', 'a number above 0', (n) => n > 0) ?? 3;
  const { stderr } = process;
  const results: Result[] = [];
  for (const crowd of crowds) {
    const heading = `[${results.length + 1}/${crowds.length}] ${crowd.workload}, ${crowd.engine}`;
    if (!stderr.isTTY) line(stderr, heading);
    results.push(await measure(crowd, seconds, (text) => stderr.isTTY && stderr.write(`\r${heading}: ${text}\x1b[K`)));
  }
  if (stderr.isTTY) stderr.write('\r\x1b[K');
  if (args.has('json')) line(process.stdout, JSON.stringify({ version: 1, seconds, results }));
  else printTable(results);
  return results.some(({ faults }) => faults) ? 1 : 0;
}
