// A realm's own globals and modules, and the parts of a page's global object that run on stage time.
export default function globals(cue) {
  const { io, host, Op, Slot, functions, raw, hidden } = cue;
  const global = globalThis;
  const nothing = Object.freeze(Object.create(null));

  cue.globals = () => (cue.realm().globals ??= Object.create(null));

  /** The object that holds a free name. */
  cue.holder = (own, name, optional) => {
    if (name in own) return own;
    if (name in functions) return { [name]: functions[name] };
    if (name in global || optional) return optional && !(name in global) ? nothing : global;
    throw new ReferenceError(`${name} is not defined`);
  };

  cue.globalThis = () => {
    const realm = cue.realm();
    return (realm.globalThis ??= new Proxy(cue.globals(), {
      get: (own, name) => (name === 'globalThis' ? realm.globalThis : cue.holder(own, name, true)[name]),
      has: (own, name) => name in own || name in functions || name in global,
    }));
  };

  cue.export = (module, getters) => {
    if (!module) return;
    for (const [name, get] of Object.entries(getters))
      Object.defineProperty(module.exports, name, { get, enumerable: true });
  };
  cue.reexport = (module, from) => {
    const names = Object.keys(from).filter((name) => name !== 'default' && !(name in (module?.exports ?? {})));
    cue.export(module, Object.fromEntries(names.map((name) => [name, () => from[name]])));
  };

  /** Runs a module once per realm. Resolves to its exports, boxed since it may export `then`, and its place. */
  cue.load = async (name, place, importer, wanted) => {
    let key, start;
    try {
      [key, start] = cue.ask(Op.findModule, JSON.stringify(String(name)), place);
    } catch (error) {
      throw cue.errorAt(error.message, io[Slot.place]);
    }
    const modules = (cue.realm().modules ??= new Map());
    let module = modules.get(key);
    if (!module) {
      modules.set(key, (module = { exports: Object.create(null), importer }));
      module.loaded = cue.ask(Op.takeModule)(module);
    }
    let circular = false;
    for (let link = importer; link; link = link.importer) circular ||= link === module;
    if (!circular) await module.loaded;
    const missing = wanted.find((key) => key && !(key in module.exports));
    if (missing) {
      const has = Object.keys(module.exports).join(', ') || 'none';
      throw cue.errorAt(`module '${name}' has no export "${missing}" (it has ${has})`, place);
    }
    return [module.exports, start];
  };
  cue.importer = (place) => (name) => cue.load(name, place, undefined, []).then(([exports]) => exports);

  const timer =
    (command, name) =>
    (fn, ms, ...args) => {
      if (typeof fn !== 'function') throw new TypeError(`${name}: the first argument must be a function`);
      return -raw(command, Number.isFinite(+ms) ? Math.max(0, ms / 1000) : 0, () => fn(...args));
    };
  const clear = (id) => void (Number.isInteger(id) && hidden('$cancel', 0, -id));
  const now = () => raw('time') * 1000;
  const log = (...values) => void raw('print', ...values);

  const NativeDate = Date;
  NativeDate.now = () => Math.round(now());
  NativeDate.prototype.constructor = new Proxy(NativeDate, {
    apply: () => String(new NativeDate(NativeDate.now())),
    construct: (_, args, target) => Reflect.construct(NativeDate, args.length ? args : [NativeDate.now()], target),
  });
  Math.random = () => {
    io[Slot.op] = Op.random;
    host(undefined);
    return io[Slot.value];
  };

  Object.assign(global, {
    Date: NativeDate.prototype.constructor,
    setTimeout: timer('after', 'setTimeout'),
    setInterval: timer('every', 'setInterval'),
    clearTimeout: clear,
    clearInterval: clear,
    queueMicrotask: (fn) => void Promise.resolve().then(() => fn()),
    performance: { now: () => Math.round(now() * 1e6) / 1e6 },
    console: { log, info: log, warn: log, error: log, debug: log },
  });
}
