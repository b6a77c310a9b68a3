// Components: instances of a module's default export, whose declared properties the worker
// holds. Also the registry of types, and the answers to the host's questions.
export default function components(cue) {
  const { hidden, functions, handleOf, invoke } = cue;
  const instances = () => (cue.realm().instances ??= new Map());
  const registry = () => (cue.realm().registry ??= Object.assign(Object.create(null), { Actor: {} }));
  const fixed = (value) => ({ value, configurable: true, writable: true });

  function withProperties(object, actor, { name, properties }) {
    const held = cue.propertiesOf(handleOf(actor));
    for (const property of properties) {
      const key = `${name}.${property.name}`;
      Object.defineProperty(object, property.name, {
        get: () => held[key] ?? null,
        set(value) {
          held[key] = value;
        },
        enumerable: true,
        configurable: true,
      });
    }
    return Object.defineProperty(object, 'actor', fixed(actor));
  }

  /** In the same realm this is the instance itself. From elsewhere it stands in for it. */
  function componentOf(actor, name) {
    const handle = handleOf(actor);
    const declaration = !actor.removed && hidden('$component', handle, name);
    if (!declaration) return undefined;
    const own = instances().get(actor)?.get(name);
    if (own) return own;
    const standIn = withProperties(Object.create(registry()[name] ?? Object.prototype), actor, declaration);
    const offer = (key, fn) => Object.defineProperty(standIn, key, fixed(fn));
    for (const input of declaration.inputs) offer(input, (value) => void hidden('$input', handle, name, input, value));
    for (const method of declaration.methods ?? [])
      offer(method, (...args) => hidden('$call', handle, name, method, ...args));
    return standIn;
  }

  cue.methods.component = Object.freeze(function component(name) {
    return componentOf(this, name);
  });
  Object.defineProperty(globalThis, '_R', { get: registry });
  Object.assign(globalThis, {
    component: (functions.component = (name) => componentOf(self, name)),
    GetMeta: (name) => (registry()[name] ??= {}),
    isValid: (value) => !!handleOf(value) && !value.removed,
  });

  /** Plain data in an exported object is a default, and each instance gets a copy of its own. */
  function copy(value) {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
  }

  async function create(actor, declaration) {
    const { name, file, inputs } = declaration;
    const [exports, place] = await cue.load(file, 0, undefined, []);
    const made = exports.default ?? { ...exports };
    const instance = typeof made === 'function' ? new made() : Object.create(made);
    for (const [key, { value }] of typeof made === 'function'
      ? []
      : Object.entries(Object.getOwnPropertyDescriptors(made))) {
      if (typeof value === 'object') instance[key] = copy(value);
    }
    const missing = inputs.find((input) => typeof instance[input] !== 'function');
    if (missing) throw cue.errorAt(`${name} declares the input ${missing}, and has no such method`, place);
    const fire = (output, value) => void hidden('$fire', handleOf(actor), name, output, value);
    return Object.defineProperties(withProperties(instance, actor, declaration), {
      fire: fixed(fire),
      declaration: fixed(declaration),
    });
  }

  const call = (instance, method, ...args) =>
    typeof instance[method] === 'function' ? invoke(instance[method].bind(instance), args) : undefined;

  /** Runs an actor's JavaScript components. The second argument is a ComponentLaunch. */
  async function attach(preludes, { names, reloaded, states, original }) {
    const actor = self;
    const own = new Map();
    let early = [];
    const listen = (signal, instance, method) =>
      hidden('$onSignal', 0, signal, (value) =>
        early ? early.push(() => call(instance, method, value)) : call(instance, method, value),
      );
    for (const name of preludes) await cue.load(name, 0, undefined, []);
    for (const name of names) {
      const declaration = hidden('$component', 0, name);
      if (declaration.language !== 'js') continue;
      const instance = await create(actor, declaration);
      own.set(name, instance);
      for (const input of declaration.inputs) listen(`${name}.${input}`, instance, input);
      if (instance.collide) listen('collide', instance, 'collide');
    }
    const before = reloaded ? instances().get(actor) : undefined;
    const originals = reloaded ? undefined : instances().get(original);
    instances().set(actor, own);
    hidden('$onSignal', 0, 'remove', () => {
      for (const instance of own.values()) call(instance, 'remove');
      instances().delete(actor);
    });

    for (const [name, instance] of own) {
      await call(instance, 'load', (Object.hasOwn(states, name) && states[name]) || {});
      const kept = before?.get(name) ?? (originals?.has(name) ? call(originals.get(name), 'copy') : undefined);
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(kept ?? {}))) {
        if (value !== undefined && typeof value !== 'function' && key !== 'actor' && key !== 'declaration')
          instance[key] = value;
      }
    }
    await hidden('$ready', 0);

    for (const instance of own.values()) {
      functions.task(() => call(instance, reloaded && instance.reload ? 'reload' : 'start'));
      if (instance.update) functions.every(1 / 60, () => call(instance, 'update', 1 / 60));
    }
    functions.task(() => {
      for (const deliver of early) functions.task(deliver);
      early = undefined;
    });
  }

  /** An evaluated text sees a script's top-level names as well as its globals, and for the debugger `locals` too. */
  function globalsWithScopes(locals) {
    const { scopes = [] } = cue.realm();
    const scopeOf = (name) => scopes.findLast(([names]) => names.includes(` ${String(name)} `))?.[1];
    return new Proxy(cue.globals(), {
      has: (own, name) => locals.has(name) || !!scopeOf(name) || name in own,
      get: (own, name) => (locals.has(name) ? locals.get(name) : scopeOf(name) ? scopeOf(name)(name) : own[name]),
      set: (own, name, value) => (scopeOf(name) ? scopeOf(name)(name, true, value) : (own[name] = value), true),
    });
  }
  cue.scope = (names, access) => {
    const realm = cue.realm();
    realm.scopes = [...(realm.scopes ?? []).slice(-7), [names, access]];
  };

  const queries = {
    state: async () =>
      Object.fromEntries([...(instances().get(self) ?? [])].map(([name, instance]) => [name, call(instance, 'save')])),
    evaluate: (source, id) =>
      cue.ask(
        cue.Op.compile,
        JSON.stringify(source),
      )({ globals: globalsWithScopes(id ? new Map() : cue.stoppedLocals()), exports: {} }),
  };

  cue.attach = (args) => void cue.then(attach(...args), undefined, cue.fail);

  /** Answers a question of the host's. A value that cannot cross is answered as text. */
  cue.query = ([id, kind, text]) => {
    const refuse = (error) => hidden('$reply', 0, id, false, cue.show(error));
    const reply = (value) => {
      try {
        hidden('$reply', 0, id, true, value);
      } catch (error) {
        if (kind === 'state') refuse(error);
        else hidden('$reply', 0, id, true, cue.show(value));
      }
    };
    cue.then((async () => queries[kind](text, id))(), reply, refuse);
  };
}
