import type { Actor, Stage } from '../index.ts';
import type { Palette } from './canvas/palette.ts';
import { type Button, drawBubble } from './captions.ts';
import { OnDemand } from './on-demand.ts';
import type { AnswerBox } from './overlay/answer-box.ts';
import type { SpeechPanel } from './overlay/speech-panel.ts';
import { pointOnCanvas } from './pointer.ts';

/** Shows what actors say and ask, and takes the answers that are clicked or typed. */
export class Dialogue {
  readonly #canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #answer: (actor: Actor, answer: number | string) => void;
  readonly #box: OnDemand<AnswerBox>;
  readonly #panel: OnDemand<SpeechPanel>;
  /** Those that may have a question open. It shows even if they are out of view, or it would hold them for ever. */
  readonly #askers: Set<Actor>;
  #buttons: (Button & { press(): void })[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    stage: Stage,
    answer: (actor: Actor, answer: number | string) => void,
    redraw: () => void,
    signal: AbortSignal,
  ) {
    [this.#canvas, this.#stage, this.#answer] = [canvas, stage, answer];
    this.#askers = new Set(stage.actors.filter(({ speech }) => speech?.answer));
    this.#box = new OnDemand(
      'takes typed answers',
      async () => new (await import('./overlay/answer-box.ts')).AnswerBox(canvas, answer),
      redraw,
    );
    this.#panel = new OnDemand(
      'shows long speech',
      async () => new (await import('./overlay/speech-panel.ts')).SpeechPanel(canvas, answer),
      redraw,
    );
    const stopListening = stage.on('ask', ({ actor }) => this.#askers.add(actor));
    let pressed: PointerEvent | undefined;
    canvas.addEventListener('pointerdown', (event) => (pressed = this.buttonAt(event) ? undefined : event), { signal });
    // The click that makes an actor ask must not also answer, if a button appears under it.
    canvas.addEventListener('click', (event) => (pressed ? (pressed = undefined) : this.buttonAt(event)?.press()), {
      signal,
    });
    signal.addEventListener('abort', () => {
      stopListening();
      this.#box.part?.close();
      this.#panel.part?.close();
    });
  }

  /** `anchor` gives the point, in CSS pixels, at which an actor's bubble points. */
  draw(
    pen: CanvasRenderingContext2D,
    inView: readonly Actor[],
    anchor: (actor: Actor) => [number, number],
    palette: Palette,
  ): void {
    for (const actor of this.#askers) if (!actor.speech?.answer) this.#askers.delete(actor);
    const askers = [...this.#askers];
    const awaitingText = askers.filter(({ speech }) => speech!.expects);
    const box = awaitingText.length ? this.#box.need() : this.#box.part;
    box?.show(awaitingText, palette);
    const covered = box?.height ?? 0;
    const room = { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight - covered };

    // The oldest question is drawn last, on top, since it is the one that typing and the digits answer.
    const speakers = [...inView.filter(({ speech }) => speech && !speech.answer), ...askers.reverse()];
    let longWinded: Actor | undefined;
    this.#buttons = speakers.flatMap((actor) => {
      const buttons = drawBubble(pen, actor.speech!, ...anchor(actor), room, palette);
      if (!buttons) longWinded = actor;
      return (buttons ?? []).map((button, choice) => ({ ...button, press: () => this.#answer(actor, choice) }));
    });
    if (longWinded) this.#panel.need()?.show(longWinded, this.#stage.time, covered, palette);
    else this.#panel.part?.close();
  }

  buttonAt(event: MouseEvent): { press(): void } | undefined {
    if (!this.#buttons.length) return undefined;
    const point = pointOnCanvas(this.#canvas, event);
    return this.#buttons.findLast(
      ({ x, y, width, height }) => point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height,
    );
  }
}
