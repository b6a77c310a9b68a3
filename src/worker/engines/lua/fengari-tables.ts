// The build makes fengari read its tables through these.
import { Type } from './lua-api.ts';

interface Slot {
  type: number;
  value: unknown;
}

interface Entry {
  readonly hash: unknown;
  readonly value: Slot;
}

/** One of fengari's tables, as the build has patched it. */
export interface Table {
  /** Most actors have a global or two. Up to two entries are a table's first and last, and need no Map. */
  readonly strong: Map<unknown, Entry> | null;
  readonly f: Entry | undefined;
  readonly l: Entry | undefined;
  /** The `bit` of every text that it has had as a key. */
  readonly bits: number;
  metatable: Table | null;
  /** Its `__index`, once that has been looked up. */
  readonly index: Slot | undefined;
  /** Its contents, while it is an unchanged list of actors. */
  handles: number[] | undefined;
}

/** fengari gives every text the tag of a long one. */
const TEXT = Type.string | 16;
const LONGEST_CHAIN = 4;

export function entryOf({ strong, f, l }: Table, hash: unknown): Entry | undefined {
  if (strong) return strong.get(hash);
  return f && (f.hash === hash ? f : l!.hash === hash ? l : undefined);
}

/** Reads a named field that is in a table, or in those that its `__index` leads to. All else is left to fengari. */
export function readField(from: Slot, key: Slot, into: Slot): boolean {
  if (key.type !== TEXT) return false;
  const { bit, hash } = key.value as { bit: number; hash: string | null };
  if (hash === null) return false;
  let holder: Slot | undefined = from;
  for (let depth = 0; depth < LONGEST_CHAIN && holder !== undefined && holder.type === Type.table; depth++) {
    const table = holder.value as Table;
    const entry = table.bits & bit ? entryOf(table, hash) : undefined;
    if (entry !== undefined) {
      into.type = entry.value.type;
      into.value = entry.value.value;
      return true;
    }
    holder = table.metatable?.index;
  }
  return false;
}
