import type { ActorSpec } from '../../../shared/actor-spec.ts';
import { emptyLevel, SOLID, tileIndex } from '../../../shared/geometry/level.ts';
import { messageOf, Mistake, SourceError } from '../../../shared/values/mistake.ts';
import { resolvePath } from '../../../shared/paths.ts';
import type { SceneryLayer, StageLevel } from '../../world/scenery.ts';
import type { SceneFiles } from '../scene-files.ts';
import { toActors } from './objects.ts';
import { tileIds } from './tile-data.ts';
import { TiledFiles } from './tiled-files.ts';
import { type Chunk, isSolid, type Layer, type TiledMap } from './tiled-format.ts';
import { Tilesets } from './tilesets.ts';

/** A layer with what it inherits from its groups. */
interface FlatLayer {
  readonly layer: Layer;
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  readonly solid: boolean | undefined;
}

function flatten(layers: readonly Layer[], parent: Omit<FlatLayer, 'layer'>): FlatLayer[] {
  return layers.flatMap((layer) => {
    const { offsetx = 0, offsety = 0, opacity = 1, visible = true, type, name } = layer;
    const own = {
      x: parent.x + offsetx,
      y: parent.y + offsety,
      opacity: visible ? parent.opacity * opacity : 0,
      solid: isSolid(layer) ?? parent.solid,
    };
    if (type === 'group') return flatten(layer.layers ?? [], own);
    if (type === 'tilelayer' || type === 'objectgroup' || type === 'imagelayer') return [{ layer, ...own }];
    throw new Mistake(`layer "${name}": layers of type "${type}" are not supported`);
  });
}

/** A finite layer is one chunk. An infinite one that is empty has none. */
function chunksOf(layer: Layer, { infinite }: TiledMap): Chunk[] {
  return layer.type !== 'tilelayer'
    ? []
    : (layer.chunks ?? (infinite && !layer.data?.length ? [] : [{ ...layer, x: 0, y: 0 }]));
}

function blankLevel(map: TiledMap, layers: readonly FlatLayer[]): StageLevel {
  const chunks = map.infinite ? layers.flatMap(({ layer }) => chunksOf(layer, map)) : [];
  let [left, top, right, bottom] = chunks.length
    ? [Infinity, Infinity, -Infinity, -Infinity]
    : [0, 0, map.width, map.height];
  for (const { x = 0, y = 0, width = 0, height = 0 } of chunks) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + width),
      Math.max(bottom, y + height),
    ];
  }
  return { ...emptyLevel(right - left, bottom - top), left, top, tileWidth: map.tilewidth, tileHeight: map.tileheight };
}

/** Returns the layer's ids over the whole level, and marks the level's solid tiles. */
function paint(level: StageLevel, { layer, x, y, solid }: FlatLayer, map: TiledMap, tilesets: Tilesets): Uint32Array {
  const ids = new Uint32Array(level.tiles.length);
  const solidIds = new Map<number, boolean>();
  for (const chunk of chunksOf(layer, map)) {
    const data = tileIds(layer, chunk);
    const { x: left = 0, y: top = 0, width = 1 } = chunk;
    for (let i = 0; i < data.length; i++) {
      const [id, index] = [data[i], tileIndex(level, left + (i % width), top + Math.floor(i / width))];
      if (!id || index < 0) continue;
      ids[index] = id;
      if (!solidIds.has(id)) solidIds.set(id, solid ?? isSolid(tilesets.find(id)?.tile) ?? false);
      if (!solidIds.get(id)) continue;
      if (x || y) throw new Mistake(`layer "${layer.name}": solid tiles on a layer with an offset are not supported`);
      level.tiles[index] = SOLID;
    }
  }
  return ids;
}

async function convert(map: TiledMap, files: TiledFiles): Promise<{ level: StageLevel; actors: ActorSpec[] }> {
  if (!Array.isArray(map.layers)) throw new Mistake('this is not a Tiled map: it has no layers');
  const { orientation = 'orthogonal', backgroundcolor } = map;
  if (orientation !== 'orthogonal') throw new Mistake(`${orientation} maps are not supported, only orthogonal ones`);
  for (const key of ['width', 'height', 'tilewidth', 'tileheight'] as const) {
    if (!Number.isInteger(map[key]) || map[key] < (key.startsWith('tile') ? 1 : 0))
      throw new Mistake(`the map's ${key} is missing or wrong`);
  }
  const tilesets = new Tilesets(files);
  for (const tileset of map.tilesets ?? []) await tilesets.add(tileset, files.map);

  const flat = flatten(map.layers, { x: 0, y: 0, opacity: 1, solid: undefined });
  const level = blankLevel(map, flat);
  const layers = flat.flatMap((each): SceneryLayer[] => {
    const { layer, x: offsetX, y: offsetY, opacity } = each;
    const shared = { name: layer.name ?? '', opacity, offsetX, offsetY };
    if (layer.type === 'tilelayer') return [{ ...shared, ids: paint(level, each, map, tilesets) }];
    return layer.image ? [{ ...shared, image: files.imageUrl(resolvePath(files.map, layer.image)) }] : [];
  });
  const placed = flat.flatMap(({ layer, x, y, solid }) =>
    (layer.objects ?? []).map((object) => ({ object, x, y, solid })),
  );
  const actors = await toActors(placed, files, tilesets);
  const background = Array.isArray(backgroundcolor)
    ? `rgb(${backgroundcolor.slice(0, 3).join()})`
    : backgroundcolor?.replace(/^#..(.{6})$/, '#$1');
  return { level: { ...level, scenery: { background, tilesets: tilesets.forDrawing(), layers } }, actors };
}

/** Reads an orthogonal Tiled map in any of its forms. */
export async function importMap(
  path: string,
  sceneFiles: SceneFiles,
): Promise<{ level: StageLevel; actors: ActorSpec[] }> {
  const files = new TiledFiles(sceneFiles, path);
  const map = await files.read<TiledMap>(path);
  try {
    return await convert(map, files);
  } catch (error) {
    if (error instanceof SourceError) throw error;
    const message =
      error instanceof Mistake ? error.message : `the map is not as Tiled writes one (${messageOf(error)})`;
    throw new SourceError({ file: path, line: 1, message });
  }
}
