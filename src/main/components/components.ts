import type { Language } from '../../shared/actor-spec.ts';
import { Fifo } from '../../shared/fifo.ts';
import { HIDDEN, lacks, propertyKey } from '../../shared/declaration.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { getField, type Value } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { World } from '../world/world.ts';
import { actorOf } from '../actors/actor.ts';
import type { Cast } from '../actors/script-lifecycle.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { Events } from '../actors/events.ts';
import type { Role, Run } from '../actors/actor-record.ts';
import type { Catalogue, Loadout } from './catalogue.ts';
import type { Loose } from './definition.ts';
import type { HostInstances } from './host-instances.ts';

export interface Port {
  readonly role: Role;
  readonly component: string;
  readonly port: string;
}

interface Delivery {
  readonly role: Role;
  /** Without one, all of the actor's. */
  readonly component: string | undefined;
  readonly method: string;
  readonly value: Value;
  readonly time: number;
}

/** A component of the host's handles this many calls a tick, so that a cycle of wires cannot freeze the page. */
const CALLS_A_TICK = 20;

export const componentsOf = (role: Role): readonly string[] =>
  (getField(role.props, HIDDEN) as string[] | undefined) ?? [];

/**
 * Attaches components to actors, starts them once all have loaded, and carries signals along wires.
 * A signal is never a call: it reaches a script as an event, and the host through `mail`.
 */
