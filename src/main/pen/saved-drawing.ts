import { check, checkParameter, type TypeName } from '../../shared/parameters.ts';
import { hasInk, type Point, type Stamp } from '../../shared/strokes.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, type Fields, type Value } from '../../shared/values/values.ts';
import type { Body } from '../world/body.ts';
import { checkColor } from './colors.ts';
import type { Pen } from './pen.ts';
import type { Line } from './sheet.ts';

const VERSION = 1;

type PenState = Pick<Pen, 'down' | 'color' | 'size' | 'stroke' | 'fill' | 'onCurve'> & { actor: number };

const stampFields: Record<Exclude<keyof Stamp, 'frame'>, TypeName> = {
  name: 'string',
  sprite: 'sprite',
  heading: 'number',
  width: 'amount',
  height: 'amount',
  scale: 'amount',
  opacity: 'fraction',
};

const flatten = (points: readonly Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);

/** In a save, points are a flat list of numbers, and a pen names its strokes by their indexes. */
export function writeDrawing(all: readonly Line[], pens: readonly PenState[]): Value {
  const strokes = all.filter(hasInk);
  if (!strokes.length && !pens.length) return undefined;
  const indexes = new Map(strokes.map((stroke, index) => [stroke, index]));
  return {
    version: VERSION,
    strokes: strokes.map(({ points, color, size, fill, stamp, owner }) => ({
      points: flatten(points),
      color,
      size,
      fill,
      stamp,
      owner: owner && BigInt(owner.id),
    })),
    pens: pens.map(({ actor, stroke, fill, ...state }) => ({
      ...state,
      actor: BigInt(actor),
      stroke: stroke && indexes.get(stroke),
      fill: fill && {
        color: fill.color,
        points: flatten(fill.points),
        outline: fill.outline.flatMap((line) => indexes.get(line) ?? []),
      },
    })),
  } as unknown as Value;
}

function field<T>(owner: string, record: unknown, name: string, type: TypeName, optional = false): T {
  const value = (record as Fields | null)?.[name];
  // A list is not searched for foreign values, since each of its items is checked in turn.
  if (type === 'list' && Array.isArray(value)) return value as T;
  return checkParameter(owner, { name, type, optional }, value) as T;
}

function colorIn(owner: string, record: unknown, name: string): string | undefined {
  const color = field<string | undefined>(owner, record, name, 'string', true);
  return color === undefined ? undefined : checkColor(owner, color);
}

function stampIn(owner: string, saved: Value): Stamp {
  const fields = (record: unknown, types: Record<string, TypeName>): object =>
    Object.fromEntries(Object.entries(types).map(([name, type]) => [name, field(owner, record, name, type)]));
  const stamp = fields(saved, stampFields) as Stamp;
  const frame = field<Fields | undefined>(owner, saved, 'frame', 'record', true);
  if (!frame) return stamp;
  const [source, target] = [frame.source, frame.target].map((part) =>
    fields(part, { x: 'number', y: 'number', width: 'amount', height: 'amount' }),
  );
  const rest = fields(frame, { image: 'string', rotated: 'boolean', mirrored: 'boolean', angle: 'number' });
  return { ...stamp, frame: { ...rest, source, target } as Stamp['frame'] };
}

/** Checks what `writeDrawing` gave, which may have been damaged since. */
export function readDrawing(
  saved: Value,
  mostPoints: number,
  actors: ReadonlyMap<number, Body>,
): { strokes: Line[]; pens: PenState[] } {
  const version = (saved as Fields | null)?.version;
  if (version !== VERSION) throw new Mistake(`this release reads drawings of version 1, got ${describe(version)}`);
  let count = 0;
  const pointsIn = (owner: string, record: unknown): Point[] => {
    const numbers = field<number[]>(owner, record, 'points', 'list');
    if ((count += numbers.length / 2) > mostPoints * 2)
      throw new Mistake(`the drawing may hold ${mostPoints} points (limits.drawing)`);
    if (!numbers.length || numbers.length % 2 || !numbers.every(Number.isFinite))
      throw new Mistake(`${owner}: points must be pairs of numbers`);
    return Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
  };
  const strokes = field<Fields[]>('drawing', saved, 'strokes', 'list').map((stroke, index): Line => {
    const owner = `strokes[${index}]`;
    const line: Line = {
      points: pointsIn(owner, stroke),
      color: checkColor(owner, field(owner, stroke, 'color', 'string')),
      size: field(owner, stroke, 'size', 'amount'),
      fill: colorIn(owner, stroke, 'fill') ?? null,
      owner: actors.get(Number(field(owner, stroke, 'owner', 'actor', true))),
    };
    return stroke.stamp ? { ...line, stamp: stampIn(owner, stroke.stamp) } : line;
  });
  const pens = field<Fields[]>('drawing', saved, 'pens', 'list').map((pen, index): PenState => {
    const owner = `pens[${index}]`;
    const strokeAt = (at: unknown): Line => {
      check(owner, 'stroke', 'integer', at);
      if (!strokes[at as number]) throw new Mistake(`${owner}: there is no stroke ${describe(at)}`);
      return strokes[at as number];
    };
    return {
      actor: Number(field(owner, pen, 'actor', 'actor')),
      down: field(owner, pen, 'down', 'boolean'),
      onCurve: field(owner, pen, 'onCurve', 'boolean'),
      color: checkColor(owner, field(owner, pen, 'color', 'string')),
      size: field(owner, pen, 'size', 'positive'),
      stroke: pen.stroke === undefined ? undefined : strokeAt(pen.stroke),
      fill: pen.fill
        ? {
            color: colorIn(owner, pen.fill, 'color'),
            points: pointsIn(owner, pen.fill),
            outline: field<unknown[]>(owner, pen.fill, 'outline', 'list').map(strokeAt),
          }
        : undefined,
    };
  });
  return { strokes, pens };
}
