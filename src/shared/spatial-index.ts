import type { Tracks } from './tracks.ts';

const SMALLEST_CELL = 32;
const LEVELS = 16;
const WRAP = 0x1fff;

interface Entry {
  readonly slot: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  key: number;
  /** Its place in its cell, and in its level. */
  inCell: number;
  inLevel: number;
}

const cellKey = (level: number, col: number, row: number): number => ((col & WRAP) << 17) | ((row & WRAP) << 4) | level;

/**
 * Finds the actors near an area. An actor is filed under the bounds of its whole stretch of motion,
 * so it is refiled when a command starts, not every frame.
 *
 * There is a grid for each power of two. An entry is in one cell: the one that holds its top left
 * corner, in the finest grid whose cells are at least its size. The last level takes any size.
 */
export class SpatialIndex {
  private readonly entries: (Entry | undefined)[] = [];
  private readonly cells = new Map<number, Entry[]>();
  private readonly levels: Entry[][] = Array.from({ length: LEVELS }, () => []);
  private readonly bounds = new Float64Array(4);

  constructor(private readonly tracks: Tracks) {}

  /** Files or refiles an actor whose box has this size. */
  update(slot: number, width: number, height: number): void {
    this.remove(slot);
    const { bounds } = this;
    this.tracks.bounds(slot, bounds);
    const [left, top] = [bounds[0] - width / 2, bounds[1] - height / 2];
    const [right, bottom] = [bounds[2] + width / 2, bounds[3] + height / 2];
    let level = 0;
    while (level < LEVELS - 1 && SMALLEST_CELL << level < Math.max(right - left, bottom - top)) level++;
    const size = SMALLEST_CELL << level;
    const key = cellKey(level, Math.floor(left / size), Math.floor(top / size));
    let cell = this.cells.get(key);
    if (!cell) this.cells.set(key, (cell = []));
    const entry = { slot, left, top, right, bottom, key, inCell: cell.length, inLevel: this.levels[level].length };
    cell.push(entry);
    this.levels[level].push(entry);
    while (this.entries.length < slot) this.entries.push(undefined);
    this.entries[slot] = entry;
  }

  remove(slot: number): void {
    const entry = this.entries[slot];
    if (!entry) return;
    this.entries[slot] = undefined;
    const cell = this.cells.get(entry.key)!;
    const lastInCell = cell.pop()!;
    if (lastInCell !== entry) cell[(lastInCell.inCell = entry.inCell)] = lastInCell;
    else if (!cell.length) this.cells.delete(entry.key);
    const level = this.levels[entry.key & (LEVELS - 1)];
    const lastInLevel = level.pop()!;
    if (lastInLevel !== entry) level[(lastInLevel.inLevel = entry.inLevel)] = lastInLevel;
  }

  /** The slots whose bounds touch the area, in no fixed order. */
  query(left: number, top: number, right: number, bottom: number): number[] {
    const found: number[] = [];
    const gather = (entries: readonly Entry[]): void => {
      for (const entry of entries) {
        if (entry.left <= right && entry.right >= left && entry.top <= bottom && entry.bottom >= top) {
          found.push(entry.slot);
        }
      }
    };
    for (let level = 0; level < LEVELS; level++) {
      const entries = this.levels[level];
      if (!entries.length) continue;
      const size = SMALLEST_CELL << level;
      const [firstCol, firstRow] = [Math.floor(left / size) - 1, Math.floor(top / size) - 1];
      const [cols, rows] = [Math.floor(right / size) - firstCol + 1, Math.floor(bottom / size) - firstRow + 1];
      if (level === LEVELS - 1 || !(cols * rows < Math.min(entries.length, WRAP))) {
        gather(entries);
        continue;
      }
      for (let col = 0; col < cols; col++) {
        for (let row = 0; row < rows; row++) {
          const cell = this.cells.get(cellKey(level, firstCol + col, firstRow + row));
          if (cell) gather(cell);
        }
      }
    }
    return found;
  }
}
