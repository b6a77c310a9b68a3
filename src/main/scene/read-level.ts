import type { ActorSpec } from '../../shared/actor-spec.ts';
import type { Problem } from '../../shared/values/mistake.ts';
import type { StageLevel } from '../world/scenery.ts';
import { readDrawnLevel } from './drawn-level.ts';
import type { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import type { DrawnLevel, Scene } from './format/scene-format.ts';

export interface ReadLevel {
  readonly level?: StageLevel;
  /** The actors of a Tiled map. The place of each in the scene is `['level', index]`. */
  readonly objects: readonly ActorSpec[];
  /** What a save needs in order to show the map's pictures again, and to read other maps in the same way. */
  readonly pictures?: Pick<DrawnLevel, 'scenery' | 'solid' | 'solidShapes' | 'actorLayer' | 'project'>;
  readonly warnings: readonly Problem[];
}

const DRAWN_KEYS = ['map', 'tiles', 'tileSize', 'tileHeight', 'left', 'top', 'scenery', 'painted'] as const;

function checkKeys(level: DrawnLevel, document: JsonDocument): void {
  const forbid = (keys: readonly (keyof DrawnLevel)[], message: string): void => {
    const key = keys.find((each) => level[each] !== undefined);
    if (key) throw document.error(['level', key], message);
  };
  if (level.file !== undefined) return forbid(DRAWN_KEYS, 'a level with a "file" takes this from its Tiled map');
  if (level.scenery === undefined)
    forbid(
      ['solid', 'solidShapes', 'actorLayer', 'project', 'painted'],
      'this is for a Tiled map, so the level needs a "file"',
    );
}

export async function readLevel(scene: Scene, document: JsonDocument, files: SceneFiles): Promise<ReadLevel> {
  if (scene.level === undefined) return { objects: [], warnings: [] };
  const given = typeof scene.level === 'string' ? { file: scene.level } : scene.level;
  checkKeys(given, document);
  const drawn = given.file === undefined ? readDrawnLevel(given) : undefined;
  const { file, scenery = file, solid, solidShapes, actorLayer, project } = given;
  if (scenery === undefined) return { level: drawn, objects: [], warnings: [] };

  const { importMap } = await import('./tiled/import-map.ts');
  const { level, actors, origins, warnings } = await importMap(given, files);
  document.elsewhere = ([key, index]) => (key === 'level' && typeof index === 'number' ? origins[index] : undefined);
  const pictures = { scenery, solid, solidShapes, actorLayer, project };
  if (!drawn) return { level, objects: actors, pictures, warnings };
  const [own, maps] = [drawn, level].map(({ columns, rows }) => `${columns} × ${rows}`);
  const message = `the map is ${maps} tiles and the level ${own}, so its pictures are out of place`;
  const misfit = own === maps ? [] : [{ file: scenery, line: 1, message }];
  const painted = given.painted && new Map(given.painted as [number, number][]);
  for (const [place, id] of painted ?? []) {
    const ids = level.scenery!.layers[Math.floor(place / level.tiles.length)]?.ids;
    if (ids) ids[place % level.tiles.length] = id;
  }
  return {
    level: { ...drawn, scenery: level.scenery, painted },
    objects: [],
    pictures,
    warnings: [...warnings, ...misfit],
  };
}
