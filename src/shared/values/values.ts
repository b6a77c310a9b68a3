import type { Limits } from './limits.ts';
import { Mistake } from './mistake.ts';

/**
 * What crosses between scripts and the host. An actor is its id as a bigint, which survives
 * postMessage and which no script can produce.
 */
export type Value = undefined | null | boolean | number | string | bigint | Value[] | Fields;
export interface Fields {
  [key: string]: Value;
}

/** A value as the host's own code sees it: of whatever type that code expects. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Loose = any;

export function isRecord(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // Comparing with Object.prototype would refuse plain objects made in another frame.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Sets a key that a user chose, even if it is `__proto__`. */
export function setField<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') record[key] = value;
  else Object.defineProperty(record, key, { value, writable: true, enumerable: true, configurable: true });
}

export function getField<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Stands in for a script's value that cannot cross, so that a message can name it. */
export class Foreign {
  constructor(readonly description: string) {}
}

/** Names a value for the "got …" part of a message. */
export function describe(value: unknown): string {
  if (value === undefined || value === null) return 'nothing';
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'bigint') return 'an actor';
  if (value instanceof Foreign) return value.description;
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'a record';
  return typeof value === 'object' ? `a ${value.constructor.name}` : `a ${typeof value}`;
}

/** Counts the parts of one crossing value against the limits. */
export class Meter {
  constructor(
    private readonly limits: Limits,
    /** What it has counted so far. */
    private size = 0,
  ) {}

  add(size: number, depth: number): void {
    const { valueSize, valueDepth } = this.limits;
    if (depth > valueDepth) {
      throw new Mistake(`the value contains itself, or is nested more than ${valueDepth} deep (limits.valueDepth)`);
    }
    if ((this.size += size) > valueSize) {
      throw new Mistake(`the value has more than ${valueSize} characters and items (limits.valueSize)`);
    }
  }
}

/** Copies lists and records, and passes everything else through `leaf`. */
export function mapLeaves(value: unknown, leaf: (value: unknown) => unknown, meter?: Meter, depth = 0): unknown {
  meter?.add(typeof value === 'string' ? value.length : 1, depth);
  if (Array.isArray(value)) return Array.from(value, (item) => mapLeaves(item, leaf, meter, depth + 1));
  if (!isRecord(value)) return leaf(value);
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    meter?.add(key.length, depth);
    setField(copy, key, mapLeaves(value[key], leaf, meter, depth + 1));
  }
  return copy;
}

/** Roughly the bytes that a value takes. */
export function weightOf(value: unknown): number {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? 16 + value.length : value === undefined ? 0 : 16;
  let weight = 32;
  if (Array.isArray(value)) for (const item of value) weight += weightOf(item);
  else for (const [key, item] of Object.entries(value)) weight += key.length + weightOf(item);
  return weight;
}

/** Finds the first part of a value that cannot cross, wrapped so that it is never undefined. */
export function findForeign(value: unknown): [unknown] | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : [value];
  if (typeof value === 'function' || typeof value === 'symbol') return [value];
  if (typeof value !== 'object' || value === null) return undefined;
  if (!Array.isArray(value) && !isRecord(value)) return [value];
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    const found = findForeign(item);
    if (found) return found;
  }
  return undefined;
}
