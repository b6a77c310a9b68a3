import { isVisibleProp } from '../../shared/declaration.ts';
import { type Fields, getField, isRecord, type Value } from '../../shared/values/values.ts';
import type { Body } from '../world/body.ts';
import type { World } from '../world/world.ts';
import type { Crossing } from './crossing.ts';

/** Without the keys that hold its components. */
export function visibleProps({ props = {} }: Body): Fields {
  return Object.fromEntries(Object.entries(props).filter(([key]) => isVisibleProp(key)));
}

/**
 * An actor's props as an ordinary object. A list or record read from it is a copy that writes the
 * whole prop back on every change, until the prop is replaced.
 */
export function propsOf(body: Body, world: World, crossing: Crossing): Record<string, unknown> {
  const copies = new Map<string, { stored: Value; proxy: unknown }>();
  const write = (key: string, value: unknown): Value => {
    const stored = crossing.fromHost(`props.${key}`, value);
    world.setProp(body, key, stored);
    return stored;
  };

  function read(key: string | symbol): unknown {
    const stored = typeof key === 'string' ? getField(body.props, key) : undefined;
    if (typeof key !== 'string' || typeof stored !== 'object' || stored === null) return crossing.toHost(stored);
    const known = copies.get(key);
    if (known?.stored === stored) return known.proxy;
    const root = crossing.toHost(stored);
    const proxies = new WeakMap<object, unknown>();
    const writeBack = (done: boolean): boolean => {
      if (getField(body.props, key) === copy.stored) copy.stored = write(key, root);
      return done;
    };
    const watch = (part: unknown): unknown => {
      if (!Array.isArray(part) && !isRecord(part)) return part;
      if (proxies.has(part)) return proxies.get(part);
      const proxy = new Proxy<object>(part, {
        get: (_, name) => (Object.hasOwn(part, name) ? watch(Reflect.get(part, name)) : Reflect.get(part, name)),
        set(_, name, value) {
          crossing.fromHost(`props.${key}`, value);
          return writeBack(Reflect.set(part, name, value));
        },
        deleteProperty: (_, name) => writeBack(Reflect.deleteProperty(part, name)),
      });
      proxies.set(part, proxy).set(proxy, proxy);
      return proxy;
    };
    const copy = { stored: stored as Value, proxy: watch(root) };
    copies.set(key, copy);
    return copy.proxy;
  }

  const has = (key: string | symbol): boolean => typeof key === 'string' && getField(body.props, key) !== undefined;
  // Node's console shows a proxy's target, so the target says how to show the real thing.
  const target = { [Symbol.for('nodejs.util.inspect.custom')]: () => crossing.toHost(visibleProps(body)) };
  return new Proxy<Record<string, unknown>>(target, {
    get: (_, key) => (has(key) ? read(key) : Reflect.get({}, key)),
    set: (_, key, value) => (write(String(key), value), true),
    deleteProperty: (_, key) => (write(String(key), undefined), true),
    has: (_, key) => has(key),
    ownKeys: () => Object.keys(visibleProps(body)),
    getOwnPropertyDescriptor: (_, key) =>
      has(key) ? { value: read(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
}
