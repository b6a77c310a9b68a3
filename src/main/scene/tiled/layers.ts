import { describe } from '../../../shared/values/values.ts';
import type { LayerLook, SceneryLayer } from '../../world/scenery.ts';
import { type Color, cssOf, multiply } from './colors.ts';
import type { Part } from './part.ts';
import type { Classed, Property, PropertyReader } from './properties.ts';
import type { Chunk } from './tile-data.ts';
import type { TiledFiles } from './tiled-files.ts';

/** What a layer takes from its groups, and passes on if it is one. */
interface Inherited {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  readonly visible: boolean;
  readonly tint: Color | undefined;
  readonly blend: string | undefined;
  readonly parallaxX: number;
  readonly parallaxY: number;
}

interface Common extends Classed, Inherited {
  readonly name: string;
  readonly group: Layer | undefined;
}

export type TileLayer = Common & { readonly type: 'tilelayer'; readonly chunks: Chunk[]; readonly chunked: boolean };
export type ObjectGroup = Common & { readonly type: 'objectgroup'; readonly objects: Part[]; readonly sorted: boolean };
type ImageLayer = Common & { readonly type: 'imagelayer'; readonly picture: Partial<SceneryLayer> };
export type Layer = TileLayer | ObjectGroup | ImageLayer | (Common & { readonly type: 'group' });

// prettier-ignore
const BLEND_MODES = [
  'normal', 'add', 'multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light',
  'soft-light', 'difference', 'exclusion',
];

function inherit(part: Part, isImage: boolean, group: Inherited | undefined): Inherited {
  // Before Tiled 0.15, an image layer's offset was its x and y.
  const [x, y] = isImage ? [part.number('x'), part.number('y')] : [];
  const [visible = true, blend = 'normal'] = [part.flag('visible'), part.choice('mode', BLEND_MODES)];
  return {
    x: (group?.x ?? 0) + (part.number('offsetx') || x || 0),
    y: (group?.y ?? 0) + (part.number('offsety') || y || 0),
    opacity: (group?.opacity ?? 1) * Math.min(1, Math.max(0, part.number('opacity') ?? 1)),
    visible: visible && (group?.visible ?? true),
    tint: multiply(group?.tint, part.color('tintcolor')),
    blend: blend === 'normal' ? group?.blend : blend.replace('add', 'lighter'),
    parallaxX: (group?.parallaxX ?? 1) * (part.number('parallaxx') ?? 1),
    parallaxY: (group?.parallaxY ?? 1) * (part.number('parallaxy') ?? 1),
  };
}

function readChunks(layer: Part, infinite: boolean): Pick<TileLayer, 'chunks' | 'chunked'> {
  const whole = (part: Part, key: string): number => {
    const value = part.measure(key) ?? 0;
    const isSize = key === 'width' || key === 'height';
    if (Number.isInteger(value) && (value >= 0 || !isSize)) return value;
    return part.refuse(`${key} must be a whole number${isSize ? ', 0 or more' : ''}, got ${value}`);
  };
  const [encoding, compression] = [layer.text('encoding'), layer.text('compression')];
  const read = (part: Part, x: number, y: number): Chunk => ({
    x: x + whole(part, 'x'),
    y: y + whole(part, 'y'),
    width: whole(part, 'width'),
    height: whole(part, 'height'),
    data: part.take('data'),
    encoding,
    compression,
  });
  const own = read(layer, whole(layer, 'startx'), whole(layer, 'starty'));
  const chunks = layer.parts('chunks')?.map((chunk) => read(chunk, whole(layer, 'x'), whole(layer, 'y')));
  const isEmpty = infinite && !(own.data as ArrayLike<unknown> | undefined)?.length;
  return { chunks: chunks ?? (isEmpty ? [] : [own]), chunked: !!chunks };
}

/** Lists a map's layers from the lowest up, each group before what it holds. */
export function readLayers(map: Part, infinite: boolean, files: TiledFiles, properties: PropertyReader): Layer[] {
  const layers: Layer[] = [];
  function read(part: Part, group: Layer | undefined): Layer {
    const [name = '', type] = [part.text('name'), part.text('type')];
    part.title = `layer ${describe(name)}`;
    part.skip(['id', 'locked', 'width', 'height']);
    const common = { ...properties.classed(part), ...inherit(part, type === 'imagelayer', group), name, group };
    if (type === 'tilelayer') return { ...common, type, ...readChunks(part, infinite) };
    if (type === 'imagelayer') {
      part.skip(['imagewidth', 'imageheight']);
      const [repeatX = false, repeatY = false] = [part.flag('repeatx'), part.flag('repeaty')];
      const transparentColor = cssOf(part.color('transparentcolor'));
      return { ...common, type, picture: { image: files.image(part), transparentColor, repeatX, repeatY } };
    }
    for (const key of ['x', 'y']) if (part.number(key)) part.warn(`${key} is ignored, as in Tiled. Use offset${key}`);
    if (type === 'group') return { ...common, type };
    if (type !== 'objectgroup') return part.refuse(`layers of type "${type}" are not supported`);
    part.skip(['color']);
    const sorted = part.choice('draworder', ['topdown', 'index']) !== 'index';
    return { ...common, type, objects: part.parts('objects') ?? [], sorted };
  }
  function readWithin(parent: Part, group: Layer | undefined): void {
    for (const part of parent.parts('layers') ?? []) {
      const layer = read(part, group);
      layers.push(layer);
      if (layer.type === 'group') readWithin(part, layer);
    }
  }
  readWithin(map, undefined);
  return layers;
}

/** A layer's properties, over those of its groups. */
export function propertiesOf({ group, properties }: Layer): Map<string, Property> {
  return new Map([...(group ? propertiesOf(group) : []), ...properties]);
}

export function lookOf({ name, opacity, tint, blend, parallaxX, parallaxY }: Layer): LayerLook {
  return { name, opacity, tint: cssOf(tint), blend, parallaxX, parallaxY };
}
