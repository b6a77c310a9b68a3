import type { ThreadSource } from '../platform/thread-source.ts';
import type { Reading } from '../scene/read-scene.ts';

/** What one stage after another can share, when the library itself makes them. */
export interface Supplies extends Reading {
  readonly threads?: ThreadSource;
}

/** The key of a stage's supplies among its options. It is not public. */
export const supplies = Symbol('supplies');

export const suppliesOf = (options: object): Supplies => (options as { [supplies]?: Supplies })[supplies] ?? {};
