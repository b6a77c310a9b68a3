import { sizes } from './fengari-meter.ts';
import { Type } from './lua-api.ts';

/** The insides of fengari's values that a census reads. */
export interface TValue {
  readonly type: number;
  readonly value: unknown;
}

interface Insides {
  realstring?: Uint8Array;
  f?: Entry;
  /** A type and a value for each item. */
  list?: unknown[];
  /** Only a table has it. */
  flags?: number;
  metatable?: object | null;
  upvals?: (TValue | undefined)[];
  upvalue?: TValue[];
  stack?: (TValue | undefined)[];
  top?: number;
  p?: Proto;
}

interface Proto {
  code: unknown[];
  k: TValue[];
  p: Proto[];
}

interface Entry {
  key: TValue;
  value: TValue;
  n?: Entry;
}

/** Adds up what can be reached from `roots` without passing through `shared`, noting it in `seen`. */
export function census(roots: readonly TValue[], shared: ReadonlySet<object>, seen = new Set<object>()): number {
  const pending: Insides[] = [];
  const meet = (value: unknown): void => {
    if (typeof value !== 'object' || value === null || seen.has(value) || shared.has(value)) return;
    seen.add(value);
    pending.push(value);
  };
  // A JavaScript exception lies on the stack as a light userdata while it is turned into a message.
  const meetAll = (values: readonly (TValue | undefined)[]): void =>
    values.forEach((item) => item?.type === Type.handle || meet(item?.value));
  const codeSize = (proto: Proto): number => {
    if (seen.has(proto)) return 0;
    seen.add(proto);
    meetAll(proto.k);
    return proto.p.reduce((sum, inner) => sum + codeSize(inner), proto.code.length * sizes.slot);
  };

  let bytes = 0;
  meetAll(roots);
  for (let object = pending.pop(); object; object = pending.pop()) {
    if (object.realstring) {
      bytes += sizes.string + object.realstring.length;
    } else if (object.flags !== undefined) {
      bytes += sizes.table + ((object.list?.length ?? 0) / 2) * sizes.entry;
      meet(object.metatable);
      object.list?.forEach(meet);
      for (let entry = object.f; entry; entry = entry.n) {
        bytes += sizes.entry;
        meet(entry.key.value);
        meet(entry.value.value);
      }
    } else if (object.stack) {
      bytes += sizes.table + object.stack.length * sizes.slot;
      // The slots above the top hold only garbage, which is let go here, as Lua's own collector does.
      object.stack.fill(undefined, object.top ?? object.stack.length);
      meetAll(object.stack);
    } else {
      bytes += sizes.closure + (object.p ? codeSize(object.p) : 0);
      meetAll(object.upvals ?? object.upvalue ?? []);
    }
  }
  return bytes;
}
