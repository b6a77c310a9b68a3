import loadModule from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';

/** A pointer to a VM value on the heap. Whoever receives one frees it. */
export type Pointer = number;

/** The true cap on all the JavaScript of one worker. */
const HEAP_PAGES = 2 ** 30 / 65536;
/** More than this overflows a Chromium worker's own stack first. */
const STACK_BYTES = 96 * 1024;
const FIRST_GC_THRESHOLD = 256 * 1024;
/** Word offsets in a JSRuntime, whose allocator's state follows its four functions. */
const RUNTIME = { blocks: 4, overhead: 5, limit: 6 };

export interface Listener {
  /** The VM called the host function. Returns a value to hand back, or 0. */
  called(argument: Pointer): Pointer;
  /** Returns true to kill what is running. */
  interrupted(): boolean;
  /** Returns false to refuse the heap this many more bytes. */
  growing(bytes: number): boolean;
}

// oxlint-disable-next-line typescript/no-explicit-any
type Functions = Record<`_${string}`, (...args: any[]) => number>;
interface Module extends Functions {
  callbacks: unknown;
  UTF8ToString(pointer: number): string;
}

/**
 * One QuickJS runtime and context, driven through its C interface. The library's own wrapper makes
 * several objects for every value that crosses, which costs more than a resume does.
 */
export class QuickJs {
  /** The heap as words. Growth replaces it. */
  words!: Uint32Array;
  private doubles!: Float64Array;
  private readonly runtime: number;
  private readonly context: number;
  private readonly scratch: number;
  private readonly gcThreshold: number;
  private readonly encoder = new TextEncoder();
  readonly undefined: Pointer;

