// The maps that scripts change to. It is downloaded only for a scene that has such a script.
import type { ActorSpec } from '../../shared/actor-spec.ts';
import { mapPathsIn } from '../../shared/map-paths.ts';
import { resolvePath } from '../../shared/paths.ts';
import { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import { SCENE_VERSION } from './format/scene-format.ts';
import { type ReadLevel, readLevel } from './read-level.ts';
import { readScripts } from './read-scripts.ts';

/** A map for `loadLevel`, with its objects' scripts. */
export interface ReadMap extends ReadLevel {
  readonly actors: readonly ActorSpec[];
}

/** Reads another Tiled map, in the way in which the present one was read. */
export async function readMap(file: string, like: ReadLevel['pictures'], files: SceneFiles): Promise<ReadMap> {
  const scene = {
    version: SCENE_VERSION,
    level: { file, solid: like?.solid, solidShapes: like?.solidShapes, project: like?.project },
  };
  const document = JsonDocument.of(file, scene);
  const map = await readLevel(scene, document, files);
  const actors = map.objects.map(async (spec, index) => ({
    ...spec,
    script: await document.at(['level', index, 'script'], () => readScripts(spec.script, spec.name!, files)),
  }));
  return { ...map, actors: await Promise.all(actors) };
}

/** Reads each map that the scripts or the maps name, so that packs and saves hold it. */
export async function readNamedMaps(sources: string[], like: ReadLevel['pictures'], files: SceneFiles): Promise<void> {
  const seen = new Set([resolvePath('', like?.scenery ?? '')]);
  const readNamedIn = async (holder: string, text: string): Promise<void> => {
    for (const path of text.startsWith('data:') ? [] : mapPathsIn(text)) {
      const tried = ['', holder].map((base) => resolvePath(base, path)).filter((each) => !each.startsWith('../'));
      const file = tried.some((each) => seen.has(each)) ? undefined : await files.firstOf(tried);
      if (file === undefined) continue;
      seen.add(file);
      // The name may be meant for something else. If the map is wrong, `loadLevel` says how.
      await readMap(file, like, files).catch(() => {});
    }
  };
  for (const source of sources) await readNamedIn('', source);
  // What is read meanwhile joins this list.
  for (const [path, text] of files.texts) await readNamedIn(path, text);
}
