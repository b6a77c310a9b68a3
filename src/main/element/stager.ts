import { translate, type WordTable } from '../../shared/translate.ts';
import type { Actor, Fault, Script, Stage, StageOptions } from '../index.ts';
import { StageLoader } from '../loader/stage-loader.ts';
import { editableNames, inlineScripts, listOf, optionsOf } from './attributes.ts';
import type { DraftClaim, DraftPlace } from './draft-place.ts';
import type { KeptGame } from './kept-game.ts';
import { learnerScripts, startScripts } from './learner-scripts.ts';
import type { Lesson } from './lesson.ts';
import { livePlayback, type Playback } from './playback.ts';
import type { ScriptPane } from './script-pane.ts';
import type { ScriptPanes } from './script-panes.ts';
import type { PanesOfActors } from './showing.ts';
import type { View } from './view.ts';
import type { Say } from './words.ts';

let draftPlaces: Promise<typeof import('./draft-place.ts')> | undefined;

/** Players must take their places in the page's order, and a browser settles separate imports of one file in any order. */
function loadDraftPlaces(): NonNullable<typeof draftPlaces> {
  return (draftPlaces ??= import('./draft-place.ts').catch((error: unknown) => {
    draftPlaces = undefined;
    throw error;
  }));
}

export interface StagerHost {
  /** The text in an editor is now another. */
  edited(): void;
  /** Ctrl+Enter. */
  restart(): void;
  /** Another world has been chosen. */
  reload(): void;
  /** Another language has been chosen. */
  switched(): void;
  playByHand(): void;
  failed(error: Error): void;
}

/** A stage whose scripts are compiled, and on which no time has passed. */
export interface Staged {
  readonly playback: Playback;
  readonly panes: PanesOfActors;
  /** The learner's scripts, as they will run. */
  readonly scripts: readonly Script[];
  /** Those of scripts that do not compile. */
  readonly mistakes: readonly Fault[];
}

interface Request {
  readonly options: StageOptions;
  readonly words: string | WordTable | null;
  /** An exercise's world is to be played by a person, with no check. */
  readonly byHand: boolean;
  readonly signal: AbortSignal;
}

