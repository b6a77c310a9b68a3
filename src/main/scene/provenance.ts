import type { Scene } from './format/scene-format.ts';
import type { ReadLevel } from './read-level.ts';
import type { SceneFiles } from './files/scene-files.ts';

/** What a loaded stage remembers of its scene, in order to save and reload. */
export interface Provenance extends Pick<Scene, 'sprites' | 'sounds'> {
  /** Every file that was read or embedded, by path. */
  readonly texts: Map<string, string>;
  readonly files: SceneFiles;
  readonly compat: readonly string[];
  /** The paths of its components' declarations. */
  readonly components: string[];
  /** The Tiled map that its level's pictures come from. */
  pictures: ReadLevel['pictures'];
  /** For each actor that came from that map, the index of its object. */
  readonly mapObjects: WeakMap<object, number>;
  /** Where a file was fetched from, unless it was embedded. */
  urlOf(path: string): URL | undefined;
  /** The URL of an image or a sound: embedded, or beside the scene. */
  imageUrl(path: string): string;
}
