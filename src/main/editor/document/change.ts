// A change is a value: the parts of a project that differ, as they were and as they became. It can be
// applied to a project that has changed in other ways since. Undo, redo, other tabs and the disk all do so.
import type { Scene } from '../../index.ts';
import { isSame, keysOf } from './equality.ts';
import { mergeValues, type Path } from './merge-values.ts';
import { assemble, fileOf, type PartName, partsOf, referredTo, showValue, splitName } from './parts.ts';
import type { ActorId, Project, Spec } from './project.ts';

/** Undefined stands for a part that is absent. */
export interface Edit {
  readonly part: PartName;
  readonly before: unknown;
  readonly after: unknown;
}

/** An actor that an edit refers to is listed too, unchanged, in case it is missing where the change is applied. */
export type Change = readonly Edit[];

/** A place that a change and the project have both changed. A side that removed it is undefined. */
export interface Clash {
  /** Undefined for a place in the scene. */
  readonly file: string | undefined;
  /** Such as `door › x` or `line 3`. It is empty for a whole file. */
  readonly place: string;
  readonly present: string | undefined;
  readonly incoming: string | undefined;
}

/** To take a long list of actors apart is slow, and needless while only a file is being typed in. */
function withoutSharedScene(before: Project, after: Project): Project[] {
  const isShared = (key: string): boolean =>
    key === 'files' || before.scene[key as keyof Scene] === after.scene[key as keyof Scene];
  if (before.ids !== after.ids || !keysOf(before.scene, after.scene).every(isShared)) return [before, after];
  return [before, after].map(({ title, scene: { version, files } }) => ({ title, scene: { version, files }, ids: [] }));
}

export function changeBetween(before: Project, after: Project): Change {
  const [old, now] = withoutSharedScene(before, after).map(partsOf);
  const editOf = (part: PartName): Edit => ({ part, before: old.get(part), after: now.get(part) });
  const changed = [...new Set([...now.keys(), ...old.keys()])].filter((part) => !isSame(old.get(part), now.get(part)));
  const referred = changed.flatMap((part) => referredTo(part, [old.get(part), now.get(part)]));
  return [...new Set([...changed, ...referred.map((id): PartName => `actor:${id}`)])].map(editOf);
}

export const invert = (change: Change): Change =>
  change.map(({ part, before, after }) => ({ part, before: after, after: before }));

/** Every place that does not clash is merged. At those that do, `winner` decides. */
export function applyChange(
  project: Project,
  change: Change,
  winner: 'present' | 'incoming' = 'present',
): { project: Project; clashes: Clash[] } {
  if (!change.length) return { project, clashes: [] };
  const present = partsOf(project);
  const parts = new Map(present);
  const incoming = new Map(change.map(({ part, after }) => [part, after]));
  const clashes: Clash[] = [];
  const nameOf = (id: ActorId): string =>
    ((present.get(`actor:${id}`) ?? incoming.get(`actor:${id}`)) as Spec | undefined)?.name ?? 'an unnamed actor';
  const clash = ([kind, key, ...inside]: Path, ...sides: unknown[]): boolean => {
    const owner = kind === 'file' ? [] : [kind === 'actor' ? nameOf(key) : key || kind];
    const [ours, theirs] = sides.map((side) => (side === undefined ? undefined : showValue(side, nameOf)));
    const place = [...owner, ...inside].join(' › ');
    clashes.push({ file: kind === 'file' ? key : undefined, place, present: ours, incoming: theirs });
    return winner === 'incoming';
  };
  const clashed = new Set<PartName>();
  for (const { part, before, after } of change) {
    const count = clashes.length;
    parts.set(part, mergeValues(splitName(part), before, present.get(part), after, clash));
    if (clashes.length > count) clashed.add(part);
  }
  if (change.every(({ part }) => parts.get(part) === present.get(part))) return { project, clashes };

  // To remove an actor clashes with a new reference to it.
  if (change.some(({ part }) => fileOf(part) === undefined)) {
    for (const id of new Set([...parts].flatMap(([part, value]) => referredTo(part, value)))) {
      const part: PartName = `actor:${id}`;
      if (parts.get(part) || clashed.has(part)) continue;
      const sides = [present.get(part), incoming.get(part)];
      parts.set(part, sides[Number(clash(['actor', id], ...sides))]);
    }
  }
  return { project: assemble(parts), clashes };
}
