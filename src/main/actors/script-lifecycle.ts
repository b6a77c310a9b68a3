import { IdMap } from '../../shared/id-map.ts';
import { motionOf } from '../../shared/actor-fields.ts';
import type { ActorSpec, Language, Script, ScriptOptions } from '../../shared/actor-spec.ts';
import { Mistake, type Problem, SourceError } from '../../shared/values/mistake.ts';
import { type ComponentLaunch, Order } from '../../shared/protocol/messages.ts';
import type { Limits } from '../../shared/values/limits.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Actions } from '../actions/actions.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import { type Start, Launcher } from './launcher.ts';
import type { Pool } from '../workers/pool.ts';
import type { Advisor } from './advisor.ts';
import { Queries } from './queries.ts';
import { none, ActorRecord, type Process, type ProcessState } from './actor-record.ts';
import { byLanguage, Sources } from './sources.ts';
import { StreamKeys } from './stream-keys.ts';

export interface LifecycleListener {
  added(record: ActorRecord): void;
  changed(record: ActorRecord): void;
  faulted(record: ActorRecord, problem: Problem, time: number): void;
  /** Its components were halted with it, and must start again. */
  revived(record: ActorRecord): void;
  /** Called at its removal, and again when its components have had their last word. */
  removed(record: ActorRecord, time: number): void;
  /** Its queue may move again. */
  stirred(record: ActorRecord): void;
}

export interface LifecycleOptions {
  readonly seed: number;
  readonly lua: '5.3' | '5.4';
  readonly js: 'quickjs' | 'native';
  readonly modules: Readonly<Record<string, string>>;
  readonly init: readonly string[];
  readonly limits: Limits;
}

const MOST_LATE_NAMES = 1000;

const noOptions: ScriptOptions = {};
const isScript = (process: Process): boolean => !process.isComponents;

/**
 * The actors, and the lives of their scripts. Stopping, pausing, replacing and removing act here
 * and now, ahead of any queue. A process leaves `processes` as it ends, so its late reports find nobody.
 */
