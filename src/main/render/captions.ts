import type { Rectangle } from '../../shared/sheet.ts';
import type { Actor } from '../index.ts';
import { font, type Palette } from './canvas/palette.ts';

type Pen = CanvasRenderingContext2D;

/** A bubble's text is this wide, or the second if it would otherwise be too tall. */
const WIDTHS = [220, 420];
/** No canvas has room for more, so they are not measured. */
const MOST_CHARACTERS = 3000;
const LINE = 17;
const PAD = 8;
const MARGIN = 4;

function wrap(pen: Pen, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let line = '';
    // A word too long for a line is cut, as is text in a script that has no spaces.
    for (const word of paragraph.match(/\s*\S{1,16}/gu) ?? []) {
      if (line && pen.measureText(line + word).width > width) {
        lines.push(line);
        line = word.trimStart();
      } else line += word;
    }
    lines.push(line);
  }
  return lines;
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

interface Layout {
  readonly lines: readonly string[];
  /** The lines of each choice. */
  readonly options: readonly (readonly string[])[];
  readonly inner: number;
  readonly height: number;
}

const NUMBER_WIDTH = 20;
const BUTTON_GAP = 4;
const buttonHeight = (lines: readonly string[]): number => lines.length * LINE + 13;

function layOut(pen: Pen, text: string, choices: readonly string[], widest: number): Layout {
  const around = 2 * PAD + NUMBER_WIDTH;
  const lines = wrap(pen, text, widest);
  const options = choices.map((choice) => wrap(pen, choice, widest - around));
  const widths = [
    ...lines.map((line) => pen.measureText(line).width),
    ...options.flat().map((line) => pen.measureText(line).width + around),
  ];
  const buttons = options.reduce((sum, option) => sum + buttonHeight(option) + BUTTON_GAP, 0);
  return { lines, options, inner: Math.max(16, ...widths), height: lines.length * LINE + buttons + 2 * PAD };
}

/** A bubble's place on the canvas, in CSS pixels. `tip` is the x at which it points. */
export interface Bubble extends Layout, Rectangle {
  readonly tip: number;
}

/** The room between two bubbles, which is also that for a tail. */
const APART = 8;

/**
 * Lays out a bubble that points down at (x, y), kept within `room`. It moves up or down the least that
 * clears what is `taken`, if anything does. Returns nothing if it cannot fit.
 */
export function placeBubble(
  pen: Pen,
  { text, choices = [] }: NonNullable<Actor['speech']>,
  [x, y]: [number, number],
  room: { width: number; height: number },
  taken: readonly Rectangle[],
): Bubble | undefined {
  if (text.length + choices.length + choices.join('').length > MOST_CHARACTERS) return undefined;
  pen.font = font(13);
  const widest = room.width - 2 * (MARGIN + PAD + 2);
  let layout: Layout | undefined;
  for (const width of WIDTHS)
    if (!layout || layout.height > room.height / 2) layout = layOut(pen, text, choices, Math.min(width, widest));
  const { inner, height } = layout!;
  if (height > room.height - 2 * MARGIN || inner > widest) return undefined;
  const width = inner + 2 * PAD + 4;
  const left = Math.max(MARGIN, Math.min(room.width - width - MARGIN, x - width / 2));
  const wanted = Math.max(MARGIN, Math.min(room.height - MARGIN, y - APART) - height);
  const inLine = taken.filter((other) => other.x < left + width && left < other.x + other.width);
  const isClear = (top: number): boolean =>
    top >= MARGIN &&
    top + height <= room.height - MARGIN &&
    inLine.every((other) => top + height <= other.y || top >= other.y + other.height);
  // Moving down would cover the speaker, so it counts for more.
  const cost = (top: number): number => (top > wanted ? 3 * (top - wanted) : wanted - top);
  const tops = [wanted, ...inLine.flatMap((other) => [other.y - APART - height, other.y + other.height + APART])];
  const top = tops.sort((a, b) => cost(a) - cost(b)).find(isClear) ?? wanted;
  return { ...layout!, x: left, y: top, width, tip: Math.max(left + 14, Math.min(left + width - 14, x)) };
}

/** Returns the places of its choices' buttons. */
export function drawBubble(pen: Pen, bubble: Bubble, palette: Palette): Rectangle[] {
  const { lines, options, inner, x: left, y: top, width, height, tip } = bubble;
  pen.font = font(13);
  pen.textAlign = 'left';
  pen.save();
  pen.shadowColor = '#00000045';
  pen.shadowBlur = 10;
  pen.shadowOffsetY = 2;
  pen.fillStyle = palette.bubble;
  pen.beginPath();
  pen.roundRect(left, top, width, height, 9);
  pen.moveTo(tip + 6, top + height);
  pen.lineTo(tip, top + height + 7);
  pen.lineTo(tip - 6, top + height);
  pen.fill();
  pen.restore();

  pen.fillStyle = palette.bubbleText;
  lines.forEach((line, i) => pen.fillText(line, left + PAD + 2, top + PAD + (i + 0.5) * LINE));
  let bottom = top + PAD + lines.length * LINE;
  return options.map((option, index) => {
    const button = { x: left + PAD + 2, y: bottom + BUTTON_GAP, width: inner, height: buttonHeight(option) };
    bottom = button.y + button.height;
    pen.fillStyle = palette.accent;
    pen.beginPath();
    pen.roundRect(button.x, button.y, button.width, button.height, 6);
    pen.fill();
    pen.fillStyle = '#fff';
    pen.fillText(String(index + 1), button.x + PAD, button.y + 15.5);
    option.forEach((line, i) => pen.fillText(line, button.x + PAD + NUMBER_WIDTH, button.y + 15.5 + i * LINE));
    return button;
  });
}
