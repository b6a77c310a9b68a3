// The baseline: the same fengari and a coroutine for each actor, with one comlink call for each command.
import { expose } from 'comlink';
import { lauxlib, lua, lualib, to_luastring } from 'fengari';

expose(async (source, count, command) => {
  const L = lauxlib.luaL_newstate();
  lualib.luaopen_base(L);
  for (const name of ['move', 'turn']) {
    lua.lua_register(L, to_luastring(name), (thread) => {
      thread.request = [name, lua.lua_tonumber(thread, 1)];
      return lua.lua_yield(thread, 0);
    });
  }
  lauxlib.luaL_loadstring(L, to_luastring(source));
  const threads = Array.from({ length: count }, () => {
    const thread = lua.lua_newthread(L);
    lua.lua_pop(L, 1);
    lua.lua_pushvalue(L, -1);
    lua.lua_xmove(L, thread, 1);
    return thread;
  });
  const began = performance.now();
  await Promise.all(
    threads.map(async (thread, id) => {
      while (lua.lua_resume(thread, L, 0) === lua.LUA_YIELD) await command(id, ...thread.request);
    }),
  );
  return performance.now() - began;
});
