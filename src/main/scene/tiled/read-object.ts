import type { TextStyle } from '../../world/scenery.ts';
import { cssOf } from './colors.ts';
import { isTable, type Part } from './part.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

const SHAPES = ['rectangle', 'ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

export interface Form {
  readonly shape: (typeof SHAPES)[number];
  readonly points?: readonly Point[];
  readonly text?: string;
  readonly style?: TextStyle;
}

/** The fields that an object or a template sets. The others are absent. */
export interface ObjectFields {
  readonly name?: string;
  readonly className?: string;
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
  readonly rotation?: number;
  readonly opacity?: number;
  readonly visible?: boolean;
  readonly gid?: number;
  readonly form?: Form;
}

function readText(part: Part): Form {
  const style: TextStyle = {
    family: part.text('fontfamily') ?? 'sans-serif',
    size: part.number('pixelsize') ?? 16,
    color: cssOf(part.color('color')) ?? '#000000',
    bold: part.flag('bold') ?? false,
    italic: part.flag('italic') ?? false,
    underline: part.flag('underline') ?? false,
    strikeout: part.flag('strikeout') ?? false,
    kerning: part.flag('kerning') ?? true,
    wrap: part.flag('wrap') ?? false,
    across: part.choice('halign', ['left', 'center', 'right', 'justify']) ?? 'left',
    down: part.choice('valign', ['top', 'center', 'bottom']) ?? 'top',
  };
  return { shape: 'text', text: part.text('text') ?? '', style };
}

function readForm(part: Part): Form | undefined {
  // The Lua form names the shape, and puts a text's style on the object itself.
  const named = part.choice('shape', SHAPES);
  const [flagged] = (['ellipse', 'capsule', 'point'] as const).filter((shape) => part.flag(shape));
  const text = part.take('text');
  if (text !== undefined) return readText(isTable(text) ? part.open(text) : part);
  for (const shape of ['polyline', 'polygon'] as const) {
    const points = part.parts(shape)?.map((point) => ({ x: point.measure('x') ?? 0, y: point.measure('y') ?? 0 }));
    if (points?.length) return { shape, points };
  }
  const shape = flagged ?? named;
  return shape && { shape };
}

/** Tiled 1.9 calls an object's or a tile's class `class`, and the versions before and after it call it `type`. */
export function classOf(part: Part): string | undefined {
  const [className, type] = [part.text('class'), part.text('type')];
  return className ?? type;
}

export function readObject(part: Part): ObjectFields {
  const fields: ObjectFields = {
    name: part.text('name'),
    className: classOf(part),
    x: part.measure('x'),
    y: part.measure('y'),
    width: part.measure('width'),
    height: part.measure('height'),
    rotation: part.measure('rotation'),
    opacity: part.number('opacity'),
    visible: part.flag('visible'),
    gid: part.number('gid'),
    form: readForm(part),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
