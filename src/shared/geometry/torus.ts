import type { Path } from './sweep.ts';

/** The size of a world whose opposite edges are joined. It runs from 0 up to its width and height. */
export interface Torus {
  readonly width: number;
  readonly height: number;
}

/** Brings a coordinate into [0, size). */
export function wrapped(value: number, size: number): number {
  if (value >= 0 && value < size) return value;
  const rest = value % size;
  return rest < 0 ? (rest + size) % size : rest + 0;
}

/** Brings an x (axis 0) or a y (axis 1) into the world. Without a torus it stays as it is. */
export function within(torus: Torus | undefined, axis: number, value: number): number {
  return torus ? wrapped(value, axis ? torus.height : torus.width) : value;
}

/** The shortest signed way to cover a difference of two xs (axis 0) or ys (axis 1), which may cross an edge. */
export function shortest(torus: Torus | undefined, axis: number, difference: number): number {
  if (!torus) return difference;
  const size = axis ? torus.height : torus.width;
  return Math.abs(difference) * 2 <= size ? difference : difference - Math.round(difference / size) * size;
}

/** The x or y that is the same place as `to`, and nearest to `from`. It may lie beyond an edge. */
export function nearestImage(torus: Torus | undefined, axis: number, from: number, to: number): number {
  if (!torus) return to;
  const size = axis ? torus.height : torus.width;
  return Math.abs(to - from) * 2 <= size ? to : to - Math.round((to - from) / size) * size;
}

/** What to add to a span for each of its copies that comes within `margin` of [0, size]. */
export function shiftsOf(low: number, high: number, size: number, margin: number): number[] {
  const shifts = [0];
  if (high >= size - margin) shifts.push(-size);
  if (low <= margin) shifts.push(size);
  return shifts;
}

/** A path that starts in the world, and its copies beyond the edges that may meet a box which reaches `margin` past them. */
export function imagesOf(torus: Torus | undefined, path: Path, margin: number): Path[] {
  if (!torus) return [path];
  const { x, y, dx, dy, width, height } = path;
  const across = shiftsOf(Math.min(x, x + dx), Math.max(x, x + dx), torus.width, margin + width / 2);
  const down = shiftsOf(Math.min(y, y + dy), Math.max(y, y + dy), torus.height, margin + height / 2);
  return across.flatMap((shiftX) => down.map((shiftY) => ({ ...path, x: x + shiftX, y: y + shiftY })));
}
