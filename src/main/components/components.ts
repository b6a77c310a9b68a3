import type { Language } from '../../shared/actor-spec.ts';
import { Fifo } from '../../shared/fifo.ts';
import { checkProperty, type Declaration, lacks, memberKey } from '../../shared/declaration.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { type Fields, getField, type Loose, type Value } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { World } from '../world/world.ts';
import { actorOf } from '../actors/actor.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { Events } from '../actors/events.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { Catalogue, ComponentValues } from './catalogue.ts';
import type { HostInstances } from './host-instances.ts';

export interface Port {
  readonly record: ActorRecord;
  readonly component: string;
  readonly port: string;
}

export interface Delivery {
  readonly record: ActorRecord;
  /** Without one, all of the actor's. */
  readonly component: string | undefined;
  readonly method: string;
  readonly value: Value;
  readonly time: number;
}

/** A component of the host's handles this many calls a tick, so that a cycle of wires cannot freeze the page. */
const CALLS_A_TICK = 20;

/** What an actor's components start from. */
export interface Origin {
  /** What each one's `load` gets. */
  readonly states?: Fields;
  /** The actor that this one is a copy of. */
  readonly original?: bigint;
}

export const componentsOf = (record: ActorRecord): readonly string[] => record.components ?? [];

/**
 * Attaches components to actors, starts them once all have loaded, and carries signals along wires.
 * A signal is never a call: it reaches a script as an order of its own, and the host through `mail`.
 */
