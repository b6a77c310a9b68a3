import { CodeEditor } from '../code/code-editor.ts';
import { button, h, setText } from '../code/element.ts';
import type { Actor, Fault } from '../index.ts';

/** One actor's script, with its own Run, Pause and Stop. */
export class ScriptCard {
  readonly element: HTMLElement;
  /** The line of its latest command. */
  line = 0;
  private readonly editor: CodeEditor;
  private readonly about = h('span', { class: 'about' });
  private readonly problem = h('p', { class: 'fault', role: 'alert' });
  private readonly pause = button('Pause', () =>
    this.actor.state === 'paused' ? this.actor.resume() : this.actor.pause(),
  );
  private readonly stop = button('Stop', () => this.actor.stop());
  private edited = false;

  constructor(
    readonly actor: Actor,
    private readonly index: number,
  ) {
    const { language, source, name } = actor.scripts[index];
    const code = h('div', { class: 'code' });
    const run = button('Run', () => void this.run(), { class: 'primary', title: 'Ctrl+Enter' });
    const header = h('header', {}, h('h2', {}, actor.name), this.about, run, this.pause, this.stop);
    this.element = h('section', { class: 'card', 'aria-label': `${actor.name}: ${name}` }, header, code, this.problem);
    if (actor.color) this.element.style.setProperty('--actor', actor.color);
    const onChange = (): boolean => (this.edited = true);
    this.editor = new CodeEditor(code, {
      language,
      text: source,
      label: `Script of ${actor.name}`,
      onRun: () => void this.run(),
      onChange,
    });
  }

  get file(): string | undefined {
    return this.actor.scripts[this.index]?.name;
  }

  showFault({ line, message }: Pick<Fault, 'line' | 'message'>): void {
    this.problem.textContent = line ? `Line ${line}: ${message}` : message;
    this.editor.markFault(line ?? 0);
  }

  refresh(): void {
    const { state, removed } = this.actor;
    const live = state === 'running' || state === 'paused';
    setText(this.about, removed ? 'removed' : `${this.file} · ${state}`);
    setText(this.pause, state === 'paused' ? 'Resume' : 'Pause');
    this.pause.disabled = this.stop.disabled = !live;
    this.editor.markRunning(live && !this.edited ? this.line : 0);
  }

  dispose(): void {
    this.editor.dispose();
    this.element.remove();
  }

  private async run(): Promise<void> {
    try {
      await this.actor.run(
        this.actor.scripts.map((script, i) => (i === this.index ? { ...script, source: this.editor.text } : script)),
      );
      [this.edited, this.line] = [false, 0];
      this.showFault({ line: 0, message: '' });
    } catch (error) {
      this.showFault(error as Fault);
    }
  }
}
