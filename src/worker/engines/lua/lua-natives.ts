import { handleFields } from '../../../shared/actor-fields.ts';
import { builtIn } from '../../../shared/commands.ts';
import { Mistake, nowhere } from '../../../shared/values/mistake.ts';
import { Claim, type Native, type Thread, Type } from './lua-api.ts';
import type { LuaProgram } from './lua-realm.ts';
import type { Running } from './lua-running.ts';
import { OpenLine } from './open-line.ts';

/** A match that could take this many steps is announced to the watchdog first. */
const RISKY_MATCH = 1e6;
const POSE = handleFields.slice(0, 3);
const MOST_OVERFLOWS = 5;
const STATUSES = { [Claim.free]: 'suspended', [Claim.taken]: 'normal', [Claim.ended]: 'dead' } as Record<
  number,
  string
>;

/** What the prelude may ask of the engine. Scripts never see these. */
export function createNatives(engine: Running): Record<string, Native> {
  const { lua, host, places } = engine;
  const sizeOf = (L: Thread, index: number): number =>
    lua.type(L, index) === Type.string || lua.type(L, index) === Type.table ? lua.rawlen(L, index) : 0;

  const smallWhole = (L: Thread, index: number): number => {
    const value = lua.type(L, index) === Type.number ? lua.tonumber(L, index) : NaN;
    return (value | 0) === value ? value : NaN;
  };

  /** The hook cannot see into a library function, so large work is counted before it starts. */
  const charge = (L: Thread, size: number): void => {
    if (size < 1000) return;
    host.spend(Math.min(size, 1e6) / lua.pace);
    engine.enforce(L);
    if (size > 1e5) host.heartbeat(places.of(L));
  };

  /** Makes a native that takes a library function, and returns it with `before` run first. */
  const wrapper = (before: (L: Thread) => void): Native => {
    return (M) => {
      const original = lua.tonative(M, 1);
      lua.pushnative(M, (L) => (before(L), original(L)));
      return 1;
    };
  };

  return {
    env: (L) => (lua.pushheld(L, engine.realm.env), 1),
    self: (L) => (lua.pushhandle(L, host.self), lua.pushboolean(L, engine.realm.shared), 2),
    state: (L) => (engine.realm.pushState(L), 1),
    runState: (L) => (engine.realm.pushRunState(L), 1),
    setHandleMetatable(L) {
      lua.pushhandle(L, 0);
      lua.pushvalue(L, 1);
      lua.setmetatable(L, -2);
      return 0;
    },
    /** Takes the prelude's `__index` for handles, and returns one that reads the pose by itself. */
    quickPose(M) {
      const general = lua.hold(M);
      const read = (handle: number, index: number): number | undefined => {
        try {
          return host.field(handle, index) as number | undefined;
        } catch (error) {
          // The prelude's function meets the same mistake, and raises it at the script's line.
          if (error instanceof Mistake) return undefined;
          throw error;
        }
      };
      lua.pushindexer(M, POSE, read, (L) => {
        lua.pushheld(L, general);
        lua.pushvalue(L, 1);
        lua.pushvalue(L, 2);
        lua.call(L, 2, 1);
        return 1;
      });
      return 1;
    },
    clearMetatable: (L) => (lua.pushnil(L), lua.setmetatable(L, 1), 0),
    /**
     * Takes a library function and the name of a metafield, and returns one that offers each call to
     * that field of its first argument. The field returns whether it took the call, and any result.
     */
    unlessMetafield(M) {
      const [original, name] = [lua.tonative(M, 1), lua.tostring(M, 2)];
      lua.pushnative(M, (L) => {
        const count = lua.gettop(L);
        if (!count || !engine.values.pushMetafield(L, 1, name)) return original(L);
        lua.checkstack(L, count);
        for (let i = 1; i <= count; i++) lua.pushvalue(L, i);
        lua.call(L, count, 2);
        if (lua.toboolean(L, -2)) return lua.type(L, -1) === Type.nil ? 0 : 1;
        lua.settop(L, count);
        return original(L);
      });
      return 1;
    },
    random: (L) => (lua.pushfloat(L, host.random()), 1),
    /** Takes the prelude's `math.random`, and returns one that leaves to it all but the plain calls. */
    quickRandom(M) {
      const general = lua.hold(M);
      const random: Native = (L) => {
        const count = lua.gettop(L);
        if (!count) return (lua.pushfloat(L, host.random()), 1);
        const low = count === 1 ? 1 : count === 2 ? smallWhole(L, 1) : NaN;
        const high = smallWhole(L, Math.min(count, 2));
        if (low <= high) return (lua.pushnumber(L, low + Math.floor(host.random() * (high + 1 - low))), 1);
        lua.checkstack(L, count + 1);
        lua.pushheld(L, general);
        for (let i = 1; i <= count; i++) lua.pushvalue(L, i);
        lua.call(L, count, 1);
        return 1;
      };
      lua.pushnative(M, random);
      return 1;
    },
    reseed: (L) => (host.reseed(lua.tostring(L, 1)), 0),
    traceback: (L) => (lua.pushstring(L, places.traceback(L)), 1),
    variable: (L) => engine.stacks.variable(L),
    /** Answers the debugger with the stopped script's variables. */
    replyLocals(L) {
      const locals = engine.stacks.frames(L).map((frame) => frame.locals);
      host.call(builtIn.$reply, 0, [0, true, locals], nowhere);
      return 0;
    },
    /** Adds to the task's open line. */
    write(L) {
      const line = (engine.fiber.line ??= new OpenLine(places.of(L)));
      if (line.length + lua.rawlen(L, 1) > host.limits.valueSize)
        engine.raise(L, `write: a line may have ${host.limits.valueSize} characters (limits.valueSize)`);
      line.add(lua.tobytes(L, 1));
      return 0;
    },
    endLine: (L) => engine.command(L, builtIn.print, false),
    module(L) {
      const { key, program } = engine.guard(L, () => {
        try {
          return host.module(lua.tostring(L, 1), places.of(L).file);
        } finally {
          // Compiling is charged to nobody, since every realm shares the result.
          lua.chargeTo(engine.realm);
        }
      });
      lua.pushheld(L, (program as LuaProgram).chunk);
      lua.pushstring(L, key);
      return 2;
    },

    /** Passes its arguments on, unless the script is condemned. */
    enforce(L) {
      const caught = !lua.toboolean(L, 1) && lua.type(L, 2) === Type.string && lua.rawlen(L, 2) < 1000;
      // Unwinding a full stack is work that no step counts.
      if (caught && lua.tostring(L, 2).includes('stack overflow') && ++engine.realm.overflows > MOST_OVERFLOWS)
        host.condemn('stack overflow, again and again');
      engine.enforce(L);
      return lua.gettop(L);
    },
    task: (L) => (lua.pushheld(L, engine.fiber.held), 1),
    claim: (L) => (lua.setextra(lua.tothread(L, 1), lua.toboolean(L, 2) ? Claim.taken : Claim.free), 0),
    /** The status that scripts are told of a suspended coroutine. */
    suspendedStatus: (L) => (lua.pushstring(L, STATUSES[lua.getextra(lua.tothread(L, 1))]), 1),
    enterCoroutine(L) {
      if (!lua.isyieldable(L)) engine.pinned++;
      return 0;
    },
    /** Returns whether the coroutine stopped because its task is parking. */
    leaveCoroutine(L) {
      if (!lua.isyieldable(L)) engine.pinned--;
      if (!engine.parking) engine.enforce(L);
      lua.pushboolean(L, !!engine.parking);
      return 1;
    },
    passYield: (L) => lua.yield(L),

    bySize: wrapper((L) => charge(L, sizeOf(L, 1) / 8)),
    bySort: wrapper((L) => charge(L, sizeOf(L, 1) * 10)),
    byCount: wrapper((L) => charge(L, (lua.type(L, 2) === Type.number ? lua.tonumber(L, 2) : 0) / 8)),
    byRange: wrapper((L) => charge(L, lua.tonumber(L, 3) - lua.tonumber(L, 2))),
    byPattern: wrapper((L) => {
      const size = sizeOf(L, 1);
      if (size < 8 || lua.type(L, 2) !== Type.string) return;
      charge(L, size / 8);
      const repeats = lua.tostring(L, 2).replace(/%.|[^-*+?]/gs, '').length;
      if (size ** (repeats + 1) > RISKY_MATCH) host.heartbeat(places.of(L));
    }),
  };
}
