import { builtIn, type Command } from '../../../shared/commands.ts';
import { Mistake, nowhere, type Place, SourceError } from '../../../shared/values/mistake.ts';
import type { Value } from '../../../shared/values/values.ts';
import { ActorList, Callback, type Outcome } from '../engine.ts';
import type { FullEngine, FullHost } from '../extras.ts';
import { Wait } from '../wait.ts';
import { type LuaApi, Status, type Thread, Type } from './lua-api.ts';
import { createNatives } from './lua-natives.ts';
import { LuaPlaces } from './lua-places.ts';
import { boot, type Prelude } from './lua-prelude.ts';
import { type Fiber, type LuaProgram, LuaRealm } from './lua-realm.ts';
import type { Running } from './lua-running.ts';
import { keepingScope } from './lua-scope.ts';
import { LuaStacks } from './lua-stack.ts';
import { LuaValues } from './lua-values.ts';
import { linksOfLua } from './lua-links.ts';

const HOOK_INTERVAL = 1000;
/** A chunk is compiled once and run by many actors, so it asks for its globals when it starts. */
const TAKE_ENV = 'local _ENV = _ENV(); ';

/**
 * Lua of either version, with a coroutine for each task.
 *
 * A task parks by setting `parking` and yielding. A script's own coroutines pass that yield up to
 * the task, and the resumption back down; the count hook keeps still while either is under way.
 */
export class LuaEngine implements FullEngine, Running {
  readonly patience = 30_000_000;
  readonly values: LuaValues;
  readonly places: LuaPlaces;
  readonly stacks = new LuaStacks(this);
  realm!: LuaRealm;
  fiber!: Fiber;
  parking: Wait | undefined;
  pinned = 0;

  private hasResult = false;
  private failed = false;
  private result: Value;
  /** Where the running script was when it was condemned. */
  private fatalPlace: Place | undefined;
  private readonly names: Set<string>;
  /** By name. A script that has kept a command's function calls whatever has the name now. */
  private readonly commands = new Map<string, { command: Command }>();
  readonly prelude: Prelude;

  constructor(
    readonly lua: LuaApi,
    readonly host: FullHost,
  ) {
    this.values = new LuaValues(lua, host);
    this.places = new LuaPlaces(lua);
    lua.open({
      interval: HOOK_INTERVAL,
      count: (L) => this.count(L),
      line: host.debug ? (L) => this.line(L) : undefined,
      wrapped: (L) => {
        const place = this.places.at(L, 0);
        if (place) host.wrapped([place, ...this.places.outside(L, place.file)]);
      },
      continued: (L) => this.continued(L),
    });
    this.prelude = boot(lua, this.values, createNatives(this));
    this.names = new Set(this.prelude.names);
    lua.seal();
  }

  define(command: Command): void {
    const { lua } = this;
    if (!command.hidden) this.names.add(command.name);
    const latest = this.commands.get(command.name) ?? { command };
    this.commands.set(command.name, latest);
    latest.command = command;
    lua.pushheld(lua.main, this.prelude.define);
    lua.pushstring(lua.main, command.name);
    lua.pushnative(lua.main, (L) => this.command(L, latest.command, false));
    if (command.kind === 'task') lua.pushnil(lua.main);
    else lua.pushnative(lua.main, (L) => this.command(L, latest.command, true));
    lua.call(lua.main, 3, 0);
  }

  compile(name: string, text: string): LuaProgram {
    const { lua } = this;
    const { main } = lua;
    const forget = this.places.register(name, text);
    lua.chargeTo(undefined);
    const load = (code: string): boolean => lua.load(main, TAKE_ENV + code, `=${name}`);
    const keepsScope = this.host.debug && !name.startsWith('stagecue/');
    let compiled = load(keepsScope ? keepingScope(text) : text);
    if (!compiled && keepsScope) {
      lua.settop(main, -2);
      compiled = load(text);
    }
    if (!compiled) {
      const { line, message } = this.places.problem(lua.tostring(main, -1), { file: name, line: 1 }, []);
      lua.settop(main, -2);
      forget();
      throw new SourceError({ file: name, line, message });
    }
    const stops = this.host.debug ? lua.codeLines(main) : [];
    lua.pushheld(main, this.prelude.takeEnv);
    lua.setupvalue(main, -2, 1);
    const chunk = lua.hold(main);
    return {
      chunk,
      stops: [...new Set(stops)],
      links: () => linksOfLua(text),
      release: () => (lua.release(chunk), forget()),
    };
  }

  openRealm(shared: boolean): LuaRealm {
    const { lua } = this;
    lua.newtable(lua.main);
    lua.pushheld(lua.main, this.prelude.envMetatable);
    lua.setmetatable(lua.main, -2);
    return new LuaRealm(this, lua.hold(lua.main), shared);
  }

  resume(realm: LuaRealm, wait: Wait, failed: boolean, value: Value): void {
    const fiber = wait.fiber as Fiber;
    this.hasResult = fiber.parkedIn === 'call';
    this.failed = failed;
    this.result = value;
    this.run(realm, fiber, 0);
  }

  run(realm: LuaRealm, fiber: Fiber, args: number): void {
    const { lua, host } = this;
    this.realm = realm;
    this.fiber = fiber;
    this.pinned = 0;
    lua.chargeTo(realm);
    const status = lua.resume(fiber.thread, args);
    lua.chargeTo(undefined);
    lua.audit(realm);
    if (!this.parking) this.flushLine();
    const { parking } = this;
    this.parking = this.result = undefined;
    this.hasResult = false;
    if (parking) parking.fiber = fiber;
    if (host.fatalError || status > Status.yielded) this.fail(fiber.thread);
    if (!parking) realm.retire(fiber);
  }

