import type { Actor } from '../index.ts';
import { font, type Palette } from './canvas/palette.ts';

type Pen = CanvasRenderingContext2D;

const WIDEST = 220;
const LINE = 17;
const MOST_LINES = 12;
const PAD = 8;

/** A choice's place on the canvas, in CSS pixels. */
export interface Button {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function wrap(pen: Pen, text: string): string[] {
  const lines: string[] = [];
  for (const paragraph of text.slice(0, 1000).split('\n')) {
    let line = '';
    // A word too long for a line is cut, as is text in a script that has no spaces.
    for (const word of paragraph.match(/\s*\S{1,16}/gu) ?? []) {
      if (line && pen.measureText(line + word).width > WIDEST) {
        lines.push(line);
        line = word.trimStart();
      } else line += word;
    }
    lines.push(line);
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), '…'] : lines;
}

/** Draws a line of text centred under (x, y). */
export function drawLabel(pen: Pen, text: string, x: number, y: number, palette: Palette): void {
  const shown = text.length > 60 ? `${text.slice(0, 59)}…` : text;
  pen.font = font(12, 600);
  pen.textAlign = 'center';
  const width = pen.measureText(shown).width + 12;
  pen.globalAlpha = 0.82;
  pen.fillStyle = palette.background;
  pen.beginPath();
  pen.roundRect(x - width / 2, y, width, 18, 9);
  pen.fill();
  pen.globalAlpha = 1;
  pen.fillStyle = palette.text;
  pen.fillText(shown, x, y + 9.5);
}

/** Draws a bubble that points down at (x, y), kept on the canvas. Returns its buttons. */
export function drawBubble(
  pen: Pen,
  { text, choices = [] }: NonNullable<Actor['speech']>,
  x: number,
  y: number,
  canvasWidth: number,
  palette: Palette,
): Button[] {
  pen.font = font(13);
  pen.textAlign = 'left';
  const lines = wrap(pen, text);
  const options = choices.map((choice, index) => `${index + 1}  ${choice}`);
  const widths = [
    ...lines.map((line) => pen.measureText(line).width),
    ...options.map((option) => pen.measureText(option).width + 2 * PAD),
  ];
  const inner = Math.min(WIDEST + 40, Math.max(16, ...widths));
  const [width, height] = [inner + 2 * PAD + 4, lines.length * LINE + options.length * 30 + 2 * PAD];
  const left = Math.max(4, Math.min(canvasWidth - width - 4, x - width / 2));
  const top = Math.max(4, y - height - 8);

  pen.save();
  pen.shadowColor = '#00000045';
  pen.shadowBlur = 10;
  pen.shadowOffsetY = 2;
  pen.fillStyle = palette.bubble;
  pen.beginPath();
  pen.roundRect(left, top, width, height, 9);
  const tip = Math.max(left + 14, Math.min(left + width - 14, x));
  pen.moveTo(tip + 6, top + height);
  pen.lineTo(tip, top + height + 7);
  pen.lineTo(tip - 6, top + height);
  pen.fill();
  pen.restore();

  pen.fillStyle = palette.bubbleText;
  lines.forEach((line, i) => pen.fillText(line, left + PAD + 2, top + PAD + (i + 0.5) * LINE, inner));
  return options.map((option, index) => {
    const button = { x: left + PAD + 2, y: top + PAD + lines.length * LINE + index * 30 + 4, width: inner, height: 26 };
    pen.fillStyle = palette.accent;
    pen.beginPath();
    pen.roundRect(button.x, button.y, button.width, button.height, 6);
    pen.fill();
    pen.fillStyle = '#fff';
    pen.fillText(option, button.x + PAD, button.y + 13.5, inner - 2 * PAD);
    return button;
  });
}
