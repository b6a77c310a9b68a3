import { handleFields } from '../../../shared/actor-fields.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import type { Outside } from './compile/calls.ts';

const METHODS = [Math, Array.prototype, String.prototype].flatMap(Object.getOwnPropertyNames).concat('log');

/** Rewords an engine's message for the author of `text`, and suggests the name that they may have meant. */
export function explain(message: string, text: string, line: number, { commands, globals }: Outside): string {
  if (/^(RangeError: Maximum call stack|InternalError: too much recursion)/.test(message))
    return 'RangeError: stack overflow';
  const unknown = /^ReferenceError: '?([\w$]+)'? is not defined$/.exec(message)?.[1];
  if (unknown) {
    const declared = [...text.matchAll(/\b(?:function|class|let|const|var)\s+([\w$]+)/g)].map((match) => match[1]);
    return `${unknown} is not defined${suggest(unknown, [...commands.keys(), ...declared, ...globals])}`;
  }
  if (!/^TypeError: (.* is )?not a function$/.test(message)) return message;
  // The engine may not say which name it was, and then the line's method calls are tried.
  const named = /^TypeError: ([\w$]+) is/.exec(message)?.[1];
  const called = [...(text.split('\n')[line - 1] ?? '').matchAll(/\.([\w$]+)\s*\(/g)].map((match) => match[1]);
  const known = [...commands.keys(), ...handleFields, ...METHODS];
  for (const name of named ? [named] : called) {
    const hint = known.includes(name) ? '' : suggest(name, known);
    if (hint) return `TypeError: ${name} is not a function${hint}`;
  }
  return message.includes('$cue') ? 'TypeError: not a function' : message;
}
