import type { Faults, Origin } from './faults.ts';
import type { Port } from './port.ts';

/** Jobs are counted in batches of this many, and each as this many loop passes. */
const BATCH = 200;
const JOB_PASSES = 80;

export type Reaction = (failed: boolean, value: unknown) => void;

/** The state of a promise. */
export class Outcome {
  /** What waits for it, until it has settled. */
  reactions: Reaction[] | undefined = [];
  value: unknown = undefined;
  /** It is set if the promise was rejected. */
  origin: Origin | undefined = undefined;
  handled = false;
}

/** What a pre-empted script has left to do. */
export interface Backlog {
  readonly queue: (() => void)[];
  readonly rejected: Outcome[];
}

/**
 * The queue of promise jobs. The engine's own would not do: it cannot be run from the worker's code on the native
 * engine, nor be put aside while a script is pre-empted. It is empty between runs, so it never holds two scripts' jobs.
 */
export class Jobs {
  /** Whether there is anything for `drain` to do. */
  pending = false;
  private queue: (() => void)[] = [];
  private next = 0;
  private added = 0;
  private rejected: Outcome[] = [];

  constructor(
    private readonly port: Port,
    private readonly faults: Faults,
  ) {}

  add(job: () => void): void {
    this.pending = true;
    this.queue.push(job);
    // Counted here, the script's own line is on the stack if it has run too long.
    if (++this.added % BATCH === 0) this.port.spend(BATCH * JOB_PASSES);
  }

  settle(outcome: Outcome, failed: boolean, value: unknown): void {
    const { reactions = [] } = outcome;
    outcome.reactions = undefined;
    outcome.value = value;
    if (failed) {
      outcome.origin = this.faults.originOf(value);
      this.pending = true;
      this.rejected.push(outcome);
    }
    for (const reaction of reactions) this.subscribe(outcome, reaction);
  }

  subscribe(outcome: Outcome, reaction: Reaction): void {
    outcome.handled = true;
    if (outcome.reactions) return void outcome.reactions.push(reaction);
    this.add(() => {
      this.faults.latest = outcome.origin;
      reaction(!!outcome.origin, outcome.value);
    });
  }

  /** Runs every job, and then faults the script on the first rejection that nobody has handled. */
  drain(): void {
    while (this.next < this.queue.length) {
      this.queue[this.next++]();
      if (this.next >= BATCH && this.next * 2 > this.queue.length)
        [this.queue, this.next] = [this.queue.slice(this.next), 0];
    }
    const unhandled = this.take().rejected.find(({ handled }) => !handled);
    if (!unhandled) return;
    this.faults.latest = unhandled.origin;
    this.faults.fail(unhandled.value);
  }

  /** Empties the queue. */
  take(): Backlog {
    const backlog = { queue: this.queue.slice(this.next), rejected: this.rejected };
    this.restore({ queue: [], rejected: [] });
    this.pending = false;
    return backlog;
  }

  restore({ queue, rejected }: Backlog): void {
    this.queue = queue;
    this.rejected = rejected;
    this.next = this.added = 0;
    this.pending = true;
  }
}
