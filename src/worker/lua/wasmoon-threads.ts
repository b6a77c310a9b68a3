// The parts of `LuaApi` that read Lua 5.4's threads from the inside, for speed.
import { type Native, type ShortCut, Status, type Thread, Type } from './lua-api.ts';
import { LONG_JUMP, type LuaModule } from './wasmoon-module.ts';

// Word offsets in lstate.h's structures, on 32-bit WebAssembly.
const STATE = { top: 3, call: 5, jump: 12, nativeCalls: 24 } as const;
const CALL = { func: 0, previous: 2, continuation: 4, yielded: 7, results: 8 } as const;
const JUMP = { buffer: 1, status: 40 } as const;
/** The status is one byte of a state. A stack slot is a value and a tag. */
const STATUS_BYTE = 6;
const SLOT_BYTES = 16;
const TAG_BYTE = 8;

export class WasmThreads {
  constructor(private readonly module: LuaModule) {}

  /**
   * Puts a short cut in front of a native. A yield is a JavaScript exception, and costs by the frame
   * that it unwinds, so this does the work of `lua_yieldk` itself, in the first frame outside Lua.
   */
  withShortCut(native: Native, park: ShortCut): Native {
    const { c, heap } = this.module;
    return (L) => {
      const state = L as unknown as number;
      const amount = this.isYieldableStatement(state) ? this.loneNumber(L) : NaN;
      if (Number.isNaN(amount) || !park(L, amount, 1)) return native(L);
      const { words, bytes } = heap;
      const call = this.read(state, STATE.call) >> 2;
      const jump = this.read(state, STATE.jump);
      words[call + CALL.continuation] = words[call + CALL.yielded] = 0;
      words[(jump >> 2) + JUMP.status] = bytes[state + STATUS_BYTE] = Status.yielded;
      c.setThrew(jump + JUMP.buffer * 4, 1);
      throw LONG_JUMP;
    };
  }

  /** Gives a thread that took a short cut the continuation that it went without. */
  setContinuation(L: Thread, continuation: number): void {
    this.module.heap.words[(this.read(L as unknown as number, STATE.call) >> 2) + CALL.continuation] = continuation;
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

  private read(pointer: number, word: number): number {
    return this.module.heap.words[(pointer >> 2) + word];
  }
}
