import type { ObjectLook } from './scenery.ts';

type Pen = CanvasRenderingContext2D;

/** Breaks between words, or within one that is too long for a line. */
function wrap(pen: Pen, paragraph: string, width: number): string[] {
  const fits = (text: string): boolean => pen.measureText(text.trimEnd()).width <= width;
  const lines = [''];
  for (const word of paragraph.match(/\S+\s*|\s+/g) ?? []) {
    const whole = fits(word);
    if (!whole && lines.at(-1)) lines.push('');
    for (const piece of whole ? [word] : word) {
      if (lines.at(-1) && !fits(lines.at(-1) + piece)) lines.push('');
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trimEnd());
}

/** Writes a text in its object's box, around the origin. As in Tiled, what does not fit a box is cut off. */
export function drawText(pen: Pen, text: string, { width, height, text: given }: ObjectLook): void {
  const style = given!;
  const { family, size, across, down } = style;
  const name = /^[a-z-]+$/.test(family) ? family : JSON.stringify(family);
  pen.font = `${style.italic ? 'italic ' : ''}${style.bold ? 'bold ' : ''}${size}px ${name}, sans-serif`;
  pen.fontKerning = style.kerning ? 'normal' : 'none';
  pen.fillStyle = style.color;
  pen.textAlign = 'left';
  pen.textBaseline = 'alphabetic';
  pen.translate(-width / 2, -height / 2);
  if (width && height) {
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
  }
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText('');
  const lines = text.split('\n').flatMap((paragraph) => {
    const own = style.wrap && width ? wrap(pen, paragraph, width) : [paragraph];
    return own.map((line, index) => ({ line, spread: across === 'justify' && index < own.length - 1 }));
  });
  const share = (side: string): number => (side === 'center' ? 0.5 : side === 'right' || side === 'bottom' ? 1 : 0);
  let y = (height - lines.length * (ascent + descent)) * share(down) + ascent;
  for (const { line, spread } of lines) {
    const natural = pen.measureText(line).width;
    const words = spread ? line.split(/(?<= )/) : [line];
    const length = words.length > 1 ? width : natural;
    const start = (width - length) * share(across);
    let x = start;
    for (const word of words) {
      pen.fillText(word, x, y);
      x += pen.measureText(word).width + (length - natural) / (words.length - 1);
    }
    const thickness = Math.max(1, size / 16);
    if (style.underline) pen.fillRect(start, y + thickness, length, thickness);
    if (style.strikeout) pen.fillRect(start, y - ascent / 3, length, thickness);
    y += ascent + descent;
  }
}
