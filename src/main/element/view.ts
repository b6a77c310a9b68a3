import { Console } from '../code/console.ts';
import { button, h, setText } from '../code/element.ts';
import type { Actor } from '../index.ts';
import css from './player.css?inline';

export type Status = 'Loading…' | 'Ready' | 'Running' | 'Paused' | 'Finished' | 'Could not load';

export interface Controls {
  run(): void;
  pause(): void;
  step(): void;
  reset(): void;
}

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** The player's shadow tree. All that users wrote goes in as text. */
export class View {
  readonly canvas = h('canvas', {
    part: 'stage',
    role: 'application',
    tabindex: '0',
    'aria-label': 'Stage. While it has focus, keys go to the scripts.',
  });
  readonly console = new Console();
  readonly editors = h('div', { class: 'editors', part: 'editors' });
  readonly speed = h(
    'select',
    { 'aria-label': 'Speed' },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), speed === 1, speed === 1)),
  );
  private readonly status = h('span', { class: 'status', role: 'status' });
  private readonly problem = h('p', { class: 'problem fault', role: 'alert' });
  private readonly spoken = h('div', { class: 'spoken', 'aria-live': 'polite' });
  private readonly choices = h('div', { class: 'choices', role: 'group', 'aria-label': 'Question' });
  private readonly buttons: HTMLButtonElement[];
  private question: Actor['speech'];

  constructor(
    private readonly root: ShadowRoot,
    controls: Controls,
  ) {
    this.buttons = [
      button('Run', () => controls.run(), { class: 'primary' }),
      button('Pause', () => controls.pause()),
      button('Step', () => controls.step(), { title: 'Go on to the next command' }),
      button('Reset', () => controls.reset()),
    ];
    this.adoptStyles();
    const stage = h('div', {}, this.canvas, this.choices, this.spoken, this.console.element);
    const bar = h(
      'div',
      { class: 'controls', part: 'controls', role: 'group', 'aria-label': 'Playback' },
      ...this.buttons,
      this.speed,
      this.status,
    );
    root.append(
      h(
        'div',
        { class: 'player', part: 'player' },
        bar,
        this.problem,
        h('div', { class: 'panes' }, stage, this.editors),
      ),
    );
  }

  /**
   * A constructed sheet needs no 'unsafe-inline' in a Content-Security-Policy, but it belongs to one
   * document, so each document that the player moves to needs its own.
   */
  adoptStyles(): void {
    const { root } = this;
    const sheet = new root.ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
  }

  /** The buttons stay enabled while it loads, since disabling one would take the keyboard's focus from it. */
  show(status: Status, problem = ''): void {
    setText(this.status, status);
    setText(this.problem, problem);
    for (const each of this.buttons.slice(0, 3)) each.disabled = status === 'Could not load';
  }

  speak(actor: Actor, text: string): void {
    this.spoken.textContent = `${actor.name}: ${text}`;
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
