import loadModule from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';

/** A pointer to a VM value on the heap. Whoever receives one frees it. */
export type Pointer = number;
/** Where an object is in the heap. */
export type Address = number;

/** A call into the VM has thrown. The error is still pending there, and a host function passes it on by returning `marker`. */
export class Thrown {
  constructor(readonly marker: Pointer) {}
}

/** The most arguments that a call into the VM takes. */
export const MOST_OPERANDS = 256;
/** A value is two words: a whole number or an address, and then a tag. A float takes both, and so is no small tag. */
export const VALUE_BYTES = 8;
const TAG = { whole: 0, object: -1, string: -7, exception: 6, most: 16 };
/** A list is read item by item if it has no more than this many, and a name if it has no more characters. */
const MOST_PLAIN = 32;

/** The true cap on all the JavaScript of one worker. */
const HEAP_PAGES = 2 ** 30 / 65536;
/** More than this overflows a Chromium worker's own stack first. */
const STACK_BYTES = 96 * 1024;
const FIRST_GC_THRESHOLD = 256 * 1024;
/** Word offsets in a JSRuntime, whose allocator's state follows its four functions. */
const RUNTIME = { blocks: 4, overhead: 5, limit: 6 };

export interface Listener {
  /** The VM called a host function, whose arguments lie side by side. Returns a value to hand back, or 0. */
  called(id: number, count: number, first: Pointer): Pointer;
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
 * One QuickJS runtime and context, driven through its C interface. The library's own wrapper makes several
 * objects for every value that crosses: a call in and out takes 5.8 µs through it, and 0.3 µs without.
 */
export class QuickJs {
  /** The heap as words. Growth replaces it. */
  words!: Int32Array;
  private readonly runtime: number;
  private readonly context: number;
  /** The pointers to the next call's arguments, and room for those that own nothing. */
  private readonly operands: number;
  private readonly operandValues: number;
  private readonly scratch: number;
  private readonly lengthKey: Pointer;
  private readonly gcThreshold: number;
  private readonly encoder = new TextEncoder();
  readonly undefined: Pointer;
  readonly true: Pointer;
  readonly false: Pointer;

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
      callFunction: (_: unknown, __: number, ___: number, count: number, first: number, id: number) =>
        listener.called(id - 1, count, first),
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
    this.true = c._QTS_GetTrue();
    this.false = c._QTS_GetFalse();
    this.operands = c._malloc(MOST_OPERANDS * 4);
    this.operandValues = c._malloc(MOST_OPERANDS * VALUE_BYTES);
    this.scratch = c._malloc(4);
    this.lengthKey = this.string('length');
    const [whole, object] = [this.number(7), c._QTS_NewObject(this.context)];
    if (this.toNumber(whole) !== 7 || this.tagOf(object) !== TAG.object || this.toName(this.lengthKey) !== 'length')
      throw new Error('this build of QuickJS has an unknown layout');
    this.free(whole);
    this.free(object);
    this.revive();
    c._QTS_RuntimeEnableInterruptHandler(this.runtime);
  }

  /** How many blocks the VM has allocated. */
  get blocks(): number {
    return this.words[(this.runtime >> 2) + RUNTIME.blocks];
  }

  /** QuickJS counts only a block's overhead toward its limit, so this bounds single allocations. */
  limitAllocations(bytes: number): void {
    const at = this.runtime >> 2;
    this.words[at + RUNTIME.limit] = Math.min(2 ** 31 - 1, this.words[at + RUNTIME.overhead] + bytes);
  }

