import type { Host } from '../engine.ts';
import { type Held, type Hooks, type LuaApi, type Native, type Thread, Type } from './lua-api.ts';
import { Allocator, WasmAccount } from './wasmoon-accounts.ts';
import { loadLuaModule } from './wasmoon-module.ts';

const REGISTRY = -1_001_000;
const MASK_COUNT = 8;
const MASK_LINE = 4;
const LINE_EVENT = 2;
/** V8 takes some 40 ms to optimise the interpreter. This sets that off, so that it is done while the prelude loads. */
const WARM_UP = 'for _ = 1, 3000 do end';
/** Word offsets in a `lua_Debug`. */
const DEBUG = { name: 1, source: 4, sourceLength: 5, line: 6, lineDefined: 7, size: 32 };

/** The first keys of a list, which cost more to make than to store under. */
const positions = Array.from({ length: 64 }, (_, i) => BigInt(i + 1));

/** `lua_getextraspace`, which is a macro, as a word's index. */
const extraSpace = (L: Thread): number => ((L as unknown as number) >> 2) - 1;

/** Word offsets in an `LClosure` and in its `Proto`. */
const CLOSURE_PROTO = 3;
const PROTO = { lineCount: 6, innerCount: 7, lineDefined: 10, inner: 14, lines: 16, absoluteLines: 17 };

/** Each instruction's line is a signed byte to add to the last one, or else is the next in a list of pairs. */
function linesOf(heap: { words: ArrayLike<number>; bytes: Uint8Array }, proto: number): number[] {
  const field = (name: keyof typeof PROTO): number => heap.words[(proto >> 2) + PROTO[name]];
  let [line, pair] = [field('lineDefined'), field('absoluteLines') >> 2];
  const own = Array.from(new Int8Array(heap.bytes.buffer, field('lines'), field('lineCount')), (step) => {
    return (line = step === -128 ? heap.words[(pair += 2) - 1] : line + step);
  });
  const inner = Array.from({ length: field('innerCount') }, (_, i) => heap.words[(field('inner') >> 2) + i]);
  return own.concat(inner.flatMap((each) => linesOf(heap, each)));
}

