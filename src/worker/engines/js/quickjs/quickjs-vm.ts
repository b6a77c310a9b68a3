import { Mistake } from '../../../../shared/values/mistake.ts';
import { Meter, type Value } from '../../../../shared/values/values.ts';
import type { Host } from '../../engine.ts';
import { Wait } from '../../wait.ts';
import type { ShownCall } from '../runtime/port.ts';
import type { Entry } from '../runtime/runtime.ts';
import { type Holdings, type Requests, runtimeSettings, type Vm } from '../vm.ts';
import { decode, encode } from './codec.ts';
// oxlint-disable-next-line import/default
import inside from './inside.ts?bundled';
import { Memory } from './memory.ts';
import * as line from './protocol.ts';
import { type Listener, type Pointer, QuickJs } from './quickjs.ts';
import type { Installed, StartImage } from './start-image.ts';

/** QuickJS shares the worker's stack, and has room for about 500 calls. */
const SHALLOW = 100;
/**
 * QuickJS polls once in 10,000 calls, loop passes or steps of a regular expression. Code that nothing else
 * counts may take this many polls.
 */
const MOST_POLLS = 20_000;

function install(vm: QuickJs, settings: string): Installed {
  const [buffer, io] = vm.sharedBuffer(line.ARGUMENTS + line.MOST_ARGUMENTS);
  const installer = vm.evaluate(
    `(buffer)=>(host)=>{"use strict";${inside};return worker.install(buffer,host,${JSON.stringify(settings)})}`,
    'stagecue',
  );
  if (typeof installer !== 'number') throw new Error(`${installer.message}\n${installer.stack}`);
  const table = vm.call(vm.call(installer, buffer), vm.hostFunction());
  if (!table) throw new Error('the JavaScript runtime did not start');
  return { table, io };
}

/** Runs scripts in QuickJS. This is the worker's end of the line to inside.ts. */
export class QuickJsVm implements Vm, Listener {
  readonly lineEnd = /\n/g;
  private vm!: QuickJs;
  private memory!: Memory;
  /** Where the slots start in the heap. */
  private io = 0;
  private table: Pointer = 0;
  private readonly entries = new Map<string, Pointer>();
  private resumer: Pointer = 0;
  private running = false;
  private stopped = false;
  private locating = false;
  private polls = 0;
  private lastTask = 0;
  /** Numbers are used again, so that the runtime can keep its tasks in a dense array. */
  private readonly freeTasks: number[] = [];

  private constructor(
    private readonly host: Host,
    private readonly requests: Requests,
  ) {}

  static async create(host: Host, requests: Requests, image: StartImage): Promise<QuickJsVm> {
    const made = new QuickJsVm(host, requests);
    made.start(await QuickJs.load(await image.module, made), image);
    return made;
  }

  load(program: number, code: string, name: string): { message: string; stack: string } | undefined {
    const compiled = this.vm.evaluate(code, name);
    if (typeof compiled !== 'number') return compiled;
    this.set(line.VALUE, program);
    return void this.vm.free(this.call(this.entry('load'), compiled));
  }

  enter(entry: Entry, ...args: Value[]): unknown {
    const { vm } = this;
    const isNumbers = args.length <= line.MOST_ARGUMENTS && args.every((arg) => typeof arg === 'number');
    const text = isNumbers ? 0 : vm.string(JSON.stringify(encode(args, this.host)));
    this.set(line.COUNT, isNumbers ? args.length : -1);
    if (isNumbers) vm.heap.set(args, this.io + line.ARGUMENTS);
    if (entry !== 'locate' && entry !== 'names') return void vm.free(this.call(this.entry(entry), text));
    // Finding where a script is must work even when it has run out of time or memory.
    this.locating = true;
    vm.limitAllocations(this.running ? this.host.limits.memory : Infinity);
    const result = vm.call(this.entry(entry));
    this.locating = false;
    return result ? JSON.parse(vm.take(result)) : undefined;
  }

  resume(realm: number, task: number, failed: boolean, value: Value): void {
    const text = failed ? this.refuse(value as string) : this.offer(value);
    this.set(line.TARGET, realm);
    this.set(line.TASK, task);
    this.freeTasks.push(task);
    this.vm.free(this.call(this.resumer, text));
  }

  abandon(task: number): void {
    this.set(line.TASK, task);
    this.freeTasks.push(task);
    this.vm.free(this.call(this.entry('abandon'), 0));
  }

  stop(): void {
    this.stopped = true;
    this.vm.paralyse();
  }

  begin(realm: Holdings): void {
    this.running = true;
    this.polls = 0;
    this.memory.enter(realm);
    this.set(line.SELF, this.host.self);
  }

  finish(): void {
    this.memory.leave();
    if (this.stopped) this.vm.revive();
    this.running = this.stopped = false;
  }

