import { type Level, SOLID } from './level.ts';

/** Boxes that overlap by less than this only touch, so rounding never wedges an actor in a wall. */
const SKIN = 1e-7;

/** A box, or a point, about to move by (dx, dy). */
export interface Path {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  readonly width: number;
  readonly height: number;
}

/** The shares of a path between which it overlaps a box. They may lie outside [0, 1]. */
export interface Crossing {
  readonly enter: number;
  readonly leave: number;
  /** 0 if it enters through a side, 1 through the top or bottom. */
  readonly axis: number;
}

/**
 * Crosses a path with the box centred on (x, y). Boxes that only touch do not overlap. A point on
 * an edge belongs to the box on its right or below.
 */
export function cross(path: Path, x: number, y: number, width: number, height: number): Crossing | undefined {
  let [enter, leave, axis] = [-Infinity, Infinity, 0];
  for (let i = 0; i < 2; i++) {
    const own = i ? path.height : path.width;
    const reach = (own + (i ? height : width)) / 2;
    const gap = i ? y - path.y : x - path.x;
    const way = i ? path.dy : path.dx;
    if (way === 0) {
      if (gap >= reach + (own ? -SKIN : SKIN) || gap <= SKIN - reach) return undefined;
      continue;
    }
    const near = (gap - Math.sign(way) * reach) / way;
    if (near > enter) [enter, axis] = [near, i];
    leave = Math.min(leave, (gap + Math.sign(way) * reach) / way);
  }
  return enter <= leave ? { enter, leave, axis } : undefined;
}

/** Where a solid box stops a path, if it does. What starts inside a solid is free to leave it. */
export function hitBox(path: Path, x: number, y: number, width: number, height: number): Crossing | undefined {
  const crossing = cross(path, x, y, width, height);
  if (!crossing) return undefined;
  const skin = SKIN / Math.abs(crossing.axis ? path.dy : path.dx);
  // A box may graze a corner. A point may not, or it would pass between two diagonal tiles.
  const grazes = (path.width > 0 || path.height > 0) && crossing.leave - crossing.enter < skin;
  if (grazes || !(crossing.enter >= -skin && crossing.enter < 1 - skin) || crossing.leave <= skin) return undefined;
  return { ...crossing, enter: Math.max(0, crossing.enter) };
}

/** The first solid tile that stops a path. */
export function hitTiles(path: Path, level: Level, tileAt: (col: number, row: number) => number): Crossing | undefined {
  const { tileWidth, tileHeight } = level;
  const reachX = path.width / 2 + SKIN;
  const reachY = path.height / 2 + SKIN;
  const firstCol = Math.max(level.left, Math.floor((path.x + Math.min(0, path.dx) - reachX) / tileWidth));
  const lastCol = Math.min(
    level.left + level.columns - 1,
    Math.floor((path.x + Math.max(0, path.dx) + reachX) / tileWidth),
  );
  let first: Crossing | undefined;
  for (let col = firstCol; col <= lastCol; col++) {
    // Only the rows that the path passes while it is beside this column need a look.
    const a = path.dx ? Math.min(1, Math.max(0, (col * tileWidth - reachX - path.x) / path.dx)) : 0;
    const b = path.dx ? Math.min(1, Math.max(0, ((col + 1) * tileWidth + reachX - path.x) / path.dx)) : 1;
    const top = path.y + Math.min(a * path.dy, b * path.dy) - reachY;
    const bottom = path.y + Math.max(a * path.dy, b * path.dy) + reachY;
    const lastRow = Math.min(level.top + level.rows - 1, Math.floor(bottom / tileHeight));
    for (let row = Math.max(level.top, Math.floor(top / tileHeight)); row <= lastRow; row++) {
      if (tileAt(col, row) !== SOLID) continue;
      const hit = hitBox(path, (col + 0.5) * tileWidth, (row + 0.5) * tileHeight, tileWidth, tileHeight);
      if (hit && (!first || hit.enter < first.enter)) first = hit;
    }
  }
  return first;
}

/**
 * The first hit that `probe` finds. A point that runs exactly along an edge is tried on either side
 * of it, so that it slides along a wall but cannot slip down the seam between two tiles.
 */
export function firstHit<T extends Crossing>(path: Path, probe: (path: Path) => T | undefined): T | undefined {
  const x = path.width || path.dx ? 0 : SKIN * 10;
  const y = path.height || path.dy ? 0 : SKIN * 10;
  if (!x && !y) return probe(path);
  const one = probe({ ...path, x: path.x + x, y: path.y + y });
  const other = one && probe({ ...path, x: path.x - x, y: path.y - y });
  return other && (other.enter > one.enter ? other : one);
}

/** The left, top, right and bottom of all that a path touches. */
export function areaOf({ x, y, dx, dy, width, height }: Path): [number, number, number, number] {
  const [reachX, reachY] = [width / 2 + SKIN, height / 2 + SKIN];
  return [
    x + Math.min(0, dx) - reachX,
    y + Math.min(0, dy) - reachY,
    x + Math.max(0, dx) + reachX,
    y + Math.max(0, dy) + reachY,
  ];
}
