import type { Level } from '../../shared/geometry/level.ts';

/** A picture cut into tiles, or one picture for each tile. */
export interface Tileset {
  /** The id of its first tile in the map's layers. */
  readonly firstId: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** A URL. */
  readonly image?: string;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  /** URLs by tile number, where there is no one `image`. */
  readonly images?: Readonly<Record<number, string>>;
}

/** A layer of tiles, or one picture. */
export interface SceneryLayer {
  readonly name: string;
  readonly opacity: number;
  readonly offsetX: number;
  readonly offsetY: number;
  /** One id for each tile of the level, with Tiled's flip flags in the top three bits. */
  readonly ids?: Uint32Array;
  /** A URL. */
  readonly image?: string;
}

/** How a level imported from Tiled looks. Scripts never see this. */
export interface Scenery {
  readonly background?: string;
  readonly tilesets: readonly Tileset[];
  readonly layers: readonly SceneryLayer[];
}

export interface StageLevel extends Level {
  readonly scenery?: Scenery;
}
