// The hidden commands on which each VM builds `actor.props` and its components' properties.
//
// Each is given on an actor, and starts with a hold: 0 for that actor's props, -1 for its properties,
// or the number of a list or record within them. A list's keys count from 0. A list or record is never
// answered by its content, but by a reference: `[hold, isList, id, isUntidy]`.
import { Branch, type Item, type Key, valueOf } from '../../shared/props/branch.ts';
import { changedProp } from '../../shared/props/changed-prop.ts';
import { EditPlanner, locate, type Written } from '../../shared/props/edit-planner.ts';
import { type Edit, packEdits, type PropTree, type Store } from '../../shared/props/prop-tree.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, type Value } from '../../shared/values/values.ts';
import { checkPropertyValue } from '../components/declarations.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { Write } from '../world/writes.ts';

const PROPERTIES = -1;

interface Place {
  readonly tree: PropTree;
  readonly branch: Branch;
  /** The tree still holds the branch. */
  readonly isAttached: boolean;
}

function placeOf(process: Process, target: MirroredActor, number: number): Place {
  process.view.showProps();
  const hold = number > 0 ? process.ownView.holds.get(number) : undefined;
  if (hold) return { tree: hold.tree, branch: hold.branch, isAttached: !!hold.tree.branch(hold.id) };
  const tree = target.tree(number === PROPERTIES ? 'properties' : 'props');
  // Another script of the realm can release a hold while this one is pre-empted in the middle of using it.
  return { tree, branch: number > 0 ? new Branch(NaN, []) : tree.root, isAttached: number <= 0 };
}

function answer(process: Process, tree: PropTree, item: Item): Value {
  if (!(item instanceof Branch)) return item;
  const { holds } = process.ownView;
  return [holds.of(tree, item).number, item.isList, item.id, holds.isUntidy];
}

export const propReads = {
  $item(process: Process, target: MirroredActor, hold: number, key: Key): Value {
    const { tree, branch } = placeOf(process, target, hold);
    return answer(process, tree, branch.get(key));
  },
  /** A list or record of the answers for all its keys. */
  $items(process: Process, target: MirroredActor, hold: number): Value {
    const { tree, branch } = placeOf(process, target, hold);
    return branch.map((item) => answer(process, tree, item));
  },
  /** A record's keys, or the length of a list. */
  $keys(process: Process, target: MirroredActor, hold: number): Value {
    const { branch } = placeOf(process, target, hold);
    return branch.isList ? branch.length : Object.keys(branch.map(() => true));
  },
  /** The length of a list, or 0. With `asInLua`, gaps at its end do not count. */
  $count(process: Process, target: MirroredActor, hold: number, asInLua?: boolean): Value {
    const { branch } = placeOf(process, target, hold);
    let count = branch.isList ? branch.length : 0;
    if (asInLua) while (branch.get(count - 1) === null) count--;
    return count;
  },
  $copy: (process: Process, target: MirroredActor, hold: number): Value =>
    valueOf(placeOf(process, target, hold).branch),
  /** Whether it is still in props. If not, the VM copies it before writing to it. */
  $attached: (process: Process, target: MirroredActor, hold: number): Value =>
    placeOf(process, target, hold).isAttached,
  /** The holds that the VM is to copy and release. It asks when a reference says `isUntidy`. */
  $stale(process: Process): Value {
    process.view.showProps();
    return process.ownView.holds.stale();
  },
  $release: (process: Process, _: MirroredActor, hold: number): Value => void process.ownView.holds.release(hold),
  /** A new reference to what a released hold was on, if that is still in this root. */
  $regain(process: Process, target: MirroredActor, root: number, id: number): Value {
    const { tree } = placeOf(process, target, root);
    return answer(process, tree, tree.branch(id));
  },
};

/** `source` is the hold of a stand-in that is being written, in which case its value need not come. */
function writtenOf(process: Process, value: unknown, source: unknown): Written {
  return (source ? process.ownView.holds.get(source as number)?.branch : value) as Written;
}

const plannerOf = (process: Process): EditPlanner =>
  new EditPlanner(process.surroundings.limits, (count) => process.claimBranchIds(count));

/** Shows the edits to the realm, and makes them the command's arguments. A property must still fit its declaration. */
function commit(
  process: Process,
  target: MirroredActor,
  { tree, branch }: Place,
  edits: Edit[],
  args: unknown[],
): void {
  const store: Store = tree === target.properties ? 'properties' : 'props';
  const retract = process.ownView.edits.add(tree, edits);
  if (store === 'properties' && branch !== tree.root) {
    const { name } = locate(branch, '');
    try {
      checkPropertyValue(process.view.mirror, name, tree.get(name));
    } catch (error) {
      retract();
      throw error;
    }
  }
  process.addWrite(new Write(edits, { retract }));
  args.splice(0, args.length, store, ...packEdits(edits));
}

export const propWrites = {
  /** The realm sees the sum at once. The main thread makes the sum again, from the value that it has by then. */
  changeProp(process: Process, target: MirroredActor, args: unknown[]): void {
    const { tree, branch } = placeOf(process, target, 0);
    const key = args[0] as string;
    const edits = plannerOf(process).assign(branch, key, changedProp(tree, target.name, args));
    process.addWrite(new Write(edits, { retract: process.ownView.edits.add(tree, edits) }));
  },
  /** Takes a hold, a key, a value and a source. */
  $put(process: Process, target: MirroredActor, args: unknown[]): void {
    const [hold, key, value, source] = args as [number, Key, unknown, unknown];
    if (typeof key !== 'string' && (hold <= 0 || typeof key !== 'number'))
      throw new Mistake(`props: a key must be text, got ${describe(key)}`);
    const place = placeOf(process, target, hold);
    let written = writtenOf(process, value, source);
    if (hold === PROPERTIES)
      written = checkPropertyValue(
        process.view.mirror,
        key as string,
        written instanceof Branch ? valueOf(written) : written,
      );
    commit(process, target, place, plannerOf(process).assign(place.branch, key, written), args);
  },
  /** Takes a hold, a start, a count to remove, and then a value and a source for each item to add. */
  $splice(process: Process, target: MirroredActor, args: unknown[]): void {
    const [hold, start, count] = args as number[];
    const place = placeOf(process, target, hold);
    const added: Written[] = [];
    for (let i = 3; i < args.length; i += 2) added.push(writtenOf(process, args[i], args[i + 1]));
    const { tree, branch } = place;
    const from = Math.min(start, branch.length);
    const isLoose = ({ id }: Branch): boolean => !tree.branch(id);
    const edits = plannerOf(process).splice(branch, from, Math.min(count, branch.length - from), added, isLoose);
    commit(process, target, place, edits, args);
  },
};
