import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { Language } from '../../shared/actor-spec.ts';

const PROSE = /^(string|comment|String|TemplateString|RegExp|LineComment|BlockComment)$/;
const NAME = /[A-Za-z_$][\w$]*/g;
/** A name that is given a value, and is no member. */
const ASSIGNED = /(?<![\w$.:])([A-Za-z_$][\w$]*)\s*=(?![=>])/g;
/** The lists of names after `local` and `for`, a function's name, and its parameters. */
const LUA_DECLARED =
  /\b(?:local|for)\s+(?!function\b)(\w+(?:\s*,\s*\w+)*)|\bfunction\b\s*(?:(\w+)|[\w.:]+)?\s*\(([^()]*)\)/g;
/** A long script is parsed only as far as can be done in this many milliseconds. */
const PARSE_MS = 50;

const treeOf = (state: EditorState, upTo: number): ReturnType<typeof syntaxTree> =>
  ensureSyntaxTree(state, upTo, PARSE_MS) ?? syntaxTree(state);

/** Whether the character before a position is part of a string or a comment. */
export function followsProse(state: EditorState, position: number): boolean {
  return PROSE.test(treeOf(state, position).resolveInner(position, -1).name);
}

/** Whether a line break at this position would be part of a string. */
export function isInLongString(state: EditorState, position: number): boolean {
  const tree = treeOf(state, position);
  const node = tree.resolveInner(position, -1);
  if (node.name === 'TemplateString') return position < node.to || node.lastChild?.type.isError === true;
  // Lua's tokens end with each line, so a long string is a run of them.
  let first = node.type.isTop ? node.childBefore(position) : node;
  if (first?.name !== 'string' || (first.to < position && state.sliceDoc(first.to, position).trim())) return false;
  while (first.prevSibling?.name === 'string' && !state.sliceDoc(first.prevSibling.to, first.from).trim())
    first = first.prevSibling;
  return /^\[(=*)\[(?![^]*\]\1\])/.test(state.sliceDoc(first.from, position));
}

/** The names that a script declares or assigns. It need not be free of errors. */
export function ownNames(state: EditorState, language: Language): Set<string> {
  const names: string[] = [];
  const text = state.doc.toString();
  let [code, end] = ['', 0];
  treeOf(state, text.length).iterate({
    enter({ name, from, to }) {
      if (name === 'VariableDefinition') names.push(text.slice(from, to));
      if (!PROSE.test(name)) return true;
      [code, end] = [`${code}${text.slice(end, from)}""`, to];
      return false;
    },
  });
  code += text.slice(end);
  for (const [, name] of code.matchAll(ASSIGNED)) names.push(name);
  if (language === 'lua')
    for (const [, ...lists] of code.matchAll(LUA_DECLARED)) names.push(...(lists.join().match(NAME) ?? []));
  return new Set(names);
}
