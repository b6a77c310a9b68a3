import { type ActorSpec, checkActorSpec, type Language } from '../../shared/actor-spec.ts';
import { builtInCommands, type Command, type CommandName } from '../../shared/commands.ts';
import { HIDDEN } from '../../shared/declaration.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { type Fields, isRecord } from '../../shared/values/values.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import { Actions } from '../actions/actions.ts';
import { motionVerbs } from '../actions/motion.ts';
import { speechVerbs } from '../actions/speech.ts';
import type { Provenance } from '../scene/provenance.ts';
import type { Body } from '../world/body.ts';
import { type Contact, Contacts } from '../world/contacts.ts';
import { Control } from '../world/control.ts';
import { World } from '../world/world.ts';
import { Actor, actorOf, type Backstage, roleOf } from '../actors/actor.ts';
import { Cast, type CastListener } from '../actors/script-lifecycle.ts';
import { Clock } from './clock.ts';
import { Catalogue, type Loadout } from '../components/catalogue.ts';
import { Components } from '../components/components.ts';
import type { Loose } from '../components/definition.ts';
import { HostInstances } from '../components/host-instances.ts';
import { Crossing } from '../actors/crossing.ts';
import { Events } from '../actors/events.ts';
import { Gauge } from '../commands/gauge.ts';
import { type CommandDefinition, endHostCall, HostCommands } from '../commands/host-commands.ts';
import type { CheckedOptions } from './options.ts';
import { Pool } from '../workers/pool.ts';
import { propsOf } from '../actors/props.ts';
import { Queues } from '../commands/queues.ts';
import { Quotas } from '../commands/quotas.ts';
import { recover } from '../actors/recover.ts';
import type { Role } from '../actors/actor-record.ts';
import { Roster } from '../actors/roster.ts';
import { specOf } from './snapshot.ts';
import { worldVerbs } from '../commands/world-verbs.ts';

/** `spawnMany` tells the workers of this many actors at a time. */
const INFORM_EVERY = 1000;

type Maker = (index: number) => ActorSpec;

/** Makes the parts of a stage, connects them, and does the few things that take several. */
export class Production implements Backstage {
  readonly world = new World();
  readonly events = new Events();
  readonly roster: Roster;
  readonly contacts = new Contacts(this.world, (contact, a, b, time) => this.meet(contact, a, b, time));
  readonly control = new Control(this.world, this.contacts);
  readonly actions: Actions = new Actions(this.world, this.contacts, () => this.cast.roles.values());
  readonly pool: Pool;
  readonly cast: Cast;
  readonly crossing: Crossing;
  readonly components: Components;
  readonly queues: Queues;
  readonly clock: Clock;
  /** What it was loaded from. */
  provenance: Provenance | undefined;
  private readonly quotas: Quotas;
  private readonly hostCommands: HostCommands;
  private readonly commands: Command[] = [...builtInCommands];
  private readonly verbs: Verb[];

