import { defaultKeymap, history, historyKeymap, insertNewline, isolateHistory } from '@codemirror/commands';
import { javascriptLanguage, typescriptLanguage } from '@codemirror/lang-javascript';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentService,
  syntaxHighlighting,
} from '@codemirror/language';
import { type Annotation, type Extension, StateEffect, StateField, Transaction } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Script } from '../../shared/actor-spec.ts';
import { completion } from './completion.ts';
import { errorShownAt, liveCheck } from './live-check.ts';
import { luaLanguage } from './lua-language.ts';
import { isInLongString } from './script-text.ts';
import type { ScriptContext } from './vocabulary.ts';

const color = (name: string): string => `var(--stagecue-${name})`;

const look = [
  EditorView.theme({
    '&': { height: '100%', color: color('text'), backgroundColor: color('sunken'), fontSize: '13px' },
    '&.cm-focused': { outline: `2px solid ${color('accent')}`, outlineOffset: '-2px' },
    '.cm-scroller': { fontFamily: color('mono'), lineHeight: '1.55', fontVariantLigatures: 'none' },
    '.cm-content': { caretColor: color('text') },
    '.cm-gutters': { backgroundColor: color('sunken'), color: color('faint'), border: 'none', paddingLeft: '4px' },
    '.cm-tooltip': { backgroundColor: color('panel'), border: `1px solid ${color('line')}` },
    '.cm-running': { backgroundColor: color('running-line') },
    '.cm-fault': { backgroundColor: color('fault-line'), boxShadow: `inset 3px 0 ${color('fault')}` },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.bool, tags.null], color: color('keyword') },
      { tag: tags.string, color: color('string') },
      { tag: tags.number, color: color('number') },
      { tag: tags.comment, color: color('faint'), fontStyle: 'italic' },
      { tag: [tags.function(tags.variableName), tags.standard(tags.variableName)], color: color('accent') },
    ]),
  ),
];

/** Indentation inside a string would change its value, so there a line keeps what was typed. */
const literalStrings = [
  keymap.of([
    { key: 'Enter', run: (view) => isInLongString(view.state, view.state.selection.main.from) && insertNewline(view) },
  ]),
  indentService.of(({ state }, position) => (isInLongString(state, position) ? null : undefined)),
];

/** A class on one line. An edit clears it, since the running script no longer matches the text. */
function lineMark(className: string): { field: StateField<DecorationSet>; to: (line: number) => StateEffect<number> } {
  const effect = StateEffect.define<number>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, docChanged, state: { doc } }) {
      const line = effects.find((each) => each.is(effect))?.value as number | undefined;
      if (line === undefined) return docChanged ? Decoration.none : marks;
      return line
        ? Decoration.set(Decoration.line({ class: className }).range(doc.line(Math.min(line, doc.lines)).from))
        : Decoration.none;
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { field, to: (line) => effect.of(line) };
}

const running = lineMark('cm-running');
const faulty = lineMark('cm-fault');

export interface CodeEditorOptions {
  readonly language: Script['language'];
  readonly text: string;
  /** What a screen reader calls it. */
  readonly label: string;
  readonly onChange?: (text: string) => void;
  /** Ctrl+Enter. */
  readonly onRun: () => void;
  /** Where the script runs now, which decides what is offered as it is typed. */
  readonly context?: () => ScriptContext;
  /** When the text is checked for mistakes: from the first key, which is the default, from the start, or never. */
  readonly checks?: 'typed' | 'always' | 'never';
  readonly extensions?: Extension;
}

/**
 * A CodeMirror editor for one script. It adds nothing to what is typed but indentation: a closing
 * bracket of its own would be one too many for a learner who copies a program line by line.
 * Tab leaves it, as it does any other control, unless there is a word to complete.
 */
export class CodeEditor {
  view: EditorView;
  private runningLine = 0;

  constructor(parent: Element | ShadowRoot, options: CodeEditorOptions) {
    const { language, text, label, onChange, onRun, context = () => ({}), checks = 'typed', extensions = [] } = options;
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        literalStrings,
        keymap.of([{ key: 'Mod-Enter', run: () => (onRun(), true) }, ...defaultKeymap, ...historyKeymap]),
        { lua: luaLanguage, js: javascriptLanguage, ts: typescriptLanguage }[language],
        [lineNumbers(), history(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
        completion(language === 'ts' ? 'js' : language, context),
        checks === 'never' || language === 'ts' ? [] : liveCheck(language, context, checks === 'always'),
        [extensions, look, running.field, faulty.field],
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.(this.text)),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** It can be undone. */
  set text(text: string) {
    this.replace(text, isolateHistory.of('full'));
  }

  /** Shows a text that was changed elsewhere. Undo here does not take that change back. */
  follow(text: string): void {
    this.replace(text, Transaction.addToHistory.of(false));
  }

  /** 0 clears the mark. */
  markRunning(line: number): void {
    if (line !== this.runningLine) this.view.dispatch({ effects: running.to((this.runningLine = line)) });
  }

  /** 0 clears the mark. */
  markFault(line: number, reveal = true): void {
    const { doc } = this.view.state;
    this.view.dispatch({ effects: [faulty.to(line), errorShownAt.of(line)] });
    if (line && reveal)
      this.view.scrollDOM.scrollTop = this.view.lineBlockAt(doc.line(Math.min(line, doc.lines)).from).top - 40;
  }

  /** A view is tied to its window, so one that has moved to another document is made again, from its state. */
  remount(parent: Element | ShadowRoot): void {
    const { state } = this.view;
    this.view.destroy();
    this.view = new EditorView({ state, parent });
  }

  dispose(): void {
    this.view.destroy();
  }

  /** Changes only the stretch that differs, so that the cursor and the marks around it stay. */
  private replace(given: string, annotations: Annotation<unknown>): void {
    const [old, text] = [this.text, this.view.state.toText(given).toString()];
    if (text === old) return;
    const most = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === text[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
    this.view.dispatch({ changes, annotations });
  }
}
