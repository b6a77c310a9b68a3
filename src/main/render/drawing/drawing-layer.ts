import { hasInk, type LiveDrawing, type Point, type Stroke } from '../../../shared/strokes.ts';
import type { Area } from '../canvas/camera.ts';

type Context = CanvasRenderingContext2D;
/** Draws a stroke that is a stamp. */
type Stamper = (context: Context, stroke: Stroke) => void;

/** A picture reaches this share of the view past each edge, so that the camera can move a little. */
const MARGIN = 0.125;
/** When the camera has moved further, a new picture gets this many points a frame. Meanwhile the old one is stretched. */
const POINTS_A_FRAME = 4000;
/** A canvas takes much longer over one long path that crosses itself than over its pieces. */
const POINTS_A_PATH = 250;

function trace(context: Context, points: readonly Point[], from: number, to: number): void {
  context.beginPath();
  for (let i = from; i < to; i++) context.lineTo(points[i].x, points[i].y);
}

/** Paints the line through the points from the index `from` up to `to`. */
function paintLine(context: Context, { points, color, size }: Stroke, from: number, to: number): void {
  if (!size) return;
  context.strokeStyle = color;
  context.lineWidth = size;
  for (let start = from; start < to - 1; start += POINTS_A_PATH) {
    trace(context, points, start, Math.min(to, start + POINTS_A_PATH + 1));
    context.stroke();
  }
}

/** Part of the drawing as pixels, and how far it has been painted. */
class Picture {
  readonly context: Context;
  readonly area: Area;
  /** The index of the next stroke, and of the point in it. */
  private next = 0;
  private point = 0;
  /** The strokes that may still grow, with the index of the last point that was painted, and that point. */
  private readonly growing = new Map<Stroke, [number, Point]>();

  constructor(
    readonly strokes: readonly Stroke[],
    view: Area,
    /** Pixels for each unit. */
    readonly scale: number,
    spare: Picture | undefined,
  ) {
    const canvas = spare?.context.canvas ?? document.createElement('canvas');
    const [left, top] = [view.width, view.height].map((size) => Math.ceil(size * scale * MARGIN));
    canvas.width = Math.ceil(view.width * scale) + 2 * left;
    canvas.height = Math.ceil(view.height * scale) + 2 * top;
    const [x, y] = [view.x - left / scale, view.y - top / scale];
    this.area = { x, y, width: canvas.width / scale, height: canvas.height / scale };
    this.context = canvas.getContext('2d')!;
    this.context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    this.context.lineCap = this.context.lineJoin = 'round';
    this.context.textBaseline = 'middle';
  }

  suits({ x, y, width, height }: Area, scale: number): boolean {
    const { area } = this;
    const covers = x >= area.x && y >= area.y && x + width <= area.x + area.width && y + height <= area.y + area.height;
    return covers && scale === this.scale;
  }

  /** Paints about `most` more points, and returns whether that was all. */
  paint(open: ReadonlySet<Stroke>, stamp: Stamper, most: number): boolean {
    const { context, strokes, growing } = this;
    for (const [stroke, [index, last]] of growing) {
      const { points } = stroke;
      if (points.length > index && points.at(-1) !== last) {
        const fresh = [last, ...points.slice(index)];
        paintLine(context, { ...stroke, points: fresh }, 0, fresh.length);
        growing.set(stroke, [points.length - 1, points.at(-1)!]);
      }
      if (!open.has(stroke)) growing.delete(stroke);
    }
    for (let left = most; this.next < strokes.length; this.next++, this.point = 0) {
      if (left <= 0) return false;
      const stroke = strokes[this.next];
      const { points, fill } = stroke;
      if (stroke.stamp) stamp(context, stroke);
      else if (fill && !this.point && hasInk(stroke)) {
        context.fillStyle = fill;
        trace(context, points, 0, points.length);
        context.fill();
      }
      const end = Math.min(points.length, this.point + left + 1);
      paintLine(context, stroke, this.point, end);
      left -= end - this.point + 1;
      this.point = end - 1;
      if (end < points.length) return false;
      if (open.has(stroke)) growing.set(stroke, [end - 1, points[end - 1]]);
    }
    return true;
  }
}

/** Keeps the pens' drawing as a picture, so that a frame paints only what is new. */
export class DrawingLayer {
  private shown: Picture | undefined;
  /** The picture that is being made for where the camera is now. */
  private coming: Picture | undefined;
  private spare: Picture | undefined;
  private isStale = false;
  private nextFrame = 0;

  constructor(
    private readonly stamp: Stamper,
    /** Draws the stage again, if no frame loop will. */
    private readonly redraw: () => void,
  ) {}

  /** Has the picture made again, since an image that a stamp may show has loaded. */
  refresh(): void {
    this.isStale = true;
  }

  /** Draws in the world's coordinates. `scale` is pixels for each unit. */
  draw(context: Context, drawing: LiveDrawing, view: Area, scale: number): void {
    const { strokes, open } = drawing;
    if (this.shown?.strokes !== strokes) {
      this.shown = new Picture(strokes, view, scale, this.shown);
      this.coming = undefined;
    } else if (!this.coming && (this.isStale || !this.shown.suits(view, scale))) {
      this.coming = new Picture(strokes, view, scale, this.spare);
      this.isStale = false;
    }
    if (this.coming?.paint(open, this.stamp, POINTS_A_FRAME))
      [this.shown, this.spare, this.coming] = [this.coming, this.shown, undefined];
    this.shown.paint(open, this.stamp, Infinity);

    const { area } = this.shown;
    // A picture that is moved by whole pixels stays sharp.
    const snap = (at: number, edge: number): number => edge + Math.round((at - edge) * scale) / scale;
    context.save();
    context.imageSmoothingEnabled = true;
    context.drawImage(this.shown.context.canvas, snap(area.x, view.x), snap(area.y, view.y), area.width, area.height);
    context.lineCap = context.lineJoin = 'round';
    for (const tip of drawing.tips()) paintLine(context, tip, 0, tip.points.length);
    context.restore();
    cancelAnimationFrame(this.nextFrame);
    if (this.coming || !this.shown.suits(view, scale)) this.nextFrame = requestAnimationFrame(this.redraw);
  }
}
