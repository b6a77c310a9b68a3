interface Point {
  readonly x: number;
  readonly y: number;
}

interface Stroke {
  readonly points: readonly Point[];
  readonly color: string;
  readonly size: number;
  readonly fill: string | null;
}

type Segment = readonly [Point, Point];

/** A line this near to another counts as lying on it. A curve's corners are a few degrees apart, and may fall anywhere. */
const NEAR = 1;
/** The side of a cell of the index, in a drawing of ordinary size. */
const CELL = 8;
/** A drawing is looked up in about this many cells at most, however long its lines are. */
const MOST_CELLS = 400_000;

const lengthOf = ([a, b]: Segment): number => Math.hypot(b.x - a.x, b.y - a.y);
const along = ([a, b]: Segment, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
const totalLength = (segments: readonly Segment[]): number => segments.reduce((sum, each) => sum + lengthOf(each), 0);

/** A dot is a segment of no length. One that is drawn twice is listed once. */
function segmentsOf(strokes: readonly Stroke[]): Segment[] {
  const all = strokes.flatMap(({ points }) =>
    points.length === 1 ? [[points[0], points[0]] as const] : points.slice(1).map((to, i) => [points[i], to] as const),
  );
  const key = (segment: Segment): string =>
    segment.map(({ x, y }) => `${Math.round(x * 8)},${Math.round(y * 8)}`).join();
  return [...new Map(all.map((segment) => [key(segment), segment])).values()];
}

/** The stretch of `segment`, as fractions of it, that lies in `other` grown by NEAR on every side. */
function overlap(segment: Segment, other: Segment): [number, number] {
  const length = lengthOf(other);
  const [start, end] = other;
  const [ux, uy] = length ? [(end.x - start.x) / length, (end.y - start.y) / length] : [1, 0];
  let [from, to] = [0, 1];
  for (const [dx, dy, most] of [
    [ux, uy, length + NEAR],
    [-uy, ux, NEAR],
  ]) {
    const [a, b] = segment.map(({ x, y }) => (x - start.x) * dx + (y - start.y) * dy);
    if (Math.abs(b - a) < 1e-9) {
      if (a < -NEAR || a > most) return [1, 0];
      continue;
    }
    const [enters, leaves] = [(-NEAR - a) / (b - a), (most - a) / (b - a)];
    from = Math.max(from, Math.min(enters, leaves));
    to = Math.min(to, Math.max(enters, leaves));
  }
  return [from, to];
}

/** The cells of a segment's points, which are taken a cell apart, and those within `reach` cells of them. */
function cellsOf(segment: Segment, cell: number, reach: number): Set<number> {
  const cells = new Set<number>();
  const steps = Math.ceil(lengthOf(segment) / (cell * 0.75)) || 1;
  for (let step = 0; step <= steps; step++) {
    const { x, y } = along(segment, step / steps);
    const [column, row] = [Math.floor(x / cell), Math.floor(y / cell)];
    for (let i = -reach; i <= reach; i++)
      for (let j = -reach; j <= reach; j++) cells.add((column + i) * 1_000_003 + row + j);
  }
  return cells;
}

/** The first stretch of `wanted` that no segment of `drawn` covers. */
function firstGap(wanted: readonly Segment[], drawn: readonly Segment[]): Segment | undefined {
  const cell = Math.max(CELL, (totalLength(wanted) + totalLength(drawn)) / MOST_CELLS);
  if (!Number.isFinite(cell)) return wanted.find((segment) => !Number.isFinite(lengthOf(segment) * MOST_CELLS));
  const index = new Map<number, Segment[]>();
  for (const segment of drawn)
    for (const key of cellsOf(segment, cell, 0)) (index.get(key) ?? index.set(key, []).get(key)!).push(segment);
  for (const segment of wanted) {
    const near = new Set([...cellsOf(segment, cell, 1)].flatMap((key) => index.get(key) ?? []));
    const stretches = [...near].map((other) => overlap(segment, other)).filter(([from, to]) => from <= to);
    if (!stretches.length) return segment;
    let reached = 0;
    for (const [from, to] of [...stretches.sort((a, b) => a[0] - b[0]), [1, 1]]) {
      if (from > reached + 1e-9) return widened(segment, reached, from);
      reached = Math.max(reached, to);
    }
  }
  return undefined;
}

/** A gap, without what the allowance for nearness took from its ends. */
function widened(segment: Segment, from: number, to: number): Segment {
  const slack = NEAR / lengthOf(segment);
  return [along(segment, Math.max(0, from - slack)), along(segment, Math.min(1, to + slack))];
}

export interface Difference {
  readonly kind: 'missing' | 'extra';
  readonly segment: Segment;
}

/** Compares where the ink is, whatever the order, direction and division of the strokes. */
export function compareLines(drawing: readonly Stroke[], model: readonly Stroke[]): Difference | undefined {
  const [own, wanted] = [segmentsOf(drawing), segmentsOf(model)];
  const missing = firstGap(wanted, own);
  if (missing) return { kind: 'missing', segment: missing };
  const extra = firstGap(own, wanted);
  return extra && { kind: 'extra', segment: extra };
}

/** Whether the lines of each colour, and the outlines of each fill, are the same. */
export function haveSameColors(drawing: readonly Stroke[], model: readonly Stroke[]): boolean {
  const paints = [({ size, color }: Stroke) => (size ? color : null), ({ fill }: Stroke) => fill];
  return paints.every((paintOf) => {
    const groups = new Map<string, [Stroke[], Stroke[]]>();
    for (const [side, strokes] of [drawing, model].entries()) {
      for (const stroke of strokes) {
        const paint = paintOf(stroke)?.toLowerCase();
        if (paint !== undefined)
          groups
            .set(paint, groups.get(paint) ?? [[], []])
            .get(paint)!
            [side].push(stroke);
      }
    }
    return [...groups.values()].every(([own, wanted]) => !compareLines(own, wanted));
  });
}
