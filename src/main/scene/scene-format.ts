import type { ActorSpec } from '../../shared/actor-spec.ts';

export const SCENE_VERSION = 1;

/** A level drawn as text: `#` is solid, a digit is that tile, and anything else is empty. */
export interface DrawnLevel {
  map: readonly string[];
  /** Default 32. */
  tileSize?: number;
}

/** A scene file, as an object. Paths are relative to the scene. */
export interface Scene {
  version: number;
  seed?: number;
  lua?: '5.3' | '5.4';
  /** A drawn level, or the path of a Tiled map. */
  level?: DrawnLevel | string;
  /** A script that runs first. Its effects land whole, before the first tick. */
  setup?: ActorSpec['script'];
  /** Files and folders, for `require` and `import`. */
  modules?: readonly string[];
  compat?: readonly string[];
  /** Here a `script` that is text is a path. */
  actors?: readonly ActorSpec[];
  /** Path to text, looked at before the disk or network. */
  files?: Readonly<Record<string, string>>;
}
