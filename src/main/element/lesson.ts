import type { Script } from '../../shared/actor-spec.ts';
import type { Stroke } from '../../shared/strokes.ts';
import { Exercise, type ExerciseOptions, type Trial, type Verdict } from '../exercise/index.ts';
import { type Language, LessonView } from './lesson-view.ts';
import type { View } from './view.ts';
import type { Say } from './words.ts';

export { TrialPlayback } from './trial-playback.ts';

const LANGUAGE_KEY = 'stagecue:language';

interface LessonHost {
  /** Loads the stage again, and leaves the marks. */
  reload(): void;
  playByHand(): void;
  /** The script in the editor is now another. */
  changed(): void;
}

/** The language that this learner last chose, in any lesson. Storage that is denied holds nothing. */
function recallLanguage(): string | undefined {
  try {
    const { version, language } = JSON.parse(localStorage.getItem(LANGUAGE_KEY)!) as {
      version: number;
      language: string;
    };
    return version === 1 ? language : undefined;
  } catch {
    return undefined;
  }
}

function rememberLanguage(language: Language): void {
  try {
    localStorage.setItem(LANGUAGE_KEY, JSON.stringify({ version: 1, language }));
  } catch {
    // The editor's own note says that nothing is being kept.
  }
}

export function refuseSceneAttributes(player: HTMLElement): void {
  const clash = ['src', 'commands', 'max-commands', 'max-descendants', 'seed', 'lua'].find((name) =>
    player.hasAttribute(name),
  );
  if (clash)
    throw new Error(`An exercise has its own worlds and rules, so the player cannot have "${clash}" beside it.`);
}

/** An exercise in a player: which world and language are chosen, and the marks. It outlives the stages that Reset makes. */
export class Lesson {
  language: Language;
  private readonly view: LessonView;
  private world: number;
  /** The seed with which each world last failed. It is the one shown, so that the failure can be watched. */
  private readonly seeds = new Map<number, number>();
  private trial: Trial | undefined;
  private goal: Promise<readonly Stroke[]> | undefined;

  private constructor(
    private readonly exercise: Exercise,
    view: View,
    wanted: string | null,
    host: LessonHost,
    say: Say,
  ) {
    const offered = exercise.starters.map(({ language }) => language);
    const languages: readonly Language[] = offered.length ? offered : ['lua', 'js'];
    this.language = languages.find((language) => language === (wanted ?? recallLanguage())) ?? languages[0];
    if (wanted !== null && wanted !== this.language)
      throw new TypeError(
        `the language attribute must be ${languages.map((each) => `"${each}"`).join(' or ')} for this exercise, got "${wanted}"`,
      );
    this.world = exercise.worlds.findIndex(({ hidden }) => !hidden);
    const controls = {
      playByHand: () => host.playByHand(),
      showWorld: (index: number) => ((this.world = index), host.reload()),
      setLanguage: (language: Language) => (rememberLanguage((this.language = language)), host.changed()),
    };
    this.view = new LessonView(view, exercise, languages, controls, say);
  }

  /** It lasts until `signal` aborts. */
  static async load(
    url: string,
    options: ExerciseOptions,
    signal: AbortSignal,
    ...rest: [view: View, language: string | null, host: LessonHost, say: Say]
  ): Promise<Lesson> {
    const exercise = await Exercise.load(url, options);
    if (signal.aborted) await exercise.dispose();
    signal.throwIfAborted();
    signal.addEventListener('abort', () => void exercise.dispose());
    const lesson = new Lesson(exercise, ...rest);
    signal.addEventListener('abort', () => lesson.view.dispose());
    return lesson;
  }

  get starter(): Script {
    return (
      this.exercise.starters.find(({ language }) => language === this.language) ?? {
        language: this.language,
        source: '',
      }
    );
  }

  async open(): Promise<Trial> {
    const { exercise, view, world } = this;
    const seed = this.seeds.get(world);
    view.select(world, this.language);
    const opening = exercise.open(world, seed);
    // The learner does not wait for the model. If it cannot be run, the verdict says why.
    const goal = (this.goal = opening.then(() => exercise.goal(world, seed)).catch(() => []));
    void goal.then((strokes) => goal === this.goal && view.showGoal(strokes));
    const trial = await opening;
    if (goal === this.goal) this.trial = trial;
    return trial;
  }

  clear(): void {
    this.view.clear();
  }

  /** Marks a script as the command line would, and shows the outcome. */
  async mark(script: Script, signal: AbortSignal, reveal: () => boolean): Promise<Verdict> {
    const verdict = await this.exercise.mark(script, {
      signal,
      onWorld: (own, index) => {
        signal.throwIfAborted();
        this.view.mark(index, own);
        if (own.seed !== undefined) this.seeds.set(index, own.seed);
      },
    });
    const goal = await this.goal!;
    signal.throwIfAborted();
    const drawing = goal.length && !verdict.worlds[this.world].passed ? this.trial!.deeds.drawing : [];
    if (drawing.length) this.view.compare(drawing, goal);
    this.view.showVerdict(verdict, reveal());
    return verdict;
  }
}
