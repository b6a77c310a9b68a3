export type { ExerciseFile } from './exercise-format.ts';
export { Exercise, type ExerciseOptions, type MarkOptions } from './exercise.ts';
export type { World } from './read-exercise.ts';
export type { Trial } from './trial.ts';
export type { Verdict, WorldVerdict } from './verdict.ts';
