import { defaultLimits } from '../../shared/values/limits.ts';
import { suggest } from '../../shared/values/suggest.ts';
import type { StageOptions } from '../index.ts';
import { type Arguments, UsageError } from './usage.ts';

/** The flags that `run` and `sweep` share. */
export const stageFlags = {
  workers: 'string',
  lua: 'string',
  js: 'string',
  cap: 'string',
  limit: 'string',
  set: 'string',
} as const;

const isCount = (n: number): boolean => Number.isInteger(n) && n > 0;

export function numberIn(what: string, text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text) + 0;
  throw new UsageError(`${what}: expected a number, got "${text}"`);
}

/** Reads each `--flag name=text`. */
export function assignments(args: Arguments, flag: string, example: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const given of args.all(flag)) {
    const [, name, text] = /^\s*(.+?)\s*=([^=]*)$/s.exec(given) ?? [];
    if (name === undefined) throw new UsageError(`--${flag} must be like ${example}, got "${given}"`);
    if (found.has(name)) throw new UsageError(`--${flag} names "${name}" twice`);
    found.set(name, text);
  }
  return found;
}

function limitsOf(args: Arguments): StageOptions['limits'] {
  const names = Object.keys(defaultLimits);
  const limits = [...assignments(args, 'limit', 'descendants=20000')].map(([name, text]) => {
    if (!names.includes(name))
      throw new UsageError(
        `--limit: there is no limit "${name}"${suggest(name, names) || ` (there are ${names.join(', ')})`}`,
      );
    const value = text === 'Infinity' ? Infinity : numberIn(`--limit ${name}`, text);
    if (value < 0) throw new UsageError(`--limit ${name}: expected a number, 0 or more, got "${text}"`);
    return [name, value] as const;
  });
  return Object.fromEntries(limits);
}

export function stageOptionsOf(args: Arguments): StageOptions & { parameters: Record<string, number> } {
  const lua = args.text('lua');
  if (lua !== undefined && lua !== '5.3' && lua !== '5.4')
    throw new UsageError(`--lua must be 5.3 or 5.4, got "${lua}"`);
  const js = args.text('js');
  if (js !== undefined && js !== 'quickjs' && js !== 'native')
    throw new UsageError(`--js must be quickjs or native, got "${js}"`);
  const set = [...assignments(args, 'set', 'wolves=50')];
  return {
    lua,
    js,
    workers: args.number('workers', 'a whole number above 0', isCount),
    commandCap: args.number('cap', 'a whole number above 0', isCount),
    limits: limitsOf(args),
    parameters: Object.fromEntries(set.map(([name, text]) => [name, numberIn(`--set ${name}`, text)])),
  };
}

/** For a message that names an option of the stage, says which flag sets it. */
export function adviceOn(message: string): string | undefined {
  if (message.endsWith('(commandCap)')) return 'To raise commandCap, add --cap N.';
  const [, limit] = /\(limits\.(\w+)\)$/.exec(message) ?? [];
  return limit && Object.hasOwn(defaultLimits, limit) ? `To raise limits.${limit}, add --limit ${limit}=N.` : undefined;
}
