// Equality as JSON has it: the order of keys does not count, and a key that holds undefined is absent.
import { getField, isRecord } from '../../../shared/values/values.ts';

export const keysOf = (...records: (object | undefined)[]): string[] => [
  ...new Set(records.flatMap((record) => Object.keys(record ?? {}))),
];

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  return isRecord(a) && isRecord(b) && keysOf(a, b).every((key) => isSame(getField(a, key), getField(b, key)));
}

/** A text that two values share just when they are the same. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
