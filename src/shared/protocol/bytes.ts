// A compact encoding of plain data, for journals and resumable saves. Saves hold it, so a tag never changes its meaning.
import { setField } from '../values/values.ts';

const Tag = {
  whole: 5,
  negative: 6,
  float: 7,
  text: 8,
  actor: 9,
  spawnedActor: 10,
  list: 11,
  record: 12,
  bytes: 13,
  floats: 14,
  /** This and the tags above it are the whole numbers from 0. */
  small: 16,
} as const;
/** The tag of each is its index. */
const CONSTANTS = [undefined, null, false, true];

/** A text is written in full, in full and then remembered, or as `KNOWN` plus its place among those remembered. */
const [PLAIN, REMEMBERED, KNOWN] = [0, 1, 2];
const MOST_NAMES = 2000;
const LONGEST_NAME = 48;

export class ByteWriter {
  length = 0;
  /** The texts that the reader will have remembered by now. */
  names = new Map<string, number>();
  private room = 1024;
  private bytes = new Uint8Array(this.room);
  private view = new DataView(this.bytes.buffer);

  byte(byte: number): void {
    const at = this.reserve(1);
    this.bytes[at] = byte;
  }

  /** Two bytes. */
  pair(first: number, second: number): void {
    const at = this.reserve(2);
    this.view.setUint16(at, (first << 8) | second);
  }

  /** A whole number from 0 to 2^53, seven bits to a byte. */
  count(count: number): void {
    let left = count;
    for (; left > 127; left = left > 0x7fffffff ? Math.floor(left / 128) : left >> 7) this.byte((left & 127) | 128);
    this.byte(left);
  }

  /** Four bytes, at the end or over four that are already there. */
  word(word: number, at = this.reserve(4)): void {
    this.view.setUint32(at, word, true);
  }

  float(number: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, number);
  }

  /** By code unit, since a script's text need not be well-formed Unicode. */
  text(text: string): void {
    const known = text.length <= LONGEST_NAME ? this.names.get(text) : undefined;
    if (known !== undefined) return this.count(KNOWN + known);
    const remembers = text.length <= LONGEST_NAME && this.names.size < MOST_NAMES;
    if (remembers) this.names.set(text, this.names.size);
    this.count(remembers ? REMEMBERED : PLAIN);
    this.count(text.length);
    for (let i = 0; i < text.length; i++) this.count(text.charCodeAt(i));
  }

  /** Takes a crossing value, any number, or a typed array. An array other than of bytes is read back as a Float64Array. */
  value(value: unknown): void {
    if (typeof value === 'number') return this.number(value);
    if (typeof value === 'string') return (this.byte(Tag.text), this.text(value));
    if (typeof value === 'bigint') return this.actor(Number(value));
    if (typeof value !== 'object') return this.byte(typeof value === 'boolean' ? 2 + Number(value) : 0);
    if (value === null) return this.byte(1);
    if (Array.isArray(value)) {
      this.tagged(Tag.list, value.length);
      for (const item of value) this.value(item);
    } else if (value instanceof Uint8Array) {
      this.tagged(Tag.bytes, value.length);
      const at = this.reserve(value.length);
      this.bytes.set(value, at);
    } else if (ArrayBuffer.isView(value)) {
      this.tagged(Tag.floats, (value as Float64Array).length);
      for (const item of value as Float64Array) this.number(item);
    } else {
      const keys = Object.keys(value);
      this.tagged(Tag.record, keys.length);
      for (const key of keys) {
        this.text(key);
        this.value(Reflect.get(value, key));
      }
    }
  }

  /** Two bytes and then a value. A crowd's journals are mostly this, with a fraction for the value. */
  pairAndValue(first: number, second: number, value: unknown): void {
    if (typeof value !== 'number' || Math.floor(value) === value) return (this.pair(first, second), this.value(value));
    const at = this.reserve(11);
    const { view } = this;
    view.setInt32(at, (first << 24) | (second << 16) | (Tag.float << 8));
    view.setFloat64(at + 3, value);
  }

  /** Writes what `value` would for a list of actors. */
  actors(handles: readonly number[], ids: { idOf(handle: number): number }): void {
    this.tagged(Tag.list, handles.length);
    for (let i = 0; i < handles.length; i++) this.actor(ids.idOf(handles[i]));
  }

  /** Hands over what was written, as a copy in `buffer` from this byte on, and starts afresh. */
  take(buffer = new ArrayBuffer(this.length), start = 0): Uint8Array<ArrayBuffer> {
    const taken = new Uint8Array(buffer, start, this.length);
    taken.set(this.bytes.subarray(0, this.length));
    this.length = 0;
    return taken;
  }

  private number(number: number): void {
    if (Number.isSafeInteger(number) && !Object.is(number, -0)) return this.whole(number);
    const at = this.reserve(9);
    this.view.setUint8(at, Tag.float);
    this.view.setFloat64(at + 1, number);
  }

  private actor(id: number): void {
    if (id < 0) this.tagged(Tag.spawnedActor, -id);
    else this.tagged(Tag.actor, id);
  }

  private whole(number: number): void {
    if (number >= 0 && number < 256 - Tag.small) this.byte(Tag.small + number);
    else this.tagged(number < 0 ? Tag.negative : Tag.whole, Math.abs(number));
  }

  private tagged(tag: number, count: number): void {
    if (count < 128) return this.pair(tag, count);
    this.byte(tag);
    this.count(count);
  }

  /** Returns where to write this many more bytes. */
  private reserve(size: number): number {
    if (this.length + size > this.room) this.grow(size);
    return (this.length += size) - size;
  }

  private grow(wanted: number): void {
    const grown = new Uint8Array((this.room = (this.length + wanted) * 2));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}

