import { type Fields, setField, type Value, weightOf } from '../values/values.ts';

/** An index into a list, from 0, or a key of a record. */
export type Key = number | string;
export type Leaf = Exclude<Value, Value[] | Fields>;
export type Item = Leaf | Branch;

/** A record's entry. Its rank keeps its place among the keys when its deletion is undone. */
export interface Entry {
  readonly item: Item;
  readonly rank: number;
}

/** An item's characters and items, as `limits.valueSize` counts them. */
export const sizeOf = (item: Item): number =>
  item instanceof Branch ? item.size : typeof item === 'string' ? item.length : item === undefined ? 0 : 1;

const weigh = (item: Item): number => (item instanceof Branch ? item.weight : weightOf(item));

export const valueOf = (item: Item): Value => (item instanceof Branch ? item.map(valueOf) : item);

/**
 * A list or record within an actor's props. Its id is the same on every thread, so an edit finds it
 * wherever other edits have moved it. `size` and `weight` cover all that it holds, at any depth.
 */
export class Branch {
  /** What holds it, or last did, and its key there if that is a record. */
  parent: Branch | undefined = undefined;
  name: string | undefined = undefined;
  size = 1;
  weight = weightOf([]);
  private lastRank = 0;

  constructor(
    public id: number,
    /** Only an empty one changes its kind, as an empty Lua table is both. */
    public items: Item[] | Map<string, Entry>,
  ) {}

  /** Copies a value. `nextId` numbers its lists and records, in the order of `descend`. */
  static from(value: Value, nextId: () => number): Item {
    if (typeof value !== 'object' || value === null) return value;
    const branch = new Branch(nextId(), Array.isArray(value) ? [] : new Map());
    if (Array.isArray(value))
      for (const item of value) branch.splice(branch.length, 0, [Branch.from(item ?? null, nextId)]);
    else for (const key of Object.keys(value)) branch.put(key, branch.entryOf(key, Branch.from(value[key], nextId)));
    return branch;
  }

  get isList(): boolean {
    return Array.isArray(this.items);
  }

  get length(): number {
    return Array.isArray(this.items) ? this.items.length : this.items.size;
  }

  get(key: Key): Item {
    const { items } = this;
    if (Array.isArray(items)) return typeof key === 'number' ? items[key] : undefined;
    return items.get(key as string)?.item;
  }

  /** A plain list or record of what `convert` makes of each item. */
  map<T>(convert: (item: Item) => T): T[] | Record<string, T> {
    const { items } = this;
    if (Array.isArray(items)) return items.map(convert);
    const record: Record<string, T> = {};
    for (const [key, { item }] of [...items].sort((a, b) => a[1].rank - b[1].rank))
      setField(record, key, convert(item));
    return record;
  }

  /** Visits itself, and then each branch within it, in the order of its value's keys. */
  descend(visit: (branch: Branch) => void): void {
    visit(this);
    for (const item of Object.values(this.map((each) => each))) if (item instanceof Branch) item.descend(visit);
  }

  /** The entry that would give a key this item, or none for no item. */
  entryOf(key: string, item: Item): Entry | undefined {
    if (item === undefined) return undefined;
    return { item, rank: (this.items as Map<string, Entry>).get(key)?.rank ?? ++this.lastRank };
  }

  /** Sets or deletes an entry of a record, and returns the old one. */
  put(key: string, entry: Entry | undefined): Entry | undefined {
    const items = this.items as Map<string, Entry>;
    const old = items.get(key);
    if (old) this.count(old.item, key, -1);
    if (!entry) items.delete(key);
    else this.count(items.set(key, entry).get(key)!.item, key, 1);
    return old;
  }

  /** Replaces items of a list, and returns the old ones. Several can be added only at the end. */
  splice(index: number, count: number, added: readonly Item[]): Item[] {
    const items = this.items as Item[];
    const removed = added.length === 1 ? items.splice(index, count, added[0]) : items.splice(index, count);
    if (added.length > 1) for (const item of added) items.push(item);
    for (const item of removed) this.count(item, undefined, -1);
    for (const item of added) this.count(item, undefined, 1);
    return removed;
  }

  private count(item: Item, key: string | undefined, sign: 1 | -1): void {
    if (sign > 0 && item instanceof Branch) [item.parent, item.name] = [this, key];
    this.grow(sign * (sizeOf(item) + (key?.length ?? 0)), sign * (weigh(item) + weightOf(key)));
  }

  private grow(size: number, weight: number): void {
    this.size += size;
    this.weight += weight;
    this.parent?.grow(size, weight);
  }
}