  audit(): void {
    this.polls = 0;
    this.memory.audit();
  }

  close(realm: Holdings): void {
    this.memory.close(realm);
  }

  called(text: Pointer): Pointer {
    if (this.stopped) return this.offer(undefined);
    try {
      const result = this.serve(this.get(line.OP), text);
      if (this.stopped) return this.offer(undefined);
      if (!(result instanceof Wait)) return this.offer(result);
      this.set(line.KIND, line.WAIT);
      this.set(line.TASK, (result.fiber = this.freeTasks.pop() ?? this.lastTask++));
      return 0;
    } catch (error) {
      if (error instanceof Mistake) return this.refuse(error.message);
      throw error;
    }
  }

  interrupted(): boolean {
    if (!this.running || this.locating) return false;
    if (this.stopped) return true;
    this.host.heartbeat();
    if (++this.polls > MOST_POLLS)
      this.host.condemn(
        'the script ran too long where it cannot be paused, such as in a regular expression or a callback',
      );
    if (this.host.fatalError) this.requests.end();
    return this.stopped;
  }

  growing(bytes: number): boolean {
    // Filling fresh memory can outlast the watchdog, and the memory limit will end it with a truer message.
    if (this.running) this.host.heartbeat();
    return this.memory?.mayGrow(bytes) ?? true;
  }

  private start(vm: QuickJs, image: StartImage): void {
    const { valueSize, valueDepth } = this.host.limits;
    const settings = JSON.stringify({
      ...runtimeSettings(SHALLOW),
      valueSize,
      valueDepth,
    } satisfies line.InsideSettings);
    this.vm = vm;
    ({ table: this.table, io: this.io } = image.start(vm, settings, () => install(vm, settings)));
    this.resumer = this.entry('resume');
    this.memory = new Memory(vm, this.host);
  }

  private entry(name: string): Pointer {
    if (!this.entries.has(name)) this.entries.set(name, this.vm.get(this.table, name));
    return this.entries.get(name)!;
  }

  /** Calls an entry, and frees `argument`. */
  private call(entry: Pointer, argument: Pointer): Pointer {
    const { vm } = this;
    let result: Pointer;
    try {
      result = vm.call(entry, argument || vm.undefined);
    } catch (error) {
      this.requests.wrecked(error);
      throw error;
    }
    vm.free(argument);
    // The runtime catches a script's errors, so one that gets this far struck the runtime itself.
    if (!result && this.running && !this.stopped) this.host.condemn('the script left no memory or stack to go on with');
    return result;
  }

  private serve(op: number, text: Pointer): Value | Wait {
    const { host, requests } = this;
    const target = this.get(line.TARGET) | 0;
    if (op >= line.FIELDS) return requests.field(target, (op - line.FIELDS) | 0);
    const count = this.get(line.COUNT);
    const place = this.get(line.PLACE);
    let args: unknown[] = count < 0 ? (JSON.parse(this.vm.text(text)) as unknown[]) : [];
    for (let i = 0; i < count; i++) args.push(this.get(line.ARGUMENTS + i));
    if (op === line.SUSPEND) return requests.suspend(args[0] as number | ShownCall[]);
    if (op < 0) return Reflect.apply(requests[line.QUESTIONS[line.SUSPEND - 1 - op]], requests, args) as Value;
    if (count < 0) {
      // A large value takes long to cross, and few steps.
      host.heartbeat();
      args = args.map((part) => decode(part, host, new Meter(host.limits)));
    }
    return requests.command(op, target, args, place);
  }

  /** Leaves a value in the slots. Returns the text that goes with it, or 0. */
  private offer(value: Value): Pointer {
    if (
      Array.isArray(value) &&
      value.length <= line.MOST_ARGUMENTS &&
      value.every((item) => typeof item === 'bigint')
    ) {
      for (let i = 0; i < value.length; i++) this.set(line.ARGUMENTS + i, this.host.handleOf(value[i]));
      this.set(line.KIND, line.ACTORS);
      this.set(line.VALUE, value.length);
      return 0;
    }
    if (value !== undefined && typeof value !== 'number' && typeof value !== 'boolean') {
      this.set(line.KIND, line.JSON_TEXT);
      return this.vm.string(JSON.stringify(encode(value, this.host)));
    }
    this.set(line.KIND, value === undefined ? line.NOTHING : typeof value === 'number' ? line.NUMBER : line.BOOLEAN);
    this.set(line.VALUE, value === undefined ? 0 : Number(value));
    return 0;
  }

  /** Offers a message for the runtime to throw. */
  private refuse(message: string): Pointer {
    const text = this.offer(message);
    this.set(line.KIND, line.REFUSAL);
    return text;
  }

  private get(slot: number): number {
    return this.vm.heap[this.io + slot];
  }

  private set(slot: number, value: number): void {
    this.vm.heap[this.io + slot] = value;
  }
}
