import { cosDegrees, sinDegrees } from '../../../shared/geometry/angles.ts';
import { type Level, SOLID, tileIndex } from '../../../shared/geometry/level.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../../shared/tile-ids.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import { describe } from '../../../shared/values/values.ts';
import type { Layer, TileLayer } from './layers.ts';
import { type Part, toFlag } from './part.ts';
import type { Classed } from './properties.ts';
import type { ObjectFields } from './read-object.ts';
import type { FoundTile, Tilesets } from './tilesets.ts';

/** Left, top, right and bottom. */
type Box = readonly number[];

/** A shape drawn by hand may reach this share of a tile past an edge, or stop as far short of it. */
const SLACK = 1 / 8;
const SOUNDS_SOLID = /colli[ds]|solid|block|wall|obstacle|barrier|impass/i;

/** Names what something is, unless that is an upright rectangle. */
export function oddShape({ form, rotation = 0, width, height }: ObjectFields): string | undefined {
  const shape = form?.shape ?? 'rectangle';
  if (shape !== 'rectangle' && shape !== 'text') return `${shape === 'ellipse' ? 'an' : 'a'} ${shape}`;
  if (!width || !height) return 'a rectangle with no area';
  return rotation % 90 ? `a rectangle turned by ${rotation}°` : undefined;
}

function boxOf({ x = 0, y = 0, width = 0, height = 0, rotation = 0 }: ObjectFields): Box {
  const [cos, sin] = [cosDegrees(rotation), sinDegrees(rotation)];
  const [farX, farY] = [x + width * cos - height * sin, y + width * sin + height * cos];
  return [Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY)];
}

