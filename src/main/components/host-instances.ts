import { builtIn } from '../../shared/commands.ts';
import { checkProperty, type Declaration, memberKey } from '../../shared/declaration.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import type { Loose } from '../../shared/values/values.ts';
import { Action, type Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { World } from '../world/world.ts';
import { actorOf } from '../actors/actor.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { BuiltInDefinition, ComponentDefinition, ActionStarter, Job } from './definition.ts';

export type Instance = ReturnType<ComponentDefinition['create']>;

/** The components that run on the main thread. An exception in one is a fault of its actor. */
export class HostInstances {
  /** The exact time of what is being handled, where that is earlier than the stage's. */
  private handling: number | undefined;
  private readonly byRecord = new Map<ActorRecord, Map<string, Instance>>();
  private readonly updated = new Set<ActorRecord>();

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly lifecycle: ScriptLifecycle,
    private readonly crossing: Crossing,
    private readonly verbs: Readonly<Record<'moveTo' | '$timer', Verb>>,
  ) {}

  get time(): number {
    return this.handling ?? this.actions.now;
  }

  get isUpdating(): boolean {
    return [...this.updated].some((record) => !record.paused && !record.halted);
  }

  of(record: ActorRecord): ReadonlyMap<string, Instance> | undefined {
    return this.byRecord.get(record);
  }

  /** An object whose keys read and write a component's declared properties. */
  propertiesOf(body: ActorRecord, { name, properties }: Declaration): Record<string, Loose> {
    const object = {};
    for (const property of properties) {
      const key = memberKey(name, property.name);
      Object.defineProperty(object, property.name, {
        enumerable: true,
        get: () => this.crossing.toHost(body.properties?.get(key)) ?? null,
        set: (value) => {
          this.world.setProp(
            body,
            'properties',
            key,
            checkProperty(name, property, this.crossing.fromHost(`${name}: ${property.name}`, value)),
          );
        },
      });
    }
    return object;
  }

  create(
    record: ActorRecord,
    declaration: Declaration,
    definition: BuiltInDefinition,
    fire: (output: string, value: unknown) => void,
  ): void {
    const { name, inputs, methods = [] } = declaration;
    this.guard(record, name, this.time, () => {
      const context = { actor: actorOf(record), properties: this.propertiesOf(record, declaration), fire };
      const instance = definition.create(context, this.starter(record, name));
      const missing = [...inputs, ...methods].find((method) => typeof instance?.[method] !== 'function');
      if (missing) throw new Error(`${name} declares ${missing}, and has no such method`);
      this.byRecord.set(record, (this.byRecord.get(record) ?? new Map<string, Instance>()).set(name, instance));
      if (instance.update) this.updated.add(record);
    });
  }

  /** Calls a method, if the instance has it. Without a `name`, on each of the actor's instances. */
  call(record: ActorRecord, name: string | undefined, method: string, time: number, ...args: unknown[]): void {
    for (const [own, instance] of this.byRecord.get(record) ?? []) {
      if ((name ?? own) === own && (!record.halted || method === 'remove'))
        this.guard(record, own, time, () => instance[method]?.(...args));
    }
  }

  /** Tells an actor's instances that a resumable save has loaded. */
  restored(record: ActorRecord): void {
    for (const name of this.byRecord.get(record)?.keys() ?? []) {
      const { inputs, methods = [] } = this.world.declarations.get(name)!;
      if (![...inputs, ...methods].includes('restored')) this.call(record, name, 'restored', this.time);
    }
  }

  update(time: number): void {
    for (const record of this.updated) if (!record.paused) this.call(record, undefined, 'update', time, 1 / 60);
  }

  forget(record: ActorRecord): void {
    this.byRecord.delete(record);
    this.updated.delete(record);
  }

  private guard(record: ActorRecord, name: string, time: number, work: () => unknown): void {
    const fail = (error: unknown): void =>
      this.lifecycle.fault(record, { file: name, line: 1, message: messageOf(error) }, time);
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

  private starter(record: ActorRecord, name: string): ActionStarter {
    const { actions } = this;
    const settleBy =
      (done: () => void) =>
      ({ end }: Action): void =>
        this.guard(record, name, end, done);
    const jobOf = (action: Action): Job => ({
      cancel: () => actions.cancel(action, this.time),
      left: () =>
        action.state === 'ended'
          ? 0
          : action.state === 'waiting'
            ? (action.args.at(-1) as number)
            : action.end - (action.pause?.since ?? actions.now),
    });
    return {
      perform: (command, args, done) => {
        const action = new Action({ record, settle: settleBy(done) }, 0, this.time, builtIn[command], args, name, 1);
        Object.assign(action, { target: record, verb: this.verbs[command] });
        actions.submit(action, false);
        return jobOf(action);
      },
      reclaim(done) {
        const action = record.own.find(({ ticket, file }) => !ticket && file === name);
        if (action) action.caller.settle = settleBy(done);
        return action && jobOf(action);
      },
    };
  }
}
