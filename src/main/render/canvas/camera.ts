import type { Actor, Stage } from '../../index.ts';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Edges = [left: number, top: number, right: number, bottom: number];

/** Without a level, the view shows at least this much around the actors. */
const MARGIN = 60;
const LEAST = 240;
/** A level is not shrunk below this to fit, when there is an actor to follow. */
const SMALLEST_ZOOM = 0.6;
/** The camera takes this many seconds of stage time to reach a script's new shot. */
const PAN = 0.5;

/** A script may ask for any zoom, and beyond these nothing could be made out. */
const scriptZoom = (zoom: number): number => Math.min(100, Math.max(0.01, zoom));

/** Which part of the world is in view. */
export class Camera {
  /** The point at the centre of the canvas. */
  x = 0;
  y = 0;
  /** CSS pixels for each unit. */
  zoom = 1;
  /** While true, the view frames the wrapped world, the level or the fields, or else everywhere that the actors have been or drawn. */
  fit = true;
  /** An actor to keep in the middle. By default, that of `cameraFollow`, or else the controlled one where the level does not fit. */
  follow: Actor | undefined;
  private seen: Edges | undefined;
  /** Where it was when the shot changed. */
  private pan: { x: number; y: number; zoom: number; since: number } | undefined;
  private since: number | undefined;

  /** @internal */
  aim(stage: Stage, width: number, height: number, fixed: Area | undefined): void {
    const since = stage.cameraShotSince;
    const { x, y, zoom } = this;
    if (this.since !== undefined && since !== this.since && since > 0) this.pan = { x, y, zoom, since };
    this.since = since;
    this.place(stage, width, height, fixed);
    const { pan } = this;
    if (!pan || !this.fit || stage.time >= pan.since + PAN) return void (this.pan = undefined);
    const done = (1 - Math.cos((Math.PI * (stage.time - pan.since)) / PAN)) / 2;
    for (const key of ['x', 'y', 'zoom'] as const) this[key] = pan[key] + (this[key] - pan[key]) * done;
  }

  private place(stage: Stage, width: number, height: number, fixed: Area | undefined): void {
    const shot = this.fit && !this.follow ? stage.cameraShot : undefined;
    const followed = [this.follow, shot?.actor, this.fit ? stage.controlled : undefined].find(
      (actor) => actor && !actor.removed,
    );
    if (shot && !fixed && !stage.level?.tiles.length && !stage.wrap) {
      [this.x, this.y, this.zoom] = [shot.actor.x, shot.actor.y, scriptZoom(shot.zoom ?? 1)];
      return;
    }
    if (!this.fit) {
      if (followed) [this.x, this.y] = [followed.x, followed.y];
      return;
    }
    const area = fixed ?? this.frame(stage);
    const whole = Math.min(width / area.width, height / area.height);
    this.zoom = followed ? Math.max(whole, this.follow || shot ? 1 : SMALLEST_ZOOM) : whole;
    if (shot?.zoom) this.zoom = scriptZoom(shot.zoom);
    const along = (start: number, size: number, view: number, wanted = 0): number =>
      view >= size - 1e-6 ? start + size / 2 : Math.min(start + size - view / 2, Math.max(start + view / 2, wanted));
    this.x = along(area.x, area.width, width / this.zoom, followed?.x);
    this.y = along(area.y, area.height, height / this.zoom, followed?.y);
  }

  private frame(stage: Stage): Area {
    const { level, actors, liveDrawing, wrap, fieldNames } = stage;
    if (wrap) return { x: 0, y: 0, ...wrap };
    if (level?.tiles.length) {
      const { left, top, columns, rows, tileWidth, tileHeight } = level;
      return { x: left * tileWidth, y: top * tileHeight, width: columns * tileWidth, height: rows * tileHeight };
    }
    if (fieldNames.length) {
      const side = (cells: 'columns' | 'rows'): number =>
        Math.max(...fieldNames.map((name) => stage.field(name)[cells] * stage.field(name).cellSize));
      return { x: 0, y: 0, width: side('columns'), height: side('rows') };
    }
    for (const { x, y } of actors) {
      const seen = (this.seen ??= [x, y, x, y]);
      this.seen = [Math.min(seen[0], x), Math.min(seen[1], y), Math.max(seen[2], x), Math.max(seen[3], y)];
    }
    const drawn = liveDrawing?.bounds;
    if (drawn) this.seen = drawn.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, this.seen?.[i] ?? edge)) as Edges;
    const [left, top, right, bottom] = this.seen ?? [0, 0, 0, 0];
    const [width, height] = [Math.max(LEAST, right - left + 2 * MARGIN), Math.max(LEAST, bottom - top + 2 * MARGIN)];
    return { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
  }
}
