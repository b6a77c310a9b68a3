import type { Command } from '../../shared/commands.ts';
import { outOfMemory } from '../../shared/limits.ts';
import { Mistake, nowhere, type Place, SourceError } from '../../shared/mistake.ts';
import { Meter, type Value } from '../../shared/values.ts';
import { Callback, type Engine, type Host, type Realm } from '../engine.ts';
import { Wait } from '../wait.ts';
import { CHUNK } from './compile/instrument.ts';
import { JsMemory } from './js-memory.ts';
import { type JsProgram, JsPrograms } from './js-programs.ts';
import { decode, encode, Kind, Op, Slot } from './js-protocol.ts';
import { JsRealm } from './js-realm.ts';
import { installRuntime, type JsRuntime } from './js-runtime.ts';
import { type Listener, type Pointer, QuickJs } from './quickjs.ts';

/** Loop passes that count as one step. */
const PACE = 1.5;
const JOBS_AT_ONCE = 200;
/** A promise job takes about as long as this many loop passes. */
const JOB_PASSES = 80;
/** Code with no counted loop, such as a regular expression, is stopped by the clock. */
const UNCOUNTED_MS = 2000;

/** JavaScript on QuickJS. The job queue is empty between runs, so it never holds two scripts' jobs. */
export class JsEngine implements Engine, Listener {
  readonly patience = 25_000_000;
  memory!: JsMemory;
  private vm!: QuickJs;
  private runtime!: JsRuntime;
  private programs!: JsPrograms;
  private readonly commands: Command[] = [];
  private readonly byName = new Map<string, Command>();
  private running: JsRealm | undefined;
  private ended = false;
  private foundModule: JsProgram | undefined;
  private uncountedSince = 0;
  private locating = false;
  private lastRealm = 0;
  private lastWait = 0;
  /** Numbers are used again, so that the VM can keep its waits in a dense array. */
  readonly freeWaits: number[] = [];

  private constructor(private readonly host: Host) {}

  static async create(host: Host, wasm: Uint8Array<ArrayBuffer>): Promise<JsEngine> {
    const engine = new JsEngine(host);
    const vm = (engine.vm = await QuickJs.load(wasm, engine));
    engine.runtime = installRuntime(vm, host.limits);
    engine.memory = new JsMemory(vm, host);
    engine.programs = new JsPrograms(vm, {
      commands: engine.byName,
      globals: engine.runtime.globals,
      hostMethods: host.hostMethods,
      debug: host.debug,
    });
    return engine;
  }

  define(command: Command): void {
    this.commands[command.index] = command;
    if (!command.hidden) this.byName.set(command.name, command);
    this.enter('define', this.vm.string(JSON.stringify(command)));
  }

  compile(name: string, text: string): JsProgram {
    return this.programs.compile(name, text);
  }

  openRealm(shared: boolean): Realm {
    return new JsRealm(this, ++this.lastRealm, shared);
  }

  forget(handle: number): void {
    this.tell('forget', 0, handle);
  }

  /** Enters the VM for housekeeping that runs none of a script's code. */
  tell(entry: keyof JsRuntime['entries'], realm: number, target: number, value?: Value): void {
    const { io } = this.runtime;
    const saved = this.running && this.vm.heap.slice(io, io + Slot.unsettled);
    this.set(Slot.realm, realm);
    this.set(Slot.target, target);
    this.enter(entry, this.offer(value));
    if (saved) this.vm.heap.set(saved, io);
  }

  /** Runs a realm's code until all of it is parked. `argument` is a program, or a value to deliver. */
  run(
    realm: JsRealm,
    entry: 'start' | 'resume' | 'call' | 'attach' | 'query',
    target: number,
    argument: JsProgram | Value,
    failed = false,
  ): void {
    const { vm, memory, host } = this;
    const given =
      entry === 'start' ? vm.copy((argument as JsProgram).entry(realm.shared)) : this.offer(argument as Value);
    if (failed) this.set(Slot.kind, Kind.mistake);
    this.set(Slot.realm, realm.id);
    this.set(Slot.target, target);
    this.running = realm;
    this.uncountedSince = 0;
    memory.enter(realm);
    this.enter(entry, given);
    for (;;) {
      while (vm.runJobs(JOBS_AT_ONCE)) if (!this.ended) this.spend(JOBS_AT_ONCE * JOB_PASSES);
      if (this.ended || !this.get(Slot.unsettled)) break;
      this.enter('settle', 0);
    }
    memory.leave();
    if (host.doom) this.end();
    this.running = undefined;
    vm.limitAllocations(Infinity);
    if (!this.ended) return;
    this.ended = false;
    vm.revive();
    this.enter('reset', 0);
  }

  called(argument: Pointer): Pointer {
    if (this.ended) return this.offer(undefined);
    try {
      const op = this.get(Slot.op);
      const result = this.serve(op, argument);
      if (this.host.doom) this.end();
      if (this.ended) return this.offer(undefined);
      if (op === Op.takeModule || op === Op.compile) return (this.set(Slot.kind, Kind.native), result as Pointer);
      if (!(result instanceof Wait)) return this.offer(result);
      this.set(Slot.kind, Kind.wait);
      this.set(Slot.value, (result.fiber = this.freeWaits.pop() ?? this.lastWait++));
      return 0;
    } catch (error) {
      if (!(error instanceof Mistake || error instanceof SourceError)) throw error;
      if (error instanceof SourceError) this.set(Slot.place, this.programs.codeOf(error));
      const message = this.offer(error.message);
      this.set(Slot.kind, Kind.mistake);
      return message;
    }
  }

