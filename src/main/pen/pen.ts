import type { Tracks } from '../../shared/geometry/tracks.ts';
import type { Point } from '../../shared/strokes.ts';
import type { Body } from '../world/body.ts';
import { cornersOf, pointAt, pointOf, splitAtEdges } from './paths.ts';
import { extend, type Line, type Sheet } from './sheet.ts';

export interface Fill {
  readonly color: string | undefined;
  readonly points: Point[];
  /** The strokes that the pen has drawn since the fill was begun. */
  readonly outline: Line[];
}

/**
 * One actor's pen. The sheet holds its path up to the time `since`, when it was at the point `at`.
 * The rest is worked out from the actor's stretch, and goes on the sheet when the stretch ends or is
 * replaced, or the pen changes. So the points never depend on the ticks.
 */
export class Pen {
  down = false;
  size = 2;
  stroke: Line | undefined;
  fill: Fill | undefined;
  /** Infinity once all of the stretch is on the sheet. */
  since = Infinity;
  /** In the stretch's coordinates, which may lie beyond the edge of a world that wraps. Without it, wherever the stretch is at `since`. */
  at: Point | undefined;
  /** Where its stretch was cut short, until the next one begins. */
  stoppedAt: Point | undefined;
  /** A save caught it on a curve, so its last point is no corner. */
  onCurve = false;

  constructor(
    readonly body: Body,
    private readonly tracks: Tracks,
    public sheet: Sheet,
    public color: string,
  ) {}

  /** Takes up the actor's stretch from `time`, with nothing drawn on the way there. */
  startAt(time: number): void {
    this.since = time;
    this.at = this.stoppedAt = undefined;
  }

  /** The path from `at` to where the actor is at `until`, or to `end` if it stopped there. */
  pathUntil(until: number, most: number, end?: Point): Point[] | undefined {
    const { tracks, since, body } = this;
    if (since === Infinity) return undefined;
    const from = this.at ?? pointOf(tracks, body.slot, since);
    const time = Math.max(since, until);
    return [from, ...cornersOf(tracks, body.slot, since, time, most), end ?? pointOf(tracks, body.slot, time)];
  }

  /** Puts its path up to `until` on the sheet, if that takes no more than `room` points. Returns whether it did. */
  drawUntil(until: number, room: number, end?: Point): boolean {
    const path = this.pathUntil(until, room + 1, end);
    if (!path) return true;
    this.since = Math.max(this.since, until);
    this.at = path.at(-1);
    if (path.length === 2 && path[0].x === path[1].x && path[0].y === path[1].y) return true;
    const runs = this.down ? splitAtEdges(this.tracks.torus, path, room) : [];
    const inked = runs.reduce((sum, run) => sum + run.length, this.down && this.stroke ? -1 : 0);
    if (inked + (this.fill ? path.length - 1 : 0) > room) return false;
    if (this.onCurve && this.tracks.wanders(this.body.slot)) this.dropTip();
    this.onCurve = false;
    if (this.fill) this.sheet.points += this.outlineFill(this.fill.points, path);
    runs.forEach((run, index) => this.drawRun(run, index > 0));
    return true;
  }

  /** Its stretch is being replaced by one that starts where this one ended, or was stopped. */
  follow(): void {
    const { tracks, body } = this;
    this.at =
      this.stoppedAt ?? pointAt(tracks.position(body.slot, 0, Infinity), tracks.position(body.slot, 1, Infinity));
    this.stoppedAt = undefined;
    this.since = -Infinity;
  }

  endStroke(): void {
    if (this.stroke) this.sheet.open.delete(this.stroke);
    this.stroke = undefined;
    this.onCurve = false;
  }

  /** Paints the fill under its outline. One stroke that is the whole outline takes the fill itself. */
  endFill({ color = this.color, points, outline }: Fill): void {
    const { sheet } = this;
    this.fill = undefined;
    sheet.points -= points.length;
    if (points.length < 3) return;
    const [only] = outline;
    const isWhole =
      outline.length === 1 &&
      only.points.length === points.length &&
      only.points.every(({ x, y }, i) => x === points[i].x && y === points[i].y);
    if (isWhole) return void (sheet.raise(only).fill = color);
    sheet.add({ points, color, size: 0, fill: color, owner: this.body });
    for (const stroke of outline) sheet.raise(stroke);
  }

  /** Adds a path to the points of a fill, which is not cut at the edges of the world. Returns how many it added. */
  outlineFill(points: Point[], path: readonly Point[]): number {
    const last = points.at(-1)!;
    const [dx, dy] = this.tracks.torus && !this.onCurve ? [last.x - path[0].x, last.y - path[0].y] : [0, 0];
    return path.slice(1).reduce((added, { x, y }) => added + extend(points, pointAt(x + dx, y + dy)), 0);
  }

  /** Whether a run carries its stroke on. On a world that wraps, it may start on the far side. */
  continues(run: readonly Point[]): boolean {
    const last = this.stroke?.points.at(-1);
    const { torus } = this.tracks;
    return (
      !!last &&
      (!torus || (Math.abs(last.x - run[0].x) < torus.width / 2 && Math.abs(last.y - run[0].y) < torus.height / 2))
    );
  }

  private drawRun(run: Point[], crossed: boolean): void {
    if (crossed || !this.continues(run)) {
      this.endStroke();
      if (run.every(({ x, y }) => x === run[0].x && y === run[0].y)) return;
      this.stroke = this.sheet.add({
        points: [run[0]],
        color: this.color,
        size: this.size,
        fill: null,
        owner: this.body,
      });
      this.sheet.open.add(this.stroke);
      this.fill?.outline.push(this.stroke);
    }
    for (let i = 1; i < run.length; i++) this.sheet.extend(this.stroke!, run[i]);
  }

  private dropTip(): void {
    for (const points of [this.stroke?.points, this.tracks.torus ? undefined : this.fill?.points]) {
      if (!points || points.length < 2) continue;
      points.pop();
      this.sheet.points--;
    }
  }
}
