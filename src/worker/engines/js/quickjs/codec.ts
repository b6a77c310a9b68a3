// The worker's half of the JSON in which values cross. inside.ts has the other.
import { Foreign, type Meter, setField, type Value } from '../../../../shared/values/values.ts';
import { Callback, type Host } from '../../engine.ts';
import { Tag } from './protocol.ts';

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
      return new Foreign(part[1] as string);
    case Tag.tooDeep:
      return meter.add(0, Infinity);
    case Tag.tooLarge:
      return meter.add(Infinity, 0);
    default:
      return undefined;
  }
}
