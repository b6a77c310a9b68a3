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
  /** The call that `leaveInterpreter` has changed, as a word index, or 0; and the words to put back. */
  private readonly kept = { caller: 0, instruction: 0, next: 0, previous: 0, results: 0, call: 0, top: 0 };

  constructor(private readonly module: LuaModule) {}

  /** An address stands for one instruction only until a block is freed, which `allocator` counts. */
  withShortCut(native: Native, park: ShortCut, allocator: { readonly frees: number }): Native {
    let frees = -1;
    return (L) => {
      const { words } = this.module.heap;
      const state = (L as unknown as number) >> 2;
      const call = words[state + STATE.call] >> 2;
      const nativeCalls = words[state + STATE.nativeCalls];
      const isYieldableStatement = nativeCalls >>> 16 === 0 && (words[call + CALL.results] & 0xffff) === 0;
      const amount = isYieldableStatement ? this.loneNumber(L) : NaN;
      if (Number.isNaN(amount)) return native(L);
      const caller = words[call + CALL.previous] >> 2;
      const site = frees === allocator.frees ? words[caller + CALL.nextInstruction] : undefined;
      if (!park(L, amount, 1, site)) return native(L);
      ({ frees } = allocator);
      this.setContinuation(L, 0);
      // Inside a native's call, such as `pcall`, a return would only get as far as that native.
      if (nativeCalls !== 1) this.throwYield(L as unknown as number);
      this.leaveInterpreter(state, caller);
      return 0;
    };
  }

  /** `lua_resume`. It leaves a thread that took a short cut as if the native had yielded. */
  resume(L: Thread, args: number, out: number): number {
    const { c, heap } = this.module;
    const status = c.lua_resume(L, 0, args, out) as number;
    const { kept } = this;
    if (!kept.caller) return status;
    const { words } = heap;
    const state = (L as unknown as number) >> 2;
    words[kept.next >> 2] = kept.instruction;
    words[kept.caller + CALL.nextInstruction] = kept.next;
    words[kept.caller + CALL.previous] = kept.previous;
    words[kept.caller + CALL.results] = kept.results;
    words[state + STATE.call] = kept.call;
    words[state + STATE.top] = kept.top;
    kept.caller = 0;
    return (heap.bytes[(L as unknown as number) + STATUS_BYTE] = Status.yielded);
  }

  setContinuation(L: Thread, continuation: number): void {
    const { words } = this.module.heap;
    words[(words[((L as unknown as number) >> 2) + STATE.call] >> 2) + CALL.continuation] = continuation;
  }

  /** Brings the collector's next step nearer, as allocating would. Less than 0 puts it off. */
  addDebt(L: Thread, bytes: number): void {
    const { words } = this.module.heap;
    const global = words[((L as unknown as number) >> 2) + STATE.global] >> 2;
    words[global + GLOBAL.debt] += bytes;
    words[global + GLOBAL.bytesLessDebt] -= bytes;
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
    const { words } = heap;
    const state = (L as unknown as number) >> 2;
    const argument = words[(words[state + STATE.call] >> 2) + CALL.func] + SLOT_BYTES;
    const isLone = words[state + STATE.top] === argument + SLOT_BYTES;
    return isLone && (heap.bytes[argument + TAG_BYTE] & 15) === Type.number
      ? (c.lua_tonumberx(L, 1, 0) as number)
      : NaN;
  }

  /**
   * A yield is a JavaScript exception, which costs more than all the rest of a command. So the native's caller
   * is made to look like the thread's only call, with a return as its next instruction, and the interpreter
   * leaves of its own accord. Nothing else runs before `resume` undoes that, as long as there is no line hook.
   * Both arguments are word indexes.
   */
  private leaveInterpreter(state: number, caller: number): void {
    const { kept } = this;
    const { words } = this.module.heap;
    kept.caller = caller;
    kept.next = words[caller + CALL.nextInstruction];
    kept.instruction = words[kept.next >> 2];
    kept.previous = words[caller + CALL.previous];
    kept.results = words[caller + CALL.results];
    kept.call = words[state + STATE.call];
    kept.top = words[state + STATE.top];
    words[kept.next >> 2] = RETURN;
    words[caller + CALL.previous] = (state + STATE.baseCall) << 2;
    words[caller + CALL.results] = OUTERMOST;
    // The return is not the script's, and must not count toward the hook.
    words[state + STATE.hookCount]++;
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

  private read(pointer: number, word: number): number {
    return this.module.heap.words[(pointer >> 2) + word];
  }
}
