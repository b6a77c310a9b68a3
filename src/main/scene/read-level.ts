import { readDrawnLevel } from './drawn-level.ts';
import type { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import type { DrawnLevel, Scene } from './format/scene-format.ts';
import type { ReadLevel } from './read-tiled-level.ts';

export type { ReadLevel };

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
  const scenery = given.scenery ?? given.file;
  if (scenery === undefined) return { level: drawn, objects: [], warnings: [] };
  return (await import('./read-tiled-level.ts')).readTiledLevel(given, scenery, drawn, document, files);
}
