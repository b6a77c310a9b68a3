import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe } from '../../shared/values/values.ts';
import type { StageLevel } from './scenery.ts';

/**
 * Changes the picture of one of the level's tiles to a tile of its Tiled map, or with 0 to none.
 * Without a layer's name, the picture that changes is the highest that shows there.
 */
export function paint(level: StageLevel, index: number, art: number, name: string | undefined): void {
  const all = level.scenery?.layers ?? [];
  const layers = all.filter(({ ids }) => ids?.length === level.tiles.length);
  if (!layers.length) throw new Mistake('setTile: art needs a level that is a Tiled map with a tile layer');
  if (art < 0 || art > 0xffffffff)
    throw new Mistake(`setTile: art must be the id of a tile in the map, or 0, got ${art}`);
  const shown = layers.filter(({ opacity }) => opacity);
  const layer =
    name === undefined
      ? (shown.findLast(({ ids }) => ids![index]) ?? shown[0] ?? layers[0])
      : layers.find((each) => each.name === name);
  if (!layer) {
    const names = layers.map((each) => each.name);
    const hint = suggest(name!, names) || ` (it has ${names.map(describe).join(', ')})`;
    throw new Mistake(`setTile: the map has no tile layer ${describe(name)}${hint}`);
  }
  layer.ids![index] = art;
  (level.painted ??= new Map()).set(all.indexOf(layer) * level.tiles.length + index, art);
}