  static async load(compiled: WebAssembly.Module, listener: Listener): Promise<QuickJs> {
    const memory = new WebAssembly.Memory({ initial: 256, maximum: HEAP_PAGES });
    const module: unknown = await (loadModule as unknown as (options: object) => Promise<unknown>)({
      wasmMemory: memory,
      printErr() {},
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
        void WebAssembly.instantiate(compiled, imports).then(done);
      },
    });
    return new QuickJs(module as Module, memory, listener);
  }

  private constructor(
    private readonly c: Module,
    private readonly memory: WebAssembly.Memory,
    listener: Listener,
  ) {
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      if (!listener.growing(pages * 65536)) throw new RangeError('refused');
      const before = grow(pages);
      this.refresh();
      return before;
    };
    this.refresh();
    c.callbacks = {
      callFunction: (_: unknown, __: number, ___: number, ____: number, argv: number) => listener.called(argv),
      shouldInterrupt: () => (listener.interrupted() ? 1 : 0),
      freeHostRef() {},
    };
    this.runtime = c._QTS_NewRuntime();
    // The interface has no way to count blocks or start a collection, so those fields are used in place.
    this.gcThreshold = this.words.indexOf(FIRST_GC_THRESHOLD, this.runtime >> 2);
    c._QTS_RuntimeSetMemoryLimit(this.runtime, 2 ** 30 + 1);
    if (
      this.words[(this.runtime >> 2) + RUNTIME.limit] !== 2 ** 30 + 1 ||
      this.gcThreshold - (this.runtime >> 2) > 64
    ) {
      throw new Error('this build of QuickJS has an unknown layout');
    }
    this.context = c._QTS_NewContext(this.runtime, 0);
    this.undefined = c._QTS_GetUndefined();
    this.scratch = c._malloc(4);
    this.revive();
    c._QTS_RuntimeEnableInterruptHandler(this.runtime);
  }

  /** The heap as doubles. Growth replaces it, so it is read afresh after any call into the VM. */
  get heap(): Float64Array {
    return this.doubles;
  }

  /** How many blocks the VM has allocated. */
  get blocks(): number {
    return this.words[(this.runtime >> 2) + RUNTIME.blocks];
  }

  /** QuickJS counts only a block's overhead toward its limit, so this bounds single allocations. */
  limitAllocations(bytes: number): void {
    const at = this.runtime >> 2;
    this.words[at + RUNTIME.limit] = Math.min(2 ** 31, this.words[at + RUNTIME.overhead] + bytes);
  }

  /** Makes every call and allocation fail, so that no `catch` or promise can keep a script going. */
  paralyse(): void {
    this.c._QTS_RuntimeSetMaxStackSize(this.runtime, 1);
    this.limitAllocations(0);
  }

  revive(): void {
    this.c._QTS_RuntimeSetMaxStackSize(this.runtime, STACK_BYTES);
    this.limitAllocations(Infinity);
  }

  collect(): void {
    this.words[this.gcThreshold] = 0;
    this.free(this.c._QTS_NewObject(this.context));
  }

  /** Walks the whole heap, which takes milliseconds. */
  bytesInUse(): number {
    const usage = this.c._QTS_RuntimeComputeMemoryUsage(this.runtime, this.context);
    const size = this.get(usage, 'memory_used_size');
    const bytes = this.c._QTS_GetFloat64(this.context, size);
    this.free(size);
    this.free(usage);
    return bytes;
  }

  /** Returns the value, or the text and stack of the error. */
  evaluate(code: string, file: string): Pointer | { message: string; stack: string } {
    const { c, context } = this;
    const result = this.withText(code, (text, length) =>
      this.withText(file, (name) => c._QTS_Eval(context, text, length, name, 0, 0)),
    );
    const error = c._QTS_ResolveException(context, result);
    if (!error) return result;
    const [message, stack] = [this.text(error), this.take(this.get(error, 'stack'))];
    this.free(error);
    this.free(result);
    return { message, stack };
  }

  /** Calls a function with one argument. Returns its result, or 0 if it threw. */
  call(fn: Pointer, argument: Pointer = this.undefined): Pointer {
    const { c, context } = this;
    this.words[this.scratch >> 2] = argument;
    const result = c._QTS_Call(context, fn, this.undefined, 1, this.scratch);
    const error = c._QTS_ResolveException(context, result);
    if (!error) return result;
    this.free(error);
    this.free(result);
    return 0;
  }

  hostFunction(): Pointer {
    return this.withText('host', (name) => this.c._QTS_NewFunction(this.context, name, 1, 0, 1));
  }

  /** Makes an ArrayBuffer whose doubles are at the returned index of `heap`. */
  sharedBuffer(doubles: number): [Pointer, number] {
    const start = this.c._malloc(doubles * 8);
    this.doubles.fill(0, start >> 3, (start >> 3) + doubles);
    return [this.c._QTS_NewArrayBuffer(this.context, start, doubles * 8), start >> 3];
  }

  get(object: Pointer, name: string): Pointer {
    const key = this.string(name);
    const value = this.c._QTS_GetProp(this.context, object, key);
    this.free(key);
    return value;
  }

  /** The text must hold no NUL; JSON never does. */
  string(text: string): Pointer {
    return this.withText(text, (pointer) => this.c._QTS_NewString(this.context, pointer));
  }

  text(value: Pointer): string {
    const pointer = this.c._QTS_GetString(this.context, value);
    const text = this.c.UTF8ToString(pointer);
    this.c._QTS_FreeCString(this.context, pointer);
    return text;
  }

  /** Reads a value as text, and frees it. */
  take(value: Pointer): string {
    const text = this.text(value);
    this.free(value);
    return text;
  }

  free(value: Pointer): void {
    if (value) this.c._QTS_FreeValuePointer(this.context, value);
  }

  private withText<T>(text: string, use: (pointer: number, length: number) => T): T {
    const room = text.length * 3;
    const pointer = this.c._malloc(room + 1);
    if (!pointer) throw new Error('out of memory');
    const bytes = new Uint8Array(this.memory.buffer, pointer, room + 1);
    const { written } = this.encoder.encodeInto(text, bytes);
    bytes[written] = 0;
    const result = use(pointer, written);
    this.c._free(pointer);
    return result;
  }

  private refresh(): void {
    this.words = new Uint32Array(this.memory.buffer);
    this.doubles = new Float64Array(this.memory.buffer);
  }
}
