import { defaultTileSize } from '../../shared/geometry/level.ts';
import { cross, type Path } from '../../shared/geometry/sweep.ts';
import type { Torus } from '../../shared/geometry/torus.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { Grid, type Layout } from './grid.ts';
import { Search } from './search.ts';
import { type Box, moved, type Point, slide, type Terrain, touches } from './terrain.ts';

/** A search covers at most this many tiles each way. */
const MOST_TILES = 1024;
/** Beyond a level, the tiles that it covers grow in blocks of this many, so that walkers come to the same ones. */
const BLOCK = 16;
/** A walker that gives way looks at this many places. */
const MOST_PLACES = 8192;
/** How many grids and searches are kept. */
const KEPT = 8;
/** What looking along one straight line costs a script, in steps. */
const LINE_STEPS = 50;

export interface Plan {
  /** The corners of the way, and its end. */
  readonly route: Point[] | undefined;
  /** What the script is charged. It is reckoned from the route, since the work done depends on who asked before. */
  readonly steps: number;
}

interface End extends Point {
  readonly cost: number;
}

/** Keeps the last few things that were dear to make. */
class Recent<T> {
  private readonly entries: { readonly base: unknown; readonly key: readonly number[]; readonly value: T }[] = [];

  /** `make` gets the one that is dropped to make room, if any. */
  get(base: unknown, key: readonly number[], make: (dropped: T | undefined) => T): T {
    const { entries } = this;
    const index = entries.findIndex(
      (entry) => entry.base === base && entry.key.length === key.length && entry.key.every((n, i) => n === key[i]),
    );
    const entry =
      index < 0
        ? { base, key, value: make(entries.length === KEPT ? entries.pop()!.value : undefined) }
        : entries.splice(index, 1)[0];
    entries.unshift(entry);
    return entry.value;
  }
}

const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
const numbersOf = ({ x, y, width, height }: Box): number[] => [x, y, width, height];
const clamp = (value: number, centre: number, reach: number): number =>
  Math.min(centre + reach, Math.max(centre - reach, value));

/** Finds routes. What it keeps between calls makes it faster, and never changes an answer. */
export class Planner {
  private readonly tileGrids = new Recent<Grid>();
  private readonly grids = new Recent<Grid>();
  private readonly searches = new Recent<[Search, Map<number, End>]>();

  constructor(private readonly torus: Torus | undefined) {}

  /**
   * A way for `walker` to come as near to the centre of `goal` as it fits, and at least to touch it.
   * `edition` changes whenever the level's tiles do.
   */
  plan(terrain: Terrain, edition: number, walker: Box, goal: Box): Plan {
    const straight = slide(terrain, walker, goal);
    const isSolid = terrain.solids.includes(goal);
    if (straight === goal || (isSolid && touches(moved(walker, straight), goal)))
      return { route: [{ x: straight.x, y: straight.y }], steps: LINE_STEPS };
    const grid = this.gridOf(terrain, edition, walker, goal);
    const [search, ends] = this.searches.get(grid, [...numbersOf(goal), Number(isSolid)], (dropped) => {
      const found = endsOf(terrain, grid, walker, goal, isSolid);
      return [new Search(grid, found, dropped?.[0]), found];
    });
    for (const start of startsOf(terrain, grid, walker)) {
      const nodes = search.routeFrom(start);
      if (!nodes) continue;
      const { x, y } = ends.get(nodes.at(-1)!)!;
      const route = straighten(terrain, walker, [...cornersOf(grid, nodes), { x, y }]);
      return { route, steps: LINE_STEPS * route.length + Math.min(grid.size, (nodes.length * nodes.length) >> 1) };
    }
    return { route: undefined, steps: ends.size ? grid.size : LINE_STEPS };
  }

  /** A way to the nearest place that none of `taken` is in, and that lies on none of `paths`. */
  aside(terrain: Terrain, edition: number, walker: Box, paths: readonly Path[], taken: readonly Box[]): Plan {
    const grid = this.gridOf(terrain, edition, walker, walker);
    const isClear = (place: Box): boolean =>
      !taken.some((box) => touches(box, place)) &&
      paths.every((path) => {
        const crossing = cross(path, place.x, place.y, place.width, place.height);
        return !crossing || crossing.enter >= 1 || crossing.leave <= 0;
      });
    const cameFrom = new Map(startsOf(terrain, grid, walker).map((node) => [node, 0]));
    for (const [node] of cameFrom) {
      if (isClear(moved(walker, grid.pointOf(node)))) {
        const nodes = [];
        for (let at = node; at; at = cameFrom.get(at)!) nodes.push(at);
        return { route: straighten(terrain, walker, cornersOf(grid, nodes.reverse())), steps: cameFrom.size * 10 };
      }
      const exits = cameFrom.size < MOST_PLACES ? grid.exits(node) : 0;
      for (const [index, way] of grid.ways.entries())
        if ((exits >> index) & 1 && !cameFrom.has(node + way)) cameFrom.set(node + way, node);
    }
    return { route: undefined, steps: cameFrom.size * 10 };
  }

