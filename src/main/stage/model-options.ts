import type { Torus } from '../../shared/geometry/torus.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe } from '../../shared/values/values.ts';

/** What an agent model adds to a stage's options. A scene has the same keys. */
export interface ModelOptions {
  /** Joins the opposite edges of a world that runs from 0, 0 to this size. By default the world has no edges. */
  wrap?: Torus;
  /** Who is served first in a tick: the oldest actor, or by a seeded order that changes each tick. Default 'oldest'. */
  order?: 'oldest' | 'shuffled';
}

export const modelOptionNames = ['wrap', 'order'] as const;

/** Returns a checked copy. */
export function checkModelOptions({ wrap, order }: ModelOptions): ModelOptions {
  if (wrap !== undefined) {
    checkKeys('Stage: wrap', wrap, ['width', 'height']);
    for (const side of ['width', 'height'] as const) check('Stage', `wrap.${side}`, 'positive', wrap[side]);
  }
  if (order !== undefined && order !== 'oldest' && order !== 'shuffled')
    throw new Mistake(`Stage: order must be "oldest" or "shuffled", got ${describe(order)}`);
  return { wrap: wrap && Object.freeze({ ...wrap }), order };
}

/** A scene's options, under those of the host. */
export function mergeModelOptions(scene: ModelOptions, host: ModelOptions): ModelOptions {
  return { wrap: host.wrap ?? scene.wrap, order: host.order ?? scene.order };
}
