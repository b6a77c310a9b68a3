import { builtIn, type Command } from '../../shared/commands.ts';
import type { StackFrame } from '../../shared/protocol/debugging.ts';
import { type ComponentLaunch, type Query, Report } from '../../shared/protocol/messages.ts';
import type { Settings } from '../../shared/protocol/worker-api.ts';
import { draw, streamKey } from '../../shared/random.ts';
import type { Limits } from '../../shared/values/limits.ts';
import { type Failure, nowhere, type Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Callback, Module, Outcome, Program } from '../engines/engine.ts';
import type { FullEngine, FullHost } from '../engines/extras.ts';
import { Wait } from '../engines/wait.ts';
import type { Mirror } from '../world/mirror.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { fieldIndex } from '../world/view.ts';
import { Budget } from './budget.ts';
import type { Debugging } from './debugging.ts';
import type { Heartbeat } from './heartbeat.ts';
import type { Library } from './library.ts';
import type { Entrance, Process } from './process.ts';

/** Carries out a script's call. `handle` is the actor that it was called on, if it was a method. */
export type Dispatch = (
  process: Process,
  command: Command,
  handle: MirroredActor | undefined,
  args: unknown[],
  place: Place,
) => Outcome;

/**
 * The one gate between the scheduler and an engine, for one process at a time. All that a script
 * learns passes through it: results, events and starts by the methods of `Entrance`, and reads,
 * random numbers and modules by those of `Host`. Nothing else runs a realm's code.
 */
export class Gate implements FullHost, Entrance {
  readonly limits: Limits;
  readonly debug: boolean;
  readonly budget: Budget;
  /** The running process, and its uncaught error. */
  process!: Process;
  problem: Failure | undefined;
  /** Set once the engine exists, since each needs the other. */
  engine!: FullEngine;
  library!: Library;
  /** Set while the debugger's prompt is answered: the frame that it has chosen, or -1. */
  promptFrame: number | undefined;
  /** A question of the host's runs even in a frozen process, so it cannot be frozen itself. */
  private unpausable = false;

  constructor(
    settings: Settings,
    protected readonly mirror: Mirror,
    private readonly dispatch: Dispatch,
    private readonly beats: Heartbeat,
    readonly debugging: Debugging | undefined,
  ) {
    this.debug = settings.debug;
    this.limits = settings.limits;
    this.budget = new Budget(settings);
  }

  /** Makes `process` the one that runs. */
  enter(process: Process): void {
    this.process = process;
    this.problem = undefined;
    this.budget.enter(process);
    this.beats.enter(process.id);
    this.debugging?.time(process);
  }

  start(program: Program): void {
    this.process.realm.start(program, this.process.launch.preludes);
  }

  attach(components: ComponentLaunch): void {
    this.process.realm.attach(this.process.launch.preludes, components);
  }

  resume(wait: Wait, failed: boolean, value: Value): void {
    this.engine.resume(this.process.realm, wait, failed, value);
  }

  callBack(callback: Callback, args: readonly Value[]): void {
    this.process.realm.call(callback, args);
  }

  query(id: number, kind: Query, text: string): void {
    this.unpausable = true;
    if (kind === 'evaluate') this.budget.beginEvaluation();
    this.process.realm.query(id, kind, text, this.promptFrame ?? -1);
    this.unpausable = false;
  }

  learn<T extends Value>(read: () => T): T {
    return read();
  }

  /** Charges for the next job of the process. Returns false if the process must be frozen first. */
  takeJob(): boolean {
    if (this.process.allowance <= 0 || this.congested) return false;
    this.budget.takeJob();
    return true;
  }

