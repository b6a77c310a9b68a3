import { languageOf } from '../../../shared/actor-spec.ts';
import { isImagePath } from '../../../shared/images.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { atlasImagePath } from '../../../shared/sheet.ts';
import { soundPathsIn } from '../../../shared/sounds.ts';
import { getField } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { exerciseFiles, exerciseOf } from './exercise-file.ts';

const isPath = (value: unknown): value is string =>
  typeof value === 'string' && !/^([a-z][a-z\d+.-]+:|\/)/i.test(value);
const pathsAmong = (values: unknown[]): string[] => [
  ...new Set(
    values
      .flat(2)
      .filter(isPath)
      .map((path) => resolvePath('', path)),
  ),
];

/** A scene's sheets and sounds, with the images that an exported sheet names and the sounds that a script does. */
function mediaFiles({ sprites = {}, sounds = {}, files = {} }: Scene): unknown[] {
  const ofSheets = Object.values(sprites).flatMap((sheet) => {
    const { file, image } = typeof sheet === 'string' ? { file: sheet, image: undefined } : { ...sheet };
    if (!isPath(file) || image) return [file, image];
    const named = getField(files, resolvePath('', file))?.matchAll(/"image"\s*:\s*"([^"]*)"/g) ?? [];
    return [file, ...[...named].map(([, name]) => atlasImagePath(resolvePath('', file), name))];
  });
  const ofScripts = Object.entries(files).flatMap(([path, text]) => (languageOf(path) ? soundPathsIn(text) : []));
  return [...ofSheets, ...Object.values(sounds), ...ofScripts];
}

/** The files that a scene names itself. It need not load, so one missing file hides no other. */
export function namedFiles(scene: Scene): string[] {
  const { actors = [], level, setup, init, modules = [], components } = scene;
  const exercise = exerciseOf(scene)?.file;
  return pathsAmong([
    mediaFiles(scene),
    actors.map(({ script }) => script),
    pathsAmong(actors.map(({ sprite }) => sprite)).filter(isImagePath),
    typeof level === 'string' ? level : [level?.file, level?.scenery],
    modules.filter((entry) => languageOf(entry)),
    setup,
    init,
    components,
    exerciseFiles(scene),
    [exercise?.modules, exercise?.init].flat().filter((path) => !String(path).startsWith('stagecue/')),
  ]);
}

/** The places where its components' scripts may be. Each has one of two. */
export function componentScripts({ components }: Scene): string[] {
  return pathsAmong([components]).flatMap((path) =>
    ['lua', 'js', 'ts'].map((ending) => path.replace(/json$/i, ending)),
  );
}

export const moduleFolders = ({ modules = [] }: Scene): string[] =>
  pathsAmong(modules.filter((entry) => !languageOf(entry)));
