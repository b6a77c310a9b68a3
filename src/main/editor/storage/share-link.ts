// The part of a link after `#share=` is its version, a full stop, and the deflated project in base64url.
import { deflateSync, Inflate, strToU8 } from 'fflate';
import type { Scene } from '../../index.ts';

const VERSION = 1;
const LIMIT_MIB = 16;
const LIMIT = LIMIT_MIB * 2 ** 20;
/** Deflated data can grow about a thousandfold, so it is inflated in pieces, each of at most 4 MiB. */
const PIECE = 4096;

export interface Shared {
  readonly title: string;
  readonly scene: Scene;
}

export function encodeShared({ title, scene }: Shared): string {
  const json = strToU8(JSON.stringify({ title, scene }));
  if (json.length > LIMIT) throw new Error(`A link holds at most ${LIMIT_MIB} MiB. Use Export for this project.`);
  const bytes = Array.from(deflateSync(json), (byte) => String.fromCharCode(byte));
  return `${VERSION}.${btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Undefined past the limit. */
function inflateText(data: string): string | undefined {
  const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (mark) => mark.charCodeAt(0));
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  const inflate = new Inflate((piece, isLast) => {
    size += piece.length;
    text += decoder.decode(piece, { stream: !isLast });
  });
  for (let at = 0; at < bytes.length && size <= LIMIT; at += PIECE)
    inflate.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
  return size > LIMIT ? undefined : text;
}

export function decodeShared(link: string): Shared {
  const [version, data = ''] = link.split('.');
  if (Number(version) > VERSION) throw new Error('This link was made by a newer stagecue.');
  try {
    const text = inflateText(data);
    const shared = text === undefined ? undefined : (JSON.parse(text) as Shared);
    // Given a text, the stage would fetch it as an address.
    if (shared !== undefined && typeof shared.scene !== 'object') throw new TypeError('there is no scene');
    if (shared) return { title: String(shared.title), scene: shared.scene };
  } catch {
    throw new Error('This link is damaged, or was cut short.');
  }
  throw new Error(`This link holds more than ${LIMIT_MIB} MiB, which is the limit. Ask for the project as a file.`);
}
