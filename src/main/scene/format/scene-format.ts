import type { ActorSpec } from '../../../shared/actor-spec.ts';
import type { FieldSpec, ParameterSpec } from '../../../shared/model-spec.ts';
import type { SheetSpec } from './sheet-format.ts';

export const SCENE_VERSION = 2;

export const dialects = ['olc', 'computercraft', 'ultra'];

/** Every worker has these, so no file is read for them. */
export const isBuiltInModule = (path: string): boolean =>
  [...dialects, 'ai', 'types'].includes(/^stagecue\/(\w+)\.(lua|js)$/.exec(path)?.[1] ?? '');

/** A level written in the scene, as `map` or as `tiles`, or a Tiled map's `file` with how to read it. */
export interface DrawnLevel {
  /** `#` is solid, a digit is that tile, and anything else is empty. */
  map?: readonly string[];
  tiles?: readonly (readonly number[])[];
  /** Default 32. It is the height too, unless `tileHeight` is given. */
  tileSize?: number;
  tileHeight?: number;
  /** The column and row of the first tile. Default 0. */
  left?: number;
  top?: number;
  /** A Tiled map that supplies the pictures, and nothing else. */
  scenery?: string;
  /** The pictures of `scenery` that `setTile` has changed: a place among the tiles of all its layers, and an id. */
  painted?: readonly (readonly number[])[];
  /** A Tiled map that supplies the tiles, the pictures and an actor for each object. */
  file?: string;
  /** The properties and layers of `file` that make things solid. Default: the property `solid`. */
  solid?: string | readonly string[];
  /** Whether a tile's rectangular collision shapes make it solid. Default false. */
  solidShapes?: boolean;
  /** The map's object layer at whose depth all other actors are drawn. Default: the highest that shows something. */
  actorLayer?: string;
  /** The Tiled project that defines the map's classes. */
  project?: string;
}

/** What a save adds to an actor. */
export interface Saved {
  state?: 'paused' | 'stopped';
  /** The languages whose scripts have run to their end. */
  finished?: readonly string[];
  /** How many actors its scripts have spawned. */
  spawns?: number;
  /** The key that its random streams derive from, how many it has begun, and each live one's key and count. */
  random: { key: number; starts: number; streams: Readonly<Record<string, readonly number[]>> };
  /** Which of the Tiled map's objects it came from, counting from 0. It is drawn as that one is. */
  object?: number;
  /** What each component's `save` returned. */
  components?: Readonly<Record<string, unknown>>;
}

/** An actor is given by its name, or its index in `actors`. */
export interface Wire {
  from: { actor: string | number; component: string; output: string };
  to: { actor: string | number; component: string; input: string };
}

export interface SceneActor extends ActorSpec {
  saved?: Saved;
}

/** A scene file, as an object. Paths are relative to the scene. */
export interface Scene {
  version: number;
  seed?: number;
  lua?: '5.3' | '5.4';
  /** As the stage's options. */
  wrap?: { width: number; height: number };
  order?: 'oldest' | 'shuffled';
  fields?: Readonly<Record<string, FieldSpec>>;
  parameters?: Readonly<Record<string, ParameterSpec | number>>;
  /** Its saves resume scripts where they were. Default false. */
  resumable?: boolean;
  /** The stage's time at the start. Default 0. */
  time?: number;
  /** A level, or just the path of a Tiled map. */
  level?: DrawnLevel | string;
  /** A script that runs first. Its effects land whole, before the first tick. */
  setup?: ActorSpec['script'];
  /** Files and folders, for `require` and `import`. */
  modules?: readonly string[];
  /** Modules that run before any script of their language, in each set of globals. */
  init?: string | readonly string[];
  compat?: readonly string[];
  /** The paths of declarations. Each one's script is the .lua, .js or .ts beside it. */
  components?: readonly string[];
  /** Sheets, by the names that `sprite` gives them. Text is the path of Aseprite's or TexturePacker's JSON. */
  sprites?: Readonly<Record<string, SheetSpec | string>>;
  /** The paths of sounds, by the names that `playSound` takes. */
  sounds?: Readonly<Record<string, string>>;
  /** Here a `script` that is text is a path. */
  actors?: readonly SceneActor[];
  wires?: readonly Wire[];
  /** The actor that the keys steer. */
  controlled?: string | number;
  /** What a save adds to a scene: the state of each capability that has been used. */
  saved?: Readonly<Record<string, unknown>>;
  /** What a save adds: how many actors there have been, in all and of each name that the host gave. */
  counts?: { actors: number; names: readonly (readonly [string, number])[] };
  /** What a resumable save adds: the journals, queues and actions, deflated and in base64, with a hash of that. */
  progress?: { version: number; data: string; check: number };
  /** Path to text, looked at before the disk or network. An image or a sound is a data URL. */
  files?: Readonly<Record<string, string>>;
}
