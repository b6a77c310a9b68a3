import { BatchWriter } from '../../shared/protocol/batch.ts';
import { Fifo } from '../../shared/fifo.ts';
import { IdMap } from '../../shared/id-map.ts';
import { outOfMemory } from '../../shared/values/limits.ts';
import { nowhere, SourceError } from '../../shared/values/mistake.ts';
import { type Launch, mostBackdating, type Query, Report } from '../../shared/protocol/messages.ts';
import { type Value, weightOf } from '../../shared/values/values.ts';
import type { Engine, Realm } from '../engines/engine.ts';
import type { Mirror } from '../world/mirror.ts';
import { type Job, Process, type Surroundings } from './process.ts';
import type { Runner } from './runner.ts';
import { View } from '../world/view.ts';
import { rootTask } from '../engines/wait.ts';

/** Carries out the main thread's orders, one process at a time. A named realm lasts as long as the worker. */
export class Scheduler {
  readonly processes = new IdMap<Process>();
  readonly surroundings: Surroundings;
  /** The stage's time. */
  now = 0;
  private readonly realms = new Map<string, { readonly realm: Realm; readonly view: View }>();
  /** Processes that have not come to their first wait, and so may yet listen to anything. */
  private readonly starting = new Set<Process>();

  constructor(
    private readonly engine: Engine,
    private readonly runner: Runner,
    private readonly mirror: Mirror,
  ) {
    this.surroundings = {
      engine,
      limits: runner.limits,
      reports: new BatchWriter(),
      commands: 0,
      dueAt: NaN,
      audience: new Map(),
      blankView: new View(mirror),
    };
  }

  private get earliest(): number {
    return this.now - mostBackdating;
  }

  /** Evaluates a text at once, even while an exchange is held up. There is no answer if the text waits. */
  evaluate(id: number, source: string): [boolean, Value] | undefined {
    this.surroundings.answer = undefined;
    this.query(this.processes.get(id), 0, 'evaluate', source);
    return this.surroundings.answer;
  }

  open(id: number, actorId: number, launch: Launch): Process {
    const { engine, mirror, surroundings } = this;
    const { realm: name, sources } = launch;
    let home = name === undefined ? undefined : this.realms.get(name);
    if (name !== undefined && !home)
      this.realms.set(name, (home = { realm: engine.openRealm(true), view: new View(mirror) }));
    const realm = home?.realm ?? this.ownRealm(sources);
    const view = home?.view ?? surroundings.blankView;
    return this.processes.add(new Process(id, mirror.actor(actorId), actorId, launch, realm, view, surroundings));
  }

  start(process: Process, time: number, paused: boolean): void {
    const { runner } = this;
    const { launch, realm } = process;
    const { sources, preludes } = launch;
    process.time = Math.max(time, this.earliest);
    process.paused = paused;
    runner.enter(process);
    if (launch.identifier) realm.bind(launch.identifier, BigInt(process.actorId));
    if (launch.components)
      process.later(rootTask, realm.attach.bind(realm, preludes, launch.components === 'reloaded'));
    for (let i = 0; i < sources.length; i++) {
      const program = runner.library.script(sources[i]);
      if (program instanceof SourceError) runner.fail(program);
      else if (sources.length === 1 && runner.takeJob()) realm.start(program, preludes);
      else process.later(rootTask, realm.start.bind(realm, program, preludes));
    }
    this.settle(process);
    if (!process.ended && (process.frozen || process.paused)) this.starting.add(process);
  }

  query(process: Process | undefined, id: number, kind: Query, text: string): void {
    if (!process) return;
    if (kind === 'stream')
      return void process.report(Report.reply).number(id).value(true).value([process.key, process.draws]);
    const { runner } = this;
    const { time, task } = process;
    runner.enter(process);
    runner.unpausable = true;
    [process.time, process.task] = [this.now, rootTask];
    process.realm.query(id, kind, text);
    [process.time, process.task] = [time, task];
    runner.unpausable = false;
    if (runner.problem) process.report(Report.reply).number(id).value(false).value(runner.problem.message);
    this.settle(process);
  }

  answer(process: Process | undefined, ticket: number, time: number, failed: boolean, value: Value): void {
    if (!process) return;
    if (ticket > process.answered) process.answered = ticket;
    if (ticket === process.emitted) process.load = 0;
    if (process.frozen || process.paused) return this.answerLater(process, ticket, time, failed, value);
    this.runner.enter(process);
    this.resume(process, ticket, time, failed, value);
    this.settle(process);
  }

