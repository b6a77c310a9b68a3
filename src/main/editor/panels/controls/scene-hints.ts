import schemas from 'virtual:schemas';
import { languageOf } from '../../../../shared/actor-spec.ts';
import { isPicture, isSound, isTiledMap } from '../../document/file-kinds.ts';
import { emptyScene } from '../../document/project.ts';
import { knownPaths } from '../../model/file-actions.ts';
import { get } from '../../model/store.ts';
import type { Hint, Hints, Schema } from './schema-form.tsx';

export const sceneSchema = schemas.scene as Schema;

const filesThat = (fits: (path: string) => unknown) => (): string[] => knownPaths().filter(fits);
const [pictures, sounds] = [filesThat(isPicture), filesThat(isSound)];
const json = filesThat((path) => /\.json$/i.test(path));
const maps = filesThat((path) => isTiledMap(path) || /\.json$/i.test(path));
export const scripts = filesThat(languageOf);

export const hide = (...paths: string[]): Hints =>
  Object.fromEntries(paths.map((path): [string, Hint] => [path, { hidden: true }]));

function sizeOfLevel(): { width: number; height: number } {
  const { columns = 16, rows = 10, tileWidth = 32, tileHeight = 32 } = get().stage?.level ?? {};
  return { width: columns * tileWidth, height: rows * tileHeight };
}

/** What is hidden is either edited elsewhere, or written only by a save. */
export const sceneHints: Hints = {
  ...hide('$schema', 'version', 'actors', 'wires', 'files', 'saved', 'counts', 'progress'),
  ...hide('level.map', 'level.tiles', 'level.painted', 'fields.*.values'),
  lua: { fallback: '5.3' },
  order: { fallback: 'oldest' },
  time: { fallback: 0 },
  controlled: { label: 'Takes keys', control: 'actor' },
  level: { shortFor: 'file', initial: () => emptyScene.level },
  'level.tileSize': { fallback: 32 },
  'level.file': { label: 'Tiled map', options: maps },
  'level.scenery': { options: maps },
  'level.solid': { label: 'Solid properties and layers', noun: 'name' },
  wrap: { label: 'Wrap round', initial: sizeOfLevel },
  fields: { noun: 'field' },
  'fields.*': {
    initial: () => ({
      columns: Math.ceil(sizeOfLevel().width / 8),
      rows: Math.ceil(sizeOfLevel().height / 8),
      cellSize: 8,
    }),
  },
  'fields.*.fill': { fallback: 0 },
  'fields.*.color': { control: 'color' },
  'fields.*.range': { fallback: 'least, greatest' },
  parameters: { noun: 'parameter' },
  'parameters.*': { shortFor: 'value', initial: () => ({ value: 50, range: [0, 100] }) },
  'parameters.*.range': { fallback: 'least, greatest' },
  init: { label: 'Modules that run first', noun: 'module' },
  'init.*': { options: scripts },
  components: { noun: 'file' },
  'components.*': { options: json },
  setup: { label: 'Setup scripts', noun: 'script' },
  'setup.*': { options: scripts },
  modules: { noun: 'module' },
  'modules.*': { options: scripts },
  compat: { label: 'Dialects', noun: 'dialect' },
  sprites: { label: 'Sheets', noun: 'sheet' },
  'sprites.*': { shortFor: 'file', initial: () => pictures()[0] && { image: pictures()[0], columns: 1, rows: 1 } },
  'sprites.*.image': { options: pictures },
  'sprites.*.file': { label: 'Exported JSON', options: json },
  'sprites.*.fps': { label: 'FPS', fallback: 10 },
  'sprites.*.rotation': { fallback: 'none' },
  'sprites.*.animations': { noun: 'animation' },
  'sprites.*.animations.*': { shortFor: 'frames' },
  'sprites.*.animations.*.frames': { fallback: 'such as 0, 1, 2' },
  'sprites.*.animations.*.fps': { label: 'FPS' },
  sounds: { noun: 'sound' },
  'sounds.*': { options: sounds, initial: () => sounds()[0] },
};
