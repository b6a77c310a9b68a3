import type { StackFrame } from '../../../shared/protocol/debugging.ts';
import { describe, Foreign } from '../../../shared/values/values.ts';
import { type Thread, Type } from './lua-api.ts';
import type { LuaRealm } from './lua-realm.ts';
import type { Running } from './lua-running.ts';

const LONGEST = 200;
const MOST_FRAMES = 32;
const MOST_LEVELS = 200;

/** One of the author's calls on a thread that is not running, with the slot of each variable. */
interface Call extends Omit<StackFrame, 'locals'> {
  readonly thread: Thread;
  readonly level: number;
  readonly slots: ReadonlyMap<string, number>;
}

/** Shows the value on top of the stack without running any of the script's code. */
function show({ lua, values, host }: Running, L: Thread): string {
  const top = lua.gettop(L);
  if (lua.type(L, top) === Type.nil) return 'nil';
  try {
    const name = (part: unknown): unknown =>
      typeof part === 'bigint'
        ? `<${host.nameOf(part)}>`
        : part instanceof Object && 'description' in part
          ? describe(part)
          : part;
    const value = values.read(L, top);
    if (value instanceof Foreign) return describe(value);
    const shown =
      typeof value === 'object' || typeof value === 'string'
        ? JSON.stringify(value, (_, part) => name(part))
        : String(name(value) as number);
    return shown.slice(0, LONGEST);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    lua.settop(L, top);
    return 'a table';
  }
}

function callsOn({ lua, places }: Running, thread: Thread): Call[] {
  const calls: Call[] = [];
  lua.checkstack(thread, 4);
  for (let level = 0, frame; level < MOST_LEVELS && (frame = places.frameAt(thread, level)); level++) {
    const place = places.placeOf(frame);
    if (!place) continue;
    const slots = new Map<string, number>();
    const name = lua.inspect(thread, level, (variable, slot) => {
      if (/^[a-z_]/i.test(variable) && variable !== '_ENV') slots.set(variable, slot);
    });
    calls.push({ ...place, name, thread, level, slots });
  }
  return calls;
}

/**
 * The variables of scripts that are stopped or parked. A stop's calls are listed within its hook, since a thread that
 * has yielded there reports the variables of the instruction before.
 */
export class LuaStacks {
  /** The calls at each run's latest stop. They are good only until it goes on. */
  private readonly stops = new WeakMap<LuaRealm, Map<number, Call[]>>();

  constructor(private readonly engine: Running) {}

  /** Called within the hook at which a script stops. */
  stop(L: Thread): StackFrame[] {
    const { realm, host } = this.engine;
    this.stops.set(realm, (this.stops.get(realm) ?? new Map<number, Call[]>()).set(host.run, callsOn(this.engine, L)));
    return this.frames(L);
  }

  /** The stopped script's frames, with the values that their variables have now. */
  frames(L: Thread): StackFrame[] {
    const { lua } = this.engine;
    lua.checkstack(L, 8);
    return this.stopped.slice(0, MOST_FRAMES).map(({ file, line, name, thread, level, slots }) => {
      const locals = Array.from(slots, ([variable, slot]) => {
        lua.getvariable(thread, level, slot, L);
        const text = show(this.engine, L);
        lua.settop(L, -2);
        return [variable, text] as const;
      });
      return { file, line, name, locals };
    });
  }

  /**
   * A native, which takes a frame's index or -1, whether to look at the top level rather than in that frame, a name,
   * whether to assign, and a value. If there is such a variable, it returns true and its value.
   */
  variable(L: Thread): number {
    const { lua } = this.engine;
    const [frame, name] = [lua.tonumber(L, 1), lua.tostring(L, 3)];
    const calls = lua.toboolean(L, 2) ? this.topLevels(frame >= 0) : [this.stopped[frame]];
    const call = calls.find((each) => each?.slots.has(name));
    if (!call) return 0;
    const { thread, level, slots } = call;
    if (lua.toboolean(L, 4)) {
      lua.pushvalue(L, 5);
      lua.setvariable(thread, level, slots.get(name)!, L);
    }
    lua.pushboolean(L, true);
    lua.getvariable(thread, level, slots.get(name)!, L);
    return 2;
  }

  private get stopped(): Call[] {
    return this.stops.get(this.engine.realm)?.get(this.engine.host.run) ?? [];
  }

  /** The chunks of this run that have yet to end. */
  private topLevels(isStopped: boolean): Call[] {
    const { realm, host, fiber } = this.engine;
    const stopped = isStopped ? this.stopped : [];
    const parked = realm.fibersOf(host.run).filter((each) => each !== fiber && each.thread !== stopped[0]?.thread);
    return [...stopped, ...parked.flatMap(({ thread }) => callsOn(this.engine, thread))].filter(({ name }) => !name);
  }
}
