import type { Stroke } from '../../shared/strokes.ts';
import { h } from '../code/element.ts';

/** In CSS pixels. */
const WIDEST = 280;
const HEIGHT = 120;
const MARGIN = 6;
const FAINT = 0.25;

function boundsOf(strokes: readonly Stroke[]): { left: number; top: number; width: number; height: number } {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points, size } of strokes)
    for (const { x, y } of points) {
      [left, top] = [Math.min(left, x - size / 2), Math.min(top, y - size / 2)];
      [right, bottom] = [Math.max(right, x + size / 2), Math.max(bottom, y + size / 2)];
    }
  return { left, top, width: right - left, height: bottom - top };
}

/** A small picture of some lines and fills, with a caption. The strokes of `under` are painted first, broad and faint. */
export function sketch(caption: string, strokes: readonly Stroke[], under: readonly Stroke[] = []): HTMLElement {
  const { left, top, width, height } = boundsOf([...under, ...strokes]);
  const scale = Math.min(1, WIDEST / width, HEIGHT / height);
  const [across, down] = [Math.ceil(width * scale) + 2 * MARGIN, HEIGHT + 2 * MARGIN];
  const canvas = h('canvas', { role: 'img', 'aria-label': caption });
  [canvas.width, canvas.height] = [across * devicePixelRatio, down * devicePixelRatio];
  canvas.style.width = `${across}px`;
  canvas.style.height = `${down}px`;

  const context = canvas.getContext('2d')!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN, (down - height * scale) / 2);
  context.lineCap = context.lineJoin = 'round';
  const paint = ({ points, color, size, fill }: Stroke, thinnest: number): void => {
    context.beginPath();
    for (const { x, y } of points) context.lineTo((x - left) * scale, (y - top) * scale);
    if (fill !== null) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!size) return;
    context.strokeStyle = color;
    context.lineWidth = Math.max(thinnest, size * scale);
    context.stroke();
  };
  context.globalAlpha = FAINT;
  for (const stroke of under) paint(stroke, MARGIN);
  context.globalAlpha = 1;
  for (const stroke of strokes) paint(stroke, 1.5);
  return h('figure', { class: 'sketch', part: 'sketch' }, canvas, h('figcaption', { 'aria-hidden': 'true' }, caption));
}
