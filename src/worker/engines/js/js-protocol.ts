import { Foreign, type Meter, setField, type Value } from '../../../shared/values/values.ts';
import { Callback, type Host } from '../engine.ts';

/** The places in the Float64Array that the worker and the VM share. */
export const Slot = {
  op: 0,
  kind: 1,
  value: 2,
  target: 3,
  place: 4,
  realm: 5,
  unsettled: 6,
  /** The code of the command that a generator is yielding for: below 0 unless it has one argument, and 0 if there is none. */
  ordered: 7,
  arguments: 8,
  mostArguments: 8,
  /** A code is a place times this, plus the index of a built-in command. */
  codes: 64,
} as const;

/** What the VM asks for. An op of 0 or more is a command's index. */
export const Op = {
  spend: -1,
  suspend: -2,
  self: -3,
  random: -4,
  fail: -5,
  findModule: -6,
  takeModule: -7,
  warn: -8,
  compile: -9,
  line: -10,
  halt: -11,
  /** Give the ordered command. With `handOver`, the worker also keeps the generator, and makes no number for the wait. */
  order: -12,
  handOver: -13,
} as const;

/** What an answer is. Only `json`, `mistake` and `native` come with a VM value. */
export const Kind = { undefined: 0, number: 1, boolean: 2, json: 3, wait: 4, mistake: 5, native: 6 } as const;

/** Other values cross as JSON in which every array starts with one of these, so none can be forged. */
export const Tag = {
  list: 0,
  record: 1,
  actor: 2,
  undefined: 3,
  number: 4,
  callback: 5,
  foreign: 6,
  tooDeep: 7,
  tooLarge: 8,
} as const;

export function encode(value: Value, host: Host): unknown {
  if (value === undefined) return [Tag.undefined];
  if (typeof value === 'bigint') return [Tag.actor, host.handleOf(value)];
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return [Tag.list, ...value.map((item) => encode(item, host))];
  const parts: unknown[] = [Tag.record];
  for (const [key, item] of Object.entries(value)) parts.push(key, encode(item, host));
  return parts;
}

export function decode(part: unknown, host: Host, meter: Meter, depth = 0): unknown {
  meter.add(typeof part === 'string' ? part.length : 1, depth);
  if (!Array.isArray(part)) return part;
  switch (part[0]) {
    case Tag.list:
      return part.slice(1).map((item) => decode(item, host, meter, depth + 1) ?? null);
    case Tag.record: {
      const record: Record<string, unknown> = {};
      for (let i = 1; i < part.length; i += 2) {
        const [key, item] = [
          decode(part[i], host, meter, depth) as string,
          decode(part[i + 1], host, meter, depth + 1),
        ];
        if (item !== undefined) setField(record, key, item);
      }
      return record;
    }
    case Tag.actor:
      return host.actorOf(part[1] as number);
    case Tag.number:
      return Number(part[1]);
    case Tag.callback:
      return new Callback(part[1] as number);
    case Tag.foreign:
      return new Foreign(String(part[1]).slice(0, 40));
    case Tag.tooDeep:
      return meter.add(0, Infinity);
    case Tag.tooLarge:
      return meter.add(Infinity, 0);
    default:
      return undefined;
  }
}
