import { parse, type Program } from 'acorn';
import type { Grammar } from '../meaning/grammar.ts';
import { jsDialect } from './js-dialect.ts';
import { outlineJs } from './js-outline.ts';
import { jsSyntax } from './js-syntax.ts';

export const grammar: Grammar<Program> = {
  extension: /\.m?js$/,
  syntax: jsSyntax,
  dialect: jsDialect,
  parse(source) {
    // As in an editor, only \n ends a line.
    const text = source.replace(/[\u2028\u2029]/g, ' ');
    try {
      return {
        tree: parse(text, {
          ecmaVersion: 2025,
          sourceType: 'module',
          allowReturnOutsideFunction: true,
          locations: true,
          ranges: true,
        }),
      };
    } catch (error) {
      const { pos, message } = error as Error & { pos?: number };
      if (pos === undefined) throw error;
      if (message.startsWith('Not enough stack')) throw new RangeError(message);
      return { stop: { position: pos, complaint: message.replace(/ \(\d+:\d+\)$/, '') } };
    }
  },
  outline: outlineJs,
  // The engine compiles with this same parser, so a text that it refuses has no other fault.
  isSyntaxError: (message) => !message.includes('(limits.'),
};
