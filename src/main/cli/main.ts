#!/usr/bin/env node
import { version } from '../../../package.json' with { type: 'json' };
import { suggest } from '../../shared/values/suggest.ts';
import { bench } from './bench.ts';
import { check } from './check.ts';
import { edit } from './edit.ts';
import { type Job, SERVE_JOBS, serveJobs } from './jobs.ts';
import { mark, markJob } from './mark.ts';
import { pack } from './pack.ts';
import { line } from './report.ts';
import { run } from './run.ts';
import { sweep, sweepJob } from './sweep.ts';
import { usage, UsageError } from './usage.ts';

const subcommands = new Map([
  ['run', run],
  ['mark', mark],
  ['check', check],
  ['sweep', sweep],
  ['pack', pack],
  ['edit', edit],
  ['bench', bench],
]);

/** The work that `runJobs` spreads over the cores. */
const jobs: Job<never, never, unknown>[] = [sweepJob, markJob];

async function main([name, ...args]: string[]): Promise<number> {
  if (name === SERVE_JOBS && process.send) return (serveJobs(jobs), 0);
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h'))
    return (console.log(usage), 0);
  if (name === '--version' || name === '-v') return (console.log(version), 0);
  if (name === undefined) return (console.error(usage), 2);
  try {
    const subcommand = subcommands.get(name);
    if (!subcommand) throw new UsageError(`unknown command "${name}"${suggest(name, subcommands.keys())}`);
    return await subcommand(args);
  } catch (error) {
    const { file, line: at, message } = error as Error & { file?: string; line?: number };
    line(process.stderr, file === undefined ? `stagecue: ${message}` : `${file}:${at}: ${message}`);
    if (error instanceof UsageError) line(process.stderr, 'See "stagecue --help".');
    return 2;
  }
}

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 2));
process.exitCode = await main(process.argv.slice(2));
