import { checkScripts, type Script } from '../../shared/actor-spec.ts';
import { hasInk, type Stroke } from '../../shared/strokes.ts';
import { translate, type WordTable } from '../../shared/translate.ts';
import { Mistake, SourceError } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import type { StageOptions } from '../index.ts';
import { StageLoader } from '../loader/stage-loader.ts';
import { partsOf } from '../stage/stage.ts';
import type { ExerciseFile } from './exercise-format.ts';
import { type ReadExercise, readExercise, type World } from './read-exercise.ts';
import type { Deeds } from './run-report.ts';
import { Trial, type TrialSetting } from './trial.ts';
import type { Say, Verdict, WorldVerdict } from './verdict.ts';

/** An endless loop then ends soon, at its line, and is not computed for all of `seconds`. */
const DEFAULT_LIMITS = { compute: 5_000_000 };

export interface ExerciseOptions {
  /** As the stage's option. */
  workerUrl?: StageOptions['workerUrl'];
  /** Translates the verdicts that are not in the check's own words. */
  words?: WordTable;
}

export interface MarkOptions {
  readonly signal?: AbortSignal;
  /** Hears of each world as it is marked. */
  readonly onWorld?: (verdict: WorldVerdict, index: number) => void;
}

/** An exercise that has been read and found sound. It needs no network after that. Every trial has a new stage and new VMs. */
export class Exercise {
  readonly #read: ReadExercise;
  readonly #loader: StageLoader;
  readonly #options: ExerciseOptions;
  readonly #say: Say;
  readonly #modelDeeds = new Map<string, Promise<Deeds | string>>();
  #isDisposed = false;
  #starters: readonly Required<Script>[];

  private constructor(read: ReadExercise, loader: StageLoader, options: ExerciseOptions) {
    this.#read = read;
    this.#loader = loader;
    this.#options = options;
    this.#starters = read.starters;
    this.#say = (english, values) => translate(options.words ?? {}, english, values);
  }

  /** Takes a URL, a path in Node, or the exercise itself. One that is wrong rejects with `file`, `line` and `message`. */
  static async load(source: string | URL | ExerciseFile, options: ExerciseOptions = {}): Promise<Exercise> {
    const loader = new StageLoader();
    const exercise = new Exercise(await readExercise(source, loader), loader, options);
    try {
      await exercise.#verify();
      return exercise;
    } catch (error) {
      await exercise.dispose();
      throw error;
    }
  }

  get title(): string {
    return this.#read.file.title ?? '';
  }

  get task(): string {
    return this.#read.file.task ?? '';
  }

  get hints(): readonly string[] {
    return this.#read.file.hints ?? [];
  }

  get worlds(): readonly World[] {
    return this.#read.worlds;
  }

  /** At most one for each language. By default, the script that the learner's actor has in the first world. */
  get starters(): readonly Required<Script>[] {
    return this.#starters;
  }

  get models(): readonly Required<Script>[] {
    return this.#read.models;
  }

  /** Loads a world, counting from 0, for a trial that you run yourself. Dispose of its stage afterwards. */
  open(index: number, seed = this.worlds[index]?.seeds[0]): Promise<Trial> {
    return this.#open(index, seed, () => this.#deedsOfModel(index, seed));
  }

  /** The lines and fills that the model draws in a world. It is empty if the learner is not to see them. */
  async goal(index: number, seed = this.worlds[index]?.seeds[0]): Promise<readonly Stroke[]> {
    const { file, check } = this.#read;
    if (this.worlds[index]?.hidden || file.hideGoal || !/\bsame(Drawing|Colors)\b/.test(check.source)) return [];
    const deeds = await this.#deedsOfModel(index, seed);
    return typeof deeds === 'string' ? [] : deeds.drawing.filter((stroke) => hasInk(stroke) && !stroke.stamp);
  }

