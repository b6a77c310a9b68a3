import type { Script } from '../../shared/actor-spec.ts';
import { plainText } from '../../shared/paths.ts';
import { CodeEditor } from '../code/code-editor.ts';
import { button, h, setText } from '../code/element.ts';
import type { ScriptContext } from '../code/vocabulary.ts';
import type { Draft } from './draft.ts';
import type { Say, Word } from './words.ts';

const NOTES = {
  restored: 'This is the original script. Undo brings back yours.',
  followed: 'This script was changed in another tab.',
  overtaken: 'This is the newer text, from another tab. Undo brings back what was here.',
  outdated: 'The original script has changed since you began. Restore shows it.',
  unstored: 'This browser is not keeping your text. Copy it before you leave the page.',
} as const;

export interface PaneHost {
  readonly say: Say;
  readonly onRun: () => void;
  readonly onEdit: () => void;
}

interface PaneOptions extends PaneHost {
  readonly parent: HTMLElement;
  readonly title: string;
  readonly language: Script['language'];
  /** Whether the player has had an editor in another document. */
  readonly hasMoved: boolean;
  /** What Download calls the file. */
  readonly fileName: string;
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
  private readonly restoreButton: HTMLButtonElement;
  private readonly undoButton: HTMLButtonElement;
  private readonly say: Say;

  constructor(
    private readonly draft: Draft,
    { parent, title, language, hasMoved, fileName, say, onRun, onEdit }: PaneOptions,
  ) {
    this.say = say;
    this.restoreButton = button(say('Restore'), () => this.restore(), { title: say('Put back the original script') });
    this.undoButton = button(say('Undo'), () => this.undo(), { title: say('Bring back the text that was replaced') });
    const download = button(say('Download'), () => this.download(fileName), {
      title: say('Save the script as a file, to hand in'),
    });
    // Undo appears beside Restore and never in its place, where a double tap would press both.
    const bar = h('div', { class: 'title' }, h('span', {}, title), this.undoButton, this.restoreButton, download);
    this.element = parent.appendChild(h('div', { class: 'script' }, bar, this.code, this.note, this.problem));
    this.editor = new CodeEditor(hasMoved ? this.freshRoot() : this.code, {
      language,
      text: draft.text,
      label: say('Script of {actor}', { actor: title }),
      onRun,
      onChange: (text) => {
        if (text !== draft.text) this.show(draft.type(text) ? '' : NOTES.overtaken);
        setText(this.problem, '');
        onEdit();
      },
      context: () => this.context,
    });
    this.show(draft.isOutdated ? NOTES.outdated : '');
  }

  get text(): string {
    return this.editor.text;
  }

  get edited(): boolean {
    return this.editor.text !== this.running;
  }

  /** Hands its text to a new stage. */
  take(context: ScriptContext): string {
    this.context = context;
    this.catchUp();
    setText(this.problem, '');
    this.editor.markFault(0);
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

  /** A fault of a text that has since been changed is not shown. */
  showFault(line: number, message: string, reveal: boolean): void {
    if (this.edited) return;
    setText(this.problem, this.say('Line {line}: {message}', { line, message }));
    this.editor.markFault(line);
    if (reveal) this.revealFault();
  }

  revealFault(): void {
    if (this.problem.textContent) this.problem.scrollIntoView({ block: 'nearest' });
  }

  /** Undo brings back the text that was there. */
  replace(text: string): void {
    this.draft.replace(plainText(text));
    this.editor.text = this.draft.text;
    this.show('');
  }

  restore(): void {
    this.replace(this.draft.original);
    this.show(this.draft.canUndo ? NOTES.restored : '');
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

  private download(name: string): void {
    const href = URL.createObjectURL(new Blob([this.text], { type: 'application/octet-stream' }));
    h('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  private undo(): void {
    this.draft.undo();
    this.editor.text = this.draft.text;
    // The button is about to go, and would take the keyboard's focus with it.
    if (!this.draft.canUndo) this.restoreButton.focus();
    this.show('');
  }

  private show(note: Word | ''): void {
    this.editor.follow(this.draft.text);
    this.undoButton.hidden = !this.draft.canUndo;
    const shown = this.draft.isStored ? note : NOTES.unstored;
    setText(this.note, shown && this.say(shown));
  }
}
