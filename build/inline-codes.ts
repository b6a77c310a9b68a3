import type { Plugin } from 'vite';
import { News, Order, Report } from '../src/shared/protocol.ts';
import { Status, Type } from '../src/worker/lua/lua-api.ts';

/** Puts the number in place of each `Table.name`. */
export function inline(code: string, tables: Record<string, Record<string, number>>): string {
  return code.replace(
    new RegExp(`\\b(?:cue\\.)?(${Object.keys(tables).join('|')})\\.(\\w+)`, 'g'),
    (text, table: string, name: string) => (name in tables[table] ? `(${tables[table][name]})` : text),
  );
}

/** Writes the protocol's and Lua's codes as numbers, which is smaller and lets a `switch` jump. */
export function inlineCodes(): Plugin {
  return {
    name: 'stagecue:inline-codes',
    transform: {
      filter: { id: /\/src\/.*\.ts$/, code: /\/(protocol|lua-api)\.ts/ },
      handler: (code) => inline(code, { News, Order, Report, ...(code.includes('/lua-api.ts') && { Status, Type }) }),
    },
  };
}
