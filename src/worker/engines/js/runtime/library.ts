import { Style } from './conventions.ts';
import { type Fn, invoke } from './calling.ts';
import type { Commands } from './commands.ts';
import type { Port } from './port.ts';
import type { Promises } from './promises.ts';
import type { Names, Realms } from './realms.ts';
import type { Twins } from './twins.ts';

/** The language's own globals that scripts see as they are. None reaches the page, a clock or the collector. */
const STANDARD =
  `undefined NaN Infinity Object Array Number Boolean String Symbol BigInt JSON Reflect RegExp Map Set WeakMap
  WeakSet Iterator Error EvalError RangeError ReferenceError SyntaxError TypeError URIError AggregateError InternalError
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array
  Float32Array Float64Array BigInt64Array BigUint64Array parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent
  decodeURI decodeURIComponent escape unescape`.split(/\s+/);

function stageDate(now: () => number): DateConstructor {
  const clock = (): number => Math.round(now());
  function StageDate(...args: unknown[]): unknown {
    if (!new.target) return String(new Date(clock()));
    return Reflect.construct(Date, args.length ? args : [clock()], new.target);
  }
  Object.defineProperties(StageDate, { name: { value: 'Date' }, prototype: { value: Date.prototype } });
  Date.prototype.constructor = Object.assign(StageDate, { now: clock, parse: Date.parse, UTC: Date.UTC });
  return StageDate as DateConstructor;
}

/** A handler that answers for every key would answer for `$cueCall` too. */
function callableProxies(): ProxyConstructor {
  const guard = (target: object, handler: ProxyHandler<object>): ProxyHandler<object> => {
    if (typeof target !== 'function' || !handler?.get) return handler;
    const get = (fn: Names, key: string, self: unknown): unknown =>
      key === '$cueCall' ? fn[key] : handler.get!(fn, key, self);
    return Object.create(handler, { get: { value: get } }) as ProxyHandler<object>;
  };
  function GuardedProxy(target: object, handler: ProxyHandler<object>): object {
    return new Proxy(target, guard(target, handler));
  }
  GuardedProxy.revocable = (target: object, handler: ProxyHandler<object>) =>
    Proxy.revocable(target, guard(target, handler));
  return Object.defineProperty(GuardedProxy, 'name', { value: 'Proxy' }) as unknown as ProxyConstructor;
}

/** The parts of a page's global object that run on stage time. */
function timers(commands: Commands, promises: Promises): Names {
  const timer =
    (command: 'after' | 'every', name: string) =>
    (fn: unknown, ms: number, ...args: unknown[]) => {
      if (typeof fn !== 'function') throw new TypeError(`${name}: the first argument must be a function`);
      const seconds = Number.isFinite(+ms) ? Math.max(0, ms / 1000) : 0;
      const callback = commands.callback(() => invoke(fn, args));
      return -commands.give<number>(command, 0, seconds, callback);
    };
  const clear = (id: number): void => void (Number.isInteger(id) && commands.give('$cancel', 0, -id));
  const now = (): number => commands.give<number>('time', 0) * 1000;
  return {
    Date: stageDate(now),
    performance: { now: () => Math.round(now() * 1e6) / 1e6 },
    setTimeout: timer('after', 'setTimeout'),
    setInterval: timer('every', 'setInterval'),
    clearTimeout: clear,
    clearInterval: clear,
    queueMicrotask: (fn: unknown) =>
      void (promises.Promise.resolve(undefined) as Promise<void>).then(commands.callback(() => invoke(fn))),
  };
}

/** The built-ins that every realm shares. Scripts never see the engine's own global object. */
export function createLibrary(port: Port, commands: Commands, promises: Promises, twins: Twins): Names {
  const library = Object.create(null) as Names;
  for (const name of STANDARD) if (name in globalThis) library[name] = Reflect.get(globalThis, name);
  const random = { value: () => port.random(), writable: true, configurable: true };
  const attempt = twins.builtIn('try', (fn, ...args) => invoke(fn, args), Style.async);
  Object.defineProperty(promises.Promise, 'try', { value: attempt });
  const log: Fn = commands.functions.print;
  return Object.assign(library, commands.functions, timers(commands, promises), {
    Math: Object.create(Object.prototype, { ...Object.getOwnPropertyDescriptors(Math), random }) as Math,
    Promise: promises.Promise,
    Proxy: callableProxies(),
    console: { log, info: log, warn: log, error: log, debug: log },
  });
}

/** Finds the free names that are not a realm's own: commands that the host has defined, and built-ins. */
export class Globals {
  constructor(
    private readonly library: Names,
    private readonly commands: Commands,
    private readonly realms: Realms,
  ) {
    Object.defineProperty(library, 'globalThis', { get: () => this.globalThis() });
  }

  read(own: Names, name: string, optional: boolean): unknown {
    if (name in own) return own[name];
    if (name in this.library) return this.library[name];
    if (name in this.commands.functions || optional) return this.commands.functions[name];
    throw new ReferenceError(`${name} is not defined`);
  }

  /** The object on which to update a name. */
  holder(own: Names, name: string): Names {
    if (!(name in own)) own[name] = this.read(own, name, false);
    return own;
  }

  private globalThis(): object {
    return (this.realms.current.globalThis ??= new Proxy(this.realms.globals, {
      get: (own, name) => this.read(own, name as string, true),
      has: (own, name) => name in own || name in this.library || name in this.commands.functions,
    }));
  }
}
