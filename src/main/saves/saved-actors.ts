import { initialTraits, type Motion, type Traits } from '../../shared/actor-fields.ts';
import type { ActorSpec } from '../../shared/actor-spec.ts';
import { PropTree, type Store, type TreeData } from '../../shared/props/prop-tree.ts';
import { getField, isRecord, type Value } from '../../shared/values/values.ts';
import { Actor, actorOf } from '../actors/actor.ts';
import { ActorRecord } from '../actors/actor-record.ts';
import type { ScriptState } from '../actors/script-state.ts';
import { specOf } from '../components/spec-of.ts';
import type { SavedParts } from './saved-parts.ts';

/** The numbers of a record that are saved as they are. */
const NUMBERS = [
  'key',
  'starts',
  'spawns',
  'namesFrom',
  'steeredUntil',
  'heldUntil',
  'resumedAt',
  'speechFreeAt',
  'generation',
] as const;
const STORES: readonly Store[] = ['props', 'properties'];

interface Identity {
  readonly id: number;
  readonly serial: number;
  readonly name: string;
  readonly state: ScriptState;
  readonly props: TreeData | undefined;
  readonly properties: TreeData | undefined;
}

export interface SavedActor extends Identity {
  /** Only an offstage actor has one, since the scene lists the others. */
  readonly spec: ActorSpec | undefined;
  readonly numbers: Pick<ActorRecord, (typeof NUMBERS)[number]>;
  readonly track: Float64Array;
  readonly overlaps: readonly number[];
  readonly uses: ActorRecord['uses'];
  readonly weight: number;
  /** An index into `families`. */
  readonly family: number | undefined;
  /** The realms of scripts' own naming that it keeps alive. */
  readonly realms: readonly string[];
}

interface DepartedActor extends Identity {
  /** Those that are not the defaults. */
  readonly traits: Partial<Traits>;
  readonly components: readonly string[] | undefined;
  readonly lastMotion: Motion;
}

export interface SavedActors {
  /** Oldest first. */
  readonly present: readonly SavedActor[];
  readonly departed: readonly DepartedActor[];
  /** How many descendants each has. */
  readonly families: readonly number[];
}

const identityOf = ({ id, serial, name, state, props, properties }: ActorRecord): Identity => ({
  id,
  serial,
  name,
  state,
  props: props?.data,
  properties: properties?.data,
});

export function saveActors(
  { lifecycle, world, components, realms }: SavedParts,
  departed: Iterable<ActorRecord>,
): SavedActors {
  const families = new Map<{ descendants: number }, number>();
  const present = [...lifecycle.records.values()].map((record): SavedActor => {
    const { family, weight, uses } = record;
    if (family && !families.has(family)) families.set(family, families.size);
    return {
      ...identityOf(record),
      spec: record.offstage ? { ...specOf(components.catalogue, record), props: undefined } : undefined,
      numbers: Object.fromEntries(NUMBERS.map((key) => [key, record[key]])) as SavedActor['numbers'],
      track: world.tracks.copy(record.slot),
      overlaps: [...(record.overlaps ?? [])].map(({ id }) => id),
      uses,
      weight,
      family: family && families.get(family),
      realms: realms.of(record),
    };
  });
  return {
    present,
    departed: [...departed].map((record) => ({
      ...identityOf(record),
      traits: Object.fromEntries(
        Object.entries(record.traits).filter(([key, value]) => value !== initialTraits[key as keyof Traits]),
      ),
      components: record.components,
      lastMotion: record.lastMotion!,
    })),
    families: [...families.keys()].map(({ descendants }) => descendants),
  };
}

/** Adds an actor under the id and serial number that it had. */
export function addAsSaved({ lifecycle, actions }: SavedParts, saved: SavedActor, spec: ActorSpec): ActorRecord {
  lifecycle.lastSerial = saved.serial - 1;
  const id = saved.id === saved.serial ? undefined : saved.id;
  return lifecycle.add({ ...spec, script: undefined }, actions.now, id, !!saved.spec);
}

/** Whether a value is what the scene shows. JSON has no removed actors, and a database may reorder its keys. */
function isShown(saved: Value, shown: Value, isPresent: (id: bigint) => boolean): boolean {
  if (typeof saved === 'bigint' && !isPresent(saved)) return (shown ?? null) === null;
  if (!Array.isArray(saved) && !isRecord(saved)) return (saved ?? null) === (shown ?? null);
  if (Array.isArray(saved) ? !Array.isArray(shown) : !isRecord(shown)) return false;
  const [ours, theirs] = [saved, shown] as Record<string, Value>[];
  const keys = Object.keys(ours);
  return (
    keys.length === Object.keys(theirs).length &&
    keys.every((key) => isShown(ours[key], getField(theirs, key), isPresent))
  );
}

/**
 * Gives the scene's actors the rest of their state, before any worker has heard of them. Props and
 * poses that were edited in the scene since stay as edited. Returns every actor by id, the removed too.
 */
export function restoreActors(
  parts: SavedParts,
  { present, departed, families }: SavedActors,
): Map<number, ActorRecord> {
  const { lifecycle, world, quotas, realms } = parts;
  const { records } = lifecycle;
  const kin = families.map((descendants) => ({ descendants }));
  for (const saved of present) {
    const record = records.get(saved.id)!;
    const { uses, family } = saved;
    Object.assign(record, saved.numbers, { uses, family: family === undefined ? undefined : kin[family] });
    record.overlaps = saved.overlaps.length ? new Set(saved.overlaps.map((id) => records.get(id)!)) : undefined;
    record.restoreState(saved.state);
    quotas.add(record, saved.weight);
    for (const realm of saved.realms) realms.keep(record, realm);
    for (const store of STORES) {
      const [shown, data] = [record[store]?.value ?? {}, saved[store]];
      record[store] = data && new PropTree(data.value, data.ids);
      if (record.offstage) continue;
      for (const key of new Set([...Object.keys(shown), ...Object.keys(data?.value ?? {})]))
        if (!isShown(getField(data?.value, key), getField(shown, key), (id) => records.has(Number(id))))
          world.setProp(record, store, key, getField(shown, key));
    }
    const actor = actorOf(record);
    const { x, y, heading, speed, turnSpeed } = actor;
    world.tracks.restore(record.slot, saved.track);
    world.tracks.setSpeeds(record.slot, speed, turnSpeed);
    if (Math.abs(actor.x - x) + Math.abs(actor.y - y) > 1e-6) world.place(record, x, y);
    if (Math.abs(actor.heading - heading) > 1e-6) world.face(record, heading);
    world.moved(record);
  }
  const all = new Map(records);
  for (const { id, serial, name, state, traits, components, lastMotion, ...trees } of departed) {
    const record = new ActorRecord({ ...traits, name }, serial, id, false, {});
    Object.assign(record, { components, lastMotion, handle: new Actor(record, parts) });
    for (const store of STORES) record[store] = trees[store] && new PropTree(trees[store].value, trees[store].ids);
    record.restoreState(state);
    all.set(id, record);
  }
  return all;
}
