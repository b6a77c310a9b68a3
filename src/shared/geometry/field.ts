import { type Torus, within } from './torus.ts';

/** A grid of square cells whose top left corner is at 0, 0. */
export interface FieldShape {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
}

/** A field as the workers know it. `changes` counts the changes that `values` holds. */
export interface FieldData extends FieldShape {
  readonly values: Float64Array;
  changes: number;
}

/** The index of the cell that holds a point, row by row, or -1 outside the field. */
export function cellAt(
  { columns, rows, cellSize }: FieldShape,
  torus: Torus | undefined,
  x: number,
  y: number,
): number {
  const col = Math.floor(within(torus, 0, x) / cellSize);
  const row = Math.floor(within(torus, 1, y) / cellSize);
  return col >= 0 && col < columns && row >= 0 && row < rows ? row * columns + col : -1;
}
