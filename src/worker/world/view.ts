import { type FieldName, handleFields, isMotion, type MotionField, type Traits } from '../../shared/actor-fields.ts';
import { type Level, tileAt } from '../../shared/geometry/level.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Mirror } from './mirror.ts';
import type { MirroredActor } from './mirrored-actor.ts';
import { PendingEdits } from './pending-edits.ts';
import { PropHolds } from './prop-holds.ts';

/** Something that a realm has written, and that the main thread has yet to apply. */
export interface Write {
  /** Ends it, once the news holds it or its script has ended. */
  retract(): void;
}

interface Written<T> extends Write {
  readonly value: T;
}

/** A realm's pending writes to one actor, by the index of the field in `handleFields`. */
interface ActorWrites {
  readonly fields: (Written<unknown> | undefined)[];
  count: number;
}

export const fieldIndex = Object.fromEntries(handleFields.map((name, index) => [name, index]));
const { removed: REMOVED, heading: HEADING } = fieldIndex;
const MOVES = handleFields.map((name) => !['name', 'props', 'removed'].includes(name) && isMotion(name as FieldName));

/** The world as one realm sees it: the mirror, under that realm's own pending writes. Its parts are made on first use. */
export class View {
  private actors: Map<MirroredActor, ActorWrites> | undefined = undefined;
  private newLevel: Written<Level> | undefined = undefined;
  /** By `col,row`. */
  private tiles: Map<string, Written<number>> | undefined = undefined;
  /** By a number that is the cell's alone among all the fields. */
  private cells: Map<number, Written<number>> | undefined = undefined;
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
    const actors = (this.actors ??= new Map<MirroredActor, ActorWrites>());
    let writes = actors.get(actor);
    if (!writes) actors.set(actor, (writes = { fields: [], count: 0 }));
    const write = { value, retract: () => this.retractField(actor, index, write) };
    if (!writes.fields[index]) writes.count++;
    return (writes.fields[index] = write);
  }

  /** A new level hides every tile that was set before it. */
  writeLevel(value: Level): Write {
    const write = { value, retract: (): void => void (this.newLevel === write && (this.newLevel = undefined)) };
    this.tiles = undefined;
    return (this.newLevel = write);
  }

  writeTile(col: number, row: number, value: number): Write {
    const [tiles, key] = [(this.tiles ??= new Map<string, Written<number>>()), `${col},${row}`];
    const write = { value, retract: (): void => void (tiles.get(key) === write && tiles.delete(key)) };
    tiles.set(key, write);
    return write;
  }

  writeCell(cell: number, value: number): Write {
    const cells = (this.cells ??= new Map<number, Written<number>>());
    const write = { value, retract: (): void => void (cells.get(cell) === write && cells.delete(cell)) };
    cells.set(cell, write);
    return write;
  }

  get hasCells(): boolean {
    return !!this.cells?.size;
  }

  /** What this realm has written to a field's cell, if that is still pending. */
  cell(cell: number): number | undefined {
    return this.cells?.size ? this.cells.get(cell)?.value : undefined;
  }

  exists(actor: MirroredActor): boolean {
    const removed = this.actors?.get(actor)?.fields[REMOVED];
    return removed ? !removed.value : actor.slot >= 0;
  }

  /** The field with this index in `handleFields`, other than `props`. A removed actor keeps its last values. */
  field(actor: MirroredActor, index: number, time: number): Value {
    if (index === REMOVED) return !this.exists(actor);
    const write = this.actors?.size ? this.actors.get(actor)?.fields[index] : undefined;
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
    return !!this.actors?.size && this.actors.has(actor);
  }

  /** Those actors. */
  written(): Iterable<MirroredActor> {
    return this.actors?.keys() ?? [];
  }

  /** Those actors, apart from the removed. */
  touched(): MirroredActor[] {
    return this.actors?.size ? [...this.actors.keys()].filter((actor) => this.exists(actor)) : [];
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

  private retractField(actor: MirroredActor, index: number, write: Write): void {
    const writes = this.actors!.get(actor);
    if (writes?.fields[index] !== write) return;
    writes.fields[index] = undefined;
    if (!--writes.count) this.actors!.delete(actor);
    // A spawn that was refused, or dropped with its script, leaves an actor that never was.
    if (index === REMOVED && !actor.serial) this.mirror.retire(actor);
  }
}
