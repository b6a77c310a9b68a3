import { Branch, type Item, type Key, valueOf } from '../../shared/props/branch.ts';
import { EditPlanner, locate, type Written } from '../../shared/props/edit-planner.ts';
import type { Edit } from '../../shared/props/prop-tree.ts';
import type { Limits } from '../../shared/values/limits.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { setField } from '../../shared/values/values.ts';
import type { Body } from '../world/body.ts';
import type { World } from '../world/world.ts';
import type { Crossing } from './crossing.ts';

type Container = Record<string, unknown>;

/** What is behind one of the host's proxies. Once its branch has left the props, it becomes `plain`: just its target. */
interface StandIn {
  readonly body: Body;
  readonly id: number;
  branch: Branch;
  readonly target: Container;
  readonly proxy: Container;
  plain: boolean;
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const isIndex = (key: string): boolean => /^(0|[1-9]\d*)$/.test(key);

/** Shows actors' props to the host as ordinary objects and arrays, and turns each change to those into edits. */
export class HostProps {
  private readonly planner: EditPlanner;
  private readonly byBranch = new WeakMap<Branch, StandIn>();
  private readonly byProxy = new WeakMap<object, StandIn>();

  constructor(
    private readonly world: World,
    private readonly crossing: Crossing,
    limits: Limits,
  ) {
    this.planner = new EditPlanner(limits, (count) => world.claimBranchIds(count));
  }

  of(body: Body): Container {
    return this.show(body, body.tree('props').root) as Container;
  }

  private show(body: Body, item: Item): unknown {
    if (!(item instanceof Branch)) return this.crossing.toHost(item);
    const known = this.byBranch.get(item);
    if (known?.id === item.id && !known.plain && Array.isArray(known.target) === item.isList) return known.proxy;
    const target = (item.isList ? [] : {}) as Container;
    const find = (): StandIn => standIn;
    const standIn: StandIn = {
      body,
      id: item.id,
      branch: item,
      target,
      proxy: new Proxy(target, this.traps(find)),
      plain: false,
    };
    // Node's console shows a proxy's target, so the target says how to show the real thing.
    const inspect = (): unknown => this.crossing.toHost(valueOf(standIn.branch));
    Object.defineProperty(target, INSPECT, { value: inspect, configurable: true });
    this.byBranch.set(item, standIn);
    this.byProxy.set(standIn.proxy, standIn);
    return standIn.proxy;
  }

  /** The branch to read, unless the stand-in is plain. For writing, one that has left the props makes it so. */
  private branchOf(standIn: StandIn, writing = false): Branch | undefined {
    if (standIn.plain) return undefined;
    const found = standIn.body.tree('props').branch(standIn.id);
    if (found && found !== standIn.branch) this.byBranch.set((standIn.branch = found), standIn);
    if (found || !writing) return standIn.branch;
    const items = standIn.branch.map((item) => this.show(standIn.body, item));
    for (const [key, item] of Object.entries(items)) setField(standIn.target, key, item);
    Reflect.deleteProperty(standIn.target, INSPECT);
    standIn.plain = true;
    return undefined;
  }

