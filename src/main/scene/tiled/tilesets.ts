import { resolvePath } from '../../../shared/paths.ts';
import type { Tileset } from '../../world/scenery.ts';
import type { TiledFiles } from './tiled-files.ts';
import { TILE_BITS, type TiledTileset } from './tiled-format.ts';

type Tile = NonNullable<TiledTileset['tiles']>[number];

interface Entry {
  readonly firstId: number;
  /** The file that it was read from. */
  readonly path: string;
  readonly tileset: TiledTileset;
  readonly tiles: ReadonlyMap<number, Tile>;
}

/** Room left after the last tileset, when a template brings one that the map does not list. */
const GAP = 2 ** 20;

/** A map's tilesets, by the ids that its layers use. */
export class Tilesets {
  private readonly entries: Entry[] = [];

  constructor(private readonly files: TiledFiles) {}

  /** `from` is the file that names it. Returns its first id. */
  async add(given: TiledTileset, from: string, firstId = given.firstgid ?? 1): Promise<number> {
    // The Lua form names an external tileset by `filename`, and may hold a copy of it too.
    const { filename, exportfilename } = given as { filename?: string; exportfilename?: string };
    const source = given.source ?? (given.tilewidth ? undefined : (filename ?? exportfilename));
    const path = source ? resolvePath(from, source) : from;
    const tileset = source
      ? ((await this.files.readLinked<TiledTileset>(path, 'its tiles have no pictures, and none of them is solid')) ??
        {})
      : given;
    const listed = Array.isArray(tileset.tiles) ? tileset.tiles : [];
    this.entries.push({ firstId, path, tileset, tiles: new Map(listed.map((tile) => [tile.id, tile])) });
    this.entries.sort((a, b) => a.firstId - b.firstId);
    return firstId;
  }

  /** Turns a template's tile id, which counts from its own tileset, into the map's. */
  async adopt(id: number, tileset: TiledTileset, from: string): Promise<number> {
    const path = resolvePath(from, tileset.source ?? '');
    const known = this.entries.find((entry) => entry.path === path)?.firstId;
    const firstId = known ?? (await this.add(tileset, from, (this.entries.at(-1)?.firstId ?? 0) + GAP));
    return id - (tileset.firstgid ?? 1) + firstId;
  }

  find(id: number): { tileset: TiledTileset; tile: Tile | undefined } | undefined {
    const entry = this.entries.findLast(({ firstId }) => firstId <= (id & TILE_BITS));
    return entry && { tileset: entry.tileset, tile: entry.tiles.get((id & TILE_BITS) - entry.firstId) };
  }

  forDrawing(): Tileset[] {
    return this.entries.map(({ firstId, path, tileset, tiles }) => {
      const { tilewidth = 0, tileheight = 0, margin = 0, spacing = 0, imagewidth = 0, image } = tileset;
      const url = (relative: string): string => this.files.imageUrl(resolvePath(path, relative));
      const pictured = [...tiles.values()].filter((tile) => tile.image);
      return {
        firstId,
        tileWidth: tilewidth,
        tileHeight: tileheight,
        margin,
        spacing,
        columns: tileset.columns || Math.floor((imagewidth - 2 * margin + spacing) / (tilewidth + spacing)) || 1,
        image: image && url(image),
        images: Object.fromEntries(pictured.map((tile) => [tile.id, url(tile.image!)])),
      };
    });
  }
}
