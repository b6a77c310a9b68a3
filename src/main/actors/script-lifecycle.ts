import type { ActorSpec, Language, Script } from '../../shared/actor-spec.ts';
import { HIDDEN } from '../../shared/declaration.ts';
import { IdMap } from '../../shared/id-map.ts';
import { Mistake, type Problem } from '../../shared/values/mistake.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { streamKey } from '../../shared/random.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Actions } from '../actions/actions.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import { type Cue, Launcher } from './launcher.ts';
import type { CheckedOptions } from '../stage/options.ts';
import type { Pool } from '../workers/pool.ts';
import { Queries } from './queries.ts';
import { none, Role, type Run, type Terms } from './actor-record.ts';
import { byLanguage, Sources } from './sources.ts';

export interface CastListener {
  added(role: Role): void;
  changed(role: Role): void;
  faulted(role: Role, problem: Problem, time: number): void;
  /** Its components were halted with it, and must start again. */
  revived(role: Role): void;
  /** Called at its removal, and again when its components have had their last word. */
  removed(role: Role, time: number): void;
  /** Its queue may move again. */
  stirred(role: Role): void;
}

const noTerms: Terms = {};
const isScript = (run: Run): boolean => !run.isComponents;

/**
 * The actors, and the lives of their scripts. Stopping, pausing, replacing and removing act here
 * and now, ahead of any queue. A run leaves `runs` as it ends, so its late reports find nobody.
 */
