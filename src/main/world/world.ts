import { type ActorSpec, defaultSpeed, defaultTurnSpeed } from '../../shared/actor-spec.ts';
import type { BatchWriter } from '../../shared/protocol/batch.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { News } from '../../shared/protocol/messages.ts';
import { TRACK_SIZE, Tracks } from '../../shared/geometry/tracks.ts';
import { setField, type Value } from '../../shared/values/values.ts';
import type { Body } from './body.ts';
import type { StageLevel } from './scenery.ts';

/**
 * The actors, level and keys. Every change is written at once to each subscriber's news, so a
 * worker's mirror is right whenever it next runs. Whoever else changes a track calls `moved`.
 */
export class World {
  readonly tracks = new Tracks();
  readonly bySlot: (Body | undefined)[] = [];
  readonly keys = new Set<string>();
  readonly declarations = new Map<string, Declaration>();
  level: StageLevel | undefined;
  /** Grows whenever a tile, a solid or a trigger changes. */
  layout = 0;
  onMoved: ((body: Body) => void) | undefined;
  private readonly freeSlots: number[] = [];
  private subscribers: BatchWriter[] = [];

  /** Writes all that there is to `news`, and from then on every change. */
  subscribe(news: BatchWriter): void {
    const bodies = this.bySlot.filter((body) => body !== undefined).sort((a, b) => a.serial - b.serial);
    for (const body of bodies) {
      this.writeBody(news, body, 0, 0, 0, 0, 0);
      this.writeTrack(news, body);
    }
    for (const declaration of this.declarations.values()) news.number(News.declaration).value(declaration);
    if (this.level) this.writeLevel(news);
    for (const key of this.keys) news.number(News.key).value(key).value(true);
    this.subscribers.push(news);
  }

  unsubscribe(news: BatchWriter): void {
    this.subscribers = this.subscribers.filter((other) => other !== news);
  }

  add(body: Body, spec: ActorSpec): void {
    const slot = (body.slot = this.freeSlots.pop() ?? this.bySlot.length);
    this.bySlot[slot] = body;
    const { x = 0, y = 0, heading = 0, speed = defaultSpeed, turnSpeed = defaultTurnSpeed } = spec;
    this.tracks.open(slot, x, y, heading, speed, turnSpeed);
    for (let i = 0; i < this.subscribers.length; i++)
      this.writeBody(this.subscribers[i], body, x, y, heading, speed, turnSpeed);
  }

  declare(declaration: Declaration): void {
    this.declarations.set(declaration.name, declaration);
    for (const news of this.subscribers) news.number(News.declaration).value(declaration);
  }

  /** Returns its last x, y, heading, speed and turn speed. */
  remove(body: Body, time: number): Float64Array {
    const { tracks } = this;
    const { slot } = body;
    const remains = Float64Array.of(
      tracks.position(slot, 0, time),
      tracks.position(slot, 1, time),
      tracks.heading(slot, time),
      tracks.speed(slot),
      tracks.turnSpeed(slot),
    );
    for (const news of this.subscribers) news.number(News.removed).number(slot).range(remains, 0, remains.length);
    this.bySlot[body.slot] = undefined;
    this.freeSlots.push(body.slot);
    body.slot = -1;
    return remains;
  }

  moved(body: Body): void {
    for (const news of this.subscribers) this.writeTrack(news, body);
    this.onMoved?.(body);
  }

  /** Starts a straight move at an even pace. */
  glide(body: Body, x: number, y: number, start: number, end: number): void {
    this.tracks.glide(body.slot, x, y, start, end);
    this.writeStretch(News.glide, body.slot, x, y, start, end);
    this.onMoved?.(body);
  }

  spin({ slot }: Body, to: number, degrees: number, start: number, end: number): void {
    this.tracks.spin(slot, to, degrees, start, end);
    this.writeStretch(News.spin, slot, to, degrees, start, end);
  }

  /** `undefined` deletes the prop. */
  setProp(body: Body, key: string, value: Value): void {
    if (value === undefined) delete body.props?.[key];
    else setField((body.props ??= {}), key, value);
    if (body.slot < 0) return;
    for (const news of this.subscribers) news.number(News.prop).number(body.slot).value(key).value(value);
  }

  setLook(body: Body, field: string, value: unknown): void {
    Object.assign(body, { [field]: value });
    for (const news of this.subscribers) news.number(News.look).number(body.slot).value(field).value(value);
  }

  setLevel(level: StageLevel): void {
    this.layout++;
    this.level = level;
    for (const news of this.subscribers) this.writeLevel(news);
  }

  setTile(index: number, tile: number): void {
    this.layout++;
    this.level!.tiles[index] = tile;
    for (const news of this.subscribers) news.number(News.tile).number(index).number(tile);
  }

  /** Returns whether that changed anything. */
  setKey(key: string, down: boolean): boolean {
    if (this.keys.has(key) === down) return false;
    if (down) this.keys.add(key);
    else this.keys.delete(key);
    for (const news of this.subscribers) news.number(News.key).value(key).value(down);
    return true;
  }

  private writeStretch(kind: number, slot: number, a: number, b: number, start: number, end: number): void {
    for (let i = 0; i < this.subscribers.length; i++) this.subscribers[i].number(kind).five(slot, a, b, start, end);
  }

  private writeBody(
    news: BatchWriter,
    body: Body,
    x: number,
    y: number,
    heading: number,
    speed: number,
    turnSpeed: number,
  ): void {
    news
      .five(News.actor, body.id, body.slot, body.serial, news.tag(body.facts()))
      .five(x, y, heading, speed, turnSpeed);
  }

  private writeTrack(news: BatchWriter, { slot }: Body): void {
    news
      .number(News.track)
      .number(slot)
      .range(this.tracks.data, slot * TRACK_SIZE, TRACK_SIZE);
  }

  /** Tiles set before the batch leaves show in it early, and their own news then repeats them. */
  private writeLevel(news: BatchWriter): void {
    const { left, top, columns, rows, tileWidth, tileHeight, tiles } = this.level!;
    news.number(News.level).value({ left, top, columns, rows, tileWidth, tileHeight, tiles });
  }
}
