import { type Batch, BatchReader, bufferFor } from '../shared/protocol/batch.ts';
import { messageOf } from '../shared/values/mistake.ts';
import {
  type Launch,
  News,
  Order,
  type Query,
  type Reply,
  type Request,
  type Source,
} from '../shared/protocol/messages.ts';
import type { Mirror } from './world/mirror.ts';
import type { Process } from './scheduler/process.ts';
import type { Heartbeat } from './scheduler/heartbeat.ts';
import type { Runner } from './scheduler/runner.ts';
import type { Scheduler } from './scheduler/scheduler.ts';

/** An exchange that lasts sends its reports this often, so that the main thread reads them meanwhile. */
const PART_EVERY_MS = 8;
const AHEAD = 64;

/** Answers a request: applies its news, reads its orders out to the scheduler, and gathers the reply. */
export class Exchange {
  /** Time spent on news that came ahead, which the next reply reports. */
  private informedMs = 0;

  constructor(
    private readonly runner: Runner,
    private readonly mirror: Mirror,
    private readonly scheduler: Scheduler,
    private readonly heartbeat: Heartbeat,
    private readonly sendAhead: (part: Reply) => void,
  ) {}

  answer({ tick, now, news, orders }: Request): Reply | Promise<Reply> {
    const began = performance.now() - this.informedMs;
    this.informedMs = 0;
    this.runner.tick = tick;
    this.scheduler.now = now;
    this.apply(news);
    return this.carryOn(new BatchReader(orders), began);
  }

  inform(news: Batch): void {
    const began = performance.now();
    this.apply(news);
    this.informedMs += performance.now() - began;
  }

  private apply(batch: Batch): void {
    const news = new BatchReader(batch);
    while (!news.done) this.applySome(news);
  }

  /** V8 would compile one long loop twice over, while it runs. */
  private applySome(news: BatchReader): void {
    for (let left = AHEAD; left && !news.done; left--) {
      const kind = news.integer();
      if (kind < News.applied) this.mirror.apply(kind, news);
      else if (kind === News.process) this.open(news);
      else if (kind === News.source) this.runner.library.add(news.value<Source>());
      else this.retract(news.integer(), news.number());
    }
  }

  private open(news: BatchReader): void {
    const process = this.scheduler.open(news.integer(), news.integer(), news.value<Launch>());
    process.key = news.number();
    process.draws = news.integer();
    this.heartbeat.count();
  }

  private retract(id: number, ticket: number): void {
    this.scheduler.processes.get(id)?.retractWrites(ticket);
  }

  /** Obeys the orders that are left. A stop for the debugger makes the reply a promise. */
  private carryOn(orders: BatchReader, began: number, stopped?: Process): Reply | Promise<Reply> {
    const { debugging } = this.runner;
    let wrecked: Reply['wrecked'];
    try {
      if (stopped && !stopped.ended) this.scheduler.thaw(stopped, stopped.time);
      if (!debugging) this.obeyAll(orders);
      else while (!orders.done && !debugging.halted.length) this.obeySome(orders, 1);
    } catch (error) {
      // Whatever escapes an engine has left its VM in an unknown state.
      const { process, problem, fatalError } = this.runner;
      wrecked = { file: '', line: 0, message: fatalError ?? messageOf(error), ...problem, process: process?.id ?? 0 };
    }
    const elapsed = performance.now() - began;
    const [process, halt] = (!wrecked && debugging?.halted.shift()) || [];
    if (halt) return debugging!.show(halt).then(() => this.carryOn(orders, performance.now() - elapsed, process));
    return { ...this.takeReports(orders.buffer), elapsed, wrecked, activity: debugging?.takeActivity() };
  }

  private takeReports(spare?: ArrayBuffer): Reply {
    const { surroundings } = this.scheduler;
    const { reports, commands } = surroundings;
    surroundings.commands = 0;
    return { reports: reports.take(bufferFor(reports.length, spare)), commands, elapsed: 0 };
  }

  private obeyAll(orders: BatchReader): void {
    for (let sentAt = performance.now(); !orders.done; this.obeySome(orders, AHEAD)) {
      const now = performance.now();
      if (now - sentAt < PART_EVERY_MS || !this.scheduler.surroundings.reports.length) continue;
      sentAt = now;
      this.sendAhead(this.takeReports());
    }
  }

  private obeySome(orders: BatchReader, most: number): void {
    const { scheduler } = this;
    for (let left = most; left && !orders.done; left--) {
      const order = orders.integer();
      const id = orders.integer();
      const process = scheduler.processes.get(id);
      if (order === Order.result || order === Order.failure)
        scheduler.answer(process, orders.integer(), orders.number(), order === Order.failure, orders.value());
      else if (order === Order.start) scheduler.start(process!, orders.number(), orders.value<boolean>());
      else this.obey(order, id, process, orders);
    }
  }

  private obey(order: number, id: number, process: Process | undefined, orders: BatchReader): void {
    const { scheduler } = this;
    const { library } = this.runner;
    switch (order) {
      case Order.event:
        return scheduler.deliver(process ? [process] : [], orders.number(), orders.value<string>(), orders.value());
      case Order.broadcast:
        return scheduler.broadcast(orders.number(), orders.value<string>(), orders.value());
      case Order.proceed:
        return scheduler.proceed(process, orders.number(), orders.integer());
      case Order.pause:
        if (process) process.paused = true;
        return;
      case Order.resume:
        return scheduler.unpause(process, orders.number());
      case Order.stop:
      case Order.farewell:
        return process && scheduler.end(process, order === Order.farewell);
      case Order.query:
        return scheduler.query(process, orders.number(), orders.value<Query>(), orders.value<string>());
      case Order.module:
        return library.replaceModule(orders.value<string>(), orders.value<string>());
      case Order.forget:
        return library.forget(id);
    }
  }
}
