import type { ActorSpec } from '../../shared/actor-spec.ts';
import { type Fields, getField, type Value } from '../../shared/values/values.ts';
import type { ModelDescription } from '../world/model.ts';
import type { StageLevel } from '../world/scenery.ts';
import { componentsOf } from '../components/components.ts';
import { specOf } from '../components/spec-of.ts';
import type { StageParts } from './stage-parts.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

export interface ActorSnapshot {
  readonly record: ActorRecord;
  /** Its props and properties are crossing values. */
  readonly spec: ActorSpec;
  readonly state: 'paused' | 'stopped' | undefined;
  readonly starts: number;
  /** By process, and by component. */
  readonly streams: Record<string, Value>;
  readonly states: Fields;
}

export interface Snapshot {
  readonly parts: StageParts;
  readonly time: number;
  readonly level: StageLevel | undefined;
  readonly model: ModelDescription;
  readonly controlled: number | undefined;
  readonly actors: readonly ActorSnapshot[];
  /** What each capability holds. */
  readonly saved: Fields;
}

/** Takes all that the main thread knows at once, and then asks the workers for the rest. */
export async function takeSnapshot(parts: StageParts): Promise<Snapshot> {
  const { lifecycle, components, crossing, world } = parts;
  const asked: Promise<unknown>[] = [];
  const actors = [...lifecycle.records.values()]
    .filter((record) => !record.offstage)
    .map((record): ActorSnapshot => {
      const streams: Record<string, Value> = {};
      const states: Fields = {};
      for (const name of componentsOf(record)) {
        const instance = components.hosts.of(record)?.get(name);
        states[name] = instance
          ? crossing.fromHost(`${name}: save`, instance.save?.())
          : getField(components.originOf(record).states, name);
      }
      for (const process of record.processes) {
        streams[process.label] = [process.key, process.draws];
        // Until a tick has passed it is as it was started, and asking would set it going.
        if (process.firstTick === lifecycle.tick) continue;
        const unlessEnded = (error: unknown): void => {
          if (!process.ended) throw new Error(`save: "${record.name}": ${(error as Error).message}`);
        };
        asked.push(
          lifecycle.queries.ask(process, 'stream').then((stream) => (streams[process.label] = stream), unlessEnded),
        );
        if (process.isComponents)
          asked.push(
            lifecycle.queries.ask(process, 'state').then((saved) => Object.assign(states, saved), unlessEnded),
          );
      }
      const state = record.halted ? 'stopped' : record.paused ? 'paused' : undefined;
      return { record, spec: specOf(components.catalogue, record), state, starts: record.starts, streams, states };
    });
  const level = world.level && { ...world.level, tiles: world.level.tiles.slice() };
  const saved = parts.capabilities.save(false);
  const snapshot = {
    parts,
    time: parts.actions.now,
    level,
    model: world.model.describe(),
    controlled: parts.control.body?.id,
    actors,
    saved,
  };
  parts.clock.pump();
  await Promise.all(asked);
  return snapshot;
}
