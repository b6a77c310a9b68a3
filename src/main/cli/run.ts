import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { languageOf } from '../../shared/actor-spec.ts';
import { plainText } from '../../shared/paths.ts';
import { decodeText } from '../../shared/text.ts';
import { type Recording, Timeline } from '../debug/index.ts';
import { Stage, type StageOptions } from '../index.ts';
import { jsonReport, textReport } from './report.ts';
import { recordSeries } from './series-report.ts';
import { stageFlags, stageOptionsOf } from './stage-flags.ts';
import { readArguments, UsageError } from './usage.ts';
import { writeSvg } from './write-svg.ts';
import { Answers } from './answers.ts';

/** The scripts beside a lone one, if it looks as though it loads any. */
async function neighbours(file: string): Promise<string[]> {
  if (!/\b(require|import)\b/.test(await readFile(file).then(decodeText, () => ''))) return [];
  const entries = await readdir(dirname(file), { withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && languageOf(entry.name) === languageOf(file))
    .map(({ name }) => join(dirname(file), name));
}

/** A lone script is a scene of one actor. */
async function loadScript(file: string, options: StageOptions): Promise<Stage> {
  try {
    return await Stage.load(
      { version: 1, modules: await neighbours(file), actors: [{ name: basename(file, extname(file)), script: file }] },
      options,
    );
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/^actors\[0\]\.script: /, ''));
  }
}

/** Any other file is left for the scene loader, which knows how to say what is wrong with it. */
async function readRecording(file: string): Promise<Recording | undefined> {
  const value = await readFile(file)
    .then((bytes) => JSON.parse(plainText(decodeText(bytes))) as Recording | null)
    .catch(() => null);
  return value?.format === 'stagecue-recording' ? value : undefined;
}

export async function run(argv: string[]): Promise<number> {
  const args = readArguments(argv, {
    seconds: 'string',
    seed: 'string',
    ...stageFlags,
    csv: 'boolean',
    json: 'boolean',
    svg: 'string',
  });
  const csvFile = args.has('csv') ? args.files.find((name) => /\.csv$/i.test(name)) : undefined;
  const printsCsv = args.has('csv') && !csvFile;
  const files = args.files.filter((name) => name !== csvFile);
  if (files.length !== 1) {
    const hint = printsCsv && files.length ? '; the file of --csv must end in .csv' : '';
    throw new UsageError(`run takes one scene or script, got ${files.length}${hint}`);
  }
  if (printsCsv && args.has('json')) throw new UsageError('beside --json, --csv needs a file, as in --csv series.csv');
  const [file] = files;
  const seconds = args.number('seconds', 'a number, 0 or more', (n) => n >= 0);
  const svg = args.text('svg');
  // A forgotten name would take the next option, or write over a script.
  if (svg !== undefined && !/\.svg$/i.test(svg))
    throw new UsageError(`--svg must name a file that ends in .svg, got "${svg}"`);
  const options = { ...stageOptionsOf(args), seed: args.number('seed', 'a number', () => true) };

  const recording = await readRecording(file);
  if (recording && (options.lua || args.has('seed')))
    throw new UsageError('a recording is replayed with its own seed and Lua');
  if (recording && args.has('set')) throw new UsageError('a recording is replayed with its own parameters');
  const timeline = recording && (await Timeline.open(recording, { stage: options }));
  const stage = timeline?.stage ?? (await (languageOf(file) ? loadScript(file, options) : Stage.load(file, options)));
  const answers = timeline ? undefined : new Answers(stage, args.has('json') && !!process.stdin.isTTY);
  try {
    let faulted = false;
    stage.on('fault', () => (faulted = true));
    const report = args.has('json')
      ? jsonReport(stage)
      : textReport(stage, printsCsv ? process.stderr : process.stdout);
    const writeSeries = args.has('csv') ? recordSeries(stage, csvFile) : undefined;
    // Even no time at all delivers what the setup script printed.
    await stage.advance(0);
    await answers?.give();
    await timeline?.seek(seconds ?? timeline.duration);
    const ticks = timeline ? 0 : Math.floor((seconds ?? 60) * 60 + 1e-6);
    for (let tick = 0; tick < ticks && !stage.stats().idle; tick++) {
      await stage.advance(1 / 60);
      await answers?.give();
    }
    report.finish(!!timeline || stage.stats().idle);
    writeSeries?.();
    if (svg) await writeSvg(stage, svg, faulted);
    return faulted ? 1 : 0;
  } finally {
    answers?.close();
    await stage.dispose();
  }
}
