import type { Limits } from '../values/limits.ts';
import { Mistake } from '../values/mistake.ts';
import { describe, findForeign, mapLeaves, Meter, type Value } from '../values/values.ts';
import { Branch, type Key, sizeOf, valueOf } from './branch.ts';
import type { Edit } from './prop-tree.ts';

/** What is written: a plain value, or a list or record that was read from props. Either is copied. */
export type Written = Value | Branch;

/** The key of the prop that a place lies in, that prop if it is a branch, and how deep the place is within it. */
export function locate(branch: Branch, key: Key): { name: string; top: Branch | undefined; depth: number } {
  let [top, depth]: [Branch | undefined, number] = [undefined, 0];
  for (let at = branch; at.parent; at = at.parent) [top, depth] = [at, depth + 1];
  return { name: top?.name ?? String(key), top, depth };
}

/** Turns what a script or the host does to props into edits. It changes nothing, and throws a Mistake for a bad value. */
export class EditPlanner {
  constructor(
    private readonly limits: Limits,
    /** Returns the first of this many ids that no other writer uses. */
    private readonly claimIds: (count: number) => number,
  ) {}

  /** `branch[key] = written`. Writing nothing deletes; in the middle of a list it leaves a gap, as in Lua. */
  assign(branch: Branch, key: Key, written: Written): Edit[] {
    const { id, length } = branch;
    const isIndex = typeof key === 'number';
    const old = branch.get(key);
    if (written === undefined && old === undefined && branch.parent) return [];
    if (isIndex ? !Number.isInteger(key) || key < 0 || (length && !branch.isList) : length && branch.isList) {
      const { name } = locate(branch, key);
      throw new Mistake(`props.${name}: the keys of a list or table must be all text, or all whole numbers in a row`);
    }
    if (written === undefined && !isIndex) return [['delete', id, key, undefined, 0, undefined]];
    if (written === undefined && key === length - 1) {
      let start = length - 1;
      while (branch.get(start - 1) === null) start--;
      return this.splice(branch, start, length - start, []);
    }
    if (written === old && old instanceof Branch) return [];
    const added = isIndex ? Math.max(0, key - length) : old === undefined && branch.parent ? key.length : 0;
    const [value] = this.check(branch, key, [written], added - sizeOf(old));
    const moved = written instanceof Branch && isIndex && written.parent === branch ? written : undefined;
    return [this.adding(key === length ? 'append' : 'set', branch, key, value, moved)];
  }

  /** As `Array.prototype.splice`, with a start and a count that are in range. `isLoose` tells what is in no tree. */
  splice(
    list: Branch,
    start: number,
    count: number,
    added: readonly Written[],
    isLoose?: (branch: Branch) => boolean,
  ): Edit[] {
    if (!list.isList && list.length) return this.assign(list, start, null);
    const removed = Array.from({ length: count }, (_, i) => list.get(start + i));
    const values = this.check(list, start, added, -removed.reduce((sum: number, item) => sum + sizeOf(item), 0));
    const deletions = removed.map((item, i): Edit => {
      return ['delete', list.id, start + i, item instanceof Branch ? [item.id] : item, 0, undefined];
    });
    const kind = start + count === list.length ? 'append' : 'insert';
    const additions = added.map((written, i) => {
      const returns =
        written instanceof Branch && written.parent === list && (isLoose?.(written) || removed.includes(written));
      return this.adding(kind, list, start + i, values[i], returns ? written : undefined);
    });
    return [...deletions.reverse(), ...additions];
  }

  /** Returns the values, if the prop can take them and `growth` more. */
  private check(branch: Branch, key: Key, written: readonly Written[], growth: number): Value[] {
    const { name, top, depth } = locate(branch, key);
    const meter = new Meter(this.limits, top ? top.size + growth : 0);
    return written.map((each) => {
      const value = each instanceof Branch ? valueOf(each) : (each ?? null);
      const foreign = findForeign(value);
      if (foreign) throw new Mistake(`props.${name} cannot hold ${describe(foreign[0])}`);
      return mapLeaves(value, (leaf) => leaf, meter, depth) as Value;
    });
  }

  private adding(kind: Edit[0], { id }: Branch, key: Key, value: Value, moved: Branch | undefined): Edit {
    const count = countBranches(value);
    const keptIds: number[] | undefined = moved && [];
    moved?.descend((branch) => keptIds!.push(branch.id));
    return [kind, id, key, value, count && this.claimIds(count), keptIds];
  }
}

export function countBranches(value: Value): number {
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, item) => sum + countBranches(item), 1);
}
