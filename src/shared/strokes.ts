import type { Rectangle } from './sheet.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The frame of a sprite sheet that a stamp shows, as `stage.frameOf` describes one. */
export interface StampedFrame {
  readonly image: string;
  readonly source: Rectangle;
  readonly target: Rectangle;
  readonly rotated: boolean;
  readonly mirrored: boolean;
  readonly angle: number;
}

/** How an actor looked when `penStamp` copied it. */
export interface Stamp {
  readonly name: string;
  readonly sprite: string | readonly string[];
  readonly heading: number;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly opacity: number;
  readonly frame?: StampedFrame;
}

/** One unbroken line in one colour and size, a filled shape, or a stamp. */
export interface Stroke {
  /** Its corners. A curve has a point every few degrees, and a stamp has one point. */
  readonly points: readonly Point[];
  /** A CSS colour. */
  readonly color: string;
  /** The width of the line. It is 0 for a stamp, and for a fill whose outline is in other strokes. */
  readonly size: number;
  /** The colour inside it, or null. */
  readonly fill: string | null;
  readonly stamp?: Stamp;
}

/** The drawing in a form that a renderer can follow without reading all of it again. Nothing is copied. */
export interface LiveDrawing {
  /** Strokes are only ever added, until the drawing is cleared and this is another list. */
  readonly strokes: readonly Stroke[];
  /** Those that pens are still drawing. They gain points, and their last point may move further along its line. */
  readonly open: ReadonlySet<Stroke>;
  /** The left, top, right and bottom of `strokes`. */
  readonly bounds: readonly [number, number, number, number] | undefined;
  /** What the moves under way have drawn so far, which is not in `strokes` yet. */
  tips(): Stroke[];
  /** Whether the actor in this slot has used its pen. */
  hasPen(slot: number): boolean;
}

/** Whether a stroke shows anything. */
export const hasInk = ({ points, size, fill, stamp }: Stroke): boolean =>
  !!stamp || (points.length > 1 && (size > 0 || fill !== null));
