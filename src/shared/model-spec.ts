import type { FieldShape } from './geometry/field.ts';
import { check, checkKeys } from './parameters.ts';
import { Mistake } from './values/mistake.ts';
import { suggest } from './values/suggest.ts';
import { describe } from './values/values.ts';

/** The least and the greatest. */
export type Range = readonly [number, number];

/** A grid of numbers, as a scene or a stage's options declare it. */
export interface FieldSpec extends FieldShape {
  /** What every cell starts at. Default 0. */
  readonly fill?: number;
  /** What each cell starts at, row by row, in place of `fill`. */
  readonly values?: readonly number[];
  /** The CSS colour of a full cell. With "transparent" the field is not drawn. */
  readonly color?: string;
  /** The values that are drawn as empty and as full. Default: from 0, or the least if that is lower, to the greatest. */
  readonly range?: Range;
}

/** A number that scripts read, and that a slider or a sweep sets. */
export interface ParameterSpec {
  readonly value: number;
  /** The ends of its slider. Without them it has a box to type in. */
  readonly range?: Range;
  /** What its slider moves by. Default: 1 for whole numbers, or else about a hundredth of the range. */
  readonly step?: number;
}

/** The cells that all the fields of a stage may have between them. */
const MOST_CELLS = 2048 * 2048;

function checkRange(owner: string, range: unknown): void {
  if (range === undefined) return;
  if (!Array.isArray(range) || range.length !== 2 || !range.every(Number.isFinite) || range[0] >= range[1])
    throw new Mistake(`${owner}: range must be two numbers, the lower one first, such as [0, 100]`);
}

/** `others` is how many cells the fields before it have. */
export function checkField(owner: string, field: FieldSpec, others: number): void {
  checkKeys(owner, field, ['columns', 'rows', 'cellSize', 'fill', 'values', 'color', 'range']);
  const { columns, rows, cellSize, fill = 0, values, color = '', range } = field;
  check(owner, 'columns', 'count', columns);
  check(owner, 'rows', 'count', rows);
  check(owner, 'cellSize', 'positive', cellSize);
  check(owner, 'fill', 'number', fill);
  check(owner, 'color', 'string', color);
  checkRange(owner, range);
  const cells = columns * rows;
  if (others + cells > MOST_CELLS)
    throw new Mistake(`${owner}: the fields may have ${MOST_CELLS} cells between them, got ${others + cells}`);
  if (values === undefined) return;
  if (values?.length !== cells)
    throw new Mistake(
      `${owner}: values must list ${cells} numbers, one for each cell, got ${values?.length ?? describe(values)}`,
    );
  for (const value of values) if (!Number.isFinite(value)) check(owner, 'each of its values', 'number', value);
}

export function checkParameterSpec(owner: string, parameter: ParameterSpec | number): void {
  if (typeof parameter === 'number') return check(owner, 'value', 'number', parameter);
  checkKeys(owner, parameter, ['value', 'range', 'step']);
  const { value, range, step = 1 } = parameter;
  check(owner, 'value', 'number', value);
  check(owner, 'step', 'positive', step);
  checkRange(owner, range);
  if (range && (value < range[0] || value > range[1]))
    throw new Mistake(`${owner}: value must be in its range, from ${range[0]} to ${range[1]}, got ${value}`);
}

export const parameterSpecOf = (given: ParameterSpec | number): ParameterSpec =>
  typeof given === 'number' ? { value: given } : given;

/** A range only sizes a slider, so a value from outside it widens it. */
export function withValue({ range, ...rest }: ParameterSpec, value: number): ParameterSpec {
  return { ...rest, value, ...(range && { range: [Math.min(range[0], value), Math.max(range[1], value)] }) };
}

/** For a name that the stage does not have. */
export function unknownName(
  owner: string,
  kind: 'field' | 'parameter',
  name: string,
  names: Iterable<string>,
): Mistake {
  const known = [...names];
  const hint = known.length
    ? suggest(name, known) || ` (it has ${known.slice(0, 20).join(', ')})`
    : `; declare it in the scene's "${kind}s"`;
  return new Mistake(`${owner}: the stage has no ${kind} ${describe(name)}${hint}`);
}
