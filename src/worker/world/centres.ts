import { SpatialIndex } from '../../shared/geometry/spatial-index.ts';
import type { Tracks } from '../../shared/geometry/tracks.ts';
import type { MirroredActor } from './mirrored-actor.ts';
import { PlacedTable } from './placed-table.ts';

/** The table is sorted again once this share of the actors have changed, so a change costs a few rows at most. */
const SHARE_TO_SORT = 1 / 4;
/** How many of the actors that were last found have their rows at hand. */
const RECENT = 1024;

/** Where a slot's actor is filed. */
const Home = { none: 0, table: 1, index: 2, changed: 3 };

/** Room for one search. For each find: its id, the square of its distance, and its row in the table or -1. */
export interface Finds {
  readonly ids: Float64Array;
  readonly squares: Float64Array;
  readonly rows: Int32Array;
}

const findsFor = (count: number): Finds => ({
  ids: new Float64Array(count),
  squares: new Float64Array(count),
  rows: new Int32Array(count),
});

/**
 * The actors by their centres, for `nearby`. Those that are placed, on stage and in the default space are in `table`.
 * The rest are in `index`, and so are the few that have changed since the table was sorted.
 */
export class Centres {
  readonly table: PlacedTable;
  readonly index: SpatialIndex;
  /** By slot. */
  private readonly homes: number[] = [];
  private changed: number[] = [];
  /** Pairs of a handle and its row, at the handle's place. */
  private readonly recent = new Int32Array(RECENT * 2).fill(-1);
  private finds = findsFor(0);

  constructor(
    private readonly tracks: Tracks,
    private readonly bySlot: readonly (MirroredActor | undefined)[],
  ) {
    this.table = new PlacedTable(tracks);
    this.index = new SpatialIndex(tracks);
    for (const slot of bySlot.keys()) this.change(slot);
  }

  /** The slot's actor has come, gone, moved or turned. */
  change(slot: number): void {
    if (this.homes[slot] !== Home.changed) this.changed.push(slot);
    this.homes[slot] = Home.changed;
  }

  /** Files those that have changed. A search starts with this. */
  refresh(): void {
    const { changed, homes, bySlot, table, index } = this;
    if (!changed.length) return;
    const sorts = changed.length > bySlot.length * SHARE_TO_SORT;
    for (const slot of changed) {
      const actor = bySlot[slot];
      if (!actor || actor.offstage) homes[slot] = Home.none;
      else homes[slot] = sorts && !actor.traits.space && this.tracks.isPlaced(slot) ? Home.table : Home.index;
      if (homes[slot] === Home.index) index.update(slot, 0, 0);
      else index.remove(slot);
      if (!sorts) table.remove(slot);
    }
    if (sorts) table.sort(bySlot, (slot) => homes[slot] === Home.table);
    this.changed = [];
    this.recent.fill(-1);
  }

  /** Room to find all the actors, and this many more. */
  room(more: number): Finds {
    const most = this.bySlot.length + more;
    return most < this.finds.ids.length ? this.finds : (this.finds = findsFor(most * 2 + 1));
  }

  /** A script has been given this handle, and is likely to read its pose. */
  remember(handle: number, row: number): void {
    const at = (handle % RECENT) * 2;
    this.recent[at] = handle;
    this.recent[at + 1] = row;
  }

  /** x, y or heading, by its index in `handleFields`, or NaN if it is not at hand. */
  pose(handle: number, field: number): number {
    const at = (handle % RECENT) * 2;
    return this.recent[at] === handle && !this.changed.length ? this.table.pose(this.recent[at + 1], field) : NaN;
  }
}
