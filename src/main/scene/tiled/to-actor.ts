import { type ActorSpec, checkActorSpec } from '../../../shared/actor-spec.ts';
import { cosDegrees, normalHeading, sinDegrees } from '../../../shared/geometry/angles.ts';
import { isImagePath } from '../../../shared/images.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { Mistake } from '../../../shared/values/mistake.ts';
import { describe, getField, setField } from '../../../shared/values/values.ts';
import { writeReferences } from '../format/references.ts';
import type { ObjectNames } from './object-names.ts';
import type { MapObject } from './objects.ts';
import { toFlag, toNumber } from './part.ts';
import type { Property } from './properties.ts';
import { oddShape, type Solids } from './solids.ts';
import type { TiledFiles } from './tiled-files.ts';

type Spec = Record<string, unknown>;

const same = (value: unknown): unknown => value;

/**
 * A custom property with one of these names sets that option of the actor. All others are its props.
 * Before Tiled 0.16 every property was text, so each option says how to read that.
 */
const OPTIONS: Record<string, (value: unknown) => unknown> = {
  script: same,
  solid: toFlag,
  trigger: toFlag,
  speed: toNumber,
  turnSpeed: toNumber,
  heading: toNumber,
  sprite: same,
  label: same,
  color: same,
  trail: toFlag,
  stays: toFlag,
  identifier: same,
  realm: same,
};

/** A path is relative to the file that holds it. One that leads somewhere only from `base` is taken from there. */
async function locate({ name, written, from }: Property, base: string, files: TiledFiles): Promise<string> {
  const [own, other] = [from.file, base].map((file) => resolvePath(file, written as string));
  if (own === other || (await files.files.firstOf([own, other])) !== other) return own;
  from.warn(`there is no ${describe(own)}, so ${name} is ${describe(other)}. Give its path from this file`);
  return other;
}

async function optionOf(property: Property, value: unknown, files: TiledFiles): Promise<unknown> {
  const { name, type } = property;
  const fromMap = (item: unknown): unknown =>
    typeof item === 'string' && (name === 'script' || isImagePath(item)) ? resolvePath(files.map, item) : item;
  if (Array.isArray(value) && (name === 'script' || name === 'sprite')) return value.map(fromMap);
  if (typeof value !== 'string') return OPTIONS[name](value) ?? value;
  if (!value && name !== 'label') return undefined;
  if (name === 'script' && type !== 'object') return locate(property, files.map, files);
  if (name === 'sprite' && isImagePath(value.replaceAll('\\', '/'))) return locate(property, '', files);
  // Tiled writes a colour's alpha first, and CSS last. The Lua form does not say which texts are colours.
  if (name === 'color' && type !== 'string') return value.replace(/^#([\da-f]{2})([\da-f]{6})$/i, '#$2$1');
  return OPTIONS[name](value) ?? value;
}

/** An actor's box is upright, so what has another shape gets the box around it, or has no effect. */
function fitBox({ part, fields, route }: MapObject, spec: Spec): void {
  const role = spec.solid === true ? 'solid' : spec.trigger === true ? 'a trigger' : undefined;
  const odd = role && oddShape(fields);
  if (!odd) return;
  const { width = 0, height = 0, rotation = 0 } = fields;
  if (route || !width || !height) {
    spec.solid = spec.trigger = false;
    return part.warn(`${odd} cannot be ${role}, so it is not. Use an upright rectangle`);
  }
  const [cos, sin] = [Math.abs(cosDegrees(rotation)), Math.abs(sinDegrees(rotation))];
  Object.assign(spec, { width: width * cos + height * sin, height: width * sin + height * cos });
  part.warn(`${odd} cannot be ${role}, so the upright rectangle around it is`);
}

/** In its props, `{ $actor }` is an index among the map's objects. */
export async function toActor(
  object: MapObject,
  names: ObjectNames,
  solids: Solids,
  files: TiledFiles,
): Promise<ActorSpec> {
  const { name, className, centre, route, tile, visible, part } = object;
  const { width, height, rotation = 0, gid, form } = object.fields;
  const props: Spec = route ? { route, closed: form?.shape === 'polygon' } : {};
  const spec: Spec = {
    name,
    ...(route?.[0] ?? centre),
    heading: normalHeading(rotation),
    ...(cosDegrees(rotation) ? { width, height } : { width: height, height: width }),
    tags: className ? [className] : [],
    label: form?.text,
  };
  for (const property of object.properties.values()) {
    if (!getField(OPTIONS, property.name)) setField(props, property.name, names.valueOf(property));
    else spec[property.name] = (await optionOf(property, names.plainValueOf(property), files)) ?? spec[property.name];
  }
  // A trigger among solids stays a trigger, and a point among them is only a marker.
  const mayInherit = !spec.trigger && (route || width || height);
  const inherited = (): boolean | undefined => solids.ofLayer(object.layer) ?? (tile && solids.ofTileObject(tile));
  spec.solid ??= solids.says(object) ?? (mayInherit ? inherited() : undefined);
  fitBox(object, spec);
  spec.sprite ??= gid ? `tile:${gid}` : spec.script && !route && !form?.style ? undefined : 'none';
  if (!visible) Object.assign(spec, { sprite: 'none', label: undefined });
  try {
    return { ...checkActorSpec(spec), props: writeReferences(props, Number) as Spec };
  } catch (error) {
    if (error instanceof Mistake) part.refuse(error.message.replace(/^spawn: /, ''));
    throw error;
  }
}
