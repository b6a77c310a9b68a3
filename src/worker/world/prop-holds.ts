import type { Branch } from '../../shared/props/branch.ts';
import type { PropTree } from '../../shared/props/prop-tree.ts';
import type { Mirror } from './mirror.ts';

/** A realm's hold on a list or record in props. A stand-in in its VM has the number. */
export interface Hold {
  readonly number: number;
  readonly tree: PropTree;
  readonly id: number;
  /** Where it was last found. Once the tree has lost it, this keeps what it held. */
  branch: Branch;
}

/** A realm keeps holds in this many trees, which bounds what a crowd that reads its neighbours' props can gather. */
const MOST_TREES = 64;
const LEAST_HOLDS = 64;
const LEAST_BYTES = 2 ** 20;

/**
 * The lists and records of props that one realm has read. Not every VM can say when it drops a
 * stand-in. So now and then the VM asks which holds are stale, copies what they hold, and releases them.
 */
export class PropHolds {
  private readonly byNumber = new Map<number, Hold>();
  /** By tree, with the one that was last added to at the end, and then by the branch's id. */
  private readonly byTree = new Map<PropTree, Map<number, Hold>>();
  private lastNumber = 0;
  private mostHolds = LEAST_HOLDS;
  private writtenBefore: number;

  constructor(private readonly mirror: Mirror) {
    this.writtenBefore = mirror.written;
  }

  /** Whether enough has gathered for `stale` to be worth its time. */
  get isUntidy(): boolean {
    const { size } = this.byNumber;
    return size > this.mostHolds || this.mirror.written - this.writtenBefore > LEAST_BYTES + size * 256;
  }

  get(number: number): Hold | undefined {
    const hold = this.byNumber.get(number);
    if (hold) hold.branch = hold.tree.branch(hold.id) ?? hold.branch;
    return hold;
  }

  of(tree: PropTree, branch: Branch): Hold {
    const known = this.byTree.get(tree)?.get(branch.id);
    return known ?? this.add({ number: this.lastNumber + 1, tree, id: branch.id, branch });
  }

  /** The holds on what their trees have lost. */
  get detached(): Hold[] {
    return [...this.byNumber.values()].filter(({ tree, id }) => !tree.branch(id));
  }

  add(hold: Hold): Hold {
    const { tree } = hold;
    const holds = this.byTree.get(tree) ?? new Map<number, Hold>();
    this.lastNumber = Math.max(this.lastNumber, hold.number);
    this.byNumber.set(hold.number, hold);
    this.byTree.delete(tree);
    this.byTree.set(tree, holds.set(hold.id, hold));
    return hold;
  }

  /** The holds on what their trees have lost, and those in the trees that were read longest ago. */
  stale(): number[] {
    const old = new Set([...this.byTree.keys()].slice(0, -MOST_TREES));
    const stale = [...this.byNumber.values()].filter(({ tree, id }) => old.has(tree) || !tree.branch(id));
    this.mostHolds = (this.byNumber.size - stale.length) * 2 + LEAST_HOLDS;
    this.writtenBefore = this.mirror.written;
    return stale.map(({ number }) => number);
  }

  release(number: number): void {
    const hold = this.byNumber.get(number);
    if (!hold) return;
    this.byNumber.delete(number);
    const holds = this.byTree.get(hold.tree)!;
    holds.delete(hold.id);
    if (!holds.size) this.byTree.delete(hold.tree);
  }
}
