import { SourceError } from '../../../shared/values/mistake.ts';
import { describe, getField } from '../../../shared/values/values.ts';
import { type Color, readColor } from './colors.ts';
import type { Findings, Origin } from './findings.ts';

/** The file that a part stands in. */
export interface Holder {
  /** Relative to the scene. */
  readonly path: string;
  /** Relative to the map, and empty for the map itself. */
  readonly link: string;
  readonly lines: WeakMap<object, number>;
  readonly findings: Findings;
  /** Every part that has been opened, in any of the map's files. */
  readonly opened: Part[];
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) + 0 : undefined;
}

export function toFlag(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : `${value as string}`.trim().toLowerCase();
  return word === 'true' || word === '1' ? true : word === 'false' || word === '0' ? false : undefined;
}

/**
 * One record of a Tiled file: the map, a layer, an object and so on. A field is read by taking it,
 * and any that is left at the end gets a warning, so none is dropped in silence. A field that is
 * absent or empty is undefined. So is one of the wrong type, with a warning.
 */
export class Part implements Origin {
  readonly line: number;
  private readonly taken = new Set<string>();

  constructor(
    readonly holder: Holder,
    private readonly fields: Readonly<Record<string, unknown>>,
    public title: string,
    parentLine = 1,
  ) {
    this.line = holder.lines.get(fields) ?? parentLine;
    holder.opened.push(this);
  }

  get file(): string {
    return this.holder.path;
  }

  warn(message: string): void {
    this.holder.findings.add(this, message);
  }

  refuse(message: string): never {
    throw new SourceError({ file: this.file, line: this.line, message: `${this.title}: ${message}` });
  }

  take(key: string): unknown {
    const value = getField(this.fields, key);
    if (value !== undefined) this.taken.add(key);
    return value ?? undefined;
  }

  /** For fields that only Tiled's editor uses, or that repeat what others say. */
  skip(keys: readonly string[]): void {
    for (const key of keys) this.take(key);
  }

  /** For a record of which only a few fields concern a map. */
  skipRest(): void {
    this.skip(Object.keys(this.fields));
  }

  text(key: string): string | undefined {
    return this.read(key, 'text', (value) => (typeof value === 'object' ? undefined : `${value as string}`));
  }

  number(key: string): number | undefined {
    return this.read(key, 'a number', toNumber);
  }

  /** A number that places or sizes something, so that a wrong one is refused. */
  measure(key: string): number | undefined {
    const value = this.take(key);
    if (value === undefined || value === '') return undefined;
    return toNumber(value) ?? this.refuse(`${key} must be a number, got ${describe(value)}`);
  }

  flag(key: string): boolean | undefined {
    return this.read(key, 'true or false', toFlag);
  }

  color(key: string): Color | undefined {
    return this.read(key, 'a colour such as #RRGGBB or #AARRGGBB', readColor);
  }

  choice<const T extends string>(key: string, choices: readonly T[]): T | undefined {
    return this.read(key, `one of ${choices.join(', ')}`, (value) => choices.find((choice) => choice === value));
  }

  /** Opens a record of this file as a part of its own. */
  open(fields: Readonly<Record<string, unknown>>, title = this.title): Part {
    return new Part(this.holder, fields, title, this.line);
  }

  part(key: string): Part | undefined {
    const fields = this.read(key, 'a record', (value) => (isTable(value) ? value : undefined));
    return fields && this.open(fields, `${this.title}, ${key}`);
  }

  parts(key: string): Part[] | undefined {
    const list = this.read(key, 'a list of records', (value) =>
      Array.isArray(value) && value.every(isTable) ? value : undefined,
    );
    return list?.map((fields) => this.open(fields));
  }

  warnOfRest(): void {
    for (const key of Object.keys(this.fields))
      if (!this.taken.has(key)) this.warn(`the field ${describe(key)} is not supported, and is ignored`);
  }

  private read<T>(key: string, expected: string, convert: (value: unknown) => T | undefined): T | undefined {
    const value = this.take(key);
    if (value === undefined || value === '') return undefined;
    const converted = convert(value);
    if (converted === undefined) this.warn(`${key} is ignored: it must be ${expected}, got ${describe(value)}`);
    return converted;
  }
}
