// Help with reading and writing a script: what a command does, which of its parameters is being typed, and search.
import { syntaxTree } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import { languageOf } from '../../../shared/actor-spec.ts';
import type { Described } from '../../../shared/signatures.ts';
import { h } from '../../code/element.ts';
import { commandsFor, type ScriptContext } from '../../code/vocabulary.ts';

/** No call that is helped with begins further back than this. */
const LOOK_BACK = 400;

const isProse = (state: EditorState, position: number): boolean =>
  /string|comment/i.test(syntaxTree(state).resolveInner(position, 1).name);

/** The command that the word at a position names. `math.random` and the like are none. */
function commandAt(state: EditorState, position: number, context: ScriptContext): [Described, number, number] | [] {
  const word = state.wordAt(position);
  if (!word || isProse(state, word.from)) return [];
  const before = state.sliceDoc(Math.max(0, word.from - 20), word.from);
  if (/\b(math|string|table|os|console|JSON|Object|props)\.$|\b(function|local|let|const|var) $/i.test(before))
    return [];
  const command = commandsFor(context).find(({ name }) => name === state.sliceDoc(word.from, word.to));
  return command ? [command, word.from, word.to] : [];
}

const hoverHelp = (context: () => ScriptContext): Extension =>
  hoverTooltip(({ state }, position) => {
    const [command, pos = 0, end] = commandAt(state, position, context());
    if (!command) return null;
    const dom = h('div', { class: 'help' }, h('code', {}, command.signature), command.doc);
    return { pos, end, above: true, create: () => ({ dom }) };
  });

/** The bracket of the innermost call that is open at the cursor, and how many arguments lie before the cursor. */
function openCall(state: EditorState): [bracket: number, argument: number] | undefined {
  const { head } = state.selection.main;
  const start = Math.max(0, head - LOOK_BACK);
  const marks = [...state.sliceDoc(start, head).matchAll(/[()[\]{},]|\bfunction\b|=>/g)].reverse();
  let [depth, commas] = [0, 0];
  for (const { 0: mark, index } of marks) {
    if (isProse(state, start + index)) continue;
    if (')]}'.includes(mark)) depth++;
    else if (depth) depth -= Number('([{'.includes(mark));
    else if (mark === ',') commas++;
    else if ('[{'.includes(mark)) commas = 0;
    else return mark === '(' ? [start + index, commas] : undefined;
  }
  return undefined;
}

function signatureAt(state: EditorState, context: ScriptContext): Tooltip | null {
  const [bracket, argument = 0] = openCall(state) ?? [];
  const [command, pos = 0] = bracket ? commandAt(state, bracket, context) : [];
  if (!command) return null;
  const names = command.signature.slice(command.name.length + 1, -1).split(', ');
  const typed = command.rest ? Math.min(argument, names.length - 1) : argument;
  const parts = names.flatMap((name, i) => [i ? ', ' : '', i === typed ? h('b', {}, name) : name]);
  const dom = h('div', { class: 'help signature' }, h('code', {}, `${command.name}(`, ...parts, ')'));
  return { pos, above: true, create: () => ({ dom }) };
}

/** It opens as a call is typed, and stays until the cursor leaves the call, or until Escape. */
function signatureHelp(context: () => ScriptContext): Extension {
  const close = StateEffect.define();
  const field = StateField.define<Tooltip | null>({
    create: () => null,
    update(shown, transaction) {
      if (transaction.effects.some((effect) => effect.is(close))) return null;
      const isWanted = transaction.isUserEvent('input') || (shown && (transaction.docChanged || transaction.selection));
      return isWanted ? signatureAt(transaction.state, context()) : shown;
    },
    provide: (own) => showTooltip.from(own),
  });
  const dismiss = (view: EditorView): boolean => {
    if (view.state.field(field)) view.dispatch({ effects: close.of(null) });
    return false;
  };
  return [
    field,
    keymap.of([{ key: 'Escape', run: dismiss }]),
    EditorView.focusChangeEffect.of((_, hasFocus) => (hasFocus ? null : close.of(null))),
  ];
}

export const codeAids = (file: string, context: () => ScriptContext): Extension => [
  [search({ top: true }), keymap.of(searchKeymap), highlightSelectionMatches()],
  languageOf(file) ? [hoverHelp(context), signatureHelp(context)] : [],
];
