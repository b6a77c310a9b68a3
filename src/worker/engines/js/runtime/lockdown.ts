// Every actor on a worker shares one set of built-ins, so they are frozen, all the way down.
import type { Fn } from './calling.ts';
import { DIRECT_KEYS } from './conventions.ts';
import type { Names } from './realms.ts';

const { getPrototypeOf, getOwnPropertyDescriptor, defineProperty } = Object;

/** V8 gives up its fast loops over all arrays, the worker's own too, if one of these or `constructor` is redefined. */
const direct = new Set<PropertyKey>([...DIRECT_KEYS, Symbol.iterator, 'next']);

/** Lets `key` be assigned on an object that inherits it from a frozen prototype. Returns the object. */
export function overriding(object: Names, key: string): Names {
  if (Object(object) !== object || !direct.has(key) || !Object.isExtensible(object) || Object.hasOwn(object, key))
    return object;
  let holder = object;
  while (holder && !Object.hasOwn(holder, key)) holder = getPrototypeOf(holder) as Names;
  if (!holder || getOwnPropertyDescriptor(holder, key)!.writable !== false) return object;
  return defineProperty(object, key, { value: holder[key], writable: true, enumerable: true, configurable: true });
}

function letAssignOverride(): void {
  const { assign } = Object;
  Object.assign = {
    assign(this: void, target: Names, ...sources: unknown[]): unknown {
      if (target && getPrototypeOf(target) !== Object.prototype)
        for (const source of sources) for (const key of Object.keys(source ?? {})) overriding(target, key);
      return assign(target, ...sources);
    },
  }.assign;
}

/** Code made from text would not be compiled, so its commands would not wait and its loops not yield. */
function refuseCode(library: Names, kinds: object[]): void {
  const refuse = (name: string): Fn =>
    function () {
      throw new TypeError(`${name} is not available to scripts`);
    };
  for (const prototype of kinds)
    defineProperty(prototype, 'constructor', { value: Object.assign(refuse('new Function'), { prototype }) });
  Object.assign(library, { Function: Function.prototype.constructor, eval: refuse('eval') });
}

/** The prototypes that no name leads to. */
function iteratorPrototypes(): object[] {
  const iterators = [[].keys(), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/./g)];
  const { Iterator } = globalThis as { Iterator?: { from: Fn<object>; concat?: Fn<object> } };
  const helpers = Iterator ? [(iterators[0] as unknown as { map: Fn }).map(String), Iterator.from({ next() {} })] : [];
  return [...iterators, ...helpers, Iterator?.concat?.() ?? {}].map(getPrototypeOf) as object[];
}

/** Assigning `list.push` or `error.name` fails when a frozen prototype has it, unless that is a setter. */
function allowOverride(prototype: object, key: PropertyKey, frozen: Set<unknown>): void {
  const { value, configurable, writable } = getOwnPropertyDescriptor(prototype, key)!;
  if (!configurable || !writable) return;
  defineProperty(prototype, key, {
    get: () => value as unknown,
    set(this: object, own: unknown) {
      if (frozen.has(this)) throw new TypeError(`'${String(key)}' is read-only`);
      defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** `hidden` are the other objects that scripts can come by. */
export function lockDown(library: Names, hidden: object[], freeze: (object: object) => unknown): void {
  const kinds = [function () {}, function* () {}].map(getPrototypeOf) as object[];
  refuseCode(library, kinds);
  letAssignOverride();
  // It makes one of the engine's own promises.
  Reflect.deleteProperty(Array, 'fromAsync');

  const frozen = new Set<unknown>([library, ...kinds, ...hidden, ...iteratorPrototypes()]);
  for (const object of frozen as Set<object>) {
    const isPrototype = Object.hasOwn(object, 'constructor');
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = getOwnPropertyDescriptor(object, key)!;
      for (const part of [value, get, set]) if (Object(part) === part) frozen.add(part);
      if (!isPrototype || (direct.has(key) && object !== Object.prototype)) continue;
      allowOverride(object, key, frozen);
      const after = getOwnPropertyDescriptor(object, key)!;
      for (const part of [after.get, after.set]) if (part) frozen.add(part);
    }
    frozen.add(getPrototypeOf(object) ?? library);
    freeze(object);
  }
}
