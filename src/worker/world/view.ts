import { handleFields } from '../../shared/commands.ts';
import { isVisibleProp } from '../../shared/declaration.ts';
import { type Level, tileAt } from '../../shared/geometry/level.ts';
import { type Fields, getField, type Value } from '../../shared/values/values.ts';
import type { Mirror, MirroredActor } from './mirror.ts';

/** A write that the main thread has yet to apply. Its owner retracts it once the news holds it. */
export interface Write {
  readonly ticket: number;
  readonly subject: MirroredActor | 'level';
  readonly key: string;
  readonly value: unknown;
}

/**
 * The world as one realm sees it: the mirror, under that realm's own pending writes. For an actor
 * the keys are its fields, and `.` plus a prop's name. For the level they are '' and `col,row`.
 */
export class View {
  private pending: Map<MirroredActor | 'level', Map<string, Write>> | undefined = undefined;

  constructor(readonly mirror: Mirror) {}

  get isBlank(): boolean {
    return !this.pending;
  }

  write(write: Write): void {
    this.pending ??= new Map();
    // A new level hides every tile that was set before it.
    const fresh = write.subject === 'level' && write.key === '';
    const keys = (fresh ? undefined : this.pending.get(write.subject)) ?? new Map<string, Write>();
    this.pending.set(write.subject, keys.set(write.key, write));
  }

  retract(write: Write): void {
    const keys = this.pending?.get(write.subject);
    if (keys?.get(write.key) !== write) return;
    keys.delete(write.key);
    // A spawn that was refused, or dropped with its script, leaves an actor that never was.
    if (write.subject !== 'level' && write.key === 'removed' && !write.subject.serial)
      this.mirror.retire(write.subject);
    if (!keys.size) this.pending!.delete(write.subject);
    if (!this.pending!.size) this.pending = undefined;
  }

  exists(seen: MirroredActor): boolean {
    const removed = this.written(seen, 'removed');
    return removed ? !removed.value : seen.slot >= 0;
  }

  /** One of `handleFields`, other than `props`. A removed actor keeps its last values. */
  field(seen: MirroredActor, field: string, time: number): Value {
    if (field === 'removed') return !this.exists(seen);
    const write = this.written(seen, field);
    if (write) return write.value as Value;
    const { tracks } = this.mirror;
    const { slot } = seen;
    if (seen.remains && handleFields.indexOf(field) < seen.remains.length)
      return seen.remains[handleFields.indexOf(field)];
    switch (field) {
      case 'x':
      case 'y':
        return slot < 0 ? undefined : tracks.position(slot, field === 'x' ? 0 : 1, time);
      case 'heading':
        return slot < 0 ? undefined : tracks.heading(slot, time);
      case 'speed':
      case 'turnSpeed':
        return slot < 0 ? undefined : tracks[field](slot);
      default:
        return seen[field as 'name'];
    }
  }

  prop(seen: MirroredActor, key: string): Value {
    const write = this.pending && this.written(seen, `.${key}`);
    return write ? (write.value as Value) : getField<Value>(seen.props as Fields, key);
  }

  propKeys(seen: MirroredActor): string[] {
    const written = [...(this.pending?.get(seen)?.keys() ?? [])].filter((key) => key.startsWith('.'));
    const keys = new Set([...Object.keys(seen.props ?? {}), ...written.map((key) => key.slice(1))]);
    return [...keys].filter((key) => isVisibleProp(key) && this.prop(seen, key) !== undefined);
  }

  /** Whether this realm has made or changed the actor, in a way that the mirror and its indexes do not know yet. */
  touches(seen: MirroredActor): boolean {
    return !!this.pending?.has(seen);
  }

  /** Those actors, apart from the removed. */
  touched(): MirroredActor[] {
    if (!this.pending) return [];
    return [...this.pending.keys()].filter(
      (subject): subject is MirroredActor => subject !== 'level' && this.exists(subject),
    );
  }

  get level(): Level | undefined {
    return (this.written('level', '')?.value as Level | undefined) ?? this.mirror.level;
  }

  tile(col: number, row: number): number {
    const write = this.pending && this.written('level', `${col},${row}`);
    return write ? (write.value as number) : tileAt(this.level, col, row);
  }

  private written(subject: MirroredActor | 'level', key: string): Write | undefined {
    return this.pending?.get(subject)?.get(key);
  }
}
