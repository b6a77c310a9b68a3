import type { Rectangle } from '../../shared/sheet.ts';
import { font, type Palette } from './canvas/palette.ts';

const [MARGIN, GAP, HEIGHT, PAD] = [8, 6, 26, 10];

/** Rounds off the crumbs of arithmetic, and keeps whole numbers whole. */
const textOf = (value: unknown): string =>
  String(
    typeof value === 'number' && !Number.isInteger(value)
      ? Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(3))
      : value,
  );

function shorten(pen: CanvasRenderingContext2D, text: string, room: number): string {
  const { width } = pen.measureText(text);
  if (width <= room) return text;
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return `${letters.slice(0, Math.max(1, (letters.length * room) / width - 2)).join('')}…`;
}

/** Draws what `showValue` keeps on screen, in rows from the top left. Returns it as one text, and the area that it covers. */
export function drawValues(
  pen: CanvasRenderingContext2D,
  values: ReadonlyMap<string, unknown>,
  fullWidth: number,
  palette: Palette,
): { text: string; area: Rectangle } {
  const room = fullWidth - MARGIN;
  let [x, y, widest] = [0, MARGIN, 0];
  pen.font = font(14, 600);
  pen.textAlign = 'left';
  const texts = [...values].map(([label, value]) => {
    const [name, ending] = label ? [label.replace(/:\s*$/, ''), `: ${textOf(value)}`] : ['', textOf(value)];
    const whole = name + ending;
    // A long label gives way before its value does.
    const forName = Math.max(room / 3, room - 2 * PAD - pen.measureText(ending).width);
    const text = shorten(pen, shorten(pen, name, forName) + ending, room - 2 * PAD);
    // Every digit is given the same room, so that a changing number does not shake its neighbours.
    const width = Math.min(room, pen.measureText(text.replace(/\d/g, '0')).width + 2 * PAD);
    if (x && x + width > room) [x, y] = [0, y + HEIGHT + GAP];
    pen.fillStyle = palette.bubble;
    pen.strokeStyle = '#00000030';
    pen.lineWidth = 1;
    pen.beginPath();
    pen.roundRect(MARGIN + x, y, width, HEIGHT, HEIGHT / 2);
    pen.fill();
    pen.stroke();
    pen.fillStyle = palette.bubbleText;
    pen.fillText(text, MARGIN + x + PAD, y + HEIGHT / 2 + 1, width - PAD);
    x += width + GAP;
    widest = Math.max(widest, x);
    return whole;
  });
  return { text: texts.join(', '), area: { x: 0, y: 0, width: widest, height: y + HEIGHT } };
}
