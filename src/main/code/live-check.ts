import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, type Panel, showPanel, ViewPlugin } from '@codemirror/view';
import type { Language } from '../../shared/actor-spec.ts';
import type { Finding } from '../../shared/script-setting.ts';
import type { Checker } from '../analysis/checker.ts';
import { loadChecker } from '../analysis/load-checker.ts';
import { h } from './element.ts';
import type { ScriptContext } from './vocabulary.ts';

/** A line that is being typed is wrong until it is finished, so the check waits for a pause. */
const PAUSE_MS = 700;
const MOST_LISTED = 3;

const found = StateEffect.define<readonly Finding[]>();
/** The line whose error is shown elsewhere, or 0. */
export const errorShownAt = StateEffect.define<number>();

interface Findings {
  readonly all: readonly Finding[];
  readonly hiddenLine: number;
  /** The text has changed since. The list stays, so that the editor does not jump at each key. */
  readonly isStale: boolean;
}

const shown = ({ all, hiddenLine }: Findings): Finding[] => all.filter(({ line }) => line !== hiddenLine);
const classOf = ({ kind }: Finding): string => (kind === 'syntax' ? 'cm-error' : 'cm-warning');

const findings = StateField.define<Findings>({
  create: () => ({ all: [], hiddenLine: 0, isStale: false }),
  update(old, { effects, docChanged }) {
    let next = docChanged ? { ...old, hiddenLine: 0, all: shown(old), isStale: true } : old;
    for (const effect of effects) {
      if (effect.is(found)) next = { ...next, all: effect.value, isStale: false };
      if (effect.is(errorShownAt)) next = { ...next, hiddenLine: effect.value };
    }
    return next;
  },
});

const underlines = EditorView.decorations.compute([findings], (state) => {
  const { all, isStale } = state.field(findings);
  const marks = (isStale ? [] : all).flatMap((finding) => {
    const { text, from, to } = state.doc.line(Math.min(finding.line, state.doc.lines));
    const start = from + text.length - text.trimStart().length;
    return start < to
      ? Decoration.mark({ class: classOf(finding), attributes: { title: finding.message } }).range(start, to)
      : [];
  });
  return Decoration.set(marks, true);
});

function list(view: EditorView): Panel {
  const dom = h('div', {
    class: 'cm-findings',
    role: 'group',
    'aria-live': 'polite',
    'aria-label': 'Possible mistakes',
    part: 'mistakes',
  });
  let drawn = '[]';
  const draw = (): void => {
    const state = view.state.field(findings);
    const all = shown(state);
    dom.classList.toggle('cm-stale', state.isStale);
    // The keyboard must be able to scroll it.
    dom.tabIndex = all.length ? 0 : -1;
    // A screen reader would repeat a list that was made again.
    if (drawn === (drawn = JSON.stringify(all))) return;
    const rows = all
      .slice(0, MOST_LISTED)
      .map((each) => h('p', { class: classOf(each) }, `Line ${each.line}: ${each.message}`));
    dom.replaceChildren(
      ...rows,
      ...(all.length > MOST_LISTED ? [h('div', {}, `and ${all.length - MOST_LISTED} more`)] : []),
    );
  };
  draw();
  return { dom, update: draw };
}

const look = EditorView.theme({
  '.cm-line .cm-warning': { textDecoration: 'underline wavy var(--stagecue-warning)', textUnderlineOffset: '3px' },
  '.cm-line .cm-error': { textDecoration: 'underline wavy var(--stagecue-fault)', textUnderlineOffset: '3px' },
  '.cm-panels.cm-panels-bottom': {
    backgroundColor: 'var(--stagecue-panel)',
    color: 'var(--stagecue-faint)',
    border: 'none',
    zIndex: '1',
  },
  '.cm-findings': {
    maxHeight: '7.5em',
    overflow: 'auto',
    padding: '4px 12px',
    borderTop: '1px solid var(--stagecue-line)',
  },
  '.cm-findings:empty': { padding: '0', border: 'none' },
  '.cm-findings p': { margin: '2px 0', overflowWrap: 'anywhere' },
  '.cm-findings .cm-warning': { color: 'var(--stagecue-warning)' },
  '.cm-findings .cm-error': { color: 'var(--stagecue-fault)' },
  '.cm-findings.cm-stale p': { color: 'var(--stagecue-faint)' },
});

/** Underlines and lists a script's mistakes, whenever its typing pauses. */
export function liveCheck(language: Language, context: () => ScriptContext, checksAtOnce: boolean): Extension {
  let checker: Checker | undefined;
  const timer = ViewPlugin.define((view) => {
    let [pending, isOpen] = [undefined as ReturnType<typeof setTimeout> | undefined, true];
    const check = async (): Promise<void> => {
      const { doc } = view.state;
      // Offline, typing goes on without the check.
      checker ??= await loadChecker(language).catch(() => undefined);
      if (!checker || !isOpen || doc !== view.state.doc) return;
      const { stage, actor } = context();
      const setting = stage?.settingOf(actor, language) ?? { lua: '5.4', isOpen: true };
      view.dispatch({ effects: found.of(checker.check(doc.toString(), setting)) });
    };
    const schedule = (): void => {
      clearTimeout(pending);
      pending = setTimeout(() => void check(), PAUSE_MS);
    };
    if (checksAtOnce || view.state.field(findings).isStale) schedule();
    return {
      update: ({ docChanged }) => docChanged && schedule(),
      destroy() {
        isOpen = false;
        clearTimeout(pending);
      },
    };
  });
  return [findings, underlines, showPanel.of(list), timer, look];
}
