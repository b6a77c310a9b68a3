// The three VMs with nothing around them, built as the product builds them. Each has a coroutine
// for each actor. `step(id)` resumes one up to its next command, and returns MOVE, TURN or 0 at its end.
import quickJsWasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { lauxlib, lua, to_luastring } from 'fengari';
import luaWasm from 'wasmoon/dist/glue.wasm?packed';
import { draw } from '../../src/shared/random.ts';
import { QuickJs } from '../../src/worker/engines/js/quickjs.ts';
import { loadLuaModule } from '../../src/worker/engines/lua/wasmoon-module.ts';
import { unpack } from '../../src/worker/engines/unpack.ts';

export const [MOVE, TURN] = [1, 2];
const COMMANDS = Object.entries({ move: MOVE, turn: TURN });

function lua53(source, count) {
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
  const { c, heap, pointerTo } = await loadLuaModule(await unpack(luaWasm));
  const text = (string) => {
    const pointer = c.malloc(string.length + 1);
    heap.bytes.set(new TextEncoder().encode(`${string}\0`), pointer);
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
    c.lua_pushcclosure(L, pointerTo(command, 1, true), 0);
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
  const listener = { called: () => 0, interrupted: () => false, growing: () => true };
  const engine = await QuickJs.load(await unpack(quickJsWasm), listener);
  const [buffer, io] = engine.sharedBuffer(3);
  const body = source.replace(/move|turn/g, `${withGenerators ? 'yield' : 'await'} $&`);
  const inside = withGenerators
    ? `const ask = (kind) => (amount) => { io[1] = kind; io[2] = amount; }, script = function* () { ${body} };
       const resume = () => { io[1] = 0; (next[io[0]] ??= script()).next(); };`
    : `const ask = (kind) => (amount) => new Promise((resolve) => { next[io[0]] = resolve; io[1] = kind; io[2] = amount; });
       const script = async () => { ${body} }, resume = () => { io[1] = 0; (next[io[0]] ?? script)(); };`;
  const make = `(buffer) => {
    const io = new Float64Array(buffer), next = []; ${inside}
    const move = ask(${MOVE}), turn = ask(${TURN});
    return resume;
  }`;
  const resume = engine.call(engine.evaluate(make, 'patrol.js'), buffer);
  const vm = {
    amount: 0,
    step(id) {
      engine.heap[io] = id;
      engine.free(engine.call(resume));
      if (!withGenerators) engine.runJobs(-1);
      vm.amount = engine.heap[io + 2];
      return engine.heap[io + 1];
    },
  };
  return vm;
}

const makers = { lua53, lua54, js: (source) => quickJs(source, true), 'js-async': (source) => quickJs(source, false) };

/** The order in which a crowd's commands end, when each actor has begun with a random wait. */
export const shuffled = (count) => Array.from({ length: count }, (_, id) => id).sort((a, b) => draw(1, a) - draw(1, b));

/** Each actor patrols for `laps` of a move and a turn. */
export const createVm = (engine, count, laps) =>
  makers[engine](
    engine.startsWith('lua')
      ? `for i = 1, ${laps} do move(50) turn(45) end`
      : `for (let i = 0; i < ${laps}; i++) { move(50); turn(45); }`,
    count,
  );
