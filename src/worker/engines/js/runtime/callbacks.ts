// Twins for the built-ins that call back, so that their callbacks can wait. Given a function that has no twin, each
// leaves the work to the built-in itself.
import { Style } from './conventions.ts';
import { type Body, type Callable, ENTERED, type Fn, invoke, setCall } from './calling.ts';
import type { Driver } from './driver.ts';

type List = ArrayLike<unknown> & { constructor: unknown };
type Method<Self> = (self: Self, fn: Callable, ...rest: unknown[]) => Body;

const { apply } = Reflect;
const { call, bind } = Function.prototype;

/** Calls `fn` on each item until `take` returns true. Returns that item's index, or -1. */
function* visit(
  list: List,
  fn: Callable,
  self: unknown,
  take?: (result: unknown, item: unknown, index: number) => unknown,
  { holes = false, backward = false } = {},
): Body<number> {
  const { length } = list;
  for (let i = 0; i < length; i++) {
    const index = backward ? length - 1 - i : i;
    if (!holes && !(index in list)) continue;
    const item = list[index];
    let result = fn.$cueCall(self, item, index, list);
    if (result === ENTERED) result = yield 0;
    if (take?.(result, item, index)) return index;
  }
  return -1;
}

/** The items, in a list of the same kind as `list`. */
function like(list: List, items: unknown[]): unknown {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) return items;
  const kind = (list.constructor as ArrayConstructor | undefined)?.[Symbol.species];
  return kind && kind !== Array ? kind.from(items) : items;
}

const finder = (backward: boolean, wantsIndex: boolean): Method<List> =>
  function* (list, fn, self) {
    let found: unknown;
    const take = (result: unknown, item: unknown): unknown => result && ((found = item), true);
    const index = yield* visit(list, fn, self, take, { holes: true, backward });
    return wantsIndex ? index : found;
  };

const reducer = (backward: boolean): Method<List> =>
  function* (list, fn, ...sum) {
    const { length } = list;
    for (let i = 0; i < length; i++) {
      const index = backward ? length - 1 - i : i;
      if (!(index in list)) continue;
      const result = sum.length ? fn.$cueCall(undefined, sum[0], list[index], index, list) : list[index];
      sum[0] = result === ENTERED ? yield 0 : result;
    }
    if (!sum.length) throw new TypeError('reduce of an empty array with no initial value');
    return sum[0];
  };

function* mapped(list: List, fn: Callable, self: unknown): Body<unknown[]> {
  const results: unknown[] = [];
  const { length } = list;
  yield* visit(list, fn, self, (result, _, index) => void (results[index] = result));
  results.length = length;
  return results;
}

const listMethods: Record<string, Method<List>> = {
  *forEach(list, fn, self) {
    yield* visit(list, fn, self);
  },
  *map(list, fn, self) {
    return like(list, yield* mapped(list, fn, self));
  },
  *flatMap(list, fn, self) {
    return like(list, (yield* mapped(list, fn, self)).flat());
  },
  *filter(list, fn, self) {
    const kept: unknown[] = [];
    yield* visit(list, fn, self, (result, item) => void (result && kept.push(item)));
    return like(list, kept);
  },
  *some(list, fn, self) {
    return (yield* visit(list, fn, self, Boolean)) >= 0;
  },
  *every(list, fn, self) {
    return (yield* visit(list, fn, self, (result) => !result)) < 0;
  },
  find: finder(false, false),
  findIndex: finder(false, true),
  findLast: finder(true, false),
  findLastIndex: finder(true, true),
  reduce: reducer(false),
  reduceRight: reducer(true),
};

const collectionMethods: Record<string, Method<Map<unknown, unknown>>> = {
  *forEach(collection, fn, self) {
    for (const [key, value] of collection.entries()) yield* invoke(fn, [value, key, collection], self);
  },
};