  interrupted(): boolean {
    if (!this.running || this.locating) return false;
    if (this.ended) return true;
    this.host.pulse();
    const now = performance.now();
    if (now - (this.uncountedSince ||= now) > UNCOUNTED_MS) {
      this.host.condemn(
        'the script ran too long where it cannot be paused, such as in a regular expression or a callback',
      );
    }
    if (this.host.doom) this.end();
    return this.ended;
  }

  growing(bytes: number): boolean {
    // Filling fresh memory can outlast the watchdog, and the memory limit will end it with a truer message.
    if (this.running) this.host.pulse();
    return this.memory?.mayGrow(bytes) ?? true;
  }

  private serve(op: number, argument: Pointer): Value | Wait {
    const { host, vm } = this;
    if (op >= 0) return this.command(this.commands[op], argument);
    switch (op) {
      case Op.spend:
        this.uncountedSince = 0;
        return this.spend(CHUNK);
      case Op.suspend:
        return host.suspend();
      case Op.line:
        return host.atLine(this.programs.place(this.get(Slot.value)));
      case Op.halt: {
        const frames = JSON.parse(vm.text(argument)) as [string, number, [string, string][]][];
        return host.halt(
          frames
            .map(([name, place, locals]) => ({ ...this.programs.place(place), name, locals }))
            .filter(({ line }) => line),
        );
      }
      case Op.self:
        return host.self;
      case Op.random:
        return host.random();
      case Op.warn:
        return void host.pulse(this.locate());
      case Op.findModule: {
        this.set(Slot.place, this.get(Slot.value));
        const { key, program } = host.module(
          JSON.parse(vm.text(argument)) as string,
          this.programs.fileOf(this.get(Slot.value)),
        );
        this.foundModule = program as JsProgram;
        return [key, this.programs.codeOf({ file: this.foundModule.file, line: 1 })];
      }
      case Op.compile:
        return this.programs.evaluation(JSON.parse(vm.text(argument)) as string);
      case Op.takeModule:
        return vm.copy(this.foundModule!.entry(false));
      default: {
        const [message, stack, place] = JSON.parse(vm.text(argument)) as [string, string, number];
        const known = /^InternalError: (out of memory|string too long)$/.test(message)
          ? outOfMemory(host.limits)
          : message;
        host.fail(this.programs.problem(known, stack, place));
        return void this.end();
      }
    }
  }

  private command(command: Command, argument: Pointer): Value | Wait {
    const { host } = this;
    const { heap } = this.vm;
    const { io } = this.runtime;
    const target = heap[io + Slot.target] || host.self;
    const place = command.kind === 'read' ? nowhere : this.programs.place(heap[io + Slot.place]);
    const count = heap[io + Slot.value];
    let args: unknown[] = [];
    try {
      if (count >= 0) for (let i = 0; i < count; i++) args.push(heap[io + Slot.arguments + i]);
      else
        args = (JSON.parse(this.vm.text(argument)) as unknown[]).map((part) =>
          decode(part, host, new Meter(host.limits)),
        );
      return host.call(command, target, args, place);
    } catch (error) {
      for (const arg of args) if (arg instanceof Callback) this.running!.release(arg);
      throw error;
    }
  }

  private spend(passes: number): boolean {
    const due = this.host.spend(passes / PACE);
    this.memory.audit();
    if (this.host.doom) this.end();
    return due;
  }

  /** Ends the running script, and faults it if it was condemned. */
  private end(): void {
    if (this.ended) return;
    if (this.host.doom) this.host.fail({ ...this.locate(), message: '' });
    this.ended = true;
    this.vm.paralyse();
  }

  private locate(): Place {
    const { vm } = this;
    this.locating = true;
    vm.limitAllocations(this.host.limits.memory);
    const found = vm.call(this.runtime.entries.locate);
    this.locating = false;
    return found ? this.programs.locate(...(JSON.parse(vm.take(found)) as [string, number])) : nowhere;
  }

  /** Leaves a value in the slots. Returns the text that goes with it, or 0. */
  private offer(value: Value): Pointer {
    const isPlain = value === undefined || typeof value === 'number' || typeof value === 'boolean';
    this.set(
      Slot.kind,
      value === undefined
        ? Kind.undefined
        : !isPlain
          ? Kind.json
          : typeof value === 'number'
            ? Kind.number
            : Kind.boolean,
    );
    if (!isPlain) return this.vm.string(JSON.stringify(encode(value, this.host)));
    this.set(Slot.value, value === undefined ? 0 : Number(value));
    return 0;
  }

  /** Calls an entry, and frees `argument`. */
  private enter(entry: keyof JsRuntime['entries'], argument: Pointer): void {
    const { vm } = this;
    const result = vm.call(this.runtime.entries[entry], argument || vm.undefined);
    vm.free(argument);
    vm.free(result);
    // The runtime catches a script's errors, so one that gets this far struck the runtime itself.
    if (!result && this.running && !this.ended) this.host.condemn('the script left no memory or stack to go on with');
  }

  private get(slot: number): number {
    return this.vm.heap[this.runtime.io + slot];
  }

  private set(slot: number, value: number): void {
    this.vm.heap[this.runtime.io + slot] = value;
  }
}
