import { type ActorSpec, isTypeScript, type Language, languageOf } from '../../shared/actor-spec.ts';
import {
  builtIn,
  builtInCommands,
  type Command,
  type CommandName,
  type CommandOfCapability,
  type CommandOfKind,
} from '../../shared/commands.ts';
import type { StampedFrame } from '../../shared/strokes.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Loose } from '../../shared/values/values.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import { Actions } from '../actions/actions.ts';
import { motionVerbs } from '../actions/motion.ts';
import { speechVerbs } from '../actions/speech.ts';
import type { Provenance } from '../scene/provenance.ts';
import type { Body } from '../world/body.ts';
import { type Contact, Contacts } from '../world/contacts.ts';
import { Control } from '../world/control.ts';
import { World } from '../world/world.ts';
import { Actor, actorOf, type ActorServices } from '../actors/actor.ts';
import { ScriptLifecycle, type LifecycleListener } from '../actors/script-lifecycle.ts';
import { Advisor } from '../actors/advisor.ts';
import { Clock } from './clock.ts';
import { Catalogue } from '../components/catalogue.ts';
import { Components } from '../components/components.ts';
import { HostInstances } from '../components/host-instances.ts';
import { Crossing } from '../actors/crossing.ts';
import { Events } from '../actors/events.ts';
import { cloneVerb } from '../commands/clone-verb.ts';
import { Gauge } from '../commands/gauge.ts';
import { heldBackText } from '../commands/held-back.ts';
import { type CommandDefinition, endHostCall, HostCommands } from '../commands/host-commands.ts';
import type { CheckedOptions } from './options.ts';
import { Spawner } from './spawner.ts';
import { Pool } from '../workers/pool.ts';
import { FamilyRealms } from '../actors/family-realms.ts';
import { propVerbs } from '../commands/prop-verbs.ts';
import { HostProps } from '../actors/props.ts';
import { Queues } from '../commands/queues.ts';
import { Quotas } from '../commands/quotas.ts';
import { recover } from '../actors/recover.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { Roster } from '../actors/roster.ts';
import { specOf } from '../components/spec-of.ts';
import { Capabilities } from '../capabilities/capabilities.ts';
import { capabilityLoaders } from './capability-loaders.ts';
import { warnAbout, worldVerbs } from '../commands/world-verbs.ts';
import type { Journals } from '../saves/journals.ts';
import { Exposed, type ExposeOptions } from '../commands/exposed.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Order } from '../../shared/protocol/messages.ts';

/** A host may make up events' names without end, and this many are remembered. */
const MOST_EVENT_NAMES = 1000;

/** Makes the parts of a stage, connects them, and does the few things that take several. */
export class StageParts implements ActorServices {
  readonly world: World;
  readonly events = new Events();
  /** The names of the events that the host has raised in scripts. */
  readonly sentByHost = new Set<string>();
  readonly roster: Roster;
  readonly contacts: Contacts;
  readonly control: Control;
  readonly actions: Actions;
  readonly pool: Pool;
  readonly advisor: Advisor;
  readonly lifecycle: ScriptLifecycle;
  readonly crossing: Crossing;
  readonly components: Components;
  readonly spawner: Spawner;
  readonly queues: Queues;
  readonly clock: Clock;
  readonly capabilities: Capabilities<ReturnType<typeof capabilityLoaders>> = new Capabilities(
    capabilityLoaders(this),
    (verbs) => {
      for (const [name, verb] of Object.entries(verbs)) this.verbs[builtIn[name as CommandName].index] = verb;
    },
  );
  /** What it was loaded from. */
  provenance: Provenance | undefined;
  /** Only a resumable stage has them, from before any script runs. */
  journals: Journals | undefined;
  readonly quotas: Quotas;
  readonly realms = new FamilyRealms((realm) => this.pool.forgetRealm(realm));
  private readonly hostProps: HostProps;
  readonly hostCommands: HostCommands;
  private readonly exposed: Exposed;
  /** Counts spawns and evaluations, before which the host may have changed what it exposes. */
  private hostTurns = 0;
  readonly commands: Command[] = [...builtInCommands];
  readonly verbs: Verb[];