/** Calls `fn` on each item of an iterable or array-like. Returns the items, and what it made of each. */
function* pairUp(source: Iterable<unknown>, fn: Callable, self?: unknown): Body<[unknown[], unknown[]]> {
  const [items, results]: unknown[][] = [[], []];
  for (const item of source[Symbol.iterator] === undefined ? Array.from(source) : source)
    results.push(yield* invoke(fn, [item, items.push(item) - 1], self));
  return [items, results];
}

/** Gives the function that a built-in is to be called through. `at` is the index of its callback among its arguments. */
function twinFor(driver: Driver, builtIn: Fn | undefined, at: number, twin: (self: never, args: never) => Body): void {
  if (!builtIn) return;
  setCall(builtIn, (self: unknown, ...args: unknown[]) => {
    const fn = args[at];
    if (typeof fn !== 'function' || (fn as Callable).$cueCall === call || self === null || self === undefined)
      return apply(builtIn, self, args);
    return driver.attempt(twin(Object(self) as never, args as never), Style.builtIn);
  });
}

function installForwarders(): void {
  const forward = (fn: unknown, self: unknown, args: ArrayLike<unknown>): unknown =>
    typeof fn === 'function' ? (fn as Callable).$cueCall(self, ...Array.from(args)) : apply(fn as Fn, self, args);
  setCall(call, (fn: unknown, self: unknown, ...args: unknown[]) => forward(fn, self, args));
  setCall(Function.prototype.apply, (fn: unknown, self: unknown, args?: unknown[]) => forward(fn, self, args ?? []));
  setCall(apply, (_: unknown, fn: unknown, self: unknown, args: unknown[]) => forward(fn, self, args));
  // `bind` is often called in a constructor, so it is replaced outright.
  // oxlint-disable-next-line no-extend-native
  Function.prototype.bind = {
    bind(this: Callable, self: unknown, ...first: unknown[]): Fn {
      const bound = apply(bind, this, [self, ...first]) as Fn;
      if (this.$cueCall === call) return bound;
      return setCall(bound, (_: unknown, ...args: unknown[]) => this.$cueCall(self, ...first, ...args));
    },
  }.bind;
}

/** A function that is given another prototype must still be callable from a twin. */
function keepCallable(holder: { setPrototypeOf: Fn }): void {
  const { setPrototypeOf } = holder;
  holder.setPrototypeOf = (object: object, prototype: unknown) => {
    if (typeof object === 'function' && Object.isExtensible(object) && !Object.hasOwn(object, '$cueCall'))
      setCall(object, call);
    return setPrototypeOf(object, prototype);
  };
}

export function installCallbacks(driver: Driver): void {
  setCall(Function.prototype, call);
  installForwarders();
  [Object, Reflect].forEach(keepCallable);
  const TypedArray = Object.getPrototypeOf(Uint8Array) as Uint8ArrayConstructor;
  const tables: [object, Record<string, Method<never>>][] = [
    [Array.prototype, listMethods],
    [TypedArray.prototype, listMethods],
    [Map.prototype, collectionMethods],
    [Set.prototype, collectionMethods],
  ];
  for (const [prototype, methods] of tables) {
    for (const [name, method] of Object.entries(methods))
      twinFor(driver, Reflect.get(prototype, name), 0, (self, [fn, ...rest]: [Callable]) => method(self, fn, ...rest));
  }
  for (const { from } of [Array, TypedArray]) {
    twinFor(driver, from, 1, function* (kind, [source, fn, self]: [never, Callable, unknown]) {
      return apply(from, kind, [(yield* pairUp(source, fn, self))[1]]);
    });
  }
  for (const { groupBy } of [Object, Map] as { groupBy?: Fn }[]) {
    twinFor(driver, groupBy, 1, function* (_, [source, fn]: [never, Callable]) {
      const [items, keys] = yield* pairUp(source, fn);
      return groupBy!(items, (_: unknown, index: number) => keys[index]);
    });
  }
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys())) as { forEach?: Fn };
  twinFor(driver, iterators.forEach, 0, function* (iterator, [fn]: [Callable]) {
    yield* pairUp(iterator, fn);
  });
}
