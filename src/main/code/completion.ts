import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionResult,
  completionStatus,
  insertCompletionText,
  selectedCompletion,
} from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { identifierPattern, type Language } from '../../shared/actor-spec.ts';
import { handleFields } from '../../shared/actor-fields.ts';
import type { Described } from '../../shared/signatures.ts';
import { followsProse, ownNames } from './script-text.ts';
import { commandsFor, keywords, type ScriptContext, selfNames } from './vocabulary.ts';

/** No name, with the members before it, is longer than this. */
const LOOK_BACK = 200;

const entries = (labels: Iterable<string>, type: string): Completion[] =>
  Array.from(labels, (label) => ({ label, type }));

const commandEntry = ({ name, signature, doc }: Described): Completion => ({
  label: name,
  type: 'function',
  detail: signature.slice(name.length),
  info: doc,
});

/** What may follow `owner`, which is empty or ends in a dot or a colon. */
function candidates(state: EditorState, owner: string, language: Language, context: ScriptContext): Completion[] {
  const commands = commandsFor(context);
  if (!owner) {
    return [
      ...commands.map(commandEntry),
      ...entries([...selfNames(context), ...ownNames(state, language)], 'variable'),
      ...entries(keywords[language], 'keyword'),
    ];
  }
  const root = selfNames(context).find((name) => owner.startsWith(name));
  const fields = entries(handleFields, 'property');
  const methods = commands.filter(({ kind }) => kind !== 'task').map(commandEntry);
  const props = (): string[] => Object.keys(context.actor?.props ?? {}).filter((key) => identifierPattern.test(key));
  if (owner === `${root}:`) return methods;
  if (owner === `${root}.`) return language === 'lua' ? fields : [...fields, ...methods];
  return owner === `${root}.props.` ? entries(props(), 'property') : [];
}

/** The entries that start with the word before the cursor, in any letter case, the closest first. */
function suggest(
  state: EditorState,
  explicit: boolean,
  language: Language,
  context: ScriptContext,
): CompletionResult | null {
  const { head } = state.selection.main;
  if (followsProse(state, head)) return null;
  // Lua's `..` and JavaScript's `...` are operators, and only Lua has members after a colon.
  const before = state.sliceDoc(Math.max(0, head - LOOK_BACK), head).replace(/\.{2,}/g, ' ');
  const [, owner, word] = (language === 'lua' ? /([\w.:]*[.:]|)(\w*)$/ : /([\w$.]*\.|)([\w$]*)$/).exec(before)!;
  if (!owner && !word && !explicit) return null;
  const found = new Map<string, Completion>();
  for (const entry of candidates(state, owner, language, context)) {
    const isMatch = entry.label.toLowerCase().startsWith(word.toLowerCase());
    if (isMatch && !found.has(entry.label)) found.set(entry.label, entry);
  }
  // A word that is already whole is listed only for the sake of its signature.
  if (found.size === 1 && found.has(word) && !found.get(word)!.detail) return null;
  const distance = ({ label }: Completion): number => (label.startsWith(word) ? 0 : LOOK_BACK) + label.length;
  const options = [...found.values()].sort((a, b) => (word ? distance(a) - distance(b) : 0));
  return {
    from: head - word.length,
    options,
    filter: false,
    getMatch: () => [0, word.length],
    update: (_old, _from, _to, next) => suggest(next.state, next.explicit, language, context),
  };
}

/** Offers names as they are typed. Tab takes one; Enter does so only after the arrows have chosen it. */
export function completion(language: Language, context: () => ScriptContext): Extension {
  // The list opens a moment after a key, and a quick Tab must not miss it.
  const accept = (view: EditorView): boolean => {
    const { state } = view;
    if (selectedCompletion(state)) return acceptCompletion(view);
    const result = completionStatus(state) && suggest(state, completionStatus(state) === 'active', language, context());
    if (!result?.options.length) return false;
    view.dispatch(insertCompletionText(state, result.options[0].label, result.from, state.selection.main.head));
    return true;
  };
  return [
    autocompletion({
      override: [({ state, explicit }) => suggest(state, explicit, language, context())],
      selectOnOpen: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: 'Tab', run: accept }]),
  ];
}
