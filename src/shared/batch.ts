import type { Value } from './values.ts';

/** A run of records: numbers in a typed array that is transferred, and the rest beside it. */
export interface Batch {
  readonly numbers: Float64Array<ArrayBuffer>;
  readonly objects: readonly unknown[];
}

// The commonest values are written as tags, and need no structured cloning.
const UNDEFINED = -1;
const TRUE = -2;
const FALSE = -3;
const NUMBER = -4;

export class BatchWriter {
  length = 0;
  private numbers = new Float64Array(256);
  private objects: unknown[] = [];
  private readonly texts = new Map<string, number>();

  number(value: number): this {
    if (this.length === this.numbers.length) this.grow(1);
    this.numbers[this.length++] = value;
    return this;
  }

  range(source: Float64Array, start: number, count: number): this {
    if (this.length + count > this.numbers.length) this.grow(count);
    for (let i = 0; i < count; i++) this.numbers[this.length++] = source[start + i];
    return this;
  }

  /** The value must not change until the batch is sent. */
  value(value: unknown): this {
    if (typeof value === 'number') return this.number(NUMBER).number(value);
    if (value === undefined) return this.number(UNDEFINED);
    if (typeof value === 'boolean') return this.number(value ? TRUE : FALSE);
    if (typeof value !== 'string' || value.length > 200) return this.number(this.objects.push(value) - 1);
    let index = this.texts.get(value);
    if (index === undefined) this.texts.set(value, (index = this.objects.push(value) - 1));
    return this.number(index);
  }

  /** Hands over what was written, and starts afresh. */
  take(): Batch {
    const batch = { numbers: this.numbers.slice(0, this.length), objects: this.objects };
    if (this.numbers.length > 65536 && this.length < this.numbers.length / 16) {
      this.numbers = new Float64Array(this.numbers.length / 2);
    }
    this.length = 0;
    this.objects = [];
    this.texts.clear();
    return batch;
  }

  private grow(extra: number): void {
    const grown = new Float64Array((this.length + extra) * 2);
    grown.set(this.numbers);
    this.numbers = grown;
  }
}

export class BatchReader {
  private at = 0;
  private readonly numbers: Float64Array;
  private readonly objects: readonly unknown[];

  constructor({ numbers, objects }: Batch) {
    this.numbers = numbers;
    this.objects = objects;
  }

  get done(): boolean {
    return this.at >= this.numbers.length;
  }

  number(): number {
    return this.numbers[this.at++];
  }

  /** A number known to fit 32 bits, which the JavaScript engine then need not box. */
  integer(): number {
    return this.numbers[this.at++] | 0;
  }

  range(target: Float64Array, start: number, count: number): void {
    for (let i = 0; i < count; i++) target[start + i] = this.numbers[this.at++];
  }

  value<T = Value>(): T {
    const tag = this.integer();
    if (tag >= 0) return this.objects[tag] as T;
    return (tag === NUMBER ? this.number() : tag === UNDEFINED ? undefined : tag === TRUE) as T;
  }
}