export class Components {
  readonly wires = new Map<Role, [Port, Port][]>();
  private readonly loading = new Set<Run>();
  private readonly ready: Action[] = [];
  private unstarted: [Role, number][] = [];
  private mail = new Fifo<Delivery>();
  private deferred: Delivery[] = [];
  private readonly served = new Map<Role, number>();

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly cast: Cast,
    private readonly crossing: Crossing,
    private readonly events: Events,
    readonly catalogue: Catalogue,
    readonly hosts: HostInstances,
    private readonly backlog: number,
  ) {}

  get pending(): boolean {
    return (
      this.unstarted.length > 0 ||
      this.mail.length > 0 ||
      this.deferred.some(({ role }) => !role.paused) ||
      this.hosts.isUpdating
    );
  }

  /** `states` are what each component's `load` gets. */
  attach(role: Role, loadout: Loadout, time: number, states: Readonly<Record<string, Value>> = {}): void {
    if (!loadout.size) return;
    this.world.setProp(role, HIDDEN, [...loadout.keys()]);
    for (const [name, values] of loadout) {
      for (const [key, value] of values) this.world.setProp(role, propertyKey(name, key), value);
      this.world.setProp(role, `${HIDDEN}${name}:state`, getField(states, name));
    }
    for (const name of loadout.keys()) {
      const definition = this.catalogue.definition(name);
      const fire = (port: string, value: unknown): void =>
        this.fire({ role, component: name, port }, this.crossing.fromHost('fire: value', value), this.hosts.time);
      if (definition) this.hosts.create(role, this.catalogue.declaration(name), definition, fire);
      if (definition) this.hosts.call(role, name, 'load', time, this.crossing.toHost(getField(states, name) ?? {}));
    }
    this.start(role, time);
  }

  /** Starts the components that are not running: all of them, or after a reload those of one language. */
  start(role: Role, time: number, reloaded?: Language): void {
    const languages = new Set(componentsOf(role).map((name) => this.catalogue.declaration(name).language));
    for (const language of languages) {
      if (language && (reloaded ?? language) === language)
        this.loading.add(this.cast.launchComponents(role, language, time, !!reloaded));
      else if (!language && !reloaded) this.unstarted.push([role, time]);
    }
  }

  connect(from: Port, to: Port): void {
    this.wires.set(from.role, [...(this.wires.get(from.role) ?? []), [from, to]]);
  }

  /** Throws unless the actor has this component, and the component this port. */
  checkPort({ role, component, port }: Port, kind: 'input' | 'output'): void {
    if (!componentsOf(role).includes(component))
      throw lacks(`"${role.name}"`, 'component', component, componentsOf(role));
    const ports = this.catalogue.declaration(component)[`${kind}s`];
    if (!ports.includes(port))
      throw new Mistake(`${component} has no ${kind} "${port}" (it has ${ports.join(', ') || 'none'})`);
  }

  /** A reloaded declaration may have dropped a port. */
  hasPorts(from: Port, to: Port): boolean {
    const { catalogue } = this;
    return (
      catalogue.declaration(from.component).outputs.includes(from.port) &&
      catalogue.declaration(to.component).inputs.includes(to.port)
    );
  }

  /** The host's view of any component: its properties, and a method for each input. */
  facade(role: Role, name: string): Record<string, Loose> | undefined {
    if (!componentsOf(role).includes(name)) return undefined;
    const declaration = this.catalogue.declaration(name);
    const facade = this.hosts.propertiesOf(role, declaration);
    const offer = (key: string, value: (...args: unknown[]) => unknown): object =>
      Object.defineProperty(facade, key, { value, configurable: true });
    for (const port of declaration.inputs) {
      offer(port, (value) =>
        this.signal({ role, component: name, port }, this.crossing.fromHost(`${port}: value`, value), this.hosts.time),
      );
    }
    for (const method of declaration.methods ?? [])
      offer(method, (...args) =>
        this.hosts
          .of(role)
          ?.get(name)
          ?.[method](...args),
      );
    return facade;
  }

  /** Tells an actor's components that it has met another. With `late`, its scripts have heard already. */
  meet(role: Role, other: Role, time: number, late = false): void {
    const value = BigInt(other.id);
    if (this.hosts.of(role)) this.post({ role, component: undefined, method: 'collide', value, time });
    if (late)
      for (const run of role.runs)
        if (run.isComponents) run.order(Order.event).number(time).value('enter').value(value);
  }

  removed(role: Role, time: number): void {
    this.hosts.call(role, undefined, 'remove', time);
    this.hosts.forget(role);
    // A script component's `remove` has yet to run, and may fire.
    if (!role.runs.length) this.wires.delete(role);
  }

  /** Runs the host's `update`s for each sixtieth of a second that a tick has passed. */
  tick(from: number, to: number): void {
    if (this.served.size) this.served.clear();
    if (this.deferred.length) {
      const waiting = this.mail;
      this.mail = new Fifo();
      for (const delivery of this.deferred.splice(0))
        this.mail.push({ ...delivery, time: Math.max(delivery.time, from) });
      while (waiting.length) this.mail.push(waiting.shift()!);
    }
    this.flush();
    const last = Math.floor(to * 60 + 1e-6);
    if (this.unstarted.length) return;
    for (let step = Math.max(Math.floor(from * 60 + 1e-6) + 1, last - 59); step <= last; step++)
      this.hosts.update(step / 60);
  }

  /** Starts what has loaded, and delivers the host's mail. */
  flush(): void {
    if (this.loading.size || this.ready.length || this.unstarted.length) this.startLoaded();
    if (this.unstarted.length) return;
    for (let delivery; (delivery = this.mail.shift());) {
      const { role, component, method, value, time } = delivery;
      const count = (this.served.get(role) ?? 0) + 1;
      this.served.set(role, count);
      const argument = this.crossing.toHost(value);
      if (role.halted || (method === 'collide' && !argument)) continue;
      if (count > CALLS_A_TICK || role.paused) this.deferred.push(delivery);
      else this.hosts.call(role, component, method, time, argument);
      this.actions.finishDue();
    }
  }

  verbs(
    callHost: (action: Action, name: string, call: () => unknown) => number,
    end: Verb['end'],
  ): Record<'$ready' | '$fire' | '$input' | '$call', Verb> {
    const portOf = ({ target, args }: Action): Port => ({
      role: target as Role,
      component: args[0] as string,
      port: args[1] as string,
    });
    return {
      $ready: {
        begin: (action) => {
          this.loading.delete(action.caller as Run);
          this.ready.push(action);
          return Infinity;
        },
      },
      $fire: { begin: (action) => this.fire(portOf(action), action.args[2], action.time) },
      $input: { begin: (action) => this.signal(portOf(action), action.args[2], action.time) },
      $call: {
        end,
        begin: (action) => {
          const { role, component, port } = portOf(action);
          const instance = this.hosts.of(role)?.get(component);
          if (!instance || role.halted) throw new Mistake(`${component} of "${role.name}" is not running`);
          return callHost(action, port, () =>
            instance[port](...action.args.slice(2).map((arg) => this.crossing.toHost(arg))),
          );
        },
      },
    };
  }

  private startLoaded(): void {
    for (const run of this.loading) {
      if (!run.ended && !run.role.paused) return;
      this.loading.delete(run);
    }
    for (const action of this.ready.splice(0)) this.actions.finish(action, action.time, false, undefined);
    for (const [role, time] of this.unstarted.splice(0)) this.hosts.call(role, undefined, 'start', time);
    this.actions.finishDue();
  }

  private fire(from: Port, value: Value, time: number): void {
    const { role, component, port } = from;
    this.checkPort(from, 'output');
    if (this.events.has('output'))
      this.events.emit('output', {
        actor: actorOf(role),
        component,
        output: port,
        value: this.crossing.toHost(value),
        time,
      });
    for (const [source, to] of this.wires.get(role) ?? []) {
      if (source.component === component && source.port === port) this.signal(to, value, time);
    }
  }

  private signal({ role, component, port }: Port, value: Value, time: number): void {
    if (role.slot < 0) return;
    if (this.catalogue.definition(component)) this.post({ role, component, method: port, value, time });
    else this.cast.send(role, propertyKey(component, port), value, time);
  }

  private post(delivery: Delivery): void {
    if (this.mail.length + this.deferred.length < this.backlog) return this.mail.push(delivery);
    const message = `more than ${this.backlog} signals are waiting (limits.backlog); a cycle of wires may be multiplying them`;
    if (!delivery.role.halted)
      this.cast.fault(delivery.role, { file: delivery.component ?? '', line: 1, message }, delivery.time);
  }
}
