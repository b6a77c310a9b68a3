import { createStore, del, get, set } from 'idb-keyval';
import { languageOf } from '../../shared/actor-spec.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import { button, h, setText } from '../code/element.ts';
import { type Scene, Stage, type StageOptions } from '../index.ts';
import type { StageLoader } from '../loader/stage-loader.ts';
import type { View } from './view.ts';
import type { Say } from './words.ts';

/** A game under way is kept this often, or so that keeping it takes no more than this share of the time. */
const KEEP_EVERY_MS = 2000;
const MOST_SHARE = 0.02;

/** `latest` is kept as the game goes on, and `saved` when its player asks. Each is a save, which has its own version. */
type Slot = 'latest' | 'saved';

/** Keeps a player's game in the browser's storage, and gives it Save and Load. It lasts until `term` aborts. */
export class KeptGame {
  /** Where the next stage comes from. With nothing, as after Reset, it starts afresh. */
  private from: Slot | undefined = 'latest';
  private stage: Stage | undefined;
  private trouble: string | undefined;
  private readonly store = createStore('stagecue-games', 'games');
  private readonly url: URL;
  private readonly name: string;
  private readonly notice = h('span', { role: 'status' });
  private readonly saveButton = button('', () => void this.save());
  private readonly loadButton = button('', () => {
    this.from = 'saved';
    this.restart();
  });

  constructor(
    element: HTMLElement,
    src: string,
    private readonly view: View,
    private readonly say: Say,
    private readonly restart: () => void,
    term: AbortSignal,
  ) {
    const clash = ['editable', 'exercise'].find((name) => element.hasAttribute(name));
    if (clash)
      throw new Error(`A game that is kept goes on with its own scripts, so "keep" cannot have "${clash}" beside it.`);
    if (!src || element.querySelector('script'))
      throw new Error('With "keep", give the player a scene as its src, and no script inside it.');
    this.url = new URL(src, element.baseURI);
    this.name = `${this.url.href} ${element.id}`;
    setText(this.saveButton, say('Save'));
    setText(this.loadButton, say('Load'));
    this.loadButton.disabled = true;
    view.tools.replaceChildren(this.saveButton, this.loadButton, this.notice);
    term.addEventListener('abort', () => this.notice.isConnected && view.tools.replaceChildren());
    // A store that cannot be read is reported when the game is first kept.
    get(this.keyOf('saved'), this.store).then(
      (saved) => (this.loadButton.disabled &&= !saved),
      () => {},
    );
  }

  /** Resolves to the kept game, with the scene's scripts as they are now, or to nothing if it must start afresh. */
  async resume(loader: StageLoader, options: StageOptions): Promise<Stage | undefined> {
    const saved = this.from && (await get<Scene>(this.keyOf(this.from), this.store).catch(() => undefined));
    if (!saved) return undefined;
    // With no network, the save's own scripts do.
    const { files = {} } = await Stage.pack(this.url).catch(() => saved);
    const modules = Object.fromEntries(Object.entries(files).filter(([path]) => languageOf(path)));
    try {
      return await loader.load(saved, { ...options, modules: { ...modules, ...options.modules } }, this.url);
    } catch (error) {
      this.trouble = this.say('The kept game could not be loaded, so this is a new one: {cause}', {
        cause: messageOf(error),
      });
      return undefined;
    }
  }

  /** Keeps this stage from now until `signal` aborts. */
  follow(stage: Stage, signal: AbortSignal): void {
    const wasReset = !this.from;
    [this.stage, this.from] = [stage, undefined];
    signal.addEventListener('abort', () => (this.stage = undefined));
    stage.releaseKeys();
    setText(this.notice, '');
    if (this.trouble) this.view.console.add('', this.trouble, 'warning');
    this.trouble = undefined;
    if (wasReset) del(this.keyOf('latest'), this.store).catch(() => {});

    let keptAt = stage.time;
    const keep = async (): Promise<void> => {
      if (signal.aborted || stage.time === keptAt) return;
      keptAt = stage.time;
      await this.write('latest');
    };
    const keepOften = async (): Promise<void> => {
      const began = performance.now();
      await keep();
      if (!signal.aborted)
        setTimeout(() => void keepOften(), Math.max(KEEP_EVERY_MS, (performance.now() - began) / MOST_SHARE));
    };
    void keepOften();
    document.addEventListener('visibilitychange', () => void keep(), { signal });
  }

  private keyOf(slot: Slot): string {
    return `${this.name} ${slot}`;
  }

  private async save(): Promise<void> {
    setText(this.notice, '');
    // The button has taken the keys from the game.
    this.view.canvas.focus({ preventScroll: true });
    if (!(await this.write('saved'))) return;
    this.loadButton.disabled = false;
    setText(this.notice, this.say('Saved'));
    setTimeout(() => setText(this.notice, ''), KEEP_EVERY_MS);
  }

  /** Resolves to whether the game was stored. */
  private async write(slot: Slot): Promise<boolean> {
    const { stage } = this;
    try {
      const saved = await stage?.save();
      // A game that was reset meanwhile must not come back.
      if (!saved || stage !== this.stage) return false;
      await set(this.keyOf(slot), saved, this.store);
      return true;
    } catch (error) {
      const warning = this.say('This browser is not keeping the game: {cause}', { cause: messageOf(error) });
      if (stage === this.stage) this.view.console.add('', warning, 'warning');
      return false;
    }
  }
}
