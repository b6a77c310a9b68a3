// The three VMs with nothing around them, from their own packages. Each has a coroutine for each
// actor. `step(id)` resumes one up to its next command, and returns MOVE, TURN or 0 at its end.

export const [MOVE, TURN] = [1, 2];
const COMMANDS = Object.entries({ move: MOVE, turn: TURN });

async function lua53(source, count) {
  const { lauxlib, lua, to_luastring } = await import('/fengari.js');
  const L = lauxlib.luaL_newstate();
  let kind = 0;
  for (const [name, own] of COMMANDS) {
    lua.lua_register(L, to_luastring(name), (thread) => {
      kind = own;
      vm.amount = lua.lua_tonumber(thread, 1);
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
  const vm = { amount: 0, step: (id) => (lua.lua_resume(threads[id], null, 0) === lua.LUA_YIELD ? kind : 0) };
  return vm;
}

async function lua54(source, count) {
  await import('/wasmoon/index.js');
  // wasmoon wraps each export in checks, and gives no way past them, so the instance is noted as it is made.
  let c;
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiateStreaming(...args);
    c = made.instance.exports;
    return made;
  };
  const { module } = await globalThis.wasmoon.LuaWasm.initialize('/wasmoon/glue.wasm');
  WebAssembly.instantiateStreaming = instantiateStreaming;
  const text = (string) => {
    const pointer = c.malloc(string.length + 1);
    module.stringToUTF8(string, pointer, string.length + 1);
    return pointer;
  };
  const [L, results] = [c.luaL_newstate(), c.malloc(8)];
  let kind = 0;
  for (const [name, own] of COMMANDS) {
    const command = (thread) => {
      kind = own;
      vm.amount = c.lua_tonumberx(thread, 1, 0);
      return c.lua_yieldk(thread, 0, 0, 0);
    };
    c.lua_pushcclosure(L, module.addFunction(command, 'ii'), 0);
    c.lua_setglobal(L, text(name));
  }
  c.luaL_loadbufferx(L, text(source), source.length, text('patrol'), 0);
  c.lua_checkstack(L, count + 8);
  const threads = Array.from({ length: count }, () => {
    const thread = c.lua_newthread(L);
    c.lua_pushvalue(L, 1);
    c.lua_xmove(L, thread, 1);
    return thread;
  });
  const vm = { amount: 0, step: (id) => (c.lua_resume(threads[id], 0, 0, results) === 1 ? kind : 0) };
  return vm;
}

/** An async function for each actor, or a generator, which QuickJS resumes with less work. */
async function quickJs(source, withGenerators) {
  const engine = await (await import('./quickjs.js')).openQuickJs();
  const body = source.replace(/move|turn/g, `${withGenerators ? 'yield' : 'await'} $&`);
  const inside = withGenerators
    ? `const ask = (kind) => (amount) => { asked = amount * 4 + kind; }, script = function* () { ${body} };
       const resume = (id) => { asked = 0; (next[id] ??= script()).next(); return asked; };`
    : `const ask = (kind) => (amount) => new Promise((resolve) => { next[running] = resolve; asked = amount * 4 + kind; });
       const script = async () => { ${body} }, resume = (id) => { asked = 0; (next[(running = id)] ?? script)(); };`;
  // A command comes back as one number, with its kind in the two lowest bits.
  const resume = engine.evaluate(`let asked, running; const next = []; ${inside}
    const move = ask(${MOVE}), turn = ask(${TURN}); resume`);
  const read = engine.evaluate('() => asked');
  const vm = {
    amount: 0,
    step(id) {
      let asked = engine.call(resume, id);
      if (!withGenerators) {
        engine.runJobs();
        asked = engine.call(read, 0);
      }
      vm.amount = asked >> 2;
      return asked & 3;
    },
  };
  return vm;
}

const makers = { lua53, lua54, js: (source) => quickJs(source, true), 'js-async': (source) => quickJs(source, false) };

/** The order in which a crowd's commands end, when each actor has begun with a random wait. */
export function shuffled(count) {
  const waits = Array.from({ length: count }, (_, id) => (Math.sin(id + 1) * 1e6) % 1);
  return [...waits.keys()].sort((a, b) => waits[a] - waits[b]);
}

/** Each actor patrols for `laps` of a move and a turn. */
export const createVm = (engine, count, laps) =>
  makers[engine](
    engine.startsWith('lua')
      ? `for i = 1, ${laps} do move(50) turn(45) end`
      : `for (let i = 0; i < ${laps}; i++) { move(50); turn(45); }`,
    count,
  );
