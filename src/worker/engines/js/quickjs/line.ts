import { Meter, type Value } from '../../../../shared/values/values.ts';
import type { ActorList, Host } from '../../engine.ts';
import { decode, encode } from './codec.ts';
import type { Helpers } from './protocol.ts';
import { type Address, MOST_OPERANDS, type Pointer, type QuickJs } from './quickjs.ts';

/**
 * Carries values into and out of QuickJS. Its interpreter takes several nanoseconds for each instruction,
 * so numbers, names and actors cross without running any. Every method throws `Thrown` if the VM does.
 */
export class Line {
  private readonly helpers: Record<keyof Helpers, Pointer>;
  /** By handle. The runtime keeps each alive until it is told to forget it. */
  private readonly actors = new Map<number, Address>();

  constructor(
    private readonly vm: QuickJs,
    private readonly host: Host,
    table: Pointer,
  ) {
    const names = ['encode', 'decode', 'refuse', 'list', 'actor', 'stringify'] as const;
    this.helpers = Object.fromEntries(names.map((name) => [name, vm.get(table, name)])) as Line['helpers'];
  }

  /** Makes a value in the VM, which the caller then owns. */
  make(value: Value): Pointer {
    const { vm } = this;
    if (value === undefined) return 0;
    if (typeof value === 'number') return vm.number(value);
    if (typeof value === 'boolean') return vm.copy(value ? vm.true : vm.false);
    return this.helpWith('decode', vm.string(JSON.stringify(encode(value, this.host))));
  }

  makeList({ handles }: ActorList): Pointer {
    if (handles.length > MOST_OPERANDS) return this.make(handles.map((handle) => this.host.actorOf(handle)));
    // Making an actor uses the operands too.
    const addresses = handles.map((handle) => this.actors.get(handle) ?? this.makeActor(handle));
    for (let i = 0; i < addresses.length; i++) this.vm.passObject(i, addresses[i]);
    return this.vm.call(this.helpers.list, addresses.length);
  }

  forget(handle: number): void {
    this.actors.delete(handle);
  }

  refuse(message: string): Pointer {
    return this.helpWith('refuse', this.make(message));
  }

  /** Reads plain data of the runtime's own. */
  read(value: Pointer): unknown {
    const { vm } = this;
    if (vm.isNumber(value)) return vm.toNumber(value);
    vm.pass(0, value);
    const text = vm.take(this.vm.call(this.helpers.stringify, 1));
    return text === 'undefined' ? undefined : JSON.parse(text);
  }

  /** Reads the list of a command's arguments, which may run the script's own code. */
  readArguments(list: Pointer, isTask: boolean): unknown[] {
    const { vm, host } = this;
    const plain = vm.plainItemsOf(list);
    if (plain?.every((item) => typeof item === 'number' || item.length <= host.limits.valueSize)) return plain;
    vm.pass(0, list);
    vm.pass(1, isTask ? vm.true : vm.false);
    const parts = JSON.parse(vm.take(this.vm.call(this.helpers.encode, 2))) as unknown[];
    // A large value takes long to cross, and few steps.
    host.heartbeat();
    return parts.map((part) => decode(part, host, new Meter(host.limits)));
  }

  private makeActor(handle: number): Address {
    const actor = this.helpWith('actor', this.vm.number(handle));
    const address = this.vm.addressOf(actor);
    this.vm.free(actor);
    this.actors.set(handle, address);
    return address;
  }

  /** It frees the argument. */
  private helpWith(name: keyof Helpers, argument: Pointer): Pointer {
    this.vm.pass(0, argument);
    try {
      return this.vm.call(this.helpers[name], 1);
    } finally {
      this.vm.free(argument);
    }
  }
}
