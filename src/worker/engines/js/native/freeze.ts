// V8 stores into an array or a typed array far more slowly if `Object.freeze` has been called on one of
// its prototypes. On the native engine the worker's own code shares those, and with `Object.freeze`
// alone a crowd's tick takes 1.7 times as long.

const typedPrototype = Object.getPrototypeOf(Float64Array.prototype) as object;

const isBehindArrays = (object: object): boolean =>
  [Object.prototype, Array.prototype, typedPrototype].includes(object) ||
  Object.getPrototypeOf(object) === typedPrototype;

/** V8 gives up its fast loops over all arrays if one of these is redefined, so they stay writable. */
const isGuarded = (object: object, key: PropertyKey): boolean =>
  object === Array.prototype && (key === 'constructor' || key === Symbol.iterator);

function freezeByHand(object: object): void {
  for (const key of Reflect.ownKeys(Object.seal(object))) {
    if (Object.getOwnPropertyDescriptor(object, key)!.writable && !isGuarded(object, key))
      Object.defineProperty(object, key, { writable: false });
  }
}

/**
 * Redefining its properties makes a hash table of a prototype, and V8 then inlines none of its methods. A `for…in`
 * over an heir has V8 undo that. Without it, a flock takes 1.25 times as long.
 */
function makeFast(prototype: object): void {
  for (const _ in Object.create(prototype)) return;
}

/** As `Object.freeze`. The prototypes of arrays are sealed instead, and their properties made read-only one by one. */
export function freeze(object: object): void {
  if (isBehindArrays(object)) freezeByHand(object);
  else Object.freeze(object);
  if (Object.hasOwn(object, 'constructor')) makeFast(object);
}
