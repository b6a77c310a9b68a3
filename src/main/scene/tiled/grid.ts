import { emptyLevel, type Level, mostTiles, tileIndex } from '../../../shared/geometry/level.ts';
import { TILE_BITS } from '../../../shared/tile-ids.ts';
import { Mistake } from '../../../shared/values/mistake.ts';
import type { TileLayer } from './layers.ts';
import type { Part } from './part.ts';
import { tileIds } from './tile-data.ts';
import type { Tilesets } from './tilesets.ts';

/** In all of a map's layers together. Each takes four bytes. */
const MOST_TILES_IN_LAYERS = 4 * mostTiles;

function placed<T>(part: Part, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Mistake) part.refuse(error.message);
    throw error;
  }
}

/** An empty level of the map's size. Every size is checked here, before any layer is unpacked. */
export function blankLevel(map: Part, layers: readonly TileLayer[], infinite: boolean): Level {
  const [width, height, tileWidth, tileHeight] = ['width', 'height', 'tilewidth', 'tileheight'].map((key) => {
    const value = map.measure(key) ?? map.refuse(`its ${key} is missing`);
    const least = key.startsWith('tile') ? 1 : 0;
    const fits = Number.isInteger(value) && value >= least;
    return fits ? value : map.refuse(`${key} must be a whole number, ${least} or more, got ${value}`);
  });
  // The Lua form does not say that a map is infinite, but its layers are in chunks.
  const chunks = infinite || layers.some(({ chunked }) => chunked) ? layers.flatMap((layer) => layer.chunks) : [];
  let [left, top, right, bottom] = chunks.length ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, width, height];
  for (const chunk of chunks) {
    [left, right] = [Math.min(left, chunk.x), Math.max(right, chunk.x + chunk.width)];
    [top, bottom] = [Math.min(top, chunk.y), Math.max(bottom, chunk.y + chunk.height)];
  }
  const level = placed(map, () => emptyLevel(right - left, bottom - top));
  let total = 0;
  for (const layer of layers) {
    const own = layer.chunks.reduce((sum, chunk) => sum + chunk.width * chunk.height, 0);
    if (own > mostTiles) layer.part.refuse(`a layer has at most ${mostTiles} tiles, got ${own}`);
    total += Math.max(own, level.tiles.length);
    if (total > MOST_TILES_IN_LAYERS)
      layer.part.refuse(`with this one, the map's layers have more than ${MOST_TILES_IN_LAYERS} tiles between them`);
  }
  return { ...level, left, top, tileWidth, tileHeight };
}

/** Returns the layer's ids, one for each tile of the level. */
export function unpackLayer({ part, chunks }: TileLayer, level: Level, tilesets: Tilesets): Uint32Array {
  const ids = new Uint32Array(level.tiles.length);
  const used = new Set<number>();
  let outside = 0;
  for (const chunk of chunks) {
    const data = placed(part, () => tileIds(chunk));
    const { x, y, width } = chunk;
    for (let i = 0; i < data.length; i++) {
      const id = data[i];
      if (!(id & TILE_BITS)) continue;
      const index = tileIndex(level, x + (i % width), y + Math.floor(i / width));
      if (index < 0) outside++;
      else ids[index] = id;
      if (!i || id !== data[i - 1]) used.add(id & TILE_BITS);
    }
  }
  if (outside) part.warn(`${outside} of its tiles lie outside the map, and are left out`);
  const unknown = [...used].filter((id) => tilesets.find(id)?.missing ?? true);
  const some = `${unknown.slice(0, 5).join(', ')}${unknown.length > 5 ? ` and ${unknown.length - 5} more` : ''}`;
  if (unknown.length) part.warn(`no tileset has a tile with the id ${some}, so nothing is drawn there`);
  return ids;
}
