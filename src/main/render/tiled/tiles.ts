import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS } from '../../../shared/tile-ids.ts';
import type { Area } from '../canvas/camera.ts';
import type { Picture, Recolored } from './recolored.ts';
import type { Layer, Level, Scenery, Tileset } from './scenery.ts';

type Pen = CanvasRenderingContext2D;

/** The part of a picture that a tile shows now. */
interface Face extends Area {
  readonly picture: Picture;
  readonly tileset: Tileset;
}

function frameAt({ tiles }: Tileset, index: number, time: number): number {
  const frames = tiles?.[index]?.frames;
  if (!frames) return index;
  let rest = (time * 1000 + 1e-6) % frames.reduce((sum, { duration }) => sum + duration, 0);
  return (frames.find(({ duration }) => (rest -= duration) < 0) ?? frames[0]).tile;
}

/** Where a tile is drawn, from the bottom left corner of a box of this size. */
function placeOf(face: Face, id: number, roomX: number, roomY: number): Area {
  const { keepsAspect, offsetX = 0, offsetY = 0 } = face.tileset;
  let [scaleX, scaleY] = [roomX / face.width, roomY / face.height];
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  let [width, height] = [face.width * scaleX, face.height * scaleY];
  if (id & FLIP_DIAGONAL) [width, height, roomX, roomY] = [height, width, roomY, roomX];
  return { x: (roomX - width) / 2 + offsetX * scaleX, y: offsetY * scaleY - (roomY + height) / 2, width, height };
}

function paint(pen: Pen, face: Face, id: number, left: number, top: number, width: number, height: number): void {
  if (!(id & (FLIP_X | FLIP_Y | FLIP_DIAGONAL)))
    return pen.drawImage(face.picture, face.x, face.y, face.width, face.height, left, top, width, height);
  const [across, down] = [id & FLIP_X ? -width : width, id & FLIP_Y ? -height : height];
  const [x, y] = [left + width / 2, top + height / 2];
  pen.save();
  if (id & FLIP_DIAGONAL) pen.transform(0, down, across, 0, x, y);
  else pen.transform(across, 0, 0, down, x, y);
  pen.drawImage(face.picture, face.x, face.y, face.width, face.height, -0.5, -0.5, 1, 1);
  pen.restore();
}

/** Draws a map's tiles: those of its layers, and those that actors show. */
export class Tiles {
  /** How far a tile may be drawn from its place. */
  private readonly reach: number;

  constructor(
    private readonly scenery: Scenery,
    private readonly pictures: Recolored,
  ) {
    const reachOf = ({ tileWidth, tileHeight, offsetX = 0, offsetY = 0 }: Tileset): number =>
      Math.max(tileWidth, tileHeight) + Math.max(Math.abs(offsetX), Math.abs(offsetY));
    this.reach = scenery.tilesets.reduce((most, tileset) => Math.max(most, reachOf(tileset)), 0);
  }

  /** Draws a tile around the origin, at its own size where none is given. Returns false if it has no picture. */
  drawCentred(pen: Pen, id: number, width: number, height: number, tint: string | undefined, time: number): boolean {
    const face = this.faceOf(id, tint, time);
    if (!face) return false;
    const [roomX, roomY] = [width || face.width, height || face.height];
    const place = placeOf(face, id, roomX, roomY);
    paint(pen, face, id, place.x - roomX / 2, place.y + roomY / 2, place.width, place.height);
    return true;
  }

  /** The origin is the layer's. Each edge falls on a whole pixel of the canvas, so there are no seams at any zoom. */
  drawLayer(pen: Pen, { ids, tint }: Layer, level: Level, view: Area, time: number): void {
    const { left, top, columns, rows, tileWidth, tileHeight } = level;
    const order = this.scenery.renderOrder ?? 'right-down';
    const within = (start: number, size: number, step: number, first: number, count: number): number[] => {
      const slack = Math.max(4, Math.ceil(this.reach / step));
      const from = Math.max(first, Math.floor(start / step) - slack);
      const to = Math.min(first + count, Math.ceil((start + size) / step) + slack);
      return Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);
    };
    const across = within(view.x, view.width, tileWidth, left, columns);
    const down = within(view.y, view.height, tileHeight, top, rows);
    if (order.startsWith('left')) across.reverse();
    if (order.endsWith('up')) down.reverse();

    const known = new Map<number, { face: Face; place: Area } | null>();
    const learn = (id: number): { face: Face; place: Area } | null => {
      const face = this.faceOf(id, tint, time);
      if (!face) return null;
      const [roomX, roomY] = face.tileset.fitsGrid ? [tileWidth, tileHeight] : [face.width, face.height];
      return { face, place: placeOf(face, id, roomX, roomY) };
    };
    const { a: scale, e: originX, f: originY } = pen.getTransform();
    pen.resetTransform();
    for (const row of down) {
      for (const col of across) {
        const id = ids![(row - top) * columns + col - left];
        if (!id) continue;
        let tile = known.get(id);
        if (tile === undefined) known.set(id, (tile = learn(id)));
        if (!tile) continue;
        const { face, place } = tile;
        const [x, y] = [col * tileWidth + place.x, (row + 1) * tileHeight + place.y];
        const [x0, x1] = [Math.round(originX + x * scale), Math.round(originX + (x + place.width) * scale)];
        const [y0, y1] = [Math.round(originY + y * scale), Math.round(originY + (y + place.height) * scale)];
        if (x1 > x0 && y1 > y0) paint(pen, face, id, x0, y0, x1 - x0, y1 - y0);
      }
    }
  }

  private faceOf(id: number, tint: string | undefined, time: number): Face | undefined {
    const tileset = this.scenery.tilesets.findLast(({ firstId }) => firstId <= (id & TILE_BITS));
    if (!tileset) return undefined;
    const { firstId, tileWidth, tileHeight, columns, margin, spacing, image, images, tiles } = tileset;
    const index = frameAt(tileset, (id & TILE_BITS) - firstId, time);
    const transparent = tiles?.[index]?.transparentColor ?? tileset.transparentColor;
    const picture = this.pictures.get(images?.[index] ?? image, transparent, tint);
    if (!picture) return undefined;
    const [x, y, width, height] = images?.[index]
      ? (tiles?.[index]?.cut ?? [0, 0, picture.width, picture.height])
      : [
          margin + (index % columns) * (tileWidth + spacing),
          margin + Math.floor(index / columns) * (tileHeight + spacing),
          tileWidth,
          tileHeight,
        ];
    return { picture, tileset, x, y, width, height };
  }
}
