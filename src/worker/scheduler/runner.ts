import { builtIn, type Command } from '../../shared/commands.ts';
import type { StackFrame } from '../../shared/protocol/debugging.ts';
import { type Limits, outOfMemory } from '../../shared/values/limits.ts';
import type { Place, Problem } from '../../shared/values/mistake.ts';
import { firstSlice, Report, type Settings } from '../../shared/protocol/messages.ts';
import { draw, streamKey } from '../../shared/random.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Debugging } from './debugging.ts';
import { dispatch } from '../commands/dispatch.ts';
import type { Host, Module } from '../engines/engine.ts';
import type { Library } from './library.ts';
import type { Mirror } from '../world/mirror.ts';
import type { Process } from './process.ts';
import type { Heartbeat } from './heartbeat.ts';
import { Wait } from '../engines/wait.ts';

/** What setting off a task or handler costs, so that an endless chain of them is sliced too. */
const JOB_STEPS = 100;
/** Built-ins do work that no step counts. These wall-clock bounds are part of the watchdog. */
const SLICE_MS = 500;
const RUN_MS = 10_000;
/** A queue is full when its values weigh this much, however few they are. */
const QUEUE_BYTES = 2 ** 21;

const TOO_LONG =
  'the script ran too long where it cannot be paused, such as in a sort comparator or a function that never waits';

/** Runs one process at a time, and stands between it and its engine. */
export class Runner implements Host {
  readonly limits: Limits;
  readonly debug: boolean;
  readonly hostMethods: readonly string[];
  /** A question of the host's runs even in a frozen process, so it cannot be frozen itself. */
  unpausable = false;
  fatalError: string | undefined;
  /** The running process's uncaught error. */
  problem: Problem | undefined;
  process!: Process;
  /** Set once the engine exists, since each needs the other. */
  library!: Library;
  patience = Infinity;
  tick = 0;

  private readonly queueRoom: number;
  private stepsAtStart = 0;
  private emittedAtStart = 0;
  private startedAt = 0;

  constructor(
    settings: Settings,
    private readonly mirror: Mirror,
    private readonly watchdog: Heartbeat,
    readonly debugging: Debugging | undefined,
  ) {
    this.debug = settings.debug;
    this.limits = settings.limits;
    this.hostMethods = settings.hostMethods;
    this.queueRoom = settings.commandCap + 64;
  }

  get self(): number {
    return this.process.handle;
  }

  get run(): number {
    return this.process.id;
  }

  get congested(): boolean {
    const { emitted, answered, load } = this.process;
    return !this.unpausable && (emitted - answered >= this.queueRoom || load > QUEUE_BYTES);
  }

  /** Makes `process` the one that runs. */
  enter(process: Process): void {
    this.process = process;
    this.fatalError = this.problem = undefined;
    if (process.tick !== this.tick) {
      process.tick = this.tick;
      process.allowance = firstSlice;
    }
    this.watchdog.enter(process.id);
    this.debugging?.time(process);
    this.beginJob();
  }

  /** Runs the entered process's jobs until it has none, or must stop. */
  runJobs(): void {
    const { process } = this;
    while (!this.problem && !process.frozen && !process.paused) {
      const jobs = process.ready?.length ? process.ready : process.inbox;
      if (!jobs?.length) return;
      if (process.allowance <= 0 || this.congested) return this.freeze();
      this.takeJob();
      jobs.shift()!();
    }
  }

  /** Charges the entered process for a job that is about to run, unless it is paused. Returns whether it may run. */
  takeJob(): boolean {
    if (this.process.paused) return false;
    this.process.charge(JOB_STEPS);
    this.beginJob();
    return true;
  }