  /** Tries a script in every world, with every seed. */
  async mark(script: Script, { signal, onWorld }: MarkOptions = {}): Promise<Verdict> {
    checkScripts('mark', script);
    const worlds: WorldVerdict[] = [];
    for (const [index, { seeds }] of this.worlds.entries()) {
      let verdict: WorldVerdict | undefined;
      for (const seed of seeds) {
        if (verdict && !verdict.passed) break;
        const own = await this.#play(await this.open(index, seed), script, signal);
        verdict = own.passed ? (verdict ?? own) : { ...own, ...(seed !== undefined && { seed }) };
      }
      worlds.push(verdict!);
      onWorld?.(verdict!, index);
    }
    const { passed, message } = worlds.find((world) => !world.passed) ?? worlds[0];
    return { passed, message, worlds };
  }

  /** Ends the workers that it has kept for the next trial. */
  dispose(): Promise<void> {
    this.#isDisposed = true;
    return this.#loader.freeThreads();
  }

  async #play(trial: Trial, script: Script, signal?: AbortSignal): Promise<WorldVerdict> {
    try {
      await trial.begin(script);
      return await trial.finish(signal);
    } finally {
      await trial.stage.dispose();
    }
  }

  async #open(index: number, seed: number | undefined, model: TrialSetting['model']): Promise<Trial> {
    const { file, document, modules, init } = this.#read;
    const world = this.worlds[index];
    if (this.#isDisposed) throw new Mistake('the exercise has been disposed');
    if (!world) throw new Mistake(`open: the worlds count from 0 to ${this.worlds.length - 1}, got ${index}`);
    const limits = { ...DEFAULT_LIMITS, ...file.limits };
    const { workerUrl } = this.#options;
    const options = { seed, modules, init, limits, lua: file.lua, workers: 1, workerUrl };
    const stage = await this.#loader.load(world.scene, options, this.#read.base).catch((error: unknown) => {
      if (!(error instanceof SourceError)) throw error;
      if (world.scene instanceof URL)
        throw error.file === world.scene.href
          ? new SourceError({ file: world.file, line: error.line, message: error.message })
          : error;
      throw error.file === 'scene' ? document.error(['worlds', index, 'scene'], error.message) : error;
    });
    partsOf(stage).events.logsWarnings = false;
    const learner = stage.find(file.learner);
    if (learner) return new Trial(stage, learner, { exercise: this.#read, world, seed, say: this.#say, model });
    const names = stage.actors.map(({ name }) => name);
    await stage.dispose();
    throw document.error(['learner'], `${world.file} has no actor "${file.learner}"${suggest(file.learner, names)}`);
  }

  /** The model is run once for each world and seed, under the check, which compares it with itself. */
  #deedsOfModel(index: number, seed: number | undefined): Promise<Deeds | string> {
    const run = async (model: Script | undefined): Promise<Deeds | string> => {
      if (!model) return this.#say('The exercise has no model to compare with.');
      let finished: Deeds | undefined;
      const trial = await this.#open(index, seed, async (own) => (finished = own));
      const { fault } = await this.#play(trial, model);
      if (!fault) return finished ?? trial.deeds;
      const file = fault.file === `${trial.learner.name}.${model.language}` ? model.name : fault.file;
      return this.#say('The exercise has a mistake: {message}', { message: `${file}:${fault.line}: ${fault.message}` });
    };
    const key = `${index} ${seed}`;
    if (!this.#modelDeeds.has(key)) this.#modelDeeds.set(key, run(this.models[0]));
    return this.#modelDeeds.get(key)!;
  }

  /** Loads every world, and compiles the check. */
  async #verify(): Promise<void> {
    for (const index of this.worlds.keys()) {
      const trial = await this.open(index);
      try {
        if (index) continue;
        if (!this.#starters.length) this.#starters = trial.learner.scripts.slice(0, 1);
        await trial.begin({ language: this.#read.check.language, source: '' });
      } finally {
        await trial.stage.dispose();
      }
    }
  }
}