/** Makes each of a player's stages from its attributes, and holds what lasts from one to the next. */
export class Stager {
  panes: ScriptPanes | undefined;
  lesson: Lesson | undefined;
  /** A text that the page has set. The next stage's editor takes it; with no editor, it stands in for the first script. */
  source: string | undefined;
  readonly loader = new StageLoader();
  private table: WordTable = {};
  private claim: DraftClaim | undefined;
  /** It ends with the attributes from which the lesson was loaded. */
  private term = new AbortController();
  private lessonLoading: Promise<Lesson> | undefined;
  private game: KeptGame | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly view: () => View,
    private readonly host: StagerHost,
  ) {}

  readonly say: Say = (word, values) => translate(this.table, word, values);

  /** For when the attributes have changed, or the element has left the page. */
  forget(): void {
    this.term.abort();
    this.term = new AbortController();
    this.lesson = this.lessonLoading = this.game = undefined;
    void this.loader.freeThreads();
    this.loader.kept.doubt();
  }

  leave(): void {
    this.forget();
    this.claim?.release();
  }

  /** The stage is disposed when `signal` aborts. */
  async stage(request: Request): Promise<Staged> {
    const { element } = this;
    const view = this.view();
    const [table, warnings] = request.words
      ? await (await import('./read-words.ts')).readWords(request.words, this.loader)
      : [{}, []];
    request.signal.throwIfAborted();
    if (JSON.stringify(table) !== JSON.stringify(this.table)) this.panes?.close();
    this.table = table;
    view.translate();
    const exercise = element.getAttribute('exercise');
    const staged = await (element.hasAttribute('keep')
      ? this.stageKept(request)
      : exercise
        ? this.stageExercise(exercise, request)
        : this.stageScene(request));
    request.signal.throwIfAborted();
    for (const warning of warnings) view.console.add('', warning, 'warning');
    return staged;
  }

  private async stageScene({ options: given, signal }: Request): Promise<Staged> {
    const { element, loader } = this;
    const src = element.getAttribute('src');
    const inline = inlineScripts(element);
    const options = optionsOf(element, given);
    const place = element.hasAttribute('editable') ? await this.takePlace(signal) : undefined;
    if (!src && !inline.length)
      throw new Error('Give the player a scene as its src, an exercise, or a <script type="text/lua"> inside it.');
    const stage = this.adopt(await loader.load(src || undefined, options), signal);
    const scripts = learnerScripts(stage, inline, editableNames(element));
    const panes = place ? await this.edit(stage, scripts, place, undefined, signal) : new Map();
    const [first] = scripts.values();
    if (!place && first && this.source !== undefined) first[0] = { ...first[0], source: this.source };
    const commands = listOf(element, 'commands');
    // A save's scripts are where they should be, unless the page has others for them.
    const isUnchangedSave = stage.time > 0 && !place && !inline.length && !commands && this.source === undefined;
    const mistakes = isUnchangedSave ? [] : await startScripts(stage, scripts, commands);
    const playback = await this.playbackOf(stage, signal);
    return { playback, panes, scripts: [...scripts.values()].flat(), mistakes };
  }

  private async playbackOf(stage: Stage, signal: AbortSignal): Promise<Playback> {
    const isModel = stage.fieldNames.length > 0 || Object.keys(stage.parameters).length > 0;
    return isModel
      ? (await import('./model-playback.ts')).modelPlayback(stage, signal, (error) => this.host.failed(error))
      : livePlayback(stage);
  }

  private async stageKept(request: Request): Promise<Staged> {
    const { element, host, loader } = this;
    const { signal } = request;
    const { KeptGame } = await import('./kept-game.ts');
    signal.throwIfAborted();
    const src = element.getAttribute('src') ?? '';
    const game = (this.game ??= new KeptGame(
      element,
      src,
      this.view(),
      this.say,
      () => host.restart(),
      this.term.signal,
    ));
    const options = { ...request.options, resumable: true };
    const stage = await game.resume(loader, optionsOf(element, options));
    const staged = stage
      ? {
          playback: await this.playbackOf(this.adopt(stage, signal), signal),
          panes: new Map(),
          scripts: [],
          mistakes: [],
        }
      : await this.stageScene({ ...request, options });
    signal.throwIfAborted();
    game.follow(staged.playback.stage, signal);
    return staged;
  }

  private async stageExercise(url: string, { options, byHand, signal }: Request): Promise<Staged> {
    const { element, host, say } = this;
    const place = await this.takePlace(signal);
    const { Lesson, refuseSceneAttributes, TrialPlayback } = await import('./lesson.ts');
    signal.throwIfAborted();
    refuseSceneAttributes(element);
    const loading = (this.lessonLoading ??= Lesson.load(
      url,
      { workerUrl: optionsOf(element, options).workerUrl, words: this.table },
      this.term.signal,
      this.view(),
      element.getAttribute('language'),
      { reload: () => host.reload(), playByHand: () => host.playByHand(), changed: () => host.switched() },
      say,
    ));
    const lesson = await loading.catch((error: unknown) => {
      if (this.lessonLoading === loading) this.lessonLoading = undefined;
      throw error;
    });
    signal.throwIfAborted();
    this.lesson = lesson;
    const trial = await lesson.open();
    const { learner } = trial;
    const stage = this.adopt(trial.stage, signal, () => trial.check);
    const { language, source } = lesson.starter;
    const scripts = new Map([[learner, [{ language, source, name: `${learner.name}.${language}` }]]]);
    const name = /([^/]+?)(\.exercise)?\.json(?:$|[?#])/i.exec(url)?.[1] ?? learner.name;
    const panes = await this.edit(
      stage,
      scripts,
      { prefix: `${place.prefix}${language}:`, oldPrefixes: [] },
      name,
      signal,
    );
    await trial.begin(scripts.get(learner)![0], { checked: !byHand });
    if (trial.input)
      trial.input.onAnswer = ({ actor, text }, answer) =>
        this.view().console.add(actor.name, say('{question} (answer: {answer})', { question: text, answer }));
    const fault = trial.verdict?.fault;
    const playback = byHand
      ? livePlayback(stage)
      : new TrialPlayback(trial, signal, (error) => signal.aborted || host.failed(error));
    return {
      playback,
      panes,
      scripts: scripts.get(learner)!,
      mistakes: fault ? [{ ...fault, actor: learner, time: stage.time }] : [],
    };
  }

  private async takePlace(signal: AbortSignal): Promise<DraftPlace> {
    const { DraftClaim } = await loadDraftPlaces();
    signal.throwIfAborted();
    return (this.claim ??= new DraftClaim(this.element)).take();
  }

  private adopt(stage: Stage, signal: AbortSignal, unseen?: () => Actor | undefined): Stage {
    if (signal.aborted) void stage.dispose();
    signal.throwIfAborted();
    signal.addEventListener('abort', () => void stage.dispose());
    stage.pause();
    this.view().console.clear();
    this.view().console.listen(stage, unseen);
    return stage;
  }

  /** Gives each script an editor, and puts the editors' texts in place of the originals. */
  private async edit(
    stage: Stage,
    scripts: Map<Actor, Script[]>,
    place: DraftPlace,
    fileName: string | undefined,
    signal: AbortSignal,
  ): Promise<PanesOfActors> {
    const { ScriptPanes, paneStyles } = await import('./script-panes.ts');
    signal.throwIfAborted();
    this.view().addStyles(paneStyles);
    const { host, say } = this;
    this.panes ??= new ScriptPanes(this.view().editors, {
      say,
      onRun: () => host.restart(),
      onEdit: () => host.edited(),
    });
    const opened = this.panes.open(place, scripts, fileName, signal);
    if (this.source !== undefined) this.panes.first?.replace(this.source);
    this.source = undefined;
    const panes = new Map<Actor, Map<string | undefined, ScriptPane>>();
    for (const [actor, own] of opened) {
      const originals = scripts.get(actor)!;
      panes.set(actor, new Map(originals.map(({ name }, index) => [name, own[index]])));
      scripts.set(
        actor,
        originals.map((script, index) => ({ ...script, source: own[index].take({ stage, actor }) })),
      );
    }
    return panes;
  }
}
