import { within } from '../../shared/geometry/torus.ts';
import { EPSILON, type Tracer } from '../../shared/geometry/tracks.ts';
import { hasInk, type LiveDrawing, type Point, type StampedFrame, type Stroke } from '../../shared/strokes.ts';
import { Mistake, nowhere } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { Body } from '../world/body.ts';
import type { World } from '../world/world.ts';
import { checkColor, defaultColor, isColor } from './colors.ts';
import { pointAt, pointOf, splitAtEdges } from './paths.ts';
import { Pen } from './pen.ts';
import { readDrawing, writeDrawing } from './saved-drawing.ts';
import { extend, type Line, Sheet } from './sheet.ts';

const colorOf = ({ traits: { color } }: Body): string => (color && isColor(color) ? color : defaultColor);

function frameFields(frame: StampedFrame | undefined): StampedFrame | undefined {
  if (!frame) return undefined;
  const { image, source, target, rotated, mirrored, angle } = frame;
  return { image, source, target, rotated, mirrored, angle };
}

/** The pens of a stage's actors, and the sheet that they share. */
export class Drawing implements Capability<'pen'>, Tracer, LiveDrawing {
  private sheet = new Sheet();
  /** By the slots of their actors. */
  private readonly pens = new Map<number, Pen>();
  /** The pens that have a stretch still to draw. */
  private readonly moving = new Set<Pen>();
  /** The actors that have gone over the limit, each with the place of its command. They fail once the queues are served. */
  private readonly overflows = new Map<ActorRecord, { file: string; line: number }>();

