import { type FieldName, handleFields, isMotion, type MotionField, type Traits } from '../../shared/actor-fields.ts';
import { type Level, tileAt } from '../../shared/geometry/level.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Mirror } from './mirror.ts';
import type { MirroredActor } from './mirrored-actor.ts';
import { PendingEdits } from './pending-edits.ts';
import { FieldWrites, Write } from './writes.ts';
import { PropHolds } from './prop-holds.ts';

export const fieldIndex = Object.fromEntries(handleFields.map((name, index) => [name, index]));
const { removed: REMOVED, heading: HEADING } = fieldIndex;
const MOVES = handleFields.map((name) => !['name', 'props', 'removed'].includes(name) && isMotion(name as FieldName));

/** The world as one realm sees it: the mirror, under that realm's own pending writes. Its parts are made on first use. */
export class View {
  /** Most realms write only to their own actor, and then no map is made. */
  private first: FieldWrites | undefined = undefined;
  private others: Map<MirroredActor, FieldWrites> | undefined = undefined;
  private newLevel: Write<Level> | undefined = undefined;
  /** By `col,row`. */
  private tiles: Map<string, Write<number>> | undefined = undefined;
  /** By a number that is the cell's alone among all the fields. */
  private cells: Map<number, Write<number>> | undefined = undefined;
  private pendingEdits: PendingEdits | undefined = undefined;
  private propHolds: PropHolds | undefined = undefined;

  constructor(readonly mirror: Mirror) {}

  get edits(): PendingEdits {
    return (this.pendingEdits ??= new PendingEdits(this.mirror));
  }

  get holds(): PropHolds {
    return (this.propHolds ??= new PropHolds(this.mirror));
  }

  /** Makes the trees of props hold this realm's pending edits, and no other's. Every use of a tree starts with this. */
  showProps(): void {
    if (this.pendingEdits) this.pendingEdits.show();
    else this.mirror.shown?.hide();
  }

  writeField(actor: MirroredActor, index: number, value: unknown): Write {
    return (this.writesTo(actor) ?? this.open(actor)).add(index, value);
  }

  /** A new level hides every tile that was set before it. */
  writeLevel(value: Level): Write {
    this.tiles = undefined;
    const retract = (write: Write): void => void (this.newLevel === write && (this.newLevel = undefined));
    return (this.newLevel = new Write(value, { retract }));
  }

  writeTile(col: number, row: number, value: number): Write {
    return writeAt((this.tiles ??= new Map()), `${col},${row}`, value);
  }

  writeCell(cell: number, value: number): Write {
    return writeAt((this.cells ??= new Map()), cell, value);
  }

  get hasCells(): boolean {
    return !!this.cells?.size;
  }

  /** What this realm has written to a field's cell, if that is still pending. */
  cell(cell: number): number | undefined {
    return this.cells?.size ? this.cells.get(cell)?.value : undefined;
  }

  exists(actor: MirroredActor): boolean {
    const removed = this.writesTo(actor)?.fields[REMOVED];
    return removed ? !removed.value : actor.slot >= 0;
  }

  /** The field with this index in `handleFields`, other than `props`. A removed actor keeps its last values. */
  field(actor: MirroredActor, index: number, time: number): Value {
    if (index === REMOVED) return !this.exists(actor);
    const write = this.writesTo(actor)?.fields[index];
    if (write) return write.value as Value;
    const { tracks } = this.mirror;
    if (index <= HEADING && actor.slot >= 0)
      return index === HEADING ? tracks.heading(actor.slot, time) : tracks.position(actor.slot, index, time);
    const name = handleFields[index];
    if (!MOVES[index]) return name === 'name' ? actor.name : (actor.traits[name as keyof Traits] as Value);
    if (actor.slot < 0) return actor.lastMotion?.[name as MotionField];
    return tracks.read(actor.slot, name as MotionField, time);
  }

  /** Whether this realm has made or changed the actor, in a way that the mirror and its indexes do not know yet. */
  touches(actor: MirroredActor): boolean {
    return !!this.writesTo(actor);
  }

  touchesOnly(actor: MirroredActor): boolean {
    return !this.others && (this.first?.actor ?? actor) === actor;
  }

  /** Those actors. */
  written(): MirroredActor[] {
    const first = this.first?.actor ? [this.first.actor] : [];
    return this.others ? [...first, ...this.others.keys()] : first;
  }

  /** Those actors, apart from the removed. */
  touched(): MirroredActor[] {
    return this.written().filter((actor) => this.exists(actor));
  }

  get level(): Level | undefined {
    return this.newLevel?.value ?? this.mirror.level;
  }

  /** While this and `level` stay the same, so do the tiles. NaN if the realm has set some that are still pending. */
  get tileEdition(): number {
    return this.tiles?.size ? NaN : this.mirror.tileEdits;
  }

  /** A field other than motion. */
  trait<Name extends keyof Traits>(actor: MirroredActor, name: Name): Traits[Name] {
    return this.touches(actor) ? (this.field(actor, fieldIndex[name], 0) as Traits[Name]) : actor.traits[name];
  }

  tile(col: number, row: number): number {
    return (this.tiles?.size ? this.tiles.get(`${col},${row}`)?.value : undefined) ?? tileAt(this.level, col, row);
  }

  noteRetracted(actor: MirroredActor, index: number, wasLast: boolean): void {
    if (wasLast && this.others?.delete(actor) && !this.others.size) this.others = undefined;
    // A spawn that was refused, or dropped with its script, leaves an actor that never was.
    if (index === REMOVED && !actor.serial) this.mirror.retire(actor);
  }

  private writesTo(actor: MirroredActor): FieldWrites | undefined {
    return this.first?.actor === actor ? this.first : this.others?.get(actor);
  }

  private open(actor: MirroredActor): FieldWrites {
    const isFirst = !this.first?.actor && !this.others;
    const writes = (isFirst && this.first) || new FieldWrites(this);
    writes.actor = actor;
    if (isFirst) this.first = writes;
    else (this.others ??= new Map()).set(actor, writes);
    return writes;
  }
}

function writeAt<Key>(writes: Map<Key, Write<number>>, key: Key, value: number): Write {
  const write = new Write(value, { retract: (own) => void (writes.get(key) === own && writes.delete(key)) });
  writes.set(key, write);
  return write;
}
