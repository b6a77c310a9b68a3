import type { ComponentLaunch } from '../../../shared/protocol/messages.ts';
import type { Value } from '../../../shared/values/values.ts';
import { Callback, type Program } from '../engine.ts';
import type { FullHost, FullRealm } from '../extras.ts';
import type { Wait } from '../wait.ts';
import { type Account, Claim, type Held, type LuaApi, type Owner, type Thread } from './lua-api.ts';
import type { Prelude } from './lua-prelude.ts';
import type { LuaValues } from './lua-values.ts';
import type { OpenLine } from './open-line.ts';

export interface LuaProgram extends Program {
  readonly chunk: Held;
}

/** A task's coroutine. */
export class Fiber {
  /** Only in a native's call does it take a result. */
  parkedIn: 'call' | 'hook' = 'hook';
  line: OpenLine | undefined = undefined;

  constructor(
    readonly thread: Thread,
    readonly held: Held,
    /** Its place in the realm's list. */
    public index: number,
    readonly run: number,
  ) {}
}

/** What a realm needs of its engine. */
interface Runner {
  readonly lua: LuaApi;
  readonly host: FullHost;
  readonly values: LuaValues;
  readonly prelude: Prelude;
  run(realm: LuaRealm, fiber: Fiber, args: number): void;
}

/** An environment table and its coroutines. Everything that it holds, it releases on `close`. */
export class LuaRealm implements FullRealm, Owner {
  readonly account: Account;
  /** Stack overflows that its scripts have caught. */
  overflows = 0;
  /** The prelude's own table for this realm, made on first use. */
  private state: Held | undefined = undefined;
  /** The same for each run, by its id. */
  private runStates: Map<number, Held> | undefined = undefined;
  private fibers: Fiber[] = [];
  private callbacks: Map<number, Held> | undefined = undefined;
  private lastCallback = 0;

  constructor(
    private readonly engine: Runner,
    readonly env: Held,
    readonly shared: boolean,
  ) {
    this.account = engine.lua.openAccount();
  }

  bind(variable: string, value: Value): void {
    const { lua, values } = this.engine;
    lua.pushheld(lua.main, this.env);
    lua.pushstring(lua.main, variable);
    values.push(lua.main, value);
    lua.rawset(lua.main, -3);
    lua.settop(lua.main, -2);
  }

  start(program: Program, preludes: readonly string[]): void {
    const { chunk } = program as LuaProgram;
    if (preludes.length) this.launch(this.engine.prelude.start, [[...preludes]], chunk);
    else this.launch(chunk, []);
  }

  attach(preludes: readonly string[], components: ComponentLaunch): void {
    this.launch(this.engine.prelude.attach, [[...preludes], { ...components, names: [...components.names] }]);
  }

  query(id: number, kind: string, text: string, frame: number): void {
    this.launch(this.engine.prelude.query, [id, kind, text, frame, this.engine.host.debug]);
  }

  fibersOf(run: number): Fiber[] {
    return this.fibers.filter((fiber) => fiber.run === run);
  }

  call(callback: Callback, args: readonly Value[]): void {
    this.launch(this.callbacks!.get(callback.id)!, args);
  }

  abandon(wait: Wait): void {
    if (wait.fiber) this.retire(wait.fiber as Fiber);
  }

  pushState(L: Thread): void {
    const { lua } = this.engine;
    this.state ??= (lua.newtable(L), lua.hold(L));
    lua.pushheld(L, this.state);
  }

  pushRunState(L: Thread): void {
    const { lua, host } = this.engine;
    this.runStates ??= new Map();
    if (!this.runStates.has(host.run)) this.runStates.set(host.run, (lua.newtable(L), lua.hold(L)));
    lua.pushheld(L, this.runStates.get(host.run)!);
  }

  endRun(run: number): void {
    const held = this.runStates?.get(run);
    if (held !== undefined) this.engine.lua.release(held);
    this.runStates?.delete(run);
  }

  /** Keeps the function on top of the stack. */
  keep(L: Thread): Callback {
    (this.callbacks ??= new Map()).set(++this.lastCallback, this.engine.lua.hold(L));
    return new Callback(this.lastCallback);
  }

  release({ id }: Callback): void {
    const held = this.callbacks?.get(id);
    if (held !== undefined) this.engine.lua.release(held);
    this.callbacks?.delete(id);
  }

  retire(fiber: Fiber): void {
    if (this.fibers[fiber.index] !== fiber) return;
    const last = this.fibers.pop()!;
    if (last !== fiber) this.fibers[(last.index = fiber.index)] = last;
    this.engine.lua.setextra(fiber.thread, Claim.ended);
    this.engine.lua.release(fiber.held);
  }

  close(): void {
    for (const held of this.holdings()) this.engine.lua.release(held);
    this.account.close();
  }

  holdings(): Held[] {
    const own = this.state === undefined ? [this.env] : [this.env, this.state];
    const fibers = this.fibers.map((fiber) => fiber.held);
    return [...own, ...fibers, ...(this.callbacks?.values() ?? []), ...(this.runStates?.values() ?? [])];
  }

  private launch(fn: Held, args: readonly Value[], last?: Held): void {
    const { lua, values } = this.engine;
    const thread = lua.newthread(lua.main);
    const fiber = new Fiber(thread, lua.hold(lua.main), this.fibers.length, this.engine.host.run);
    // Most realms have one fiber, and an array grown by push would reserve room for seventeen.
    if (this.fibers.length) this.fibers.push(fiber);
    else this.fibers = [fiber];
    lua.setextra(thread, Claim.taken);
    lua.pushheld(thread, fn);
    for (let i = 0; i < args.length; i++) values.push(thread, args[i]);
    if (last !== undefined) lua.pushheld(thread, last);
    this.engine.run(this, fiber, args.length + (last === undefined ? 0 : 1));
  }
}