export class Components {
  readonly wires = new Map<ActorRecord, [Port, Port][]>();
  private readonly origins = new Map<ActorRecord, Origin>();
  readonly loading = new Set<Process>();
  readonly ready: Action[] = [];
  unstarted: [ActorRecord, number][] = [];
  mail = new Fifo<Delivery>();
  deferred: Delivery[] = [];
  private readonly served = new Map<ActorRecord, number>();

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly lifecycle: ScriptLifecycle,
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
      this.deferred.some(({ record }) => !record.paused) ||
      this.hosts.isUpdating
    );
  }

  originOf(record: ActorRecord): Origin {
    return this.origins.get(record) ?? {};
  }

  /** Gives an actor its components, and loads those of the host. */
  attach(record: ActorRecord, given: ComponentValues, time: number, origin: Origin): void {
    const { states } = origin;
    this.origins.set(record, origin);
    this.world.setComponents(record, [...given.keys()]);
    for (const [name, values] of given)
      for (const [key, value] of values) this.world.setProp(record, 'properties', memberKey(name, key), value);
    for (const name of given.keys()) {
      const definition = this.catalogue.definition(name);
      const fire = (port: string, value: unknown): void =>
        this.fire({ record, component: name, port }, this.crossing.fromHost('fire: value', value), this.hosts.time);
      if (definition) this.hosts.create(record, this.catalogue.declaration(name), definition, fire);
      if (definition) this.hosts.call(record, name, 'load', time, this.crossing.toHost(getField(states, name) ?? {}));
    }
  }

  /** Starts the components that are not running: all of them, or after a reload those of one language. */
  start(record: ActorRecord, time: number, reloaded?: Language): void {
    const languages = new Set(componentsOf(record).map((name) => this.catalogue.declaration(name).language));
    for (const language of languages) {
      if (language && (reloaded ?? language) === language) this.launch(record, language, time, !!reloaded);
      else if (!language && !reloaded) this.unstarted.push([record, time]);
    }
  }

  /** Starts an actor's components of one language. */
  launch(record: ActorRecord, language: Language, time: number, reloaded: boolean): void {
    const { states = {}, original } = this.originOf(record);
    const launch = { names: componentsOf(record), reloaded, states, original };
    this.loading.add(this.lifecycle.launchComponents(record, language, time, launch));
  }

  connect(from: Port, to: Port): void {
    this.wires.set(from.record, [...(this.wires.get(from.record) ?? []), [from, to]]);
  }

  /** Replaces a declaration. Each instance keeps the values that still fit, takes defaults for the rest, and starts again. */
  redeclare(declaration: Declaration): void {
    const { name, properties, language } = declaration;
    this.world.declare(declaration);
    for (const record of this.lifecycle.records.values()) {
      if (!componentsOf(record).includes(name)) continue;
      for (const property of properties) {
        const key = memberKey(name, property.name);
        try {
          checkProperty(name, property, record.properties?.get(key));
        } catch {
          this.world.setProp(record, 'properties', key, checkProperty(name, property, property.value));
        }
      }
      if (!record.halted) this.start(record, this.actions.now, language);
    }
  }

  /** Throws unless the actor has this component, and the component this port. */
  checkPort({ record, component, port }: Port, kind: 'input' | 'output'): void {
    if (!componentsOf(record).includes(component))
      throw lacks(`"${record.name}"`, 'component', component, componentsOf(record));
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
  facade(record: ActorRecord, name: string): Record<string, Loose> | undefined {
    if (!componentsOf(record).includes(name)) return undefined;
    const declaration = this.catalogue.declaration(name);
    const facade = this.hosts.propertiesOf(record, declaration);
    const offer = (key: string, value: (...args: unknown[]) => unknown): object =>
      Object.defineProperty(facade, key, { value, configurable: true });
    for (const port of declaration.inputs) {
      offer(port, (value) =>
        this.signal(
          { record, component: name, port },
          this.crossing.fromHost(`${port}: value`, value),
          this.hosts.time,
        ),
      );
    }
    for (const method of declaration.methods ?? [])
      offer(method, (...args) =>
        this.hosts
          .of(record)
          ?.get(name)
          ?.[method](...args),
      );
    return facade;
  }

  /** Tells an actor's components that it has met another. With `late`, its scripts have heard already. */
  meet(record: ActorRecord, other: ActorRecord, time: number, late = false): void {
    const value = BigInt(other.id);
    if (this.hosts.of(record)) this.post({ record, component: undefined, method: 'collide', value, time });
    if (late)
      for (const process of record.processes)
        if (process.isComponents) process.order(Order.event, time, 'enter', value);
    this.lifecycle.signal(record, 'collide', value, time);
  }

  removed(record: ActorRecord, time: number): void {
    this.hosts.call(record, undefined, 'remove', time);
    this.hosts.forget(record);
    this.origins.delete(record);
    // A script component's `remove` has yet to run, and may fire.
    if (!record.processes.length) this.wires.delete(record);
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
      const { record, component, method, value, time } = delivery;
      const count = (this.served.get(record) ?? 0) + 1;
      this.served.set(record, count);
      const argument = this.crossing.toHost(value);
      if (record.halted || (method === 'collide' && !argument)) continue;
      if (count > CALLS_A_TICK || record.paused) this.deferred.push(delivery);
      else this.hosts.call(record, component, method, time, argument);
      this.actions.finishDue();
    }
  }

  verbs(
    callHost: (action: Action, name: string, call: () => unknown) => number,
    end: Verb['end'],
  ): Record<'$ready' | '$fire' | '$input' | '$call', Verb> {
    const portOf = ({ target, args }: Action): Port => ({
      record: target as ActorRecord,
      component: args[0] as string,
      port: args[1] as string,
    });
    return {
      $ready: {
        begin: (action) => {
          this.loading.delete(action.caller as Process);
          this.ready.push(action);
          return Infinity;
        },
      },
      $fire: { begin: (action) => this.fire(portOf(action), action.args[2], action.time) },
      $input: { begin: (action) => this.signal(portOf(action), action.args[2], action.time) },
      $call: {
        end,
        begin: (action) => {
          const { record, component, port } = portOf(action);
          const instance = this.hosts.of(record)?.get(component);
          if (!instance || record.halted) throw new Mistake(`${component} of "${record.name}" is not running`);
          return callHost(action, port, () =>
            instance[port](...action.args.slice(2).map((arg) => this.crossing.toHost(arg))),
          );
        },
      },
    };
  }

  private startLoaded(): void {
    for (const process of this.loading) {
      if (!process.ended && !process.record.paused) return;
      this.loading.delete(process);
    }
    for (const action of this.ready.splice(0)) this.actions.finish(action, action.time, false, undefined);
    for (const [record, time] of this.unstarted.splice(0)) this.hosts.call(record, undefined, 'start', time);
    this.actions.finishDue();
  }

  private fire(from: Port, value: Value, time: number): void {
    const { record, component, port } = from;
    this.checkPort(from, 'output');
    if (this.events.has('output'))
      this.events.emit('output', {
        actor: actorOf(record),
        component,
        output: port,
        value: this.crossing.toHost(value),
        time,
      });
    for (const [source, to] of this.wires.get(record) ?? []) {
      if (source.component === component && source.port === port) this.signal(to, value, time);
    }
  }

  private signal({ record, component, port }: Port, value: Value, time: number): void {
    if (record.removed) return;
    if (this.catalogue.definition(component)) this.post({ record, component, method: port, value, time });
    else this.lifecycle.signal(record, memberKey(component, port), value, time);
  }

  private post(delivery: Delivery): void {
    if (this.mail.length + this.deferred.length < this.backlog) return this.mail.push(delivery);
    const message = `more than ${this.backlog} signals are waiting (limits.backlog); a cycle of wires may be multiplying them`;
    if (!delivery.record.halted)
      this.lifecycle.fault(delivery.record, { file: delivery.component ?? '', line: 1, message }, delivery.time);
  }
}
