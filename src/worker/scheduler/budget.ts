import { builtIn, type Command } from '../../shared/commands.ts';
import { firstSlice, type Settings } from '../../shared/protocol/worker-api.ts';
import { type Limits, outOfMemory } from '../../shared/values/limits.ts';
import { WorkClock } from '../../shared/work-clock.ts';
import type { Process } from './process.ts';

/** What setting off a task or handler costs, so that an endless chain of them is sliced too. */
const JOB_STEPS = 100;
/**
 * Built-ins do work that no step counts, so a slice and a run have bounds by the work clock too.
 * Both lie far beyond what their steps take, so that a slow machine does not reach them first.
 */
const SLICE_MS = 500;
const RUN_MS = 20_000;
/** A queue is full when its values weigh this much, however few they are. */
const QUEUE_BYTES = 2 ** 21;

const TOO_LONG =
  'the script ran too long where it cannot be paused, such as in a sort comparator or a function that never waits';
/** The engines' words, and these, for code that has gone on for too long. */
const UNPAUSED = /where it cannot be paused/;
const ENDLESS = 'the text ran too long without waiting, and was ended. The script goes on';
/** Someone waits for the answer at the debugger's prompt, so a text there gets this share of a job's steps. */
const PROMPT_SHARE = 0.1;

/** Counts what the running process uses, and says when it must pause or end. A job is one run without a pause. */
export class Budget {
  /** Set when the script must end with this message, whatever it catches. */
  fatalError: string | undefined;
  /** Steps that a job may take. */
  patience = Infinity;
  tick = 0;
  /** The fatal error ends only a text that the host evaluates, and not the script that it runs in. */
  isPardonable = false;
  private isEvaluating = false;
  private readonly evaluationShare: number;
  private process!: Process;
  private readonly limits: Limits;
  private readonly queueRoom: number;
  private readonly clock = new WorkClock();
  private stepsAtStart = 0;
  private emittedAtStart = 0;
  /** By the work clock, or -1 until the job has first spent steps. */
  private startedAt = -1;

  constructor({ limits, commandCap, debug, resumable }: Settings) {
    // A journal must replay alike with the debugger and without.
    this.evaluationShare = debug && !resumable ? PROMPT_SHARE : 1;
    this.limits = limits;
    this.queueRoom = commandCap + 64;
  }

  /** Whether the process has filled its queue. */
  get isCongested(): boolean {
    return this.process.emitted - this.process.answered >= this.queueRoom || this.isLaden;
  }

  /** Whether its queued commands hold large values. */
  get isLaden(): boolean {
    return this.process.load > QUEUE_BYTES;
  }

  enter(process: Process): void {
    this.process = process;
    this.fatalError = undefined;
    this.isPardonable = false;
    if (process.tick !== this.tick) {
      process.tick = this.tick;
      process.allowance = firstSlice;
    }
    this.beginJob();
  }

  /** Charges for a job that is about to run. */
  takeJob(): void {
    this.process.charge(JOB_STEPS);
    this.beginJob();
  }

  /** The job that has just begun is a text of the host's. */
  beginEvaluation(): void {
    this.isEvaluating = true;
  }

  /** Ends that text, whatever it catches. */
  refuse(message: string): void {
    if (!this.fatalError) this.isPardonable = true;
    this.fatalError ??= message;
  }

  /** Counts a command that is about to be queued. */
  countCommand(command: Command): void {
    const { process, limits } = this;
    if (command !== builtIn.print && !command.hidden && ++process.commands > limits.commands) {
      this.condemn(`the script used more than ${limits.commands} commands (limits.commands)`);
    } else if (process.emitted - this.emittedAtStart >= limits.backlog) {
      this.condemn(`the script gave ${limits.backlog} commands where it cannot be paused (limits.backlog)`);
    } else if (process.load > limits.memory + QUEUE_BYTES) {
      this.condemn(outOfMemory(limits));
    }
  }

  /** Counts steps of work, given the wall clock. Returns whether the process has had its share. */
  spend(steps: number, wall: number): boolean {
    const { process, limits } = this;
    process.charge(steps);
    const now = this.clock.now(wall);
    if (this.startedAt < 0) this.startedAt = now;
    const elapsed = now - this.startedAt;
    const patience = this.isEvaluating ? this.patience * this.evaluationShare : this.patience;
    if (process.steps > limits.compute)
      this.condemn(`the script used more than ${limits.compute} steps (limits.compute)`);
    else if (process.steps - this.stepsAtStart > patience || elapsed > RUN_MS) this.condemn(TOO_LONG);
    return process.allowance <= 0 || elapsed > SLICE_MS || this.isCongested;
  }

  condemn(message: string): void {
    if (this.isEvaluating && UNPAUSED.test(message)) this.refuse(ENDLESS);
    else this.fatalError ??= message;
  }

  private beginJob(): void {
    this.stepsAtStart = this.process.steps;
    this.emittedAtStart = this.process.emitted;
    this.startedAt = -1;
    this.isEvaluating = false;
  }
}
