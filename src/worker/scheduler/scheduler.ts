import { Fifo } from '../../shared/fifo.ts';
import { IdMap } from '../../shared/id-map.ts';
import { BatchWriter } from '../../shared/protocol/batch.ts';
import { type Launch, type Query, Report } from '../../shared/protocol/messages.ts';
import { mostBackdating } from '../../shared/protocol/worker-api.ts';
import { outOfMemory } from '../../shared/values/limits.ts';
import { nowhere, SourceError } from '../../shared/values/mistake.ts';
import { type Value, weightOf } from '../../shared/values/values.ts';
import type { FullRealm } from '../engines/extras.ts';
import { rootTask } from '../engines/wait.ts';
import type { Mirror } from '../world/mirror.ts';
import { View } from '../world/view.ts';
import type { Gate } from './gate.ts';
import { type Job, Process, type Surroundings } from './process.ts';

/** The key of the realm that all components share. No name can be mistaken for it. */
const COMPONENTS = Symbol('components');

export const realmKeyOf = ({ components, realm }: Launch): string | symbol | undefined =>
  components ? COMPONENTS : realm;

/** A release is not one, so that no script takes a key to be held for ever. */
const isPress = (event: string, value: Value): boolean =>
  ['key', 'click', 'pointerDown'].includes(event) ||
  (event === 'stagecue:key' && !!(value as { down?: boolean })?.down);

/** Carries out the main thread's orders, one process at a time. A shared realm lasts until it is forgotten. */
export class Scheduler {
  readonly processes = new IdMap<Process>();
  readonly surroundings: Surroundings;
  /** The stage's time. */
  now = 0;
  protected readonly realms = new Map<string | symbol, { readonly realm: FullRealm; readonly view: View }>();
  /** Processes that have not come to their first wait, and so may yet listen to anything. */
  private readonly starting = new Set<Process>();

  constructor(
    protected readonly gate: Gate,
    protected readonly mirror: Mirror,
  ) {
    this.surroundings = {
      gate,
      limits: gate.limits,
      reports: new BatchWriter(),
      commands: 0,
      uses: new Set(),
      faulted: false,
      dueAt: -1,
      spareWait: undefined,
      audience: new Map(),
      heeded: new Set(),
      eventsMeant: new Map(),
      blankView: new View(mirror),
    };
  }

  /** Whether no script is left, nor any global that one has set. */
  get isEmpty(): boolean {
    return !this.processes.size && !this.realms.size;
  }

  protected get earliest(): number {
    return this.now - mostBackdating;
  }

  /** Evaluates a text at once, even while an exchange is held up. There is no answer if the text waits. */
  evaluate(id: number, source: string, kind: Query = 'evaluate'): [boolean, Value] | undefined {
    const process = this.processes.get(id);
    this.surroundings.answer = undefined;
    if (process) this.query(process, 0, kind, source);
    return this.surroundings.answer;
  }

  /** As `evaluate`, for the debugger during a stop. The text may not wait, and costs the script nothing. */
  prompt(id: number, source: string, frame: number, kind?: Query): [boolean, Value] | undefined {
    this.gate.promptFrame = frame;
    try {
      return this.evaluate(id, source, kind);
    } finally {
      this.gate.promptFrame = undefined;
    }
  }

  open(id: number, actorId: number, launch: Launch): Process {
    const { gate, mirror, surroundings } = this;
    const key = realmKeyOf(launch);
    if (key !== undefined && !this.realms.has(key))
      this.realms.set(key, { realm: gate.engine.openRealm(true), view: new View(mirror) });
    const home = key === undefined ? undefined : this.realms.get(key);
    const realm = home?.realm ?? gate.engine.openRealm(launch.sources.length > 1);
    const process = new Process(
      id,
      mirror.actor(actorId),
      launch,
      realm,
      home?.view ?? surroundings.blankView,
      surroundings,
    );
    this.processes.set(id, process);
    return process;
  }

  forgetRealm(name: string | symbol): void {
    this.realms.get(name)?.realm.close();
    this.realms.delete(name);
  }

  start(process: Process, time: number, paused: boolean): void {
    const { gate } = this;
    const { sources, identifier, components } = process.launch;
    process.time = Math.max(time, this.earliest);
    process.paused = paused;
    gate.enter(process);
    if (identifier) process.realm.bind(identifier, BigInt(process.actor.id));
    if (components) process.later(rootTask, () => gate.attach(components));
    for (const source of sources) {
      const program = gate.library.script(source);
      if (program instanceof SourceError) gate.fail(program);
      else process.later(rootTask, () => gate.start(program));
    }
    this.runOn(process);
    if (!process.ended && (process.frozen || process.paused)) this.starting.add(process);
  }

  query(process: Process, id: number, kind: Query, text: string): void {
    const { gate } = this;
    const { reports } = this.surroundings;
    if (kind === 'stream') return reports.write(Report.reply, process.id, id, true, [process.key, process.draws]);
    const { time, task } = process;
    gate.enter(process);
    const { steps, allowance } = process;
    [process.time, process.task] = [this.now, rootTask];
    gate.query(id, kind, text);
    [process.time, process.task] = [time, task];
    if (gate.problem && id) reports.write(Report.reply, process.id, id, false, gate.problem.message);
    else if (gate.problem) this.surroundings.answer = [false, gate.problem.message];
    const isPardoned = kind === 'evaluate' && gate.budget.isPardonable;
    if (isPardoned) gate.enter(process);
    if (isPardoned || gate.promptFrame !== undefined) [process.steps, process.allowance] = [steps, allowance];
    this.runOn(process);
  }

