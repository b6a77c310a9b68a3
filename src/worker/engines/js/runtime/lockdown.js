// Every actor on a worker shares one set of built-ins, so they are frozen, all the way down.
export default function lockdown(cue) {
  const { getPrototypeOf, getOwnPropertyDescriptor, defineProperty } = Object;

  // These observe the collector, or share memory.
  for (const name of ['WeakRef', 'FinalizationRegistry', 'SharedArrayBuffer', 'Atomics']) delete globalThis[name];

  // Code made from text would not be compiled, so its commands would not wait and its loops not yield.
  const refuse = (name) =>
    function () {
      throw new TypeError(`${name} is not available to scripts`);
    };
  const kinds = [function () {}, async function () {}, function* () {}, async function* () {}].map(getPrototypeOf);
  for (const prototype of kinds) {
    defineProperty(prototype, 'constructor', { value: Object.assign(refuse('new Function'), { prototype }) });
  }
  globalThis.Function = kinds[0].constructor;
  // oxlint-disable-next-line no-eval
  globalThis.eval = refuse('eval');

  // These never look at the interrupt, so the watchdog is told where a very long one starts.
  for (const name of ['indexOf', 'lastIndexOf', 'includes', 'join', 'reverse', 'copyWithin', 'sort', 'fill']) {
    const original = Array.prototype[name];
    const { [name]: announced } = {
      [name](...args) {
        if (this.length > 1e5) cue.ask(cue.Op.warn);
        return original.apply(this, args);
      },
    };
    defineProperty(Array.prototype, name, { value: announced });
  }

  const pending = [globalThis, ...kinds, ...cue.shared];
  const iterators = [[].keys(), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/./g)];
  if ([].keys().map) iterators.push([].keys().map(String), Iterator.from({ next() {} }));
  if (globalThis.Iterator?.concat) iterators.push(Iterator.concat());
  pending.push(...iterators.map(getPrototypeOf));

  // Assigning `this.name` or `toString` fails when a frozen prototype has it, unless that is a setter.
  const OVERRIDDEN = [
    'constructor',
    'name',
    'message',
    'toString',
    'toLocaleString',
    'valueOf',
    'toJSON',
    'hasOwnProperty',
  ];
  function allowOverride(prototype, key) {
    const { value, configurable, writable } = getOwnPropertyDescriptor(prototype, key);
    if (!configurable || !writable) return;
    pending.push(value);
    defineProperty(prototype, key, {
      get: () => value,
      set(own) {
        if (seen.has(this)) throw new TypeError(`'${String(key)}' is read-only`);
        defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
      },
    });
  }

  const seen = new Set();
  while (pending.length) {
    const object = pending.pop();
    if (Object(object) !== object || seen.has(object)) continue;
    seen.add(object);
    const overridable =
      object === Object.prototype ||
      object === Function.prototype ||
      object === Error.prototype ||
      getPrototypeOf(object) === Error.prototype;
    for (const key of Reflect.ownKeys(object)) {
      if (overridable && (object === Object.prototype || OVERRIDDEN.includes(key))) allowOverride(object, key);
      const { value, get, set } = getOwnPropertyDescriptor(object, key);
      pending.push(value, get, set);
    }
    pending.push(getPrototypeOf(object));
    Object.freeze(object);
  }
}
