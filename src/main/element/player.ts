import { type Actor, type Fault, Stage, type StageOptions } from '../index.ts';
import { Renderer, type RendererOptions } from '../render/index.ts';
import { editableNames, inlineScripts, inlineText, listOf, optionsOf } from './attributes.ts';
import { DraftClaim } from './draft-place.ts';
import { learnerScripts, startScripts } from './learner-scripts.ts';
import type { ScriptPane } from './script-pane.ts';
import type { ScriptPanes } from './script-panes.ts';
import { type Status, View } from './view.ts';

/** Step gives up after this many ticks without a command. */
const LONGEST_STEP = 600;

/** On a server there is no HTMLElement, and the class is merely never used. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/**
 * `<stagecue-player>`. Each start from the top has a new Stage, announced by `ready`. `#life` is
 * aborted when that stage is given up, so that a slow load cannot outlive a later one.
 */
export class StagecuePlayer extends Base {
  static readonly observedAttributes = ['src', 'editable', 'commands', 'max-commands', 'seed', 'lua', 'worker-url'];

  /** Options for each new stage, such as `limits` and `components`. */
  declare options?: StageOptions;
  /** More names for `sprite`, as the renderer takes them. */
  declare sprites?: RendererOptions['sprites'];

  readonly #view = new View(this.attachShadow({ mode: 'open' }), this);
  readonly #claim = new DraftClaim(this);
  readonly #inlineObserver = new MutationObserver(() => {
    if (this.#inline !== undefined && this.#inline !== inlineText(this)) this.#begin();
  });
  /** The inline scripts as the latest load found them, once it has looked. */
  #inline: string | undefined;
  #panes: ScriptPanes | undefined;
  #stage: Stage | undefined;
  #life: AbortController | undefined;
  #loading: Promise<void> = Promise.resolve();
  #status: Status = 'Loading…';
  #visible = true;
  #stepping = false;
  #observer: IntersectionObserver | undefined;
  #frame = 0;
  #draw: (() => void) | undefined;

  /** The present stage, once `ready` has fired. */
  get stage(): Stage | undefined {
    return this.#stage;
  }

  /** Goes on, or starts from the top if it has finished or a script was edited. */
  async run(): Promise<void> {
    const stage = await this.#current();
    if (!stage) return;
    this.#show('Running');
    stage.start();
    this.#rest();
  }

  pause(): void {
    this.#stage?.pause();
    if (this.#status === 'Running') this.#show('Paused');
  }

  /** Pauses, and goes on to the next command. */
  async step(): Promise<void> {
    const stage = await this.#current();
    if (!stage || this.#stepping) return;
    this.#stepping = true;
    stage.pause();
    this.#show('Paused');
    let arrived = false;
    const off = stage.on('command', () => (arrived = true));
    try {
      for (let tick = 0; tick < LONGEST_STEP && !arrived && this.#stage === stage && !stage.stats().idle; tick++)
        await stage.advance(1 / 60);
    } catch {
      // A worker that cannot load has already been reported as a fault.
    } finally {
      off();
      this.#stepping = false;
    }
  }

  /** Loads the scene afresh, with the scripts as they now stand in the editors. */
  reset(): Promise<void> {
    this.#release();
    this.#inline = undefined;
    const { signal } = (this.#life = new AbortController());
    this.#show('Loading…');
    this.#loading = this.#load(signal).catch((error: Partial<Fault> & Error) => {
      if (signal.aborted) return;
      this.#release();
      const message = error.file ? `${error.file}:${error.line}: ${error.message}` : error.message;
      this.#status = 'Could not load';
      this.#view.show(this.#status, message);
      this.#announce('error', { message });
    });
    return this.#loading;
  }

  /** @internal */
  connectedCallback(): void {
    // Moving the element within a page keeps its stage.
    if (this.#observer) return;
    this.#observeVisibility();
    this.#inlineObserver.observe(this, { childList: true, characterData: true, attributes: true, subtree: true });
    this.#view.speed.onchange = () => this.#stage && (this.#stage.timeScale = Number(this.#view.speed.value));
    this.#begin();
  }

  /** @internal */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#observer?.disconnect();
      this.#observer = undefined;
      this.#inlineObserver.disconnect();
      this.#claim.release();
      this.#release();
    });
  }

  /** @internal */
  adoptedCallback(): void {
    // A template's document has no window, and nothing is drawn in it.
    if (!this.ownerDocument.defaultView) return;
    this.#view.adoptStyles();
    this.#panes?.remount();
    if (this.#observer) this.#observeVisibility();
  }

  /** @internal */
  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === 'src' || name === 'editable') this.#panes?.close();
    if (this.#observer) this.#begin();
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
    const loading = this.reset();
    void loading.then(async () => {
      if (this.#loading === loading && this.#stage && this.hasAttribute('autoplay')) await this.run();
    });
  }

  async #current(): Promise<Stage | undefined> {
    for (let awaited; awaited !== this.#loading;) await (awaited = this.#loading);
    const isStale = this.#status === 'Finished' || this.#panes?.edited;
    if (isStale && this.#observer) await this.reset();
    return this.#stage;
  }

  async #load(signal: AbortSignal): Promise<void> {
    // The parser, or the script that made the element, may have children and properties yet to add.
    await new Promise((resolve) =>
      document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : setTimeout(resolve),
    );
    signal.throwIfAborted();
    this.#inline = inlineText(this);
    const src = this.getAttribute('src');
    const inline = inlineScripts(this);
    const options = optionsOf(this, this.options ?? {});
    const place = this.hasAttribute('editable') ? this.#claim.take() : undefined;
    if (!src && !inline.length)
      throw new Error('Give the player a scene as its src, or a <script type="text/lua"> inside it.');
    const stage = src ? await Stage.load(src, options) : new Stage(options);
    if (signal.aborted) return stage.dispose();
    signal.addEventListener('abort', () => void stage.dispose());
    stage.pause();
    stage.timeScale = Number(this.#view.speed.value);
    this.#view.console.clear();
    this.#view.console.listen(stage);

    const scripts = learnerScripts(stage, inline, editableNames(this));
    const panes = new Map<Actor, Map<string | undefined, ScriptPane>>();
    if (place) {
      const { ScriptPanes } = await import('./script-panes.ts');
      signal.throwIfAborted();
      this.#panes ??= new ScriptPanes(this.#view.editors, () => void this.reset().then(() => this.run()));
      for (const [actor, own] of this.#panes.open(place, scripts, signal)) {
        const originals = scripts.get(actor)!;
        panes.set(actor, new Map(originals.map(({ name }, index) => [name, own[index]])));
        scripts.set(
          actor,
          originals.map((script, index) => ({ ...script, source: own[index].take({ stage, actor }) })),
        );
      }
    }
    const mistakes = await startScripts(stage, scripts, listOf(this, 'commands'));
    signal.throwIfAborted();

    const onFault = (fault: Fault): void => {
      panes.get(fault.actor)?.get(fault.file)?.showFault(fault.line, fault.message);
      this.#announce('fault', fault);
    };
    stage.on('fault', onFault);
    stage.on('print', (print) => this.#announce('print', print));
    this.#watch(stage, panes, signal);
    this.#stage = stage;
    this.#show('Ready');
    this.#rest();
    this.#announce('ready', { stage });
    for (const fault of mistakes) {
      this.#view.console.add(fault.actor.name, `${fault.file}:${fault.line}: ${fault.message}`, 'fault');
      onFault(fault);
    }
  }

  /** Sets up what each frame does for this stage. */
  #watch(
    stage: Stage,
    panes: ReadonlyMap<Actor, ReadonlyMap<string | undefined, ScriptPane>>,
    signal: AbortSignal,
  ): void {
    const view = this.#view;
    const drawing: RendererOptions = { sprites: this.sprites };
    const renderer = new Renderer(view.canvas, stage, drawing);
    signal.addEventListener('abort', () => renderer.dispose());
    const lines = new Map<ScriptPane | undefined, number>();
    let askers: Actor[] = [];
    stage.on('say', ({ actor, text }) => view.speak(actor, text));
    stage.on('ask', ({ actor, text }) => (view.speak(actor, text), askers.push(actor)));
    if (panes.size) stage.on('command', ({ by, file, line }) => lines.set(panes.get(by)?.get(file), line));

    this.#draw = () => {
      const theme = this.getAttribute('theme');
      drawing.theme = theme === 'light' || theme === 'dark' ? theme : undefined;
      renderer.draw();
      askers = askers.filter(({ speech }) => speech?.answer);
      view.offer(askers[0]?.speech);
      for (const [actor, own] of panes)
        for (const pane of own.values()) pane.markRunning(actor.state === 'running' ? (lines.get(pane) ?? 0) : 0);
      const isUnderWay = this.#status === 'Running' || (this.#status === 'Paused' && !this.#stepping);
      if (!isUnderWay || askers.length || !stage.stats().idle) return;
      // A scene that only waits for keys is still being played.
      if (stage.controlled) return;
      this.#show('Finished');
      this.#announce('finish', { stage, time: stage.time });
    };
  }

  /** Off screen, neither the stage nor the drawing runs. */
  #rest(): void {
    cancelAnimationFrame(this.#frame);
    if (this.#status === 'Running' || this.#status === 'Finished') this.#stage?.[this.#visible ? 'resume' : 'pause']();
    const frame = (): void => {
      this.#frame = requestAnimationFrame(frame);
      this.#draw?.();
    };
    if (this.#visible && this.#stage) this.#frame = requestAnimationFrame(frame);
  }

  #release(): void {
    this.#life?.abort();
    this.#stage = this.#draw = undefined;
    this.#view.offer(undefined);
    cancelAnimationFrame(this.#frame);
  }

  #show(status: Status): void {
    this.#view.show((this.#status = status));
  }

  /** `error` does not bubble, or the window would take it for an uncaught exception. */
  #announce(name: 'ready' | 'print' | 'fault' | 'finish' | 'error', detail: object): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== 'error', composed: true }));
  }
}
