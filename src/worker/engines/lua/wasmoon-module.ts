import { plainAdapter, yieldingAdapter } from './wasmoon-adapters.ts';

// oxlint-disable-next-line typescript/no-explicit-any
export type Exports = Record<string, (...args: any[]) => any>;

export interface LuaModule {
  readonly c: Exports;
  /** Views of the heap. Growth replaces them, so they are read afresh after any allocation. */
  readonly heap: { bytes: Uint8Array; words: Int32Array };
  /** Makes a C function pointer whose `arity` parameters, and result if it has one, are 32-bit. */
  pointerTo(fn: (...args: number[]) => number | void, arity: number, returns: boolean): number;
  /** Makes a `lua_CFunction`. It may return the negative of a continuation's pointer, and then yields with that. */
  nativePointerTo(fn: (L: number) => number): number;
  functionAt(pointer: number): (L: number) => number;
}

/** What a C `longjmp` throws on its way to the `setjmp` that waits for it. */
const LONG_JUMP = Symbol('longjmp');

/**
 * Instantiates wasmoon's build of Lua without wasmoon's JavaScript, which brings a file system, a
 * check on every call and a default download from elsewhere. The clock is stopped at 0, so Lua's
 * hash seed is the same in every run, and every import that could reach outside throws.
 */
export async function loadLuaModule(wasm: Uint8Array<ArrayBuffer>): Promise<LuaModule> {
  const provided: Exports = {
    emscripten_date_now: () => 0,
    _emscripten_get_now_is_monotonic: () => 1,
    environ_sizes_get(count: number, size: number) {
      heap.words[count >> 2] = heap.words[size >> 2] = 0;
      return 0;
    },
    environ_get: () => 0,
    _emscripten_throw_longjmp() {
      throw LONG_JUMP;
    },
    invoke_vii(pointer: number, a: number, b: number) {
      const stack: unknown = c.stackSave();
      try {
        (functions[pointer] ??= table.get(pointer))(a, b);
      } catch (thrown) {
        c.stackRestore(stack);
        if (thrown !== LONG_JUMP) throw thrown;
        c.setThrew(1, 0);
      }
    },
    emscripten_resize_heap(wanted: number) {
      const size = heap.bytes.length;
      try {
        memory.grow(Math.ceil((Math.max(wanted >>> 0, Math.min(size * 1.25, size + 2 ** 26)) - size) / 65536));
      } catch {
        return 0;
      }
      refresh();
      return 1;
    },
  };
  const refuse = (name: string) => (): never => {
    throw new Error(`Lua 5.4 called ${name}`);
  };
  const imports = new Proxy(provided, { get: (_, name: string) => provided[name] ?? refuse(name) });
  const { instance } = await WebAssembly.instantiate(wasm, { env: imports, wasi_snapshot_preview1: imports });
  const c = instance.exports as Exports;
  const memory = instance.exports.memory as WebAssembly.Memory;
  const table = instance.exports.__indirect_function_table as WebAssembly.Table;
  const functions: Exports[string][] = [];
  const heap = { bytes: new Uint8Array(), words: new Int32Array() };
  const refresh = (): void => {
    heap.bytes = new Uint8Array(memory.buffer);
    heap.words = new Int32Array(memory.buffer);
  };
  refresh();
  c.emscripten_stack_init();
  c.__wasm_call_ctors();

  const adapters = new Map<string, WebAssembly.Module>();
  const yielding = yieldingAdapter();
  const adapt = (adapter: WebAssembly.Module, f: Exports[string]): number => {
    const pointer = table.grow(1);
    table.set(pointer, new WebAssembly.Instance(adapter, { f: { f, y: c.lua_yieldk } }).exports.f);
    return pointer;
  };
  return {
    c,
    heap,
    pointerTo(fn, arity, returns) {
      const signature = `${arity} ${returns}`;
      if (!adapters.has(signature)) adapters.set(signature, plainAdapter(arity, returns));
      return adapt(adapters.get(signature)!, fn);
    },
    nativePointerTo: (fn) => adapt(yielding, fn),
    functionAt: (pointer) => table.get(pointer),
  };
}
