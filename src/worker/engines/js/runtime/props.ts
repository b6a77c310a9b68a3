// Stand-ins for the objects and arrays in props. A stand-in holds nothing: it reads from the worker, and
// each write becomes an edit there (worker/commands/prop-commands.ts). One that props have lost turns plain.
import type { CommandName } from '../../../../shared/commands.ts';
import type { Fn } from './calling.ts';
import type { Commands } from './commands.ts';
import type { Names, Realms } from './realms.ts';

const { isArray } = Array;
/** The holds of an actor's props, and of its components' properties. */
const PROPS = 0;
const PROPERTIES = -1;

/** How the worker answers for an object or array. `sweep` asks for the stale holds to be released. */
type Held = [hold: number, isList: boolean, id: unknown, sweep?: boolean];

const own = (value: unknown): PropertyDescriptor => ({ value, writable: true, enumerable: true, configurable: true });

/** The handler of one stand-in. */
class Link implements ProxyHandler<Names> {
  readonly target: Names;
  readonly proxy: Names;
  /** What it read when its hold was released. Its `id` may yet regain one. */
  copy: [string, unknown][] | undefined = undefined;
  /** Its target holds all. */
  plain = false;

  constructor(
    private readonly props: Props,
    readonly handle: number,
    readonly root: number,
    public hold: number,
    readonly isList: boolean,
    readonly id?: unknown,
  ) {
    this.target = (isList ? [] : {}) as Names;
    this.proxy = new Proxy(this.target, this);
  }

  get(target: Names, key: string): unknown {
    if (!this.isLive()) return target[key];
    if (this.isList && key === 'length') return this.count;
    if (this.isList && key in target) return this.props.listMethods[key] ?? target[key];
    const value = this.read(key);
    return value === undefined && this.hold > 0 ? target[key] : value;
  }

  has(target: Names, key: string): boolean {
    return (this.isLive() && this.read(key) !== undefined) || (this.hold > 0 && key in target);
  }

  ownKeys(target: Names): (string | symbol)[] {
    if (!this.isLive()) return Reflect.ownKeys(target);
    const keys = this.ask<string[] | number>('$keys');
    const names = isArray(keys) ? keys : Array.from({ length: keys }, (_, index) => String(index));
    return this.isList ? [...new Set([...names, 'length'])] : names;
  }

  getOwnPropertyDescriptor(target: Names, key: string): PropertyDescriptor | undefined {
    if (!this.isLive()) return Reflect.getOwnPropertyDescriptor(target, key);
    const length = Reflect.getOwnPropertyDescriptor(target, key);
    if (length) return { ...length, value: this.count };
    const value = this.read(key);
    return value === undefined ? undefined : own(value);
  }

  set(target: Names, key: string, value: unknown): boolean {
    return this.isLive(true) ? this.write(key, value) : Reflect.set(target, key, value);
  }

  defineProperty(target: Names, key: string, descriptor: PropertyDescriptor): boolean {
    if (!this.isLive(true)) return Reflect.defineProperty(target, key, descriptor);
    return 'value' in descriptor && this.write(key, descriptor.value);
  }

  deleteProperty(target: Names, key: string): boolean {
    return this.isLive(true) ? this.write(key, undefined) : Reflect.deleteProperty(target, key);
  }

  preventExtensions(target: Names): boolean {
    return !this.isLive(true) && Reflect.preventExtensions(target);
  }

  get count(): number {
    return this.ask('$count');
  }

  /** Whether it still reads from the worker. */
  isLive(writing = false): boolean {
    if (this.plain || this.hold <= 0) return !this.plain;
    if (!this.copy) {
      if (!writing || this.ask('$attached')) return true;
      this.props.release(this.handle, this.hold);
    }
    const regained = this.props.commands.give<Held | undefined>('$regain', this.handle, this.root, this.id);
    if (regained) this.props.hold(this, regained[0]);
    else for (const [key, value] of this.copy ?? []) Object.defineProperty(this.target, key, own(value));
    this.copy = undefined;
    this.plain = !regained;
    return !this.plain;
  }

  splice(args: unknown[]): unknown[] {
    const length = this.count;
    const [first = 0, most = 0] = args.slice(0, 2).map((number) => Math.trunc(number as number) || 0);
    const start = first < 0 ? Math.max(0, length + first) : Math.min(first, length);
    const count = Math.max(0, Math.min(args.length === 1 ? length : most, length - start));
    const removed = Array.from({ length: count }, (_, i) => this.read(String(start + i)));
    const added = args.slice(2).flatMap((item) => this.props.written(item));
    if (count || added.length) this.ask('$splice', start, count, ...added);
    return removed;
  }

