// The parts of `LuaApi` that read Lua 5.4's threads from the inside, for speed.
import { type Native, type ShortCut, Status, type Thread, Type } from './lua-api.ts';
import { LONG_JUMP, type LuaModule } from './wasmoon-module.ts';

// Word offsets in lstate.h's structures, on 32-bit WebAssembly.
const STATE = { top: 3, global: 4, call: 5, jump: 12, baseCall: 13, nativeCalls: 24, hookCount: 27 } as const;
const CALL = { func: 0, previous: 2, continuation: 4, nextInstruction: 4, yielded: 7, results: 8 } as const;
const JUMP = { buffer: 1, status: 40 } as const;
const GLOBAL = { bytesLessDebt: 2, debt: 3 } as const;
/** The status is one byte of a state. A stack slot is a value and a tag. */
const STATUS_BYTE = 6;
const SLOT_BYTES = 16;
const TAG_BYTE = 8;
/** `OP_RETURN0`. */
const RETURN = 71;
/** A call's `results` word, if it wants none and the interpreter was entered for it (`CIST_FRESH`). */
const OUTERMOST = 4 << 16;

export class WasmThreads {
  /** The words to put back once the interpreter has returned, as pairs of index and value. */
  private readonly kept = new Int32Array(12);
  private keptCount = 0;

  constructor(private readonly module: LuaModule) {}

  /** An address stands for one instruction only until a block is freed, which `allocator` counts. */
  withShortCut(native: Native, park: ShortCut, allocator: { readonly frees: number }): Native {
    let frees = -1;
    return (L) => {
      const state = L as unknown as number;
      const amount = this.isYieldableStatement(state) ? this.loneNumber(L) : NaN;
      if (Number.isNaN(amount)) return native(L);
      const caller = this.read(this.read(state, STATE.call), CALL.previous);
      const site = frees === allocator.frees ? this.read(caller, CALL.nextInstruction) : undefined;
      if (!park(L, amount, 1, site)) return native(L);
      ({ frees } = allocator);
      this.setContinuation(L, 0);
      // Inside a native's call, such as `pcall`, a return would only get as far as that native.
      if (this.read(state, STATE.nativeCalls) !== 1) this.throwYield(state);
      this.leaveInterpreter(state, caller);
      return 0;
    };
  }

  /** `lua_resume`. It leaves a thread that took a short cut as if the native had yielded. */
  resume(L: Thread, args: number, out: number): number {
    const { c, heap } = this.module;
    const status = c.lua_resume(L, 0, args, out) as number;
    if (!this.keptCount) return status;
    const { kept } = this;
    for (let i = 0; i < this.keptCount; i += 2) heap.words[kept[i]] = kept[i + 1];
    this.keptCount = 0;
    return (heap.bytes[(L as unknown as number) + STATUS_BYTE] = Status.yielded);
  }

  setContinuation(L: Thread, continuation: number): void {
    this.module.heap.words[(this.read(L as unknown as number, STATE.call) >> 2) + CALL.continuation] = continuation;
  }

  /** Brings the collector's next step nearer, as allocating would. Less than 0 puts it off. */
  addDebt(L: Thread, bytes: number): void {
    const global = this.read(L as unknown as number, STATE.global);
    this.add(global, GLOBAL.debt, bytes);
    this.add(global, GLOBAL.bytesLessDebt, -bytes);
  }

  prefetch(holders: readonly { readonly thread: Thread }[]): number {
    const states = holders.map(({ thread }) => thread as unknown as number);
    let sum = 0;
    for (const state of states) sum ^= this.read(state, STATE.call) ^ this.read(state, STATE.nativeCalls);
    for (const state of states)
      sum ^= this.read(this.read(state, STATE.call), CALL.results) ^ this.read(this.read(state, STATE.top), 0);
    for (const state of states) {
      const caller = this.read(this.read(state, STATE.call), CALL.previous);
      sum ^= this.read(this.read(caller, CALL.func), 0);
    }
    return sum;
  }

  loneNumber(L: Thread): number {
    const { c, heap } = this.module;
    const state = L as unknown as number;
    const argument = this.read(this.read(state, STATE.call), CALL.func) + SLOT_BYTES;
    const isLone = this.read(state, STATE.top) === argument + SLOT_BYTES;
    return isLone && (heap.bytes[argument + TAG_BYTE] & 15) === Type.number
      ? (c.lua_tonumberx(L, 1, 0) as number)
      : NaN;
  }

  /** Whether the running native may yield, and is to give no result. */
  private isYieldableStatement(state: number): boolean {
    const results = this.read(this.read(state, STATE.call), CALL.results);
    return this.read(state, STATE.nativeCalls) >>> 16 === 0 && (results & 0xffff) === 0;
  }

  /**
   * A yield is a JavaScript exception, which costs more than all the rest of a command. So the native's caller
   * is made to look like the thread's only call, with a return as its next instruction, and the interpreter
   * leaves of its own accord. Nothing else runs before `resume` undoes that, as long as there is no line hook.
   */
  private leaveInterpreter(state: number, caller: number): void {
    this.replace(this.read(caller, CALL.nextInstruction), 0, RETURN);
    this.replace(caller, CALL.previous, state + STATE.baseCall * 4);
    this.replace(caller, CALL.results, OUTERMOST);
    this.keep(caller, CALL.nextInstruction);
    this.keep(state, STATE.call);
    this.keep(state, STATE.top);
    // The return is not the script's, and must not count toward the hook.
    this.add(state, STATE.hookCount, 1);
  }

  /** An exception costs by the frame that it unwinds, so this does the work of `lua_yieldk` outside Lua. */
  private throwYield(state: number): never {
    const { c, heap } = this.module;
    const jump = this.read(state, STATE.jump);
    heap.words[(this.read(state, STATE.call) >> 2) + CALL.yielded] = 0;
    heap.words[(jump >> 2) + JUMP.status] = heap.bytes[state + STATUS_BYTE] = Status.yielded;
    c.setThrew(jump + JUMP.buffer * 4, 1);
    throw LONG_JUMP;
  }

  private keep(pointer: number, word: number): void {
    this.kept[this.keptCount++] = (pointer >> 2) + word;
    this.kept[this.keptCount++] = this.read(pointer, word);
  }

  private replace(pointer: number, word: number, value: number): void {
    this.keep(pointer, word);
    this.module.heap.words[(pointer >> 2) + word] = value;
  }

  private add(pointer: number, word: number, amount: number): void {
    this.module.heap.words[(pointer >> 2) + word] += amount;
  }

  private read(pointer: number, word: number): number {
    return this.module.heap.words[(pointer >> 2) + word];
  }
}
