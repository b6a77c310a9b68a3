import type { Project } from '../document/project.ts';
import type { Merger, Unit } from './merger.ts';

/** Something that stands in the way of saving. */
export interface Trouble {
  readonly message: string;
  readonly remedy?: { readonly label: string; readonly act: () => void };
}

/** Edits that could not be saved yet, with the version that they were made to. */
export interface Unsaved {
  readonly base: Project;
  readonly project: Project;
  /** The revision that was being written at the time. */
  readonly writing?: string;
}

export function withOnlyFiles({ scene, ...rest }: Project, paths: readonly Unit[]): Project {
  const files = Object.entries(scene.files ?? {}).filter(([path]) => paths.includes(path));
  return { ...rest, scene: { ...scene, files: Object.fromEntries(files) } };
}

/** Keeps a working copy and the place where its project is stored alike. */
export interface Keeper {
  /** Names that place, among all that this browser has seen. */
  readonly key: string;
  readonly merger: Merger;
  readonly isSaved: boolean;
  /** As of the last `sync`. */
  readonly troubles: readonly Trouble[];
  /** The paths of the files that lie beside the project's. */
  readonly neighbours: readonly string[];
  /** Reads the stored project, merges, and writes what the user has changed. It does not throw. */
  sync(): Promise<void>;
  /** What is needed to go on later from here. */
  snapshot(): Unsaved;
}
