import type { Level } from '../../shared/geometry/level.ts';
import { type Crossing, firstHit, hitBox, hitTiles } from '../../shared/geometry/sweep.ts';
import type { Point } from '../../shared/protocol/routes.ts';

export type { Point };

/** A box, by its centre. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** What stands in a walker's way. */
export interface Terrain {
  readonly level: Level | undefined;
  readonly tileAt: (col: number, row: number) => number;
  readonly solids: readonly Box[];
}

/** A gap of less than this is a touch. */
const TOUCH = 1e-6;

/** Whether two boxes overlap or touch. */
export const touches = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) <= (a.width + b.width) / 2 + TOUCH && Math.abs(a.y - b.y) <= (a.height + b.height) / 2 + TOUCH;

export const moved = ({ width, height }: Box, { x, y }: Point): Box => ({ x, y, width, height });

/** Where a box comes to rest on its straight way to a point. If nothing stops it, that is `to` itself. */
export function slide({ level, tileAt, solids }: Terrain, box: Box, to: Point): Point {
  const { x, y, width, height } = box;
  const [dx, dy] = [to.x - x, to.y - y];
  if (!dx && !dy) return to;
  const area = { x: x + dx / 2, y: y + dy / 2, width: Math.abs(dx) + width, height: Math.abs(dy) + height };
  const hit = firstHit({ x, y, dx, dy, width, height }, (path) => {
    let first: Crossing | undefined = level && hitTiles(path, level, tileAt);
    for (const solid of solids) {
      const other = touches(area, solid) && hitBox(path, solid.x, solid.y, solid.width, solid.height);
      if (other && (!first || other.enter < first.enter)) first = other;
    }
    return first;
  });
  return hit ? { x: x + dx * hit.enter, y: y + dy * hit.enter } : to;
}
