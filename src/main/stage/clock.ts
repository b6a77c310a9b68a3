import { mostBackdating, type Reply } from '../../shared/protocol/worker-api.ts';
import type { Actions } from '../actions/actions.ts';
import { nextTurn } from '../platform/frame-loop.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Gauge } from '../commands/gauge.ts';
import type { HostCommands } from '../commands/host-commands.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import type { Pool } from '../workers/pool.ts';
import type { Queues } from '../commands/queues.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

const TICKS_A_SECOND = 60;
/** Lockstep gives the event loop a turn this often, in ticks, if no exchange has. */
const TURN_EVERY = 256;
/** A setup script may take this many exchanges, and this many of them for computing alone. */
const SETUP_ROUNDS = 25_000;
const SETUP_SLICES = 600;

/** What else happens in a tick. `from` and `to` are the span of time that it covers. */
export interface Phases {
  /** Before and after the time moves on. */
  before(from: number, to: number): void;
  after(from: number, to: number): void;
  /** Each time that the queues have been served. */
  drained(): void;
  /** In lockstep, each time that the main thread has nothing to do but wait. */
  resting(): void;
}

/**
 * Runs ticks, live or in lockstep. A tick moves the time on, ends what is due, and then serves the
 * queues and exchanges with the workers for as long as the caps allow. Live, that goes on in the
 * workers' replies, after `update` has returned; in lockstep, the next tick waits for it.
 */
export class Clock {
  tick = 0;
  stopped = false;
  /** Milliseconds of main-thread work in the present live tick. */
  private spentMs = 0;
  /** Of those, what its `update` took. */
  private updateMs = 0;
  private live = false;
  private pumping = false;
  /** It is moving the time on, or serving the queues in lockstep. */
  private ticking = false;
  private stepping: Promise<void> | undefined;
  /** Lockstep times are `origin` plus a whole number of ticks, so that they gather no error. */
  private origin = 0;
  private steps = 0;
  private owed = 0;

  constructor(
    private readonly actions: Actions,
    private readonly queues: Queues,
    private readonly pool: Pool,
    private readonly lifecycle: ScriptLifecycle,
    private readonly hostCommands: HostCommands,
    readonly gauge: Gauge,
    private readonly frameBudgetMs: number,
    private readonly phases: Phases,
  ) {}

  /** Whether the code that asks was called from within a tick, whose work is half done. */
  get isAtWork(): boolean {
    return this.pumping || this.ticking;
  }

  get isStepping(): boolean {
    return !!this.stepping;
  }

  /** Whether nothing more will happen unless the host does something. */
  get idle(): boolean {
    const workersRest = this.pool.connections.every((connection) => !connection.exchange && !connection.orders.length);
    return (
      workersRest &&
      !this.actions.pending &&
      !this.queues.pending &&
      !this.lifecycle.compiling.size &&
      !this.hostCommands.pending
    );
  }

  /** A worker that is long in answering shows in no figure until it has. */
  get behind(): boolean {
    const { lag, stalled } = this.gauge.pace;
    const since = performance.now() - mostBackdating * 1000;
    return (
      this.live &&
      (lag > 0.01 ||
        stalled > 0.5 ||
        this.pool.connections.some((connection) => connection.exchange && connection.sentAt < since))
    );
  }

  update(realSeconds: number, timeScale: number): void {
    const seconds = realSeconds * timeScale;
    this.live = true;
    // The replies since the last frame and this update share a budget too, or they could make one long frame.
    const budget = Math.max(this.frameBudgetMs / 2, this.frameBudgetMs - this.spentMs + this.updateMs);
    this.spentMs = 0;
    this.gauge.frame(seconds, timeScale, this.queues.performed, this.lifecycle.processes.size);
    this.timed((began) => this.begin(this.actions.now + seconds, began + budget / 2));
    this.origin = this.actions.now;
    this.steps = 0;
    this.pump(budget);
    this.updateMs = this.spentMs;
  }

  /** Starts the time at a saved one. */
  startAt(time: number): void {
    this.actions.now = this.origin = time;
  }

  /** Where it stands, beyond the time, for a resumable save. */
  get reading(): readonly number[] {
    return [this.tick, this.origin, this.steps, this.owed];
  }
  set reading(reading) {
    [this.tick, this.origin, this.steps, this.owed] = reading;
    this.lifecycle.tick = this.tick;
  }

  /** Stops the present live tick from going on in the workers' replies. */
  hold(): void {
    this.live = false;
    this.gauge.rest();
    this.queues.replies.readAll();
  }

  /** Live, a reply is read as the frames' budgets allow, unless something else depends on it. */
  receive({ readers, heardAt, editsSent }: WorkerConnection, reply: Reply): void {
    this.queues.replies.receive(readers.at(-1)!, reply.commands, editsSent);
    if (!this.live || reply.wrecked || this.lifecycle.queries.pending) this.queues.replies.readAll();
    if (this.live) this.charge(heardAt);
  }

