import { Console } from '../code/console.ts';
import { button, h, setText } from '../code/element.ts';
import type { Actor } from '../index.ts';
import css from './player.css?inline';
import type { Say } from './words.ts';

export type Status =
  | 'Loading…'
  | 'Ready'
  | 'Running'
  | 'Paused'
  | 'Waiting for you'
  | 'Checking…'
  | 'Finished'
  | 'Stopped by an error'
  | 'Could not load';

export interface Controls {
  run(): void;
  pause(): void;
  step(): void;
  reset(): void;
  setSpeed(speed: number): void;
}

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, Infinity];

/** The player's shadow tree. All that users wrote goes in as text. */
export class View {
  readonly canvas = h('canvas', { part: 'stage', role: 'application', tabindex: '0', 'aria-describedby': 'scene' });
  readonly console = new Console();
  readonly editors = h('div', { class: 'editors', part: 'editors' });
  /** An exercise puts its task, its own controls and its verdict in these. */
  readonly top = h('div');
  readonly tools = h('span', { class: 'tools' });
  readonly results = h('div');
  /** A model's sliders and charts. */
  readonly model = h('div');
  private readonly speed = h('select');
  private readonly status = h('span', { class: 'status', role: 'status' });
  private readonly problem = h('p', { class: 'problem fault', role: 'alert' });
  private readonly spoken = h('div', { class: 'spoken', 'aria-live': 'polite' });
  private readonly scene = h('div', { id: 'scene', hidden: '' });
  private readonly choices = h('div', { class: 'choices', role: 'group' });
  private readonly bar = h('div', { class: 'controls', part: 'controls', role: 'group' });
  private readonly buttons: Record<'Run' | 'Pause' | 'Step' | 'Reset', HTMLButtonElement>;
  private readonly styles = new Set([css]);
  private question: Actor['speech'];

  constructor(
    private readonly root: ShadowRoot,
    controls: Controls,
    private readonly say: Say,
  ) {
    this.buttons = {
      Run: button('', () => controls.run(), { class: 'primary' }),
      Pause: button('', () => controls.pause()),
      Step: button('', () => controls.step()),
      Reset: button('', () => controls.reset()),
    };
    this.speed.addEventListener('change', () => controls.setSpeed(Number(this.speed.value)));
    this.adoptStyles();
    this.translate();
    this.bar.append(...Object.values(this.buttons), this.speed, this.tools, this.status);
    const stage = h('div', {}, this.canvas, this.choices, this.spoken, this.scene, this.model, this.console.element);
    const panes = h('div', { class: 'panes' }, stage, this.editors);
    root.append(h('div', { class: 'player', part: 'player' }, this.top, this.bar, this.problem, this.results, panes));
  }

  /**
   * A constructed sheet needs no 'unsafe-inline' in a Content-Security-Policy, but it belongs to one
   * document, so each document that the player moves to needs its own.
   */
  adoptStyles(): void {
    const { root } = this;
    const sheet = new root.ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync([...this.styles].join(''));
    root.adoptedStyleSheets = [sheet];
  }

  /** For a part that is downloaded apart. */
  addStyles(more: string): void {
    if (this.styles.size < this.styles.add(more).size && this.root.ownerDocument.defaultView) this.adoptStyles();
  }

  translate(): void {
    const { say, buttons } = this;
    for (const word of ['Run', 'Pause', 'Step', 'Reset'] as const) setText(buttons[word], say(word));
    buttons.Step.title = say('Carry out the next command');
    this.console.element.dataset.empty = say('What scripts print appears here.');
    for (const [element, word] of [
      [this.canvas, 'Stage. While it has focus, keys go to the scripts.'],
      [this.speed, 'Speed'],
      [this.choices, 'Question'],
      [this.bar, 'Playback'],
      [this.console.element, 'Console'],
    ] as const)
      element.setAttribute('aria-label', say(word));
  }

  /** The buttons stay enabled while it loads, since disabling one would take the keyboard's focus from it. */
  show(status: Status, problem = ''): void {
    setText(this.status, this.say(status));
    this.status.classList.toggle('fault', status === 'Stopped by an error');
    setText(this.problem, problem);
    const { Run, Pause, Step } = this.buttons;
    for (const each of [Run, Pause, Step]) each.disabled = status === 'Could not load';
  }

  showSpeed(chosen: number): void {
    const speeds = [...new Set([...SPEEDS, chosen])].sort((a, b) => a - b);
    const label = (speed: number): string => (speed === Infinity ? this.say('Instant') : `${speed}×`);
    this.speed.replaceChildren(
      ...speeds.map((speed) => new Option(label(speed), String(speed), false, speed === chosen)),
    );
  }

  /** Leaves nothing of the last stage. */
  clear(): void {
    this.canvas.getContext('2d')!.reset();
    this.console.clear();
    this.describe('');
  }

  /** What a screen reader says of the stage when it has focus. */
  describe(text: string): void {
    this.scene.textContent = text;
    this.spoken.textContent = '';
  }

  speak(text: string): void {
    this.spoken.textContent = text;
  }

  /** Gives an open question real buttons, for those who cannot use the ones on the canvas. */
  offer(question: Actor['speech']): void {
    if (question === this.question) return;
    this.question = question;
    if (this.choices.contains(this.root.activeElement)) this.canvas.focus();
    const options = question?.choices?.map((choice, index) => button(choice, () => question.answer?.(index)));
    this.choices.replaceChildren(...(question && options ? [h('span', {}, question.text), ...options] : []));
  }
}
