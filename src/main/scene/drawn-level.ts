import { emptyLevel, type Level, SOLID } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { DrawnLevel } from './format/scene-format.ts';

/** Short rows are filled out with empty tiles. */
export function readDrawnLevel({ map, tiles, tileSize, tileHeight, left = 0, top = 0 }: DrawnLevel): Level {
  if (!map === !tiles) throw new Mistake('a level has either "map" or "tiles", or the "file" of a Tiled map');
  const rows = tiles ?? map!.map((row) => Array.from(row, (mark) => (mark === '#' ? SOLID : Number(mark) || 0)));
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const level = emptyLevel(columns, rows.length, tileSize);
  rows.forEach((row, y) => level.tiles.set(row, y * columns));
  return { ...level, left, top, tileHeight: tileHeight ?? level.tileHeight };
}
