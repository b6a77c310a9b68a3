import type { Script } from '../../shared/actor-spec.ts';
import { CodeEditor } from '../code/code-editor.ts';
import { button, h, setText } from '../code/element.ts';
import type { ScriptContext } from '../code/vocabulary.ts';
import type { Draft } from './draft.ts';

const NOTES = {
  restored: 'This is the original script. Undo brings back yours.',
  followed: 'This script was changed in another tab.',
  overtaken: 'This is the newer text, from another tab. Undo brings back what was here.',
  outdated: 'The original script has changed since you began. Restore shows it.',
  unstored: 'This browser is not keeping your text. Copy it before you leave the page.',
};

interface PaneOptions {
  readonly parent: HTMLElement;
  readonly title: string;
  readonly language: Script['language'];
  /** Whether the player has had an editor in another document. */
  readonly hasMoved: boolean;
  readonly onRun: () => void;
}

/** The editor of one script, which always shows its draft's text. It outlives the stages that Reset makes. */
export class ScriptPane {
  readonly element: HTMLElement;
  /** The text that the present stage runs. */
  private running: string | undefined;
  private context: ScriptContext = {};
  private readonly editor: CodeEditor;
  private readonly code = h('div', { class: 'code' });
  private readonly problem = h('p', { class: 'problem fault', role: 'alert' });
  private readonly note = h('p', { class: 'note', 'aria-live': 'polite' });
  private readonly restoreButton = button('Restore', () => this.restore(), { title: 'Put back the original script' });
  private readonly undoButton = button('Undo', () => this.undo(), { title: 'Bring back the text that was replaced' });

  constructor(
    private readonly draft: Draft,
    { parent, title, language, hasMoved, onRun }: PaneOptions,
  ) {
    // Undo appears beside Restore and never in its place, where a double tap would press both.
    const bar = h('div', { class: 'title' }, h('span', {}, title), this.undoButton, this.restoreButton);
    this.element = parent.appendChild(h('div', { class: 'script' }, bar, this.code, this.note, this.problem));
    this.editor = new CodeEditor(hasMoved ? this.freshRoot() : this.code, {
      language,
      text: draft.text,
      label: `Script of ${title}`,
      onRun,
      onChange: (text) => text === draft.text || this.show(draft.type(text) ? '' : NOTES.overtaken),
      context: () => this.context,
    });
    this.show(draft.isOutdated ? NOTES.outdated : '');
  }

  get edited(): boolean {
    return this.editor.text !== this.running;
  }

  /** Hands its text to a new stage. */
  take(context: ScriptContext): string {
    this.context = context;
    this.catchUp();
    this.showFault(0, '');
    this.markRunning(0);
    return (this.running = this.editor.text);
  }

  /** Shows what another tab has stored. */
  catchUp(): void {
    if (this.draft.catchUp()) this.show(NOTES.followed);
  }

  markRunning(line: number): void {
    this.editor.markRunning(line && this.edited ? 0 : line);
  }

  showFault(line: number, message: string): void {
    setText(this.problem, message && `Line ${line}: ${message}`);
    this.editor.markFault(line);
  }

  remount(): void {
    this.editor.remount(this.freshRoot());
  }

  dispose(): void {
    this.editor.dispose();
    this.element.remove();
  }

  /**
   * A shadow root that has held an editor stays tied to that document, by Chromium's selection and by
   * CodeMirror's style sheet. In another document, keys would land at the wrong place.
   */
  private freshRoot(): ShadowRoot {
    const host = h('div');
    this.code.replaceChildren(host);
    return host.attachShadow({ mode: 'open' });
  }

  private restore(): void {
    this.draft.restore();
    this.editor.text = this.draft.text;
    this.show(this.draft.canUndo ? NOTES.restored : '');
  }

  private undo(): void {
    this.draft.undo();
    this.editor.text = this.draft.text;
    // The button is about to go, and would take the keyboard's focus with it.
    if (!this.draft.canUndo) this.restoreButton.focus();
    this.show('');
  }

  private show(note: string): void {
    this.editor.follow(this.draft.text);
    this.undoButton.hidden = !this.draft.canUndo;
    setText(this.note, this.draft.isStored ? note : NOTES.unstored);
  }
}
