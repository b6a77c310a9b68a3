import type { FieldShape } from '../../shared/geometry/field.ts';
import type { Torus } from '../../shared/geometry/torus.ts';

const spans = (cells: number, cellSize: number, side = NaN): boolean =>
  Math.abs(cells * cellSize - side) <= side * 1e-9;

/**
 * Gives each of a cell's eight neighbours an eighth of `share` of what it has `before`, and writes the
 * result to `after`. Where the field spans a torus its edges are joined. At any other edge a cell keeps
 * the eighths that have nowhere to go.
 */
export function diffuse(
  { columns, rows, cellSize }: FieldShape,
  torus: Torus | undefined,
  share: number,
  before: Float64Array,
  after: Float64Array,
): void {
  const joinsAcross = spans(columns, cellSize, torus?.width);
  const joinsDown = spans(rows, cellSize, torus?.height);
  const eighth = share / 8;
  // What the three cells of each column give, with a column more at either end.
  const given = new Float64Array(columns + 2);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    const above = row > 0 ? start - columns : joinsDown ? (rows - 1) * columns : -1;
    const below = row < rows - 1 ? start + columns : joinsDown ? 0 : -1;
    for (let col = 0; col < columns; col++) {
      const outer = (above < 0 ? 0 : before[above + col] * eighth) + (below < 0 ? 0 : before[below + col] * eighth);
      given[col + 1] = outer + before[start + col] * eighth;
    }
    if (joinsAcross) [given[0], given[columns + 1]] = [given[columns], given[1]];
    const height = 1 + Number(above >= 0) + Number(below >= 0);
    for (let col = 0; col < columns; col++) {
      const width = joinsAcross ? 3 : 1 + Number(col > 0) + Number(col < columns - 1);
      const own = before[start + col];
      // The cell is one of the block that gives to it, so it also counts among those that it gives to.
      after[start + col] = own * (1 - eighth * width * height) + given[col] + given[col + 1] + given[col + 2];
    }
  }
}