  readonly verbs = {
    penDown: this.verb((pen) => (pen.down = true)),
    penUp: this.verb((pen) => {
      pen.down = false;
      pen.endStroke();
    }),
    penColor: this.verb((pen, { args }) => {
      pen.color = checkColor('penColor', args[0] as string);
      if (pen.color !== pen.stroke?.color) pen.endStroke();
    }),
    penSize: this.verb((pen, { args }) => {
      pen.size = args[0] as number;
      if (pen.size !== pen.stroke?.size) pen.endStroke();
    }),
    beginFill: this.verb((pen, { args: [color], time }) => {
      if (pen.fill) throw new Mistake('beginFill: the last fill has not been ended; call endFill() first');
      if (color !== undefined) checkColor('beginFill', color as string);
      pen.endStroke();
      pen.fill = { color: color as string | undefined, points: [this.placeOf(pen, time)], outline: [] };
      this.sheet.points++;
    }),
    endFill: this.verb((pen) => {
      if (!pen.fill) throw new Mistake('endFill: no fill has been begun; call beginFill() before drawing the shape');
      pen.endStroke();
      pen.endFill(pen.fill);
    }),
    penStamp: this.verb((pen, { time }) => this.stamp(pen, time)),
    clearDrawing: { begin: ({ time }: Action) => this.clear(time) },
  };

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly lifecycle: ScriptLifecycle,
    private readonly mostPoints: number,
    private readonly frameOf: (record: ActorRecord, time: number) => StampedFrame | undefined,
  ) {
    world.tracks.tracer = this;
  }

  get strokes(): readonly Stroke[] {
    return this.sheet.strokes;
  }

  get open(): ReadonlySet<Stroke> {
    return this.sheet.open;
  }

  get bounds(): LiveDrawing['bounds'] {
    return this.sheet.bounds;
  }

  private get room(): number {
    return this.mostPoints - this.sheet.points;
  }

  tips(): Stroke[] {
    return [...this.moving].flatMap((pen) =>
      this.runsOf(pen).map((points) => ({ points, color: pen.color, size: pen.size, fill: null })),
    );
  }

  hasPen(slot: number): boolean {
    return this.pens.has(slot);
  }

  /** The strokes as they are now. Later moves do not change the result. */
  list(isWanted?: (owner: Body) => boolean): Stroke[] {
    return this.present()
      .strokes.filter((line) => hasInk(line) && (!isWanted || (line.owner && isWanted(line.owner))))
      .map(({ owner: _, ...stroke }) => stroke);
  }

  /** What its stamps show, for a save to embed. */
  sprites(): string[] {
    return this.sheet.strokes.flatMap(({ stamp }) => stamp?.sprite ?? []);
  }

  leave(slot: number): void {
    const pen = this.pens.get(slot);
    if (!pen || (!pen.down && !pen.fill)) return;
    this.draw(pen, Infinity);
    pen.follow();
    this.moving.add(pen);
  }

  cut(slot: number, time: number, x: number, y: number): void {
    const pen = this.pens.get(slot);
    if (!pen || !this.moving.has(pen)) return;
    const { torus } = this.world.tracks;
    pen.stoppedAt = pointAt(within(torus, 0, x), within(torus, 1, y));
    this.draw(pen, time, torus ? undefined : pen.stoppedAt);
    this.rest(pen);
  }

  resume(slot: number): void {
    const pen = this.pens.get(slot);
    if (!pen || (!pen.down && !pen.fill)) return;
    this.draw(pen, Infinity);
    this.start(pen, this.actions.now);
  }

  tick(): void {
    const { now, overdue } = this.actions;
    for (const pen of this.moving) {
      if (overdue || this.world.tracks.arrival(pen.body.slot) > now + EPSILON) continue;
      this.draw(pen, Infinity);
      this.rest(pen);
    }
    this.drained();
  }

  drained(): void {
    for (const [record, place] of this.overflows) {
      this.overflows.delete(record);
      if (!record.removed) this.lifecycle.fault(record, { ...place, message: this.fullMessage }, this.actions.now);
    }
  }

  close(slot: number, time: number): void {
    const pen = this.pens.get(slot);
    if (!pen) return;
    this.draw(pen, time);
    this.lift(pen);
    this.pens.delete(slot);
  }

  save(): Value {
    const { strokes, shown } = this.present();
    const pens = [...this.pens.values()].filter(({ body }) => !body.offstage);
    return writeDrawing(
      strokes,
      pens.map((pen) => {
        const { body, down, color, size } = pen;
        const path = this.moving.has(pen) ? pen.pathUntil(this.actions.now, this.room) : undefined;
        const grown = shown.get(pen) ?? [];
        const fill = pen.fill && {
          color: pen.fill.color,
          points: [...pen.fill.points],
          outline: [...pen.fill.outline.filter((line) => line !== pen.stroke || !grown.length), ...grown],
        };
        if (fill && path) pen.outlineFill(fill.points, path);
        const { tracks } = this.world;
        const share = tracks.share(body.slot, this.actions.now) * tracks.pieces(body.slot);
        const onCurve = !!path && tracks.wanders(body.slot) && Math.abs(share - Math.round(share)) > 1e-6;
        return { actor: body.id, down, color, size, fill, onCurve, stroke: grown.at(-1) ?? pen.stroke };
      }),
    );
  }

  restore(saved: Value): void {
    const { strokes, pens } = readDrawing(saved, this.mostPoints, this.lifecycle.records);
    for (const stroke of strokes) this.sheet.add(stroke);
    for (const { actor, ...state } of pens) {
      const pen = Object.assign(this.penOf(this.lifecycle.records.get(actor)!), state);
      if (pen.stroke) this.sheet.open.add(pen.stroke);
      this.sheet.points += pen.fill?.points.length ?? 0;
      if (pen.down || pen.fill) this.start(pen, this.actions.now);
    }
  }

  private get fullMessage(): string {
    return `the drawing is full: it may hold ${this.mostPoints} points (limits.drawing), and clearDrawing() empties it`;
  }

  /** A verb that changes a pen, once its path so far has been drawn as it was. */
  private verb(change: (pen: Pen, action: Action) => unknown): Verb {
    return {
      begin: (action) => {
        const pen = this.penOf(action.target);
        const wasDrawing = pen.down || !!pen.fill;
        this.draw(pen, action.time);
        change(pen, action);
        if (!pen.down && !pen.fill) this.rest(pen);
        else if (!wasDrawing) this.start(pen, action.time);
      },
    };
  }

  private penOf(body: Body): Pen {
    let pen = this.pens.get(body.slot);
    if (!pen) this.pens.set(body.slot, (pen = new Pen(body, this.world.tracks, this.sheet, colorOf(body))));
    return pen;
  }

  private placeOf({ body }: Pen, time: number): Point {
    const { tracks } = this.world;
    const { x, y } = pointOf(tracks, body.slot, time);
    return pointAt(within(tracks.torus, 0, x), within(tracks.torus, 1, y));
  }

  private start(pen: Pen, time: number): void {
    pen.startAt(time);
    this.moving.add(pen);
  }

  private rest(pen: Pen): void {
    pen.since = Infinity;
    this.moving.delete(pen);
  }

  private lift(pen: Pen): void {
    this.sheet.points -= pen.fill?.points.length ?? 0;
    pen.down = false;
    pen.fill = undefined;
    pen.endStroke();
    this.rest(pen);
  }

  private draw(pen: Pen, until: number, end?: Point): void {
    if (pen.drawUntil(until, this.room, end)) return;
    const record = pen.body as ActorRecord;
    const { file, line } = record.last ?? record.newest ?? nowhere;
    this.overflows.set(record, { file, line });
    this.lift(pen);
  }

  private stamp(pen: Pen, time: number): void {
    if (this.room < 1) throw new Mistake(`penStamp: ${this.fullMessage}`);
    const { name, slot, traits } = pen.body;
    const { sprite = traits.trigger ? 'zone' : traits.solid ? 'box' : 'arrow', width, height, scale, opacity } = traits;
    const stamp = { name, sprite, heading: this.world.tracks.heading(slot, time), width, height, scale, opacity };
    const frame = frameFields(this.frameOf(pen.body as ActorRecord, time));
    const color = traits.color ? colorOf(pen.body) : pen.color;
    this.sheet.add({
      points: [this.placeOf(pen, time)],
      color,
      size: 0,
      fill: null,
      stamp: frame ? { ...stamp, frame } : stamp,
      owner: pen.body,
    });
  }

  private clear(time: number): void {
    this.sheet = new Sheet();
    for (const pen of this.pens.values()) {
      pen.endStroke();
      pen.sheet = this.sheet;
      if (pen.down || pen.fill) this.start(pen, time);
      pen.fill &&= { color: pen.fill.color, points: [this.placeOf(pen, time)], outline: [] };
      if (pen.fill) this.sheet.points++;
    }
  }

  /** The lines that a pen has drawn and not yet put on the sheet. */
  private runsOf(pen: Pen): Point[][] {
    const path = pen.down && pen.pathUntil(this.actions.now, this.room);
    return path ? splitAtEdges(this.world.tracks.torus, path, this.room) : [];
  }

  /** The sheet's strokes with the tips joined on, and each pen's copied or new strokes among them. */
  private present(): { strokes: Line[]; shown: Map<Pen, Line[]> } {
    const copies = new Map([...this.sheet.open].map((line) => [line, { ...line, points: [...line.points] }]));
    const added: Line[] = [];
    const shown = new Map<Pen, Line[]>();
    for (const pen of this.pens.values()) {
      const own = pen.stroke ? [copies.get(pen.stroke)!] : [];
      this.runsOf(pen).forEach((run, index) => {
        if (index > 0 || !pen.continues(run)) {
          own.push({ points: [], color: pen.color, size: pen.size, fill: null, owner: pen.body });
          added.push(own.at(-1)!);
        }
        for (const point of run) extend(own.at(-1)!.points, point);
      });
      shown.set(pen, own);
    }
    return { strokes: [...this.sheet.strokes.map((line) => copies.get(line) ?? line), ...added], shown };
  }
}
