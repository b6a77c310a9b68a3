import { parseArgs } from 'node:util';
import { suggest } from '../../shared/values/suggest.ts';

export const usage = `Usage:
  stagecue run <scene.json | recording.json | script.lua | script.js> [options]
  stagecue sweep <scene.json> [options]    run a model many times, on all cores, and print CSV
  stagecue check <scripts | scenes | exercises | folders> [options]    list mistakes, and run nothing
  stagecue mark <exercise.json> [files or folders] [options]    mark a class; with no files, test the exercise
  stagecue pack <scene.json> [--html]    write one self-contained scene, or a page that plays it, to standard output
  stagecue edit [scene.json] [--port N]    serve the editor on loopback, and print its URL
  stagecue bench [workload...] [options]    play crowds live, and measure them

Options of run:
  --seconds N   stop after N seconds of stage time (default 60, or a recording's length)
  --seed N      seed the actors' random streams
  --workers N   use at most N workers for each engine
  --lua 5.4     run Lua 5.4 in place of 5.3
  --js native   run JavaScript on Node's own engine: far faster, and no sandbox
  --svg FILE    write what the pens have drawn to an SVG file
  --set NAME=N  give one of the scene's parameters another value
  --limit NAME=N    change a limit, as in --limit descendants=20000
  --cap N       carry out up to N of an actor's commands in a tick (default 20)
  --csv [FILE.csv]  write what scripts have plotted, to the file or to standard output
  --json        print one JSON object: time, actors, prints and faults
It reads the answers to askText and askNumber from standard input, one a line.

Options of sweep, beside --seconds, --set, --limit, --cap, --workers, --lua and --js:
  --vary NAME=LIST  try each value of a parameter, as in wolves=10,50 or rate=0..1:0.25
  --seeds LIST  run each combination with each seed, as in 1..20 (default: the scene's)
  --out FILE    keep the rows in this file, and skip the runs that it already holds
  --shard I/N   do only part I of N, counting from 1
  --jobs N      do at most N runs at once (default: one for each core)

Options of pack --html:
  --title TEXT  the page's title (default: the scene's name)
  --max-descendants N    raise limits.descendants in the page

Options of check:
  --lua 5.4     check for this Lua, in place of the scene's
  --globals A,B names that the host gives to scripts
  --json        print one JSON object: checked and findings

Options of mark:
  --csv, --json   print the marks for a spreadsheet, or as one JSON object
  --jobs N      mark in N processes (default: one for each core)

Workloads of bench: patrol, walk, flock, sleepers, sources, runaways, walls (default all).
Options of bench:
  --actors N    the size of the crowd (default 10000)
  --engine E    lua, lua5.4 or js, or several with commas (default lua,js)
  --seconds N   measure each for N seconds (default 3)
  --workers N, --cap N, --budget MS    the stage's workers, commandCap and frameBudgetMs
  --json        print one JSON object in place of the table

Exit status: 0; 1 if a script faulted, or check found a mistake; 2 for bad usage or a bad scene.`;

export class UsageError extends Error {}

type Flags = Record<string, 'string' | 'boolean'>;

export interface Arguments {
  readonly files: readonly string[];
  has(flag: string): boolean;
  text(flag: string): string | undefined;
  /** Every value of a flag that may be given more than once. */
  all(flag: string): string[];
  number(flag: string, expected: string, test: (value: number) => boolean): number | undefined;
}

export function readArguments(args: string[], flags: Flags): Arguments {
  const options = Object.fromEntries(Object.entries(flags).map(([name, type]) => [name, { type }]));
  const { values, positionals, tokens } = parseArgs({
    args,
    options,
    strict: false,
    allowPositionals: true,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(flags, name))
      throw new UsageError(
        `unknown option ${rawName}${suggest(
          rawName,
          Object.keys(flags).map((flag) => `--${flag}`),
        )}`,
      );
    if ((flags[name] === 'string') !== (value !== undefined))
      throw new UsageError(`${rawName} ${value === undefined ? 'needs a' : 'takes no'} value`);
  }
  const text = (flag: string): string | undefined => values[flag] as string | undefined;
  return {
    files: positionals,
    has: (flag) => flag in values,
    text,
    all: (flag) => tokens.flatMap((token) => (token.kind === 'option' && token.name === flag ? [token.value!] : [])),
    number(flag, expected, test) {
      const given = text(flag);
      if (given === undefined) return undefined;
      if (given.trim() && Number.isFinite(Number(given)) && test(Number(given))) return Number(given);
      throw new UsageError(`--${flag} must be ${expected}, got "${given}"`);
    },
  };
}
