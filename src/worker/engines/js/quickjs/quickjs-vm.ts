import { Mistake } from '../../../../shared/values/mistake.ts';
import type { Value } from '../../../../shared/values/values.ts';
import { ActorList, type Host, type Outcome } from '../../engine.ts';
import { Wait } from '../../wait.ts';
import type { Questions, ShownCall } from '../runtime/port.ts';
import { ENTRIES, type Entry } from '../runtime/runtime.ts';
import { type Holdings, type Requests, runtimeSettings, type Vm } from '../vm.ts';
// oxlint-disable-next-line import/default
import inside from './inside.ts?bundled';
import { Line } from './line.ts';
import { Memory } from './memory.ts';
import { type InsideSettings, PORT } from './protocol.ts';
import { type Address, type Listener, type Pointer, QuickJs, Thrown, VALUE_BYTES } from './quickjs.ts';
import type { StartImage } from './start-image.ts';

/** QuickJS shares the worker's stack, and has room for about 500 calls. */
const SHALLOW = 100;
/**
 * QuickJS polls once in 10,000 calls, loop passes or steps of a regular expression. Code that nothing else
 * counts may take this many polls.
 */
const MOST_POLLS = 20_000;

const METHODS = [...ENTRIES, 'load', 'resume'] as const;
type Method = (typeof METHODS)[number];

function install(vm: QuickJs, settings: string): Pointer {
  const code = `"use strict";(...hosts)=>{${inside};return worker.install(${settings},hosts)}`;
  const installer = vm.evaluate(code, 'stagecue');
  if (typeof installer !== 'number') throw new Error(`${installer.message}\n${installer.stack}`);
  for (const id of PORT.keys()) vm.pass(id, vm.hostFunction(id));
  try {
    return vm.call(installer, PORT.length);
  } catch {
    throw new Error('the JavaScript runtime did not start');
  }
}

