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
/** A drawing is filed in about this many cells at most, however long its lines are. */
const MOST_CELLS = 1_000_000;
const LONGEST = 1e12;

const lengthOf = ([a, b]: Segment): number => Math.hypot(b.x - a.x, b.y - a.y);
const along = ([a, b]: Segment, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** By a key that both directions share. A dot is a segment of no length. */
function segmentsOf(strokes: readonly Stroke[]): Map<string, Segment> {
  const all = strokes.flatMap(({ points }) =>
    points.length === 1 ? [[points[0], points[0]] as const] : points.slice(1).map((to, i) => [points[i], to] as const),
  );
  const ends = (segment: Segment): string[] => segment.map(({ x, y }) => `${Math.round(x * 8)},${Math.round(y * 8)}`);
  return new Map(all.map((segment) => [ends(segment).sort().join(), segment]));
}

/** The fractions of the way from `a` to `b` at which a value is first and last between -NEAR and `most`. */
function within(a: number, b: number, most: number): [number, number] {
  if (Math.abs(b - a) < 1e-9) return a < -NEAR || a > most ? [1, 0] : [0, 1];
  const low = (-NEAR - a) / (b - a);
  const high = (most - a) / (b - a);
  return [Math.min(low, high), Math.max(low, high)];
}

/** The stretch of a segment, as fractions of it, that lies in another grown by NEAR on every side. */
function overlap([a, b]: Segment, [start, end]: Segment): [number, number] {
  const length = Math.sqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2);
  const ux = length ? (end.x - start.x) / length : 1;
  const uy = length ? (end.y - start.y) / length : 0;
  const forward = ({ x, y }: Point): number => (x - start.x) * ux + (y - start.y) * uy;
  const aside = ({ x, y }: Point): number => (y - start.y) * ux - (x - start.x) * uy;
  const lengthwise = within(forward(a), forward(b), length + NEAR);
  const across = within(aside(a), aside(b), NEAR);
  return [Math.max(0, lengthwise[0], across[0]), Math.min(1, lengthwise[1], across[1])];
}

/** Returns the function that lists, in several lists, at least the segments that pass near a point. */
function indexOf(segments: readonly Segment[]): (point: Point) => Segment[][] {
  const lengthInAll = segments.reduce((sum, each) => sum + Math.min(lengthOf(each), LONGEST), 0);
  const cell = Math.max(CELL, lengthInAll / MOST_CELLS);
  const keyOf = ({ x, y }: Point, i = 0, j = 0): number =>
    (Math.floor(x / cell) + i) * 1_000_003 + Math.floor(y / cell) + j;
  const cells = new Map<number, Segment[]>();
  for (const segment of segments) {
    const steps = Math.ceil(Math.min(lengthOf(segment), LONGEST) / cell) || 1;
    const keys = Array.from({ length: steps + 1 }, (_, step) => keyOf(along(segment, step / steps)));
    for (const key of new Set(keys)) (cells.get(key) ?? cells.set(key, []).get(key)!).push(segment);
  }
  return (point) => [0, -1, 1].flatMap((i) => [0, -1, 1].map((j) => cells.get(keyOf(point, i, j)) ?? []));
}

/** How far along a segment, as a fraction of it, one of the others covers it from `start`. -1 if none covers that point. */
function reach(segment: Segment, start: number, others: readonly Segment[][]): number {
  let furthest = -1;
  for (const list of others) {
    for (const other of list) {
      const [from, to] = overlap(segment, other);
      if (from <= start + 1e-9 && from <= to && to > furthest) furthest = to;
      if (furthest === 1) return 1;
    }
  }
  return furthest;
}

/** The first stretch of `wanted` that no segment of `drawn` covers. */
function firstGap(wanted: Map<string, Segment>, drawn: Map<string, Segment>): Segment | undefined {
  const all = [...drawn.values()];
  let near: ReturnType<typeof indexOf> | undefined;
  for (const [key, segment] of wanted) {
    if (drawn.has(key)) continue;
    near ??= indexOf(all);
    for (let reached = 0; reached < 1;) {
      const further = reach(segment, reached, near(along(segment, reached)));
      if (further <= reached) {
        const resumes = all
          .map((other) => overlap(segment, other))
          .filter(([from, to]) => from > reached && from <= to);
        return widened(
          segment,
          reached,
          resumes.reduce((first, [from]) => Math.min(first, from), 1),
        );
      }
      reached = further;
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