  constructor(readonly options: CheckedOptions) {
    const { world, contacts, actions, events } = this;
    const { limits, commandCap, modules } = options;
    this.quotas = new Quotas(limits);
    const catalogue = new Catalogue(world, options.components);
    const hostMethods = [...world.declarations.values()].flatMap(({ methods = [] }) => methods);
    const pool = (this.pool = new Pool(
      world,
      { limits, commandCap, modules, hostMethods, debug: options.debug },
      options.workers,
      options.workerUrl,
    ));
    const cast = (this.cast = new Cast(world, contacts, actions, pool, options, this.castListener()));
    this.roster = new Roster(cast.roles);
    const crossing = (this.crossing = new Crossing(limits, cast.roles));
    const motion = motionVerbs(world, contacts);
    const hosts = new HostInstances(world, actions, cast, crossing, motion);
    const components = (this.components = new Components(
      world,
      actions,
      cast,
      crossing,
      events,
      catalogue,
      hosts,
      limits.backlog,
    ));
    this.hostCommands = new HostCommands(actions, crossing, () => this.clock.pump());

    const verbs: Partial<Record<CommandName, Verb>> = {
      ...motion,
      ...worldVerbs(world, this.control, cast, events, this.quotas, (spec, time, id) => this.create(spec, time, id)),
      ...components.verbs((action, name, call) => this.hostCommands.begin(action, name, call), endHostCall),
      ...speechVerbs(actions, ({ target, time }, { text, choices, answer }) => {
        if (choices && answer) events.emit('ask', { actor: actorOf(target), time, text, choices, answer });
        else events.emit('say', { actor: actorOf(target), time, text });
      }),
    };
    this.verbs = builtInCommands.map(({ name }) => verbs[name as CommandName]!);
    const gauge = new Gauge();
    this.queues = new Queues(cast, actions, gauge, { commands: this.commands, verbs: this.verbs }, commandCap);
    this.queues.onCommand = (action) => this.announce(action);
    this.clock = new Clock(actions, this.queues, pool, cast, this.hostCommands, gauge, options.frameBudgetMs, {
      before: (from, to) => this.beginTick(from, to),
      after: (from, to) => components.tick(from, to),
      drained: () => components.flush(),
    });
    pool.listener = {
      replied: (link, reply) => this.clock.receive(link, reply),
      lost: (link, loss) =>
        recover(cast, link, loss, actions.now, (role, culprit) =>
          events.emit('restart', { actor: actorOf(role), culprit: culprit && actorOf(culprit), time: actions.now }),
        ),
      freed: () => this.clock.pump(),
    };
  }

  spawn(given: ActorSpec): Role {
    return this.create(checkActorSpec(this.crossed(given)), this.actions.now);
  }

  spawnMany(count: number, given: ActorSpec | Maker): Role[] {
    const roles: Role[] = [];
    try {
      const alike = typeof given !== 'function' && checkActorSpec(this.crossed(given));
      while (roles.length < count) {
        // V8 would compile one long loop twice over, while it runs.
        Array.from({ length: Math.min(INFORM_EVERY, count - roles.length) }, () =>
          roles.push(alike ? this.create(alike, this.actions.now) : this.spawn((given as Maker)(roles.length))),
        );
        if (roles.length % INFORM_EVERY === 0) this.pool.inform();
      }
      return roles;
    } catch (error) {
      for (const role of roles) this.cast.remove(role, this.actions.now);
      if (error instanceof Mistake) error.message = error.message.replace(/^spawn/, `spawnMany: index ${roles.length}`);
      throw error;
    }
  }

  copy(role: Role, changes: ActorSpec): Role {
    const spec = checkActorSpec({ ...specOf(this, role), ...this.crossed(changes) });
    const loadout = this.loadout(spec.components ?? {});
    const instances = [...(this.components.hosts.of(role) ?? [])];
    const states = this.crossing.fromHost(
      'copy',
      Object.fromEntries(instances.map(([name, instance]) => [name, instance.copy?.()])),
    );
    const copy = this.cast.add(spec, this.actions.now);
    this.world.setProp(copy, `${HIDDEN}original`, BigInt(role.id));
    this.equip(copy, loadout, this.actions.now, states as Fields);
    return copy;
  }

  /** Checks the `components` option of `spawn`. */
  loadout(given: NonNullable<ActorSpec['components']>): Loadout {
    return this.components.catalogue.loadout(given, (name, what) => {
      const found = roleOf(this.roster.find(name));
      if (found) return BigInt(found.id);
      throw new Mistake(
        `${what}: there is no actor "${name}"${suggest(
          name,
          this.roster.list.map((actor) => actor.name),
        )}`,
      );
    });
  }