  /** Holds the process back. A congested one goes on when its queue has drained; a busy or laden one, in the tick after that. */
  freeze(wait?: Wait, value?: Value, { file, line }: Place = nowhere): void {
    const { process } = this;
    const { reports } = process.surroundings;
    const ticket = this.congested && process.allowance > 0 && !this.budget.isLaden ? ++process.emitted : 0;
    process.frozen = { ticket, wait, value };
    if (ticket) reports.write(Report.sync, process.id, process.time, ticket);
    else reports.write(Report.busy, process.id, process.time, file, line);
  }

  get self(): number {
    return this.process.handle;
  }

  get run(): number {
    return this.process.id;
  }

  get fatalError(): string | undefined {
    return this.budget.fatalError;
  }

  get congested(): boolean {
    return !this.unpausable && this.budget.isCongested;
  }

  call(command: Command, target: number, args: unknown[], place: Place): Outcome {
    const { process, budget } = this;
    if (command.waits && this.promptFrame !== undefined) {
      budget.refuse(
        `${command.hidden ? 'this call' : command.name} waits, so it cannot be used while a script is stopped`,
      );
      return undefined;
    }
    if (command.kind === 'wait' || command.kind === 'instant') {
      this.debugging?.noteCommand(process, command.shows ? args : undefined);
      budget.countCommand(command);
    }
    if (budget.fatalError) return undefined;
    // A task that has cancelled itself runs on only as far as its next wait.
    if (command.waits && process.task.cancelled) {
      const wait = process.wait();
      process.wake(wait, undefined);
      return wait;
    }
    return this.dispatch(process, command, target ? this.actorWith(target) : undefined, args, place);
  }

  field(target: number, index: number): Value {
    // A field that holds nothing may be that of an actor long gone, and the command has the words for that.
    return this.peek(target, index) ?? (this.call(builtIn.$get, target, [index], nowhere) as Value);
  }

  spend(steps: number): boolean {
    return this.budget.spend(steps, this.beats.beat(this.process.id)) && !this.unpausable;
  }

  suspend(value?: Value, place?: Place): Wait {
    const wait = new Wait(0, this.process.task);
    this.freeze(wait, value, place);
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
    this.budget.condemn(message);
  }

  fail({ file, line, message, callers }: Failure): void {
    this.problem ??= { file, line, message: (this.fatalError ?? message).slice(0, 2000), callers };
  }

  wrapped(places: readonly Place[]): void {
    this.process.surroundings.reports.write(Report.wrapped, this.process.id, this.process.time, places);
  }

  heartbeat(place?: Place): void {
    if (place) this.beats.warn(this.process.id, place);
    else this.beats.beat(this.process?.id ?? 0);
  }

  handleOf(actor: bigint): number {
    return this.mirror.handles.of(Number(actor));
  }

  actorOf(handle: number): bigint {
    return BigInt(this.mirror.handles.idOf(handle));
  }

  nameOf(actor: bigint): string {
    return this.mirror.known(Number(actor)).name;
  }

  random(): number {
    return draw(this.process.key, this.process.draws++);
  }

  reseed(seed: string): void {
    this.process.key = streamKey(0, seed);
    this.process.draws = 0;
  }

  module(name: string, from: string): Module {
    const { process } = this;
    return this.library.module(name, from, (file) => {
      const use = `${file}\n${from}`;
      if (file.startsWith('stagecue/') || process.uses?.has(use)) return;
      (process.uses ??= new Set()).add(use);
      process.surroundings.reports.write(Report.uses, process.id, file, from);
    });
  }

  protected peek(target: number, index: number): Value {
    const { view, actor, handle, time } = this.process;
    const { centres } = this.mirror;
    const isShared = centres && index <= fieldIndex.heading && target !== handle && view.touchesOnly(actor);
    const pose = isShared ? centres.pose(target, index) : NaN;
    return Number.isNaN(pose) ? view.field(this.actorWith(target), index, time) : pose;
  }

  private actorWith(handle: number): MirroredActor {
    const { process, mirror } = this;
    return handle === process.handle ? process.actor : mirror.known(mirror.handles.idOf(handle));
  }
}
