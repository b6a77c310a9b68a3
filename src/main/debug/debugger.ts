import {
  type Activity,
  breakpointKey,
  type DebugRequest,
  type Halt,
  type StackFrame,
  type StepMode,
} from '../../shared/protocol/debugging.ts';
import { Mistake, type Place } from '../../shared/values/mistake.ts';
import { check } from '../../shared/parameters.ts';
import { type Actor, actorOf, recordOf } from '../actors/actor.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import type { StageParts } from '../stage/stage-parts.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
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

/**
 * Breakpoints and stepping, for a stage made with `debug: true`. While a script is stopped the
 * stage is paused, and a call of `advance` that is under way waits.
 */
export class Debugger {
  /** Called whenever `stopped` changes. */
  onChange: ((stop: Stop | undefined) => void) | undefined;
  readonly #stage: Stage;
  readonly #parts: StageParts;
  readonly #breakpoints = new Map<string, readonly number[]>();
  readonly #activity = new WeakMap<ActorRecord, { place?: Place; ms: number }>();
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

  /** Replaces a file's breakpoints. They stop every actor that runs it. */
  setBreakpoints(file: string, lines: readonly number[]): void {
    check('setBreakpoints', 'file', 'string', file);
    for (const line of lines) check('setBreakpoints', 'a line', 'count', line);
    this.#breakpoints.set(file, [...lines]);
    this.#watch();
  }

  /** The line that an actor is stopped at, is waiting in, or last ran. */
  lineOf(actor: Actor): Place | undefined {
    const { file, line } =
      (this.stopped?.actor === actor ? this.stopped.stack[0] : this.#activity.get(recordOf(actor)!)?.place) ?? {};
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

  /** As `actor.evaluate`, but it works during a stop, and then reads the stopped function's variables too. */
  async evaluate(actor: Actor, source: string): Promise<unknown> {
    const [connection, stop, id] = this.#stops[0] ?? [];
    const process = stop?.actor === actor ? { connection: connection!, id: id! } : recordOf(actor)?.processes[0];
    if (!stop || !process) return actor.evaluate(source);
    const [ok, value] = (await process.connection.debug({ kind: 'evaluate', process: process.id, source })) ?? [
      false,
      'a text cannot wait while a script is stopped',
    ];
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
    const breakpoints = [...this.#breakpoints].flatMap(([file, lines]) =>
      lines.map((line) => breakpointKey(file, line)),
    );
    const request: DebugRequest = {
      kind: 'watch',
      breakpoints,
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
    for (const [process, file, line, ms] of activity) {
      const record = this.#parts.lifecycle.processes.get(process)?.record;
      const before = record && this.#activity.get(record);
      if (record)
        this.#activity.set(record, { place: line ? { file, line } : before?.place, ms: ms + (before?.ms ?? 0) });
    }
  }
}
