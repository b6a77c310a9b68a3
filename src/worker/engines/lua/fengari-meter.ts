/**
 * fengari has no allocator to replace, so the build makes it call `charge` wherever it makes a
 * string, table, entry, closure or call frame. This is the one piece of mutable module state in the
 * project: the patched library has no other way to reach the account.
 */
export const meter: { left: number; overdrawn: (bytes: number) => void } = { left: Infinity, overdrawn: () => {} };

export function charge(bytes: number): number {
  if ((meter.left -= bytes) < 0) meter.overdrawn(bytes);
  return bytes;
}

/** A table key for a string. fengari's own takes 30 bytes a character, and lets strings collide. */
export function hashBytes(bytes: Uint8Array): string {
  let hash = '|';
  for (let at = 0; at < bytes.length; at += 1024) {
    hash += String.fromCharCode.apply(null, (bytes.length > 1024 ? bytes.subarray(at, at + 1024) : bytes) as never);
  }
  return hash;
}
