import type { Torus } from '../../shared/geometry/torus.ts';
import type { Tracks } from '../../shared/geometry/tracks.ts';
import type { Point } from '../../shared/strokes.ts';

/** Rounds off what sines and sums leave, so that a closed shape ends exactly where it began. */
const tidy = (n: number): number => (Math.abs(n) < 1e6 ? Math.round(n * 1e9) / 1e9 : n) + 0;

export const pointAt = (x: number, y: number): Point => ({ x: tidy(x), y: tidy(y) });

export const pointOf = (tracks: Tracks, slot: number, time: number): Point =>
  pointAt(tracks.unwrapped(slot, 0, time), tracks.unwrapped(slot, 1, time));

/** At most `most` corners of an actor's stretch between two times. They do not depend on when the ticks fall. */
export function cornersOf(tracks: Tracks, slot: number, since: number, until: number, most: number): Point[] {
  if (!tracks.wanders(slot)) return [];
  const pieces = tracks.pieces(slot);
  const last = tracks.share(slot, until) * pieces - 1e-6;
  const corners = [];
  for (let i = Math.floor(tracks.share(slot, since) * pieces + 1e-6) + 1; i < last && corners.length < most; i++)
    corners.push(pointAt(tracks.along(slot, 0, i / pieces), tracks.along(slot, 1, i / pieces)));
  return corners;
}

/** Cuts a path where it crosses the edges of a world that wraps, into at most about `most` runs within the world. */
export function splitAtEdges(torus: Torus | undefined, path: Point[], most: number): Point[][] {
  if (!torus) return [path];
  const { width, height } = torus;
  let [column, row] = [Math.floor(path[0].x / width), Math.floor(path[0].y / height)];
  const inWorld = (x: number, y: number): Point => pointAt(x - column * width, y - row * height);
  const runs = [[inWorld(path[0].x, path[0].y)]];
  for (let i = 1; i < path.length; i++) {
    const { x, y } = path[i - 1];
    const [dx, dy] = [path[i].x - x, path[i].y - y];
    while (runs.length <= most) {
      const across = dx ? ((column + Number(dx > 0)) * width - x) / dx : Infinity;
      const down = dy ? ((row + Number(dy > 0)) * height - y) / dy : Infinity;
      const share = Math.min(across, down);
      if (share >= 1) break;
      runs.at(-1)!.push(inWorld(x + dx * share, y + dy * share));
      if (across === share) column += Math.sign(dx);
      if (down === share) row += Math.sign(dy);
      runs.push([inWorld(x + dx * share, y + dy * share)]);
    }
    runs.at(-1)!.push(inWorld(path[i].x, path[i].y));
  }
  return runs;
}
