import type { ActorSpec } from '../../shared/actor-spec.ts';
import type { Level } from '../../shared/geometry/level.ts';
import type { Problem } from '../../shared/values/mistake.ts';
import type { StageLevel } from '../world/scenery.ts';
import type { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import type { DrawnLevel } from './format/scene-format.ts';
import { importMap } from './tiled/import-map.ts';

export interface ReadLevel {
  readonly level?: StageLevel;
  /** The actors of a Tiled map. The place of each in the scene is `['level', index]`. */
  readonly objects: readonly ActorSpec[];
  /** What a save needs in order to show the map's pictures again, and to read other maps in the same way. */
  readonly pictures?: Pick<DrawnLevel, 'scenery' | 'solid' | 'solidShapes' | 'actorLayer' | 'project'>;
  readonly warnings: readonly Problem[];
}

/** Reads the Tiled map `scenery`. A save's level is `drawn` already, and takes only its pictures from the map. */
export async function readTiledLevel(
  given: DrawnLevel,
  scenery: string,
  drawn: Level | undefined,
  document: JsonDocument,
  files: SceneFiles,
): Promise<ReadLevel> {
  const { solid, solidShapes, actorLayer, project } = given;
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
