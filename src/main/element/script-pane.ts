import { CodeEditor } from '../code/code-editor.ts';
import { button, h, setText } from '../code/element.ts';
import type { Script } from '../index.ts';
import type { Draft } from './draft.ts';

/** The editor of one script. It outlives the stages that Reset makes. */
export class ScriptPane {
  readonly element: HTMLElement;
  /** The text that the present stage runs. */
  private running: string | undefined;
  private readonly editor: CodeEditor;
  private readonly problem = h('p', { class: 'problem fault', role: 'alert' });

  constructor(parent: HTMLElement, title: string, { language }: Script, draft: Draft, onRun: () => void) {
    const code = h('div', { class: 'code' });
    const restore = button('Restore', () => (this.editor.text = draft.original), {
      title: 'Put back the original script',
    });
    this.element = parent.appendChild(
      h('div', { class: 'script' }, h('div', { class: 'title' }, title, restore), code, this.problem),
    );
    this.editor = new CodeEditor(code, {
      language,
      text: draft.read(),
      label: `Script of ${title}`,
      onRun,
      onChange: (text) => draft.write(text),
    });
  }

  get edited(): boolean {
    return this.editor.text !== this.running;
  }

  /** Hands its text to a new stage. */
  take(): string {
    this.showFault(0, '');
    this.markRunning(0);
    return (this.running = this.editor.text);
  }

  markRunning(line: number): void {
    this.editor.markRunning(line && this.edited ? 0 : line);
  }

  showFault(line: number, message: string): void {
    setText(this.problem, message && `Line ${line}: ${message}`);
    this.editor.markFault(line);
  }

  dispose(): void {
    this.editor.dispose();
    this.element.remove();
  }
}
