// The parts of `LuaApi` that read fengari's threads from the inside, for speed.
import type { TValue } from './fengari-census.ts';
import { type Frame, type Native, type ShortCut, Status, type Thread, Type } from './lua-api.ts';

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
  funcOff: number;
  extra: number;
  func: { value: { p: Proto } };
}

export interface State {
  /** They are equal while no native call lies between the running code and its resume. */
  nCcalls: number;
  resumeDepth: number;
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
  let sum = 0;
  for (const { top, status } of states) sum += top + status;
  for (const { ci, stack } of states) sum += ci.callstatus + ci.funcOff + stack.length;
  for (const { ci, stack, top } of states) sum += stack[top - 1].type + stack[ci.extra].type;
  return sum;
}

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

export function undoShortCut(thread: Thread): void {
  (thread as unknown as State).ci.l_savedpc--;
}
