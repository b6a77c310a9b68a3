import { Gunzip, strToU8, Unzlib } from 'fflate';
import { Decompress, decompress } from 'fzstd';
import { messageOf, Mistake } from '../../../shared/values/mistake.ts';

/** A rectangle of a layer's tiles, not yet unpacked. A finite layer is one chunk. */
export interface Chunk {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly data: unknown;
  readonly encoding: string | undefined;
  readonly compression: string | undefined;
}

type Stream = new (ondata: (bytes: Uint8Array) => void) => { push(bytes: Uint8Array, last: boolean): void };

/** Deflate makes at most about a thousand bytes of one, so a slice unpacks to a few megabytes. */
const SLICE = 4096;
/** The largest window that zstd's own tools accept without being asked. */
const WIDEST_WINDOW = 2 ** 27;

const miscount = ({ width, height }: Chunk, found: string | number): Mistake =>
  new Mistake(`it is ${width} × ${height}, and has ${found} tiles`);

/** Stops as soon as there is more than the chunk has room for. */
function unpackStream(Unpacker: Stream, packed: Uint8Array, chunk: Chunk): Uint8Array {
  const out = new Uint8Array(chunk.width * chunk.height * 4);
  let length = 0;
  const stream = new Unpacker((bytes) => {
    if (length + bytes.length > out.length) throw miscount(chunk, `more than ${out.length / 4}`);
    out.set(bytes, length);
    length += bytes.length;
  });
  for (let start = 0; start < packed.length; start += SLICE)
    stream.push(packed.subarray(start, start + SLICE), start + SLICE >= packed.length);
  return out.subarray(0, length);
}

/** A frame's header gives the size of its content, as Tiled's always do, or else that of its window. */
function unpackZstd(packed: Uint8Array, chunk: Chunk): Uint8Array {
  if (packed.slice(0, 4).join() !== '40,181,47,253') throw new Error('it is not zstd');
  const flags = packed[4];
  const isOneSegment = (flags >> 5) & 1;
  const start = 6 - isOneSegment + [0, 1, 2, 4][flags & 3];
  const field = packed.subarray(start, start + [isOneSegment, 2, 4, 8][flags >> 6]);
  if (!field.length) {
    if (2 ** (10 + (packed[5] >> 3)) > WIDEST_WINDOW) throw new Error('its window is too large');
    return unpackStream(Decompress, packed, chunk);
  }
  const size = field.reduceRight((sum, byte) => sum * 256 + byte, 0) + (field.length === 2 ? 256 : 0);
  if (size !== chunk.width * chunk.height * 4) throw miscount(chunk, size / 4);
  return decompress(packed, new Uint8Array(size));
}

const unpackers: Record<string, (packed: Uint8Array, chunk: Chunk) => Uint8Array> = {
  '': (packed) => packed,
  gzip: (packed, chunk) => unpackStream(Gunzip, packed, chunk),
  zlib: (packed, chunk) => unpackStream(Unzlib, packed, chunk),
  zstd: unpackZstd,
};

function decode(text: string, chunk: Chunk): Uint32Array {
  const { encoding, compression = '', width, height } = chunk;
  if (encoding !== 'base64') throw new Mistake(`the encoding "${encoding}" is not supported`);
  if (!Object.hasOwn(unpackers, compression)) throw new Mistake(`the compression "${compression}" is not supported`);
  try {
    const packed = strToU8(atob(text), true);
    // No compressor doubles its input.
    if (compression && packed.length > width * height * 8 + 1024) throw miscount(chunk, `more than ${width * height}`);
    const bytes = unpackers[compression](packed, chunk);
    return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  } catch (error) {
    throw error instanceof Mistake ? error : new Mistake(`its data is damaged (${messageOf(error)})`);
  }
}

/** The ids of a chunk whose size has been checked, row by row. */
export function tileIds(chunk: Chunk): ArrayLike<number> {
  const { data = [], width, height } = chunk;
  const isIds = Array.isArray(data) && data.every((id) => id === id >>> 0);
  if (!isIds && typeof data !== 'string') throw new Mistake('its data holds something that is not a tile id');
  const ids = typeof data === 'string' ? decode(data, chunk) : (data as number[]);
  if (ids.length !== width * height) throw miscount(chunk, ids.length);
  return ids;
}
