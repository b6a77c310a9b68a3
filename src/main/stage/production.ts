import { type ActorSpec, checkActorSpec, type Script } from '../../shared/actor-spec.ts';
import { builtInCommands, type Command, type CommandName } from '../../shared/commands.ts';
import { nowhere } from '../../shared/mistake.ts';
import { streamKey } from '../../shared/random.ts';
import { isRecord } from '../../shared/values.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import { Actions } from '../actions/actions.ts';
import { motionVerbs } from '../actions/motion.ts';
import { speechVerbs } from '../actions/speech.ts';
import type { Body } from '../world/body.ts';
import { Contacts } from '../world/contacts.ts';
import { Control } from '../world/control.ts';
import { World } from '../world/world.ts';
import { Actor, actorOf, type Backstage } from './actor.ts';
import { Cast } from './cast.ts';
import { Clock } from './clock.ts';
import { Crossing } from './crossing.ts';
import { Events } from './events.ts';
import { type CommandDefinition, HostCommands } from './host-commands.ts';
import type { CheckedOptions } from './options.ts';
import { Pool } from './pool.ts';
import { propsOf } from './props.ts';
import { Queues } from './queues.ts';
import type { Role } from './role.ts';
import { Roster } from './roster.ts';
import { worldVerbs } from './world-verbs.ts';

/** Makes the parts of a stage and connects them. It holds no behaviour that one of them could. */
export class Production implements Backstage {
  readonly world = new World();
  readonly events = new Events();
  readonly roster = new Roster();
  readonly contacts = new Contacts(this.world, (contact, a, b, time) => {
    this.cast.send(this.roleOf(a), contact, BigInt(b.id), time);
    this.cast.send(this.roleOf(b), contact, BigInt(a.id), time);
  });
  readonly control = new Control(this.world, this.contacts);
  readonly actions: Actions = new Actions(this.world, this.contacts, () => this.cast.roles.values());
  readonly preludes: string[] = [];
  readonly pool: Pool;
  readonly cast: Cast;
  readonly crossing: Crossing;
  readonly queues: Queues;
  readonly clock: Clock;
  private readonly hostCommands: HostCommands;
  private readonly commands: Command[] = [...builtInCommands];
  private readonly verbs: Verb[];

  constructor(readonly options: CheckedOptions) {
    const { world, contacts, actions, events, roster } = this;
    const { limits, commandCap, modules } = options;
    const pool = (this.pool = new Pool(world, { limits, commandCap, modules }, options.workers, options.workerUrl));
    const settings = {
      seed: streamKey(0, String(options.seed)),
      lua: options.lua === '5.4' ? 'lua54' : 'lua53',
      limits,
      modules,
      preludes: this.preludes,
    } as const;
    const cast = (this.cast = new Cast(world, contacts, actions, pool, settings, {
      added: (role) => roster.add((role.handle = new Actor(role, this)), role.body.offstage),
      changed: (role) => this.changed(role),
      faulted: (role, problem, time) => events.emit('fault', { actor: actorOf(role), ...problem, time }),
      restarted: (role, culprit) =>
        events.emit('restart', { actor: actorOf(role), culprit: culprit && actorOf(culprit), time: actions.now }),
      stirred: (role) => this.queues.list(role),
    }));
    this.crossing = new Crossing(limits, cast.roles);
    this.hostCommands = new HostCommands(actions, this.crossing, () => this.clock.pump());

    const verbs: Partial<Record<CommandName, Verb>> = {
      ...motionVerbs(world, contacts),
      ...worldVerbs(world, this.control, cast, events),
      ...speechVerbs(actions, ({ target, time }, { text, choices, answer }) => {
        if (choices && answer) events.emit('ask', { actor: actorOf(target), time, text, choices, answer });
        else events.emit('say', { actor: actorOf(target), time, text });
      }),
    };
    this.verbs = builtInCommands.map(({ name }) => verbs[name as CommandName]!);
    this.queues = new Queues(cast, actions, { commands: this.commands, verbs: this.verbs }, commandCap);
    this.queues.onCommand = (action) => this.announce(action);
    this.clock = new Clock(actions, this.queues, pool, cast, this.hostCommands, options.frameBudgetMs, (from, to) =>
      this.beginTick(from, to),
    );
    pool.listener = {
      replied: ({ reports }) => this.clock.timed(() => this.queues.ingest(reports)),
      lost: (link, loss) => cast.recover(link, loss),
      freed: () => this.clock.pump(),
    };
  }

  spawn(given: ActorSpec): Role {
    const hasProps = isRecord(given) && isRecord(given.props);
    const spec = hasProps ? { ...given, props: this.crossing.fromHost('spawn: props', given.props) } : given;
    return this.cast.add(checkActorSpec(spec), this.actions.now);
  }

  /** Runs a scene's setup script, on an actor that nothing can sense, until it first waits. */
  async setUp(script: readonly Script[]): Promise<void> {
    const role = this.cast.add({ name: 'setup', script }, this.actions.now, undefined, true);
    if (await this.clock.setUp(role)) return;
    this.cast.fault(role, { ...nowhere, message: 'the setup script neither ends nor waits' }, this.actions.now);
  }

  define(name: string, definition: CommandDefinition): void {
    const [command, verb] = this.hostCommands.create(name, definition, this.commands.length);
    this.commands.push(command);
    this.verbs.push(verb);
    this.pool.define(command);
  }

  propsOf(role: Role): Record<string, unknown> {
    return propsOf(role.body, this.world, this.crossing);
  }

  send(role: Role, event: string, value: unknown): void {
    this.cast.send(role, event, this.crossing.fromHost('send: value', value), this.actions.now);
  }

  roleOf(body: Body): Role {
    return this.cast.roles.get(body.id)!;
  }

  private beginTick(from: number, to: number): void {
    this.events.release();
    this.hostCommands.tick++;
    const { body } = this.control;
    if (!body) return;
    // A script's own motion goes before the keys, so that a cut scene can move the player.
    const role = this.roleOf(body);
    if (!role.paused && !(role.held & Hold.position)) this.control.steer(body, from, to, !(role.held & Hold.heading));
  }

  private changed(role: Role): void {
    const actor = actorOf(role);
    if (actor.removed) {
      this.roster.remove(actor);
      if (this.control.body === role.body) this.control.body = undefined;
    }
    if (this.events.has('state') && !role.body.offstage)
      this.events.emit('state', { actor, state: actor.state, time: this.actions.now });
  }

  private announce({ command, target, args, time, file, line }: Action): void {
    if (!this.events.has('command') || command.hidden) return;
    const given = command.rest ? args : args.slice(0, command.params.length);
    this.events.emit('command', {
      actor: actorOf(target),
      name: command.name,
      args: given.map((arg) => this.crossing.toHost(arg)),
      time,
      file,
      line,
    });
  }
}