  private answerLater(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    if (process.frozen?.ticket === ticket) this.thaw(process, process.time);
    else this.post(process, () => this.resume(process, ticket, time, failed, value));
  }

  private ownRealm(sources: readonly number[]): Realm {
    return this.engine.openRealm(
      sources.length > 1,
      sources.length === 1 ? this.runner.library.source(sources[0]) : undefined,
    );
  }

  private resume(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    const wait = process.takeWait(ticket);
    if (!wait) return;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.surroundings.dueAt = time;
    process.task = wait.task;
    if (wait.onResult) return wait.onResult(value);
    process.spare = wait;
    this.engine.resume(process.realm, wait, failed, value);
  }

  broadcast(time: number, event: string, value: Value): void {
    const audience = new Set([...(this.surroundings.audience.get(event) ?? []), ...this.starting]);
    this.deliver(
      [...audience].sort((a, b) => a.id - b.id),
      time,
      event,
      value,
    );
  }

  deliver(audience: readonly Process[], time: number, event: string, value: Value): void {
    const weight = weightOf(value);
    for (const process of audience) {
      if (!this.starting.has(process) && !process.listeners?.byEvent.has(event) && !process.frozen?.ticket) continue;
      process.inboxLoad += weight;
      this.post(process, () => {
        process.inboxLoad -= weight;
        process.time = Math.max(time, this.earliest, process.resumedAt);
        process.listeners?.notify(event, value);
      });
    }
  }

  private post(process: Process, job: Job): void {
    (process.inbox ??= new Fifo()).push(job);
    this.runner.enter(process);
    const { limits } = this.runner;
    const { backlog } = limits;
    if (process.inboxLoad > limits.memory) this.runner.fail({ ...nowhere, message: outOfMemory(limits) });
    if (process.inbox.length > backlog) {
      this.runner.fail({
        file: '',
        line: 0,
        message: `more than ${backlog} events are waiting for this actor (limits.backlog)`,
      });
    }
    this.settle(process);
  }

  proceed(process: Process | undefined, time: number, slice: number): void {
    if (!process) return;
    process.tick = this.runner.tick;
    process.allowance = slice;
    process.load = 0;
    // One extra slice costs a task no time, so that a burst of work does not shift what follows.
    this.thaw(process, process.slices++ ? Math.max(time, process.time) : process.time);
  }

  thaw(process: Process, time: number): void {
    const { wait, value } = process.frozen!;
    process.frozen = undefined;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.runner.enter(process);
    if (wait) {
      process.task = wait.task;
      this.engine.resume(process.realm, wait, false, value);
    }
    this.settle(process);
  }

  unpause(process: Process | undefined, time: number): void {
    if (!process) return;
    process.paused = false;
    process.resumedAt = time;
    this.runner.enter(process);
    this.settle(process);
  }

  /** Runs what the entered process has ready, and reports what has become of it. */
  private settle(process: Process): void {
    const { runner } = this;
    if (process.ready || process.inbox) runner.runJobs();
    this.surroundings.dueAt = NaN;
    if (runner.problem) {
      process.report(Report.fault).value(runner.problem);
      return this.end(process, false);
    }
    if (process.frozen || process.paused) return;
    process.slices = 0;
    process.ready = process.inbox = undefined;
    if (this.starting.size) this.starting.delete(process);
    // Nearly always it has just parked.
    if (process.firstWait) return;
    if (process.done || process.waitCount || process.listeners?.size) return;
    process.done = true;
    process.report(Report.done);
  }

  /** With `farewell`, the main thread hears of it behind the process's last commands. */
  end(process: Process, farewell: boolean): void {
    if (farewell) process.report(Report.done);
    process.ended = true;
    this.processes.delete(process.id);
    this.starting.delete(process);
    process.retractWrites(Infinity);
    const { audience } = this.surroundings;
    for (const event of process.listeners?.byEvent.keys() ?? []) {
      if (audience.get(event)!.delete(process) && !audience.get(event)!.size) audience.delete(event);
    }
    for (const wait of process.waits) process.drop(wait);
    if (process.frozen?.wait) process.realm.abandon(process.frozen.wait);
    if (process.launch.realm === undefined) return process.realm.close();
    // The realm lives on, so what this process holds in it is given back piece by piece.
    for (const control of process.controls?.values() ?? []) control(true);
    process.realm.endRun?.(process.id);
  }
}
