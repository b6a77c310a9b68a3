// Actor handles, and the commands as functions.
export default function actors(cue) {
  const { io, Op, Slot, call, fields } = cue;
  /** Name to command. A host's definition replaces the entry. */
  const table = (cue.table = Object.create(null));
  const methods = (cue.methods = Object.create(null));
  const functions = (cue.functions = Object.create(null));
  const hidden = (cue.hidden = (name, target, ...args) => call(table[name], target, args));

  const secret = Symbol('actor');
  class Actor {
    #handle;
    constructor(key, handle) {
      if (key !== secret) throw new TypeError('use spawn(...) to make an actor');
      this.#handle = handle;
      Object.freeze(this);
    }
    static {
      cue.handleOf = (value) => (typeof value === 'object' && value !== null && #handle in value ? value.#handle : 0);
    }
    get props() {
      return cue.propsOf(this.#handle);
    }
    toString() {
      return this.name;
    }
    toJSON() {
      return this.name;
    }
  }
  const { handleOf } = cue;
  const assign = (actor, key, value) => (hidden('$set', handleOf(actor), String(key), value), true);

  fields.forEach((field, index) => {
    const args = [index];
    const own = Object.getOwnPropertyDescriptor(Actor.prototype, field)?.get;
    Object.defineProperty(Actor.prototype, field, {
      get:
        own ??
        function () {
          const value = call(table.$get, handleOf(this), args);
          return typeof value === 'object' ? cue.fieldCopy(field, value) : value;
        },
      set(value) {
        assign(this, field, value);
      },
    });
  });
  // Commands are looked up behind the prototype, which is frozen before the host defines its own.
  const behind = {
    get: (base, key) => methods[key] ?? (key in base ? base[key] : cue.realm().registry?.Actor?.[key]),
    set: (_, key, value, actor) => assign(actor, key, value),
  };
  Object.setPrototypeOf(Actor.prototype, new Proxy(Object.freeze({}), behind));
  cue.shared.push(Actor);

  // Handles must compare equal, so each is made once, and dropped when the worker forgets its actor.
  const handles = new Map();
  cue.actorWith = (handle) => {
    let actor = handles.get(handle);
    if (!actor) handles.set(handle, (actor = new Actor(secret, handle)));
    return actor;
  };
  cue.entries.forget = () => void handles.delete(io[Slot.target]);
  Object.defineProperty(globalThis, 'self', { get: () => cue.actorWith(cue.ask(Op.self)) });

  const cancellable = (id) => ({ cancel: () => void hidden('$cancel', 0, id) });
  const starter =
    (raw) =>
    (...args) =>
      cancellable(raw(...args));

  /** Runs `fn`, and then `done` with what came of it. */
  function settled(fn, done) {
    let result;
    try {
      result = cue.invoke(fn, []);
    } catch (error) {
      return done(false, error);
    }
    if (result instanceof cue.NativePromise)
      cue.then(
        result,
        (value) => done(true, value),
        (error) => done(false, error),
      );
    else done(true, result);
  }

  const together =
    (decisive) =>
    (raw) =>
    (...fns) => {
      const outcomes = [];
      const job = (fn, i) => (id) =>
        settled(fn, (ok, value) => {
          outcomes[i] = { ok, value };
          hidden('$finish', 0, id, decisive || !ok);
        });
      const ended = raw(...fns.map((fn, i) => (typeof fn === 'function' ? job(fn, i) : fn)));
      const result = cue.then(cue.NativePromise.resolve(ended), (last) => {
        if (outcomes[last]?.ok === false) throw outcomes[last].value;
        return decisive ? outcomes[last].value : outcomes.map(({ value }) => value);
      });
      return cue.markWait(cue.watch(result));
    };

  const wrappers = {
    __proto__: null,
    after: starter,
    every: starter,
    on: starter,
    all: together(false),
    race: together(true),
    task:
      (raw) =>
      (fn, ...rest) => {
        const job = (id) => settled(fn, (ok, value) => (ok ? hidden('$finish', 0, id, false) : cue.fail(value)));
        return cancellable(raw(typeof fn === 'function' ? job : fn, ...rest));
      },
  };

  cue.define = (command) => {
    const { name } = command;
    table[name] = command;
    if (command.hidden || functions[name]) return;
    const raw = { [name]: (...args) => call(table[name], 0, args) }[name];
    functions[name] = Object.freeze(command.kind === 'task' && wrappers[name] ? wrappers[name](raw) : raw);
    if (command.kind === 'task') return;
    const { [name]: method } = {
      [name](...args) {
        if (!handleOf(this)) throw new TypeError(`${name}: call it on an actor, as in actor.${name}(…)`);
        return call(table[name], handleOf(this), args);
      },
    };
    methods[name] = Object.freeze(method);
  };
  cue.entries.define = (text) => cue.define(JSON.parse(text));
  cue.builtIns.forEach(cue.define);
  Object.assign(globalThis, functions);
  cue.raw = (name, ...args) => call(table[name], 0, args);
}
