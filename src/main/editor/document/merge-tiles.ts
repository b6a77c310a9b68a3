import type { Scene } from '../../index.ts';

export type DrawnLevel = Exclude<Scene['level'], string | undefined>;
type Tile = string | number;

/**
 * Merges two paintings of a level, tile by tile, even if either has made it grow. Returns the fields
 * that say where the tiles are. All three levels are written alike, as `map` or as `tiles`.
 */
export function mergeTiles(
  levels: readonly [base: DrawnLevel, ours: DrawnLevel, theirs: DrawnLevel],
  choose: (column: number, row: number, ours: Tile, theirs: Tile) => Tile,
): DrawnLevel {
  const empty = levels[0].tiles ? 0 : '.';
  const grids = levels.map(({ tiles, map = [], left = 0, top = 0 }) => {
    const rows: readonly (readonly Tile[])[] = tiles ?? map.map((line) => Array.from(line));
    const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
    // The left and top edges are negated, so that for every edge further out is greater.
    return { rows, left, top, edges: [-left, -top, left + width, top + rows.length] };
  });
  const outermost = (edge: number): number => Math.max(...grids.map(({ edges }) => edges[edge]));
  const edges = grids[0].edges.map((base, edge) => {
    const [ours, theirs] = [grids[1].edges[edge], grids[2].edges[edge]];
    return ours === base ? theirs : theirs === base ? ours : Math.max(ours, theirs);
  });
  const painted = new Map<string, Tile>();
  for (let y = -outermost(1), bottom = outermost(3); y < bottom; y++) {
    for (let x = -outermost(0), right = outermost(2); x < right; x++) {
      const [base, ours, theirs] = grids.map(({ rows, left, top }) => rows[y - top]?.[x - left] ?? empty);
      const tile = ours === base ? theirs : theirs === base || theirs === ours ? ours : choose(x, y, ours, theirs);
      if (tile === empty) continue;
      painted.set(`${x},${y}`, tile);
      [-x, -y, x + 1, y + 1].forEach((reach, edge) => (edges[edge] = Math.max(edges[edge], reach)));
    }
  }
  const [left, top] = [-edges[0] || 0, -edges[1] || 0];
  const rows = Array.from({ length: edges[3] - top }, (_, j) =>
    Array.from({ length: edges[2] - left }, (__, i) => painted.get(`${left + i},${top + j}`) ?? empty),
  );
  return {
    left: left || undefined,
    top: top || undefined,
    ...(levels[0].tiles ? { tiles: rows as number[][] } : { map: rows.map((row) => row.join('')) }),
  };
}
