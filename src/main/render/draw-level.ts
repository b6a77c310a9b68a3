import { SOLID, tileAt } from '../../shared/geometry/level.ts';
import type { Stage } from '../index.ts';
import type { Area } from './camera.ts';
import type { Palette } from './palette.ts';
import type { Pictures } from './pictures.ts';

type Level = NonNullable<Stage['level']>;
type Pen = CanvasRenderingContext2D;

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
const TILE_BITS = 0x0fffffff;

/**
 * Draws a Tiled tile with its bottom left corner at (x, y), at its own size unless one is given.
 * Returns false if its picture is not there.
 */
export function drawTile(
  pen: Pen,
  level: Level | undefined,
  pictures: Pictures,
  id: number,
  x: number,
  y: number,
  size?: [number, number],
): boolean {
  const tileset = level?.scenery?.tilesets.findLast(({ firstId }) => firstId <= (id & TILE_BITS));
  if (!tileset) return false;
  const { firstId, tileWidth, tileHeight, columns, margin, spacing } = tileset;
  const index = (id & TILE_BITS) - firstId;
  const image = pictures.get(tileset.image ?? tileset.images?.[index]);
  if (!image) return false;
  const [left, top, width, height] = tileset.image
    ? [
        margin + (index % columns) * (tileWidth + spacing),
        margin + Math.floor(index / columns) * (tileHeight + spacing),
        tileWidth,
        tileHeight,
      ]
    : [0, 0, image.naturalWidth, image.naturalHeight];
  const [w, h] = size ?? [width, height];
  // A hair of overlap hides the seams that scaling leaves between tiles.
  const hair = 0.5 / Math.abs(pen.getTransform().a || 1);
  pen.save();
  pen.translate(x + w / 2, y - h / 2);
  pen.scale(id & FLIP_X ? -1 : 1, id & FLIP_Y ? -1 : 1);
  if (id & FLIP_DIAGONAL) pen.transform(0, 1, 1, 0, 0, 0);
  pen.drawImage(image, left, top, width, height, -w / 2 - hair, -h / 2 - hair, w + 2 * hair, h + 2 * hair);
  pen.restore();
  return true;
}

function eachTile(
  level: Level,
  view: Area,
  slack: number,
  visit: (col: number, row: number, index: number) => void,
): void {
  const { left, top, columns, rows, tileWidth, tileHeight } = level;
  const lastCol = Math.min(left + columns - 1, Math.floor((view.x + view.width) / tileWidth) + slack);
  const lastRow = Math.min(top + rows - 1, Math.floor((view.y + view.height) / tileHeight) + slack);
  for (let row = Math.max(top, Math.floor(view.y / tileHeight) - slack); row <= lastRow; row++) {
    for (let col = Math.max(left, Math.floor(view.x / tileWidth) - slack); col <= lastCol; col++) {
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

export function drawLevel(
  pen: Pen,
  level: Level,
  view: Area,
  zoom: number,
  palette: Palette,
  pictures: Pictures,
): void {
  const { tileWidth: w, tileHeight: h, scenery } = level;
  const whole = { x: level.left * w, y: level.top * h, width: level.columns * w, height: level.rows * h };
  pen.fillStyle = scenery?.background ?? palette.floor;
  pen.fillRect(whole.x, whole.y, whole.width, whole.height);
  const seam = 0.75 / zoom;
  const paint = (wanted: (tile: number) => boolean): void =>
    eachTile(level, view, 0, (col, row, index) => {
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
  if (!scenery?.tilesets.some(({ image, images = {} }) => pictures.get(image ?? Object.values(images)[0])))
    paint((tile) => tile === SOLID);

  pen.imageSmoothingEnabled = zoom < 1;
  for (const { ids, image, opacity, offsetX, offsetY } of scenery?.layers ?? []) {
    if (!opacity) continue;
    pen.globalAlpha = opacity;
    const picture = pictures.get(image);
    if (picture) pen.drawImage(picture, offsetX, offsetY);
    if (!ids) continue;
    eachTile(level, { ...view, x: view.x - offsetX, y: view.y - offsetY }, 4, (col, row, index) => {
      if (ids[index]) drawTile(pen, level, pictures, ids[index], col * w + offsetX, (row + 1) * h + offsetY);
    });
  }
  pen.globalAlpha = 1;
}
