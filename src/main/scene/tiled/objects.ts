import { type ActorSpec, checkActorSpec } from '../../../shared/actor-spec.ts';
import { cosDegrees, normalHeading, sinDegrees } from '../../../shared/geometry/angles.ts';
import { Mistake } from '../../../shared/values/mistake.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { setField } from '../../../shared/values/values.ts';
import type { TiledFiles } from './tiled-files.ts';
import { type Property, propertiesOf, type Template, type TiledObject } from './tiled-format.ts';
import type { Tilesets } from './tilesets.ts';

/** An object, with the offset of its layers. */
export interface Placed {
  readonly object: TiledObject;
  readonly x: number;
  readonly y: number;
  readonly solid: boolean | undefined;
}

/** A custom property with one of these names sets that option of the actor. All others are its props. */
const OPTIONS = [
  'script',
  'solid',
  'trigger',
  'speed',
  'turnSpeed',
  'heading',
  'sprite',
  'label',
  'color',
  'trail',
  'identifier',
  'realm',
];

/** Where an object's origin is within its box, as shares of its size. */
function originOf(alignment: string): [number, number] {
  return [
    alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5,
    alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5,
  ];
}

async function withTemplate(object: TiledObject, files: TiledFiles, tilesets: Tilesets): Promise<TiledObject> {
  if (!object.template) return object;
  const path = resolvePath(files.map, object.template);
  const { object: base = {}, tileset } =
    (await files.readLinked<Template>(path, 'objects that use it keep only their own fields')) ?? {};
  const gid = object.gid ?? (base.gid && tileset && (await tilesets.adopt(base.gid, tileset, path)));
  // A template's files are relative to the template.
  const inherited = propertiesOf(base).map((it) =>
    it.name === 'script' && it.value ? { ...it, value: resolvePath(object.template!, it.value as string) } : it,
  );
  return { ...base, ...object, gid, properties: [...inherited, ...propertiesOf(object)] };
}

function toSpec(
  { object, x, y, solid }: Placed,
  names: ReadonlyMap<unknown, string>,
  tilesets: Tilesets,
  map: string,
): ActorSpec {
  const { width = 0, height = 0, rotation = 0, gid, text } = object;
  const { tileset, tile } = (gid && tilesets.find(gid)) || {};
  const [cos, sin] = [cosDegrees(rotation), sinDegrees(rotation)];
  const locate = (dx: number, dy: number): { x: number; y: number } => ({
    x: x + (object.x ?? 0) + dx * cos - dy * sin,
    y: y + (object.y ?? 0) + dx * sin + dy * cos,
  });
  const alignment = tileset?.objectalignment?.replace('unspecified', '') || (gid ? 'bottomleft' : 'topleft');
  const [originX, originY] = originOf(alignment);
  const kind = object.class || object.type || tile?.class || tile?.type;
  const props: Record<string, unknown> = {};
  const spec: Record<string, unknown> = {
    name: names.get(object.id),
    ...locate(width * (0.5 - originX), height * (0.5 - originY)),
    heading: normalHeading(rotation),
    ...(cos ? { width, height } : { width: height, height: width }),
    tags: kind ? [kind] : [],
    solid: solid && width > 0 && height > 0,
    sprite: gid && object.visible !== false ? `tile:${gid}` : 'none',
    label: typeof text === 'object' ? text.text : text,
    props,
  };
  const points = object.polyline ?? object.polygon;
  if (points?.length) {
    const route = points.map((point) => locate(point.x, point.y));
    Object.assign(spec, route[0]);
    Object.assign(props, { route, closed: !!object.polygon });
  }

  const valueOf = ({ type, value }: Omit<Property, 'name'>): unknown =>
    type === 'object' ? (names.get(value) ?? null) : type === 'list' ? (value as Property[]).map(valueOf) : value;
  for (const property of [...propertiesOf(tile), ...propertiesOf(object)]) {
    const value = valueOf(property);
    if (!OPTIONS.includes(property.name)) setField(props, property.name, value);
    else if (property.name === 'script') spec.script = value ? resolvePath(map, value as string) : undefined;
    // Tiled writes a colour's alpha first, and CSS last.
    else spec[property.name] = property.type === 'color' ? String(value).replace(/^#(..)(.{6})$/, '#$2$1') : value;
  }
  if (spec.script && spec.sprite === 'none' && object.visible !== false && !points) spec.sprite = undefined;
  if (spec.solid || spec.trigger) {
    const shape = points ? 'a polygon or polyline' : object.ellipse ? 'an ellipse' : cos && sin ? 'a rotated box' : '';
    if (shape) throw new Mistake(`${shape} cannot be solid or a trigger; use an upright rectangle`);
  }
  return checkActorSpec(spec);
}

/** Makes an actor of each object. One with no name is called `object` and its id. */
export async function toActors(found: readonly Placed[], files: TiledFiles, tilesets: Tilesets): Promise<ActorSpec[]> {
  const placed: Placed[] = [];
  for (const each of found) {
    const object = await withTemplate(each.object, files, tilesets);
    placed.push({ ...each, object: { ...object, id: each.object.id ?? -placed.length } });
  }
  const names = new Map(placed.map(({ object }) => [object.id, object.name || `object${object.id}`]));
  return placed.map((each) => {
    try {
      return toSpec(each, names, tilesets, files.map);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      throw new Mistake(`object "${names.get(each.object.id)}": ${error.message.replace(/^spawn: /, '')}`);
    }
  });
}
