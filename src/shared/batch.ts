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

/** Room for this many numbers is kept between bursts. */
const MOST_IDLE = 2 ** 20;

/** One buffer goes to a worker and back, again and again, since making one costs more than filling it. */
export function bufferFor(numbers: number, spare?: ArrayBuffer): ArrayBuffer {
  const room = (spare?.byteLength ?? 0) / 8;
  return spare && room >= numbers && room < numbers * 16 + MOST_IDLE ? spare : new ArrayBuffer(numbers * 12 + 512);
}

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
    const { numbers, length } = this;
    for (let i = 0; i < count; i++) numbers[length + i] = source[start + i];
    this.length += count;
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

  /** Hands over what was written, as a copy in `buffer` from this many numbers in, and starts afresh. */
  take(buffer: ArrayBuffer, start = 0): Batch {
    const batch = { numbers: new Float64Array(buffer, start * 8, this.length), objects: this.objects };
    batch.numbers.set(this.numbers.subarray(0, this.length));
    if (this.numbers.length > MOST_IDLE && this.length < this.numbers.length / 16) {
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
  private readonly numbers: Float64Array<ArrayBuffer>;
  private readonly objects: readonly unknown[];

  constructor({ numbers, objects }: Batch) {
    this.numbers = numbers;
    this.objects = objects;
  }

  get buffer(): ArrayBuffer {
    return this.numbers.buffer;
  }

  get done(): boolean {
    return this.at >= this.numbers.length;
  }

  number(): number {
    return this.numbers[this.at++];
  }

  /** A number that is still to be read. */
  peek(ahead: number): number {
    return this.at + ahead < this.numbers.length ? this.numbers[this.at + ahead] : NaN;
  }

  /** A number known to fit 32 bits, which the JavaScript engine then need not box. */
  integer(): number {
    return this.numbers[this.at++] | 0;
  }

  range(target: Float64Array, start: number, count: number): void {
    const { numbers, at } = this;
    for (let i = 0; i < count; i++) target[start + i] = numbers[at + i];
    this.at += count;
  }

  value<T = Value>(): T {
    const tag = this.integer();
    if (tag >= 0) return this.objects[tag] as T;
    return (tag === NUMBER ? this.number() : tag === UNDEFINED ? undefined : tag === TRUE) as T;
  }
}
