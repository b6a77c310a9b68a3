import type { StageLevel } from '../world/scenery.ts';
import type { DrawnLevel } from './format/scene-format.ts';

export function writeDrawnLevel({
  tiles,
  columns,
  rows,
  tileWidth,
  tileHeight,
  left,
  top,
  painted,
}: StageLevel): DrawnLevel {
  const grid = Array.from({ length: rows }, (_, y) => [...tiles.subarray(y * columns, (y + 1) * columns)]);
  const cells = tiles.every((tile) => tile < 10)
    ? { map: grid.map((row) => row.map((tile) => '.#'[tile] ?? tile).join('')) }
    : { tiles: grid };
  return {
    ...cells,
    tileSize: tileWidth,
    tileHeight: tileHeight === tileWidth ? undefined : tileHeight,
    left: left || undefined,
    top: top || undefined,
    painted: painted && [...painted],
  };
}
