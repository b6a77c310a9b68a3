import { Mistake } from '../values/mistake.ts';

export const defaultTileSize = 32;
export const SOLID = 1;
export const mostTiles = 4096 * 4096;

/** A grid of tiles. Everything outside it is empty. */
export interface Level {
  /** The column and row of the first tile; 0 except in Tiled's infinite maps. */
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Row by row. 0 is empty and 1 solid; other numbers do not block. */
  readonly tiles: Uint16Array;
}

export function emptyLevel(columns: number, rows: number, tileSize = defaultTileSize): Level {
  if (columns * rows > mostTiles) {
    throw new Mistake(`a level has at most ${mostTiles} tiles, got ${columns} × ${rows}`);
  }
  const tiles = new Uint16Array(columns * rows);
  return { left: 0, top: 0, columns, rows, tileWidth: tileSize, tileHeight: tileSize, tiles };
}

/** Where a tile is in `tiles`, or -1 outside the level. */
export function tileIndex(level: Level | undefined, col: number, row: number): number {
  if (!level) return -1;
  const [x, y] = [col - level.left, row - level.top];
  return x < 0 || y < 0 || x >= level.columns || y >= level.rows ? -1 : y * level.columns + x;
}

export function tileAt(level: Level | undefined, col: number, row: number): number {
  const index = tileIndex(level, col, row);
  return index < 0 ? 0 : level!.tiles[index];
}

/** Returns the tile's index, or throws if the level has no such place or the tile is no tile. */
export function checkTile(level: Level | undefined, col: number, row: number, tile: number): number {
  if (!level) throw new Mistake('setTile: there is no level yet; call createLevel(columns, rows) first');
  if (tile < 0 || tile > 65535) throw new Mistake(`setTile: tile must be from 0 to 65535, got ${tile}`);
  const index = tileIndex(level, col, row);
  if (index >= 0) return index;
  const { left, top, columns, rows } = level;
  const extent = `columns ${left} to ${left + columns - 1}, rows ${top} to ${top + rows - 1}`;
  throw new Mistake(`setTile: (${col}, ${row}) is outside the level (${extent})`);
}
