import type { Actor } from '../../index.ts';
import { font, type Palette } from '../canvas/palette.ts';
import { INSET, Overlay, styled } from './overlay.ts';

/** The pace at which `say` expects to be read. */
const CHARACTERS_A_SECOND = 20;

/** Shows speech that is too long for a bubble, in a panel that scrolls. */
export class SpeechPanel {
  readonly #panel = styled('div', `overflow: auto; padding: 10px; font: ${font(14)}; line-height: 1.35`);
  readonly #overlay: Overlay;
  #speech: Actor['speech'];
  /** When the text appeared. It scrolls by itself until the reader takes over. */
  #since: number | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly answer: (actor: Actor, choice: number) => void,
  ) {
    this.#overlay = new Overlay(canvas, this.#panel);
    Object.assign(this.#panel, { part: 'speech', role: 'group', tabIndex: 0 });
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      this.#panel.addEventListener(type, () => (this.#since = undefined), { passive: true });
  }

  /** Call it on each frame. `raisedBy` is the height of what lies under it. */
  show(actor: Actor, time: number, raisedBy: number, palette: Palette): void {
    const panel = this.#panel;
    const speech = actor.speech!;
    if (speech !== this.#speech) this.#fill(actor, time, palette);
    panel.style.maxHeight = `${this.#overlay.canvas.clientHeight - raisedBy - 2 * INSET}px`;
    this.#overlay.show(raisedBy);
    if (this.#since === undefined) return;
    const read = ((time - this.#since) * CHARACTERS_A_SECOND) / speech.text.length;
    panel.scrollTop = read * panel.scrollHeight - panel.clientHeight / 2;
  }

  close(): void {
    if (this.#speech) this.#overlay.hide();
    this.#speech = undefined;
  }

  #fill(actor: Actor, time: number, palette: Palette): void {
    const { text, choices = [], answer } = (this.#speech = actor.speech!);
    const wrapping = 'white-space: pre-wrap; overflow-wrap: anywhere; text-align: start';
    const words = styled('div', wrapping);
    words.textContent = text;
    const buttons = choices.map((choice, index) => {
      const button = styled(
        'button',
        `${wrapping}; display: block; width: 100%; height: auto; min-height: 36px; margin-top: 6px; padding: 6px 8px; border: 0; border-radius: 6px; font: inherit; color: #fff; background: ${palette.accent}; cursor: pointer`,
      );
      Object.assign(button, { type: 'button', textContent: `${index + 1}  ${choice}` });
      button.addEventListener('click', () => actor.speech?.answer === answer && this.answer(actor, index));
      return button;
    });
    this.#since = answer ? undefined : time;
    this.#overlay.hide();
    this.#panel.ariaLabel = actor.name;
    this.#panel.replaceChildren(words, ...buttons);
    Object.assign(this.#panel.style, { background: palette.bubble, color: palette.bubbleText });
  }
}
