import {
  type Activity,
  breakpointKey,
  type DebugRequest,
  type Halt,
  type StackFrame,
  type StepMode,
} from '../../shared/protocol/debugging.ts';
import type { Script } from '../../shared/actor-spec.ts';
import { Mistake, type Place, SourceError } from '../../shared/values/mistake.ts';
import { check } from '../../shared/parameters.ts';
import { type Actor, actorOf, recordOf } from '../actors/actor.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import type { StageParts } from '../stage/stage-parts.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import { partsOf, type Stage } from '../stage/stage.ts';

/** Where a script has stopped: before the line of `stack[0]`. */
export interface Stop {
  readonly actor: Actor;
  readonly stack: readonly StackFrame[];
  /** What it has printed since its last wait, which the stage reports when it goes on. */
  readonly prints: readonly string[];
}

export interface Profile {
  readonly actor: Actor;
  /** Milliseconds that its scripts have run for. */
  readonly ms: number;
  /** Commands in its queue. */
  readonly queued: number;
}

/** A script is busy once it has been cut off this many times in a row. */
const BUSY_SLICES = 20;

/** Lines for any text of a file, or lines for each text that it may have. */
type Breakpoints = readonly number[] | ReadonlyMap<string, readonly number[]>;

/**
 * Breakpoints and stepping, for a stage made with `debug: true`. While a script is stopped the
 * stage is paused, and a call of `advance` that is under way waits.
 */
export class Debugger {
  /** Called whenever `stopped` changes. */
  onChange: ((stop: Stop | undefined) => void) | undefined;
  readonly #stage: Stage;
  readonly #parts: StageParts;
  readonly #breakpoints = new Map<string, (readonly [string, string?])[]>();
  readonly #slices = new WeakMap<Process, number>();
  readonly #activity = new WeakMap<ActorRecord, { place?: Place; process?: Process; ms: number }>();
  /** Each worker can have one script stopped. They are shown in turn. */
  #stops: [WorkerConnection, Stop, number][] = [];
  #stepping: [ActorRecord, StepMode] | undefined;
  #pausedByStop = false;
  #traceSeconds: number | undefined;
  #traceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(stage: Stage) {
    const parts = (this.#parts = partsOf(stage));
    if (!parts.options.debug) throw new Mistake('Debugger: make the stage with the option debug: true');
    if (parts.pool.debugger) throw new Mistake('Debugger: this stage already has one');
    this.#stage = stage;
    parts.pool.debugger = {
      loaded: (connection) => this.#watch([connection]),
      halted: (connection, halt) => this.#halted(connection, halt),
      ran: (activity) => this.#note(activity),
    };
  }

  get stopped(): Stop | undefined {
    return this.#stops[0]?.[1];
  }

  /** Whether `trace` is under way. */
  get tracing(): boolean {
    return this.#traceSeconds !== undefined;
  }

