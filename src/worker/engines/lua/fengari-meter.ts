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

/**
 * Nominal sizes, near those of Lua in C, so that one limit suits both Lua engines. fengari's
 * objects really take about three times as much.
 */
export const sizes = { string: 48, table: 192, entry: 48, closure: 64, frame: 64, slot: 16 } as const;
