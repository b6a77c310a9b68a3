import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { SourceError } from '../../../shared/values/mistake.ts';
import { getField, setField } from '../../../shared/values/values.ts';
import { DEEPEST, tooDeep } from '../files/nesting.ts';
import type { RawFile } from './raw-file.ts';

type Fields = Record<string, unknown>;

const LAYER_TYPES: Record<string, string> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};
/** Elements that come many to a parent, with the list that holds them. */
const LISTS: Record<string, string> = { tileset: 'tilesets', object: 'objects', tile: 'tiles', item: 'items' };
/** Elements whose attributes belong to their parent, under these names. */
const MERGED: Record<string, Record<string, string>> = {
  image: { source: 'image', trans: 'transparentcolor', width: 'imagewidth', height: 'imageheight', format: '', id: '' },
  data: { encoding: 'encoding', compression: 'compression' },
  polygon: { points: '' },
  polyline: { points: '' },
};

const elements = (parent: XmlElement, name?: string): XmlElement[] =>
  parent.children.filter((child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name));

function tileData(element: XmlElement, encoding: string | undefined): number[] | string {
  if (encoding === 'csv') return element.text.trim() ? element.text.split(',').map(Number) : [];
  return encoding ? element.text.trim() : elements(element, 'tile').map((tile) => Number(tile.attributes.gid ?? 0));
}

function pointsOf({ attributes: { points = '' } }: XmlElement): Fields[] {
  const pairs = points.match(/\S+/g) ?? [];
  return pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
}

function parse(file: string, text: string): XmlElement {
  try {
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    // The parser's only other failure is to run out of stack, for which each runtime has an error of its own.
    if (!(error instanceof XmlError)) throw new SourceError({ file, line: 1, message: tooDeep() });
    const message = `this is not valid XML: ${error.message.replace(/ \(line [^]*/, '')}`;
    throw new SourceError({ file, line: error.line, message });
  }
}

/** Reads a .tmx, .tsx or .tx file. What it does not know is kept under its own name, to be warned of. */
export function readXml(file: string, text: string): RawFile {
  const root = parse(file, text);
  const lines = new WeakMap<object, number>();
  let [line, lineEnd] = [1, text.indexOf('\n')];
  /** Elements are met in the order of the text, so the count only goes forward. */
  function lineOf({ start }: XmlElement): number {
    for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return line;
  }
  function checkDepth(element: XmlElement, depth: number): void {
    if (depth > DEEPEST) throw new SourceError({ file, line: lineOf(element), message: tooDeep() });
    for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
  }

  function addChild(fields: Fields, parent: string, child: XmlElement): void {
    const { name, attributes } = child;
    const add = (key: string, item: Fields): void => {
      if (!Array.isArray(fields[key])) fields[key] = [];
      (fields[key] as Fields[]).push(item);
    };
    const renamed = getField(MERGED, name);
    for (const [key, value] of renamed ? Object.entries(attributes) : []) {
      const own = getField(renamed, key) ?? `${name}.${key}`;
      if (own) fields[own] = value;
    }
    if (parent === 'template' || (parent === 'tile' && name === 'objectgroup'))
      setField<unknown>(fields, name, convert(child));
    else if (getField(LAYER_TYPES, name)) add('layers', Object.assign(convert(child), { type: LAYER_TYPES[name] }));
    else if (getField(LISTS, name)) add(LISTS[name], convert(child));
    else if (name === 'properties' || name === 'animation')
      for (const item of elements(child)) add(name, convert(item));
    else if (name === 'ellipse' || name === 'point' || name === 'capsule') fields[name] = true;
    else if (name === 'polyline' || name === 'polygon') fields[name] = pointsOf(child);
    else if (name === 'text') fields.text = Object.assign(convert(child), { text: child.text });
    else if (name === 'image') {
      const [data] = elements(child, 'data');
      if (data) fields.image = `data:image/${attributes.format ?? 'png'};base64,${data.text.replace(/\s/g, '')}`;
    } else if (name === 'data') {
      const chunks = elements(child, 'chunk');
      for (const chunk of chunks) add('chunks', { ...chunk.attributes, data: tileData(chunk, attributes.encoding) });
      if (!chunks.length) fields.data = tileData(child, attributes.encoding);
    } else setField<unknown>(fields, name, convert(child));
  }

  function convert(element: XmlElement): Fields {
    const { name } = element;
    const fields: Fields = { ...element.attributes };
    lines.set(fields, lineOf(element));
    if (name === 'map') fields.layers = [];
    for (const child of elements(element)) addChild(fields, name, child);
    if (name === 'property' || name === 'item') {
      fields.type ??= 'string';
      if (fields.type !== 'class' && fields.type !== 'list') fields.value ??= element.text;
    }
    return fields;
  }

  checkDepth(root, 0);
  return { value: convert(root), lines };
}
