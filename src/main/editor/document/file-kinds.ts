import { languageOf } from '../../../shared/actor-spec.ts';
import { mediaType } from '../../../shared/media-type.ts';
import { resolvePath } from '../../../shared/paths.ts';
import type { Scene } from '../../index.ts';
import { exerciseFiles } from './exercise-file.ts';

/** In the order in which they are listed. */
export const fileKinds = [
  'Scripts',
  'Modules',
  'Components',
  'Pictures',
  'Sheets',
  'Sounds',
  'Maps',
  'Exercise',
  'Other',
] as const;
export type FileKind = (typeof fileKinds)[number];

export const isPicture = (path: string): boolean => !!mediaType(path)?.startsWith('image/');
export const isSound = (path: string): boolean => !!mediaType(path)?.startsWith('audio/');
export const isTiledMap = (path: string): boolean => /\.tm[xj]$/i.test(path);
export const isTiledFile = (path: string): boolean => /\.(tm[xj]|ts[xj]|t[xj])$/i.test(path);

export const stemOf = (path: string): string => path.replace(/\.[^./]*$/, '');
export const baseOf = (path: string): string => path.replace(/^.*\//, '');

const pathsIn = (values: readonly unknown[]): Set<string> =>
  new Set(values.flat(2).flatMap((value) => (typeof value === 'string' ? resolvePath('', value) : [])));

/** Says what each path is to this scene. */
export function kindsIn(scene: Scene): (path: string) => FileKind {
  const { actors = [], setup, components = [], sprites = {}, level } = scene;
  const scripts = pathsIn([actors.map(({ script }) => script), setup]);
  const componentStems = new Set([...pathsIn(components)].map(stemOf));
  const atlases = pathsIn(Object.values(sprites).map((sheet) => (typeof sheet === 'string' ? sheet : sheet?.file)));
  const maps = pathsIn(typeof level === 'string' ? [level] : [level?.file, level?.scenery, level?.project]);
  const ofExercise = new Set(exerciseFiles(scene));
  return (path) => {
    if (mediaType(path)) return isSound(path) ? 'Sounds' : 'Pictures';
    if (isTiledFile(path) || maps.has(path)) return 'Maps';
    if (scripts.has(path)) return 'Scripts';
    if (componentStems.has(stemOf(path))) return 'Components';
    if (ofExercise.has(path)) return 'Exercise';
    return atlases.has(path) ? 'Sheets' : languageOf(path) ? 'Modules' : 'Other';
  };
}
