import type { Command } from '../../../shared/commands.ts';
import type { StackFrame } from '../../../shared/protocol/debugging.ts';
import type { FullHost } from '../extras.ts';
import type { Wait } from '../wait.ts';
import type { LuaApi, Thread } from './lua-api.ts';
import type { LuaPlaces } from './lua-places.ts';
import type { Fiber, LuaRealm } from './lua-realm.ts';
import type { LuaValues } from './lua-values.ts';

/** The engine, as the code that a running script calls sees it. */
export interface Running {
  readonly lua: LuaApi;
  readonly host: FullHost;
  readonly values: LuaValues;
  readonly places: LuaPlaces;
  readonly stacks: { frames(L: Thread): StackFrame[]; variable(L: Thread): number };
  /** The realm and task that are running. */
  readonly realm: LuaRealm;
  readonly fiber: Fiber;
  /** Set while the task is on its way out to this wait. */
  readonly parking: Wait | undefined;
  /** How many of the coroutines now running were resumed from where Lua cannot yield. */
  pinned: number;
  /** Raises a message in the script, with the script's own line before it. */
  raise(L: Thread, message: string): number;
  /** Raises the fatal error, if there is one. Whatever can catch an error calls this afterwards. */
  enforce(L: Thread): void;
  /** Runs a native's work, turning bad input into an error in the script. */
  guard<T>(L: Thread, work: () => T): T;
  /** Gives a command the arguments on the stack. A method's first argument is its actor. */
  command(L: Thread, command: Command, isMethod: boolean): number;
}
