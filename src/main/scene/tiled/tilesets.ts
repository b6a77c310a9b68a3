import { resolvePath } from '../../../shared/paths.ts';
import { TILE_BITS } from '../../../shared/tile-ids.ts';
import { describe, getField } from '../../../shared/values/values.ts';
import type { SceneryTile, Tileset } from '../../world/scenery.ts';
import { cssOf } from './colors.ts';
import { isTable, type Part } from './part.ts';
import type { Classed, Property, PropertyReader } from './properties.ts';
import { classOf, type ObjectFields, readObject } from './read-object.ts';
import type { TiledFiles } from './tiled-files.ts';

export interface Tile extends Classed {
  /** Its properties without its class's defaults. */
  readonly own: readonly Property[];
  readonly look: SceneryTile;
  readonly image: string | undefined;
  /** The size of its own picture, where that is known. */
  readonly width: number | undefined;
  readonly height: number | undefined;
  /** Its collision shapes, from its top left corner. */
  readonly shapes: readonly ObjectFields[];
}

export interface MapTileset extends Classed {
  readonly look: Tileset;
  /** How many tiles its picture has, where that is known. */
  readonly count: number | undefined;
  /** Where a tile object's position is within its box. */
  readonly alignment: string;
  readonly tiles: ReadonlyMap<number, Tile>;
}

/** What a tile id stands for. */
export interface FoundTile {
  readonly tileset: MapTileset;
  readonly tile: Tile | undefined;
  readonly width: number;
  readonly height: number;
  /** It is certain that the tileset has no such tile. */
  readonly missing: boolean;
}

// prettier-ignore
const ALIGNMENTS = [
  'unspecified', 'topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright',
];
// prettier-ignore
const FOR_EDITING = [
  'version', 'tiledversion', 'luaversion', 'type', 'firstgid', 'nexttileid', 'editorsettings', 'backgroundcolor', 'grid',
  'terrains', 'terraintypes', 'wangsets', 'transformations',
];
const SIZES = ['tilewidth', 'tileheight', 'margin', 'spacing', 'imagewidth', 'imageheight'];
/** Room left after the last tileset, when a template brings one that the map does not list. */
const GAP = 2 ** 20;

function readShapes(tile: Part): ObjectFields[] {
  const group = tile.part('objectgroup') ?? tile.part('objectGroup');
  group?.skipRest();
  return (group?.parts('objects') ?? []).map((shape) => {
    shape.skip(['id']);
    if (Object.keys(shape.take('properties') ?? {}).length) shape.warn("a collision shape's properties are ignored");
    shape.skip(['propertytypes']);
    return readObject(shape);
  });
}

/** Tiled before 1.2 keeps tiles in a record by their ids, and their properties in two more. */
function tileParts(tileset: Part): Part[] {
  const given = tileset.take('tiles');
  const [properties, types] = ['tileproperties', 'tilepropertytypes'].map((key) => tileset.take(key));
  if (!isTable(given) && !isTable(properties)) return tileset.parts('tiles') ?? [];
  const at = (record: unknown, id: string): unknown => (isTable(record) ? getField(record, id) : undefined);
  const ids = new Set([given, properties].flatMap((record) => (isTable(record) ? Object.keys(record) : [])));
  return [...ids].map((id) =>
    tileset.open({
      properties: at(properties, id) ?? [],
      propertytypes: at(types, id) ?? {},
      ...(at(given, id) as object),
      id,
    }),
  );
}

/** A map's tilesets, by the ids that its layers use. */
export class Tilesets {
  readonly all: MapTileset[] = [];
  /** The first ids of those that have files of their own. */
  private readonly byPath = new Map<string, number>();

  constructor(
    private readonly files: TiledFiles,
    private readonly properties: PropertyReader,
  ) {}

  async add(given: Part, firstId = given.number('firstgid') ?? 1): Promise<void> {
    const source = await this.sourceOf(given);
    given.title = `tileset ${describe(given.text('name') ?? source ?? '')}`;
    if (source) this.byPath.set(resolvePath(given.file, source), firstId);
    const loss = 'its tiles have no pictures, and none of them is solid';
    const part = source ? await this.files.readLinked(given, source, given.title, loss) : given;
    if (source) given.skipRest();
    this.all.push(this.read(part ?? given.open({}), firstId));
    this.all.sort((a, b) => a.look.firstId - b.look.firstId);
  }

