import { languageOf } from '../../../shared/actor-spec.ts';
import { isImagePath } from '../../../shared/images.ts';
import { resolvePath } from '../../../shared/paths.ts';
import type { Scene } from '../../index.ts';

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

/** The files that a scene names itself. It need not load, so one missing file hides no other. */
export function namedFiles({ actors = [], level, setup, init, modules = [], components }: Scene): string[] {
  return pathsAmong([
    actors.map(({ script }) => script),
    pathsAmong(actors.map(({ sprite }) => sprite)).filter(isImagePath),
    typeof level === 'string' ? level : [level?.file, level?.scenery],
    modules.filter((entry) => languageOf(entry)),
    setup,
    init,
    components,
  ]);
}

/** The places where its components' scripts may be. Each has one of two. */
export function componentScripts({ components }: Scene): string[] {
  return pathsAmong([components]).flatMap((path) => ['lua', 'js'].map((ending) => path.replace(/json$/i, ending)));
}

export const moduleFolders = ({ modules = [] }: Scene): string[] =>
  pathsAmong(modules.filter((entry) => !languageOf(entry)));
