import { check } from '../../shared/parameters.ts';
import type { WordTable } from '../../shared/translate.ts';
import type { Fault, Script, Stage, StageOptions } from '../index.ts';
import { prepareChecker, preloadCommands } from '../loader/stage-loader.ts';
import type { RendererOptions } from '../render/index.ts';
import { preloadRenderer } from '../render/preload.ts';
import { inlineText, speedOf } from './attributes.ts';
import { ModelControls } from './model-controls.ts';
import { stepOnce } from './playback.ts';
import { adoptEarlyProperties, defineReflected, type Reflected } from './reflected.ts';
import { Showing } from './showing.ts';
import { Stager } from './stager.ts';
import { type Status, View } from './view.ts';

/** The status waits this long before it follows a game, which would otherwise have it read out at every key. */
const SETTLING_FRAMES = 20;

/** On a server there is no HTMLElement, and the class is merely never used. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging
export interface StagecuePlayer extends Reflected {}

/**
 * `<stagecue-player>`. Each start from the top has a new Stage, announced by `ready`.
 *
 * - `#life` is aborted when that stage is given up, so that a slow load cannot outlive a later one.
 * - `#requests` numbers Run, Pause, Step and Reset. One that had to wait is obeyed only if it is still the latest.
 */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging
export class StagecuePlayer extends Base {
  static readonly observedAttributes =
    'src exercise keep editable commands max-commands max-descendants seed lua worker-url language words speed'.split(
      ' ',
    );

  /** Options for each new stage of a scene, such as `limits` and `components`. */
  declare options?: StageOptions;
  /** More names for `sprite`, as the renderer takes them. */
  declare sprites?: RendererOptions['sprites'];

