import { Mistake } from '../../../shared/values/mistake.ts';
import { type Fields, Foreign, Meter, setField, type Value } from '../../../shared/values/values.ts';
import type { Host } from '../engine.ts';
import { type LuaApi, type Thread, Type } from './lua-api.ts';

/** Converts between Lua's stack and crossing values. Tables are read raw. */
export class LuaValues {
  constructor(
    private readonly lua: LuaApi,
    private readonly host: Host,
  ) {}

  push(L: Thread, value: Value): void {
    const { lua } = this;
    if (typeof value === 'boolean') return lua.pushboolean(L, value);
    if (value === undefined || value === null) return lua.pushnil(L);
    if (typeof value === 'number') return lua.pushnumber(L, value);
    if (typeof value === 'string') return lua.pushstring(L, value);
    if (typeof value === 'bigint') return lua.pushhandle(L, this.host.handleOf(value));
    lua.checkstack(L, 4);
    const isList = Array.isArray(value);
    lua.newtable(L);
    (isList ? value : Object.keys(value)).forEach((item, index) => {
      this.push(L, isList ? index + 1 : item);
      this.push(L, isList ? item : value[item as string]);
      lua.rawset(L, -3);
    });
  }

  /** `index` counts from the bottom of the stack. What cannot cross is read as a Foreign. */
  read(L: Thread, index: number, meter?: Meter, depth = 0): unknown {
    const { lua } = this;
    const type = lua.type(L, index);
    if (type === Type.number) return lua.tonumber(L, index);
    if (type === Type.nil || type === Type.none) return undefined;
    if (type === Type.boolean) return lua.toboolean(L, index);
    if (type === Type.handle) return this.host.actorOf(lua.tohandle(L, index));
    if (type !== Type.string && type !== Type.table)
      return new Foreign(type === Type.function ? 'a function' : 'a coroutine');
    meter ??= new Meter(this.host.limits);
    if (type === Type.table) return this.readTable(L, index, meter, depth);
    const bytes = lua.rawlen(L, index);
    // A character takes up to three bytes, so this refuses a huge string before it is decoded.
    if (bytes > this.host.limits.valueSize * 3) meter.add(bytes, depth);
    const text = lua.tostring(L, index);
    meter.add(text.length, depth);
    return text;
  }

  /** Pushes a field of the value's metatable, if there is one. */
  pushMetafield(L: Thread, index: number, name: string): boolean {
    const { lua } = this;
    if (!lua.getmetatable(L, index)) return false;
    lua.pushstring(L, name);
    lua.rawget(L, -2);
    if (lua.type(L, -1) !== Type.nil) return true;
    lua.settop(L, -3);
    return false;
  }

  private readTable(L: Thread, index: number, meter: Meter, depth: number): unknown {
    const { lua } = this;
    meter.add(1, depth);
    lua.checkstack(L, 6);
    const top = lua.gettop(L);
    const value = this.pushMetafield(L, index, '__content')
      ? this.readView(L, index, meter, depth)
      : this.readPairs(L, index, meter, depth);
    lua.settop(L, top);
    return value;
  }

  /** The tables that stand for props hold nothing themselves; `__content` makes the real one. */
  private readView(L: Thread, index: number, meter: Meter, depth: number): unknown {
    if (this.lua.type(L, -1) === Type.function) {
      this.lua.pushvalue(L, index);
      this.lua.call(L, 1, 1);
    }
    return this.lua.type(L, -1) === Type.table ? this.readPairs(L, this.lua.gettop(L), meter, depth) : undefined;
  }

  private readPairs(L: Thread, index: number, meter: Meter, depth: number): unknown {
    const { lua } = this;
    const list: unknown[] = [];
    const fields: [string, unknown][] = [];
    const keyAt = lua.gettop(L) + 1;
    for (lua.pushnil(L); lua.next(L, index); lua.settop(L, keyAt)) {
      const key = lua.type(L, keyAt) === Type.table ? undefined : this.read(L, keyAt, meter, depth);
      const isIndex = Number.isInteger(key) && (key as number) > 0;
      meter.add(isIndex ? Math.max(0, (key as number) - list.length) : 1, depth + 1);
      if (!isIndex && typeof key !== 'string')
        throw new Mistake('the keys of a table must be all text, or all 1, 2, 3…');
      const item = this.read(L, keyAt + 1, meter, depth + 1);
      if (typeof key === 'string') fields.push([key, item]);
      else while (list.length < (key as number)) list.push(null);
      if (isIndex) list[(key as number) - 1] = item;
    }
    if (!fields.length) return list;
    if (list.length) throw new Mistake('the keys of a table must be all text, or all 1, 2, 3…');
    // Sorted, since the order of `pairs` is not the same in both Lua engines.
    const record: Fields = {};
    for (const [key, item] of fields.sort(([a], [b]) => (a < b ? -1 : 1))) setField(record, key, item as Value);
    return record;
  }
}
