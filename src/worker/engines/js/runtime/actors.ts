import type { Fn } from './calling.ts';
import type { Commands } from './commands.ts';
import type { Port, Row } from './port.ts';
import type { Props } from './props.ts';
import type { Realms } from './realms.ts';

const MAKING = Symbol('making');

/** A script's handle on an actor. `Actors` gives it its fields and methods. */
class Actor {
  readonly #handle: number;
  declare readonly name: string;
  declare readonly removed: boolean;

  constructor(key: symbol, handle: number) {
    if (key !== MAKING) throw new TypeError('use spawn(...) to make an actor');
    this.#handle = handle;
    Object.freeze(this);
  }

  /** The worker's number for a value, or 0 if it is not an actor. */
  static handleOf(this: void, value: unknown): number {
    return typeof value === 'object' && value !== null && #handle in value ? value.#handle : 0;
  }

  static getter(this: void, read: Port['field'], index: number): () => unknown {
    return function (this: Actor) {
      return read(this.#handle, index);
    };
  }

  toString(): string {
    return this.name;
  }

  toJSON(): string {
    return this.name;
  }
}

export type { Actor };
export const { handleOf } = Actor;

/** The handles. Two for one actor must be equal, so each is made once, and dropped when the worker forgets its actor. */
export class Actors {
  readonly kind = Actor;
  /** The methods for the host's commands, which come after the prototype has been frozen. */
  private readonly lateMethods = Object.create(null) as Record<string, Fn>;
  /** QuickJS reads an object by number far faster than a Map. */
  private readonly handles = Object.create(null) as Record<number, Actor | undefined>;

  constructor(
    private readonly port: Port,
    private readonly commands: Commands,
    private readonly realms: Realms,
    private readonly replaceableMembers: readonly string[],
  ) {
    Object.defineProperty(Actor, 'name', { value: 'Actor' });
    const behind: ProxyHandler<object> = {
      get: (base, key: string) =>
        this.lateMethods[key] ?? (key in base ? Reflect.get(base, key) : realms.current.registry?.Actor?.[key]),
      set: (_, key, value, actor) => this.assign(actor, key, value),
    };
    Object.setPrototypeOf(Actor.prototype, new Proxy(Object.freeze({}), behind));
  }

  get self(): Actor {
    return this.with(this.port.self());
  }

  with(handle: number): Actor {
    return (this.handles[handle] ??= new Actor(MAKING, handle));
  }

  forget(handle: number): void {
    delete this.handles[handle];
  }

  addFields(fields: readonly string[], props: Props): void {
    const { field } = this.port;
    const special: Record<string, Port['field']> = {
      props: (handle) => props.of(handle),
      tags: (handle, index) => this.watched('tags', field(handle, index) as object),
    };
    fields.forEach((name, index) => this.add(name, Actor.getter(special[name] ?? field, index)));
  }

  /** Makes a command a method. */
  addCommand({ name, kind }: Row): void {
    if (kind === 'task') return;
    const targetOf = (self: unknown): number => {
      const handle = handleOf(self);
      if (!handle) throw new TypeError(`${name}: call it on an actor, as in actor.${name}(…)`);
      return handle;
    };
    this.addMethod(name, this.commands.create(name, targetOf));
  }

  addMethod(name: string, method: Fn): void {
    Object.freeze(method);
    if (Object.isFrozen(Actor.prototype)) this.lateMethods[name] = method;
    else this.add(name, () => method);
  }

  private add(key: string, get: () => unknown): void {
    const assign = (actor: Actor, value: unknown): boolean => this.assign(actor, key, value);
    const { realms } = this;
    function replaceable(this: Actor): unknown {
      return realms.current.registry?.Actor?.[key] ?? get.call(this);
    }
    Object.defineProperty(Actor.prototype, key, {
      get: this.replaceableMembers.includes(key) ? replaceable : get,
      set(this: Actor, value: unknown) {
        assign(this, value);
      },
      configurable: true,
    });
  }

  private assign(actor: unknown, key: string | symbol, value: unknown): true {
    this.commands.give('$set', handleOf(actor), String(key), value);
    return true;
  }

  /** The list that is read from `tags` is a copy, so a script that changes it is warned. */
  private watched(field: string, list: object): object {
    let warned = false;
    const warn = (done: boolean): boolean => {
      if (!warned) this.commands.give('$warn', 0, `this changes a copy of the actor's ${field}, and not the actor`);
      warned = true;
      return done;
    };
    return new Proxy(list, {
      set: (_, key, value) => warn(Reflect.set(list, key, value)),
      deleteProperty: (_, key) => warn(Reflect.deleteProperty(list, key)),
    });
  }
}