export class ScriptLifecycle {
  /** By id, oldest first. */
  readonly records = new Map<number, ActorRecord>();
  readonly processes = new IdMap<Process>();
  /** The names of the latest actors to be removed, by id, for the commands that were already on their way. */
  readonly lateNames = new Map<number, string>();
  readonly sources: Sources;
  readonly launcher: Launcher;
  readonly queries = new Queries();
  /** The replacements that are still compiling. Lockstep waits for them. */
  readonly compiling = new Set<Promise<unknown>>();
  /** For each module, the files that have loaded it. */
  readonly importers = new Map<string, Set<string>>();
  readonly pausedSpaces = new Set<string>();
  /** Why a worker could not load, until someone takes it. */
  loadError: Error | undefined;
  tick = 0;
  /** While a scene loads, only offstage scripts run; others that start wait for `release`. */
  private holding = false;
  lastSerial = 0;
  readonly streamKeys: StreamKeys;

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
    private readonly actions: Actions,
    private readonly pool: Pool,
    private readonly options: LifecycleOptions,
    private readonly listener: LifecycleListener,
    readonly advisor: Advisor,
  ) {
    this.streamKeys = new StreamKeys(options.seed);
    this.sources = new Sources(options.modules, (source) => {
      advisor.forget(source);
      for (const connection of pool.connections) connection.forget(source);
    });
    const engines = {
      lua: options.lua === '5.4' ? 'lua54' : 'lua53',
      js: options.js === 'native' ? 'js-native' : 'js',
    } as const;
    this.launcher = new Launcher(pool, engines, (record, problem, time) => this.fault(record, problem, time));
    this.launcher.preludes = options.init;
  }

  /** `spec` has been checked. `id` is given by a script that spawns. */
  add(spec: ActorSpec & ScriptOptions, time: number, id?: number, offstage = false): ActorRecord {
    const most = this.options.limits.actors;
    if (this.records.size >= most) throw new Mistake(`spawn: the stage already has ${most} actors (limits.actors)`);
    const { script = none } = spec;
    const scripts = Array.isArray(script)
      ? script.map((each: Script | string) => this.sources.resolve('spawn', each))
      : [this.sources.resolve('spawn', script as Script | string)];
    const { identifier, realm, dedicated, commands, directs, forbids, sealed } = spec;
    const hasOptions = (identifier ?? realm ?? dedicated ?? commands ?? directs ?? forbids ?? sealed) !== undefined;
    const scriptOptions = hasOptions
      ? {
          identifier,
          realm,
          dedicated,
          commands: commands && [...commands],
          directs,
          ...(forbids && { forbids }),
          ...(sealed && { sealed }),
        }
      : noOptions;
    const record = new ActorRecord(spec, ++this.lastSerial, id, offstage, scriptOptions);
    if (id !== undefined) record.key = this.streamKeys.plain(record.name, record.serial);
    else record.key = spec.name === undefined ? this.streamKeys.plain(record.name) : this.streamKeys.counting(record);
    if (this.pausedSpaces.has(record.traits.space)) record.change('pause');
    this.world.add(record, motionOf(spec));
    this.records.set(record.id, record);
    this.listener.added(record);
    if (scripts.length) this.restartWith(record, scripts, time);
    if (!record.removed) this.contacts.add(record, time);
    return record;
  }

  /** Compiles the scripts, and only then replaces the old ones. */
  replace(record: ActorRecord, scripts: readonly Script[]): Promise<void> {
    if (this.launcher.closed) throw new Mistake('run: the stage has been disposed');
    const request = ++record.requests;
    return this.awaited(
      this.compiled(scripts, record, () => {
        if (request < record.lastObeyed || record.removed) return;
        record.lastObeyed = request;
        this.halt(record, isScript);
        this.setPaused(record, false);
        this.restartWith(record, scripts, this.actions.now);
      }),
    );
  }

  /** Rejects unless the scripts compile. `then` runs while the workers still hold what they compiled. */
  async compiled(
    scripts: readonly Script[],
    record: ActorRecord | undefined,
    then: () => void,
    drafts = {},
  ): Promise<void> {
    const sources = scripts.map((script) => this.sources.acquire(script));
    try {
      const problems = await Promise.all(sources.map((source) => this.launcher.compile(source, record, drafts)));
      const problem = problems.find(Boolean);
      if (problem instanceof SourceError)
        throw await this.advisor.explainRefusal(sources[problems.indexOf(problem)], problem);
      if (problem) throw problem;
      then();
    } finally {
      for (const source of sources) this.sources.release(source);
    }
  }

  /** Makes lockstep wait for `work`. */
  awaited(work: Promise<void>): Promise<void> {
    const settled = work.catch(() => {}).then(() => void this.compiling.delete(settled));
    this.compiling.add(settled);
    return work;
  }

  /** Gives an actor scripts without starting them. */
  assign(record: ActorRecord, scripts: readonly Script[]): void {
    const old = record.sources;
    record.sources =
      scripts.length === 1 ? this.sources.acquire(scripts[0]).alone : scripts.map((each) => this.sources.acquire(each));
    for (const source of old) this.sources.release(source);
  }

  /** Starts scripts in place of the actor's own. Those of one language run in one process, unless they have `finished`. */
  restartWith(record: ActorRecord, scripts: readonly Script[], time: number, finished: readonly string[] = none): void {
    this.halt(record, isScript);
    this.assign(record, scripts);
    if (record.uses.length) record.uses = record.uses.filter(({ byComponents }) => byComponents);
    const { sources } = record;
    for (const source of sources) if (!source.hasRun) this.advisor.started(record, source);
    const startAt = this.startAt(record, time);
    if (sources.length === 1 && !finished.length) this.enlist(this.launcher.script(record, sources, startAt));
    else
      for (const own of byLanguage(sources))
        if (!finished.includes(own[0].language)) this.enlist(this.launcher.script(record, own, startAt));
    const { halted } = record;
    record.change(record.processes.length ? 'start' : finished.length ? 'finish' : 'clear');
    if (halted) this.listener.revived(record);
    this.listener.changed(record);
  }

  /** Starts the scripts of one process again, and leaves the actor's other processes be. */
  relaunch(process: Process, time: number): void {
    const { record, language } = process;
    const own = record.sources.filter((source) => source.language === language);
    if (!own.length || own.length === record.sources.length) return this.restartWith(record, record.scripts, time);
    this.halt(record, (other) => other === process);
    this.enlist(this.launcher.script(record, own, this.startAt(record, time)));
    record.change('start');
  }

  /** Takes a process from a resumable save. */
  reinstate(record: ActorRecord, saved: ProcessState): Process {
    const process = this.launcher.reinstate(record, saved);
    this.enlist(process);
    return process;
  }

  launchComponents(record: ActorRecord, language: Language, time: number, launch: ComponentLaunch): Process {
    this.halt(record, (process) => process.isComponents && process.language === language);
    const process = this.launcher.components(record, language, launch, this.startAt(record, time));
    this.enlist(process);
    if (record.state.progress === 'running') return process;
    record.change('start');
    this.listener.changed(record);
    return process;
  }

  /** Starts all of an actor's scripts and components again. */
  restart(record: ActorRecord, time: number): void {
    record.change('stop');
    this.halt(record);
    this.restartWith(record, record.scripts, time);
  }

  stop(record: ActorRecord): void {
    if (record.removed) return;
    record.lastObeyed = ++record.requests;
    const wasRunning = record.state.progress === 'running';
    record.change('stop');
    this.halt(record);
    this.setPaused(record, false);
    if (wasRunning) this.listener.changed(record);
  }

  stopAll(): void {
    for (const record of this.records.values()) this.stop(record);
  }

  setPaused(record: ActorRecord, paused: boolean): void {
    if (record.pausedByHost === paused || record.removed) return;
    record.change(paused ? 'pause' : 'resume');
    this.followPause(record);
    if (record.state.progress === 'running' && record.processes.length) this.listener.changed(record);
  }

  setTakenOver(record: ActorRecord, takenOver: ActorRecord['takenOver']): void {
    const { paused } = record;
    this.world.setStatus(record, { takenOver });
    if (record.paused !== paused) this.followPause(record);
  }

  remove(record: ActorRecord, time: number): void {
    this.halt(record, isScript);
    this.actions.cancelAll(record.own);
    if (record.removed) return;
    this.contacts.remove(record, time);
    this.world.remove(record, this.actions.now);
    record.change('remove');
    record.takenOver = undefined;
    this.streamKeys.release(record);
    this.records.delete(record.id);
    if (this.lateNames.size >= MOST_LATE_NAMES) this.lateNames.clear();
    this.lateNames.set(record.id, record.name);
    if (!this.records.size) this.contacts.clear();
    this.actions.dismiss(record);
    if (!this.records.size) this.actions.trim();
    this.assign(record, none);
    for (const connection of record.connections) if (connection.dedicated) this.pool.close(connection);
    for (const process of record.processes) {
      process.order(Order.resume, time);
      process.order(Order.signal, time, 'remove', undefined);
      process.order(Order.stop, true);
    }
    this.listener.stirred(record);
    this.listener.removed(record, time);
    this.listener.changed(record);
  }

  finish(process: Process): void {
    const { record } = process;
    process.done = true;
    if (record.removed) {
      this.halt(record, (other) => other === process);
      return this.listener.removed(record, this.actions.now);
    }
    if (!record.processes.every(({ done }) => done)) return;
    record.change('finish');
    this.listener.changed(record);
  }

  fault(record: ActorRecord, problem: Problem, time: number): void {
    const place = problem.line
      ? problem
      : {
          file: record.sources[0]?.name ?? record.uses[0]?.file ?? '',
          line: (record.last ?? record.own[0])?.line || 1,
        };
    record.change('fail');
    this.halt(record);
    this.setPaused(record, false);
    this.listener.faulted(record, { ...problem, file: place.file, line: place.line }, time);
    if (record.state.progress === 'failed') this.listener.changed(record);
  }

  send(record: ActorRecord, event: string, value: Value, time: number): void {
    for (const process of record.processes) process.order(Order.event, time, event, value);
  }

  /** Tells the actor's script components of something. */
  signal(record: ActorRecord, name: string, value: Value, time: number): void {
    for (const process of record.processes) if (process.isComponents) process.order(Order.signal, time, name, value);
  }

  broadcast(event: string, value: Value, time: number): void {
    for (const connection of this.pool.connections) connection.orders.write(Order.broadcast, time, event, value);
  }

  noteUse(process: Process | undefined, file: string, from: string): void {
    this.importers.set(file, (this.importers.get(file) ?? new Set<string>()).add(from));
    const known = process?.record.uses.some((use) => use.file === file && use.byComponents === process.isComponents);
    if (process && !known)
      process.record.uses = process.record.uses.concat({ file, byComponents: process.isComponents });
  }

  hold(): void {
    this.holding = true;
  }

  release(): void {
    this.holding = false;
    for (const process of this.processes.values())
      if (!process.record.paused) process.order(Order.resume, this.actions.now);
  }

  /** Stops every script for good. */
  close(): void {
    this.launcher.closed = true;
    this.stopAll();
  }

  /** Ends an actor's processes, or some of them, with all that they have queued or begun. */
  halt(record: ActorRecord, which?: (process: Process) => boolean): void {
    if (which && !record.processes.length) return;
    const ending = which ? record.processes.filter(which) : record.processes;
    record.processes = which ? record.processes.filter((process) => !which(process)) : none;
    for (const process of ending) {
      process.ended = true;
      process.connection.population--;
      process.order(Order.stop, false);
      this.processes.delete(process.id);
      this.queries.abandon(process);
    }
    if (!record.processes.length) record.head = record.tail = undefined;
    if (record.newest)
      this.actions.cancelAll(
        which ? record.own.filter(({ caller }) => ending.includes(caller as Process)) : record.own,
      );
    record.last = undefined;
  }

  private followPause(record: ActorRecord): void {
    this.actions.followPause(record);
    for (const process of record.processes) {
      if (record.paused) process.order(Order.pause);
      else process.order(Order.resume, this.actions.now);
    }
    this.listener.stirred(record);
  }

  private startAt(record: ActorRecord, time: number): Start {
    return { time, tick: this.tick, held: record.paused || (this.holding && !record.offstage) };
  }

  private enlist(process: Process): void {
    this.processes.set(process.id, process);
    process.record.processes = process.record.processes.length ? process.record.processes.concat(process) : [process];
  }
}