  /** Makes every call and allocation fail, so that no `catch` or promise can keep a script going. */
  paralyse(): void {
    this.c._QTS_RuntimeSetMaxStackSize(this.runtime, 1);
    // What unwinding frees must not make room. An error that can be made, and then not given its stack, is freed while in use.
    this.words[(this.runtime >> 2) + RUNTIME.limit] = 1;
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

  /** Sets an argument of the next call, which does not take it over. 0 is `undefined`. */
  pass(index: number, value: Pointer): void {
    this.words[(this.operands >> 2) + index] = value || this.undefined;
  }

  passWhole(index: number, whole: number): void {
    this.pass(index, this.write(this.operandValues + index * VALUE_BYTES, whole, TAG.whole));
  }

  passObject(index: number, address: Address): void {
    this.pass(index, this.write(this.operandValues + index * VALUE_BYTES, address, TAG.object));
  }

  /** Calls a function with this many of the arguments that have been passed. Returns its result, or throws `Thrown`. */
  call(fn: Pointer, count: number, self = this.undefined): Pointer {
    const result = this.c._QTS_Call(this.context, fn, self, count, this.operands);
    if (!result || this.tagOf(result) === TAG.exception) throw new Thrown(result);
    return result;
  }

  /** Drops an error that no script is to see. */
  dismiss({ marker }: Thrown): void {
    if (marker) this.free(this.c._QTS_ResolveException(this.context, marker));
    this.free(marker);
  }

  hostFunction(id: number): Pointer {
    return this.withText('host', (name) => this.c._QTS_NewFunction(this.context, name, 0, 0, id + 1));
  }

  number(value: number): Pointer {
    return this.c._QTS_NewFloat64(this.context, value);
  }

  /** It may say no of NaN or an infinity. */
  isNumber(value: Pointer): boolean {
    const tag = this.tagOf(value);
    return tag === TAG.whole || tag > TAG.most || tag < -TAG.most;
  }

  toNumber(value: Pointer): number {
    return this.tagOf(value) === TAG.whole ? this.words[value >> 2] : this.c._QTS_GetFloat64(this.context, value);
  }

  /** The items of one of the runtime's own arrays, if they are a few numbers and names. */
  plainItemsOf(list: Pointer): (number | string)[] | undefined {
    const { c, context } = this;
    c._QTS_GetLength(context, this.scratch, list);
    const count = this.words[this.scratch >> 2];
    if (count > MOST_PLAIN) return undefined;
    const items = [];
    for (let i = 0; i < count; i++) {
      const pointer = c._QTS_GetPropNumber(context, list, i);
      const item = !pointer ? undefined : this.isNumber(pointer) ? this.toNumber(pointer) : this.toName(pointer);
      this.free(pointer);
      if (item === undefined) return undefined;
      items.push(item);
    }
    return items;
  }

  copy(value: Pointer): Pointer {
    return this.c._QTS_DupValuePointer(this.context, value);
  }

  addressOf(object: Pointer): Address {
    return this.words[object >> 2];
  }

  /** Keeps an object alive until `release`. A pointer to it would be one more trip to memory. */
  hold(object: Pointer): Address {
    this.c._free(this.copy(object));
    return this.addressOf(object);
  }

  release(address: Address): void {
    const pointer = this.c._malloc(VALUE_BYTES);
    if (pointer) this.free(this.write(pointer, address, TAG.object));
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

  /** A short text of printable ASCII, which C's strings cannot spoil. */
  private toName(value: Pointer): string | undefined {
    if (this.tagOf(value) !== TAG.string) return undefined;
    const size = this.c._QTS_GetProp(this.context, value, this.lengthKey);
    const length = size && this.isNumber(size) ? this.toNumber(size) : Infinity;
    this.free(size);
    const text = length <= MOST_PLAIN ? this.text(value) : '';
    return text.length === length && /^[ -~]*$/.test(text) ? text : undefined;
  }

  private tagOf(value: Pointer): number {
    return this.words[(value >> 2) + 1];
  }

  private write(value: Pointer, word: number, tag: number): Pointer {
    this.words[value >> 2] = word;
    this.words[(value >> 2) + 1] = tag;
    return value;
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
    this.words = new Int32Array(this.memory.buffer);
  }
}
