// A project's exercise is one of its files. Its other worlds are files too, and the scene on the stage is
// the world whose path names no file.
import { parse, type ParseError } from 'jsonc-parser';
import { resolvePath } from '../../../shared/paths.ts';
import { isRecord } from '../../../shared/values/values.ts';
import type { ExerciseFile } from '../../exercise/index.ts';
import type { Scene } from '../../index.ts';

export type World = Exclude<ExerciseFile['worlds'][number], string>;

export const isExercisePath = (path: string): boolean => /\.exercise\.json$/i.test(path);

/** Undefined for a text that is not a JSON record. */
export function recordIn<T>(text: string | undefined): T | undefined {
  const errors: ParseError[] = [];
  const value: unknown = parse(text ?? '', errors, { allowTrailingComma: true });
  return !errors.length && isRecord(value) ? (value as T) : undefined;
}

/** `file` is undefined while the text is not valid JSON. */
export function exerciseOf({ files = {} }: Scene): { path: string; file: ExerciseFile | undefined } | undefined {
  const path = Object.keys(files).find(isExercisePath);
  return path === undefined ? undefined : { path, file: recordIn<ExerciseFile>(files[path]) };
}

export const worldsOf = (file: ExerciseFile | undefined): World[] =>
  Array.isArray(file?.worlds) ? file.worlds.map((world) => (isRecord(world) ? world : { scene: world }) as World) : [];

export const pathOfWorld = ({ scene }: World): string | undefined =>
  typeof scene === 'string' ? resolvePath('', scene) : undefined;

/** The index of the world that is on the stage, or -1. In a folder, the project's title is its scene's path. */
export function openWorld(scene: Scene, title: string): number {
  const paths = worldsOf(exerciseOf(scene)?.file).map(pathOfWorld);
  const isAbsent = (path: string | undefined): boolean => path !== undefined && !Object.hasOwn(scene.files!, path);
  return paths.includes(title) && isAbsent(title) ? paths.indexOf(title) : paths.findIndex(isAbsent);
}

/** The paths that only the exercise needs: its own, its worlds', and those of its check, starters and models. */
export function exerciseFiles(scene: Scene): string[] {
  const { path, file } = exerciseOf(scene) ?? {};
  return [path, worldsOf(file).map(pathOfWorld), file?.check, file?.starter, file?.model]
    .flat()
    .flatMap((each) => (typeof each === 'string' ? resolvePath('', each) : []));
}
