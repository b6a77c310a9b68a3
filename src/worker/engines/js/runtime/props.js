// Stand-ins for the objects and arrays in props. A stand-in holds nothing: it reads from the worker, and
// each write becomes an edit there (worker/commands/prop-commands.ts). One that props have lost turns plain.
export default function props(cue) {
  const { hidden } = cue;
  const { isArray } = Array;
  const PROPS = 0;
  const PROPERTIES = -1;

  // A stand-in's link has the actor's `handle`, the `root` and the `hold` to read by. Once the hold is
  // released it has a `copy`, and an `id` to regain it by. Once it is `plain`, its target holds all.
  const links = new WeakMap();
  /** By hold: the links that read by it. There are several if one has regained it, or a list has become a record. */
  const holders = () => (cue.realm().holders ??= new Map());
  const own = (value) => ({ value, writable: true, enumerable: true, configurable: true });
  const ask = (name, link, ...args) => hidden(name, link.handle, link.hold, ...args);

  function makeLink(handle, root, hold, isList, id) {
    const link = { __proto__: traps, handle, root, hold, isList, id, target: isList ? [] : {} };
    links.set((link.proxy = new Proxy(link.target, link)), link);
    return link;
  }

  function wrap({ handle, root }, answer) {
    if (!isArray(answer)) return answer;
    const [hold, isList, id] = answer;
    const list = holders().get(hold) ?? [];
    let link = list.find((each) => each.isList === isList);
    if (!link) holders().set(hold, [...list, (link = makeLink(handle, root, hold, isList, id))]);
    return link.proxy;
  }

  /** Gives the stand-ins of a hold, and of all within it, a copy of what they read. */
  function release(handle, hold) {
    const list = holders().get(hold);
    if (list) {
      const copy = Object.entries(hidden('$items', handle, hold)).map(([key, answer]) => {
        const value = wrap(list[0], answer);
        if (isArray(answer)) release(handle, answer[0]);
        return [key, value];
      });
      for (const link of list) link.copy = copy;
      holders().delete(hold);
    }
    hidden('$release', handle, hold);
  }

  const workerKey = (link, key) => (link.isList && String(key >>> 0) === key ? key >>> 0 : key);

  function read(link, key) {
    if (typeof key !== 'string') return undefined;
    const answer = ask('$item', link, workerKey(link, key));
    const value = wrap(link, answer);
    if (isArray(answer) && answer[3])
      for (const hold of hidden('$stale', link.handle)) if (hold !== answer[0]) release(link.handle, hold);
    return value;
  }

  /** Whether the link still reads from the worker. */
  function isLive(link, writing) {
    if (link.plain || link.hold <= 0) return !link.plain;
    if (!link.copy) {
      if (!writing || ask('$attached', link)) return true;
      release(link.handle, link.hold);
    }
    const regained = hidden('$regain', link.handle, link.root, link.id);
    if (regained) holders().set((link.hold = regained[0]), [...(holders().get(link.hold) ?? []), link]);
    else for (const [key, value] of link.copy ?? []) Object.defineProperty(link.target, key, own(value));
    link.copy = undefined;
    link.plain = !regained;
    return !link.plain;
  }

  /** A value as the two arguments that write it. The worker has the content of a stand-in already. */
  function written(value) {
    const link = links.get(value);
    return link && link.hold > 0 && isLive(link) ? [undefined, link.hold] : [value, undefined];
  }

  function write(link, key, value) {
    if (link.isList && key === 'length') {
      if (value !== value >>> 0) throw new RangeError('invalid array length');
      if (value > ask('$count', link)) ask('$put', link, value - 1, null);
      else splice(link, [value]);
      return true;
    }
    const at = workerKey(link, typeof key === 'symbol' ? undefined : key);
    ask('$put', link, at, ...written(value === undefined && typeof at === 'number' ? null : value));
    return true;
  }

  function splice(link, args) {
    const length = ask('$count', link);
    const [first = 0, most = 0] = args.slice(0, 2).map((number) => Math.trunc(number) || 0);
    const start = first < 0 ? Math.max(0, length + first) : Math.min(first, length);
    const count = Math.max(0, Math.min(args.length === 1 ? length : most, length - start));
    const removed = Array.from({ length: count }, (_, i) => read(link, String(start + i)));
    if (count || args.length > 2) ask('$splice', link, start, count, ...args.slice(2).flatMap(written));
    return removed;
  }

  /** One edit, where the built-in method would write every item that it shifts. */
  const listMethods = { __proto__: null };
  for (const [name, edit] of Object.entries({
    push: (link, items) => (splice(link, [Infinity, 0, ...items]), ask('$count', link)),
    unshift: (link, items) => (splice(link, [0, 0, ...items]), ask('$count', link)),
    pop: (link) => splice(link, [-1, 1])[0],
    shift: (link) => splice(link, [0, 1])[0],
    splice,
  })) {
    listMethods[name] = Object.freeze(function (...args) {
      const link = links.get(this);
      return link && isLive(link, true) ? edit(link, args) : Array.prototype[name].apply(this, args);
    });
  }

  /** Each link is its proxy's handler, and inherits these. */
  const traps = {
    __proto__: null,
    get(target, key) {
      if (!isLive(this)) return target[key];
      if (this.isList && key === 'length') return ask('$count', this);
      if (this.isList && key in target) return listMethods[key] ?? target[key];
      const value = read(this, key);
      return value === undefined && this.hold > 0 ? target[key] : value;
    },
    has(target, key) {
      return (isLive(this) && read(this, key) !== undefined) || (this.hold > 0 && key in target);
    },
    ownKeys(target) {
      if (!isLive(this)) return Reflect.ownKeys(target);
      const keys = ask('$keys', this);
      const names = isArray(keys) ? keys : Array.from({ length: keys }, (_, index) => String(index));
      return this.isList ? [...new Set([...names, 'length'])] : names;
    },
    getOwnPropertyDescriptor(target, key) {
      const found = Reflect.getOwnPropertyDescriptor(target, key);
      if (!isLive(this)) return Reflect.getOwnPropertyDescriptor(target, key);
      if (found) return { ...found, value: ask('$count', this) };
      const value = read(this, key);
      return value === undefined ? undefined : own(value);
    },
    set(target, key, value) {
      return isLive(this, true) ? write(this, key, value) : Reflect.set(target, key, value);
    },
    defineProperty(target, key, descriptor) {
      if (!isLive(this, true)) return Reflect.defineProperty(target, key, descriptor);
      return 'value' in descriptor && write(this, key, descriptor.value);
    },
    deleteProperty(target, key) {
      return isLive(this, true) ? write(this, key, undefined) : Reflect.deleteProperty(target, key);
    },
    preventExtensions(target) {
      return !isLive(this, true) && Reflect.preventExtensions(target);
    },
  };

  cue.propsOf = (handle) => makeLink(handle, PROPS, PROPS, false).proxy;
  cue.propertiesOf = (handle) => makeLink(handle, PROPERTIES, PROPERTIES, false).proxy;

  /** A list that is read from a field, such as `tags`, is a copy, so a script that changes it is warned. */
  cue.fieldCopy = (field, list) => {
    let warned = false;
    const warn = (done) => {
      if (!warned) hidden('$warn', 0, `this changes a copy of the actor's ${field}, and not the actor`);
      warned = true;
      return done;
    };
    return new Proxy(list, {
      set: (_, key, value) => warn(Reflect.set(list, key, value)),
      deleteProperty: (_, key) => warn(Reflect.deleteProperty(list, key)),
    });
  };
}
