/**
 * A run of messages: numbers in a typed array that is transferred, and everything else beside it.
 * A message is its code, its number of fields, and the fields. A field that is not a number is NaN
 * followed by a tag: an index into `objects`, or one of the constants below.
 */
export interface Batch {
  readonly numbers: Float64Array<ArrayBuffer>;
  readonly objects: readonly unknown[];
}

/** A kind of message, whose fields are `Fields`. */
export interface Message<Fields extends readonly unknown[]> {
  code: number;
  /** It is never there; it only carries the type. */
  readonly fields?: Fields;
}

type Protocol = Readonly<Record<string, Message<readonly unknown[]>>>;

/** A function for each message of a protocol. Leaving one out is a type error. */
export type Handlers<P extends Protocol> = {
  readonly [Name in keyof P]: P[Name] extends Message<infer Fields> ? (...fields: Fields) => void : never;
};

type Handler = (...fields: unknown[]) => void;

export const message = <Fields extends readonly unknown[]>(): Message<Fields> => ({ code: 0 });

/** Numbers the messages that go one way. */
export function protocol<P extends Protocol>(messages: P): Readonly<P> {
  Object.values(messages).forEach((each, code) => (each.code = code));
  return messages;
}

/** Puts handlers in the form that `BatchReader.read` takes. */
export function byCode<P extends Protocol>(messages: P, handlers: Handlers<P>): readonly Handler[] {
  return Object.keys(messages).map((name) => handlers[name] as Handler);
}

// These need no structured cloning. The tag of each is -1 minus its index.
const CONSTANTS = [undefined, true, false, NaN];

const LEAST_ROOM = 256;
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
  /** How many numbers have been written. */
  length = 0;
  private numbers = new Float64Array(LEAST_ROOM);
  private objects: unknown[] = [];
  private readonly texts = new Map<string, number>();
  private latest = -1;

  /** The fields must not change until the batch is sent. */
  write<Fields extends readonly unknown[]>({ code }: Message<Fields>, ...fields: NoInfer<Fields>): void {
    const most = this.length + 2 + fields.length * 2;
    if (most > this.numbers.length) this.resize(most * 2);
    const { numbers } = this;
    let at = this.length;
    numbers[at++] = code;
    numbers[at++] = fields.length;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i];
      if (typeof field === 'number' && !Number.isNaN(field)) numbers[at++] = field;
      else {
        numbers[at++] = NaN;
        numbers[at++] = this.tag(field);
      }
    }
    this.length = at;
  }

  /** Hands over what was written, as `peek` does, and starts afresh. */
  take(buffer: ArrayBuffer, start = 0): Batch {
    const batch = this.peek(buffer, start);
    const isRoomy = this.numbers.length > MOST_IDLE && this.length < this.numbers.length / 16;
    this.length = 0;
    if (isRoomy) this.resize(this.numbers.length >> 1);
    this.latest = -1;
    this.objects = [];
    this.texts.clear();
    return batch;
  }

  /** A copy of what has been written, in `buffer` from this many numbers in. */
  peek(buffer = bufferFor(this.length), start = 0): Batch {
    const numbers = new Float64Array(buffer, start * 8, this.length);
    numbers.set(this.numbers.subarray(0, this.length));
    return { numbers, objects: this.objects };
  }

  /** Gives back the room that a burst took. */
  trim(): void {
    if (this.numbers.length > this.length + LEAST_ROOM) this.resize(this.length + LEAST_ROOM);
  }

  /** A crowd names the same file, or the same options, again and again, and each is then cloned once. */
  private tag(value: unknown): number {
    if (value === undefined) return -1;
    if (typeof value === 'boolean') return value ? -2 : -3;
    if (typeof value === 'number') return -4;
    if (this.latest >= 0 && value === this.objects[this.latest]) return this.latest;
    if (typeof value !== 'string' || value.length > 200) return (this.latest = this.objects.push(value) - 1);
    let index = this.texts.get(value);
    if (index === undefined) this.texts.set(value, (index = this.objects.push(value) - 1));
    return index;
  }

  private resize(room: number): void {
    const resized = new Float64Array(room);
    resized.set(this.numbers.subarray(0, this.length));
    this.numbers = resized;
  }
}

export class BatchReader {
  private at = 0;
  private readonly numbers: Float64Array<ArrayBuffer>;
  private readonly objects: readonly unknown[];
  private readonly fields: unknown[][] = [];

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

  /** The first field of the next message, if that is a number. */
  get upcoming(): number {
    return this.done ? NaN : this.numbers[this.at + 2];
  }

  /** Calls the handler of the next message. */
  read(handlers: readonly Handler[]): void {
    const { numbers } = this;
    let { at } = this;
    const handler = handlers[numbers[at++] | 0];
    const count = numbers[at++] | 0;
    const fields = (this.fields[count] ??= Array.from({ length: count }));
    for (let i = 0; i < count; i++) {
      const number = numbers[at++];
      // V8 need not box a small whole number, once it is known to be one. -0 is not.
      if ((number | 0) === number) fields[i] = Object.is(number, -0) ? number : number | 0;
      else if (!Number.isNaN(number)) fields[i] = number;
      else {
        const tag = numbers[at++] | 0;
        fields[i] = tag >= 0 ? this.objects[tag] : CONSTANTS[-1 - tag];
      }
    }
    this.at = at;
    handler(...fields);
  }
}