  constructor(readonly options: CheckedOptions) {
    const { events } = this;
    const world = (this.world = new World(options.wrap));
    world.model.declare(options);
    const contacts = (this.contacts = new Contacts(world, (contact, a, b, time) => this.meet(contact, a, b, time)));
    const actions = (this.actions = new Actions(world, contacts, () => this.lifecycle.records.values()));
    this.control = new Control(world, contacts);
    const { limits, commandCap, modules } = options;
    this.quotas = new Quotas(limits);
    const catalogue = new Catalogue(world, options.components);
    const pool = (this.pool = new Pool(
      world,
      { limits, commandCap, modules, debug: options.debug, resumable: options.resumable, wrap: options.wrap },
      options.workers,
      options.workerUrl,
    ));
    const advisor = (this.advisor = new Advisor(
      world.tracks,
      () => ({ lua: options.lua, modules, init: this.lifecycle.launcher.preludes, hostCommands: pool.definitions }),
      (record, file, finding, time) => events.emit('warning', { actor: actorOf(record), file, ...finding, time }),
    ));
    const lifecycle = (this.lifecycle = new ScriptLifecycle(
      world,
      contacts,
      actions,
      pool,
      options,
      this.lifecycleListener(),
      advisor,
    ));
    this.roster = new Roster(lifecycle.records);
    const crossing = (this.crossing = new Crossing(limits, lifecycle.records));
    this.hostProps = new HostProps(world, crossing, limits);
    const motion = motionVerbs(world, contacts);
    const hosts = new HostInstances(world, actions, lifecycle, crossing, motion);
    const components = (this.components = new Components(
      world,
      actions,
      lifecycle,
      crossing,
      events,
      catalogue,
      hosts,
      limits.backlog,
    ));
    const spawner = (this.spawner = new Spawner(
      actions,
      pool,
      lifecycle,
      this.roster,
      crossing,
      components,
      (spec) => this.capabilities.get('animations')?.sized(spec) ?? spec,
    ));
    this.exposed = new Exposed(world, crossing, lifecycle.records);
    this.hostCommands = new HostCommands(actions, crossing, () => this.clock.pump());

    const verbs: Record<Exclude<CommandOfKind<'wait' | 'instant'>, CommandOfCapability<string>>, Verb> = {
      ...motion,
      ...propVerbs(world, this.quotas, (action, message) => warnAbout(events, action, message)),
      ...worldVerbs(world, this.control, lifecycle, events, this.quotas, this.realms, (spec, time, id) =>
        spawner.create(spec, time, id),
      ),
      cloneActor: cloneVerb(this.quotas, this.realms, (original, changes, time, id) =>
        spawner.copyAs(original, { ...specOf(catalogue, original), ...changes }, time, id),
      ),
      ...components.verbs((action, name, call) => this.hostCommands.begin(action, name, call), endHostCall),
      ...speechVerbs(actions, ({ target, time }, { text, choices, answer }, signal) => {
        if (answer && signal) events.emit('ask', { actor: actorOf(target), time, text, choices, answer, signal });
        else events.emit('say', { actor: actorOf(target), time, text });
      }),
    };
    this.verbs = builtInCommands.map(({ name }) => verbs[name as keyof typeof verbs] ?? this.capabilities.missing);
    const gauge = new Gauge();
    this.queues = new Queues(lifecycle, actions, gauge, { commands: this.commands, verbs: this.verbs }, commandCap);
    this.queues.shuffles = options.order === 'shuffled';
    this.queues.onHeldBack = (action) => warnAbout(events, action, heldBackText(commandCap));
    this.queues.replies.onRoute = (process, ...answer) =>
      process && this.capabilities.get('walking')?.hear(process, ...answer);
    this.queues.onCommand = (action) => this.announce(action);
    this.queues.onBusy = (process, place) => advisor.advice?.stuck?.busy(process, place, actions.now);
    actions.onBlocked = (action) => advisor.advice?.stuck?.blocked(action);
    this.clock = new Clock(actions, this.queues, pool, lifecycle, this.hostCommands, gauge, options.frameBudgetMs, {
      before: (from, to) => this.beginTick(from, to),
      after: (from, to) => {
        for (const capability of this.capabilities.all) capability.tick?.(from, to);
        components.tick(from, to);
      },
      drained: () => {
        for (const capability of this.capabilities.all) capability.drained?.();
        components.flush();
      },
      resting: () => this.journals?.catchUp(),
    });
    pool.listener = {
      provide: (names) => this.capabilities.provide(names),
      provideChecker: (language) => advisor.provide(language),
      replied: (connection, reply) => {
        if (reply.log) this.journals!.receive(connection, reply);
        this.clock.receive(connection, reply);
      },
      lost: (connection, loss) =>
        recover(
          lifecycle,
          connection,
          loss,
          actions.now,
          (record, culprit) =>
            events.emit('restart', { actor: actorOf(record), culprit: culprit && actorOf(culprit), time: actions.now }),
          (processes) => this.journals?.rescue(connection, processes),
        ),
      sending: () => this.exposed.refresh(this.clock.tick + this.hostCommands.ended + this.hostTurns),
      freed: () => this.clock.pump(),
    };
    if (options.resumable)
      pool.prepared = import('../saves/journals.ts').then(({ Journals }) => void (this.journals = new Journals(this)));
    // A worker that waits for it reports the failure.
    pool.prepared?.catch(() => {});
  }

  copy(record: ActorRecord, changes: ActorSpec): ActorRecord {
    return this.spawner.copy(record, changes);
  }

  define(name: string, definition: CommandDefinition): void {
    const [command, verb] = this.hostCommands.create(name, definition, this.commands.length);
    this.exposed.drop(name);
    this.addCommand(command, verb);
  }

