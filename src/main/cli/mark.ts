import { printable } from '../../shared/printable.ts';
import { Exercise, type Verdict } from '../exercise/index.ts';
import { csvRow } from './csv.ts';
import { type Job, jobsOption, runJobs } from './jobs.ts';
import { line } from './report.ts';
import { findSubmissions, readSubmission } from './submissions.ts';
import { readArguments, UsageError } from './usage.ts';

interface Result extends Verdict {
  readonly file: string;
}

const failure = ({ worlds }: Exercise, message: string): Verdict => ({
  passed: false,
  message,
  worlds: worlds.map(() => ({ passed: false, message })),
});

export const markJob: Job<string, string, Verdict> = {
  name: 'mark',
  prepare(path) {
    let loading: Promise<Exercise> | undefined;
    return async (file) => {
      const [exercise, script] = await Promise.all([(loading ??= Exercise.load(path)), readSubmission(file)]);
      return typeof script === 'string' ? failure(exercise, script) : exercise.mark(script);
    };
  },
};

const worldNames = ({ worlds }: Exercise): string[] => worlds.map(({ name }, index) => name ?? `World ${index + 1}`);
const passes = ({ worlds }: Verdict): number => worlds.filter(({ passed }) => passed).length;

/** The verdict's message, with the world and seed that it is about where that is not plain. */
function explain(exercise: Exercise, { worlds, message }: Verdict): string {
  const index = worlds.findIndex(({ passed }) => !passed);
  if (
    worlds.every((world) => world.message === message && !world.passed && world.seed === worlds[0].seed && world.fault)
  )
    return message;
  const { seed } = worlds[index] ?? {};
  const where = [
    index >= 0 && worlds.length > 1 && worldNames(exercise)[index],
    seed !== undefined && `seed ${seed}`,
  ].filter(Boolean);
  return where.length ? `${where.join(', ')}: ${message}` : message;
}

const WIDEST_NAME = 48;

const formats = {
  json(_: Exercise, results: readonly Result[]): void {
    process.stdout.write(`${printable(JSON.stringify({ version: 1, results }))}\n`);
  },
  csv(exercise: Exercise, results: readonly Result[]): void {
    let table = csvRow(['file', 'passed', 'worlds passed', 'message', ...worldNames(exercise)]);
    for (const result of results) {
      const marks = result.worlds.map(({ passed }) => passed);
      table += csvRow([result.file, result.passed, passes(result), explain(exercise, result), ...marks]);
    }
    // Without a byte order mark, Excel reads the file in the computer's own code page and garbles names.
    process.stdout.write(/\P{ASCII}/u.test(table) ? `\uFEFF${table}` : table);
  },
  text(exercise: Exercise, results: readonly Result[]): void {
    const width = results.reduce((most, { file }) => Math.max(most, Math.min(file.length, WIDEST_NAME)), 0);
    for (const result of results) {
      const score = `${passes(result)}/${result.worlds.length}`;
      line(
        process.stdout,
        [result.passed ? 'pass' : 'FAIL', score, result.file.padEnd(width), explain(exercise, result)].join('  '),
      );
    }
  },
};

/** Every model must pass, and no starter may. */
async function checkItself(exercise: Exercise, format: keyof typeof formats): Promise<number> {
  const { models, starters } = exercise;
  const results: Result[] = [];
  const problems = models.length ? [] : ['The exercise has no "model", so nothing shows that it can be solved.'];
  const blank = { language: 'lua', source: '', name: 'an empty script' } as const;
  for (const script of [...models, ...(starters.length ? starters : [blank])]) {
    const verdict = await exercise.mark(script);
    const isModel = models.includes(script);
    results.push({ file: script.name, ...verdict });
    if (isModel && !verdict.passed) problems.push(`The model ${script.name} does not pass.`);
    else if (!isModel && verdict.passed) problems.push(`The starter ${script.name} passes already.`);
    else if (verdict.worlds.some(({ broken }) => broken))
      problems.push(`The check cannot judge the starter ${script.name}.`);
  }
  formats[format](exercise, results);
  for (const problem of problems) line(process.stderr, problem);
  if (!problems.length)
    line(format === 'text' ? process.stdout : process.stderr, 'The model passes, and the starter does not.');
  return problems.length ? 1 : 0;
}

export async function mark(argv: string[]): Promise<number> {
  const args = readArguments(argv, { csv: 'boolean', json: 'boolean', jobs: 'string' });
  const [path, ...paths] = args.files;
  if (path === undefined) throw new UsageError('mark takes an exercise, and then the files or folders to mark');
  if (/\.(lua|js)$/i.test(path)) throw new UsageError(`mark takes the exercise first, and "${path}" is a script`);
  if (args.has('csv') && args.has('json')) throw new UsageError('give --csv or --json, not both');
  const format = args.has('csv') ? 'csv' : args.has('json') ? 'json' : 'text';
  const processes = jobsOption(args);
  const warn = (text: string): void => line(process.stderr, `warning: ${text}`);

  const exercise = await Exercise.load(path);
  try {
    if (!paths.length) return await checkItself(exercise, format);
    const [model] = exercise.models;
    const ofModel = model && (await exercise.mark(model));
    if (ofModel && !ofModel.passed) warn(`the model ${model.name} does not pass: ${explain(exercise, ofModel)}`);
  } finally {
    await exercise.dispose();
  }

  const files = await findSubmissions(paths, warn);
  if (!files.length) throw new UsageError(`there is no .lua or .js file in ${paths.join(', ')}`);
  const outcomes = await runJobs(markJob, path, files, { verb: 'Marked', processes });
  const results = outcomes.map((outcome, index) => ({
    file: files[index],
    ...('output' in outcome ? outcome.output : failure(exercise, `It could not be marked: ${outcome.error}`)),
  }));
  formats[format](exercise, results);
  if (format === 'text')
    line(process.stdout, `${results.filter(({ passed }) => passed).length} of ${results.length} passed.`);
  const unjudged = results.filter(({ worlds }) => worlds.some(({ broken }) => broken));
  if (unjudged.length) warn(`the check could not judge ${unjudged.length} of them, such as ${unjudged[0].file}`);
  return outcomes.some((outcome) => 'error' in outcome) ? 1 : 0;
}
