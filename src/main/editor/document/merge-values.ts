// Three-way merging of one part of a project. Undefined stands for a value that is absent.
import { getField, isRecord } from '../../../shared/values/values.ts';
import { fingerprint, isSame, keysOf } from './equality.ts';
import { mergeText } from './merge-text.ts';
import { type DrawnLevel, mergeTiles } from './merge-tiles.ts';

/** It starts with the part's kind and key, such as `['actor', id]`, and goes on inside it. */
export type Path = readonly string[];

/** Decides a place that both sides changed, in different ways. */
export type PrefersTheirs = (path: Path, ours: unknown, theirs: unknown) => boolean;

/** Lists that hold each item once, so that two sides' additions and removals combine. */
const SETS = /^scene\n(actors|wires|modules|components|compat)$|^actor\n.*\ntags$/;
/** Records that mean the same when absent as when empty. */
const HOLDERS = /^actor\n.*\n(props|components)$/;
const TEXTS = /^file\n|^(actor\n.*\nscript|scene\nsetup)\n(\d+\n)?source$/;
const SCRIPT_LISTS = /^(actor\n.*\nscript|scene\nsetup)$/;

function mergeSets(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const [before, our, their] = [base, ours, theirs].map((list) => new Map(list.map((it) => [fingerprint(it), it])));
  const common = (list: typeof before): string[] =>
    [...list.keys()].filter((key) => before.has(key) && our.has(key) && their.has(key));
  // The order is that of a side that changed it. The other's new items go after the items that they follow.
  const [leading, other] = isSame(common(before), common(their)) ? [our, their] : [their, our];
  const added = new Map<string | undefined, unknown[]>();
  let anchor: string | undefined;
  for (const [key, item] of other) {
    if (leading.has(key)) anchor = key;
    else if (!before.has(key) && !added.get(anchor)?.push(item)) added.set(anchor, [item]);
  }
  const kept = [...leading].filter(([key]) => other.has(key) || !before.has(key));
  return [...(added.get(undefined) ?? []), ...kept.flatMap(([key, item]) => [item, ...(added.get(key) ?? [])])];
}

function mergeRecords(path: Path, sides: unknown[], prefersTheirs: PrefersTheirs): Record<string, unknown> {
  const [base, ours, theirs] = sides as (Record<string, unknown> | undefined)[];
  const entries = keysOf(ours, theirs).map((key) => [
    key,
    mergeValues([...path, key], getField(base, key), getField(ours, key), getField(theirs, key), prefersTheirs),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, unknown>;
}

/** The field that holds a level's tiles. A Tiled map has none. */
const gridOf = (level: unknown): string | undefined => ['tiles', 'map'].find((key) => isRecord(level) && level[key]);

function mergeLevels(path: Path, levels: [DrawnLevel, DrawnLevel, DrawnLevel], prefersTheirs: PrefersTheirs): unknown {
  const tiles = mergeTiles(levels, (column, row, ours, theirs) =>
    prefersTheirs([...path, `column ${column}, row ${row}`], ours, theirs) ? theirs : ours,
  );
  const withSameTiles = levels.map((level) => ({ ...level, ...tiles }));
  return mergeRecords(path, withSameTiles, prefersTheirs);
}

export function mergeValues(
  path: Path,
  base: unknown,
  ours: unknown,
  theirs: unknown,
  prefersTheirs: PrefersTheirs,
): unknown {
  if (isSame(base, theirs) || isSame(ours, theirs)) return ours;
  if (isSame(base, ours)) return theirs;
  const sides = [base, ours, theirs];
  const place = path.join('\n');
  const lists = sides.map((side) => side ?? []);
  if (SETS.test(place) && lists.every(Array.isArray)) return mergeSets(lists[0], lists[1], lists[2]);
  if (SCRIPT_LISTS.test(place) && lists.every(Array.isArray) && lists.every((it) => it.length === lists[0].length))
    return lists[0].map((script, i) => mergeValues([...path, `${i}`], script, lists[1][i], lists[2][i], prefersTheirs));
  if (TEXTS.test(place) && sides.every((side) => typeof side === 'string')) {
    const shown = (lines: string[]): string | undefined => (lines.length ? lines.join('\n') : undefined);
    return mergeText(sides[0], sides[1], sides[2], (line, our, their) =>
      prefersTheirs([...path, `line ${line}`], shown(our), shown(their)),
    );
  }
  if (place === 'scene\nlevel' && sides.some(gridOf)) {
    const levels = [base ?? { map: [] }, ours, theirs] as [DrawnLevel, DrawnLevel, DrawnLevel];
    if (new Set(levels.map(gridOf)).size === 1) return mergeLevels(path, levels, prefersTheirs);
  } else if (HOLDERS.test(place) || (isRecord(ours) && isRecord(theirs) && isRecord(base ?? {}))) {
    return mergeRecords(path, sides, prefersTheirs);
  }
  return prefersTheirs(path, ours, theirs) ? theirs : ours;
}