/** Runs scripts in QuickJS. It calls the runtime's methods there, and answers those of its port. */
export class QuickJsVm implements Vm, Listener {
  readonly lineEnd = /\n/g;
  private vm!: QuickJs;
  private line!: Line;
  private memory!: Memory;
  private runtime: Pointer = 0;
  private parked: Pointer = 0;
  private methods!: Record<Method, Pointer>;
  /** The task that is being resumed, while it is still held from its last wait. Most wait again. */
  private resumed: Address = 0;
  private running = false;
  private stopped = false;
  private locating = false;
  private polls = 0;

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
    this.vm.passWhole(0, program);
    this.vm.pass(1, compiled);
    try {
      this.call(this.methods.load, 2);
    } catch (error) {
      this.struck(error);
    }
    return void this.vm.free(compiled);
  }

  enter(entry: Entry, ...args: Value[]): unknown {
    if (entry === 'locate' || entry === 'names') return this.ask(entry);
    if (entry === 'forget') this.line.forget(args[0] as number);
    const made: Pointer[] = [];
    try {
      for (const arg of args) made.push(this.line.make(arg));
      made.forEach((value, index) => this.vm.pass(index, value));
      this.call(this.methods[entry], made.length);
    } catch (error) {
      this.struck(error);
    }
    for (const value of made) this.vm.free(value);
    return undefined;
  }

  resume(realm: number, task: Address, failed: boolean, value: Value): void {
    const { vm } = this;
    let result = 0;
    this.resumed = task;
    try {
      if (typeof value !== 'boolean') result = this.line.make(value);
      vm.passWhole(0, realm);
      vm.passObject(1, task);
      vm.pass(2, failed ? vm.true : vm.false);
      vm.pass(3, result || (value ? vm.true : value === false ? vm.false : 0));
      this.call(this.methods.resume, 4);
    } catch (error) {
      this.struck(error);
    }
    vm.free(result);
    if (this.resumed) vm.release(this.resumed);
    this.resumed = 0;
  }

  abandon(task: Address): void {
    this.vm.release(task);
  }

  stop(): void {
    this.stopped = true;
    this.vm.paralyse();
  }

  begin(realm: Holdings): void {
    this.running = true;
    this.polls = 0;
    this.memory.enter(realm);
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

  called(id: number, count: number, first: Pointer): Pointer {
    try {
      return this.stopped ? 0 : this.serve(PORT[id], count, first);
    } catch (error) {
      if (error instanceof Thrown) return error.marker;
      if (!(error instanceof Mistake)) throw error;
      try {
        return this.line.refuse(error.message);
      } catch (thrown) {
        if (thrown instanceof Thrown) return thrown.marker;
        throw thrown;
      }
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
    } satisfies InsideSettings);
    this.vm = vm;
    const table = image.start(vm, settings, () => install(vm, settings));
    this.runtime = vm.get(table, 'runtime');
    this.parked = vm.get(table, 'parked');
    this.line = new Line(vm, this.host, table);
    this.memory = new Memory(vm, this.host);
    this.methods = Object.fromEntries(METHODS.map((name) => [name, vm.get(this.runtime, name)])) as typeof this.methods;
  }

  /** Calls a method of the runtime with the arguments that have been passed. */
  private call(method: Pointer, count: number): void {
    this.vm.free(this.vm.call(method, count, this.runtime));
  }

  /** Finding where a script is must work even when it has run out of time or memory. */
  private ask(name: Entry): unknown {
    const { vm } = this;
    let result = 0;
    this.locating = true;
    vm.limitAllocations(this.running ? this.host.limits.memory : Infinity);
    try {
      return this.line.read((result = vm.call(this.methods[name], 0, this.runtime)));
    } catch (error) {
      if (!(error instanceof Thrown)) throw error;
      return vm.dismiss(error);
    } finally {
      vm.free(result);
      this.locating = false;
    }
  }

  /** The runtime catches a script's errors, so one that gets this far struck the runtime itself, or is the worker's. */
  private struck(error: unknown): void {
    if (!(error instanceof Thrown)) {
      this.requests.wrecked(error);
      throw error;
    }
    this.vm.dismiss(error);
    if (this.running && !this.stopped) this.host.condemn('the script left no memory or stack to go on with');
  }

  private serve(name: (typeof PORT)[number], count: number, first: Pointer): Pointer {
    const { vm, line, requests } = this;
    const [second, third] = [first + VALUE_BYTES, first + VALUE_BYTES * 2];
    if (name === 'field') return line.make(requests.field(vm.toNumber(first), vm.toNumber(second)));
    if (name === 'self') return vm.number(this.host.self);
    if (name === 'suspend') return this.answer(requests.suspend(line.read(second) as number | ShownCall[]), first);
    if (name === 'call') {
      const index = vm.toNumber(first);
      const args = line.readArguments(third, requests.isTask(index));
      if (this.stopped) return 0;
      const outcome = requests.command(index, vm.toNumber(second), args, vm.toNumber(third + VALUE_BYTES));
      return this.answer(outcome, count > 4 ? third + VALUE_BYTES * 2 : 0);
    }
    const args: unknown[] = [];
    for (let i = 0; i < count; i++) args.push(line.read(first + i * VALUE_BYTES));
    return this.answer(Reflect.apply(requests[name satisfies keyof Questions], requests, args) as Value, 0);
  }

  private answer(outcome: Outcome, task: Pointer): Pointer {
    const { vm } = this;
    if (this.stopped) return 0;
    if (outcome instanceof ActorList) return this.line.makeList(outcome);
    if (!(outcome instanceof Wait)) return this.line.make(outcome);
    if (!task) throw new Mistake('this call waits, and JavaScript cannot wait here');
    if (vm.addressOf(task) === this.resumed) [outcome.fiber, this.resumed] = [this.resumed, 0];
    else outcome.fiber = vm.hold(task);
    return vm.copy(this.parked);
  }
}
