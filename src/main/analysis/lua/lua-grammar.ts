import luaparse, { type Chunk } from 'luaparse';
import type { Grammar } from '../meaning/grammar.ts';
import { luaDialect } from './lua-dialect.ts';
import { outlineLua } from './lua-outline.ts';
import { luaSyntax } from './lua-syntax.ts';

/** The one thing that Lua 5.4 adds to the grammar, which luaparse does not know. */
const ATTRIBUTE = /(?<=\w\s{0,8})<\s*(?:const|close)\s*>/g;

export const grammar: Grammar<Chunk> = {
  extension: /\.lua$/,
  syntax: luaSyntax,
  dialect: luaDialect,
  parse(source, { lua }) {
    const text = lua === '5.4' ? source.replace(ATTRIBUTE, (found) => found.replace(/./g, ' ')) : source;
    try {
      return { tree: luaparse.parse(text, { luaVersion: '5.3', comments: false, locations: true, ranges: true }) };
    } catch (error) {
      const { index, message } = error as Error & { index?: number };
      if (index === undefined) throw error;
      return { stop: { position: index, complaint: message.replace(/^\[\d+:\d+\] /, '') } };
    }
  },
  outline: (chunk, source, { lua }) => outlineLua(chunk, source, lua === '5.3'),
  isSyntaxError: (message) => /\bnear |<eof>|^<?break>? (at|outside)/.test(message),
};
