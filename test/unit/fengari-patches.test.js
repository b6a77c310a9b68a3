// The patches whose faults a script cannot show by itself, on fengari as the build makes it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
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
  const maps = [1, 2, 3].map((key) => {
    lua.lua_pushboolean(L, true);
    lua.lua_rawseti(L, 1, key);
    return Object.values(lua.lua_topointer(L, 1)).filter((field) => field instanceof Map).length;
  });
  expect([maps, lua.lua_rawlen(L, 1)]).toEqual([[0, 0, 1], 3]);
});