  expose(name: string, read: (actor: Actor) => unknown, options: ExposeOptions): void {
    this.addCommand(this.exposed.create(name, read, options, this.commands.length), this.capabilities.missing);
  }

  addModule(name: string, source: string): void {
    const { modules } = this.options;
    const file = resolvePath('', name);
    if (!languageOf(file))
      throw new Mistake(`addModule: name must be that of a script file, such as "a.lua", got "${name}"`);
    if (file.startsWith('stagecue/')) throw new Mistake(`addModule: the names in "stagecue/" are the library's own`);
    if (Object.hasOwn(modules, file) && modules[file] !== source)
      throw new Mistake(`addModule: there is already a module "${file}"; to change it, use reload`);
    if (Object.hasOwn(modules, file)) return;
    modules[file] = source;
    for (const connection of this.pool.connections) {
      if (isTypeScript(file) && connection.engine.startsWith('js')) connection.needTypeScript();
      connection.orders.write(Order.module, file, source);
    }
  }

  frameOf(record: ActorRecord, time: number): StampedFrame | undefined {
    return this.capabilities.get('animations')?.frameOf(record, time);
  }

  propsOf(record: ActorRecord): Record<string, unknown> {
    return this.hostProps.of(record);
  }

  componentOf(record: ActorRecord, name: string): Record<string, Loose> | undefined {
    return this.components.facade(record, name);
  }

  send(record: ActorRecord, event: string, value: unknown): void {
    this.noteSent(event);
    this.lifecycle.send(record, event, this.crossing.fromHost('send: value', value), this.actions.now);
  }

  noteSent(event: string): void {
    if (this.sentByHost.size < MOST_EVENT_NAMES) this.sentByHost.add(event);
  }

  async evaluate(record: ActorRecord, source: string, language: Language | undefined): Promise<unknown> {
    const processes = record.processes.filter((process) => process.language === (language ?? process.language));
    const process = processes.find(({ isComponents }) => !isComponents) ?? processes[0];
    if (!process) throw new Mistake(`evaluate: "${record.name}" has no live ${language ? `${language} ` : ''}script`);
    this.hostTurns++;
    const answer = this.lifecycle.queries.ask(process, 'evaluate', source);
    this.clock.pump();
    return this.crossing.toHost(await answer);
  }

  private addCommand(command: Command, verb: Verb): void {
    this.commands.push(command);
    this.verbs.push(verb);
    this.pool.define(command);
  }

  private meet(contact: Contact, a: Body, b: Body, time: number): void {
    for (const [one, other] of [
      [a, b],
      [b, a],
    ] as ActorRecord[][]) {
      this.lifecycle.send(one, contact, BigInt(other.id), time);
      if (contact !== 'leave') this.components.meet(one, other, time);
    }
  }

  private beginTick(from: number, to: number): void {
    this.events.release();
    for (const field of this.world.model.fields.values())
      field.takeHostWrites((message) =>
        this.events.emit('warning', { file: 'stage.field', line: 0, message, actor: undefined, time: from }),
      );
    this.hostCommands.beginTick();
    if (this.advisor.hasUnchecked && this.events.has('warning'))
      void this.lifecycle.awaited(this.advisor.checkNew(from));
    const record = this.control.body as ActorRecord | undefined;
    if (!record) return;
    // A script's own motion goes before the keys, so that a cut scene can move the player.
    if (!record.paused && !record.takenOver && !(record.held & Hold.position))
      this.control.steer(record, from, to, !(record.held & Hold.heading));
  }

  private lifecycleListener(): LifecycleListener {
    const { events, actions, control } = this;
    return {
      added: (record) => {
        record.handle = new Actor(record, this);
        this.roster.add(record);
        this.hostTurns++;
      },
      changed(record) {
        if (events.has('state') && !record.offstage)
          events.emit('state', { actor: actorOf(record), state: actorOf(record).state, time: actions.now });
      },
      faulted: (record, problem, time) =>
        events.emit('fault', { actor: actorOf(record), ...this.advisor.explain(record, problem), time }),
      revived: (record) => this.components.start(record, actions.now),
      removed: (record, time) => {
        this.roster.remove(record);
        this.quotas.release(record);
        if (!this.lifecycle.records.size) this.queues.spares.clear();
        this.journals?.removed(record);
        this.realms.release(record);
        if (control.body === record) control.body = undefined;
        this.components.removed(record, time);
        for (const capability of this.capabilities.all) capability.removed?.(record, time);
      },
      stirred: (record) => this.queues.list(record),
    };
  }

  private announce({ command, caller, target, args, time, file, line }: Action): void {
    if (!this.events.has('command') || command.hidden) return;
    const given = command.rest ? args : args.slice(0, command.params.length);
    this.events.emit('command', {
      actor: actorOf(target),
      by: actorOf(caller.record),
      name: command.name,
      args: given.map((arg) => this.crossing.toHost(arg)),
      time,
      file,
      line,
    });
  }
}