export class Cast {
  /** By id, oldest first. */
  readonly roles = new Map<number, Role>();
  readonly runs = new IdMap<Run>();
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
  private lastSerial = 0;
  private readonly namesakes = new Map<string, number>();
  private readonly seed: number;

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
    private readonly actions: Actions,
    private readonly pool: Pool,
    private readonly options: CheckedOptions,
    private readonly listener: CastListener,
  ) {
    this.seed = streamKey(0, String(options.seed));
    this.sources = new Sources(options.modules, (source) => pool.links.forEach((link) => link.forget(source)));
    this.launcher = new Launcher(pool, options.lua === '5.4' ? 'lua54' : 'lua53', (role, problem, time) =>
      this.fault(role, problem, time),
    );
    this.launcher.preludes = options.init;
  }

  /** `spec` has been checked. `id` is given by a script that spawns. */
  add(spec: ActorSpec, time: number, id?: number, offstage = false): Role {
    const most = this.options.limits.actors;
    if (this.roles.size >= most) throw new Mistake(`spawn: the stage already has ${most} actors (limits.actors)`);
    const { script = none } = spec;
    const scripts = Array.isArray(script)
      ? script.map((each: Script | string) => this.sources.resolve('spawn', each))
      : [this.sources.resolve('spawn', script as Script | string)];
    // A stream follows the actor's name, so that adding an actor changes no other's luck.
    const earlier = (spec.name !== undefined && id === undefined && this.namesakes.get(spec.name)) || 0;
    if (spec.name !== undefined && id === undefined) this.namesakes.set(spec.name, earlier + 1);
    const { identifier, realm, dedicated, commands, directs } = spec;
    const hasTerms = (identifier ?? realm ?? dedicated ?? commands ?? directs) !== undefined;
    const terms = hasTerms ? { identifier, realm, dedicated, commands: commands && [...commands], directs } : noTerms;
    const role = new Role(spec, ++this.lastSerial, id, offstage, terms);
    role.key = streamKey(this.seed, `${role.name} ${id === undefined ? earlier : role.serial}`);
    role.paused = this.pausedSpaces.has(role.space);
    this.world.add(role, spec);
    this.roles.set(role.id, role);
    this.listener.added(role);
    if (scripts.length) this.restartWith(role, scripts, time);
    if (role.slot >= 0) this.contacts.add(role, time);
    return role;
  }

  /** Compiles the scripts, and only then replaces the old ones. */
  replace(role: Role, scripts: readonly Script[]): Promise<void> {
    if (this.launcher.closed) throw new Mistake('run: the stage has been disposed');
    const order = ++role.orders;
    return this.awaited(
      this.compiled(scripts, role, () => {
        if (order < role.lastObeyed || role.slot < 0) return;
        role.lastObeyed = order;
        this.halt(role, isScript);
        this.setPaused(role, false);
        this.restartWith(role, scripts, this.actions.now);
      }),
    );
  }

  /** Rejects unless the scripts compile. `then` runs while the workers still hold what they compiled. */
  async compiled(scripts: readonly Script[], role: Role | undefined, then: () => void): Promise<void> {
    const sources = scripts.map((script) => this.sources.acquire(script));
    try {
      const problem = (await Promise.all(sources.map((source) => this.launcher.compile(source, role)))).find(Boolean);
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
  assign(role: Role, scripts: readonly Script[]): void {
    const old = role.sources;
    role.sources =
      scripts.length === 1 ? this.sources.acquire(scripts[0]).alone : scripts.map((each) => this.sources.acquire(each));
    for (const source of old) this.sources.release(source);
  }

  /** Starts scripts in place of the actor's own. Those of one language run in one process. */
  restartWith(role: Role, scripts: readonly Script[], time: number): void {
    this.halt(role, isScript);
    this.assign(role, scripts);
    if (role.uses.length) role.uses = role.uses.filter(({ byComponents }) => byComponents);
    const { sources } = role;
    const cue = this.cue(role, time);
    if (sources.length === 1) this.enlist(this.launcher.script(role, sources, cue));
    else for (const own of byLanguage(sources)) this.enlist(this.launcher.script(role, own, cue));
    if (role.halted) {
      role.halted = false;
      this.listener.revived(role);
    }
    role.state = role.runs.length ? 'running' : 'idle';
    this.listener.changed(role);
  }

  launchComponents(role: Role, language: Language, time: number, reloaded: boolean): Run {
    this.halt(role, (run) => run.isComponents && run.language === language);
    const run = this.launcher.components(role, language, reloaded, this.cue(role, time));
    this.enlist(run);
    if (role.state === 'running') return run;
    role.state = 'running';
    this.listener.changed(role);
    return run;
  }

  stop(role: Role): void {
    if (role.slot < 0) return;
    role.lastObeyed = ++role.orders;
    const wasRunning = role.state === 'running';
    this.halt(role);
    if (wasRunning) role.state = 'stopped';
    this.setPaused(role, false);
    if (wasRunning) this.listener.changed(role);
  }

  stopAll(): void {
    for (const role of this.roles.values()) this.stop(role);
  }

  setPaused(role: Role, paused: boolean): void {
    if (role.paused === paused || role.slot < 0) return;
    this.actions.setPaused(role, paused);
    for (const run of role.runs) {
      if (paused) run.order(Order.pause);
      else run.order(Order.resume).number(this.actions.now);
    }
    this.listener.stirred(role);
    if (role.state === 'running' && role.runs.length) this.listener.changed(role);
  }

  remove(role: Role, time: number): void {
    this.halt(role, isScript);
    this.actions.cancelAll(role.own);
    if (role.slot < 0) return;
    this.contacts.remove(role, time);
    role.remains = this.world.remove(role, this.actions.now);
    this.roles.delete(role.id);
    this.actions.dismiss(role);
    this.assign(role, none);
    for (const link of role.seats) if (link.dedicated) this.pool.close(link);
    for (const run of role.runs) {
      run.order(Order.resume).number(time);
      run.order(Order.event).number(time).value(`${HIDDEN}remove`).value(undefined);
      run.order(Order.farewell);
    }
    if (role.state === 'running') role.state = 'stopped';
    role.paused = false;
    this.listener.stirred(role);
    this.listener.removed(role, time);
    this.listener.changed(role);
  }

  finish(run: Run): void {
    const { role } = run;
    run.done = true;
    if (role.slot < 0) {
      this.halt(role, (other) => other === run);
      return this.listener.removed(role, this.actions.now);
    }
    if (!role.runs.every(({ done }) => done)) return;
    role.state = 'done';
    this.listener.changed(role);
  }

  fault(role: Role, problem: Problem, time: number): void {
    const place = problem.line
      ? problem
      : { file: role.sources[0]?.name ?? role.uses[0]?.file ?? '', line: (role.last ?? role.own[0])?.line || 1 };
    this.halt(role);
    role.state = 'failed';
    this.setPaused(role, false);
    this.listener.faulted(role, { ...problem, file: place.file, line: place.line }, time);
    if (role.state === 'failed') this.listener.changed(role);
  }

  send(role: Role, event: string, value: Value, time: number): void {
    for (const run of role.runs) run.order(Order.event).number(time).value(event).value(value);
  }

  broadcast(event: string, value: Value, time: number): void {
    for (const link of this.pool.links)
      link.orders.number(Order.broadcast).number(0).number(time).value(event).value(value);
  }

  noteUse(run: Run | undefined, file: string, from: string): void {
    this.importers.set(file, (this.importers.get(file) ?? new Set<string>()).add(from));
    const known = run?.role.uses.some((use) => use.file === file && use.byComponents === run.isComponents);
    if (run && !known) run.role.uses = run.role.uses.concat({ file, byComponents: run.isComponents });
  }

  hold(): void {
    this.holding = true;
  }

  release(): void {
    this.holding = false;
    for (const run of this.runs.values()) if (!run.role.paused) run.order(Order.resume).number(this.actions.now);
  }

  /** Stops every script for good. */
  close(): void {
    this.launcher.closed = true;
    this.stopAll();
  }

  /** Ends some of an actor's runs, with all that they have queued or begun. Without `which`, halts the whole actor. */
  halt(role: Role, which?: (run: Run) => boolean): void {
    if (!which) role.halted = true;
    else if (!role.runs.length) return;
    const ending = which ? role.runs.filter(which) : role.runs;
    role.runs = which ? role.runs.filter((run) => !which(run)) : none;
    for (const run of ending) {
      run.ended = true;
      run.link.population--;
      run.order(Order.stop);
      this.runs.delete(run.id);
      this.queries.abandon(run);
    }
    if (!role.runs.length) role.head = role.tail = undefined;
    if (role.newest)
      this.actions.cancelAll(which ? role.own.filter(({ caller }) => ending.includes(caller as Run)) : role.own);
    role.last = undefined;
  }

  private cue(role: Role, time: number): Cue {
    return { time, tick: this.tick, held: role.paused || (this.holding && !role.offstage) };
  }

  private enlist(run: Run): void {
    this.runs.add(run);
    run.role.runs = run.role.runs.length ? run.role.runs.concat(run) : [run];
  }
}
