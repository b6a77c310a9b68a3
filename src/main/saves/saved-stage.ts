import type { Pointer } from '../../shared/pointer.ts';
import type { Value } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { Params } from '../commands/host-commands.ts';
import type { Delivery } from '../components/components.ts';
import type { SavedParts } from './saved-parts.ts';

type SavedDelivery = Omit<Delivery, 'record'> & { readonly actor: number; readonly value: Value };

/** What belongs to no one actor. */
export interface SavedStage {
  readonly clock: readonly number[];
  readonly round: number;
  readonly lastProcess: number;
  readonly lastBranchId: number;
  readonly edits: number;
  readonly keys: readonly string[];
  readonly keyPlaces: readonly (readonly [string, string])[];
  readonly pointer: Pointer;
  /** The solids that the steered actor leans on. */
  readonly touching: readonly number[];
  readonly heeded: readonly string[];
  readonly sentByHost: readonly string[];
  readonly pausedSpaces: readonly string[];
  readonly importers: readonly (readonly [string, readonly string[]])[];
  /** The host's commands, which scripts need in a replay. A read has no parameters. */
  readonly definitions: readonly (readonly [name: string, Params | undefined])[];
  /** The actors whose components on the main thread have yet to start, and the signals on their way to such components. */
  readonly unstarted: readonly (readonly [actor: number, time: number])[];
  readonly mail: readonly SavedDelivery[];
  readonly deferred: readonly SavedDelivery[];
}

const saveDelivery = ({ record, ...rest }: Delivery): SavedDelivery => ({ ...rest, actor: record.id });

export function saveStage(parts: SavedParts): SavedStage {
  const { world, control, lifecycle, components } = parts;
  const { replies } = parts.queues;
  const definitions = parts.pool.definitions.map(({ name, kind, params }): [string, Params | undefined] => {
    const types = params.map((param) => [param.name, `${param.type}${param.optional ? '?' : ''}`]);
    return [name, kind === 'read' ? undefined : Object.fromEntries(types)];
  });
  return {
    clock: parts.clock.reading,
    round: replies.round,
    lastProcess: lifecycle.launcher.lastProcess,
    lastBranchId: world.lastBranchId,
    edits: world.edits,
    keys: [...world.keys],
    keyPlaces: [...control.places],
    pointer: world.pointer,
    touching: control.touching.map(({ id }) => id),
    heeded: [...replies.heeded],
    sentByHost: [...parts.sentByHost],
    pausedSpaces: [...lifecycle.pausedSpaces],
    importers: [...lifecycle.importers].map(([file, importers]) => [file, [...importers]]),
    definitions: [...new Map(definitions)],
    unstarted: components.unstarted.map(([{ id }, time]) => [id, time]),
    mail: components.mail.list().map(saveDelivery),
    deferred: components.deferred.map(saveDelivery),
  };
}

export function restoreStage(parts: SavedParts, saved: SavedStage, records: ReadonlyMap<number, ActorRecord>): void {
  const { world, control, lifecycle, components } = parts;
  const { replies } = parts.queues;
  const deliveries = (list: readonly SavedDelivery[]): Delivery[] =>
    list.flatMap(({ actor, ...rest }) => (records.has(actor) ? [{ ...rest, record: records.get(actor)! }] : []));
  parts.clock.reading = saved.clock;
  replies.round = saved.round;
  world.edits = saved.edits;
  for (const key of saved.keys) world.setKey(key, true);
  for (const [key, place] of saved.keyPlaces) control.setPlace(key, place);
  world.setPointer(saved.pointer);
  control.touching = saved.touching.flatMap((id) => records.get(id) ?? []);
  for (const input of saved.heeded) replies.heeded.add(input);
  for (const event of saved.sentByHost) parts.sentByHost.add(event);
  for (const space of saved.pausedSpaces) lifecycle.pausedSpaces.add(space);
  for (const [file, importers] of saved.importers) lifecycle.importers.set(file, new Set(importers));
  for (const [name, params] of saved.definitions) {
    const run = (): never => {
      throw new Error('the stage that was saved had this command, and the host has not defined it since the load');
    };
    if (params) parts.define(name, { params, run });
    else parts.expose(name, run, {});
  }
  components.unstarted = saved.unstarted.flatMap(([id, time]) => (records.has(id) ? [[records.get(id)!, time]] : []));
  while (components.mail.length) components.mail.shift();
  for (const delivery of deliveries(saved.mail)) components.mail.push(delivery);
  components.deferred = deliveries(saved.deferred);
}
