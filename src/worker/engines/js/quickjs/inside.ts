// The entry of the code that runs inside QuickJS: the runtime, and its end of the line to the worker.
import { handleOf } from '../runtime/actors.ts';
import type { Fn } from '../runtime/calling.ts';
import { foreignKind } from '../runtime/crossing.ts';
import { PARKED, type Port } from '../runtime/port.ts';
import { Runtime } from '../runtime/runtime.ts';
import { type Helpers, type InsideSettings, PORT, Tag } from './protocol.ts';

const { stringify, parse } = JSON;
const { isArray } = Array;

/** `hosts` are the functions of the port, in the order of `PORT`. */
export function install(
  settings: InsideSettings,
  hosts: readonly Fn[],
): Helpers & { runtime: Runtime; parked: symbol } {
  const port = Object.fromEntries(PORT.map((name, index) => [name, hosts[index]])) as unknown as Port;
  const runtime = new Runtime(port, settings);
  let room = 0;

  function encode(value: unknown, depth: number): unknown {
    if (depth > settings.valueDepth) return [Tag.tooDeep];
    if ((room -= typeof value === 'string' ? value.length : 1) < 0) return [Tag.tooLarge];
    if (typeof value === 'number') return Number.isFinite(value) ? value : [Tag.number, String(value)];
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (value === undefined) return [Tag.undefined];
    const handle = handleOf(value);
    if (handle) return [Tag.actor, handle];
    const kind = foreignKind(value);
    if (kind) return [Tag.foreign, kind];
    const parts: unknown[] = [isArray(value) ? Tag.list : Tag.record];
    for (const key of isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof key === 'string') parts.push(key);
      const part = encode((value as Record<string, unknown>)[key], depth + 1);
      if (room < 0 || (isArray(part) && part[0] === Tag.tooDeep)) return room < 0 ? [Tag.tooLarge] : part;
      parts.push(part);
    }
    return parts;
  }

  function encodeArgument(arg: unknown, isTask: boolean): unknown {
    if (typeof arg === 'function' && isTask) return [Tag.callback, runtime.realms.keep(arg as Fn)];
    room = settings.valueSize;
    return encode(arg, 0);
  }

  function decode(part: unknown): unknown {
    if (!isArray(part)) return part;
    const tag: unknown = part[0];
    if (tag === Tag.actor) return runtime.actors.with(part[1]);
    if (tag === Tag.list) return part.slice(1).map(decode);
    if (tag === Tag.undefined) return undefined;
    const entries = [];
    for (let i = 1; i < part.length; i += 2) entries.push([part[i], decode(part[i + 1])]);
    return Object.fromEntries(entries);
  }

  return {
    runtime,
    parked: PARKED,
    encode: (args, isTask) => stringify(args.map((arg) => encodeArgument(arg, isTask))),
    decode: (text) => decode(parse(text)),
    refuse(message) {
      throw new Error(message);
    },
    list: (...items) => items,
    actor: (handle) => runtime.actors.with(handle),
    stringify,
  };
}
