import type { Level } from '../../shared/geometry/level.ts';

// Colours are CSS, and lengths are world units unless they are within a picture.

/** What the map's author has attached to a part of it. A reference to an object is that object's name. */
export interface Described {
  readonly class?: string;
  readonly properties?: Readonly<Record<string, unknown>>;
}

/** What one tile has beyond its tileset. */
export interface SceneryTile extends Described {
  /** The left, top, width and height of the part of its own picture that it shows. */
  readonly cut?: readonly [number, number, number, number];
  readonly transparentColor?: string;
  /** Tiles of the same tileset that it shows in turn, each for `duration` milliseconds. */
  readonly frames?: readonly { readonly tile: number; readonly duration: number }[];
}

/** A picture cut into tiles, or one picture for each tile. */
export interface Tileset extends Described {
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
  /** How far its tiles are drawn from their places. */
  readonly offsetX?: number;
  readonly offsetY?: number;
  readonly transparentColor?: string;
  /** On a layer, its tiles are drawn at the size of the level's. */
  readonly fitsGrid?: boolean;
  /** A tile drawn at another size keeps its proportions. */
  readonly keepsAspect?: boolean;
  /** By tile number. */
  readonly tiles?: Readonly<Record<number, SceneryTile>>;
}

/** How a layer is drawn, its groups included. */
export interface LayerLook extends Described {
  readonly name: string;
  readonly opacity: number;
  /** A colour that its pictures are multiplied by. */
  readonly tint?: string;
  /** A canvas's `globalCompositeOperation`. */
  readonly blend?: string;
  /** How fast it moves with the camera. Default 1. */
  readonly parallaxX?: number;
  readonly parallaxY?: number;
}

/** A layer of tiles, or one picture. A hidden one has an opacity of 0. */
export interface SceneryLayer extends LayerLook {
  readonly offsetX: number;
  readonly offsetY: number;
  /** One id for each tile of the level, with Tiled's flip flags in the top three bits. */
  readonly ids?: Uint32Array;
  /** A URL. */
  readonly image?: string;
  readonly transparentColor?: string;
  readonly repeatX?: boolean;
  readonly repeatY?: boolean;
}

/** A depth at which actors are drawn. */
export interface ObjectLayer extends LayerLook {
  /** How many of the scenery's `layers` lie under it. */
  readonly depth: number;
  /** An actor that is lower on the screen is in front. Otherwise a later one is. */
  readonly sorted: boolean;
}

export interface TextStyle {
  readonly family: string;
  readonly size: number;
  readonly color: string;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikeout: boolean;
  readonly kerning: boolean;
  readonly wrap: boolean;
  readonly across: 'left' | 'center' | 'right' | 'justify';
  readonly down: 'top' | 'center' | 'bottom';
}

/** How the actor that came from one of the map's objects is drawn. */
export interface ObjectLook {
  /** An index into `objectLayers`. */
  readonly layer: number;
  /** Its size before it is turned, where the actor's box is always upright. */
  readonly width: number;
  readonly height: number;
  /** For a tile or a text, how far below the actor's centre is the point that it is sorted by. */
  readonly anchor?: number;
  readonly opacity: number;
  /** Its label is written in its box, in this style. */
  readonly text?: TextStyle;
}

/** How a level imported from Tiled looks. Scripts never see this. */
export interface Scenery extends Described {
  readonly background?: string;
  readonly tilesets: readonly Tileset[];
  /** Lowest first. */
  readonly layers: readonly SceneryLayer[];
  readonly objectLayers?: readonly ObjectLayer[];
  /** The index of the object layer for actors that are not the map's. Without one they are above all layers. */
  readonly actorLayer?: number;
  /** The order in which a layer's tiles are drawn. Default `right-down`. */
  readonly renderOrder?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** With the camera here, parallax moves no layer. */
  readonly parallaxOrigin?: { readonly x: number; readonly y: number };
  /** @internal */
  readonly objects?: readonly ObjectLook[];
}

export interface StageLevel extends Level {
  readonly scenery?: Scenery;
  /** @internal The pictures that `setTile` has changed, by their places among the tiles of all the layers. */
  painted?: Map<number, number>;
}
