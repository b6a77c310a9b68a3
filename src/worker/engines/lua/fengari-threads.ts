// The parts of `LuaApi` that read fengari's threads from the inside, for speed.
import type { TValue } from './fengari-census.ts';
import { type Frame, type Held, type Native, type ShortCut, Status, type Thread, Type } from './lua-api.ts';

const IS_LUA_FRAME = 2;
const HOOK_YIELDED = 64;

interface Proto {
  source: { realstring: Uint8Array };
  lineinfo: number[];
  /** Our own cache of `source` as text. */
  sourceText?: string;
}

interface CallInfo {
  previous: CallInfo | null;
  callstatus: number;
  l_savedpc: number;
  l_base: number;
  funcOff: number;
  extra: number;
  func: { value: { p: Proto } };
}

export interface State {
  /** They are equal while no native call lies between the running code and its resume. */
  nCcalls: number;
  resumeDepth: number;
  /** How many calls that forbid a yield are under way. It is 1 in a thread at rest. */
  nny: number;
  errorJmp: object | null;
  stack: TValue[];
  top: number;
  status: number;
  ci: CallInfo;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function frame(thread: Thread, level: number, into: Frame): boolean {
  const L = thread as unknown as State;
  let { ci } = L;
  for (let i = 0; i < level && ci.previous; i++) ci = ci.previous;
  if (!ci.previous) return false;
  const proto = ci.callstatus & IS_LUA_FRAME && !(ci.callstatus & HOOK_YIELDED && L.status) && ci.func.value.p;
  into.source = proto ? (proto.sourceText ??= decoder.decode(proto.source.realstring.subarray(0, 4096))) : '';
  into.line = proto ? proto.lineinfo[Math.max(0, ci.l_savedpc - 1)] | 0 : 0;
  return true;
}

export function prefetch(holders: readonly { thread: Thread }[]): number {
  const states = holders.map(({ thread }) => thread as unknown as State);
  const count = states.length;
  let sum = 0;
  for (let i = 0; i < count; i++) sum ^= states[i].top ^ states[i].status;
  for (let i = 0; i < count; i++) sum ^= states[i].ci.callstatus ^ states[i].stack.length;
  for (let i = 0; i < count; i++) sum ^= +(states[i].stack[states[i].top - 1] === undefined);
  for (let i = 0; i < count; i++) {
    const { ci, stack, top } = states[i];
    sum ^= stack[top - 1].type ^ stack[ci.extra].type ^ (firstRegister(states[i])?.type ?? 0);
  }
  for (let i = 0; i < count; i++) {
    const first = firstRegister(states[i]);
    if (first?.type === Type.table) sum ^= (first.value as { bits: number }).bits;
  }
  return sum;
}

/** At a script's top level it holds the globals. In a native's frame it means nothing. */
const firstRegister = ({ ci, stack }: State): TValue | undefined => stack[ci.l_base];

const isNumber = ({ type }: TValue): boolean => (type & 15) === Type.number;

export function loneNumber(thread: Thread): number {
  const { ci, stack, top } = thread as unknown as State;
  return top === ci.funcOff + 2 && isNumber(stack[top - 1]) ? (stack[top - 1].value as number) : NaN;
}

/** The build makes fengari's call instruction look for `shortCut`. To fengari, the thread has yielded in a hook. */
export function withShortCut(native: Native, park: ShortCut): Native {
  const shortCut = (L: State, argument: TValue, instruction: object): boolean => {
    if (L.nCcalls !== L.resumeDepth || !isNumber(argument)) return false;
    if (!park(L as unknown as Thread, argument.value as number, 0, instruction)) return false;
    L.status = Status.yielded;
    L.ci.extra = L.ci.funcOff;
    return true;
  };
  return Object.assign(native, { shortCut });
}

/** The call instruction looks for `fill` too, and then makes no frame. A number is a float. */
export function withQuickResult(native: Native, result: () => number | Held): Native {
  const fill = (slot: { type: number; value: unknown }): void => {
    const value = result() as number | TValue;
    slot.type = typeof value === 'number' ? Type.number : value.type;
    slot.value = typeof value === 'number' ? value : value.value;
  };
  return Object.assign(native, { fill });
}

/** Whether a resume with this many arguments would start a Lua function. */
export const isUnstarted = ({ status, stack, top }: State, args: number): boolean =>
  status === Status.ok && stack[top - args - 1].type === Type.function;

/** Whether the thread is parked by a short cut: in a Lua function, and not by a hook. */
export const tookShortCut = ({ status, ci }: State): boolean =>
  status === Status.yielded && (ci.callstatus & (IS_LUA_FRAME | HOOK_YIELDED)) === IS_LUA_FRAME;

export function undoShortCut(thread: Thread): void {
  (thread as unknown as State).ci.l_savedpc--;
}