/** Throws a RangeError for bytes that no writer wrote. */
export class ByteReader {
  readonly names: string[] = [];
  private bytes: Uint8Array = new Uint8Array();
  private view: DataView = new DataView(this.bytes.buffer);
  private at = 0;

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Goes on with more bytes from the same writer. */
  open(bytes: Uint8Array): this {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = 0;
    return this;
  }

  byte(): number {
    return this.view.getUint8(this.at++);
  }

  count(): number {
    let count = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      count += (byte & 127) * scale;
      if (byte < 128) return count;
    }
  }

  float(): number {
    return this.view.getFloat64((this.at += 8) - 8);
  }

  text(): string {
    const form = this.count();
    if (form >= KNOWN) return this.names[form - KNOWN];
    const text = this.list(() => String.fromCharCode(this.count())).join('');
    if (form === REMEMBERED) this.names.push(text);
    return text;
  }

  value(): unknown {
    const tag = this.byte();
    if (tag >= Tag.small) return tag - Tag.small;
    if (tag < CONSTANTS.length) return CONSTANTS[tag];
    switch (tag) {
      case Tag.whole:
        return this.count();
      case Tag.negative:
        return -this.count();
      case Tag.float:
        return this.float();
      case Tag.text:
        return this.text();
      case Tag.actor:
        return BigInt(this.count());
      case Tag.spawnedActor:
        return BigInt(-this.count());
      case Tag.list:
        return this.list(() => this.value());
      case Tag.floats:
        return new Float64Array(this.list(() => this.value() as number));
      case Tag.bytes: {
        const length = this.count();
        return this.bytes.slice(this.at, (this.at += length));
      }
      case Tag.record: {
        const record = {};
        for (let left = this.count(); left > 0; left--) setField(record, this.text(), this.value());
        return record;
      }
      default:
        throw new RangeError(`unknown tag ${tag}`);
    }
  }

  private list<T>(read: () => T): T[] {
    const items = [];
    for (let left = this.count(); left > 0; left--) items.push(read());
    return items;
  }
}
