import { emptyLevel, type Level, SOLID } from '../../shared/level.ts';
import type { DrawnLevel } from './scene-format.ts';

/** Short rows are filled out with empty tiles. */
export function readDrawnLevel({ map, tileSize }: DrawnLevel): Level {
  const rows = map.map((row) => Array.from(row));
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const level = emptyLevel(columns, rows.length, tileSize);
  rows.forEach((row, y) =>
    row.forEach((mark, x) => (level.tiles[y * columns + x] = mark === '#' ? SOLID : Number(mark) || 0)),
  );
  return level;
}