  raise(L: Thread, message: string): number {
    const place = this.places.of(L);
    if (this.host.fatalError && place.line) this.fatalPlace ??= place;
    this.lua.pushstring(L, place.line ? `${place.file}:${place.line}: ${message}` : message);
    return this.lua.error(L);
  }

  enforce(L: Thread): void {
    this.lua.audit(this.realm);
    if (this.host.fatalError) this.raise(L, this.host.fatalError);
  }

  guard<T>(L: Thread, work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof SourceError) this.raise(L, `${error.file}:${error.line}: ${error.message}`);
      if (error instanceof Mistake) this.raise(L, error.message);
      throw error;
    }
  }

  /** Prints what the running task has written since its last newline, before it waits or ends. */
  private flushLine(): void {
    const { line } = this.fiber;
    this.fiber.line = undefined;
    if (line) this.host.call(builtIn.print, 0, [line.end()], line.place);
  }

  private canYield(L: Thread): boolean {
    return this.pinned === 0 && this.lua.isyieldable(L);
  }

  private count(L: Thread): boolean {
    if (this.parking || this.hasResult) return false;
    const due = this.host.spend(HOOK_INTERVAL / this.lua.pace);
    this.enforce(L);
    if (!due || !this.canYield(L)) return false;
    this.parking = this.host.suspend(undefined, this.places.of(L));
    this.fiber.parkedIn = 'hook';
    return true;
  }

  private line(L: Thread): boolean {
    if (this.parking || this.hasResult || !this.canYield(L)) return false;
    const place = this.places.at(L, 0);
    if (!place || !this.host.atLine(place)) return false;
    this.parking = this.host.halt(this.stacks.stop(L));
    this.fiber.parkedIn = 'hook';
    return true;
  }

  private continued(L: Thread): number {
    this.hasResult = false;
    if (this.failed) return this.raise(L, this.result as string);
    if (this.result === undefined) return 0;
    this.values.push(L, this.result);
    return 1;
  }

  private park(L: Thread, wait: Wait): number {
    this.parking = wait;
    this.fiber.parkedIn = 'call';
    return this.lua.yieldAndContinue(L);
  }

  command(L: Thread, command: Command, isMethod: boolean): number {
    const { lua, host } = this;
    const args: unknown[] = [];
    let result: Outcome;
    try {
      if (isMethod && lua.type(L, 1) !== Type.handle) {
        throw new Mistake(`${command.name}: call it on an actor with a colon, as in actor:${command.name}(…)`);
      }
      if (command.waits && !this.canYield(L)) {
        throw new Mistake(`${command.name}: cannot wait inside a callback such as a sort comparator`);
      }
      this.readArguments(L, command, isMethod ? 2 : 1, args);
      if (this.fiber.line && command === builtIn.print && !isMethod) {
        args[0] = this.fiber.line.end() + ((args[0] as string | undefined) ?? '');
        this.fiber.line = undefined;
      } else if (command.waits || command === builtIn.remove) this.flushLine();
      const place = command.kind === 'read' ? nowhere : this.places.of(L, 1);
      result = host.call(command, isMethod ? lua.tohandle(L, 1) : 0, args, place);
    } catch (error) {
      for (const arg of args) if (arg instanceof Callback) this.realm.release(arg);
      if (error instanceof Mistake) this.raise(L, error.message);
      throw error;
    }
    const isDue = command.dear && host.spend(0);
    if (host.fatalError) return this.raise(L, host.fatalError);
    if ((isDue || (command.kind === 'instant' && host.congested)) && this.canYield(L))
      result = host.suspend(result as Value);
    if (result instanceof Wait) return this.park(L, result);
    // Pose and time are floats, even when they are whole.
    const isFloat = command === builtIn.time || (command === builtIn.$get && (args[0] as number) < 3);
    if (isFloat) lua.pushfloat(L, result as number);
    else if (result instanceof ActorList) lua.pushhandles(L, result.handles);
    else this.values.push(L, result);
    return 1;
  }

  private readArguments(L: Thread, command: Command, first: number, args: unknown[]): void {
    const { lua } = this;
    const top = lua.gettop(L);
    for (let index = first; index <= top; index++) {
      if (command.shows) {
        lua.display(L, index);
        args.push(this.values.read(L, top + 1));
        lua.settop(L, top);
      } else if (command.kind === 'task' && lua.type(L, index) === Type.function) {
        lua.pushvalue(L, index);
        args.push(this.realm.keep(L));
      } else {
        args.push(this.values.read(L, index));
      }
    }
  }

  private fail(thread: Thread): void {
    const place = this.fatalPlace ?? this.places.of(thread);
    this.fatalPlace = undefined;
    const text = this.host.fatalError ?? this.errorText(thread);
    const problem = this.places.problem(text, place, this.names);
    this.host.fail({ ...problem, callers: this.places.outside(thread, problem.file) });
  }

  private errorText(thread: Thread): string {
    const { lua } = this;
    if (lua.type(thread, -1) === Type.string) return lua.tostring(thread, -1);
    // `__tostring` is the script's code, so it runs in a thread where the hook can stop it.
    const error = lua.hold(thread);
    const shower = lua.newthread(lua.main);
    lua.pushheld(shower, this.prelude.tostring);
    lua.pushheld(shower, error);
    this.pinned = 1;
    lua.chargeTo(this.realm);
    const shown = lua.resume(shower, 1) === Status.ok && lua.type(shower, -1) === Type.string;
    lua.chargeTo(undefined);
    const text = shown ? lua.tostring(shower, -1) : 'an error that cannot be shown as text';
    lua.settop(lua.main, -2);
    lua.release(error);
    return text;
  }
}
