import { parseArgs } from 'node:util';
import { suggest } from '../../shared/suggest.ts';

export const usage = `Usage:
  stagecue run <scene.json | recording.json | script.lua | script.js> [options]
  stagecue pack <scene.json>    write one self-contained scene to standard output
  stagecue edit [scene.json] [--port N]    serve the editor on loopback, and print its URL

Options of run:
  --seconds N   stop after N seconds of stage time (default 60, or a recording's length)
  --seed N      seed the actors' random streams
  --workers N   use at most N workers for each engine
  --lua 5.4     run Lua 5.4 in place of 5.3
  --json        print one JSON object: time, actors, prints and faults

Exit status: 0; 1 if a script faulted; 2 for bad usage or a bad scene.`;

export class UsageError extends Error {}

type Flags = Record<string, 'string' | 'boolean'>;

export interface Arguments {
  readonly files: readonly string[];
  has(flag: string): boolean;
  text(flag: string): string | undefined;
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
    number(flag, expected, test) {
      const given = text(flag);
      if (given === undefined) return undefined;
      if (given.trim() && Number.isFinite(Number(given)) && test(Number(given))) return Number(given);
      throw new UsageError(`--${flag} must be ${expected}, got "${given}"`);
    },
  };
}
