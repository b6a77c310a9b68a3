import { shiftsOf } from './torus.ts';
import type { Tracks } from './tracks.ts';

const SMALLEST_CELL = 32;
const LEVELS = 16;
/** A query starts this much of a cell early, in case a subtraction has rounded up. */
const ROUNDING = 1e-3;
/** An entry is five numbers in its bucket: left, top, right, bottom and slot. */
const ENTRY = 5;

/** Cells of one size. They wrap round a table of buckets, which a query fits to the number of entries. */
interface Grid {
  readonly cell: number;
  count: number;
  /** The greatest width or height that an entry has had. */
  reach: number;
  /** How many buckets lie between one row and the next. Odd, so that a column reaches every bucket. */
  stride: number;
  buckets: (number[] | undefined)[];
}

/**
 * Finds the actors near an area. An actor is filed under the bounds of its whole stretch of motion,
 * so it is refiled when a command starts, not every frame.
 *
 * There is a grid for each power of two. An entry is in one cell: the one that holds its top left
 * corner, in the finest grid whose cells are at least its size. The last level takes any size.
 * Entries are plain numbers side by side, since in a crowd each object would be a trip to memory.
 */
export class SpatialIndex {
  private readonly grids: Grid[] = [];
  /** Three for each slot: its grid, its bucket, and its place there. */
  private readonly homes: (Grid | number[] | number | undefined)[] = [];
  private readonly bounds = new Float64Array(4);
  /** The furthest that a box has reached from its centre, and so past the edge of a torus. */
  private overhang = 0;

  constructor(private readonly tracks: Tracks) {}

  /** Files or refiles an actor whose box has this size. */
  update(slot: number, width: number, height: number): void {
    this.remove(slot);
    const { bounds } = this;
    this.tracks.bounds(slot, bounds);
    this.overhang = Math.max(this.overhang, width / 2, height / 2);
    const left = bounds[0] - width / 2;
    const top = bounds[1] - height / 2;
    const right = bounds[2] + width / 2;
    const bottom = bounds[3] + height / 2;
    let level = 0;
    while (level < LEVELS && SMALLEST_CELL << level < Math.max(right - left, bottom - top)) level++;
    const cell = level < LEVELS ? SMALLEST_CELL << level : Infinity;
    const grid = (this.grids[level] ??= { cell, count: 0, reach: 0, stride: 1, buckets: [undefined] });
    grid.count++;
    grid.reach = Math.max(grid.reach, right - left, bottom - top);
    this.file(grid, left, top, right, bottom, slot);
  }

  remove(slot: number): void {
    const { homes } = this;
    const grid = homes[slot * 3] as Grid | undefined;
    if (!grid) return;
    const bucket = homes[slot * 3 + 1] as number[];
    const place = homes[slot * 3 + 2] as number;
    grid.count--;
    homes[slot * 3] = undefined;
    // The last entry takes its place.
    homes[bucket[bucket.length - 1] * 3 + 2] = place;
    for (let i = ENTRY; i--; bucket.pop()) bucket[place + i] = bucket[bucket.length - 1];
  }

  /** The slots whose bounds touch the area, in no fixed order. On a torus the area goes on across the edges. */
  query(left: number, top: number, right: number, bottom: number): number[] {
    const { overhang } = this;
    const { torus } = this.tracks;
    if (!torus || (Math.min(left, top) > overhang && Math.min(torus.width - right, torus.height - bottom) > overhang))
      return this.collect(left, top, right, bottom, []);
    const found: number[] = [];
    for (const x of shiftsOf(left, right, torus.width, overhang))
      for (const y of shiftsOf(top, bottom, torus.height, overhang))
        this.collect(left + x, top + y, right + x, bottom + y, found);
    return [...new Set(found)];
  }

  private collect(left: number, top: number, right: number, bottom: number, found: number[]): number[] {
    for (const grid of this.grids) {
      if (!grid?.count) continue;
      if (grid.count > grid.buckets.length || grid.count * 16 < grid.buckets.length) this.resize(grid);
      const { cell, reach, stride, buckets } = grid;
      const firstCol = Math.floor((left - reach) / cell - ROUNDING);
      const firstRow = Math.floor((top - reach) / cell - ROUNDING);
      let cols = Math.floor(right / cell) - firstCol + 1;
      let rows = Math.floor(bottom / cell) - firstRow + 1;
      // An area that would come to a bucket twice takes each of them once.
      if (!(cols <= stride && rows * stride <= buckets.length)) [cols, rows] = [buckets.length, 1];
      const first = bucketAt(grid, firstCol, firstRow);
      for (let row = 0; row < rows; row++) {
        for (let col = 0; col < cols; col++) {
          const bucket = buckets[(first + row * stride + col) & (buckets.length - 1)];
          for (let at = 0; bucket && at < bucket.length; at += ENTRY) {
            if (bucket[at] <= right && bucket[at + 1] <= bottom && bucket[at + 2] >= left && bucket[at + 3] >= top)
              found.push(bucket[at + 4] | 0);
          }
        }
      }
    }
    return found;
  }

  private file(grid: Grid, left: number, top: number, right: number, bottom: number, slot: number): void {
    const { homes } = this;
    const bucket = (grid.buckets[bucketAt(grid, Math.floor(left / grid.cell), Math.floor(top / grid.cell))] ??= []);
    while (homes.length < slot * 3) homes.push(undefined);
    homes[slot * 3] = grid;
    homes[slot * 3 + 1] = bucket;
    homes[slot * 3 + 2] = bucket.length;
    bucket.push(left, top, right, bottom, slot);
  }

  private resize(grid: Grid): void {
    const { buckets } = grid;
    let side = 2;
    while (side * side < grid.count) side *= 2;
    grid.buckets = Array.from({ length: side * side });
    grid.stride = side + 1;
    for (const old of buckets) {
      for (let at = 0; old && at < old.length; at += ENTRY)
        this.file(grid, old[at], old[at + 1], old[at + 2], old[at + 3], old[at + 4]);
    }
  }
}

const bucketAt = ({ stride, buckets }: Grid, col: number, row: number): number =>
  ((col | 0) + Math.imul(row, stride)) & (buckets.length - 1);
