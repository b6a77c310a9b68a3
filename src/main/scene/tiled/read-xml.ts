import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { SourceError } from '../../../shared/values/mistake.ts';
import type { Property } from './tiled-format.ts';

const NUMBERS =
  /^(id|gid|firstgid|x|y|width|height|tilewidth|tileheight|rotation|opacity|offset[xy]|columns|margin|spacing)$/;
const FLAGS = /^(visible|infinite)$/;
const LAYER_TYPES: Record<string, string> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

type Fields = Record<string, unknown>;

const elements = (parent: XmlElement, name?: string): XmlElement[] =>
  parent.children.filter((child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name));

function property(element: XmlElement): Property {
  const { name, type, value = element.text } = element.attributes as Record<string, string | undefined>;
  const members = (): Fields =>
    Object.fromEntries(
      elements(element, 'properties')
        .flatMap((list) => elements(list))
        .map(property)
        .map((it) => [it.name, it.value]),
    );
  const read: Record<string, () => unknown> = {
    bool: () => value === 'true',
    int: () => Number(value),
    float: () => Number(value),
    object: () => Number(value),
    class: members,
    list: () =>
      elements(element, 'item')
        .map(property)
        .map((item) => ({ type: item.type ?? 'string', value: item.value })),
  };
  return { name: name ?? '', type, value: type && Object.hasOwn(read, type) ? read[type]() : value };
}

function tileData(element: XmlElement, encoding: string | undefined): number[] | string {
  if (encoding === 'csv') return element.text.trim() ? element.text.split(',').map(Number) : [];
  return encoding ? element.text.trim() : elements(element, 'tile').map((tile) => Number(tile.attributes.gid ?? 0));
}

function convert(element: XmlElement): Fields {
  const attributes = Object.entries(element.attributes);
  const fields: Fields = Object.fromEntries(
    attributes.map(([key, value]) => [
      key,
      NUMBERS.test(key) ? Number(value) : FLAGS.test(key) ? value === '1' : value,
    ]),
  );
  const add = (key: string, item: unknown): number => ((fields[key] ??= []) as unknown[]).push(item);
  if (element.name === 'map') fields.layers = [];
  for (const child of elements(element)) {
    const { name } = child;
    if (element.name === 'template') fields[name] = convert(child);
    else if (Object.hasOwn(LAYER_TYPES, name)) add('layers', { ...convert(child), type: LAYER_TYPES[name] });
    else if (name === 'tileset' || name === 'object' || name === 'tile') add(`${name}s`, convert(child));
    else if (name === 'properties') fields.properties = elements(child).map(property);
    else if (name === 'image')
      Object.assign(fields, { image: child.attributes.source, imagewidth: Number(child.attributes.width) });
    else if (name === 'text') fields.text = child.text;
    else if (name === 'ellipse') fields.ellipse = true;
    else if (name === 'polyline' || name === 'polygon') {
      const points = (child.attributes.points ?? '').trim().split(/\s+/);
      fields[name] = points.map((point) => point.split(',').map(Number)).map(([x, y]) => ({ x, y }));
    } else if (name === 'data') {
      const { encoding, compression } = child.attributes;
      const chunks = elements(child, 'chunk').map((chunk) => ({ ...convert(chunk), data: tileData(chunk, encoding) }));
      Object.assign(
        fields,
        { encoding, compression },
        chunks.length ? { chunks } : { data: tileData(child, encoding) },
      );
    }
  }
  return fields;
}

/** Reads a .tmx, .tsx or .tx file into the shape of its JSON twin. */
export function readXml(file: string, text: string): unknown {
  try {
    return convert(parseXml(text).root!);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new SourceError({
      file,
      line: error.line,
      message: `this is not valid XML: ${error.message.replace(/ \(line [^]*/, '')}`,
    });
  }
}
