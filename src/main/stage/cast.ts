import { type ActorSpec, type Language, languageOf, type Script } from '../../shared/actor-spec.ts';
import type { Limits } from '../../shared/limits.ts';
import { Mistake, nowhere, type Problem, SourceError } from '../../shared/mistake.ts';
import { type EngineName, type Launch, Order } from '../../shared/protocol.ts';
import { streamKey } from '../../shared/random.ts';
import type { Value } from '../../shared/values.ts';
import type { Actions } from '../actions/actions.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import type { Link, Loss } from './link.ts';
import type { Pool } from './pool.ts';
import { none, Role, Run, type Terms } from './role.ts';
import { type SharedSource, Sources } from './sources.ts';

export interface CastListener {
  added(role: Role): void;
  changed(role: Role): void;
  faulted(role: Role, problem: Problem, time: number): void;
  restarted(role: Role, culprit: Role | undefined): void;
  /** Its queue was emptied, or may move again. */
  stirred(role: Role): void;
}

export interface CastSettings {
  readonly seed: number;
  readonly lua: EngineName;
  readonly limits: Limits;
  /** The modules that run first in each realm of their language. */
  readonly preludes: readonly string[];
  readonly modules: Readonly<Record<string, string>>;
}

const noTerms: Terms = {};

/**
 * The actors, and the lives of their scripts. Stopping, pausing, replacing and removing act here
 * and now, ahead of any queue. A run leaves `runs` as it ends, so its late reports find nobody.
 */
