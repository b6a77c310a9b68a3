import { shiftsOf } from '../../shared/geometry/torus.ts';
import type { Tracks } from '../../shared/geometry/tracks.ts';
import type { MirroredActor } from './mirrored-actor.ts';

const CELL = 32;
/** A row is four numbers. The first three are in the order of `handleFields`. */
const [X, Y, HEADING, ID] = [0, 1, 2, 3];
const ROW = 4;

/**
 * The poses of actors that were put where they are, as by `teleport`, in one array that is sorted by place. A bird's
 * neighbours are then three runs of memory, where their actors and tracks would be a hundred trips to it.
 * With `SpatialIndex` alone, 2,000 birds take 1.3 times as long on the native engine, and 20,000 take 1.4 times.
 *
 * Cells wrap round a table of buckets, as those of `SpatialIndex` do. It takes no new actors, and is sorted afresh.
 */
export class PlacedTable {
  private rows = new Float64Array(0);
  /** Where each bucket's rows begin. They end where the next one's do. */
  private starts = new Int32Array(2);
  private stride = 1;
  /** By slot. */
  private rowOf = new Int32Array(0);

  constructor(private readonly tracks: Tracks) {}

  /** `isMember` says which slots it is to hold. */
  sort(bySlot: readonly (MirroredActor | undefined)[], isMember: (slot: number) => boolean): void {
    const { tracks } = this;
    if (this.rowOf.length < bySlot.length) {
      const buckets = 2 ** Math.ceil(Math.log2(bySlot.length));
      this.rows = new Float64Array(buckets * ROW);
      this.starts = new Int32Array(buckets + 1);
      this.stride = Math.sqrt(buckets) | 1;
      this.rowOf = new Int32Array(buckets);
    }
    const { rows, starts, rowOf } = this;
    starts.fill(0);
    rowOf.fill(-1);
    // Until the actor has its row, `rowOf` holds its bucket.
    for (let slot = 0; slot < bySlot.length; slot++)
      if (isMember(slot))
        starts[(rowOf[slot] = this.bucketAt(tracks.unwrapped(slot, X, 0), tracks.unwrapped(slot, Y, 0)))]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    for (let slot = 0; slot < bySlot.length; slot++) {
      if (rowOf[slot] < 0) continue;
      const at = (rowOf[slot] = --starts[rowOf[slot]]) * ROW;
      rows[at + X] = tracks.unwrapped(slot, X, 0);
      rows[at + Y] = tracks.unwrapped(slot, Y, 0);
      rows[at + HEADING] = tracks.heading(slot, 0);
      rows[at + ID] = bySlot[slot]!.id;
    }
  }

  remove(slot: number): void {
    if (!(this.rowOf[slot] >= 0)) return;
    this.rows[this.rowOf[slot] * ROW + X] = NaN;
    this.rowOf[slot] = -1;
  }

  /** x, y or heading, by its index in `handleFields`. */
  pose(row: number, field: number): number {
    return this.rows[row * ROW + field];
  }

  id(row: number): number {
    return this.rows[row * ROW + ID];
  }

  /** Writes into `found` the rows that are within `reach` of a point on both axes, and returns how many. */
  query(x: number, y: number, reach: number, found: Int32Array): number {
    const { torus } = this.tracks;
    if (!torus || Math.min(x, y, torus.width - x, torus.height - y) > reach) return this.collect(x, y, reach, found, 0);
    // The copies of so wide a square would overlap.
    if (reach * 2 >= Math.min(torus.width, torus.height)) return this.collect(0, 0, Infinity, found, 0);
    let count = 0;
    for (const across of shiftsOf(x - reach, x + reach, torus.width, 0))
      for (const down of shiftsOf(y - reach, y + reach, torus.height, 0))
        count = this.collect(x + across, y + down, reach, found, count);
    return count;
  }

  private collect(x: number, y: number, reach: number, found: Int32Array, count: number): number {
    const { rows, starts, stride } = this;
    const buckets = starts.length - 1;
    let cols = Math.floor((x + reach) / CELL) - Math.floor((x - reach) / CELL) + 1;
    let lines = Math.floor((y + reach) / CELL) - Math.floor((y - reach) / CELL) + 1;
    // An area that would come to a bucket twice takes each of them once.
    if (!(cols <= stride && lines * stride <= buckets)) [cols, lines] = [buckets, 1];
    const corner = this.bucketAt(x - reach, y - reach);
    for (let line = 0; line < lines; line++) {
      // A line that passes the last bucket goes on from the first.
      for (let first = (corner + line * stride) & (buckets - 1), left = cols; left > 0; first = 0) {
        const end = starts[Math.min(first + left, buckets)];
        for (let row = starts[first]; row < end; row++) {
          found[count] = row;
          count += +(Math.abs(rows[row * ROW + X] - x) <= reach) & +(Math.abs(rows[row * ROW + Y] - y) <= reach);
        }
        left -= buckets - first;
      }
    }
    return count;
  }

  private bucketAt(x: number, y: number): number {
    return ((Math.floor(x / CELL) | 0) + Math.imul(Math.floor(y / CELL), this.stride)) & (this.starts.length - 2);
  }
}
