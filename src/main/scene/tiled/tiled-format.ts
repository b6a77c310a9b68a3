// Tiled's JSON form, as far as it is used. The XML and Lua forms are converted to it.

export interface Property {
  name: string;
  type?: string;
  value: unknown;
}

interface Described {
  name?: string;
  type?: string;
  class?: string;
  /** Old maps, and the Lua form, give a record. */
  properties?: Property[] | Record<string, unknown>;
}

export interface TiledObject extends Described {
  id?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  rotation?: number;
  visible?: boolean;
  gid?: number;
  template?: string;
  ellipse?: boolean;
  polyline?: { x: number; y: number }[];
  polygon?: { x: number; y: number }[];
  text?: { text?: string } | string;
}

export interface Chunk {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  data?: number[] | string;
}

export interface Layer extends Described, Chunk {
  visible?: boolean;
  opacity?: number;
  offsetx?: number;
  offsety?: number;
  encoding?: string;
  compression?: string;
  chunks?: Chunk[];
  objects?: TiledObject[];
  layers?: Layer[];
  image?: string;
}

export interface TiledTileset extends Described {
  firstgid?: number;
  source?: string;
  tilewidth?: number;
  tileheight?: number;
  columns?: number;
  margin?: number;
  spacing?: number;
  image?: string;
  imagewidth?: number;
  objectalignment?: string;
  tiles?: (Described & { id: number; image?: string })[];
}

export interface TiledMap {
  orientation?: string;
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  infinite?: boolean;
  /** The Lua form gives red, green and blue. */
  backgroundcolor?: string | number[];
  tilesets?: TiledTileset[];
  layers: Layer[];
}

export interface Template {
  tileset?: TiledTileset;
  object?: TiledObject;
}

/** The bits of a tile's id that are not flip flags. */
export const TILE_BITS = 0x0fffffff;

export function propertiesOf({ properties }: Described = {}): Property[] {
  if (Array.isArray(properties)) return properties;
  return Object.entries(properties ?? {}).map(([name, value]) => {
    // The Lua form writes a reference to an object as { id = 3 }.
    const isReference = typeof value === 'object' && value !== null && Object.keys(value).join() === 'id';
    return isReference ? { name, type: 'object', value: (value as { id: number }).id } : { name, value };
  });
}

export function isSolid(described: Described | undefined): boolean | undefined {
  const found = propertiesOf(described).find(({ name }) => name === 'solid');
  return found && (found.value === true || found.value === 'true');
}