  private gridOf(terrain: Terrain, edition: number, walker: Box, goal: Point): Grid {
    const layout = layoutOf(terrain, this.torus, walker, goal);
    const key = [edition, ...(Object.values(layout) as number[])];
    const tiles = this.tileGrids.get(terrain.level, key, () => new Grid(layout).addTiles(terrain));
    if (!terrain.solids.length) return tiles;
    const boxes: number[] = [];
    for (const { x, y, width, height } of terrain.solids) boxes.push(x, y, width, height);
    return this.grids.get(tiles, boxes, () => {
      const grid = new Grid(layout, tiles);
      for (const solid of terrain.solids) grid.add(solid);
      return grid;
    });
  }
}

/** A way keeps within the level if both its ends do, and within a world that wraps. */
function layoutOf({ level, solids }: Terrain, torus: Torus | undefined, walker: Box, goal: Point): Layout {
  const { tileWidth = defaultTileSize, tileHeight = defaultTileSize } = level ?? {};
  const span = (axis: 'x' | 'y', size: 'width' | 'height', tile: number, first = 0, count = 0): [number, number] => {
    const [from, to] = [Math.floor(walker[axis] / tile), Math.floor(goal[axis] / tile)];
    let [low, high] = [Math.min(from, to), Math.max(from, to) + 1];
    if (level && low >= first && high <= first + count) [low, high] = [first, first + count];
    else {
      if (level) [low, high] = [Math.min(low, first), Math.max(high, first + count)];
      for (const solid of solids) {
        low = Math.min(low, (solid[axis] - solid[size] / 2) / tile);
        high = Math.max(high, (solid[axis] + solid[size] / 2) / tile);
      }
      const margin = 2 + walker[size] / tile;
      [low, high] = [Math.floor((low - margin) / BLOCK) * BLOCK, Math.ceil((high + margin) / BLOCK) * BLOCK];
    }
    if (torus) [low, high] = [Math.max(low, 0), Math.min(high, Math.ceil(torus[size] / tile))];
    if (high - low <= MOST_TILES) return [low, Math.max(0, high - low)];
    if (Math.abs(from - to) >= MOST_TILES / 2)
      throw new Mistake(`in a world this large, a goal behind a wall must be within ${MOST_TILES / 2} tiles each way`);
    return [Math.min(high - MOST_TILES, Math.max(low, to - MOST_TILES / 2)), MOST_TILES];
  };
  const [left, columns] = span('x', 'width', tileWidth, level?.left, level?.columns);
  const [top, rows] = span('y', 'height', tileHeight, level?.top, level?.rows);
  return { left, top, columns, rows, tileWidth, tileHeight, width: walker.width, height: walker.height };
}

/** The nodes to which the walker can go straight, nearest first. It looks further only if it has to. */
function startsOf(terrain: Terrain, grid: Grid, walker: Box): number[] {
  for (const tiles of [1, 2.5]) {
    const nodes = grid.around({ ...walker, width: 0, height: 0 }, tiles).filter((node) => {
      const point = grid.pointOf(node);
      return slide(terrain, walker, point) === point;
    });
    if (nodes.length)
      return nodes.sort((a, b) => distance(walker, grid.pointOf(a)) - distance(walker, grid.pointOf(b)));
  }
  return [];
}

/** The nodes from which the walker can go straight to the goal, each with where it stops. */
function endsOf(terrain: Terrain, grid: Grid, walker: Box, goal: Box, isSolid: boolean): Map<number, End> {
  const width = walker.width + (isSolid ? goal.width : 0);
  const height = walker.height + (isSolid ? goal.height : 0);
  const [exact, near] = [new Map<number, End>(), new Map<number, End>()];
  for (const node of grid.around({ ...goal, width, height }, 1.5)) {
    const from = grid.pointOf(node);
    // It walks straight at the side of a solid, and does not sidle toward its centre.
    const aim = isSolid
      ? { x: clamp(from.x, goal.x, goal.width / 4), y: clamp(from.y, goal.y, goal.height / 4) }
      : goal;
    const stop = slide(terrain, moved(walker, from), aim);
    if (!touches(moved(walker, stop), goal)) continue;
    const cost = Math.ceil((distance(from, stop) + (isSolid ? 0 : 4 * distance(stop, goal))) * grid.scale);
    (stop === goal ? exact : near).set(node, { x: stop.x, y: stop.y, cost });
  }
  return exact.size ? exact : near;
}

function cornersOf(grid: Grid, nodes: readonly number[]): Point[] {
  return nodes.filter((node, i) => node - nodes[i - 1] !== nodes[i + 1] - node).map((node) => grid.pointOf(node));
}

/** Leaves out each corner that the walker can cut. */
function straighten(terrain: Terrain, walker: Box, corners: readonly Point[]): Point[] {
  let from = walker;
  return corners.filter((corner, index) => {
    const next = corners[index + 1];
    if (next && slide(terrain, from, next) === next) return false;
    from = moved(walker, corner);
    return true;
  });
}
