import { SOLID, tileAt } from '../../shared/geometry/level.ts';
import type { Stage } from '../index.ts';
import type { Area } from './canvas/camera.ts';
import type { Palette } from './canvas/palette.ts';

type Level = NonNullable<Stage['level']>;
type Pen = CanvasRenderingContext2D;

function eachTile(level: Level, view: Area, visit: (col: number, row: number, index: number) => void): void {
  const { left, top, columns, rows, tileWidth, tileHeight } = level;
  const lastCol = Math.min(left + columns - 1, Math.floor((view.x + view.width) / tileWidth));
  const lastRow = Math.min(top + rows - 1, Math.floor((view.y + view.height) / tileHeight));
  for (let row = Math.max(top, Math.floor(view.y / tileHeight)); row <= lastRow; row++) {
    for (let col = Math.max(left, Math.floor(view.x / tileWidth)); col <= lastCol; col++) {
      visit(col, row, (row - top) * columns + col - left);
    }
  }
}

export function drawGrid(pen: Pen, view: Area, stepX: number, stepY: number, zoom: number, { grid }: Palette): void {
  if (Math.min(stepX, stepY) * zoom < 8) return;
  pen.fillStyle = grid;
  for (let x = Math.ceil(view.x / stepX) * stepX; x < view.x + view.width; x += stepX)
    pen.fillRect(x, view.y, 1 / zoom, view.height);
  for (let y = Math.ceil(view.y / stepY) * stepY; y < view.y + view.height; y += stepY)
    pen.fillRect(view.x, y, view.width, 1 / zoom);
}

/** Draws the floor and the plain tiles. A Tiled map's pictures go over them. */
export function drawLevel(
  pen: Pen,
  level: Level,
  view: Area,
  zoom: number,
  palette: Palette,
  hasPictures: boolean,
): void {
  const { tileWidth: w, tileHeight: h, scenery } = level;
  const whole = { x: level.left * w, y: level.top * h, width: level.columns * w, height: level.rows * h };
  for (const color of [palette.floor, scenery?.background ?? []].flat()) {
    pen.fillStyle = color;
    pen.fillRect(whole.x, whole.y, whole.width, whole.height);
  }
  const seam = 0.75 / zoom;
  const paint = (wanted: (tile: number) => boolean): void =>
    eachTile(level, view, (col, row, index) => {
      const tile = level.tiles[index];
      if (!wanted(tile)) return;
      pen.fillStyle = tile === SOLID ? palette.wall : palette.tiles[(tile - 2) % palette.tiles.length];
      pen.fillRect(col * w, row * h, w + seam, h + seam);
      if (tile !== SOLID || tileAt(level, col, row - 1) === SOLID) return;
      pen.fillStyle = palette.wallTop;
      pen.fillRect(col * w, row * h, w + seam, h / 6);
    });
  paint((tile) => tile > SOLID);
  if (!scenery) drawGrid(pen, whole, w, h, zoom, palette);
  // A Tiled map's walls show as plain ones only until its pictures have come.
  if (!hasPictures) paint((tile) => tile === SOLID);
}