  /** Serves the queues with what is left of the frame's budget, and sets free workers going. */
  pump(budget = this.frameBudgetMs): void {
    // Between ticks only a question to a script sets the workers going, and no queue is served.
    if (!this.live && !this.stepping && this.lifecycle.queries.pending) this.pool.send(this.tick, this.actions.now);
    if (!this.live || this.pumping || this.stopped) return;
    this.pumping = true;
    try {
      this.timed((began) => {
        const deadline = began + budget - this.spentMs;
        this.gauge.at(began);
        this.queues.drain(deadline);
        if (this.actions.overdue) this.actions.finishDue(deadline);
        this.phases.drained();
        this.queues.replies.round++;
        // Once the budget is spent, a worker that has had an exchange waits for the next frame.
        for (const connection of this.pool.connections) {
          if (this.spentMs <= this.frameBudgetMs || connection.lastTick !== this.tick)
            connection.send(this.tick, this.actions.now);
        }
      });
    } finally {
      this.pumping = false;
    }
  }

  advance(seconds: number): Promise<void> {
    return this.inTurn(async () => {
      this.owed += seconds * TICKS_A_SECOND;
      const ticks = Math.floor(this.owed + 1e-6);
      this.owed -= ticks;
      for (let i = 0; i < ticks && !this.stopped; i++) {
        if (this.hostCommands.pending || i % TURN_EVERY === TURN_EVERY - 1) await nextTurn();
        if (this.mustWait) await this.rest();
        if (this.stopped) return;
        this.begin(this.origin + ++this.steps / TICKS_A_SECOND);
        if (this.hasWork) await this.converse(this.pool.settings.commandCap * 2 + 32);
      }
    });
  }

  /** Runs a setup script, with no cap and no time passing, until it waits or ends. Returns whether it did. */
  async setUp(record: ActorRecord): Promise<boolean> {
    this.queues.uncapped = record;
    let finished = false;
    await this.inTurn(async () => {
      for (let slices = 0; slices < SETUP_SLICES && !finished; slices++) {
        this.queues.wakeBusy(this.actions.now, 1);
        await this.converse(SETUP_ROUNDS);
        if (this.hasWork) return;
        finished = !this.queues.hasBusy;
      }
    });
    this.queues.uncapped = undefined;
    return finished;
  }

  private get hasWork(): boolean {
    return this.queues.hasReady || this.pool.connections.some((connection) => connection.hasWork);
  }

  private get mustWait(): boolean {
    return (
      !!this.lifecycle.loadError ||
      this.lifecycle.compiling.size > 0 ||
      this.pool.connections.some((connection) => connection.exchange || connection.state === 'loading')
    );
  }

  /** Calls of `advance` run one after another. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.hold();
    const result = (this.stepping ?? Promise.resolve()).then(work);
    const done: Promise<void> = result
      .catch(() => {})
      .then(() => {
        if (this.stepping === done) this.stepping = undefined;
        this.phases.resting();
        this.pump();
      });
    this.stepping = done;
    return done.then(() => result);
  }

  private timed(work: (began: number) => void): void {
    const began = performance.now();
    work(began);
    this.charge(began);
  }

  private charge(since: number): void {
    const elapsed = performance.now() - since;
    this.spentMs += elapsed;
    this.gauge.mainMs += elapsed;
  }

  private begin(now: number, deadline = Infinity): void {
    const from = this.actions.now;
    this.queues.beginTick(++this.tick, from);
    this.lifecycle.tick = this.tick;
    this.ticking = true;
    this.phases.before(from, now);
    this.actions.advance(now, deadline);
    this.phases.after(from, now);
    this.ticking = false;
    if (this.queues.hasBusy)
      this.queues.wakeBusy(from, Math.min(1, Math.round((now - from) * TICKS_A_SECOND * 100) / 100));
  }

  /** Waits until no worker is loading, compiling or running. */
  private async rest(): Promise<void> {
    while (this.mustWait) {
      const { loadError } = this.lifecycle;
      this.lifecycle.loadError = undefined;
      if (loadError) throw loadError;
      await Promise.all([
        ...this.lifecycle.compiling,
        ...this.pool.connections.map((connection) => connection.exchange ?? connection.ready),
      ]);
    }
  }

  /** Goes back and forth with the workers. Scripts that spawn scripts could keep that up for ever, hence `rounds`. */
  private async converse(rounds: number): Promise<void> {
    for (let round = 0; round < rounds && !this.stopped; round++) {
      this.queues.sort();
      this.ticking = true;
      this.queues.drain(Infinity);
      if (!this.queues.uncapped) this.phases.drained();
      this.ticking = false;
      if (this.hostCommands.fresh) await this.hostCommands.letSettle(nextTurn);
      if (this.mustWait) await this.rest();
      if (!this.hasWork) return;
      this.queues.replies.round++;
      this.pool.send(this.tick, this.actions.now);
      this.phases.resting();
      await this.rest();
    }
  }
}