  readonly #stager: Stager = new Stager(this, () => this.#view, {
    edited: () => this.#edited(),
    restart: () => void this.#play({ afresh: true }),
    playByHand: () => void this.#play({ byHand: true, focus: true }),
    reload: () => (this.#requests++, void this.#reload()),
    switched: () => void this.reset().then(() => this.#announce('change', { source: this.source })),
    failed: (error) => this.#fail(error),
  });
  readonly #view: View = new View(
    this.attachShadow({ mode: 'open' }),
    {
      run: () => void this.#play({ focus: true }),
      pause: () => this.pause(),
      step: () => void this.step(),
      reset: () => void this.reset(),
      setSpeed: (speed) => (this.speed = speed),
    },
    this.#stager.say,
  );
  readonly #model = new ModelControls(this.#view.model, this.#stager.say);
  readonly #inlineObserver = new MutationObserver(() => {
    if (this.#inline !== undefined && this.#inline !== inlineText(this)) this.#begin();
  });
  /** The inline scripts as the latest load found them, once it has looked. */
  #inline: string | undefined;
  #showing: Showing | undefined;
  #scripts: readonly Script[] = [];
  #life: AbortController | undefined;
  #marking: AbortController | undefined;
  #loading: Promise<void> = Promise.resolve();
  #requests = 0;
  #status: Status = 'Loading…';
  /** The stage's run has ended, and the next begins on a new one. */
  #isOver = false;
  #isStepping = false;
  /** An exercise is being played by a person, with no check. */
  #isByHand = false;
  /** The run was asked for, so the stage may take the keys, and its outcome may be scrolled to. */
  #hasAttention = false;
  #hasTakenKeys = false;
  #visible = true;
  #speed = 1;
  #words: WordTable | undefined;
  #observer: IntersectionObserver | undefined;
  #frame = 0;
  #framesOutOfDate = 0;

  static {
    defineReflected(this.prototype);
  }

  /** The present stage, once `ready` has fired. */
  get stage(): Stage | undefined {
    return this.#showing?.stage;
  }

  /** The text of the learner's script, or of the first if there are several. Undo brings back one that this replaced. */
  get source(): string {
    return this.#stager.source ?? this.#stager.panes?.first?.text ?? this.#scripts[0]?.source ?? '';
  }
  set source(text: string) {
    check('stagecue-player', 'source', 'string', text);
    const pane = this.#showing && this.#stager.panes?.first;
    if (pane) pane.replace(text);
    else this.#stager.source = text;
    if (!pane && this.#observer) this.#begin();
  }

  /** Stage seconds for each real one. Infinity is as fast as it can go. Default 1. */
  get speed(): number {
    return this.#speed;
  }
  set speed(speed: number | string) {
    this.#speed = speedOf(speed);
    this.#view.showSpeed(this.#speed);
    if (this.#showing?.playback.isLive && this.#speed < Infinity) this.#showing.stage.timeScale = this.#speed;
    this.#rest();
  }

  /** Translations of the player's words, or the URL of a JSON file that holds them. */
  get words(): WordTable | string | null {
    return this.#words ?? this.getAttribute('words');
  }
  set words(words: WordTable | string | null) {
    this.#words = typeof words === 'string' ? undefined : (words ?? undefined);
    if (typeof words === 'string') this.setAttribute('words', words);
    else this.removeAttribute('words');
    this.#stager.forget();
    if (this.#observer) this.#begin();
  }

  /** Goes on, or starts from the top if it has ended or a script was edited. */
  run(): Promise<void> {
    return this.#play({});
  }

  pause(): void {
    this.#requests++;
    this.#showing?.playback.hold();
    if (!this.#isPlaying) return;
    this.#show('Paused');
    this.#showing?.narrator.report();
  }

  /** Carries out one command, and pauses. */
  async step(): Promise<void> {
    if (this.#isStepping) return;
    const showing = await this.#prepare(false, this.#isByHand && !this.#isOver);
    if (!showing || this.#isStepping) return;
    const request = this.#requests;
    const isWanted = (): boolean => request === this.#requests && showing === this.#showing;
    this.#isStepping = this.#hasAttention = true;
    showing.playback.hold();
    this.#show('Paused');
    // A worker that cannot load has already been reported as a fault.
    await stepOnce(showing.playback, [...showing.panes.keys()], isWanted).catch(() => {});
    this.#isStepping = false;
    if (isWanted() && showing.playback.progress !== 'over') showing.narrator.report();
  }

  /** Loads the scene afresh, with the scripts as they now stand in the editors. */
  reset(): Promise<void> {
    this.#requests++;
    this.#stager.loader.kept.doubt();
    this.#stager.lesson?.clear();
    return this.#reload();
  }

  /** Puts back the original scripts. Undo brings back the learner's. */
  async restore(): Promise<void> {
    await this.#settled();
    if (this.#stager.panes?.first) return this.#stager.panes.restore();
    this.#stager.source = undefined;
    await this.reset();
  }

  /** @internal */
  connectedCallback(): void {
    // Moving the element within a page keeps its stage.
    if (this.#observer) return;
    adoptEarlyProperties(this);
    this.#observeVisibility();
    this.#inlineObserver.observe(this, { childList: true, characterData: true, attributes: true, subtree: true });
    this.#view.showSpeed(this.#speed);
    this.#begin();
  }

  /** @internal */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#observer?.disconnect();
      this.#observer = undefined;
      this.#inlineObserver.disconnect();
      this.#release();
      this.#stager.leave();
    });
  }

  /** @internal */
  adoptedCallback(): void {
    // A template's document has no window, and nothing is drawn in it.
    if (!this.ownerDocument.defaultView) return;
    this.#view.adoptStyles();
    this.#stager.panes?.remount();
    if (this.#observer) this.#observeVisibility();
  }

  /** @internal */
  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    // A wrong speed is reported by the load, like any other wrong attribute.
    if (name === 'speed' && Number(value ?? 1) > 0 && this.#status !== 'Could not load')
      return void (this.speed = value ?? 1);
    if (name === 'src' || name === 'exercise' || name === 'editable') this.#stager.panes?.close();
    if (name === 'src' || name === 'exercise' || name === 'words') this.#model.forget();
    if (this.#showing && (name === 'src' || name === 'exercise')) this.#stager.source = undefined;
    this.#stager.forget();
    if (this.#observer) this.#begin();
  }

  get #isPlaying(): boolean {
    return this.#status === 'Running' || this.#status === 'Waiting for you';
  }

  #observeVisibility(): void {
    this.#observer?.disconnect();
    this.#observer = new (this.ownerDocument.defaultView ?? window).IntersectionObserver((entries) => {
      this.#visible = entries.at(-1)!.isIntersecting;
      this.#rest();
    });
    this.#observer.observe(this);
  }

  #begin(): void {
    const request = this.#requests;
    const loading = this.#reload();
    void loading.then(async () => {
      const isLatest = this.#loading === loading && request === this.#requests;
      if (isLatest && this.#showing && this.autoplay) await this.#play({ unasked: true });
    });
  }

  async #settled(): Promise<void> {
    for (let awaited; awaited !== this.#loading;) await (awaited = this.#loading);
  }

  /** Returns the stage to go on with, unless a later request has taken over. */
  async #prepare(afresh: boolean, byHand: boolean): Promise<Showing | undefined> {
    const request = ++this.#requests;
    await this.#settled();
    const isStale =
      afresh || this.#model.isStale || this.#isOver || byHand !== this.#isByHand || this.#stager.panes?.edited;
    if (request === this.#requests && isStale && this.#observer) {
      void this.#reload(byHand);
      await this.#settled();
    }
    if (request !== this.#requests) return undefined;
    this.#stager.lesson?.clear();
    return this.#showing;
  }

  async #play({ afresh = false, byHand = false, focus = false, unasked = false }): Promise<void> {
    const showing = await this.#prepare(afresh, byHand);
    if (!showing) return;
    [this.#hasAttention, this.#hasTakenKeys] = [!unasked, false];
    if (focus && showing.playback.isLive) this.#takeKeys();
    this.#show('Running');
    this.#rest();
  }

  #takeKeys(): void {
    this.#hasTakenKeys = true;
    // A typed answer's box has the keys already.
    if (this.shadowRoot!.activeElement?.localName !== 'input') this.#view.canvas.focus({ preventScroll: true });
  }

  #reload(byHand = false): Promise<void> {
    this.#release();
    this.#inline = undefined;
    [this.#isByHand, this.#isOver, this.#hasAttention] = [byHand, false, false];
    const { signal } = (this.#life = new AbortController());
    this.#show('Loading…');
    return (this.#loading = this.#load(signal).catch((error: Error) => void (signal.aborted || this.#fail(error))));
  }

  #fail(error: Partial<Fault> & Error): void {
    this.#release();
    this.#view.clear();
    this.#model.forget();
    const message = error.file ? `${error.file}:${error.line}: ${error.message}` : error.message;
    this.#view.show((this.#status = 'Could not load'), message);
    this.#announce('error', { message });
  }

  async #load(signal: AbortSignal): Promise<void> {
    // The parser, or the script that made the element, may have children and properties yet to add.
    await new Promise((resolve) =>
      document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : setTimeout(resolve),
    );
    signal.throwIfAborted();
    this.#inline = inlineText(this);
    speedOf(this.getAttribute('speed') ?? 1);
    const request = {
      options: this.#model.over(this.options ?? {}),
      words: this.words,
      byHand: this.#isByHand,
      signal,
    };
    const { playback, panes, scripts, mistakes } = await this.#stager.stage(request);
    const { stage } = playback;
    const showing = new Showing(playback, this.#view, panes, this.sprites, this.#stager.say, signal);
    // What a run would download is downloaded now, so that it works offline. An editor's script may come to use anything.
    const texts = panes.size ? undefined : stage.scriptTexts;
    await Promise.all([preloadCommands(stage, texts), preloadRenderer(texts), prepareChecker(stage, panes.size > 0)]);
    signal.throwIfAborted();
    const mayPlot = texts?.some((text) => text.includes('plotValue')) ?? true;
    // A slider would change the world that an exercise is marked in.
    if (!this.exercise) await this.#model.show(stage, mayPlot, signal);
    signal.throwIfAborted();
    const onFault = (fault: Fault): void => {
      showing.showFault(fault, this.#hasAttention && !this.#stager.lesson);
      this.#announce('fault', fault);
    };
    stage.on('fault', onFault);
    stage.on('print', (print) => this.#announce('print', print));
    stage.on('warning', (warning) => this.#announce('warning', warning));
    [this.#showing, this.#scripts, showing.hasSyntaxError] = [showing, scripts, mistakes.length > 0];
    this.#show(mistakes.length ? 'Stopped by an error' : 'Ready');
    this.speed = this.#speed;
    this.#announce('ready', { stage });
    for (const fault of mistakes) {
      this.#view.console.add(fault.actor.name, `${fault.file}:${fault.line}: ${fault.message}`, 'fault');
      onFault(fault);
    }
  }

  /** What was said of the old text is not true of the new. */
  #edited(): void {
    const { lesson } = this.#stager;
    this.#hasAttention = false;
    this.#view.console.forgetProblems();
    lesson?.clear();
    this.#marking?.abort();
    if (this.#showing?.playback.isLive === false) {
      this.pause();
      this.#isOver = true;
    }
    if (this.#showing && (this.#isOver || this.#status === 'Stopped by an error')) this.#show('Ready');
    this.#announce('change', { source: this.source });
  }

  /** Off screen, neither a live stage nor the drawing runs. A marked run goes on to its verdict. */
  #rest(): void {
    cancelAnimationFrame(this.#frame);
    const showing = this.#showing;
    if (!showing) return;
    const { playback } = showing;
    const isAwake = this.#visible || (!playback.isLive && this.#isPlaying);
    // A stage that has finished still answers the host's events.
    if (this.#isPlaying || (this.#status === 'Finished' && playback.isLive)) {
      if (isAwake) playback.play(this.#speed);
      else playback.hold();
    }
    const frame = (): void => {
      this.#frame = requestAnimationFrame(frame);
      showing.draw(this.theme);
      this.#model.draw();
      this.#follow(showing);
    };
    if (isAwake) this.#frame = requestAnimationFrame(frame);
  }

  #follow(showing: Showing): void {
    if (!this.#isPlaying && (this.#status !== 'Paused' || this.#isStepping)) return;
    const { progress } = showing.playback;
    if (progress === 'over') return void this.#end(showing);
    if (!this.#isPlaying) return;
    if (this.#hasAttention && !this.#hasTakenKeys && showing.wantsKeys) this.#takeKeys();
    showing.narrator.follow();
    const status = progress === 'waiting' && !showing.stage.controlled ? 'Waiting for you' : 'Running';
    this.#framesOutOfDate = status === this.#status ? 0 : this.#framesOutOfDate + 1;
    if (this.#framesOutOfDate > SETTLING_FRAMES) this.#show(status);
  }

  async #end(showing: Showing): Promise<void> {
    const { playback, stage } = showing;
    const [script] = this.#scripts;
    this.#isOver = true;
    showing.narrator.report(true);
    let verdict;
    if (!playback.isLive) {
      this.#show('Checking…');
      const { signal } = (this.#marking = new AbortController());
      verdict = await this.#stager
        .lesson!.mark(script, signal, () => this.#hasAttention)
        .catch((error: Error) => void (signal.aborted || this.#fail(error)));
      if (signal.aborted || !verdict) return;
    } else if (showing.hasSyntaxError && this.#hasAttention) this.#stager.panes?.revealFault();
    this.#show(this.#stager.panes?.edited ? 'Ready' : showing.hasFault ? 'Stopped by an error' : 'Finished');
    if (!showing.hasSyntaxError) this.#announce('finish', { stage, time: stage.time, failed: showing.hasFault });
    if (verdict) this.#announce('verdict', { ...verdict, language: script.language, source: script.source });
  }

  #release(): void {
    this.#life?.abort();
    this.#marking?.abort();
    this.#showing = undefined;
    this.#view.offer(undefined);
    cancelAnimationFrame(this.#frame);
  }

  #show(status: Status): void {
    this.#view.show((this.#status = status));
  }

  /** `error` does not bubble, or the window would take it for an uncaught exception. */
  #announce(
    name: 'ready' | 'print' | 'fault' | 'warning' | 'finish' | 'verdict' | 'change' | 'error',
    detail: object,
  ): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== 'error', composed: true }));
  }
}
