import { type FieldName, initialTraits, type Motion, withTrait } from '../../shared/actor-fields.ts';
import { defaultName } from '../../shared/actor-spec.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { type Torus, within } from '../../shared/geometry/torus.ts';
import { Tracks } from '../../shared/geometry/tracks.ts';
import { countBranches } from '../../shared/props/edit-planner.ts';
import type { Change, Edit, Store } from '../../shared/props/prop-tree.ts';
import type { BatchWriter, Message } from '../../shared/protocol/batch.ts';
import { News } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Body, Sample } from './body.ts';
import { Model } from './model.ts';
import type { StageLevel } from './scenery.ts';
import { type Pointer, restingPointer } from '../../shared/pointer.ts';
import { checkTile } from '../../shared/geometry/level.ts';
import { paint } from './paint.ts';

const STORES: readonly Store[] = ['props', 'properties'];

/**
 * The actors, level and keys. Every change is written at once to each subscriber's news, so a
 * worker's mirror is right whenever it next runs. Whoever else changes a track calls `moved`.
 */
export class World {
  readonly tracks: Tracks;
  readonly bySlot: (Body | undefined)[] = [];
  readonly keys = new Set<string>();
  readonly declarations = new Map<string, Declaration>();
  pointer = restingPointer;
  readonly model = new Model((message, ...fields) => this.tell(message, ...fields));
  level: StageLevel | undefined;
  /** Grows whenever a tile, a solid or a trigger changes. */
  layout = 0;
  /** How many edits of props there have been. */
  edits = 0;
  onMoved: ((body: Body) => void) | undefined;
  /** Hears that a solid actor, or the solid tile with this index, has come or gone. */
  onBarrier: ((barrier: Body | number, closed: boolean) => void) | undefined;
  private readonly freeSlots: number[] = [];
  private subscribers: BatchWriter[] = [];
  /** The ids of the host's lists and records count down, and those of scripts are above 0. */
  lastBranchId = 0;

  constructor(torus: Torus | undefined) {
    this.tracks = new Tracks(torus);
  }

  /** Writes all that there is to `news`, and from then on every change. */
  subscribe(news: BatchWriter): void {
    const bodies = this.bySlot.filter((body) => body !== undefined).sort((a, b) => a.serial - b.serial);
    for (const body of bodies) {
      introduce(news, body);
      news.write(News.track, body.slot, ...this.tracks.copy(body.slot));
    }
    for (const declaration of this.declarations.values()) news.write(News.declaration, declaration);
    if (this.level) this.writeLevel(news);
    for (const key of this.keys) news.write(News.key, key, true);
    news.write(News.pointer, this.pointer.x, this.pointer.y, this.pointer.down);
    this.model.introduce((message, ...fields) => news.write(message, ...fields));
    this.subscribers.push(news);
  }

  unsubscribe(news: BatchWriter): void {
    this.subscribers = this.subscribers.filter((other) => other !== news);
  }

  add(body: Body, { x, y, heading, speed, turnSpeed }: Motion): void {
    const slot = (body.slot = this.freeSlots.pop() ?? this.bySlot.length);
    this.bySlot[slot] = body;
    this.tracks.open(slot, x, y, heading, speed, turnSpeed);
    for (const news of this.subscribers) {
      introduce(news, body);
      news.write(News.rest, slot, x, y, heading, speed, turnSpeed);
    }
  }

  remove(body: Body, time: number): void {
    const { tracks, bySlot, freeSlots } = this;
    const { slot } = body;
    tracks.tracer?.close(slot, time);
    body.lastMotion = {
      x: tracks.position(slot, 0, time),
      y: tracks.position(slot, 1, time),
      heading: tracks.heading(slot, time),
      speed: tracks.speed(slot),
      turnSpeed: tracks.turnSpeed(slot),
    };
    this.tell(News.removed, slot, body.lastMotion);
    bySlot[slot] = undefined;
    body.slot = -1;
    if (freeSlots.push(slot) < bySlot.length) return;
    bySlot.length = freeSlots.length = 0;
    tracks.clear();
  }

  declare(declaration: Declaration): void {
    this.declarations.set(declaration.name, declaration);
    this.tell(News.declaration, declaration);
  }

  moved(body: Body): void {
    if (this.subscribers.length) this.tell(News.track, body.slot, ...this.tracks.copy(body.slot));
    this.onMoved?.(body);
  }

  /** Starts a straight move at an even pace. */
  glide(body: Body, x: number, y: number, start: number, end: number): void {
    this.tracks.glide(body.slot, x, y, start, end);
    for (const news of this.subscribers) news.write(News.glide, body.slot, x, y, start, end);
    this.onMoved?.(body);
  }

  spin({ slot }: Body, to: number, degrees: number, start: number, end: number): void {
    this.tracks.spin(slot, to, degrees, start, end);
    for (const news of this.subscribers) news.write(News.spin, slot, to, degrees, start, end);
  }

