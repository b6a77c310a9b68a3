/** A Lua thread: an object in fengari, a pointer in wasm. */
export type Thread = { readonly brand: 'thread' };
/** A value kept alive for the host. */
export type Held = { readonly brand: 'held' };
export type Native = (L: Thread) => number;

export const Type = {
  none: -1,
  nil: 0,
  boolean: 1,
  handle: 2,
  number: 3,
  string: 4,
  table: 5,
  function: 6,
  thread: 8,
} as const;
/** A task's own thread is taken, and so is a coroutine while a wait is parked in it. Scripts may resume only a free one. */
export const Claim = { free: 0, taken: 1, ended: 2 } as const;
export const Status = { ok: 0, yielded: 1 } as const;

export interface Frame {
  /** The chunk's name, with its leading `=` or `@`; '' for a native function. */
  source: string;
  line: number;
}

/** A realm, as its account sees it. */
export interface Owner {
  readonly account: Account;
  holdings(): Held[];
}

/** The memory of one realm. */
export interface Account {
  close(): void;
}

/** What a Lua implementation needs from the engine above it. */
export interface Hooks {
  /** Called every `interval` instructions. It may raise an error, or return true to yield. */
  readonly interval: number;
  count(L: Thread): boolean;
  /** If given, called before each new line. It may return true to yield. */
  readonly line?: (L: Thread) => boolean;
  /** Called the first time that an instruction's integer wraps round, by the engine that can tell. */
  wrapped(L: Thread): void;
  /** Goes on from `yieldAndContinue`, and returns the number of results. */
  continued: Native;
}

/** The part of Lua's C API that the engine uses. Names and stack effects are those of the manual. */
export interface LuaApi {
  readonly main: Thread;
  /** Instructions that count as one step. */
  readonly pace: number;
  /** Opens the base library, and coroutine, table, string, math and utf8, into the globals. */
  open(hooks: Hooks): void;
  /** Marks all that exists now as shared, and so as nobody's memory. */
  seal(): void;
  openAccount(): Account;
  /** Charges what is allocated from now on to this realm. Most resumes allocate nothing, and it is not read until one does. */
  chargeTo(owner: Owner | undefined): void;
  /** Condemns the running script if its realm has come to hold too much. */
  audit(owner: Owner): void;

  gettop(L: Thread): number;
  settop(L: Thread, index: number): void;
  checkstack(L: Thread, slots: number): void;
  type(L: Thread, index: number): number;
  pushvalue(L: Thread, index: number): void;
  pushnil(L: Thread): void;
  pushboolean(L: Thread, value: boolean): void;
  pushfloat(L: Thread, value: number): void;
  /** An integer if the number is whole and fits; otherwise a float. */
  pushnumber(L: Thread, value: number): void;
  pushstring(L: Thread, value: string): void;
  pushhandle(L: Thread, handle: number): void;
  /** Pushes a list of them. */
  pushhandles(L: Thread, handles: readonly number[]): void;
  pushnative(L: Thread, fn: Native): void;
  /**
   * Pushes an `__index` for handles. It asks `read` for a key that is one of `names`, by its index,
   * and gives the result as a float. It leaves other keys, and those with no result, to `general`.
   */
  pushindexer(
    L: Thread,
    names: readonly string[],
    read: (handle: number, index: number) => number | undefined,
    general: Native,
  ): void;
  toboolean(L: Thread, index: number): boolean;
  tonumber(L: Thread, index: number): number;
  /** Decodes a string; broken UTF-8 becomes U+FFFD. */
  tostring(L: Thread, index: number): string;
  /** A string's bytes, which are good until the next allocation. */
  tobytes(L: Thread, index: number): Uint8Array;
  tohandle(L: Thread, index: number): number;
  tonative(L: Thread, index: number): Native;
  tothread(L: Thread, index: number): Thread;
  /** Pushes what Lua's `tostring` gives. */
  display(L: Thread, index: number): void;

  newtable(L: Thread): void;
  rawlen(L: Thread, index: number): number;
  rawget(L: Thread, index: number): void;
  rawset(L: Thread, index: number): void;
  next(L: Thread, index: number): boolean;
  getmetatable(L: Thread, index: number): boolean;
  setmetatable(L: Thread, index: number): void;

  /** Pops a value and keeps it. */
  hold(L: Thread): Held;
  pushheld(L: Thread, held: Held): void;
  release(held: Held): void;

  /** Pushes the compiled text, or the message of why it does not compile. */
  load(L: Thread, text: string, chunkName: string): boolean;
  setupvalue(L: Thread, index: number, upvalue: number): void;
  call(L: Thread, args: number, results: number): void;
  newthread(L: Thread): Thread;
  resume(L: Thread, args: number): number;
  /** The number in a thread's extra space, which starts at 0. */
  getextra(L: Thread): number;
  setextra(L: Thread, value: number): void;
  isyieldable(L: Thread): boolean;
  yield(L: Thread): number;
  /** The native must return its result at once. */
  yieldAndContinue(L: Thread): number;
  error(L: Thread): number;
  /** Writes the frame at this level into `into`, and returns whether there is one. */
  frame(L: Thread, level: number, into: Frame): boolean;
  /** Calls `visit` for each of a frame's upvalues, whose slots are negative, and locals. Returns its function's name. */
  inspect(L: Thread, level: number, visit: (name: string, slot: number) => void): string;
  /** Pushes the variable in one of those slots onto the thread `to`. */
  getvariable(L: Thread, level: number, slot: number, to: Thread): void;
  /** Pops a value from the thread `from` into it. */
  setvariable(L: Thread, level: number, slot: number, from: Thread): void;
  /** The lines that have code in the function on top of the stack, and in those inside it. */
  codeLines(L: Thread): number[];
}
