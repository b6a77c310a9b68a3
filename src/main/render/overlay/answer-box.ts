import { LONGEST_ANSWER } from '../../../shared/answers.ts';
import type { Actor } from '../../index.ts';
import { font, type Palette } from '../canvas/palette.ts';
import { INSET, Overlay, styled } from './overlay.ts';

type Question = NonNullable<Actor['speech']>;

/** The box in which an answer is typed. It is a real form, laid over the foot of the canvas, so phones show a keyboard. */
export class AnswerBox {
  readonly #form = styled('form', 'display: flex; flex-wrap: wrap; gap: 6px; padding: 6px');
  readonly #problem = styled('div', `flex: 1 0 100%; padding: 0 4px; font: ${font(13, 600)}; color: #b3261e`);
  // Under 16 px, iOS zooms the page when the field takes focus.
  readonly #field = styled(
    'input',
    `flex: 1 1 0; min-width: 0; height: 40px; padding: 0 10px; border: 1px solid #7582a0; border-radius: 6px; font: ${font(16)}; background: #fff; color: #1d2433`,
  );
  readonly #button = styled(
    'button',
    `height: 40px; padding: 0 16px; border: 0; border-radius: 6px; font: ${font(15, 600)}; color: #fff; cursor: pointer`,
  );
  readonly #overlay: Overlay;
  #asker: Actor | undefined;
  #question: Question | undefined;
  /** A key that was being held to play with must not type into the box. */
  #typing = false;

  constructor(canvas: HTMLCanvasElement, answer: (actor: Actor, text: string) => void) {
    this.#overlay = new Overlay(canvas, this.#form);
    const [form, field] = [this.#form, this.#field];
    form.setAttribute('part', 'answer');
    this.#problem.role = 'alert';
    this.#button.textContent = 'OK';
    Object.assign(field, { type: 'text', autocomplete: 'off', enterKeyHint: 'send', maxLength: LONGEST_ANSWER });
    form.append(this.#problem, field, this.#button);
    field.addEventListener('keydown', (event) => {
      if (!(this.#typing ||= !event.repeat)) event.preventDefault();
    });
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (this.#asker && this.#asker.speech === this.#question) answer(this.#asker, field.value);
    });
  }

  /** How many CSS pixels of the canvas's foot it covers. */
  get height(): number {
    return this.#asker ? this.#form.offsetHeight + INSET : 0;
  }

  /** Call it on each frame, with the actors whose questions await typing. It stays with one until that is answered. */
  show(askers: readonly Actor[], palette: Palette): void {
    const asker = askers.find((actor) => actor === this.#asker) ?? askers.at(0);
    if (!asker) return this.close();
    if (asker.speech !== this.#question) this.#open(asker, asker.speech!);
    this.#form.style.background = palette.bubble;
    this.#button.style.background = palette.accent;
    this.#overlay.show();
  }

  close(): void {
    if (this.#asker) this.#overlay.hide();
    this.#asker = this.#question = undefined;
  }

  #open(asker: Actor, question: Question): void {
    const field = this.#field;
    [this.#asker, this.#question, this.#typing] = [asker, question, false];
    this.#problem.textContent = question.problem ?? '';
    this.#problem.style.display = question.problem ? '' : 'none';
    field.ariaLabel = question.text;
    field.placeholder = question.expects === 'number' ? 'Type a number' : 'Type your answer';
    if (!question.problem) field.value = '';
    this.#overlay.show();
    if (!this.#mayTakeFocus()) return;
    field.focus({ preventScroll: true });
    field.select();
  }

  /** It takes the focus from the stage and from the button that started it, but not from someone at work elsewhere. */
  #mayTakeFocus(): boolean {
    const { canvas, focused } = this.#overlay;
    const page = canvas.ownerDocument;
    if (focused === canvas || this.#form.contains(focused) || focused?.localName === 'button') return true;
    const { top, bottom } = canvas.getBoundingClientRect();
    return page.activeElement === page.body && page.hasFocus() && top >= 0 && bottom <= innerHeight;
  }
}
