import type { Value } from '../values/values.ts';

/** A run of records: numbers in a typed array that is transferred, and the rest beside it. */
export interface Batch {
  readonly numbers: Float64Array<ArrayBuffer>;
  readonly objects: readonly unknown[];
}

// The commonest values are written as tags, and need no structured cloning.
const UNDEFINED = -1;
const TRUE = -2;
const FALSE = -3;
export const NUMBER = -4;

/** Room for this many numbers is kept between bursts. */
const MOST_IDLE = 2 ** 20;

/** One buffer goes to a worker and back, again and again, since making one costs more than filling it. */
export function bufferFor(numbers: number, spare?: ArrayBuffer): ArrayBuffer {
  const room = (spare?.byteLength ?? 0) / 8;
  return spare && room >= numbers && room < numbers * 16 + MOST_IDLE ? spare : new ArrayBuffer(numbers * 12 + 512);
}

/**
 * When a thread first transfers a buffer with two views, V8 drops all its optimised code that uses
 * typed arrays. This does it early, while there is none.
 */
export function transferOnce(): void {
  const { buffer } = new Uint8Array(1).subarray();
  structuredClone(buffer, { transfer: [buffer] });
}

export class BatchWriter {
  length = 0;
  /** Growth replaces it, so it is read after `claim`. */
  numbers = new Float64Array(256);
  private objects: unknown[] = [];
  private readonly texts = new Map<string, number>();
  private latest = -1;

  /** Makes room for a record that the caller writes into `numbers`, and returns where it starts. */
  claim(count: number): number {
    if (this.length + count > this.numbers.length) this.grow(count);
    return (this.length += count) - count;
  }

  number(value: number): this {
    const at = this.claim(1);
    this.numbers[at] = value;
    return this;
  }

  five(a: number, b: number, c: number, d: number, e: number): this {
    const at = this.claim(5);
    const { numbers } = this;
    numbers[at] = a;
    numbers[at + 1] = b;
    numbers[at + 2] = c;
    numbers[at + 3] = d;
    numbers[at + 4] = e;
    return this;
  }

  range(source: Float64Array, start: number, count: number): this {
    const at = this.claim(count);
    for (let i = 0; i < count; i++) this.numbers[at + i] = source[start + i];
    return this;
  }

  /** The value must not change until the batch is sent. */
  value(value: unknown): this {
    this.number(this.tag(value));
    return typeof value === 'number' ? this.number(value) : this;
  }

  /** The number that stands for a value. A number must follow its own. A crowd names the same object again and again. */
  tag(value: unknown): number {
    if (value === undefined) return UNDEFINED;
    if (typeof value === 'number') return NUMBER;
    if (typeof value === 'boolean') return value ? TRUE : FALSE;
    if (this.latest >= 0 && value === this.objects[this.latest]) return this.latest;
    if (typeof value !== 'string' || value.length > 200) return (this.latest = this.objects.push(value) - 1);
    if (!this.texts.has(value)) this.texts.set(value, this.objects.push(value) - 1);
    return (this.latest = this.texts.get(value)!);
  }

  /** Hands over what was written, as a copy in `buffer` from this many numbers in, and starts afresh. */
  take(buffer: ArrayBuffer, start = 0): Batch {
    const batch = { numbers: new Float64Array(buffer, start * 8, this.length), objects: this.objects };
    batch.numbers.set(this.numbers.subarray(0, this.length));
    if (this.numbers.length > MOST_IDLE && this.length < this.numbers.length / 16) {
      this.numbers = new Float64Array(this.numbers.length / 2);
    }
    this.length = 0;
    this.latest = -1;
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
  /** Where the next read is. A hot loop may read `numbers` itself, and move this on. */
  at = 0;
  readonly numbers: Float64Array<ArrayBuffer>;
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

  /** A whole number. If it is small, the JavaScript engine then need not box it. */
  integer(): number {
    const value = this.numbers[this.at++];
    return (value | 0) === value ? value | 0 : value;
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
