import { Branch, type Key } from '../../shared/props/branch.ts';
import type { Change, Edit } from '../../shared/props/prop-tree.ts';

/** Who made an edit. Scripts that share a realm see each other's writes at once, and so are one writer. */
export interface Writer {
  readonly realm: unknown;
  /** The name of its actor. */
  readonly name: string;
  /** How many edits the world had had when its worker last heard from it. */
  readonly seen: number;
}

interface Stamp {
  readonly realm: unknown;
  readonly name: string;
  /** The number of the edit. */
  readonly edit: number;
  /** The latest before it by another realm. */
  other: Stamp | undefined;
}

/** Beside a branch's keys: any write within it, and a write that shifted its items. */
const WITHIN = Symbol('within');
const SHIFTED = Symbol('shifted');
type Stamps = WeakMap<Branch, Map<Key | symbol, Stamp>>;

/** A write is remembered for at least this many edits, which is longer than another can be on its way. */
const EDITS_REMEMBERED = 200_000;

/** Notices a script's write to props that undoes another script's, which it had not seen. */
export class LostWrites {
  private recent: Stamps = new WeakMap();
  private older: Stamps = new WeakMap();
  private count = 0;

  /** Notes the edit with this number. Returns the name of the actor whose write it has undone, if any. */
  note(kind: Edit[0], { branch, key, before, after }: Change, writer: Writer, edit: number): string | undefined {
    if (++this.count % EDITS_REMEMBERED === 0) [this.older, this.recent] = [this.recent, new WeakMap()];
    const shifts = branch.isList && (kind === 'insert' || kind === 'delete');
    let lost: Stamp | undefined;
    // Two that set one flag lose nothing. Two that each subtract 1 also write equal values, and do.
    if (!shifts && kind !== 'append' && (before !== after || typeof after === 'number')) {
      lost = this.unseen(branch, key, writer) ?? this.unseen(branch, SHIFTED, writer);
      if (before instanceof Branch) lost ??= this.unseen(before, WITHIN, writer);
    }
    this.stamp(branch, shifts ? SHIFTED : key, writer, edit);
    for (let at = branch; at.parent; at = at.parent) this.stamp(at, WITHIN, writer, edit);
    return lost?.name;
  }

  private find(branch: Branch, key: Key | symbol): Stamp | undefined {
    return this.recent.get(branch)?.get(key) ?? this.older.get(branch)?.get(key);
  }

  private unseen(branch: Branch, key: Key | symbol, { realm, seen }: Writer): Stamp | undefined {
    const latest = this.find(branch, key);
    // Of a run of one script's writes to a key, only the first overwrites the other's.
    const stamp = latest?.realm !== realm ? latest : typeof key === 'symbol' ? latest?.other : undefined;
    return stamp && stamp.edit > seen ? stamp : undefined;
  }

  private stamp(branch: Branch, key: Key | symbol, { realm, name }: Writer, edit: number): void {
    const latest = this.find(branch, key);
    const other = latest && latest.realm === realm ? latest.other : latest;
    if (other) other.other = undefined;
    let stamps = this.recent.get(branch);
    if (!stamps) this.recent.set(branch, (stamps = new Map()));
    stamps.set(key, { realm, name, edit, other });
  }
}
