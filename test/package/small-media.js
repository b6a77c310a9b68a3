// A picture and a sound, made afresh for the tests.
import { crc32, deflateSync } from 'node:zlib';

/** A PNG whose pixels `colorAt` gives, each as red, green, blue and alpha. */
export function png(width, height, colorAt = () => [226, 40, 120, 255]) {
  const number = (n) => Buffer.from([n >>> 24, n >>> 16, n >>> 8, n]);
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const rows = Array.from({ length: height }, (_, y) =>
    Buffer.from([0, ...Array.from({ length: width }, (__, x) => colorAt(x, y)).flat()]),
  );
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([number(width), number(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** A WAV of one tone, with 8,000 bytes to the second. */
export function wav(seconds = 0.25) {
  const samples = Buffer.from(Array.from({ length: seconds * 8000 }, (_, i) => 128 + 60 * Math.sin(i / 2)));
  const header = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....',
    'latin1',
  );
  header.writeUInt32LE(36 + samples.length, 4);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

/** A pink disc of 28 pixels with one eye. */
export const face = png(28, 28, (x, y) =>
  Math.hypot(x - 19, y - 10) < 3 ? [255, 255, 255, 255] : [226, 40, 120, Math.hypot(x - 13.5, y - 13.5) < 14 ? 255 : 0],
);

/** For a page: notes the length of each recording that is played, in `heard`. */
export function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  globalThis.heard = [];
  AudioBufferSourceNode.prototype.start = function (...args) {
    heard.push(Math.round(this.buffer.duration * 100) / 100);
    return start.apply(this, args);
  };
}

/** For a page: whether a canvas shows the pink of `face`. */
export function showsPink(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, i) => i % 4 === 0 && red === 226 && data[i + 1] === 40 && data[i + 2] === 120);
}