  /**
   * Replaces a file's breakpoints. They stop every actor that runs it. Where actors may run different versions of the
   * file, give a Map from each text to its lines.
   */
  setBreakpoints(file: string, lines: Breakpoints): void {
    check('setBreakpoints', 'file', 'string', file);
    const versions: [string | undefined, readonly number[]][] =
      lines instanceof Map ? [...lines] : [[undefined, lines]];
    for (const [, own] of versions) for (const line of own) check('setBreakpoints', 'a line', 'count', line);
    this.#breakpoints.set(
      file,
      versions.flatMap(([source, own]) => own.map((line) => [breakpointKey(file, line), source] as const)),
    );
    this.#watch();
  }

  /** The lines of a script at which a breakpoint can stop. It rejects if the script does not compile. */
  async stopsIn(script: Script): Promise<number[]> {
    const { sources, launcher } = this.#parts.lifecycle;
    const source = sources.acquire(script);
    try {
      const connection = launcher.connectionToCompile(source.language);
      const problem = await connection.compile(source);
      if (problem) throw await this.#parts.advisor.explainRefusal(source, new SourceError(problem));
      const [, lines] = (await connection.debug({ kind: 'stops', source: source.id })) ?? [];
      if (!lines) throw connection.failure ?? new Error('stopsIn: the worker was lost');
      return (lines as number[]).sort((a, b) => a - b);
    } finally {
      sources.release(source);
    }
  }

  /** Whether an actor's script has been computing for a while, with no wait between. */
  isBusy(actor: Actor): boolean {
    return !!recordOf(actor)?.processes.some((process) => (this.#slices.get(process) ?? 0) >= BUSY_SLICES);
  }

  /** The modules that an actor's scripts and components have loaded. */
  modulesOf(actor: Actor): string[] {
    return recordOf(actor)!.uses.map(({ file }) => file);
  }

  /** The line that an actor is stopped at, is waiting in, or last ran. */
  lineOf(actor: Actor): Place | undefined {
    const { place, process } = this.#activity.get(recordOf(actor)!) ?? {};
    // A line of a script that has been replaced says nothing about the new one.
    const isReplaced = process?.ended && process.record.processes.length;
    const { file, line } =
      (this.stopped?.actor === actor ? this.stopped.stack[0] : isReplaced ? undefined : place) ?? {};
    return file && line ? { file, line } : undefined;
  }

  /** Goes on, until the next breakpoint. */
  resume(): void {
    this.#traceSeconds = this.#stepping = undefined;
    this.#goOn();
  }

  /** Goes on, and stops an actor before its next line, or the first line after its next command. */
  step(mode: StepMode = 'line', actor: Actor | undefined = this.stopped?.actor): void {
    this.#traceSeconds = undefined;
    this.#aim(mode, actor);
  }

  /** Steps an actor line by line, resting `seconds` at each, until `resume` or `step`. */
  trace(actor: Actor, seconds = 0.4): void {
    check('trace', 'seconds', 'amount', seconds);
    this.#traceSeconds = seconds;
    this.#aim('line', actor);
  }

  /** Ends a trace at the line that it has reached, or else at the next. */
  hold(): void {
    clearTimeout(this.#traceTimer);
    this.#traceSeconds = undefined;
  }

  /**
   * As `actor.evaluate`, but it works during a stop. It then reads and assigns the variables of a frame of the stack
   * too, and refuses a command that waits.
   */
  async evaluate(actor: Actor, source: string, frame = 0): Promise<unknown> {
    check('evaluate', 'source', 'string', source);
    const [connection, stop, id] = this.#stops[0] ?? [];
    const isStopped = stop?.actor === actor;
    const process = isStopped ? { connection: connection!, id: id! } : recordOf(actor)?.processes[0];
    if (!stop || !process) return actor.evaluate(source);
    if (isStopped && !stop.stack[frame])
      throw new Mistake(`evaluate: frame must be from 0 to ${stop.stack.length - 1}, got ${frame}`);
    const [answer, locals] = await Promise.all([
      process.connection.debug({ kind: 'evaluate', process: process.id, source, frame: isStopped ? frame : -1 }),
      connection!.debug({ kind: 'locals', process: id! }),
    ]);
    if (locals?.[0]) {
      const lists = locals[1] as unknown as StackFrame['locals'][];
      Object.assign(stop, { stack: stop.stack.map((each, i) => ({ ...each, locals: lists[i] ?? each.locals })) });
    }
    const [ok, value] = answer ?? [false, 'a text cannot wait while a script is stopped'];
    if (ok) return this.#parts.crossing.toHost(value);
    throw new Error(value as string);
  }

  /** Every actor, the heaviest first. */
  profile(): Profile[] {
    const rows = this.#stage.actors.map((actor) => {
      const record = recordOf(actor)!;
      return { actor, ms: this.#activity.get(record)?.ms ?? 0, queued: record.queued };
    });
    return rows.sort((a, b) => b.ms - a.ms);
  }

  #aim(mode: StepMode, actor: Actor | undefined): void {
    const record = recordOf(actor);
    if (!record) throw new Mistake('step: nothing has stopped, so name the actor to step');
    if (mode !== 'line' && mode !== 'command') throw new Mistake('step: mode must be "line" or "command"');
    this.#stepping = [record, mode];
    this.#goOn();
  }

  #goOn(): void {
    clearTimeout(this.#traceTimer);
    this.#watch();
    const [connection] = this.#stops.shift() ?? [];
    if (!connection) return;
    void connection.debug({ kind: 'resume' });
    if (!this.#stops.length && this.#pausedByStop) this.#stage.resume();
    this.#show();
  }

  #watch(connections = this.#parts.pool.connections): void {
    const [record, mode = 'line'] = this.#stepping ?? [];
    const request: DebugRequest = {
      kind: 'watch',
      breakpoints: [...this.#breakpoints.values()].flat(),
      stepping: record?.processes.map(({ id }) => id) ?? [],
      mode,
    };
    for (const connection of connections) void connection.debug(request);
  }

  #halted(connection: WorkerConnection, { process, stack, prints }: Halt): void {
    const record = this.#parts.lifecycle.processes.get(process)?.record;
    if (!record) return void connection.debug({ kind: 'resume' });
    if (!this.#stops.length) this.#pausedByStop = !this.#stage.paused;
    this.#stage.pause();
    if (this.#stops.push([connection, { actor: actorOf(record), stack, prints }, process]) === 1) this.#show();
  }

  #show(): void {
    const { stopped } = this;
    const traced = this.#traceSeconds !== undefined && stopped && recordOf(stopped.actor) === this.#stepping?.[0];
    if (traced) this.#traceTimer = setTimeout(() => this.#goOn(), this.#traceSeconds! * 1000);
    this.onChange?.(stopped);
  }

  #note(activity: readonly Activity[]): void {
    for (const [id, file, line, ms, busy] of activity) {
      const process = this.#parts.lifecycle.processes.get(id);
      if (!process) continue;
      const before = this.#activity.get(process.record);
      const place = line ? { place: { file, line }, process } : undefined;
      this.#activity.set(process.record, { ...before, ...place, ms: ms + (before?.ms ?? 0) });
      this.#slices.set(process, busy ? (this.#slices.get(process) ?? 0) + 1 : 0);
    }
  }
}
