import { gunzipSync, unzlibSync } from 'fflate';
import { decompress } from 'fzstd';
import { messageOf, Mistake } from '../../../shared/values/mistake.ts';
import type { Chunk, Layer } from './tiled-format.ts';

/** Each fills a buffer of the size that the layer states, so a small file cannot unpack without end. */
const unpackers: Record<string, (bytes: Uint8Array, out: Uint8Array) => Uint8Array> = {
  '': (bytes) => bytes,
  gzip: (bytes, out) => gunzipSync(bytes, { out }),
  zlib: (bytes, out) => unzlibSync(bytes, { out }),
  zstd: (bytes, out) => decompress(bytes, out),
};

/** The tile ids of a layer, or of one of its chunks. */
export function tileIds(
  { name, encoding, compression }: Layer,
  { data = [], width = 0, height = 0 }: Chunk,
): ArrayLike<number> {
  const refuse = (message: string): never => {
    throw new Mistake(`layer "${name}": ${message}`);
  };
  let ids = data as ArrayLike<number>;
  if (typeof data === 'string') {
    if (encoding !== 'base64') refuse(`the encoding "${encoding}" is not supported`);
    if (!Object.hasOwn(unpackers, compression ?? '')) refuse(`the compression "${compression}" is not supported`);
    try {
      const packed = Uint8Array.from(atob(data), (mark) => mark.charCodeAt(0));
      const bytes = unpackers[compression ?? ''](packed, new Uint8Array(width * height * 4));
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      ids = Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(i * 4, true));
    } catch (error) {
      refuse(`its data is damaged (${messageOf(error)})`);
    }
  } else if (!Array.isArray(data) || !data.every((id) => Number.isInteger(id) && id >= 0)) {
    refuse('its data holds something that is not a tile id');
  }
  if (ids.length !== width * height) refuse(`it is ${width} × ${height}, and has ${ids.length} tiles`);
  return ids;
}
