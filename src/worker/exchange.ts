import type { CapabilityName } from '../shared/commands.ts';
import { type Batch, BatchReader, bufferFor, byCode } from '../shared/protocol/batch.ts';
import { News, Order, Report } from '../shared/protocol/messages.ts';
import type { Reply, Request } from '../shared/protocol/worker-api.ts';
import { messageOf } from '../shared/values/mistake.ts';
import type { Gate } from './scheduler/gate.ts';
import type { Heartbeat } from './scheduler/heartbeat.ts';
import type { Process } from './scheduler/process.ts';
import type { Scheduler } from './scheduler/scheduler.ts';
import type { Mirror } from './world/mirror.ts';
import type { JournalScheduler } from './journal/journal-scheduler.ts';
import { answerRoute } from './paths/routes.ts';

/** An exchange that lasts sends its reports this often, so that the main thread reads them meanwhile. */
const PART_EVERY_MS = 8;
/** The clock is read once in this many orders. */
const CLOCK_EVERY = 64;
const MOST_SPARES = 32;

/** Answers a request: applies its news, reads its orders out to the scheduler, and gathers the reply. */
export class Exchange {
  /** Time spent on news that came ahead, which the next reply reports. */
  private informedMs = 0;
  /** Buffers for parts. A new one for each would set off a full collection on the main thread every few seconds. */
  private spares: ArrayBuffer[] = [];
  /** The capabilities that earlier replies have had the main thread load. */
  private readonly provided = new Set<string>();
  private readonly onNews;
  private readonly onOrder;

  constructor(
    private readonly gate: Gate,
    private readonly mirror: Mirror,
    private readonly scheduler: Scheduler,
    private readonly heartbeat: Heartbeat,
    private readonly sendAhead: (part: Reply) => void,
    /** The scheduler again, if the stage is resumable. */
    private readonly journalled: JournalScheduler | undefined,
  ) {
    const { processes } = scheduler;
    const { library } = gate;
    /** An order for a process that has ended is ignored. */
    const toProcess =
      <Rest extends unknown[]>(obey: (process: Process, ...rest: Rest) => void) =>
      (id: number, ...rest: Rest): void => {
        const process = processes.get(id);
        if (process) obey(process, ...rest);
      };
    this.onNews = byCode(News, {
      ...mirror.news,
      source: (source) => library.add(source),
      process(id, actor, launch, key, draws) {
        Object.assign(scheduler.open(id, actor, launch), { key, draws });
      },
      spawned: (id, count) => void (processes.get(id)!.spawned = count),
      applied: (id, ticket) => processes.get(id)?.retractWrites(ticket),
    });
    this.onOrder = byCode(Order, {
      result(id, ticket, time, failed, value) {
        const process = processes.get(id);
        if (process) scheduler.answer(process, ticket, time, failed, value);
      },
      start: toProcess(scheduler.start.bind(scheduler)),
      stop: toProcess(scheduler.end.bind(scheduler)),
      event: toProcess(scheduler.raise.bind(scheduler)),
      signal: toProcess(scheduler.signal.bind(scheduler)),
      proceed: toProcess(scheduler.proceed.bind(scheduler)),
      pause: toProcess(scheduler.pause.bind(scheduler)),
      resume: toProcess(scheduler.unpause.bind(scheduler)),
      query: toProcess(scheduler.query.bind(scheduler)),
      route: toProcess((process, ticket, question, request) => {
        gate.enter(process);
        scheduler.surroundings.reports.write(Report.route, process.id, ticket, question, answerRoute(process, request));
      }),
      broadcast: (time, name, value) => scheduler.broadcast(time, name, value),
      module: (file, text) => library.replaceModule(file, text),
      forgetSource: (source) => library.forget(source),
      replay: (order) => journalled!.replay(order),
      dropJournal: (journal) => journalled!.dropJournal(journal),
      forgetRealm: (name) => scheduler.forgetRealm(name),
    });
  }

  answer({ tick, now, news, orders, spares }: Request): Reply | Promise<Reply> {
    const began = performance.now() - this.informedMs;
    this.informedMs = 0;
    if (this.spares.length < MOST_SPARES) this.spares.push(...spares);
    this.gate.budget.tick = tick;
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
    this.mirror.shown?.hide();
    for (const news = new BatchReader(batch); !news.done; this.heartbeat.count()) news.read(this.onNews);
  }

  /** Obeys the orders that are left. A stop for the debugger makes the reply a promise. */
  private carryOn(orders: BatchReader, began: number, stopped?: Process): Reply | Promise<Reply> {
    const { debugging } = this.gate;
    let wrecked: Reply['wrecked'];
    try {
      if (stopped && !stopped.ended) this.scheduler.thaw(stopped, stopped.time);
      if (!debugging) this.obeyAll(orders);
      else while (!orders.done && !debugging.halted.length) orders.read(this.onOrder);
      if (this.scheduler.isEmpty && this.mirror.isEmpty) this.mirror.forgetDeparted();
    } catch (error) {
      // Whatever escapes an engine has left its VM in an unknown state.
      const { process, problem, fatalError } = this.gate;
      wrecked = { file: '', line: 0, message: fatalError ?? messageOf(error), ...problem, process: process?.id ?? 0 };
    }
    const elapsed = performance.now() - began;
    const [process, halt] = (!wrecked && debugging?.halted.shift()) || [];
    if (halt) return debugging!.show(halt).then(() => this.carryOn(orders, performance.now() - elapsed, process));
    const activity = debugging?.takeActivity();
    return { ...this.takeReports(orders.buffer), uses: this.takeUses(), elapsed, wrecked, activity };
  }

  private obeyAll(orders: BatchReader): void {
    let sentAt = performance.now();
    for (let count = 1; !orders.done; count++) {
      orders.read(this.onOrder);
      if (count % CLOCK_EVERY) continue;
      const now = performance.now();
      this.heartbeat.count();
      const { reports, uses, faulted } = this.scheduler.surroundings;
      // A journalled exchange happens whole or not at all, and only the whole reply can wait for a capability to load.
      if (now - sentAt < PART_EVERY_MS || !reports.length || faulted || this.journalled) continue;
      if ([...uses].some((name) => !this.provided.has(name))) continue;
      sentAt = now;
      this.sendAhead(this.takeReports(this.spares.pop()));
    }
  }

  private takeUses(): CapabilityName[] | undefined {
    const { uses } = this.scheduler.surroundings;
    if (!uses.size) return undefined;
    const names = [...uses] as CapabilityName[];
    for (const name of names) this.provided.add(name);
    uses.clear();
    return names;
  }

  private takeReports(spare?: ArrayBuffer): Reply {
    const { surroundings, processes } = this.scheduler;
    const { reports, commands } = surroundings;
    surroundings.commands = 0;
    const { faulted } = surroundings;
    surroundings.faulted = false;
    const batch = reports.take(bufferFor(reports.length + (this.journalled?.logRoom ?? 0), spare));
    if (!processes.size) {
      reports.trim();
      this.spares = [];
    }
    return { reports: batch, commands, faulted, elapsed: 0, log: this.journalled?.takeLog(batch) };
  }
}
