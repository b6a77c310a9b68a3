import { parameterSpecOf, unknownName } from '../../shared/model-spec.ts';
import { warningText } from '../../shared/warnings.ts';
import { type Scene, Stage, type StageOptions } from '../index.ts';
import { type Job, jobsOption, runJobs } from './jobs.ts';
import { line } from './report.ts';
import { adviceOn, assignments, stageFlags, stageOptionsOf } from './stage-flags.ts';
import { SweepFile } from './sweep-file.ts';
import { combinations, readValues, shardOf } from './sweep-plan.ts';
import { SweepTable } from './sweep-table.ts';
import { readArguments, UsageError } from './usage.ts';

interface Setup {
  readonly scene: Scene;
  readonly options: StageOptions;
  readonly seconds: number;
  /** The parameters that a run gives values to, ahead of its seed. */
  readonly names: readonly string[];
}

interface Result {
  readonly last: Map<string, number>;
  /** By their places. */
  readonly warnings: Map<string, string>;
  /** The first fault, which ends the run. */
  error?: string;
}

/** A run looks for a fault, or for its end, this often. */
const TICKS_AT_ONCE = 10;

export const sweepJob: Job<Setup, readonly number[], Result> = {
  name: 'sweep',
  prepare:
    ({ scene, options, seconds, names }) =>
    async (run) => {
      const parameters = Object.fromEntries(names.map((name, index) => [name, run[index]]));
      const stage = await Stage.load(scene, { ...options, parameters, seed: run.at(-1) });
      const result: Result = { last: new Map(), warnings: new Map() };
      try {
        stage.on('print', () => {});
        stage.on('plot', ({ name, value }) => result.error ?? result.last.set(name, value));
        stage.on('fault', ({ file, line: at, message }) => (result.error ??= `${file}:${at}: ${message}`));
        stage.on('warning', (warning) => {
          // Those about the scene's files were shown when it was read.
          if (warning.actor)
            result.warnings.set(`${warning.file}:${warning.line}`, warningText({ ...warning, actor: undefined }));
        });
        await stage.advance(0);
        for (
          let left = Math.floor(seconds * 60 + 1e-6);
          left > 0 && !result.error && !stage.stats().idle;
          left -= TICKS_AT_ONCE
        )
          await stage.advance(Math.min(left, TICKS_AT_ONCE) / 60);
        return result;
      } finally {
        await stage.dispose();
      }
    },
};

/** Refuses a name that the scene lacks, and warns of a value that its slider could not give. */
function checkValues({ parameters = {} }: Scene, varied: ReadonlyMap<string, readonly number[]>): void {
  for (const [name, values] of varied) {
    if (!Object.hasOwn(parameters, name)) throw unknownName('sweep', 'parameter', name, Object.keys(parameters));
    const [low, high] = parameterSpecOf(parameters[name]).range ?? [-Infinity, Infinity];
    const outside = values.find((value) => value < low || value > high);
    if (outside !== undefined)
      line(process.stderr, `warning: ${name}=${outside} is outside the scene's range for it, ${low} to ${high}`);
  }
}

export async function sweep(argv: string[]): Promise<number> {
  const own = {
    vary: 'string',
    seeds: 'string',
    seconds: 'string',
    out: 'string',
    shard: 'string',
    jobs: 'string',
  } as const;
  const args = readArguments(argv, { ...stageFlags, ...own });
  if (args.files.length !== 1) {
    const hint =
      args.files.length && args.has('vary') ? '; each parameter needs its own --vary, with no spaces in its list' : '';
    throw new UsageError(`sweep takes one scene, got ${args.files.length}${hint}`);
  }
  const seconds = args.number('seconds', 'a number, 0 or more', (n) => n >= 0) ?? 60;
  const [options, processes, shard, out] = [
    stageOptionsOf(args),
    jobsOption(args),
    args.text('shard'),
    args.text('out'),
  ];
  const varied = new Map<string, number[]>();
  for (const [name, text] of assignments(args, 'vary', 'wolves=10,50'))
    varied.set(name, readValues(`--vary ${name}`, text));
  for (const [name, value] of Object.entries(options.parameters)) {
    if (varied.has(name)) throw new UsageError(`both --vary and --set name "${name}"`);
    varied.set(name, [value]);
  }
  const scene = await Stage.pack(args.files[0]);
  checkValues(scene, varied);
  const seeds = args.has('seeds') ? readValues('--seeds', args.all('seeds').join()) : [scene.seed ?? 1];
  const runs = combinations([...varied.values(), seeds]);
  const mine = shardOf(runs, shard);

  const names = [...varied.keys()];
  const table = new SweepTable(names);
  const decisive = `--seconds ${seconds} --lua ${options.lua ?? scene.lua ?? '5.3'} --js ${options.js ?? 'quickjs'} --cap ${options.commandCap ?? 20}`;
  const file =
    out === undefined
      ? undefined
      : new SweepFile(out, table, runs, { scene, options: decisive, shard: shard ?? '1/1' });
  const left = mine.filter((run) => !table.hasSucceeded(run));
  if (left.length < mine.length)
    line(process.stderr, `${out} already holds ${mine.length - left.length} of the ${mine.length} runs.`);

  const told = new Set<string>();
  const tell = (text: string, key = text): void => {
    if (told.has(key)) return;
    told.add(key);
    line(process.stderr, text);
    const advice = adviceOn(text);
    if (advice) tell(advice);
  };
  let [failures, plotted] = [0, false];
  // The runs fill the cores between them, so each has one worker unless more are asked for.
  const setup = { scene, options: { ...options, workers: options.workers ?? 1 }, seconds, names };
  await runJobs(sweepJob, setup, left, {
    verb: 'Ran',
    processes,
    onOutcome(outcome, index) {
      const { last, warnings, error }: Result =
        'output' in outcome ? outcome.output : { last: new Map(), warnings: new Map(), ...outcome };
      for (const [place, text] of warnings) tell(text, place);
      if (error !== undefined && ++failures <= 10) tell(error);
      plotted ||= last.size > 0;
      const row = table.add(left[index], last, error);
      file?.append(row);
    },
  });
  if (file) file.rewrite();
  else process.stdout.write(table.text(runs));
  if (failures) tell(`${failures} of ${left.length} runs failed.`);
  else if (left.length && !plotted) tell('warning: no script called plotValue, so the rows have no results');
  return failures ? 1 : 0;
}
