import { lauxlib, lua, lualib } from 'fengari';
import { sineOfQuarters } from '../../../shared/geometry/angles.ts';
import { messageOf } from '../../../shared/values/mistake.ts';
import type { Host } from '../engine.ts';
import { Accounts, FengariAccount } from './fengari-accounts.ts';
import { type TValue } from './fengari-census.ts';
import { ofHandleAndName, ofNumber } from './fengari-short-cuts.ts';
import { frame, type State } from './fengari-threads.ts';
import { type Held, type Hooks, type LuaApi, type Native, type Thread } from './lua-api.ts';

const MASK_COUNT = 8;
const MASK_LINE = 4;
const LINE_EVENT = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function encode(text: string): Uint8Array {
  if (text.length > 32) return encoder.encode(text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    if (text.charCodeAt(i) > 127) return encoder.encode(text);
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

interface Prototype {
  readonly lineinfo: number[];
  readonly p: Prototype[];
}

const linesOf = ({ lineinfo, p }: Prototype): number[] => lineinfo.concat(p.flatMap(linesOf));

/** Pushes the function that runs at this level, and returns its debug record. */
function pushFunction(L: Thread, level: number): { name: Uint8Array | null; linedefined: number } {
  const record = new (lua.lua_Debug as unknown as new () => ReturnType<typeof pushFunction>)();
  lua.lua_checkstack(L, 2);
  lua.lua_getstack(L, level, record);
  lua.lua_getinfo(L, encode('nSf'), record);
  return record;
}

/** math.sin and math.cos, by arithmetic that every runtime rounds alike. */
function sine(radians: number, plusQuarters: number): number {
  if (!(Math.abs(radians) < 1e6)) return plusQuarters ? Math.cos(radians) : Math.sin(radians);
  const quarters = Math.round(radians / (Math.PI / 2));
  // π/2 in two parts, the first short enough that its multiples are exact.
  const rest = radians - quarters * 1.5707963267341256 - quarters * 6.077100506506192e-11;
  return sineOfQuarters(quarters + plusQuarters, rest);
}

const floatFunctions = { sin: (x: number) => sine(x, 0), cos: (x: number) => sine(x, 1), sqrt: Math.sqrt };

/** Lua 5.3, on fengari. */
export function createFengari(host: Host): LuaApi {
  const main = lauxlib.luaL_newstate() as Thread;
  // fengari does not export the class of its stack's slots.
  const Slot = (main as unknown as State).stack[0].constructor as new (type: number, value: unknown) => TValue;
  const accounts = new Accounts(host);
  const held: Held[] = [];
  let sealed = false;
  let hooks: Hooks;

  const api: LuaApi = {
    main,
    pace: 1,
    open(given) {
      hooks = given;
      const reported = new WeakSet<object>();
      const wrapped = (L: Thread, instruction: object): void => {
        if (reported.has(instruction)) return;
        reported.add(instruction);
        hooks.wrapped(L);
      };
      Object.assign((main as unknown as { l_G: object }).l_G, { wrapped });
      // Without this, a JavaScript exception inside a library function would skip pcall.
      lua.lua_atnativeerror(main, (L: Thread) => {
        const error: unknown = lua.lua_touserdata(L, 1);
        api.pushstring(
          L,
          error instanceof RangeError && /stack/.test(error.message) ? 'stack overflow' : messageOf(error),
        );
        return 1;
      });
      for (const name of ['base', 'coroutine', 'table', 'string', 'utf8', 'math']) {
        lauxlib.luaL_requiref(main, encode(name === 'base' ? '_G' : name), lualib[`luaopen_${name}`], 1);
      }
      for (const [name, result] of Object.entries(floatFunctions)) {
        const native: Native = (L) => (lua.lua_pushnumber(L, result(lauxlib.luaL_checknumber(L, 1))), 1);
        api.pushnative(main, ofNumber(native, result));
        lua.lua_setfield(main, -2, encode(name));
      }
      lua.lua_settop(main, 0);
    },
    seal() {
      accounts.share(held as unknown as TValue[]);
      sealed = true;
    },
    openAccount: () => new FengariAccount(accounts),
    chargeTo: (owner) => accounts.switchTo(owner),
    // The meter has already refused whatever was too much.
    audit() {},

    gettop: lua.lua_gettop,
    settop: lua.lua_settop,
    checkstack: (L, slots) => lauxlib.luaL_checkstack(L, slots, null),
    type: lua.lua_type,
    pushvalue: lua.lua_pushvalue,
    pushnil: lua.lua_pushnil,
    pushboolean: lua.lua_pushboolean,
    pushfloat: lua.lua_pushnumber,
    pushnumber: (L, value) =>
      (value | 0) === value ? lua.lua_pushinteger(L, value | 0) : lua.lua_pushnumber(L, value),
    pushstring: (L, value) => lua.lua_pushstring(L, encode(value)),
    pushhandle: lua.lua_pushlightuserdata,
    pushhandles(L, handles) {
      lua.lua_newtable(L);
      for (let i = 0; i < handles.length; i++) {
        lua.lua_pushlightuserdata(L, handles[i]);
        lua.lua_rawseti(L, -2, i + 1);
      }
    },
    pushnative: lua.lua_pushcfunction,
    pushindexer(M, names, read, general) {
      api.pushnative(M, ofHandleAndName(general, names, read));
    },
    toboolean: lua.lua_toboolean,
    tonumber: lua.lua_tonumber,
    tostring: (L, index) => decoder.decode(lua.lua_tolstring(L, index)),
    tobytes: lua.lua_tolstring,
    tohandle: lua.lua_touserdata,
    tonative: lua.lua_tocfunction,
    tothread: lua.lua_tothread,
    display: lauxlib.luaL_tolstring,

    newtable: lua.lua_newtable,
    rawlen: lua.lua_rawlen,
    rawget: lua.lua_rawget,
    rawset: lua.lua_rawset,
    next: (L, index) => !!lua.lua_next(L, index),
    getmetatable: (L, index) => !!lua.lua_getmetatable(L, index),
    setmetatable: lua.lua_setmetatable,

    // fengari's values are collected with the worker's own, so holding one is just keeping it.
    hold(thread) {
      const L = thread as unknown as State;
      const top = L.stack[--L.top];
      const copy = new Slot(top.type, top.value) as unknown as Held;
      L.stack[L.top] = undefined!;
      if (!sealed) held.push(copy);
      return copy;
    },
    pushheld(thread, value) {
      const L = thread as unknown as State;
      L.stack[L.top++] = new Slot((value as unknown as TValue).type, (value as unknown as TValue).value);
    },
    release() {},

    load: (L, text, chunkName) => lauxlib.luaL_loadbufferx(L, encode(text), 0, encode(chunkName), encode('t')) === 0,
    setupvalue: lua.lua_setupvalue,
    call: lua.lua_call,
    newthread(L) {
      const thread = lua.lua_newthread(L) as Thread;
      lua.lua_sethook(thread, hook, hooks.line ? MASK_COUNT | MASK_LINE : MASK_COUNT, hooks.interval);
      return thread;
    },
    resume: (L, args) => lua.lua_resume(L, null, args),
    getextra: (L) => (L as unknown as State).extraspace,
    setextra: (L, value) => ((L as unknown as State).extraspace = value),
    isyieldable: lua.lua_isyieldable,
    yield: (L) => lua.lua_yieldk(L, 0, 0, null),
    yieldAndContinue: (L) => lua.lua_yieldk(L, 0, 0, hooks.continued),
    error: lua.lua_error,
    frame,
    inspect(L, level, visit) {
      const record = pushFunction(L, level);
      const fn = lua.lua_gettop(L);
      const each = (sign: number, get: (index: number) => Uint8Array | null): void => {
        for (let i = 1, name; (name = get(i)); i++, lua.lua_pop(L, 1)) visit(decoder.decode(name), sign * i);
      };
      each(-1, (i) => lua.lua_getupvalue(L, fn, i));
      each(1, (i) => lua.lua_getlocal(L, record, i));
      lua.lua_pop(L, 1);
      return record.linedefined ? (record.name ? decoder.decode(record.name) : 'function') : '';
    },
    getvariable(L, level, slot, to) {
      const record = pushFunction(L, level);
      if (slot < 0) lua.lua_getupvalue(L, -1, -slot);
      else lua.lua_getlocal(L, record, slot);
      lua.lua_remove(L, -2);
      lua.lua_xmove(L, to, 1);
    },
    setvariable(L, level, slot, from) {
      const record = pushFunction(L, level);
      lua.lua_xmove(from, L, 1);
      if (slot < 0) lua.lua_setupvalue(L, -2, -slot);
      else lua.lua_setlocal(L, record, slot);
      lua.lua_pop(L, 1);
    },
    codeLines: (L) => linesOf(lua.lua_topointer(L, -1).p),
  };

  function hook(L: Thread, { event }: { event: number }): void {
    if (event === LINE_EVENT ? hooks.line!(L) : hooks.count(L)) api.yield(L);
  }

  return api;
}