/** Where a box within a tile's picture is drawn, in tiles from the top left of the tile's place. */
function placeBox(box: Box, id: number, { tileset: { look }, width, height }: FoundTile, level: Level): Box {
  const { tileWidth, tileHeight } = level;
  const [roomX, roomY] = look.fitsGrid ? [tileWidth, tileHeight] : [width || tileWidth, height || tileHeight];
  let [scaleX, scaleY] = [roomX / (width || roomX), roomY / (height || roomY)];
  if (look.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  let xs = [box[0], box[2]].map((x) => (x - (width || roomX) / 2) * scaleX);
  let ys = [box[1], box[3]].map((y) => (y - (height || roomY) / 2) * scaleY);
  let [across, down] = [roomX, roomY];
  if (id & FLIP_DIAGONAL) [xs, ys, across, down] = [ys, xs, down, across];
  xs = xs.map((x) => (across / 2 + look.offsetX! * scaleX + (id & FLIP_X ? -x : x)) / tileWidth);
  ys = ys.map((y) => 1 + (look.offsetY! * scaleY - down / 2 + (id & FLIP_Y ? -y : y)) / tileHeight);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** The tiles that a stretch covers: at least the one that holds its middle. */
function span(from: number, to: number): [number, number] {
  const middle = Math.floor((from + to) / 2);
  return [Math.min(middle, Math.floor(from + SLACK)), Math.max(middle + 1, Math.ceil(to - SLACK))];
}

/** Decides what of a map is solid: by the names of properties and layers, and if asked by collision shapes. */
export class Solids {
  private readonly names: readonly string[];
  private hasSolidTile = false;

  constructor(
    private readonly named: string | readonly string[] | undefined,
    private readonly byShapes: boolean,
    private readonly tilesets: Tilesets,
  ) {
    this.names = [named ?? 'solid'].flat();
  }

  /** Undefined where its properties do not say. */
  says(thing: Classed | undefined): boolean | undefined {
    const found = this.names.flatMap((name) => thing?.properties.get(name) ?? []);
    for (const { name, value, from } of found)
      if (toFlag(value) === undefined) from.warn(`${describe(name)} must be true or false, got ${describe(value)}`);
    return found.length ? found.some(({ value }) => toFlag(value)) : undefined;
  }

  ofLayer(layer: Layer | undefined): boolean | undefined {
    if (!layer) return undefined;
    if (this.named !== undefined && this.names.includes(layer.name)) return true;
    return this.says(layer) ?? this.ofLayer(layer.group);
  }

  /** Whether an object that shows this tile is solid because of its tileset, or its shapes. */
  ofTileObject(found: FoundTile): boolean {
    const said = this.says(found.tileset);
    if (said !== undefined) return said;
    const boxes = this.shapesOf(found);
    const whole = [0, 0, found.width, found.height];
    const fills = (box: Box): boolean =>
      box.every((edge, i) => Math.abs(edge - whole[i]) <= SLACK * whole[2 + (i % 2)]);
    if (boxes.length && !boxes.some(fills))
      found.tile!.part.warn('its collision shapes fill only part of it, and an object that shows it is solid all over');
    return boxes.length > 0;
  }

  /** Marks the tiles of the level that a layer makes solid. */
  mark(layer: TileLayer, ids: Uint32Array, level: Level): void {
    const solid = this.ofLayer(layer);
    if (solid === false) return;
    const { left, top, columns, rows, tileWidth, tileHeight } = level;
    const [shiftX, shiftY] = [layer.x / tileWidth, layer.y / tileHeight];
    const known = new Map<number, Box[]>();
    let [marks, outside] = [false, false];
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (!id) continue;
      let boxes = known.get(id);
      if (!boxes) known.set(id, (boxes = this.coveredBy(id, solid, level)));
      const [col, row] = [(index % columns) + Math.round(shiftX), Math.floor(index / columns) + Math.round(shiftY)];
      for (const box of boxes) {
        marks = true;
        outside ||= col + box[0] < 0 || row + box[1] < 0 || col + box[2] > columns || row + box[3] > rows;
        for (let y = Math.max(0, row + box[1]); y < Math.min(rows, row + box[3]); y++)
          for (let x = Math.max(0, col + box[0]); x < Math.min(columns, col + box[2]); x++)
            level.tiles[tileIndex(level, left + x, top + y)] = SOLID;
      }
    }
    if (!marks) return;
    this.hasSolidTile = true;
    if (outside) layer.part.warn('some of its solid tiles reach outside the map, where nothing is solid');
    if (shiftX % 1 || shiftY % 1)
      layer.part.warn('its offset is not a whole number of tiles, so the nearest tiles are the solid ones');
    if (layer.parallaxX !== 1 || layer.parallaxY !== 1)
      layer.part.warn('its parallax moves its pictures, and its solid tiles stay where they are');
  }

  /** Warns of a name that nothing has, and of a map that seems to mean something to be solid where no tile is. */
  review(map: Part, layers: readonly Layer[], objects: readonly Classed[]): void {
    const tiles = this.tilesets.all.flatMap((tileset) => [...tileset.tiles.values()]);
    const things = [...layers, ...this.tilesets.all, ...tiles, ...objects];
    const all = new Set([
      ...things.flatMap(({ properties }) => [...properties.keys()]),
      ...layers.map(({ name }) => name),
    ]);
    for (const name of this.named === undefined ? [] : this.names.filter((each) => !all.has(each))) {
      const hint = suggest(name, [...all]);
      map.warn(`the level's "solid" names ${describe(name)}, and no property or layer is called that${hint}`);
    }
    if (this.hasSolidTile) return;
    const likely = (name: string): boolean => SOUNDS_SOLID.test(name) && !this.names.includes(name);
    const advise = (part: Part, has: string, setting: string): void =>
      part.warn(`no tile is solid. If ${has} should make things solid, give the level ${setting}`);
    for (const { part, properties } of things) {
      const name = [...properties.values()].find((each) => likely(each.name) && toFlag(each.value))?.name;
      if (name) return advise(part, `the property ${describe(name)}`, `"solid": ${JSON.stringify(name)}`);
    }
    if (this.named !== undefined || this.byShapes) return;
    const shaped = tiles.find(({ shapes }) => shapes.length);
    if (shaped) return advise(shaped.part, 'collision shapes', '"solidShapes": true');
    const layer = layers.find(
      (each) => each.type !== 'imagelayer' && likely(each.name) && this.ofLayer(each) === undefined,
    );
    if (layer) advise(layer.part, 'this layer', `"solid": ${JSON.stringify(layer.name)}`);
  }

  private shapesOf({ tile }: FoundTile): Box[] {
    return (this.byShapes && tile ? tile.shapes : []).flatMap((shape) => {
      const odd = oddShape(shape);
      if (odd) tile!.part.warn(`a collision shape that is ${odd} is ignored. Use an upright rectangle`);
      return odd ? [] : [boxOf(shape)];
    });
  }

  /** The tiles that one id makes solid, from its own place. */
  private coveredBy(id: number, ofLayer: boolean | undefined, level: Level): Box[] {
    const found = this.tilesets.find(id);
    const said = ofLayer ?? this.says(found?.tile) ?? this.says(found?.tileset);
    if (said !== undefined || !found) return said ? [[0, 0, 1, 1]] : [];
    return this.shapesOf(found).map((shape) => {
      const exact = placeBox(shape, id, found, level);
      const [[left, right], [top, bottom]] = [span(exact[0], exact[2]), span(exact[1], exact[3])];
      const box = [left, top, right, bottom];
      if (box.some((edge, i) => Math.abs(edge - exact[i]) > SLACK))
        found.tile!.part.warn('a collision shape covers only part of a tile, and the whole tile is solid');
      return box;
    });
  }
}