  private ask<Result>(name: CommandName, ...args: unknown[]): Result {
    return this.props.commands.give(name, this.handle, this.hold, ...args);
  }

  private workerKey(key: string): string | number {
    return this.isList && String(Number(key) >>> 0) === key ? Number(key) : key;
  }

  private read(key: string | symbol): unknown {
    if (typeof key !== 'string') return undefined;
    const { props, handle } = this;
    const answer = this.ask('$item', this.workerKey(key));
    const value = props.wrap(this, answer);
    if (!isArray(answer) || !answer[3]) return value;
    for (const hold of props.commands.give<number[]>('$stale', handle))
      if (hold !== answer[0]) props.release(handle, hold);
    return value;
  }

  private write(key: string | symbol, value: unknown): true {
    if (this.isList && key === 'length') {
      if (value !== Number(value) >>> 0) throw new RangeError('invalid array length');
      if (value > this.count) this.ask('$put', value - 1, null);
      else this.splice([value]);
      return true;
    }
    const at = typeof key === 'symbol' ? undefined : this.workerKey(key);
    this.ask('$put', at, ...this.props.written(value === undefined && typeof at === 'number' ? null : value));
    return true;
  }
}

/** One edit each, where the built-in method would write every item that it shifts. */
const listEdits: Record<string, (link: Link, args: unknown[]) => unknown> = {
  push: (link, items) => (link.splice([Infinity, 0, ...items]), link.count),
  unshift: (link, items) => (link.splice([0, 0, ...items]), link.count),
  pop: (link) => link.splice([-1, 1])[0],
  shift: (link) => link.splice([0, 1])[0],
  splice: (link, args) => link.splice(args),
};

export class Props {
  readonly listMethods = Object.create(null) as Record<string, Fn>;
  private readonly links = new WeakMap<object, Link>();

  constructor(
    readonly commands: Commands,
    private readonly realms: Realms,
  ) {
    const { links } = this;
    for (const [name, edit] of Object.entries(listEdits)) {
      this.listMethods[name] = Object.freeze(function (this: object, ...args: unknown[]) {
        const link = links.get(this);
        return link?.isLive(true) ? edit(link, args) : Reflect.apply(Reflect.get([], name) as Fn, this, args);
      });
    }
  }

  of(handle: number): Names {
    return new Link(this, handle, PROPS, PROPS, false).proxy;
  }

  propertiesOf(handle: number): Names {
    return new Link(this, handle, PROPERTIES, PROPERTIES, false).proxy;
  }

  /** What a script gets for an answer of the worker's. */
  wrap({ handle, root }: Link, answer: unknown): unknown {
    if (!isArray(answer)) return answer;
    const [hold, isList, id] = answer as Held;
    let link = this.holders.get(hold)?.find((each) => each.isList === isList);
    if (!link) {
      link = new Link(this, handle, root, hold, isList, id);
      this.links.set(link.proxy, link);
      this.hold(link, hold);
    }
    return link.proxy;
  }

  hold(link: Link, hold: number): void {
    link.hold = hold;
    this.holders.set(hold, [...(this.holders.get(hold) ?? []), link]);
  }

  /** Gives the stand-ins of a hold, and of all within it, a copy of what they read. */
  release(handle: number, hold: number): void {
    const links = this.holders.get(hold);
    if (links) {
      const items = Object.entries(this.commands.give<Names>('$items', handle, hold));
      const copy = items.map(([key, answer]): [string, unknown] => {
        const value = this.wrap(links[0], answer);
        if (isArray(answer)) this.release(handle, (answer as Held)[0]);
        return [key, value];
      });
      for (const link of links) link.copy = copy;
      this.holders.delete(hold);
    }
    this.commands.give('$release', handle, hold);
  }

  /** A value as the two arguments that write it. The worker has the content of a stand-in already. */
  written(value: unknown): [unknown, number | undefined] {
    const link = this.links.get(value as object);
    return link?.isLive() ? [undefined, link.hold] : [value, undefined];
  }

  /** By hold: the links that read by it. There are several if one has regained it, or a list has become a record. */
  private get holders(): Map<number, Link[]> {
    return (this.realms.current.holders ??= new Map()) as Map<number, Link[]>;
  }
}
