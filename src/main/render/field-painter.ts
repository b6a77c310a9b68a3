import type { Stage, StageField } from '../index.ts';
import { colorFor, type Palette } from './canvas/palette.ts';

function rangeOf({ range, values }: StageField): readonly [number, number] {
  if (range) return range;
  let [low, high] = [0, 0];
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] < low) low = values[cell];
    if (values[cell] > high) high = values[cell];
  }
  return [low, high];
}

/** Draws each field as a colour map: a pixel for each cell, which is more opaque the greater its value. */
export class FieldPainter {
  private readonly sheets = new Map<string, { readonly pen: CanvasRenderingContext2D; readonly image: ImageData }>();

  draw(pen: CanvasRenderingContext2D, stage: Stage, palette: Palette): void {
    pen.save();
    pen.imageSmoothingEnabled = false;
    for (const name of stage.fieldNames) {
      const field = stage.field(name);
      const { columns, rows, cellSize, color } = field;
      if (color !== 'transparent') pen.drawImage(this.paint(field, palette), 0, 0, columns * cellSize, rows * cellSize);
    }
    pen.restore();
  }

  private paint(field: StageField, palette: Palette): HTMLCanvasElement {
    const { name, columns, rows, values, color } = field;
    if (!this.sheets.has(name)) {
      const pen = Object.assign(document.createElement('canvas'), { width: columns, height: rows }).getContext('2d')!;
      pen.globalCompositeOperation = 'source-in';
      this.sheets.set(name, { pen, image: pen.createImageData(columns, rows) });
    }
    const { pen, image } = this.sheets.get(name)!;
    const [low, high] = rangeOf(field);
    const [{ data }, scale] = [image, 255 / (high - low)];
    for (let cell = 0; cell < values.length; cell++) data[cell * 4 + 3] = (values[cell] - low) * scale;
    pen.putImageData(image, 0, 0);
    pen.fillStyle = colorFor(name, palette);
    if (color) pen.fillStyle = color;
    pen.fillRect(0, 0, columns, rows);
    return pen.canvas;
  }
}