export class Cast {
  /** By id, oldest first. */
  readonly roles = new Map<number, Role>();
  readonly runs = new Map<number, Run>();
  readonly sources: Sources;
  /** The calls of `run` that are still compiling. */
  readonly compiling = new Set<Promise<unknown>>();
  /** Why a worker could not load, until someone takes it. */
  loadError: Error | undefined;
  /** While a scene loads, only offstage scripts run; others that start wait for `release`. */
  private holding = false;
  private readonly namesakes = new Map<string, number>();
  private closed = false;
  private lastRun = 0;
  private lastLaunch: { sources: readonly SharedSource[]; terms: Terms; launch: Launch } | undefined;
  private readonly onFault = (role: Role, problem: Problem, time: number): void => this.fault(role, problem, time);

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
    private readonly actions: Actions,
    private readonly pool: Pool,
    private readonly settings: CastSettings,
    private readonly listener: CastListener,
  ) {
    this.sources = new Sources(settings.modules, (source) => pool.links.forEach((link) => link.forget(source)));
  }

  /** `spec` has been checked. `id` is given by a script that spawns. */
  add(spec: ActorSpec, time: number, id?: number, offstage = false): Role {
    const { limits, seed } = this.settings;
    if (this.roles.size >= limits.actors)
      throw new Mistake(`spawn: the stage already has ${limits.actors} actors (limits.actors)`);
    const scripts = [spec.script ?? []].flat().map((script) => this.sources.resolve('spawn', script));
    const body = this.world.add(spec, id, offstage);
    // A stream follows the actor's name, so that adding an actor changes no other's luck.
    const earlier = (spec.name !== undefined && id === undefined && this.namesakes.get(spec.name)) || 0;
    if (spec.name !== undefined && id === undefined) this.namesakes.set(spec.name, earlier + 1);
    const { identifier, realm, dedicated, commands, directs } = spec;
    const hasTerms = (identifier ?? realm ?? dedicated ?? commands ?? directs) !== undefined;
    const terms = hasTerms ? { identifier, realm, dedicated, commands: commands && [...commands], directs } : noTerms;
    const role = new Role(body, terms, streamKey(seed, `${body.name} ${id === undefined ? earlier : body.serial}`));
    this.roles.set(body.id, role);
    this.listener.added(role);
    if (scripts.length)
      this.start(
        role,
        scripts.map((script) => this.sources.acquire(script)),
        time,
      );
    this.contacts.add(body, time);
    return role;
  }

  /** Compiles the scripts, and only then replaces the old ones. */
  replace(role: Role, scripts: readonly Script[]): Promise<void> {
    if (this.closed) throw new Mistake('run: the stage has been disposed');
    const sources = scripts.map((script) => this.sources.acquire(script));
    const order = ++role.orders;
    const replaced = Promise.all(sources.map((source) => this.compile(role, source))).then((problems) => {
      const problem = problems.find(Boolean);
      if (problem) throw problem;
      if (order < role.lastObeyed || role.body.slot < 0) return;
      role.lastObeyed = order;
      for (const source of sources) source.users++;
      this.halt(role);
      this.setPaused(role, false);
      this.start(role, sources, this.actions.now);
    });
    const settled = replaced
      .catch(() => {})
      .then(() => {
        this.compiling.delete(settled);
        for (const source of sources) this.sources.release(source);
      });
    this.compiling.add(settled);
    return replaced;
  }

  stop(role: Role): void {
    role.lastObeyed = ++role.orders;
    const wasRunning = role.state === 'running';
    this.halt(role);
    if (wasRunning) role.state = 'stopped';
    this.setPaused(role, false);
    if (wasRunning) this.listener.changed(role);
  }

  setPaused(role: Role, paused: boolean): void {
    if (role.paused === paused || role.body.slot < 0) return;
    this.actions.setPaused(role, paused);
    for (const run of role.runs) {
      if (paused) run.order(Order.pause);
      else run.order(Order.resume).number(this.actions.now);
    }
    this.listener.stirred(role);
    if (role.state === 'running' && role.runs.length) this.listener.changed(role);
  }

  remove(role: Role, time: number): void {
    const { body } = role;
    if (body.slot < 0) return;
    const wasRunning = role.state === 'running';
    this.halt(role);
    if (body.slot < 0) return;
    const { tracks } = this.world;
    const { now } = this.actions;
    const { slot } = body;
    role.remains = Float64Array.of(
      tracks.position(slot, 0, now),
      tracks.position(slot, 1, now),
      tracks.heading(slot, now),
      tracks.speed(slot),
      tracks.turnSpeed(slot),
    );
    this.contacts.remove(body, time);
    this.world.remove(body);
    this.roles.delete(body.id);
    this.actions.dismiss(role);
    this.setSources(role, none);
    for (const link of role.seats) if (link.dedicated) this.pool.close(link);
    if (wasRunning) role.state = 'stopped';
    role.paused = false;
    this.listener.changed(role);
  }

  finish(run: Run): void {
    const { role } = run;
    run.done = true;
    if (!role.runs.every(({ done }) => done)) return;
    role.state = 'done';
    this.listener.changed(role);
  }

  fault(role: Role, problem: Problem, time: number): void {
    const place = problem.line ? problem : { file: role.sources[0]?.name ?? '', line: role.last?.line || 1 };
    this.halt(role);
    role.state = 'failed';
    this.setPaused(role, false);
    this.listener.faulted(role, { ...problem, file: place.file, line: place.line }, time);
    if (role.state === 'failed') this.listener.changed(role);
  }

  send(role: Role, event: string, value: Value, time: number): void {
    for (const run of role.runs) if (!run.done) run.order(Order.event).number(time).value(event).value(value);
  }

  broadcast(event: string, value: Value, time: number): void {
    for (const link of this.pool.links)
      link.orders.number(Order.broadcast).number(0).number(time).value(event).value(value);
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
    this.closed = true;
    for (const role of this.roles.values()) this.stop(role);
  }

  /** Deals with the scripts of a worker that is gone. */
  recover(link: Link, loss: Loss): void {
    const culprit = loss.kind === 'wrecked' ? this.runs.get(loss.process)?.role : undefined;
    const stranded = new Set(
      [...this.runs.values()].filter((run) => run.link === link && !run.done).map(({ role }) => role),
    );
    if (loss.kind === 'unloadable' && stranded.size) this.loadError = loss.error;
    // With one script on the worker there is no need to ask who it was.
    const guilty =
      culprit ?? (stranded.size === 1 && loss.kind === 'wrecked' && !loss.process ? [...stranded][0] : undefined);
    for (const role of stranded) {
      if (!role.runs.some((run) => run.link === link)) continue;
      if (loss.kind === 'unloadable') this.fault(role, { ...nowhere, message: loss.error.message }, this.actions.now);
      else if (role === guilty)
        this.fault(role, { file: loss.file, line: loss.line, message: loss.message }, this.actions.now);
      else this.restart(role, guilty);
    }
  }

  /** Ends an actor's runs, with all that they have queued or begun. */
  private halt(role: Role): void {
    for (const run of role.runs) {
      run.ended = true;
      run.link.population--;
      run.order(Order.stop);
      this.runs.delete(run.id);
    }
    role.runs = none;
    role.head = role.tail = undefined;
    if (role.own.length) this.actions.cancelAll(role);
    role.last = undefined;
  }

  private restart(role: Role, culprit: Role | undefined): void {
    this.halt(role);
    for (const source of role.sources) source.users++;
    this.start(role, role.sources, this.actions.now);
    this.listener.restarted(role, culprit);
  }

  /** Takes over the caller's use of `sources`. Those of one language run in one process. */
  private start(role: Role, sources: readonly SharedSource[], time: number): void {
    this.setSources(role, sources);
    const waits = role.paused || (this.holding && !role.body.offstage);
    const languages =
      sources.length === 1 ? [sources[0].language] : [...new Set(sources.map(({ language }) => language))];
    role.runs = languages.map((language) => {
      const own = languages.length === 1 ? sources : sources.filter((source) => source.language === language);
      const link = this.seat(role, language);
      const run = new Run(++this.lastRun, role, link, this.onFault);
      this.runs.set(run.id, run);
      link.population++;
      for (const source of own) link.teach(source);
      const key = streamKey(role.key, String(role.starts++));
      run
        .order(Order.start)
        .number(role.body.id)
        .number(time)
        .number(key)
        .number(0)
        .value(this.launchOf(own, role.terms))
        .value(waits);
      return run;
    });
    role.state = sources.length ? 'running' : 'idle';
    this.listener.changed(role);
  }

  /** A crowd is spawned with one script, and then shares one Launch in the batch. */
  private launchOf(sources: readonly SharedSource[], terms: Terms): Launch {
    const last = this.lastLaunch;
    if (last?.terms === terms && sources.length === 1 && last.sources.length === 1 && last.sources[0] === sources[0])
      return last.launch;
    const preludes = this.settings.preludes.filter((file) => languageOf(file) === sources[0].language);
    const launch = { ...terms, sources: sources.map(({ id }) => id), preludes };
    this.lastLaunch = { sources, terms, launch };
    return launch;
  }

  private setSources(role: Role, sources: readonly SharedSource[]): void {
    const old = role.sources;
    role.sources = sources;
    for (const source of old) this.sources.release(source);
  }

  private seat(role: Role, language: Language): Link {
    const link = this.pool.seat(language === 'lua' ? this.settings.lua : 'js', role.terms, role.seats);
    if (!role.seats.includes(link)) role.seats = [link].concat(role.seats.filter(({ state }) => state !== 'closed'));
    return link;
  }

  private async compile(role: Role, source: SharedSource, tries = 3): Promise<Error | undefined> {
    const link = this.seat(role, source.language);
    const problem = await link.compile(source);
    if (problem) return new SourceError(problem);
    if (this.closed) return new Error('run: the stage has been disposed');
    if (link.failure || link.state === 'live' || role.body.slot < 0) return link.failure;
    // The worker was lost to some other script while this one waited.
    return tries
      ? this.compile(role, source, tries - 1)
      : new Error(`${source.name} could not be compiled: its worker keeps failing`);
  }
}
