import { BatchReader, BatchWriter, bufferFor } from '../shared/batch.ts';
import { Fifo } from '../shared/fifo.ts';
import { IdMap } from '../shared/id-map.ts';
import { outOfMemory } from '../shared/limits.ts';
import { messageOf, nowhere, type Problem, SourceError } from '../shared/mistake.ts';
import {
  type Launch,
  mostBackdating,
  Order,
  type Query,
  type Reply,
  Report,
  type Request,
  type Source,
} from '../shared/protocol.ts';
import { type Value, weightOf } from '../shared/values.ts';
import type { Engine, Realm } from './engine.ts';
import type { Mirror } from './mirror.ts';
import { AHEAD, prefetch } from './prefetch.ts';
import { type Job, Process, type Surroundings } from './process.ts';
import type { Runner } from './runner.ts';
import { View } from './view.ts';
import { Task } from './wait.ts';

interface Home {
  readonly realm: Realm;
  readonly view: View;
}

/** Carries out the main thread's orders, one process at a time. A named realm lasts as long as the worker. */
export class Scheduler {
  /** Kept only so that the reads which make it are not optimised away. */
  prefetched = 0;
  private readonly processes = new IdMap<Process>();
  private readonly realms = new Map<string, Home>();
  private readonly surroundings: Surroundings;
  /** Processes that have not come to their first wait, and so may yet listen to anything. */
  private readonly starting = new Set<Process>();
  private now = 0;
  private earliest = 0;

  constructor(
    private readonly engine: Engine,
    private readonly runner: Runner,
    private readonly mirror: Mirror,
  ) {
    this.surroundings = {
      limits: runner.limits,
      reports: new BatchWriter(),
      commands: 0,
      dueAt: NaN,
      audience: new Map(),
    };
  }

  exchange(request: Request): Reply | Promise<Reply> {
    const began = performance.now();
    this.runner.tick = request.tick;
    this.now = request.now;
    this.earliest = request.now - mostBackdating;
    this.mirror.apply(new BatchReader(request.news), (id, ticket) => this.processes.get(id)?.retractWrites(ticket));
    return this.carryOn(new BatchReader(request.orders), began);
  }

  /** Evaluates a text at once, even while an exchange is held up. There is no answer if the text waits. */
  evaluate(id: number, source: string): [boolean, Value] | undefined {
    this.surroundings.answer = undefined;
    this.query(this.processes.get(id), 0, 'evaluate', source);
    return this.surroundings.answer;
  }

  /** Obeys the orders that are left. A stop for the debugger makes the reply a promise. */
  private carryOn(orders: BatchReader, began: number, stopped?: Process): Reply | Promise<Reply> {
    const { debugging } = this.runner;
    let wrecked: Reply['wrecked'];
    try {
      if (stopped && !stopped.ended) this.thaw(stopped, stopped.time);
      for (let count = 0; !orders.done && !debugging?.halted.length; count++) {
        if (count % AHEAD === 0) this.prefetched = prefetch(orders, this.processes, this.engine);
        this.obey(orders.integer(), orders.integer(), orders);
      }
    } catch (error) {
      // Whatever escapes an engine has left its VM in an unknown state.
      const { process, problem, doom } = this.runner;
      wrecked = { file: '', line: 0, message: doom ?? messageOf(error), ...problem, process: process?.id ?? 0 };
    }
    const elapsed = performance.now() - began;
    const [process, halt] = (!wrecked && debugging?.halted.shift()) || [];
    if (halt) return debugging!.show(halt).then(() => this.carryOn(orders, performance.now() - elapsed, process));
    const { reports, commands } = this.surroundings;
    this.surroundings.commands = 0;
    return {
      reports: reports.take(bufferFor(reports.length, orders.buffer)),
      commands,
      elapsed,
      wrecked,
      activity: debugging?.takeActivity(),
    };
  }

  private obey(order: number, id: number, orders: BatchReader): void {
    const process = this.processes.get(id);
    switch (order) {
      case Order.result:
      case Order.failure:
        return this.answer(process, orders.number(), orders.number(), order === Order.failure, orders.value());
      case Order.start:
        return this.start(id, orders);
      case Order.event:
        return this.deliver(process ? [process] : [], orders.number(), orders.value<string>(), orders.value());
      case Order.broadcast:
        return this.broadcast(orders.number(), orders.value<string>(), orders.value());
      case Order.proceed:
        return this.proceed(process, orders.number(), orders.number());
      case Order.pause:
        if (process) process.paused = true;
        return;
      case Order.resume:
        return this.unpause(process, orders.number());
      case Order.stop:
        return process && this.end(process);
      case Order.farewell:
        process?.report(Report.done);
        return process && this.end(process);
      case Order.query:
        return this.query(process, orders.number(), orders.value<Query>(), orders.value<string>());
      case Order.module:
        return this.runner.library.replaceModule(orders.value<string>(), orders.value<string>());
      case Order.source:
        return this.runner.library.add(orders.value<Source>());
      case Order.forget:
        return this.runner.library.forget(id);
    }
  }

