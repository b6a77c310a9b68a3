import type { Command } from '../../../shared/commands.ts';
import { Mistake, nowhere, type Place, SourceError } from '../../../shared/values/mistake.ts';
import type { Value } from '../../../shared/values/values.ts';
import type { Engine, Host, Realm } from '../engine.ts';
import { Wait } from '../wait.ts';
import { CHUNK } from './compile/instrument.ts';
import { JsLine } from './js-line.ts';
import { JsMemory } from './js-memory.ts';
import { type JsProgram, JsPrograms } from './js-programs.ts';
import { Kind, Op, Slot } from './js-protocol.ts';
import { JsRealm } from './js-realm.ts';
import { JsRequests } from './js-requests.ts';
import { installRuntime, type JsRuntime } from './js-runtime.ts';
import { KeptGenerator, prefetchGenerators } from './kept-generator.ts';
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
  vm!: QuickJs;
  private entries!: JsRuntime['entries'];
  private line!: JsLine;
  private programs!: JsPrograms;
  private requests!: JsRequests;
  private readonly byName = new Map<string, Command>();
  private running: JsRealm | undefined = undefined;
  private ended = false;
  /** The runtime may still hold back the code of a script that was pre-empted. */
  private frozen = false;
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
    const { entries, io, globals } = installRuntime(vm, host.limits);
    engine.entries = entries;
    engine.line = new JsLine(vm, host, io);
    engine.memory = new JsMemory(vm, host);
    engine.programs = new JsPrograms(vm, {
      commands: engine.byName,
      globals,
      hostMethods: host.hostMethods,
      debug: host.debug,
    });
    engine.requests = new JsRequests(vm, engine.line, engine.programs, host);
    return engine;
  }

  define(command: Command): void {
    this.requests.define(command);
    if (!command.hidden) this.byName.set(command.name, command);
    this.enter('define', this.vm.string(JSON.stringify(command)));
  }

  compile(name: string, text: string): JsProgram {
    return this.programs.compile(name, text);
  }

  openRealm(shared: boolean): Realm {
    return new JsRealm(this, ++this.lastRealm, shared);
  }

  resume(realm: JsRealm, wait: Wait, failed: boolean, value: Value): void {
    realm.resume(wait, failed, value);
  }

  forget(handle: number): void {
    this.tell('forget', 0, handle);
  }

  /** Enters the VM for housekeeping that runs none of a script's code. */
  tell(entry: keyof JsRuntime['entries'], realm: number, target: number, value?: Value): void {
    const restore = this.running && this.line.save();
    this.line.set(Slot.realm, realm);
    this.line.set(Slot.target, target);
    this.enter(entry, this.line.offer(value));
    restore?.();
  }

  /** Runs a realm's code until all of it is parked. */
  run(
    realm: JsRealm,
    entry: 'resume' | 'call' | 'attach' | 'query',
    target: number,
    value: Value,
    failed = false,
  ): void {
    const given = this.line.offerResult(failed, value);
    this.line.set(Slot.target, target);
    this.begin(realm);
    this.enter(entry, given);
    this.finish();
  }

  /** `run`, for a script's top level. */
  start(realm: JsRealm, program: JsProgram): void {
    const { vm } = this;
    const entry = program.entry(realm.shared);
    this.begin(realm);
    const result = this.call(this.entries.start, entry);
    if (result && !vm.isUndefined(result)) this.advance(new KeptGenerator(vm, result, 0), undefined);
    else vm.free(result);
    this.finish();
  }

  /** `run`, for a generator. From one command to the next, it runs none of the runtime's own code. */
  step(realm: JsRealm, kept: KeptGenerator, failed: boolean, value: Value): void {
    const { line } = this;
    const isPlain = value === undefined || typeof value === 'boolean';
    const text = isPlain ? 0 : line.offerResult(failed, value);
    this.begin(realm);
    if (this.frozen) this.enter('thaw', 0);
    this.frozen = false;
    if (isPlain) this.advance(kept, value);
    else this.giveBack(kept, text);
    this.finish();
  }

  prefetch(fibers: readonly unknown[]): number {
    return prefetchGenerators(this.vm, fibers);
  }

  called(argument: Pointer): Pointer {
    if (this.ended) return this.line.offer(undefined);
    try {
      const op = this.line.get(Slot.op);
      const result = this.serve(op, argument);
      if (this.host.fatalError) this.end();
      if (this.ended) return this.line.offer(undefined);
      if (op === Op.takeModule || op === Op.compile) return (this.line.set(Slot.kind, Kind.native), result as Pointer);
      if (!(result instanceof Wait)) return this.line.offer(result);
      this.line.set(Slot.kind, Kind.wait);
      this.line.set(Slot.value, (result.fiber = this.freeWaits.pop() ?? this.lastWait++));
      return 0;
    } catch (error) {
      if (!(error instanceof Mistake || error instanceof SourceError)) throw error;
      if (error instanceof SourceError) this.line.set(Slot.place, this.programs.codeOf(error));
      return this.line.refuse(error.message);
    }
  }

  interrupted(): boolean {
    if (!this.running || this.locating) return false;
    if (this.ended) return true;
    this.host.heartbeat();
    const now = performance.now();
    if (now - (this.uncountedSince ||= now) > UNCOUNTED_MS) {
      this.host.condemn(
        'the script ran too long where it cannot be paused, such as in a regular expression or a callback',
      );
    }
    if (this.host.fatalError) this.end();
    return this.ended;
  }

  growing(bytes: number): boolean {
    // Filling fresh memory can outlast the watchdog, and the memory limit will end it with a truer message.
    if (this.running) this.host.heartbeat();
    return this.memory?.mayGrow(bytes) ?? true;
  }

  private begin(realm: JsRealm): void {
    this.line.set(Slot.realm, realm.id);
    this.running = realm;
    this.uncountedSince = 0;
    this.memory.enter(realm);
  }

  private finish(): void {
    const { vm } = this;
    for (;;) {
      while (vm.runJobs(JOBS_AT_ONCE)) if (!this.ended) this.spend(JOBS_AT_ONCE * JOB_PASSES);
      if (this.ended || !this.line.get(Slot.unsettled)) break;
      this.enter('settle', 0);
    }
    this.memory.leave();
    if (this.host.fatalError) this.end();
    this.running = undefined;
    vm.limitAllocations(Infinity);
    if (!this.ended) return;
    this.ended = false;
    vm.revive();
    this.enter('reset', 0);
  }

  /** Runs a generator to its next yield. Unless that is for a command, the runtime takes it over. */
  private advance(kept: KeptGenerator, value: boolean | undefined): void {
    const { vm } = this;
    const result = this.call(this.entries.next, vm.constant(value), kept.pointer);
    if (result && this.line.get(Slot.ordered) && !this.ended) {
      vm.free(result);
      return this.keep(kept);
    }
    if (result) this.enter('follow', result, kept.pointer);
    vm.free(kept.pointer);
  }

  /** Gives the command that a kept generator has yielded for, and parks the generator on it. */
  private keep(kept: KeptGenerator): void {
    const { requests } = this;
    try {
      const wait = requests.order();
      kept.place = requests.orderedAt;
      if (wait) return void (wait.fiber = kept);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      kept.place = requests.orderedAt;
      return this.giveBack(kept, this.line.refuse(error.message));
    }
    this.vm.free(kept.pointer);
    this.end(this.programs.place(kept.place));
  }

  /** Lets the runtime go on with a generator, from what has been offered. */
  private giveBack({ pointer, place }: KeptGenerator, text: Pointer): void {
    this.line.set(Slot.place, place);
    this.enter('step', text, pointer);
    this.vm.free(pointer);
  }

  private serve(op: number, argument: Pointer): Value | Wait {
    if (op >= 0) return this.requests.command(this.running!, op, argument);
    if (op === Op.spend) {
      this.uncountedSince = 0;
      return this.spend(CHUNK);
    }
    if (op === Op.warn) return void this.host.heartbeat(this.locate());
    if (op === Op.handOver) {
      const wait = this.requests.order();
      if (wait) wait.fiber = new KeptGenerator(this.vm, this.vm.copy(argument), this.requests.orderedAt);
      return undefined;
    }
    if (op === Op.suspend || op === Op.halt) this.frozen = true;
    const answer = this.requests.answer(op, argument);
    if (op === Op.fail) this.end();
    return answer;
  }

  private spend(passes: number): boolean {
    const due = this.host.spend(passes / PACE);
    this.memory.audit();
    if (this.host.fatalError) this.end();
    return due;
  }

  /** Ends the running script, and faults it if it was condemned. */
  private end(place?: Place): void {
    if (this.ended) return;
    if (this.host.fatalError) this.host.fail({ ...(place ?? this.locate()), message: '' });
    this.ended = true;
    this.vm.paralyse();
  }

  private locate(): Place {
    const { vm } = this;
    this.locating = true;
    vm.limitAllocations(this.host.limits.memory);
    const found = vm.call(this.entries.locate);
    this.locating = false;
    return found ? this.programs.locate(...(JSON.parse(vm.take(found)) as [string, number])) : nowhere;
  }

  /** Calls an entry, and frees `argument`. */
  private enter(entry: keyof JsRuntime['entries'], argument: Pointer, receiver?: Pointer): void {
    const { vm } = this;
    const result = this.call(this.entries[entry], argument || vm.undefined, receiver);
    vm.free(argument);
    vm.free(result);
  }

  private call(entry: Pointer, argument: Pointer, receiver?: Pointer): Pointer {
    const result = this.vm.call(entry, argument, receiver);
    // The runtime catches a script's errors, so one that gets this far struck the runtime itself.
    if (!result && this.running && !this.ended) this.host.condemn('the script left no memory or stack to go on with');
    return result;
  }
}
