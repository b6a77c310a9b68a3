// The patches whose faults a script cannot show by itself, on fengari as the build makes it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { bundleWorker } from '../../build/workers.ts';

let lua, lauxlib;
beforeAll(async () => {
  const { code } = await bundleWorker('test/unit/fengari-entry.js');
  ({ lua, lauxlib } = new Function(`${code}; return worker;`)());
});

test.for(readdirSync('build/fengari-patches'))('%s gives its reason and names its test', (name) => {
  const [, path] = /^.+\n\n[^]+?\n\nTest: (.+)\n\n--- a\//.exec(readFileSync(`build/fengari-patches/${name}`, 'utf8'));
  expect(existsSync(path)).toBe(true);
});

test('a thread is dead after an exception, even if the handler for those throws too', () => {
  const L = lauxlib.luaL_newstate();
  const fail = () => {
    throw new RangeError('too deep');
  };
  lua.lua_atnativeerror(L, fail);
  const thread = lua.lua_newthread(L);
  lua.lua_pushcfunction(thread, fail);
  expect([lua.lua_resume(thread, null, 0), lua.lua_status(thread)]).toEqual([lua.LUA_ERRERR, lua.LUA_ERRERR]);
});

test('a table has no Map until its third entry', () => {
  const L = lauxlib.luaL_newstate();
  lua.lua_newtable(L);
  const maps = [2, 4, 6].map((key) => {
    lua.lua_pushboolean(L, true);
    lua.lua_rawseti(L, 1, key);
    return Object.values(lua.lua_topointer(L, 1)).filter((field) => field instanceof Map).length;
  });
  expect(maps).toEqual([0, 0, 1]);
});

test('a table holds what it is given and keeps its order, whether its keys make a list or not', () => {
  const key = fc.oneof({ weight: 5, arbitrary: fc.integer({ min: -1, max: 9 }) }, fc.constantFrom(1.5, 'next'));
  const property = fc.property(
    fc.array(fc.tuple(key, fc.option(fc.nat(99), { freq: 3 })), { size: 'medium' }),
    (writes) => {
      const [L, model] = [lauxlib.luaL_newstate(), new Map()];
      const get = (at) => {
        lua.lua_pushnumber(L, at);
        const value = lua.lua_rawget(L, 1) ? lua.lua_tonumber(L, -1) : undefined;
        lua.lua_settop(L, 1);
        return value;
      };
      lua.lua_newtable(L);
      for (const [given, value] of writes) {
        const at = given === 'next' ? lua.lua_rawlen(L, 1) + 1 : given;
        lua.lua_pushnumber(L, at);
        if (value === null) lua.lua_pushnil(L);
        else lua.lua_pushinteger(L, value);
        lua.lua_rawset(L, 1);
        if (value === null) model.delete(at);
        else model.set(at, value);
        const border = lua.lua_rawlen(L, 1);
        expect([border === 0 || model.has(border), model.has(border + 1)]).toEqual([true, false]);
      }
      const pairs = [];
      for (lua.lua_pushnil(L); lua.lua_next(L, 1); lua.lua_settop(L, 2))
        pairs.push([lua.lua_tonumber(L, 2), lua.lua_tonumber(L, 3)]);
      expect(pairs).toEqual([...model]);
      const keys = [1.5, ...Array.from({ length: 30 }, (_, i) => i - 1)];
      expect(keys.map(get)).toEqual(keys.map((at) => model.get(at)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a walk over a list meets each item that is left, whichever are taken out on the way', () => {
  const takings = fc.array(fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 4 }), { minLength: 8, maxLength: 8 });
  const property = fc.property(fc.nat(8), takings, (length, taken) => {
    const L = lauxlib.luaL_newstate();
    const model = new Set(Array.from({ length }, (_, i) => i + 1));
    lua.lua_newtable(L);
    for (const key of model) {
      lua.lua_pushinteger(L, key * 10);
      lua.lua_rawseti(L, 1, key);
    }
    lua.lua_pushnil(L);
    for (const key of model) {
      expect([lua.lua_next(L, 1), lua.lua_tonumber(L, 2), lua.lua_tonumber(L, 3)]).toEqual([1, key, key * 10]);
      lua.lua_settop(L, 2);
      // Counting from the end makes the list shorter as often as it makes a hole.
      for (const other of taken[key - 1].map((back) => (back > 4 ? lua.lua_rawlen(L, 1) : back))) {
        lua.lua_pushnil(L);
        lua.lua_rawseti(L, 1, other);
        model.delete(other);
      }
    }
    expect(lua.lua_next(L, 1)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
