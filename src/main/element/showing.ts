import type { Actor, Fault, Stage } from '../index.ts';
import { Renderer, type RendererOptions } from '../render/index.ts';
import { Narrator } from './narrator.ts';
import type { Playback } from './playback.ts';
import type { ScriptPane } from './script-pane.ts';
import type { View } from './view.ts';
import type { Say } from './words.ts';

/** The editor of each script, by its actor and its file's name. */
export type PanesOfActors = ReadonlyMap<Actor, ReadonlyMap<string | undefined, ScriptPane>>;

const ignore = (): void => {};

/** Keeps the player's canvas, editors and narration up with one stage, until `signal` aborts. */
export class Showing {
  readonly narrator: Narrator;
  /** Whether any script has faulted, and whether one did not compile. */
  hasFault = false;
  hasSyntaxError = false;
  private readonly renderer: Renderer;
  private readonly drawing: RendererOptions;
  private readonly lines = new Map<ScriptPane | undefined, number>();
  private askers: Actor[] = [];

  constructor(
    readonly playback: Playback,
    private readonly view: View,
    readonly panes: PanesOfActors,
    sprites: RendererOptions['sprites'],
    say: Say,
    signal: AbortSignal,
  ) {
    const { stage, isLive } = playback;
    this.drawing = isLive
      ? { sprites, pad: true }
      : { sprites, keys: false, input: { keyDown: ignore, keyUp: ignore, answer: ignore } };
    this.renderer = new Renderer(view.canvas, stage, this.drawing);
    signal.addEventListener('abort', () => this.renderer.dispose());
    this.narrator = new Narrator(stage, say, (text) => view.speak(text));
    view.describe(this.narrator.describe());
    if (isLive) stage.on('ask', ({ actor }) => this.askers.push(actor));
    if (panes.size) stage.on('command', ({ by, file, line }) => this.lines.set(panes.get(by)?.get(file), line));
  }

  get stage(): Stage {
    return this.playback.stage;
  }

  /** Whether a person has anything to press. */
  get wantsKeys(): boolean {
    const { stage, isLive } = this.playback;
    return (
      isLive &&
      (!!stage.controlled ||
        !!this.askers[0]?.speech?.choices ||
        [...stage.heeded].some((input) => input.startsWith('key')))
    );
  }

  /** Marks it at the learner's own line, even if a helper raised it. */
  showFault(fault: Fault, reveal: boolean): void {
    this.hasFault = true;
    const { file, line } = fault.from ?? fault;
    this.panes.get(fault.actor)?.get(file)?.showFault(line, fault.message, reveal);
  }

  draw(theme: string | null): void {
    this.drawing.theme = theme === 'light' || theme === 'dark' ? theme : undefined;
    this.renderer.draw();
    this.askers = this.askers.filter(({ speech }) => speech?.answer);
    this.view.offer(this.askers[0]?.speech);
    for (const [actor, own] of this.panes)
      for (const pane of own.values()) pane.markRunning(actor.state === 'running' ? (this.lines.get(pane) ?? 0) : 0);
  }
}