  call(command: Command, target: number, args: unknown[], place: Place): Value | Wait {
    const { process, limits } = this;
    const { kind } = command;
    if (kind === 'wait' || kind === 'instant') {
      this.debugging?.noteCommand(process, command.shows ? args : undefined);
      if (command !== builtIn.print && !command.hidden && ++process.commands > limits.commands) {
        this.condemn(`the script used more than ${limits.commands} commands (limits.commands)`);
      } else if (process.emitted - this.emittedAtStart >= limits.backlog) {
        this.condemn(`the script gave ${limits.backlog} commands where it cannot be paused (limits.backlog)`);
      } else if (process.load > limits.memory + QUEUE_BYTES) {
        this.condemn(outOfMemory(limits));
      }
    }
    if (this.fatalError) return undefined;
    // A task that has cancelled itself runs on only as far as its next wait.
    if (command.waits && process.task.cancelled) {
      const wait = process.wait();
      process.wake(wait, undefined);
      return wait;
    }
    const seen = target && target !== process.handle ? this.mirror.withHandle(target) : process.actor;
    return dispatch(process, command, seen, args, place);
  }

  order(command: Command, amount: number, place: Place): Wait | undefined {
    const { process, limits } = this;
    const { launch } = process;
    // Whatever could make `call` refuse, or do more than queue the command, is left to `call`.
    const isPlain =
      amount >= command.least &&
      amount < Infinity &&
      !(this.fatalError || this.debugging || launch.commands || launch.components || process.load) &&
      process.view.isBlank &&
      process.hasRoom &&
      !process.task.cancelled &&
      process.commands < limits.commands &&
      process.emitted - this.emittedAtStart < limits.backlog;
    if (!isPlain) return undefined;
    process.commands++;
    return process.wait(process.emitAmount(command, amount, place));
  }

  spend(steps: number): boolean {
    const { process, limits } = this;
    process.charge(steps);
    const now = this.watchdog.beat(process.id);
    const elapsed = now - (this.startedAt ||= now);
    if (process.steps > limits.compute)
      this.condemn(`the script used more than ${limits.compute} steps (limits.compute)`);
    else if (process.steps - this.stepsAtStart > this.patience || elapsed > RUN_MS) this.condemn(TOO_LONG);
    return !this.unpausable && (process.allowance <= 0 || elapsed > SLICE_MS || this.congested);
  }

  suspend(value?: Value): Wait {
    const wait = new Wait(0, this.process.task);
    this.freeze(wait, value);
    return wait;
  }

  atLine(place: Place): boolean {
    return !this.unpausable && place.line > 0 && this.debugging!.atLine(this.process, place);
  }

  halt(stack: readonly StackFrame[]): Wait {
    const wait = new Wait(0, this.process.task);
    this.process.frozen = { ticket: -1, wait };
    this.debugging!.halt(this.process, stack);
    return wait;
  }

  condemn(message: string): void {
    this.fatalError ??= message;
  }

  fail({ file, line, message }: Problem): void {
    this.problem ??= { file, line, message: (this.fatalError ?? message).slice(0, 2000) };
  }

  heartbeat(place?: Place): void {
    if (place) this.watchdog.warn(this.process.id, place);
    else this.watchdog.beat(this.process?.id ?? 0);
  }

  handleOf(actor: bigint): number {
    return this.mirror.handles.of(Number(actor));
  }

  actorOf(handle: number): bigint {
    return BigInt(this.mirror.handles.idOf(handle));
  }

  nameOf(actor: bigint): string {
    return this.mirror.actor(Number(actor)).name;
  }

  random(): number {
    return draw(this.process.key, this.process.draws++);
  }

  reseed(seed: string): void {
    this.process.key = streamKey(0, seed);
    this.process.draws = 0;
  }

  module(name: string, from: string): Module {
    return this.library.module(name, from, (file) => {
      const use = `${file}\n${from}`;
      if (file.startsWith('stagecue/') || this.process.uses?.has(use)) return;
      (this.process.uses ??= new Set()).add(use);
      this.process.report(Report.uses).value(file).value(from);
    });
  }

  private beginJob(): void {
    this.stepsAtStart = this.process.steps;
    this.emittedAtStart = this.process.emitted;
    this.startedAt = 0;
  }

  /** A congested process goes on when its queue has drained; a busy or heavily laden one, in the tick after that. */
  private freeze(wait?: Wait, value?: Value): void {
    const { process } = this;
    const ticket = this.congested && process.allowance > 0 && process.load <= QUEUE_BYTES ? ++process.emitted : 0;
    process.frozen = { ticket, wait, value };
    if (ticket) process.report(Report.sync).number(ticket);
    else process.report(Report.busy);
  }
}