  /** Turns a template's tile id, which counts from its own tileset, into the map's. */
  async adopt(id: number, tileset: Part): Promise<number> {
    const source = tileset.text('source');
    const known = source ? this.byPath.get(resolvePath(tileset.file, source)) : undefined;
    const firstId = known ?? (this.all.at(-1)?.look.firstId ?? 0) + GAP;
    if (known === undefined) await this.add(tileset, firstId);
    return id - (tileset.number('firstgid') ?? 1) + firstId;
  }

  find(id: number): FoundTile | undefined {
    const tileset = this.all.findLast(({ look }) => look.firstId <= (id & TILE_BITS));
    if (!tileset) return undefined;
    const { look, tiles, count = Infinity } = tileset;
    const index = (id & TILE_BITS) - look.firstId;
    const tile = tiles.get(index);
    const missing = look.image ? index >= count : !tile && tiles.size > 0;
    return { tileset, tile, width: tile?.width ?? look.tileWidth, height: tile?.height ?? look.tileHeight, missing };
  }

  /** The Lua form names a tileset's file, and perhaps its own export of that. Older ones hold a copy too. */
  private async sourceOf(given: Part): Promise<string | undefined> {
    const [source, original, exported] = ['source', 'filename', 'exportfilename'].map((key) => given.text(key));
    if (source || given.take('tilewidth')) return source;
    if (!original || !exported) return original ?? exported;
    const paths = [original, exported].map((path) => resolvePath(given.file, path));
    return (await this.files.files.firstOf(paths)) === paths[1] ? exported : original;
  }

  private read(part: Part, firstId: number): MapTileset {
    const name = part.text('name');
    if (name) part.title = `tileset ${describe(name)}`;
    part.skip(FOR_EDITING);
    const [tileWidth = 0, tileHeight = 0, margin = 0, spacing = 0, imageWidth = 0, imageHeight = 0] = SIZES.map((key) =>
      part.number(key),
    );
    const fit = (room: number, size: number): number => Math.floor((room - margin + spacing) / (size + spacing)) || 0;
    const image = this.files.image(part);
    const stated = part.number('columns');
    const columns = (image && (stated || fit(imageWidth, tileWidth))) || 1;
    const offset = part.part('tileoffset');
    const tiles = new Map(tileParts(part).map((tile) => this.readTile(tile, part.title)));
    const pictured = [...tiles].filter(([, tile]) => tile.image);
    const look: Tileset = {
      firstId,
      tileWidth,
      tileHeight,
      margin,
      spacing,
      columns,
      image,
      images: Object.fromEntries(pictured.map(([id, tile]) => [id, tile.image!])),
      offsetX: offset?.number('x') ?? 0,
      offsetY: offset?.number('y') ?? 0,
      transparentColor: cssOf(part.color('transparentcolor')),
      fitsGrid: part.choice('tilerendersize', ['tile', 'grid']) === 'grid',
      keepsAspect: part.choice('fillmode', ['stretch', 'preserve-aspect-fit']) === 'preserve-aspect-fit',
    };
    const count = part.number('tilecount') || columns * Math.max(0, fit(imageHeight, tileHeight)) || undefined;
    const alignment = part.choice('objectalignment', ALIGNMENTS)?.replace('unspecified', '') || 'bottomleft';
    return { ...this.properties.classed(part), look, count, alignment, tiles };
  }

  private readTile(part: Part, owner: string): [number, Tile] {
    const id = part.number('id') ?? 0;
    part.title = `${owner}, tile ${id}`;
    part.skip(['terrain', 'probability']);
    const [x, y, imageWidth, imageHeight] = ['x', 'y', 'imagewidth', 'imageheight'].map((key) => part.number(key));
    const [width = imageWidth, height = imageHeight] = [part.number('width'), part.number('height')];
    // In the Lua form, a width and height with no corner are those of the whole picture.
    const isCut = (x ?? y) !== undefined || (!!imageWidth && (width !== imageWidth || height !== imageHeight));
    const frames = (part.parts('animation') ?? []).map((frame) => ({
      tile: frame.number('tileid') ?? 0,
      duration: Math.max(0, frame.number('duration') ?? 0),
    }));
    const look: SceneryTile = {
      cut: isCut && width && height ? [x ?? 0, y ?? 0, width, height] : undefined,
      transparentColor: cssOf(part.color('transparentcolor')),
      frames: frames.length ? frames : undefined,
    };
    const own = this.properties.own(part);
    const classed = this.properties.classed(part, classOf(part), own);
    return [id, { ...classed, own, look, image: this.files.image(part), width, height, shapes: readShapes(part) }];
  }
}