  private start(id: number, orders: BatchReader): void {
    const actor = this.mirror.actor(orders.number());
    const launch = orders.value<Launch>();
    const { realm, view } = this.homeFor(launch);
    const process = new Process(id, actor, launch, realm, view, this.surroundings);
    process.time = Math.max(orders.number(), this.earliest);
    process.key = orders.number();
    process.draws = orders.number();
    process.paused = orders.value<boolean>();
    this.processes.add(process);
    this.runner.enter(process);
    if (launch.identifier) process.realm.bind(launch.identifier, BigInt(actor.id));
    if (launch.components)
      process.later(new Task(), () => process.realm.attach(launch.preludes, launch.components === 'reloaded'));
    for (const source of launch.sources) {
      const program = this.runner.library.script(source);
      if (program instanceof SourceError) this.runner.fail(program);
      else if (launch.sources.length === 1 && this.runner.takeJob()) realm.start(program, launch.preludes);
      else process.later(new Task(), () => realm.start(program, launch.preludes));
    }
    this.settle(process);
    if (!process.ended && (process.frozen || process.paused)) this.starting.add(process);
  }

  private query(process: Process | undefined, id: number, kind: Query, text: string): void {
    if (!process) return;
    if (kind === 'stream')
      return void process.report(Report.reply).number(id).value(true).value([process.key, process.draws]);
    const { runner } = this;
    const { time, task } = process;
    runner.enter(process);
    runner.unpausable = true;
    [process.time, process.task] = [this.now, new Task()];
    process.realm.query(id, kind, text);
    [process.time, process.task] = [time, task];
    runner.unpausable = false;
    if (runner.problem) process.report(Report.reply).number(id).value(false).value(runner.problem.message);
    this.settle(process);
  }

  private homeFor({ realm: name, sources }: Launch): Home {
    const known = name === undefined ? undefined : this.realms.get(name);
    if (known) return known;
    const made = {
      realm: this.engine.openRealm(name !== undefined || sources.length > 1),
      view: new View(this.mirror),
    };
    if (name !== undefined) this.realms.set(name, made);
    return made;
  }

  private answer(process: Process | undefined, ticket: number, time: number, failed: boolean, value: Value): void {
    if (!process) return;
    if (ticket > process.answered) process.answered = ticket;
    if (ticket === process.emitted) process.load = 0;
    if (process.frozen?.ticket === ticket) return this.thaw(process, process.time);
    if (process.frozen || process.paused) {
      return this.post(process, () => this.resume(process, ticket, time, failed, value));
    }
    this.runner.enter(process);
    this.resume(process, ticket, time, failed, value);
    this.settle(process);
  }

  private resume(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    const wait = process.waits.take(ticket);
    if (!wait) return;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.surroundings.dueAt = time;
    process.task = wait.task;
    if (wait.onResult) return wait.onResult(value);
    process.spare = wait;
    process.realm.resume(wait, failed, value);
  }

  private broadcast(time: number, event: string, value: Value): void {
    const audience = new Set([...(this.surroundings.audience.get(event) ?? []), ...this.starting]);
    this.deliver(
      [...audience].sort((a, b) => a.id - b.id),
      time,
      event,
      value,
    );
  }

  private deliver(audience: readonly Process[], time: number, event: string, value: Value): void {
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

  private proceed(process: Process | undefined, time: number, slice: number): void {
    if (!process) return;
    process.tick = this.runner.tick;
    process.allowance = slice;
    process.load = 0;
    // One extra slice costs a task no time, so that a burst of work does not shift what follows.
    this.thaw(process, process.slices++ ? Math.max(time, process.time) : process.time);
  }

  private thaw(process: Process, time: number): void {
    const { wait, value } = process.frozen!;
    process.frozen = undefined;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.runner.enter(process);
    if (wait) {
      process.task = wait.task;
      process.realm.resume(wait, false, value);
    }
    this.settle(process);
  }

  private unpause(process: Process | undefined, time: number): void {
    if (!process) return;
    process.paused = false;
    process.resumedAt = time;
    this.runner.enter(process);
    this.settle(process);
  }

  /** Runs what the entered process has ready, and reports what has become of it. */
  private settle(process: Process): void {
    this.runner.runJobs();
    this.surroundings.dueAt = NaN;
    if (this.runner.problem) return this.fault(process, this.runner.problem);
    if (process.frozen || process.paused) return;
    process.slices = 0;
    process.ready = process.inbox = undefined;
    if (this.starting.size) this.starting.delete(process);
    if (process.done || process.waits.size || process.listeners?.size) return;
    process.done = true;
    process.report(Report.done);
  }

  private fault(process: Process, problem: Problem): void {
    process.report(Report.fault).value(problem);
    this.end(process);
  }

  private end(process: Process): void {
    process.ended = true;
    this.processes.delete(process.id);
    this.starting.delete(process);
    process.retractWrites(Infinity);
    const { audience } = this.surroundings;
    for (const event of process.listeners?.byEvent.keys() ?? []) {
      if (audience.get(event)!.delete(process) && !audience.get(event)!.size) audience.delete(event);
    }
    for (const wait of process.waits.list()) process.drop(wait);
    if (process.frozen?.wait) process.realm.abandon(process.frozen.wait);
    if (process.launch.realm === undefined) return process.realm.close();
    // The realm lives on, so what this process holds in it is given back piece by piece.
    for (const control of process.controls?.values() ?? []) control(true);
  }
}
