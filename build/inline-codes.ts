import type { Plugin } from 'vite';
import { Hold } from '../src/main/actions/action.ts';
import { News, Order, Report } from '../src/shared/protocol.ts';
import { Status, Type } from '../src/worker/lua/lua-api.ts';

/** Puts the number in place of each `Table.name`. */
export function inline(code: string, tables: Record<string, Record<string, number>>): string {
  return code.replace(
    new RegExp(`\\b(?:cue\\.)?(${Object.keys(tables).join('|')})\\.(\\w+)`, 'g'),
    (text, table: string, name: string) => (name in tables[table] ? `(${tables[table][name]})` : text),
  );
}

/** The tables of codes, by the file that a module must import to mean them. */
const TABLES = { '/protocol.ts': { News, Order, Report }, '/lua-api.ts': { Status, Type }, '/action.ts': { Hold } };

/** Writes codes as numbers, which is smaller and lets a `switch` jump. */
export function inlineCodes(): Plugin {
  return {
    name: 'stagecue:inline-codes',
    transform: {
      filter: { id: /\/src\/.*\.ts$/, code: Object.keys(TABLES) },
      handler: (source) =>
        Object.entries(TABLES).reduce(
          (code, [file, tables]) => (code.includes(file) ? inline(code, tables) : code),
          source,
        ),
    },
  };
}
