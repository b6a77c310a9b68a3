import { builtIn } from '../../shared/commands.ts';
import { checkProperty, type Declaration, propertyKey } from '../../shared/declaration.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import { getField } from '../../shared/values/values.ts';
import { Action, type Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { World } from '../world/world.ts';
import { actorOf } from '../actors/actor.ts';
import type { Cast } from '../actors/script-lifecycle.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { Role } from '../actors/actor-record.ts';
import type { BuiltInDefinition, ComponentDefinition, Loose, Stagehand } from './definition.ts';

export type Instance = ReturnType<ComponentDefinition['create']>;

/** The components that run on the main thread. An exception in one is a fault of its actor. */
export class HostInstances {
  /** The exact time of what is being handled, where that is earlier than the stage's. */
  private handling: number | undefined;
  private readonly byRole = new Map<Role, Map<string, Instance>>();
  private readonly updated = new Set<Role>();

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly cast: Cast,
    private readonly crossing: Crossing,
    private readonly verbs: Readonly<Record<'moveTo' | '$timer', Verb>>,
  ) {}

  get time(): number {
    return this.handling ?? this.actions.now;
  }

  get isUpdating(): boolean {
    return [...this.updated].some((role) => !role.paused && !role.halted);
  }

  of(role: Role): ReadonlyMap<string, Instance> | undefined {
    return this.byRole.get(role);
  }

  /** An object whose keys read and write a component's declared properties. */
  propertiesOf(body: Role, { name, properties }: Declaration): Record<string, Loose> {
    const object = {};
    for (const property of properties) {
      const key = propertyKey(name, property.name);
      Object.defineProperty(object, property.name, {
        enumerable: true,
        get: () => this.crossing.toHost(getField(body.props, key)) ?? null,
        set: (value) => {
          this.world.setProp(
            body,
            key,
            checkProperty(name, property, this.crossing.fromHost(`${name}: ${property.name}`, value)),
          );
        },
      });
    }
    return object;
  }

  create(
    role: Role,
    declaration: Declaration,
    definition: BuiltInDefinition,
    fire: (output: string, value: unknown) => void,
  ): void {
    const { name, inputs, methods = [] } = declaration;
    this.guard(role, name, this.time, () => {
      const context = { actor: actorOf(role), properties: this.propertiesOf(role, declaration), fire };
      const instance = definition.create(context, this.stagehand(role, name));
      const missing = [...inputs, ...methods].find((method) => typeof instance?.[method] !== 'function');
      if (missing) throw new Error(`${name} declares ${missing}, and has no such method`);
      this.byRole.set(role, (this.byRole.get(role) ?? new Map<string, Instance>()).set(name, instance));
      if (instance.update) this.updated.add(role);
    });
  }

  /** Calls a method, if the instance has it. Without a `name`, on each of the actor's instances. */
  call(role: Role, name: string | undefined, method: string, time: number, ...args: unknown[]): void {
    for (const [own, instance] of this.byRole.get(role) ?? []) {
      if ((name ?? own) === own && (!role.halted || method === 'remove'))
        this.guard(role, own, time, () => instance[method]?.(...args));
    }
  }

  update(time: number): void {
    for (const role of this.updated) if (!role.paused) this.call(role, undefined, 'update', time, 1 / 60);
  }

  forget(role: Role): void {
    this.byRole.delete(role);
    this.updated.delete(role);
  }

  private guard(role: Role, name: string, time: number, work: () => unknown): void {
    const fail = (error: unknown): void =>
      this.cast.fault(role, { file: name, line: 1, message: messageOf(error) }, time);
    const outer = this.handling;
    this.handling = time;
    try {
      const result = work();
      if (result instanceof Promise) result.catch(fail);
    } catch (error) {
      fail(error);
    } finally {
      this.handling = outer;
    }
  }

  private stagehand(role: Role, name: string): Stagehand {
    const { actions } = this;
    return {
      perform: (command, args, done) => {
        const caller = { role, settle: ({ end }: Action) => this.guard(role, name, end, done) };
        const action = new Action(caller, 0, this.time, builtIn[command], args, name, 1);
        Object.assign(action, { target: role, verb: this.verbs[command] });
        actions.submit(action, false);
        return {
          cancel: () => actions.cancel(action, this.time),
          left: () =>
            action.state === 'ended'
              ? 0
              : action.state === 'waiting'
                ? args.at(-1)!
                : action.end - (action.pause?.since ?? actions.now),
        };
      },
    };
  }
}
