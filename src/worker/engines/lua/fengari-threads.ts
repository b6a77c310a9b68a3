// The parts of `LuaApi` that read fengari's threads from the inside, for speed.
import type { TValue } from './fengari-census.ts';
import type { Frame, Thread } from './lua-api.ts';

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
  func: { value: { p: Proto } };
}

export interface State {
  stack: TValue[];
  top: number;
  extraspace: number;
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
