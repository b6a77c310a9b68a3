import type { Rectangle } from '../../shared/sheet.ts';
import type { Actor, Stage } from '../index.ts';
import type { Palette } from './canvas/palette.ts';
import { drawBubble, placeBubble } from './captions.ts';
import { OnDemand } from './on-demand.ts';
import type { AnswerBox } from './overlay/answer-box.ts';
import type { SpeechPanel } from './overlay/speech-panel.ts';
import { pointOnCanvas } from './pointer.ts';

/** In a crowd, later bubbles make way for only this many. */
const MOST_AVOIDED = 12;

/** Shows what actors say and ask, and takes the answers that are clicked or typed. */
export class Dialogue {
  readonly #canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #answer: (actor: Actor, answer: number | string) => void;
  readonly #box: OnDemand<AnswerBox>;
  readonly #panel: OnDemand<SpeechPanel>;
  /** Those that may have a question open. It shows even if they are out of view, or it would hold them for ever. */
  readonly #askers: Set<Actor>;
  #buttons: (Rectangle & { press(): void })[] = [];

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

  /** `anchor` gives the point, in CSS pixels, at which an actor's bubble points. Bubbles keep off `reserved`. */
  draw(
    pen: CanvasRenderingContext2D,
    inView: readonly Actor[],
    anchor: (actor: Actor) => [number, number],
    reserved: readonly Rectangle[],
    palette: Palette,
  ): void {
    for (const actor of this.#askers) if (!actor.speech?.answer) this.#askers.delete(actor);
    const askers = [...this.#askers];
    const awaitingText = askers.filter(({ speech }) => speech!.expects);
    const box = awaitingText.length ? this.#box.need() : this.#box.part;
    box?.show(awaitingText, palette);
    const covered = box?.height ?? 0;
    const room = { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight - covered };

    // The oldest question gets its place first, so that its buttons keep still, and is drawn last, on top.
    const speakers = [...askers, ...inView.filter(({ speech }) => speech && !speech.answer)];
    const taken = [...reserved];
    let longWinded: Actor | undefined;
    const bubbles = speakers.flatMap((actor) => {
      const bubble = placeBubble(pen, actor.speech!, anchor(actor), room, taken);
      if (!bubble) longWinded ??= actor;
      else if (taken.length < MOST_AVOIDED) taken.push(bubble);
      return bubble ? [{ actor, bubble }] : [];
    });
    this.#buttons = bubbles.reverse().flatMap(({ actor, bubble }) =>
      drawBubble(pen, bubble, palette).map((button, choice) => ({
        ...button,
        press: () => this.#answer(actor, choice),
      })),
    );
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