  /** Takes the result of a command. */
  answer(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    if (ticket > process.answered) process.answered = ticket;
    if (ticket === process.emitted) process.load = 0;
    if (process.frozen?.ticket === ticket) return this.thaw(process, process.time);
    if (process.frozen || process.paused) return this.answerLater(process, ticket, time, failed, value);
    this.gate.enter(process);
    this.resume(process, ticket, time, failed, value);
    this.runOn(process);
  }

  broadcast(time: number, event: string, value: Value): void {
    const audience = new Set([...(this.surroundings.audience.get(event) ?? []), ...this.starting]);
    const weight = weightOf(value);
    for (const process of [...audience].sort((a, b) => a.id - b.id)) this.raise(process, time, event, value, weight);
  }

  /** Delivers an event, unless it is input that a cut scene keeps from the actor. */
  raise(process: Process, time: number, event: string, value: Value, weight?: number): void {
    if (!process.actor.deaf || !isPress(event, value)) this.deliver(process, time, event, value, weight);
  }

  deliver(process: Process, time: number, event: string, value: Value, weight = weightOf(value)): void {
    if (process.launch.sealed && event === 'finished') process.runReport = value;
    if (this.hears(process, event)) this.postAt(process, time, weight, () => process.listeners?.notify(event, value));
  }

  signal(process: Process, time: number, name: string, value: Value): void {
    this.postAt(process, time, weightOf(value), () => process.signals?.notify(name, value));
  }

  proceed(process: Process, time: number, slice: number): void {
    process.tick = this.gate.budget.tick;
    process.allowance = slice;
    process.load = 0;
    // One extra slice costs a task no time, so that a burst of work does not shift what follows.
    this.thaw(process, process.slices++ ? Math.max(time, process.time) : process.time);
  }

  thaw(process: Process, time: number): void {
    const { wait, value } = process.frozen!;
    process.frozen = undefined;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.gate.enter(process);
    if (wait) {
      process.task = wait.task;
      this.gate.resume(wait, false, value);
    }
    this.runOn(process);
  }

  pause(process: Process): void {
    process.paused = true;
  }

  unpause(process: Process, time: number): void {
    process.paused = false;
    process.resumedAt = time;
    this.gate.enter(process);
    this.runOn(process);
  }

  /** With `farewell`, the main thread hears of it behind the process's last commands. */
  end(process: Process, farewell: boolean): void {
    const { audience, reports } = this.surroundings;
    if (farewell) reports.write(Report.done, process.id, process.time);
    process.ended = true;
    this.processes.delete(process.id);
    this.starting.delete(process);
    process.retractWrites(Infinity);
    for (const event of process.listeners?.byEvent.keys() ?? []) {
      if (audience.get(event)!.delete(process) && !audience.get(event)!.size) audience.delete(event);
    }
    for (const wait of process.waits) process.drop(wait);
    if (process.frozen?.wait) process.realm.abandon(process.frozen.wait);
    if (realmKeyOf(process.launch) === undefined) return process.realm.close();
    // The realm lives on, so what this process holds in it is given back piece by piece.
    for (const control of process.controls?.values() ?? []) control(true);
    process.realm.endRun?.(process.id);
  }

  /** Whether the process listens for an event, or may come to before it has caught up. */
  protected hears(process: Process, event: string): boolean {
    return this.starting.has(process) || !!process.listeners?.byEvent.has(event) || !!process.frozen?.ticket;
  }

  private answerLater(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    this.post(process, () => this.resume(process, ticket, time, failed, value));
  }

  private resume(process: Process, ticket: number, time: number, failed: boolean, value: Value): void {
    const wait = process.takeWait(ticket);
    if (!wait) return;
    process.time = Math.max(time, this.earliest, process.resumedAt);
    this.surroundings.dueAt = time;
    process.task = wait.task;
    if (wait.onResult) return wait.onResult(value);
    this.surroundings.spareWait = wait;
    this.gate.resume(wait, failed, value);
    this.surroundings.spareWait = undefined;
  }

  private postAt(process: Process, time: number, weight: number, job: Job): void {
    process.inboxLoad += weight;
    this.post(process, () => {
      process.inboxLoad -= weight;
      process.time = Math.max(time, this.earliest, process.resumedAt);
      job();
    });
  }

  private post(process: Process, job: Job): void {
    const { gate } = this;
    const { limits } = gate;
    (process.inbox ??= new Fifo()).push(job);
    gate.enter(process);
    if (process.inboxLoad > limits.memory) gate.fail({ ...nowhere, message: outOfMemory(limits) });
    if (process.inbox.length > limits.backlog)
      gate.fail({
        ...nowhere,
        message: `more than ${limits.backlog} events are waiting for this actor (limits.backlog)`,
      });
    this.runOn(process);
  }

  /** Runs what the entered process has ready, and reports what has become of it. */
  private runOn(process: Process): void {
    const { gate, surroundings } = this;
    while (!gate.problem && !process.frozen && !process.paused) {
      const jobs = process.ready?.length ? process.ready : process.inbox;
      if (!jobs?.length) break;
      if (gate.takeJob()) jobs.shift()!();
      else gate.freeze();
    }
    surroundings.dueAt = -1;
    if (gate.problem) {
      surroundings.faulted = true;
      surroundings.reports.write(Report.fault, process.id, process.time, gate.problem);
      return this.end(process, false);
    }
    if (process.frozen || process.paused) return;
    process.slices = 0;
    process.ready = process.inbox = undefined;
    if (this.starting.size) this.starting.delete(process);
    if (process.done || process.waitCount || process.listenerCount) return;
    process.done = true;
    surroundings.reports.write(Report.done, process.id, process.time);
  }
}