/** Lua 5.4, on wasmoon's WebAssembly build. */
export async function createWasmoon(host: Host, wasm: Uint8Array<ArrayBuffer>): Promise<LuaApi> {
  const module = await loadLuaModule(wasm);
  const { c, heap } = module;
  const encoder = new TextEncoder();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  /** Copies text into the heap for good, as a C string. */
  const constant = (text: string): number => {
    const pointer = c.malloc(text.length + 1) as number;
    heap.bytes.set(encoder.encode(`${text}\0`), pointer);
    return pointer;
  };
  let scratch = 0;
  let scratchSize = 0;
  /** Copies text into a buffer that the next call reuses, and returns its length in bytes. */
  const stage = (text: string): number => {
    if (text.length * 3 >= scratchSize) scratch = c.realloc(scratch, (scratchSize = text.length * 3 + 256)) as number;
    return encoder.encodeInto(text, heap.bytes.subarray(scratch, scratch + scratchSize)).written;
  };
  const decode = (pointer: number, length: number): string =>
    decoder.decode(heap.bytes.subarray(pointer, pointer + length));
  const out = c.malloc(8) as number;
  const debug = c.malloc(DEBUG.size * 4) as number;
  const [textMode, sourceAndLine, nameAndFunction] = [constant('t'), constant('Sl'), constant('nSf')];

  /** Pushes the function that runs at this level, and fills in `debug`. */
  const pushFunction = (L: Thread, level: number): void => {
    c.lua_checkstack(L, 2);
    c.lua_getstack(L, level, debug);
    c.lua_getinfo(L, nameAndFunction, debug);
  };

  let collector: Held;
  const callCollector = (option: string, amount: number): void => {
    api.pushheld(main, collector);
    api.pushstring(main, option);
    api.pushnumber(main, amount);
    api.call(main, 2, 0);
  };
  const allocator = new Allocator(module, host, {
    collect() {
      callCollector('collect', 0);
      host.heartbeat();
    },
    step: (kilobytes) => callCollector('step', kilobytes),
  });
  const allocate = module.pointerTo(allocator.allocate, 4, true);
  const main = c.lua_newstate(allocate, 0) as Thread;
  let lastAccount = 0;
  let lastSource = { pointer: 0, text: '' };
  let [hook, mask, continuation, interval] = [0, 0, 0, 0];

  const api: LuaApi = {
    main,
    pace: 8,
    open(hooks: Hooks) {
      api.setextra(main, 0);
      interval = hooks.interval;
      mask = hooks.line ? MASK_COUNT | MASK_LINE : MASK_COUNT;
      const hookOf = (record: number): Hooks['count'] =>
        heap.words[record >> 2] === LINE_EVENT ? hooks.line! : hooks.count;
      hook = module.pointerTo((L, record) => void (hookOf(record)(L as never) && api.yield(L as never)), 2, false);
      continuation = module.pointerTo(hooks.continued as never, 3, true);
      for (const name of ['coroutine', 'table', 'string', 'utf8', 'math', 'base']) {
        const opener = module.pointerTo(c[`luaopen_${name}`], 1, true);
        c.luaL_requiref(main, constant(name === 'base' ? '_G' : name), opener, 1);
      }
      c.lua_getfield(main, -1, constant('collectgarbage'));
      collector = api.hold(main);
      c.lua_settop(main, 0);
      api.load(main, WARM_UP, '');
      api.call(main, 0, 0);
    },
    seal() {},
    openAccount: () => new WasmAccount(allocator, ++lastAccount),
    chargeTo: (owner) => (allocator.owner = owner),
    audit: (owner) => allocator.audit(owner),

    gettop: c.lua_gettop,
    settop: c.lua_settop,
    checkstack: (L, slots) => c.luaL_checkstack(L, slots, 0),
    type: c.lua_type,
    pushvalue: c.lua_pushvalue,
    pushnil: c.lua_pushnil,
    pushboolean: (L, value) => c.lua_pushboolean(L, value ? 1 : 0),
    pushfloat: c.lua_pushnumber,
    pushnumber: (L, value) =>
      Number.isSafeInteger(value) ? c.lua_pushinteger(L, BigInt(value)) : c.lua_pushnumber(L, value),
    pushstring(L, value) {
      const length = stage(value);
      c.lua_pushlstring(L, scratch, length);
    },
    pushhandle: c.lua_pushlightuserdata,
    pushhandles(L, handles) {
      c.lua_createtable(L, handles.length, 0);
      for (let i = 0; i < handles.length; i++) {
        c.lua_pushlightuserdata(L, handles[i]);
        c.lua_rawseti(L, -2, positions[i] ?? BigInt(i + 1));
      }
    },
    pushnative: (L, fn) => c.lua_pushcclosure(L, module.nativePointerTo(fn as never), 0),
    pushindexer(M, names, read, general) {
      // Lua keeps one copy of a short string, so its address names it for as long as it is held.
      const addresses = names.map((name) => {
        api.pushstring(M, name);
        const address = c.lua_topointer(M, -1) as number;
        api.hold(M);
        return address;
      });
      api.pushnative(M, (L) => {
        const index = c.lua_type(L, 2) === Type.string ? addresses.indexOf(c.lua_topointer(L, 2)) : -1;
        const result = index < 0 ? undefined : read(c.lua_touserdata(L, 1), index);
        return result === undefined ? general(L) : (c.lua_pushnumber(L, result), 1);
      });
    },
    toboolean: (L, index) => c.lua_toboolean(L, index) !== 0,
    tonumber: (L, index) => c.lua_tonumberx(L, index, 0),
    tostring: (L, index) => decoder.decode(api.tobytes(L, index)),
    tobytes(L, index) {
      const pointer = c.lua_tolstring(L, index, out) as number;
      return heap.bytes.subarray(pointer, pointer + heap.words[out >> 2]);
    },
    tohandle: c.lua_touserdata,
    tonative: (L, index) => module.functionAt(c.lua_tocfunction(L, index)) as unknown as Native,
    tothread: c.lua_tothread,
    display: (L, index) => c.luaL_tolstring(L, index, 0),

    newtable: (L) => c.lua_createtable(L, 0, 0),
    rawlen: (L, index) => Number(c.lua_rawlen(L, index)),
    rawget: c.lua_rawget,
    rawset: c.lua_rawset,
    next: (L, index) => c.lua_next(L, index) !== 0,
    getmetatable: (L, index) => c.lua_getmetatable(L, index) !== 0,
    setmetatable: c.lua_setmetatable,

    hold(L) {
      // The registry is everyone's, so its growth is charged to no one.
      const { owner } = allocator;
      allocator.owner = undefined;
      const held = c.luaL_ref(L, REGISTRY) as Held;
      allocator.owner = owner;
      return held;
    },
    pushheld: (L, held) => c.lua_rawgeti(L, REGISTRY, BigInt(held as never)),
    release: (held) => c.luaL_unref(main, REGISTRY, held),

    load(L, text, chunkName) {
      const length = stage(`${text}${chunkName}\0`) - encoder.encode(chunkName).length - 1;
      lastSource.pointer = 0;
      return c.luaL_loadbufferx(L, scratch, length, scratch + length, textMode) === 0;
    },
    setupvalue: c.lua_setupvalue,
    call: (L, args, results) => c.lua_callk(L, args, results, 0, 0),
    newthread(L) {
      const thread = c.lua_newthread(L) as Thread;
      c.lua_sethook(thread, hook, mask, interval);
      return thread;
    },
    resume: (L, args) => c.lua_resume(L, 0, args, out),
    getextra: (L) => heap.words[extraSpace(L)],
    setextra: (L, value) => (heap.words[extraSpace(L)] = value),
    isyieldable: (L) => c.lua_isyieldable(L) !== 0,
    yield: (L) => c.lua_yieldk(L, 0, 0, 0),
    yieldAndContinue: () => -continuation,
    error: c.lua_error,
    inspect(L, level, visit) {
      const textAt = (pointer: number): string => decode(pointer, heap.bytes.indexOf(0, pointer) - pointer);
      pushFunction(L, level);
      const [fn, name, defined] = [
        api.gettop(L),
        heap.words[(debug >> 2) + DEBUG.name],
        heap.words[(debug >> 2) + DEBUG.lineDefined],
      ];
      const each = (sign: number, get: (index: number) => number): void => {
        for (let i = 1, pointer; (pointer = get(i)); i++, api.settop(L, fn)) visit(textAt(pointer), sign * i);
      };
      each(-1, (i) => c.lua_getupvalue(L, fn, i));
      each(1, (i) => c.lua_getlocal(L, debug, i));
      api.settop(L, fn - 1);
      return defined ? (name ? textAt(name) : 'function') : '';
    },
    getvariable(L, level, slot, to) {
      pushFunction(L, level);
      if (slot < 0) c.lua_getupvalue(L, -1, -slot);
      else c.lua_getlocal(L, debug, slot);
      c.lua_rotate(L, -2, 1);
      c.lua_settop(L, -2);
      c.lua_xmove(L, to, 1);
    },
    setvariable(L, level, slot, from) {
      pushFunction(L, level);
      c.lua_xmove(from, L, 1);
      if (slot < 0) c.lua_setupvalue(L, -2, -slot);
      else c.lua_setlocal(L, debug, slot);
      c.lua_settop(L, -2);
    },
    codeLines: (L) => linesOf(heap, heap.words[(c.lua_topointer(L, -1) >> 2) + CLOSURE_PROTO]),
    frame(L, level, into) {
      if (!c.lua_getstack(L, level, debug)) return false;
      c.lua_getinfo(L, sourceAndLine, debug);
      const at = debug >> 2;
      const [pointer, line] = [heap.words[at + DEBUG.source], heap.words[at + DEBUG.line]];
      if (line >= 0 && pointer !== lastSource.pointer) {
        lastSource = { pointer, text: decode(pointer, Math.min(4096, heap.words[at + DEBUG.sourceLength])) };
      }
      into.source = line < 0 ? '' : lastSource.text;
      into.line = Math.max(0, line);
      return true;
    },
  };
  return api;
}
