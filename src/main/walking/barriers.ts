import { hitBox } from '../../shared/geometry/sweep.ts';
import type { Point } from '../../shared/protocol/routes.ts';
import { distance, lengthOf } from './walk.ts';

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** Whether a walker that follows its route would run into a box. */
export function runsInto(walker: Box, route: readonly Point[], box: Box): boolean {
  return route.some((to, index) => {
    const { x, y } = index ? route[index - 1] : walker;
    return hitBox({ ...walker, x, y, dx: to.x - x, dy: to.y - y }, box.x, box.y, box.width, box.height);
  });
}

/** Whether the route is a detour, and a way through the place of a box could be shorter. */
export function mayCutThrough(walker: Box, route: readonly Point[], box: Box): boolean {
  if (route.length < 2) return false;
  const across = distance({ x: 0, y: 0 }, { x: box.width + walker.width, y: box.height + walker.height });
  return distance(walker, box) + distance(box, route.at(-1)!) - across < lengthOf(walker, route);
}
