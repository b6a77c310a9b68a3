import type { ActorSpec } from '../../shared/actor-spec.ts';
import { HIDDEN, propertyKey } from '../../shared/declaration.ts';
import { type Fields, getField, type Value } from '../../shared/values/values.ts';
import type { StageLevel } from '../world/scenery.ts';
import { actorOf } from '../actors/actor.ts';
import { componentsOf } from '../components/components.ts';
import type { Production } from './stage-parts.ts';
import { visibleProps } from '../actors/props.ts';
import type { Role } from '../actors/actor-record.ts';

export interface ActorSnapshot {
  readonly role: Role;
  /** Its props and properties are crossing values. */
  readonly spec: ActorSpec;
  readonly state: 'paused' | 'stopped' | undefined;
  readonly starts: number;
  /** By run, and by component. */
  readonly streams: Record<string, Value>;
  readonly states: Fields;
}

export interface Snapshot {
  readonly parts: Production;
  readonly time: number;
  readonly level: StageLevel | undefined;
  readonly controlled: number | undefined;
  readonly actors: readonly ActorSnapshot[];
}

// prettier-ignore
const DESCRIPTION = [
  'name', 'x', 'y', 'heading', 'speed', 'turnSpeed', 'tags', 'width', 'height', 'solid', 'trigger', 'trail', 'sprite', 'label', 'color', 'space',
] as const;

/** The options that would spawn an actor as this one is now. */
export function specOf({ components }: Production, role: Role): ActorSpec {
  const actor = actorOf(role);
  const properties = (component: string): Fields =>
    Object.fromEntries(
      components.catalogue
        .declaration(component)
        .properties.map((it) => [it.name, getField(role.props, propertyKey(component, it.name)) ?? null]),
    );
  return {
    ...Object.fromEntries(DESCRIPTION.map((key) => [key, actor[key]])),
    ...role.terms,
    props: visibleProps(role),
    script: role.scripts,
    components: Object.fromEntries(componentsOf(role).map((component) => [component, properties(component)])),
  };
}

/** Takes all that the main thread knows at once, and then asks the workers for the rest. */
export async function takeSnapshot(parts: Production): Promise<Snapshot> {
  const { cast, components, crossing, world } = parts;
  const asked: Promise<unknown>[] = [];
  const actors = [...cast.roles.values()]
    .filter((role) => !role.offstage)
    .map((role): ActorSnapshot => {
      const streams: Record<string, Value> = {};
      const states: Fields = {};
      for (const name of componentsOf(role)) {
        const instance = components.hosts.of(role)?.get(name);
        states[name] = instance
          ? crossing.fromHost(`${name}: save`, instance.save?.())
          : getField(role.props, `${HIDDEN}${name}:state`);
      }
      for (const run of role.runs) {
        streams[run.label] = [run.key, run.draws];
        // Until a tick has passed it is as it was started, and asking would set it going.
        if (run.firstTick === cast.tick) continue;
        const unlessEnded = (error: unknown): void => {
          if (!run.ended) throw new Error(`save: "${role.name}": ${(error as Error).message}`);
        };
        asked.push(cast.queries.ask(run, 'stream').then((stream) => (streams[run.label] = stream), unlessEnded));
        if (run.isComponents)
          asked.push(cast.queries.ask(run, 'state').then((saved) => Object.assign(states, saved), unlessEnded));
      }
      const state = role.halted ? 'stopped' : role.paused ? 'paused' : undefined;
      return { role, spec: specOf(parts, role), state, starts: role.starts, streams, states };
    });
  const level = world.level && { ...world.level, tiles: world.level.tiles.slice() };
  const snapshot = { parts, time: parts.actions.now, level, controlled: parts.control.body?.id, actors };
  parts.clock.pump();
  await Promise.all(asked);
  return snapshot;
}