  private traps(find: () => StandIn): ProxyHandler<Container> {
    const itemAt = (branch: Branch, key: string | symbol): Item =>
      typeof key === 'string' ? branch.get(keyIn(branch, key)) : undefined;
    const write = (key: string | symbol, value: unknown, otherwise: () => boolean): boolean => {
      const branch = this.branchOf(find(), true);
      if (!branch) return otherwise();
      if (key === 'length' && branch.isList) this.setLength(find(), branch, value as number);
      else this.assign(find(), branch, keyIn(branch, String(key)), value);
      return true;
    };
    return {
      get: (target, key) => {
        const branch = this.branchOf(find());
        if (!branch) return Reflect.get(target, key);
        const item = itemAt(branch, key);
        if (item !== undefined) return this.show(find().body, item);
        if (!branch.isList || !Array.isArray(target)) return Reflect.get(target, key);
        return key === 'length' ? branch.length : (this.listMethod(find(), key) ?? Reflect.get(target, key));
      },
      has: (target, key) => {
        const branch = this.branchOf(find());
        return (!!branch && itemAt(branch, key) !== undefined) || key in target;
      },
      ownKeys: (target) => {
        const keys = this.branchOf(find())?.map(() => true);
        return keys ? [...Object.keys(keys), ...(Array.isArray(target) ? ['length'] : [])] : Reflect.ownKeys(target);
      },
      getOwnPropertyDescriptor: (target, key) => {
        const branch = this.branchOf(find());
        const own = Reflect.getOwnPropertyDescriptor(target, key);
        if (!branch) return own;
        if (own) return key === 'length' ? { ...own, value: branch.isList ? branch.length : 0 } : own;
        const item = itemAt(branch, key);
        if (item === undefined) return undefined;
        return { value: this.show(find().body, item), writable: true, enumerable: true, configurable: true };
      },
      set: (target, key, value) => write(key, value, () => Reflect.set(target, key, value)),
      defineProperty: (target, key, { value }) => write(key, value, () => Reflect.set(target, key, value)),
      deleteProperty: (target, key) => write(key, undefined, () => Reflect.deleteProperty(target, key)),
    };
  }

  /** The methods that would otherwise write every item that they shift. */
  private listMethod(standIn: StandIn, name: string | symbol): unknown {
    const splice = (...args: unknown[]): unknown[] => this.splice(standIn, args);
    const length = (): number => standIn.proxy.length as number;
    switch (name) {
      case 'push':
        return (...items: unknown[]) => (splice(length(), 0, ...items), length());
      case 'unshift':
        return (...items: unknown[]) => (splice(0, 0, ...items), length());
      case 'pop':
        return () => splice(-1, 1)[0];
      case 'shift':
        return () => splice(0, 1)[0];
      default:
        return name === 'splice' ? splice : undefined;
    }
  }

  private splice(standIn: StandIn, args: unknown[]): unknown[] {
    const list = this.branchOf(standIn, true);
    if (!list) return Reflect.apply(Array.prototype.splice, standIn.target, args) as unknown[];
    const { length } = list;
    const [first, most] = args.slice(0, 2).map((number) => Math.trunc(Number(number)) || 0);
    const start = first < 0 ? Math.max(0, length + first) : Math.min(first ?? 0, length);
    const count = Math.max(0, Math.min(args.length === 1 ? length : (most ?? 0), length - start));
    const removed = Array.from({ length: count }, (_, i) => this.show(standIn.body, list.get(start + i)));
    const values = args.slice(2);
    const added = values.map((value) => this.written(list, start, value));
    const tree = standIn.body.tree('props');
    this.commit(
      standIn,
      this.planner.splice(list, start, count, added, ({ id }) => !tree.branch(id)),
      values,
    );
    return removed;
  }

  private setLength(standIn: StandIn, list: Branch, length: number): void {
    if (!Number.isInteger(length) || length < 0)
      throw new Mistake(`props.${locate(list, 0).name}: invalid array length`);
    if (length > list.length) this.assign(standIn, list, length - 1, null);
    else this.splice(standIn, [length]);
  }

  private assign(standIn: StandIn, branch: Branch, key: Key, value: unknown): void {
    const given = value === undefined && typeof key === 'number' ? null : value;
    this.commit(standIn, this.planner.assign(branch, key, this.written(branch, key, given)), [value]);
  }

  private written(branch: Branch, key: Key, value: unknown): Written {
    const source = this.byProxy.get(value as object);
    const isSibling = source && this.branchOf(source)?.parent === branch;
    return isSibling ? source.branch : this.crossing.fromHost(`props.${locate(branch, key).name}`, value);
  }

  private commit({ body }: StandIn, edits: readonly Edit[], values: readonly unknown[]): void {
    for (const edit of edits) this.world.edit(body, 'props', edit);
    // An item that has moved within its list keeps its proxy, for `indexOf` to find.
    for (const value of values) {
      const source = this.byProxy.get(value as object);
      if (source) this.branchOf(source);
    }
  }
}

const keyIn = (branch: Branch, key: string): Key => (branch.isList && isIndex(key) ? Number(key) : key);