  /** Rests at a point, whatever the time. */
  place(body: Body, x: number, y: number): void {
    const { torus } = this.tracks;
    this.glide(body, within(torus, 0, x), within(torus, 1, y), -Infinity, -Infinity);
  }

  /** Ends a move early, at the point that it had reached at `time`. */
  stop(body: Body, time: number, x: number, y: number): void {
    this.tracks.tracer?.cut(body.slot, time, x, y);
    this.place(body, x, y);
  }

  /** Rests at a heading, whatever the time. */
  face(body: Body, heading: number): void {
    this.spin(body, heading, 0, -Infinity, -Infinity);
  }

  setTrait(body: Body, name: FieldName, value: unknown): void {
    body.traits = withTrait(body.traits, name, value);
    this.tell(News.trait, body.slot, name, body.traits[name as keyof Body['traits']]);
  }

  setStatus(body: Body, status: Partial<Pick<Body, 'walking' | 'takenOver'>>): void {
    Object.assign(body, status);
    if (body.slot >= 0) this.tell(News.status, body.slot, body.walking, body.takenOver === 'scripts');
  }

  setSample(body: Body, command: number, sample: Sample): void {
    (body.samples ??= new Map()).set(command, sample);
    this.tell(News.sample, body.slot, command, sample.value, sample.failed);
  }

  setComponents(body: Body, names: readonly string[]): void {
    body.components = names;
    this.tell(News.components, body.slot, names);
  }

  /** Returns what the edit changed, if it still applied. `accept` may throw, and then nothing has changed. */
  edit(body: Body, store: Store, edit: Edit, accept?: () => void): Change | undefined {
    const change = body.tree(store).apply(edit);
    if (!change) return undefined;
    try {
      accept?.();
    } catch (error) {
      change.undo();
      throw error;
    }
    this.edits++;
    if (body.slot >= 0) this.tell(News.edit, body.slot, store, ...edit);
    return change;
  }

  /** Sets one prop or property to a checked value. `undefined` deletes it. */
  setProp(body: Body, store: Store, key: string, value: Value): void {
    const kind = value === undefined ? 'delete' : 'set';
    this.edit(body, store, [
      kind,
      body.tree(store).root.id,
      key,
      value,
      this.claimBranchIds(countBranches(value)),
      undefined,
    ]);
  }

  /** Returns the first of this many ids for lists and records that the host puts in props. */
  claimBranchIds(count: number): number {
    return (this.lastBranchId -= count);
  }

  setLevel(level: StageLevel): void {
    this.layout++;
    this.level = level;
    for (const news of this.subscribers) this.writeLevel(news);
  }

  setTile(col: number, row: number, tile: number, art?: number, layer?: string): void {
    const index = checkTile(this.level, col, row, tile);
    if (art !== undefined) paint(this.level!, index, art, layer);
    this.layout++;
    if ((this.level!.tiles[index] === 1) !== (tile === 1)) this.onBarrier?.(index, tile === 1);
    this.level!.tiles[index] = tile;
    this.tell(News.tile, index, tile);
  }

  /** Returns whether that changed anything. */
  setKey(key: string, down: boolean): boolean {
    if (this.keys.has(key) === down) return false;
    if (down) this.keys.add(key);
    else this.keys.delete(key);
    this.tell(News.key, key, down);
    return true;
  }

  setPointer(pointer: Pointer): void {
    this.pointer = pointer;
    this.tell(News.pointer, pointer.x, pointer.y, pointer.down);
  }

  private tell<Fields extends readonly unknown[]>(message: Message<Fields>, ...fields: NoInfer<Fields>): void {
    for (const news of this.subscribers) news.write(message, ...fields);
  }

  /** Tiles set before the batch leaves show in it early, and their own news then repeats them. */
  private writeLevel(news: BatchWriter): void {
    const { left, top, columns, rows, tileWidth, tileHeight, tiles } = this.level!;
    news.write(News.level, { left, top, columns, rows, tileWidth, tileHeight, tiles });
  }
}

/** Writes all of a body but its motion. Defaults are left out, since cloning them is much of the cost of a spawn. */
export function introduce(news: BatchWriter, body: Body, slot = body.slot): void {
  const { id, serial, name, traits, offstage, components } = body;
  const given = name === defaultName(serial) ? undefined : name;
  news.write(News.actor, slot, id, serial, given, traits === initialTraits ? undefined : traits, offstage);
  for (const store of STORES) if (body[store]) news.write(News.tree, slot, store, body[store].data);
  if (components) news.write(News.components, slot, components);
  if (body.walking || body.takenOver) news.write(News.status, slot, body.walking, body.takenOver === 'scripts');
  body.samples?.forEach(({ value, failed }, command) => news.write(News.sample, slot, command, value, failed));
}
