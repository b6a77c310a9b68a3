import { type ActorSpec, checkActorSpec } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { type Fields, isRecord } from '../../shared/values/values.ts';
import type { Actions } from '../actions/actions.ts';
import { recordOf } from '../actors/actor.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { Roster } from '../actors/roster.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { ComponentValues } from '../components/catalogue.ts';
import type { Components, Origin } from '../components/components.ts';
import { specOf } from '../components/spec-of.ts';
import type { Pool } from '../workers/pool.ts';

/** `spawnMany` tells the workers of this many actors at a time. */
const INFORM_EVERY = 1000;

type Maker = (index: number) => ActorSpec;

/** Makes actors and copies of them, with their components. */
export class Spawner {
  constructor(
    private readonly actions: Actions,
    private readonly pool: Pool,
    private readonly lifecycle: ScriptLifecycle,
    private readonly roster: Roster,
    private readonly crossing: Crossing,
    private readonly components: Components,
    /** Gives a spec the size of its sprite sheet's frames. */
    private readonly sized: (spec: ActorSpec) => ActorSpec,
  ) {}

  spawn(given: ActorSpec): ActorRecord {
    return this.create(checkActorSpec(this.crossed(given)), this.actions.now);
  }

  spawnMany(count: number, given: ActorSpec | Maker): ActorRecord[] {
    const records: ActorRecord[] = [];
    try {
      const alike = typeof given !== 'function' && checkActorSpec(this.crossed(given));
      while (records.length < count) {
        records.push(alike ? this.create(alike, this.actions.now) : this.spawn((given as Maker)(records.length)));
        if (records.length % INFORM_EVERY === 0) this.pool.inform();
      }
      return records;
    } catch (error) {
      for (const record of records) this.lifecycle.remove(record, this.actions.now);
      if (error instanceof Mistake)
        error.message = error.message.replace(/^spawn/, `spawnMany: index ${records.length}`);
      throw error;
    }
  }

  copy(record: ActorRecord, changes: ActorSpec): ActorRecord {
    const spec = checkActorSpec({ ...specOf(this.components.catalogue, record), ...this.crossed(changes) });
    return this.copyAs(record, spec, this.actions.now);
  }

  copyAs(record: ActorRecord, spec: ActorSpec, time: number, id?: number): ActorRecord {
    const components = this.checkComponents(spec.components ?? {});
    const instances = [...(this.components.hosts.of(record) ?? [])];
    const states = this.crossing.fromHost(
      'copy',
      Object.fromEntries(instances.map(([name, instance]) => [name, instance.copy?.()])),
    );
    const copy = this.lifecycle.add(spec, time, id);
    this.equip(copy, components, time, { states: states as Fields, original: BigInt(record.id) });
    return copy;
  }

  /** Checks the `components` option of `spawn`. */
  checkComponents(given: NonNullable<ActorSpec['components']>): ComponentValues {
    return this.components.catalogue.check(given, (name, what) => {
      const found = recordOf(this.roster.find(name));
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
  equip(record: ActorRecord, components: ComponentValues, time: number, origin: Origin = {}, restored = false): void {
    if (record.removed || !components.size) return;
    this.components.attach(record, components, time, origin);
    this.components.start(record, time);
    if (!restored)
      for (const other of record.overlaps ?? []) this.components.meet(record, other as ActorRecord, time, true);
  }

  create(spec: ActorSpec, time: number, id?: number): ActorRecord {
    const components = spec.components && this.checkComponents(spec.components);
    const record = this.lifecycle.add(this.sized(spec), time, id);
    if (components) this.equip(record, components, time);
    return record;
  }

  private crossed(given: ActorSpec): ActorSpec {
    if (!isRecord(given) || !(given.props || given.components)) return given;
    const cross = (key: 'props' | 'components'): object | undefined =>
      isRecord(given[key]) ? { [key]: this.crossing.fromHost(`spawn: ${key}`, given[key]) } : undefined;
    return { ...given, ...cross('props'), ...cross('components') };
  }
}
