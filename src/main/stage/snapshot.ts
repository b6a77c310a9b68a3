import type { ActorSpec } from '../../shared/actor-spec.ts';
import { type Fields, getField, type Value } from '../../shared/values/values.ts';
import type { ModelDescription } from '../world/model.ts';
import type { StageLevel } from '../world/scenery.ts';
import { componentsOf } from '../components/components.ts';
import { specOf } from '../components/spec-of.ts';
import type { StageParts } from './stage-parts.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { PackedProgress } from '../saves/progress.ts';
import type { Scene } from '../scene/format/scene-format.ts';

export interface ActorSnapshot {
  readonly record: ActorRecord;
  /** Its props and properties are crossing values. */
  readonly spec: ActorSpec;
  readonly state: 'paused' | 'stopped' | undefined;
  readonly starts: number;
  readonly spawns: number;
  /** The languages whose scripts have run to their end. */
  readonly finished: readonly string[];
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
  readonly counts: Scene['counts'];
  readonly progress: PackedProgress | undefined;
}

function finishedOf({ halted, sources, processes }: ActorRecord): string[] {
  const running = processes.filter(({ done, isComponents }) => !done && !isComponents).map(({ language }) => language);
  return [...new Set(sources.map(({ language }) => language))].filter(
    (language) => !halted && !running.includes(language),
  );
}

/** Takes all that the main thread knows at once, and then asks the workers for the rest. */
export async function takeSnapshot(parts: StageParts): Promise<Snapshot> {
  // A listener or a host command may save while an action is half begun, so that save waits until the stage has gone on.
  if (parts.options.resumable && (!parts.journals || parts.clock.isAtWork || parts.events.depth))
    await parts.pool.prepared;
  const { lifecycle, components, crossing, world, journals } = parts;
  journals?.catchUp();
  if (journals) parts.queues.replies.readAll();
  const byProcess = new Map<number, { process: Process; streams: Record<string, Value>; states: Fields }>();
  const asked: Promise<unknown>[] = [];
  const actors = [...lifecycle.records.values()]
    .filter((record) => !record.offstage)
    .map((record): ActorSnapshot => {
      // A finished script's stream waits here for its next start.
      const streams = Object.fromEntries(record.streams ?? []) as Record<string, Value>;
      const states: Fields = {};
      for (const name of componentsOf(record)) {
        const instance = components.hosts.of(record)?.get(name);
        states[name] = instance
          ? crossing.fromHost(`${name}: save`, instance.save?.())
          : getField(components.originOf(record).states, name);
      }
      for (const process of record.processes) {
        streams[process.label] = [process.key, process.draws];
        byProcess.set(process.id, { process, streams, states });
        // Until a tick has passed it is as it was started, and asking would set it going.
        if (journals || process.firstTick === lifecycle.tick) continue;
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
      const state = record.halted ? 'stopped' : record.pausedByHost ? 'paused' : undefined;
      const { starts, spawns } = record;
      const spec = specOf(components.catalogue, record);
      return { record, spec, state, starts, spawns, finished: finishedOf(record), streams, states };
    });
  const level = world.level && {
    ...world.level,
    tiles: world.level.tiles.slice(),
    painted: structuredClone(world.level.painted),
  };
  const saved = parts.capabilities.save(!!journals);
  const counts = {
    actors: lifecycle.lastSerial,
    names: lifecycle.streamKeys.counts.toSorted(([a], [b]) => (a < b ? -1 : 1)),
  };
  const snapshot = {
    parts,
    time: parts.actions.now,
    level,
    model: world.model.describe(),
    controlled: parts.control.body?.id,
    actors,
    saved,
    counts,
  };
  const captured = journals?.capture();
  if (!captured) parts.clock.pump();
  await Promise.all(asked);
  const [progress, surveys = []] = (await captured) ?? [];
  for (const [id, ...stream] of surveys.flatMap(({ streams }) => streams)) {
    const own = byProcess.get(id);
    if (own) own.streams[own.process.label] = stream;
  }
  for (const [id, ok, value] of surveys.flatMap(({ states }) => states)) {
    const own = byProcess.get(id);
    if (own && !ok) throw new Error(`save: "${own.process.record.name}": ${value as string}`);
    if (own) Object.assign(own.states, value);
  }
  return { ...snapshot, progress };
}
