import { outlineOf } from '../../../shared/geometry/outline.ts';
import type { Rectangle } from '../../../shared/sheet.ts';
import type { Stamp, StampedFrame, Stroke } from '../../../shared/strokes.ts';
import { getField } from '../../../shared/values/values.ts';
import type { Actor } from '../../index.ts';
import { shapes } from '../canvas/shapes.ts';
import { escapeXml, SvgContext } from './svg-context.ts';

const MARGIN = 10;
/** The largest built-in shape reaches this far from its centre. */
const SHAPE_REACH = 52;

/** An image that stamps show, and its size in pixels. */
export interface StampImage {
  readonly url: string;
  readonly width: number;
  readonly height: number;
}

/** The image, shape or text that a stamp shows. A list gives left, up, right and down. */
export const pictureOf = ({ sprite, heading, frame }: Stamp): string =>
  frame?.image ?? (typeof sprite === 'string' ? sprite : sprite[(Math.round(heading / 90) + 2) % 4]);

const short = (n: number): number => Number(n.toFixed(6));

function line({ points, color, size, fill }: Stroke): string {
  const corners = points.map(({ x, y }) => `${short(x)},${short(y)}`).join(' ');
  const outline = size ? ` stroke="${escapeXml(color)}" stroke-width="${size}"` : '';
  return `<polyline points="${corners}" fill="${escapeXml(fill ?? 'none')}"${outline}/>`;
}

function sizeOf(stamp: Stamp, image: StampImage | undefined): [number, number] {
  const target = stamp.frame?.target;
  if (target) return [2 * Math.abs(target.x) + target.width, 2 * Math.abs(target.y) + target.height];
  return image ? [stamp.width || image.width, stamp.height || image.height] : outlineOf({ ...stamp, scale: 1 });
}

/** Shows part of an image, at this size around the origin. */
function show(context: SvgContext, id: string, part: Rectangle, width: number, height: number): void {
  const box = `x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}"`;
  const view = `viewBox="${part.x} ${part.y} ${part.width} ${part.height}" preserveAspectRatio="none"`;
  context.element('g', '', `<svg ${box} ${view}><use href="#${id}"/></svg>`);
}

function showFrame(context: SvgContext, id: string, { source, target, rotated, mirrored, angle }: StampedFrame): void {
  context.rotate((angle * Math.PI) / 180);
  if (mirrored) context.scale(-1, 1);
  context.translate(target.x + target.width / 2, target.y + target.height / 2);
  if (rotated) context.rotate(-Math.PI / 2);
  show(context, id, source, rotated ? target.height : target.width, rotated ? target.width : target.height);
}

function stamped(
  { points: [{ x, y }], color }: Stroke,
  stamp: Stamp,
  image: [StampImage, id: string] | undefined,
): string {
  const context = new SvgContext();
  const name = pictureOf(stamp);
  const [width, height] = sizeOf(stamp, image?.[0]);
  context.translate(x, y);
  context.scale(stamp.scale, stamp.scale);
  context.globalAlpha = stamp.opacity;
  context.fillStyle = color;
  const shape = getField(shapes, name);
  if (shape) shape(context as unknown as CanvasRenderingContext2D, stamp as Actor, 0);
  else if (image && stamp.frame) showFrame(context, image[1], stamp.frame);
  else if (image) {
    if (name === stamp.sprite) context.rotate((stamp.heading * Math.PI) / 180);
    show(context, image[1], { ...image[0], x: 0, y: 0 }, width, height);
  } else if (name.startsWith('tile:')) context.fillRect(-width / 2, -height / 2, width, height);
  else {
    const font = `font-family="sans-serif" font-weight="700" font-size="${Math.min(width, height)}"`;
    const placed = `text-anchor="middle" dominant-baseline="middle" fill="${escapeXml(color)}"`;
    context.element('text', `${font} ${placed}`, escapeXml(name.slice(0, 40)));
  }
  return context.elements.join('\n');
}

const define = ({ url, width, height }: StampImage, id: string): string =>
  `<defs><image id="${id}" href="${escapeXml(url)}" width="${width}" height="${height}"/></defs>`;

/** An SVG file that just fits the strokes, in the stage's coordinates. `images` go by `pictureOf`. */
export function drawingToSvg(strokes: readonly Stroke[], images: ReadonlyMap<string, StampImage> = new Map()): string {
  const used = new Map([...images].map(([name, image], i) => [name, [image, `image${i}`] as [StampImage, string]]));
  let [left, top, right, bottom] = strokes.length ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const { points, size, stamp } of strokes) {
    const across = stamp ? Math.hypot(...sizeOf(stamp, images.get(pictureOf(stamp)))) : 0;
    const reach = stamp
      ? Math.max(across / 2, stamp.sprite === 'helicopter' ? SHAPE_REACH : 0) * stamp.scale
      : size / 2;
    for (const { x, y } of points) {
      [left, top] = [Math.min(left, x - reach), Math.min(top, y - reach)];
      [right, bottom] = [Math.max(right, x + reach), Math.max(bottom, y + reach)];
    }
  }
  const [x, y] = [Math.floor(left) - MARGIN, Math.floor(top) - MARGIN];
  const [width, height] = [Math.ceil(right) + MARGIN - x, Math.ceil(bottom) + MARGIN - y];
  const size = `viewBox="${x} ${y} ${width} ${height}" width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} stroke-linecap="round" stroke-linejoin="round">`,
    ...[...used.values()].map(([image, id]) => define(image, id)),
    ...strokes.map((stroke) =>
      stroke.stamp ? stamped(stroke, stroke.stamp, used.get(pictureOf(stroke.stamp))) : line(stroke),
    ),
    '</svg>\n',
  ].join('\n');
}