  /** Attaches components, which hear of the triggers that the actor is already in unless it is `restored`. */
  equip(role: Role, loadout: Loadout, time: number, states?: Fields, restored = false): void {
    if (role.slot < 0 || !loadout.size) return;
    this.components.attach(role, loadout, time, states);
    if (!restored) for (const other of role.overlaps ?? []) this.components.meet(role, other as Role, time, true);
  }

  define(name: string, definition: CommandDefinition): void {
    const [command, verb] = this.hostCommands.create(name, definition, this.commands.length);
    this.commands.push(command);
    this.verbs.push(verb);
    this.pool.define(command);
  }

  propsOf(role: Role): Record<string, unknown> {
    return propsOf(role, this.world, this.crossing);
  }

  componentOf(role: Role, name: string): Record<string, Loose> | undefined {
    return this.components.facade(role, name);
  }

  send(role: Role, event: string, value: unknown): void {
    this.cast.send(role, event, this.crossing.fromHost('send: value', value), this.actions.now);
  }

  async evaluate(role: Role, source: string, language: Language | undefined): Promise<unknown> {
    const runs = role.runs.filter((run) => run.language === (language ?? run.language));
    const run = runs.find(({ isComponents }) => !isComponents) ?? runs[0];
    if (!run) throw new Mistake(`evaluate: "${role.name}" has no live ${language ? `${language} ` : ''}script`);
    const answer = this.cast.queries.ask(run, 'evaluate', source);
    this.clock.pump();
    return this.crossing.toHost(await answer);
  }

  private crossed(given: ActorSpec): ActorSpec {
    if (!isRecord(given) || !(given.props || given.components)) return given;
    const cross = (key: 'props' | 'components'): object | undefined =>
      isRecord(given[key]) ? { [key]: this.crossing.fromHost(`spawn: ${key}`, given[key]) } : undefined;
    return { ...given, ...cross('props'), ...cross('components') };
  }

  private create(spec: ActorSpec, time: number, id?: number): Role {
    const loadout = spec.components && this.loadout(spec.components);
    const role = this.cast.add(spec, time, id);
    if (loadout) this.equip(role, loadout, time);
    return role;
  }

  private meet(contact: Contact, a: Body, b: Body, time: number): void {
    for (const [one, other] of [
      [a, b],
      [b, a],
    ] as Role[][]) {
      this.cast.send(one, contact, BigInt(other.id), time);
      if (contact !== 'leave') this.components.meet(one, other, time);
    }
  }

  private beginTick(from: number, to: number): void {
    this.events.release();
    this.hostCommands.tick++;
    const role = this.control.body as Role | undefined;
    if (!role) return;
    // A script's own motion goes before the keys, so that a cut scene can move the player.
    if (!role.paused && !(role.held & Hold.position)) this.control.steer(role, from, to, !(role.held & Hold.heading));
  }

  private castListener(): CastListener {
    const { events, actions, control } = this;
    return {
      added: (role) => {
        role.handle = new Actor(role, this);
        this.roster.add(role);
      },
      changed(role) {
        if (events.has('state') && !role.offstage)
          events.emit('state', { actor: actorOf(role), state: actorOf(role).state, time: actions.now });
      },
      faulted: (role, problem, time) => events.emit('fault', { actor: actorOf(role), ...problem, time }),
      revived: (role) => this.components.start(role, actions.now),
      removed: (role, time) => {
        this.roster.remove(role);
        this.quotas.release(role);
        if (control.body === role) control.body = undefined;
        this.components.removed(role, time);
      },
      stirred: (role) => this.queues.list(role),
    };
  }

  private announce({ command, caller, target, args, time, file, line }: Action): void {
    if (!this.events.has('command') || command.hidden) return;
    const given = command.rest ? args : args.slice(0, command.params.length);
    this.events.emit('command', {
      actor: actorOf(target),
      by: actorOf(caller.role),
      name: command.name,
      args: given.map((arg) => this.crossing.toHost(arg)),
      time,
      file,
      line,
    });
  }
}
