import type { Declaration } from '../../../../shared/declaration.ts';
import { Style } from './conventions.ts';
import { type Actor, type Actors, handleOf } from './actors.ts';
import { type Body, invoke } from './calling.ts';
import type { Commands } from './commands.ts';
import type { Driver } from './driver.ts';
import type { Faults } from './faults.ts';
import type { Modules } from './modules.ts';
import type { Props } from './props.ts';
import type { Names, Realms } from './realms.ts';
import type { Twins } from './twins.ts';

/** A ComponentLaunch, as it arrives. */
export interface Launch {
  readonly names: readonly string[];
  readonly reloaded: boolean;
  readonly states: Names;
  readonly original?: Actor;
}

interface Parts {
  readonly actors: Actors;
  readonly commands: Commands;
  readonly driver: Driver;
  readonly faults: Faults;
  readonly modules: Modules;
  readonly props: Props;
  readonly realms: Realms;
  readonly twins: Twins;
}

const fixed = (value: unknown): PropertyDescriptor => ({ value, configurable: true, writable: true });

/** Plain data in an exported object is a default, and each instance gets a copy of its own. */
function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
}

const dataOf = (object: unknown): [string, unknown][] =>
  Object.entries(Object.getOwnPropertyDescriptors(object)).map(([key, { value }]) => [key, value]);

/** Calls a method, if the instance has it. */
function* call(instance: Names | undefined, method: string, ...args: unknown[]): Body {
  return typeof instance?.[method] === 'function' ? yield* invoke(instance[method], args, instance) : undefined;
}

/** Components: instances of a module's default export, whose declared properties the worker holds. */
export class Components {
  constructor(private readonly parts: Parts) {}

  /** The types that scripts add methods to. */
  get registry(): Record<string, Names> {
    return (this.parts.realms.current.registry ??= Object.assign(Object.create(null) as object, { Actor: {} }));
  }

  /** In the same realm this is the instance itself. From elsewhere it stands in for it. */
  find(actor: Actor, name: string): Names | undefined {
    const { commands, twins } = this.parts;
    const handle = handleOf(actor);
    const declaration = !actor.removed && commands.give<Declaration | undefined>('$component', handle, name);
    if (!declaration) return undefined;
    const own = this.instances.get(actor)?.get(name);
    if (own) return own;
    const standIn = this.withProperties(Object.create(this.registry[name] ?? Object.prototype), actor, declaration);
    for (const input of declaration.inputs) {
      const twin = (value: unknown): Body => commands.giving('$input', handle, name, input, value);
      Object.defineProperty(standIn, input, fixed(twins.builtIn('', twin)));
    }
    for (const method of declaration.methods ?? []) {
      const twin = (...args: unknown[]): Body => commands.giving('$call', handle, name, method, ...args);
      Object.defineProperty(standIn, method, fixed(twins.builtIn('', twin)));
    }
    return standIn;
  }

  /** What each of the running actor's components saves. */
  *states(): Body<Names> {
    const states: [string, unknown][] = [];
    for (const [name, instance] of this.instances.get(this.parts.actors.self) ?? [])
      states.push([name, yield* call(instance, 'save')]);
    return Object.fromEntries(states);
  }

  /** Runs an actor's JavaScript components. */
  *attach({ names, reloaded, states, original }: Launch): Body<void> {
    const { actors, commands, driver } = this.parts;
    const actor = actors.self;
    const own = new Map<string, Names>();
    /** The signals that come before `start`. */
    let early: (() => Body)[] | undefined = [];
    const onSignal = (signal: string, twin: (value: unknown) => Body): unknown =>
      commands.give('$onSignal', 0, signal, commands.callback(twin));
    const listen = (signal: string, instance: Names, method: string): unknown =>
      onSignal(signal, function* (value) {
        if (early) early.push(() => call(instance, method, value));
        else yield* call(instance, method, value);
      });
    for (const name of names) {
      const declaration = commands.give<Declaration>('$component', 0, name);
      if (!declaration.language || declaration.language === 'lua') continue;
      const instance = yield* this.create(actor, declaration);
      own.set(name, instance);
      for (const input of declaration.inputs) listen(`${name}.${input}`, instance, input);
      if (instance.collide) listen('collide', instance, 'collide');
    }
    const earlier = this.instances.get(reloaded ? actor : original);
    this.instances.set(actor, own);
    onSignal('remove', () => this.remove(actor, own));

    for (const [name, instance] of own) {
      yield* driver.awaiting(yield* call(instance, 'load', (Object.hasOwn(states, name) && states[name]) || {}));
      const kept = reloaded ? earlier?.get(name) : yield* call(earlier?.get(name), 'copy');
      for (const [key, value] of dataOf(kept ?? {}))
        if (value !== undefined && typeof value !== 'function' && key !== 'actor' && key !== 'declaration')
          instance[key] = value;
    }
    yield* commands.giving('$ready', 0);

    const task = (twin: () => Body): unknown => commands.task(commands.callback(twin));
    for (const instance of own.values()) {
      const update = commands.callback(() => call(instance, 'update', 1 / 60));
      task(() => call(instance, reloaded && instance.reload ? 'reload' : 'start'));
      if (instance.update) commands.start('every', 1 / 60, update);
    }
    commands.task(() => {
      early!.forEach(task);
      early = undefined;
    });
  }

  private get instances(): Map<unknown, Map<string, Names>> {
    return (this.parts.realms.current.instances ??= new Map());
  }

  /** A method that waits does not hold up the next component's. */
  private *remove(actor: Actor, own: Map<string, Names>): Body<void> {
    const { driver } = this.parts;
    for (const instance of own.values()) {
      driver.enter(call(instance, 'remove'), Style.builtIn);
      driver.detach();
      yield 0;
    }
    this.instances.delete(actor);
  }

  private *create(actor: Actor, declaration: Declaration): Body<Names> {
    const { commands, faults, modules } = this.parts;
    const { name, file, inputs } = declaration;
    const [exports, place] = yield* modules.load(file!);
    const made = (exports.default ?? { ...exports }) as Names | (new () => Names);
    const instance = typeof made === 'function' ? new made() : (Object.create(made) as Names);
    for (const [key, value] of typeof made === 'function' ? [] : dataOf(made))
      if (typeof value === 'object') instance[key] = copy(value);
    const missing = inputs.find((input) => typeof instance[input] !== 'function');
    if (missing) throw faults.pin(new Error(`${name} declares the input ${missing}, and has no such method`), place);
    const fire = (output: unknown, value: unknown): void =>
      void commands.give('$fire', handleOf(actor), name, output, value);
    return Object.defineProperties(this.withProperties(instance, actor, declaration), {
      fire: fixed(fire),
      declaration: fixed(declaration),
    });
  }

  private withProperties(object: Names, actor: Actor, { name, properties }: Declaration): Names {
    const held = this.parts.props.propertiesOf(handleOf(actor));
    for (const property of properties) {
      const key = `${name}.${property.name}`;
      Object.defineProperty(object, property.name, {
        get: () => held[key] ?? null,
        set(value: unknown) {
          held[key] = value;
        },
        enumerable: true,
        configurable: true,
      });
    }
    return Object.defineProperty(object, 'actor', fixed(actor));
  }
}
