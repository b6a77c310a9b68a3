import { cosDegrees, sinDegrees } from '../../../shared/geometry/angles.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { describe } from '../../../shared/values/values.ts';
import type { ObjectLook } from '../../world/scenery.ts';
import type { ObjectGroup } from './layers.ts';
import type { Part } from './part.ts';
import type { Classed, Property, PropertyReader } from './properties.ts';
import { type ObjectFields, type Point, readObject } from './read-object.ts';
import type { TiledFiles } from './tiled-files.ts';
import type { FoundTile, Tilesets } from './tilesets.ts';

/** An object with all that it takes from its template, its tile and its class. */
export interface MapObject extends Classed {
  readonly id: number;
  readonly name: string;
  readonly fields: ObjectFields;
  readonly layer: ObjectGroup;
  readonly tile: FoundTile | undefined;
  readonly visible: boolean;
  /** In the world. */
  readonly centre: Point;
  readonly route: readonly Point[] | undefined;
  readonly look: ObjectLook;
}

interface Template {
  readonly fields: ObjectFields;
  readonly own: readonly Property[];
}

/** Where an object's position is within its box, as shares of its size. */
function originOf(alignment: string): [number, number] {
  return [
    alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5,
    alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5,
  ];
}

export class ObjectReader {
  private readonly templates = new Map<string, Template | undefined>();

  constructor(
    private readonly files: TiledFiles,
    private readonly tilesets: Tilesets,
    private readonly properties: PropertyReader,
  ) {}

  /** As in Tiled, an object of a map too old to have ids is given the next that is free. */
  async read(layers: readonly ObjectGroup[]): Promise<MapObject[]> {
    const parts = layers.flatMap(({ objects }) => objects);
    let lastId = parts.reduce((most, part) => Math.max(most, part.number('id') ?? 0), 0);
    const objects: MapObject[] = [];
    for (const [index, layer] of layers.entries()) {
      for (const part of layer.objects) {
        const id = part.number('id') || ++lastId;
        const retitle = (name: string | undefined): string =>
          (part.title = name ? `object ${describe(name)} (id ${id})` : `object "object${id}"`);
        retitle(part.text('name'));
        const template = await this.templateOf(part);
        const fields = { ...template?.fields, ...readObject(part) };
        retitle(fields.name);
        const own = [...(template?.own ?? []), ...this.properties.own(part)];
        objects.push(this.place(part, id, fields, own, layer, index));
      }
    }
    return objects;
  }

  private async templateOf(object: Part): Promise<Template | undefined> {
    const source = object.text('template');
    if (!source) return undefined;
    const path = resolvePath(object.file, source);
    if (!this.templates.has(path)) {
      const loss = 'objects that use it keep only their own fields';
      const part = await this.files.readLinked(object, source, 'the template', loss);
      this.templates.set(path, part && (await this.readTemplate(part)));
    }
    return this.templates.get(path);
  }

  private async readTemplate(part: Part): Promise<Template> {
    part.skip(['type', 'version', 'tiledversion']);
    const [object, tileset] = [part.part('object') ?? part.open({}), part.part('tileset')];
    object.skip(['id']);
    const { gid, ...fields } = readObject(object);
    if (gid && !tileset) object.warn('its gid is ignored, since the template names no tileset');
    if (!gid) tileset?.skipRest();
    const adopted = gid && tileset && { gid: await this.tilesets.adopt(gid, tileset) };
    return { fields: { ...fields, ...adopted }, own: this.properties.own(object) };
  }

  private place(
    part: Part,
    id: number,
    given: ObjectFields,
    own: readonly Property[],
    layer: ObjectGroup,
    layerIndex: number,
  ): MapObject {
    const { gid, rotation = 0, opacity = 1, visible = true, form } = given;
    const tile = gid ? this.tilesets.find(gid) : undefined;
    if (gid && (tile?.missing ?? true)) part.warn(`no tileset has a tile with the id ${gid}, so it is drawn as a box`);
    const [width, height] = [given.width || tile?.width || 0, given.height || tile?.height || 0];
    const [x, y] = [layer.x + (given.x ?? 0), layer.y + (given.y ?? 0)];
    const [cos, sin] = [cosDegrees(rotation), sinDegrees(rotation)];
    const locate = (dx: number, dy: number): Point => ({ x: x + dx * cos - dy * sin, y: y + dx * sin + dy * cos });
    const [originX, originY] = originOf(gid ? (tile?.tileset.alignment ?? 'bottomleft') : 'topleft');
    const centre = locate(width * (0.5 - originX), height * (0.5 - originY));
    const className = given.className ?? tile?.tile?.className;
    const anchor = gid || form?.style ? y - centre.y : undefined;
    return {
      ...this.properties.classed(part, className, [...(tile?.tile?.own ?? []), ...own]),
      id,
      name: given.name ?? `object${id}`,
      fields: { ...given, width, height },
      layer,
      tile,
      visible: visible && layer.visible,
      centre,
      route: form?.points?.map((point) => locate(point.x, point.y)),
      look: { layer: layerIndex, width, height, anchor, opacity: Math.min(1, Math.max(0, opacity)), text: form?.style },
    };
  }
}
