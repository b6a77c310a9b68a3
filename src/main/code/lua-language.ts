import { StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';

const OPENS = /^(function|if|repeat|do|[({])$/;
const CLOSES = /^(end|until|[)}])$/;
const STARTS_OUTDENTED = /^((end|until|else|elseif)\b|[)}])/;

interface State {
  readonly tokens: object;
  /** For each open block or bracket, the indentation of the line that opened it. */
  readonly open: number[];
}

/**
 * CodeMirror's Lua tokens, with another rule for indentation. Its own counts `on("key", function()`
 * as two levels, and takes `ending = 1` for an `end`.
 */
export const luaLanguage = StreamLanguage.define<State>({
  name: 'lua',
  startState: (unit) => ({ tokens: lua.startState!(unit) as object, open: [] }),
  copyState: ({ tokens, open }) => ({ tokens: { ...tokens }, open: [...open] }),
  token(stream, { tokens, open }) {
    const style = lua.token(stream, tokens);
    if (style === 'string' || style === 'comment') return style;
    if (OPENS.test(stream.current())) open.push(stream.indentation());
    else if (CLOSES.test(stream.current())) open.pop();
    return style;
  },
  indent: ({ open }, text, { unit }) => (open.length ? open.at(-1)! + (STARTS_OUTDENTED.test(text) ? 0 : unit) : 0),
  // One more letter shows that the word was only the start of a name, and puts the line back.
  languageData: { ...lua.languageData, indentOnInput: /^\s*((end|until|else|elseif)\w?|[)}])$/ },
});
