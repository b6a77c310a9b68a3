import type { Fields, Value } from '../values/values.ts';
import { Branch, type Item, type Key, valueOf } from './branch.ts';

/** The two trees of an actor: its props, and its components' properties. */
export type Store = 'props' | 'properties';

/** One change to a tree. It holds plain data, and is sent between threads as it is. */
export type Edit = readonly [
  kind: 'set' | 'delete' | 'insert' | 'append',
  /** The id of the list or record to change. */
  branch: number,
  key: Key,
  /** What to put there. A deletion from a list gives what it expects there: a leaf, or `[id]` of a branch. */
  value: Value,
  /** The value's lists and records are numbered from this. */
  firstId: number,
  /** For an item that moves within its list: its ids, which it takes along. What it leaves behind gets the new ones. */
  keptIds: readonly number[] | undefined,
];

/** What an edit did. */
export interface Change {
  readonly branch: Branch;
  readonly key: Key;
  readonly before: Item;
  readonly after: Item;
  /** Later changes must be undone first. */
  undo(): void;
}

/** A tree as plain data. */
export interface TreeData {
  readonly value: Fields;
  readonly ids: readonly number[];
}

const ROOT = 0;

/**
 * An actor's props. The main thread and every worker hold one each, and change it only by `apply`,
 * so the same edits in the same order leave them equal. `branches` holds exactly those under `root`.
 */
export class PropTree {
  readonly root: Branch;
  /** The values of edits that this thread has made, by first id. When such an edit comes back, it puts in the same ones. */
  private made: Map<number, Branch> | undefined = undefined;
  private branches: Map<number, Branch> | undefined = undefined;

  constructor(value: Fields = {}, ids?: readonly number[]) {
    let count = 0;
    this.root = Branch.from(value, () => ids?.[count++] ?? count++) as Branch;
    if (count > 1) this.file(this.root, 0);
  }

  get value(): Fields {
    return valueOf(this.root) as Fields;
  }

  get data(): TreeData {
    const ids: number[] = [];
    this.root.descend(({ id }) => ids.push(id));
    return { value: this.value, ids };
  }

  /** A copy of one prop. */
  get(key: string): Value {
    return valueOf(this.root.get(key));
  }

  branch(id: number): Branch | undefined {
    return id === ROOT ? this.root : this.branches?.get(id);
  }

  /** Returns nothing, and changes nothing, if other edits have taken away what this one is about. */
  apply(edit: Edit): Change | undefined {
    const [kind, id, key] = edit;
    const branch = this.branch(id);
    if (!branch) return undefined;
    const { items } = branch;
    if (branch.isList !== (typeof key === 'number')) {
      if (branch.length || kind === 'delete') return undefined;
      branch.items = branch.isList ? new Map() : [];
    }
    const change = typeof key === 'number' ? this.editList(branch, key, edit) : this.editRecord(branch, key, edit);
    if (!change) return undefined;
    const { before, after } = change;
    if (before instanceof Branch) this.unfile(before);
    const renumbered = after instanceof Branch ? this.file(after, edit[4]) : undefined;
    const undo = (): void => {
      if (after instanceof Branch) this.unfile(after);
      for (const [other, oldId] of renumbered ?? []) this.renumber(other, oldId);
      change.undo();
      if (before instanceof Branch) this.file(before, 0);
      branch.items = items;
    };
    return { branch, key: change.key, before, after, undo };
  }

  /** Has `apply` use the branches that this change put in, until `forget`, so that a script's hold on them lasts. */
  remember(edit: Edit, { after }: Change): void {
    if (after instanceof Branch) (this.made ??= new Map()).set(edit[4], after);
  }

  forget(edit: Edit): void {
    if (this.made?.delete(edit[4]) && !this.made.size) this.made = undefined;
  }

  private itemOf([kind, , , value, firstId, keptIds]: Edit): Item {
    if (kind === 'delete') return undefined;
    if (typeof value !== 'object' || value === null) return value;
    let count = 0;
    return this.made?.get(firstId) ?? Branch.from(value, () => keptIds?.[count++] ?? firstId + count++);
  }

  private editRecord(branch: Branch, key: string, edit: Edit): Change {
    const after = this.itemOf(edit);
    const old = branch.put(key, branch.entryOf(key, after));
    return { branch, key, before: old?.item, after, undo: () => void branch.put(key, old) };
  }

  private editList(branch: Branch, wanted: number, edit: Edit): Change | undefined {
    const [kind, , , value] = edit;
    const { length } = branch;
    const after = this.itemOf(edit);
    let key = kind === 'append' ? length : kind === 'insert' ? Math.min(wanted, length) : wanted;
    if (kind === 'delete')
      key = nearest(branch, wanted, Array.isArray(value) ? this.branch(value[0] as number) : (value as Item));
    if (key < 0) return undefined;
    const start = Math.min(key, length);
    const added = kind === 'delete' ? [] : [...Array<Item>(key - start).fill(null), after];
    const removed = branch.splice(start, kind === 'insert' ? 0 : 1, added);
    return { branch, key, before: removed[0], after, undo: () => void branch.splice(start, added.length, removed) };
  }

  /** A branch whose id is taken over gets a new one, from `firstId` on. Returns those, with their old ids. */
  private file(top: Branch, firstId: number): [Branch, number][] {
    const renumbered: [Branch, number][] = [];
    const branches = (this.branches ??= new Map<number, Branch>());
    top.descend((branch) => {
      const other = branches.get(branch.id);
      if (other) this.renumber(other, firstId + renumbered.push([other, other.id]) - 1);
      branches.set(branch.id, branch);
    });
    return renumbered;
  }

  private unfile(top: Branch): void {
    top.descend(({ id }) => this.branches!.delete(id));
  }

  private renumber(branch: Branch, id: number): void {
    this.branches!.delete(branch.id);
    this.branches!.set((branch.id = id), branch);
  }
}

/** Where an item is, as near to `index` as can be, or -1. Another script may have shifted the list meanwhile. */
function nearest(list: Branch, index: number, item: Item): number {
  if (item === undefined) return -1;
  for (let away = 0; away <= index || index + away < list.length; away++) {
    if (list.get(index - away) === item) return index - away;
    if (list.get(index + away) === item) return index + away;
  }
  return -1;
}

/** Edits as a command's arguments. Nearly always there is one, and its fields then need no cloning. */
export const packEdits = (edits: readonly Edit[]): readonly unknown[] => (edits.length === 1 ? edits[0] : [edits]);

export const unpackEdits = (args: readonly unknown[]): readonly Edit[] =>
  (args.length === 1 ? args[0] : [args]) as readonly Edit[];
