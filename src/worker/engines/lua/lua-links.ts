import type { Links } from '../../../shared/links.ts';

/** A comment, a long text, a quoted text, a word, or any other character. */
const TOKEN = /--\[(=*)\[[^]*?\]\1\]|--.*|\[(=*)\[[^]*?\]\2\]|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|\w+|\S|\n/g;
const OPENERS = new Set(['function', 'do', 'if', 'repeat']);
/** What `require` gives with no module. */
const STANDARD = /^(_G|coroutine|debug|io|math|os|package|string|table|utf8)$/;

/**
 * The modules that a text, which compiles, is sure to require: by a name in quotes, outside every block and
 * condition. One that tampers with `require` or `package` is sure of none from there on.
 */
export function linksOfLua(text: string): Links {
  const tokens: { readonly text: string; readonly line: number }[] = [];
  let line = 1;
  for (const [token] of text.includes('require') ? text.matchAll(TOKEN) : []) {
    if (token !== '\n' && !token.startsWith('--')) tokens.push({ text: token, line });
    if (token.includes('\n')) line += token.split('\n').length - 1;
  }
  const imports = [];
  let depth = 0;
  let conditionalLine = 0;
  for (const [index, token] of tokens.entries()) {
    const at = (offset: number): string => tokens[index + offset]?.text ?? '';
    if (OPENERS.has(token.text)) depth++;
    else if (token.text === 'end' || token.text === 'until') depth--;
    else if (token.text === 'and' || token.text === 'or') conditionalLine = tokens[index + 1].line;
    else if (token.text === 'goto' || (token.text === 'package' && /^(preload|loaded)$/.test(at(2)))) break;
    if (token.text !== 'require' || at(-1) === '.' || at(-1) === ':') continue;
    if (at(1) === '=' || at(-1) === 'function') break;
    const name = /^["']([^\\]*)["']$/.exec(at(1) === '(' && at(3) === ')' ? at(2) : at(1))?.[1];
    if (name && !depth && token.line !== conditionalLine && !STANDARD.test(name))
      imports.push({ name, line: token.line, names: [] });
  }
  return { imports, exports: [] };
}
