import { Meter, type Value } from '../../../shared/values/values.ts';
import type { Host } from '../engine.ts';
import { decode, encode, Kind, Slot } from './js-protocol.ts';
import type { Pointer, QuickJs } from './quickjs.ts';

/** The worker's end of the line to the VM: the slots that both can read, and the values that cross by them. */
export class JsLine {
  constructor(
    private readonly vm: QuickJs,
    private readonly host: Host,
    /** Where the slots start in the heap. */
    private readonly io: number,
  ) {}

  get(slot: number): number {
    return this.vm.heap[this.io + slot];
  }

  set(slot: number, value: number): void {
    this.vm.heap[this.io + slot] = value;
  }

  /** Returns the function that puts back a call which is under way. */
  save(): () => void {
    const saved = this.vm.heap.slice(this.io, this.io + Slot.unsettled);
    return () => this.vm.heap.set(saved, this.io);
  }

  /** Leaves a value in the slots. Returns the text that goes with it, or 0. */
  offer(value: Value): Pointer {
    if (value !== undefined && typeof value !== 'number' && typeof value !== 'boolean') {
      this.set(Slot.kind, Kind.json);
      return this.vm.string(JSON.stringify(encode(value, this.host)));
    }
    this.set(Slot.kind, value === undefined ? Kind.undefined : typeof value === 'number' ? Kind.number : Kind.boolean);
    this.set(Slot.value, value === undefined ? 0 : Number(value));
    return 0;
  }

  /** Offers a message for the VM to throw. */
  refuse(message: string): Pointer {
    const text = this.offer(message);
    this.set(Slot.kind, Kind.mistake);
    return text;
  }

  /** Offers the end of a wait. If it `failed`, the value is the message. */
  offerResult(failed: boolean, value: Value): Pointer {
    return failed ? this.refuse(value as string) : this.offer(value);
  }

  /** A command's arguments: `count` numbers in the slots or, if that is below 0, what `text` holds. */
  readArguments(count: number, text: Pointer): unknown[] {
    const { host } = this;
    if (count < 0) {
      const parts = JSON.parse(this.vm.text(text)) as unknown[];
      return parts.map((part) => decode(part, host, new Meter(host.limits)));
    }
    const args: unknown[] = [];
    for (let i = 0; i < count; i++) args.push(this.get(Slot.arguments + i));
    return args;
  }
}
