import type { ThreadSource } from '../platform/thread.ts';
import type { KeptFiles } from '../scene/files/scene-files.ts';

/** What one stage after another can share, when the library itself makes them. */
export interface Supplies {
  readonly kept?: KeptFiles;
  /** What the paths of a scene that is given as an object are relative to. */
  readonly base?: URL;
  readonly threads?: ThreadSource;
}

/** The key of a stage's supplies among its options. It is not public. */
export const supplies = Symbol('supplies');

export const suppliesOf = (options: object): Supplies => (options as { [supplies]?: Supplies })[supplies] ?? {};
