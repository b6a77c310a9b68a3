function scramble(n: number): number {
  n = Math.imul(n ^ (n >>> 16), 0x7feb352d);
  n = Math.imul(n ^ (n >>> 15), 0x846ca68b);
  return n ^ (n >>> 16);
}

/** Derives the key of a random stream from another key and a text. */
export function streamKey(key: number, text: string): number {
  let high = Math.floor(key / 2 ** 32);
  let low = key | 0;
  for (let i = 0; i <= text.length; i++) {
    low = scramble(low + high + ((i < text.length && text.charCodeAt(i)) || 0x9e3779b9));
    high = scramble(high ^ low) + i;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Draw number `count` of a stream, in [0, 1). A stream's whole state is its key and its count. */
export function draw(key: number, count: number): number {
  const high = scramble(scramble(count + key) ^ Math.floor(key / 2 ** 32 + count / 2 ** 32));
  const low = scramble(high + count + 0x9e3779b9);
  return ((high >>> 0) * 2 ** 21 + (low >>> 11)) / 2 ** 53;
}
