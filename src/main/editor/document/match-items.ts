import { getField, isRecord } from '../../../shared/values/values.ts';
import { fingerprint, isSame, keysOf } from './equality.ts';
import { type ActorId, newId, type Project, type Spec } from './project.ts';

const nameIn = (item: unknown): string | undefined =>
  isRecord(item) && typeof item.name === 'string' ? item.name : undefined;

/** Under another name, a record is the same one only if at least half of its other fields are unchanged. */
function couldBecome(old: unknown, item: unknown): boolean {
  if (!isRecord(old) || !isRecord(item) || nameIn(old) === nameIn(item)) return true;
  const keys = keysOf(old, item).filter((key) => key !== 'name');
  return 2 * keys.filter((key) => isSame(getField(old, key), getField(item, key))).length >= keys.length;
}

/**
 * For each item of an edited list, its index in the old list, or -1 if it is new. Items are known by
 * their content, then by their name, and last by their place between items that are known.
 */
export function matchItems(before: readonly unknown[], after: readonly unknown[]): number[] {
  const origins = after.map((item, index) => (index < before.length && isSame(item, before[index]) ? index : -1));
  const taken = new Set(origins);
  for (const keyOf of [fingerprint, nameIn]) {
    const free = new Map<string | undefined, number[]>();
    for (let index = before.length - 1; index >= 0; index--) {
      const key = taken.has(index) ? undefined : keyOf(before[index]);
      if (key !== undefined && !free.get(key)?.push(index)) free.set(key, [index]);
    }
    for (const [index, item] of after.entries())
      if (origins[index] < 0) taken.add((origins[index] = free.get(keyOf(item))?.pop() ?? -1));
  }
  let next = 0;
  for (const [index, item] of after.entries()) {
    if (origins[index] < 0 && next < before.length && !taken.has(next) && couldBecome(before[next], item))
      taken.add((origins[index] = next));
    if (origins[index] >= 0) next = origins[index] + 1;
  }
  return origins;
}

/**
 * Ids for actors that come without any, as in a file, from the version that was read before. One that
 * `mine` has added keeps its id too, since a save may have arrived although its answer did not.
 */
export function recogniseActors(actors: readonly Spec[], earlier: Project, mine: Project): ActorId[] {
  const known = new Set(earlier.ids);
  const added = new Map(mine.ids.flatMap((id, i) => (known.has(id) ? [] : [[fingerprint(mine.scene.actors![i]), id]])));
  return matchItems(earlier.scene.actors ?? [], actors).map((origin, index) => {
    if (origin >= 0) return earlier.ids[origin];
    const key = fingerprint(actors[index]);
    const id = added.get(key) ?? newId();
    added.delete(key);
    return id;
  });
}
