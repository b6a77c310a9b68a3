import type { Point, Stroke } from '../../shared/strokes.ts';
import type { Body } from '../world/body.ts';

export interface Line extends Stroke {
  points: Point[];
  fill: string | null;
  /** The actor that drew it. A save forgets one that has been removed. */
  readonly owner: Body | undefined;
}

/** A point that is nearer than this to the line between its neighbours is no corner. */
const STRAIGHT = 4e-9;

/** Adds a point, unless it is the last one again. One that carries a straight line on replaces the last. Returns how many were added. */
export function extend(points: Point[], point: Point): number {
  const last = points.at(-1);
  if (last?.x === point.x && last.y === point.y) return 0;
  const before = points.at(-2);
  if (last && before) {
    const [ax, ay, bx, by] = [last.x - before.x, last.y - before.y, point.x - last.x, point.y - last.y];
    if (ax * bx + ay * by > 0 && Math.abs(ax * by - ay * bx) < STRAIGHT * (Math.abs(ax + bx) + Math.abs(ay + by))) {
      points[points.length - 1] = point;
      return 0;
    }
  }
  points.push(point);
  return 1;
}

/** The strokes that have been drawn since the drawing was last cleared, in the order in which they are painted. */
export class Sheet {
  readonly strokes: Line[] = [];
  readonly open = new Set<Line>();
  bounds: [number, number, number, number] | undefined;
  /** The points in its strokes, and in the fills that have been begun. */
  points = 0;

  add(stroke: Line): Line {
    this.strokes.push(stroke);
    this.points += stroke.points.length;
    for (const point of stroke.points) this.cover(point);
    return stroke;
  }

  extend(stroke: Line, point: Point): void {
    this.points += extend(stroke.points, point);
    this.cover(point);
  }

  /** Moves a stroke to the top. Its old place is left empty, so that a renderer need only paint what is new. */
  raise(stroke: Line): Line {
    const raised = { ...stroke };
    stroke.points = [];
    this.strokes.push(raised);
    return raised;
  }

  private cover({ x, y }: Point): void {
    const bounds = (this.bounds ??= [x, y, x, y]);
    if (x < bounds[0]) bounds[0] = x;
    if (y < bounds[1]) bounds[1] = y;
    if (x > bounds[2]) bounds[2] = x;
    if (y > bounds[3]) bounds[3] = y;
  }
}
