import {
  type Activity,
  breakpointKey,
  type DebugRequest,
  type Halt,
  type StackFrame,
  type StepMode,
} from '../../shared/protocol/debugging.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Process } from './process.ts';

interface Seen {
  place?: Place;
  ms: number;
  readonly prints: string[];
}

/**
 * A worker's debugger; it exists only on a stage made with `debug`. A stop holds up the exchange
 * itself, so the stage sees nothing unusual and lockstep gives the result that it would have given.
 */
export class Debugging {
  /** The processes that have stopped, and not yet been shown. */
  readonly halted: [Process, Halt][] = [];
  /** For each place, the versions of its file in which it stops. Undefined stands for any. */
  private breakpoints = new Map<string, (string | undefined)[]>();
  /** Process ids, each with whether it has given a command since the step began. */
  private stepping = new Map<number, boolean>();
  private mode: StepMode = 'line';
  private readonly seen = new Map<Process, Seen>();
  private running: [Seen, number] | undefined;
  private resume: (() => void) | undefined;

  constructor(
    private readonly announce: (halt: Halt) => void,
    private readonly textOf: (process: Process, file: string) => string | undefined,
  ) {}

  obey(request: DebugRequest): void {
    if (request.kind === 'resume') this.resume?.();
    if (request.kind !== 'watch') return;
    this.breakpoints = new Map(request.breakpoints.map(([key]) => [key, []]));
    for (const [key, source] of request.breakpoints) this.breakpoints.get(key)!.push(source);
    this.stepping = new Map(request.stepping.map((id) => [id, false]));
    this.mode = request.mode;
  }

  /** Starts timing a process, and stops timing the last. */
  time(process?: Process): void {
    const now = performance.now();
    if (this.running) this.running[0].ms += now - this.running[1];
    this.running = process && [this.of(process), now];
  }

  noteCommand(process: Process, printed: unknown[] | undefined): void {
    if (printed) this.of(process).prints.push(printed.join(' '));
    if (this.stepping.has(process.id)) this.stepping.set(process.id, true);
  }

  /** Notes the line that is about to run, and says whether to stop before it. */
  atLine(process: Process, place: Place): boolean {
    this.of(process).place = place;
    const stepped = this.stepping.get(process.id);
    if (stepped || (stepped === false && this.mode === 'line')) return true;
    const versions = this.breakpoints.size > 0 && this.breakpoints.get(breakpointKey(place.file, place.line));
    return !!versions && (versions.includes(undefined) || versions.includes(this.textOf(process, place.file)));
  }

  halt(process: Process, stack: readonly StackFrame[]): void {
    this.stepping.delete(process.id);
    this.halted.push([process, { process: process.id, stack, prints: this.of(process).prints.slice(-20) }]);
  }

  /** Shows a stop, and waits to be told to go on. */
  show(halt: Halt): Promise<void> {
    this.time();
    return new Promise((resolve) => {
      this.resume = resolve;
      this.announce(halt);
    });
  }

  takeActivity(): Activity[] {
    this.time();
    const activity = [...this.seen].map(([{ id, frozen }, { place, ms }]): Activity => [
      id,
      place?.file ?? '',
      place?.line ?? 0,
      ms,
      frozen?.ticket === 0,
    ]);
    this.seen.clear();
    return activity;
  }

  private of(process: Process): Seen {
    if (!this.seen.has(process)) this.seen.set(process, { ms: 0, prints: [] });
    return this.seen.get(process)!;
  }
}
