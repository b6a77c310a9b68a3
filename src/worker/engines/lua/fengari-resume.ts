import { lua } from 'fengari';
import { luaD_precall, luaD_throw, unroll } from 'fengari/src/ldo.js';
import { luaV_execute } from 'fengari/src/lvm.js';
import { isUnstarted, type State, tookShortCut } from './fengari-threads.ts';
import { type LuaApi, Status } from './lua-api.ts';

const ALL_RESULTS = -1;

/** What fengari throws to leave the interpreter, having written a status in it. */
interface Jump {
  status: number;
  previous: null;
}

/**
 * `lua_resume`, with a straight way from a start or a short cut to the next short cut. Such a thread has no call to
 * finish, so the interpreter is entered at once. Unless it parks again, fengari's own resume takes over.
 */
export function createResume(): LuaApi['resume'] {
  const jump: Jump = { status: Status.ok, previous: null };
  return (thread, args) => {
    const L = thread as unknown as State;
    const starting = isUnstarted(L, args);
    if (!starting && !tookShortCut(L)) return lua.lua_resume(L, null, args);
    L.errorJmp = jump;
    L.status = L.nny = 0;
    L.nCcalls = L.resumeDepth = 1;
    try {
      if (starting) luaD_precall(L, L.top - args - 1, ALL_RESULTS);
      luaV_execute(L);
    } catch (error) {
      return afterThrow(L, jump, error);
    }
    return L.status ? park(L) : handOver(L, finishCallers);
  };
}

/** Leaves the thread as `lua_resume` does after a yield. */
function park(L: State): number {
  L.errorJmp = null;
  L.nny = 1;
  L.nCcalls = 0;
  return (L.status = Status.yielded);
}

/** Has fengari resume the thread with `step` in place of its own first one. It then sees to `pcall` and to the end. */
function handOver(L: State, step: (L: State) => void): number {
  park(L);
  return lua.lua_resume(L, null, 0, step);
}

function finishCallers(L: State): void {
  L.status = Status.ok;
  unroll(L, null);
}

/** A hook's yield is thrown, as errors are. An error is thrown again where fengari can catch it. */
function afterThrow(L: State, jump: Jump, error: unknown): number {
  const { status } = jump;
  jump.status = Status.ok;
  if (status === Status.yielded) return park(L);
  return handOver(L, () => {
    L.status = Status.ok;
    if (status !== Status.ok) luaD_throw(L, status);
    throw error;
  });
}
