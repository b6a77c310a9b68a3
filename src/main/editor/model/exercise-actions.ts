// Writing and trying the project's exercise.
import { create } from 'zustand';
import type { Language } from '../../../shared/actor-spec.ts';
import { Exercise, type ExerciseFile, type Verdict } from '../../exercise/index.ts';
import { createExercise, packExercise, swapWorld } from '../document/exercise-edits.ts';
import { exerciseOf } from '../document/exercise-file.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import { parseScene } from '../storage/parse-scene.ts';
import { wholeProject } from './exports.ts';
import { route } from './projects.ts';
import { end } from './session.ts';
import { edit, explain, finishTyping, get, neighbours, select, selectedIndex, set } from './store.ts';

export interface Marked {
  readonly file: string;
  readonly role: 'model' | 'starter';
  readonly verdict: Verdict;
}

/** The last trial, with the scene that it was of. */
export type Trial = { readonly scene: object } & (
  | { readonly state: 'running' | 'done'; readonly marked: readonly Marked[] }
  | { readonly state: 'failed'; readonly message: string }
);

export const useTrial = create<{ trial?: Trial; running?: AbortController }>(() => ({}));

export function makeExercise(language: Language): void {
  const home = get().keeper instanceof FolderKeeper ? get().title : undefined;
  edit((project) => createExercise(project, neighbours(), home, Math.max(0, selectedIndex()), language));
  set({ tab: exerciseOf(get().scene)!.file!.check as string });
}

export const wholeExercise = async (): Promise<ExerciseFile> => packExercise(await wholeProject());

/** In a folder the world's own file is opened. In the browser it changes places with the scene. */
export async function editWorld(path: string): Promise<void> {
  finishTyping();
  if (get().keeper instanceof FolderKeeper) {
    await wholeProject();
    history.pushState(null, '', `#world=${encodeURIComponent(path)}`);
    return route();
  }
  const world = parseScene(path, get().scene.files![path]);
  end();
  edit((project) => swapWorld(project, path, world));
  select(get().ids[0]);
}

/** Marks each model and each starter in every world, as `stagecue mark` does. */
export async function tryExercise(): Promise<void> {
  finishTyping();
  useTrial.getState().running?.abort();
  const running = new AbortController();
  const [{ scene }, { signal }, marked] = [get(), running, [] as Marked[]];
  const show = (trial: Trial): void => void (signal.aborted || useTrial.setState({ trial, running }));
  show({ scene, state: 'running', marked: [] });
  try {
    const exercise = await Exercise.load(await wholeExercise());
    try {
      for (const [role, scripts] of [
        ['model', exercise.models],
        ['starter', exercise.starters],
      ] as const)
        for (const script of scripts) {
          marked.push({ file: script.name, role, verdict: await exercise.mark(script, { signal }) });
          show({ scene, state: 'running', marked: [...marked] });
        }
    } finally {
      await exercise.dispose();
    }
    show({ scene, state: 'done', marked });
  } catch (error) {
    show({ scene, state: 'failed', message: explain(error).replace(/^exercise:\d+: /, '') });
  }
}

export function forgetTrial(): void {
  useTrial.getState().running?.abort();
  useTrial.setState({ trial: undefined, running: undefined });
}
