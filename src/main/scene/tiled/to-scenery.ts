import { suggest } from '../../../shared/values/suggest.ts';
import { describe } from '../../../shared/values/values.ts';
import type { LayerLook, ObjectLayer, SceneryLayer, SceneryTile, Tileset } from '../../world/scenery.ts';
import { type Layer, lookOf, type ObjectGroup, propertiesOf } from './layers.ts';
import type { ObjectNames } from './object-names.ts';
import type { MapObject } from './objects.ts';
import type { Part } from './part.ts';
import type { MapTileset } from './tilesets.ts';

export function toTileset(tileset: MapTileset, names: ObjectNames): Tileset {
  const tiles = [...tileset.tiles]
    .map(([id, tile]): [number, SceneryTile] => [id, { ...tile.look, ...names.describe(tile) }])
    .filter(([, tile]) => Object.values(tile).some(Boolean));
  return { ...tileset.look, ...names.describe(tileset), tiles: Object.fromEntries(tiles) };
}

export function toLayers(
  all: readonly Layer[],
  ids: ReadonlyMap<Layer, Uint32Array>,
  names: ObjectNames,
): { layers: SceneryLayer[]; objectLayers: ObjectLayer[] } {
  const layers: SceneryLayer[] = [];
  const objectLayers: ObjectLayer[] = [];
  for (const layer of all) {
    if (layer.type === 'group') continue;
    const { className, x: offsetX, y: offsetY } = layer;
    const look: LayerLook = { ...lookOf(layer), ...names.describe({ className, properties: propertiesOf(layer) }) };
    const shown = { ...look, opacity: layer.visible ? look.opacity : 0, offsetX, offsetY };
    if (layer.type === 'objectgroup') objectLayers.push({ ...look, depth: layers.length, sorted: layer.sorted });
    else if (layer.type === 'tilelayer') layers.push({ ...shown, ids: ids.get(layer) });
    else if (layer.picture.image) layers.push({ ...shown, ...layer.picture });
  }
  return { layers, objectLayers };
}

/**
 * The object layer for actors that are not the map's: the one named, or else the highest that shows
 * something, or else the highest. One that is hidden, has parallax or lies under all the pictures is passed over.
 */
export function chooseActorLayer(
  map: Part,
  named: string | undefined,
  groups: readonly ObjectGroup[],
  looks: readonly ObjectLayer[],
  objects: readonly MapObject[],
): number | undefined {
  const wanted = groups.findLastIndex(({ name }) => name === named);
  if (wanted >= 0) return wanted;
  if (named !== undefined) {
    const hint = suggest(
      named,
      looks.map(({ name }) => name),
    );
    map.warn(`the level's "actorLayer" names ${describe(named)}, and no object layer is called that${hint}`);
  }
  const shows = ({ fields, properties }: MapObject): boolean =>
    !!fields.gid || properties.has('script') || properties.has('sprite');
  const showing = new Set(objects.filter(shows).map(({ layer }) => layer));
  const fit = [...groups.keys()].filter((index) => {
    const { visible, parallaxX, parallaxY } = groups[index];
    return visible && parallaxX === 1 && parallaxY === 1 && looks[index].depth > 0;
  });
  return fit.findLast((index) => showing.has(groups[index])) ?? fit.at(-1);
}
