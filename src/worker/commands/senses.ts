import { cosDegrees, headingOf, sinDegrees } from '../../shared/geometry/angles.ts';
import { handleFields } from '../../shared/commands.ts';
import { keyName } from '../../shared/keys.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { streamKey } from '../../shared/random.ts';
import { areaOf, firstHit, hitBox, hitTiles } from '../../shared/geometry/sweep.ts';
import type { Value } from '../../shared/values/values.ts';
import { component } from './component-calls.ts';
import type { MirroredActor } from '../world/mirror.ts';
import type { Process } from '../scheduler/process.ts';

function pose(process: Process, seen: MirroredActor, field: string): number {
  return process.view.field(seen, field, process.time) as number;
}

export function requirePresent(process: Process, name: string, target: MirroredActor): void {
  if (!process.view.exists(target)) throw new Mistake(`${name}: the actor "${target.name}" has been removed`);
}

/** A setup script, which is offstage, sees into every space. */
function shareSpace(seeker: MirroredActor, seen: MirroredActor): boolean {
  return !seen.offstage && (seeker.offstage || seeker.space === seen.space);
}

const isOther = (seeker: MirroredActor, seen: MirroredActor): boolean => seen !== seeker && shareSpace(seeker, seen);

/** An actor that the main thread has yet to make is the youngest. */
const rankOf = (seen: MirroredActor): number => seen.serial || Infinity;

interface Neighbour {
  readonly seen: MirroredActor;
  readonly square: number;
}

const nearestFirst = (a: Neighbour, b: Neighbour): number =>
  a.square - b.square || rankOf(a.seen) - rankOf(b.seen) || a.seen.id - b.seen.id;

function nearby(process: Process, target: MirroredActor, radius: number, tag?: string): Value {
  requirePresent(process, 'nearby', target);
  const { view, time } = process;
  const { mirror } = view;
  const { tracks } = mirror;
  const x = pose(process, target, 'x');
  const y = pose(process, target, 'y');
  const within: Neighbour[] = [];
  // Only those within the radius are looked up, since in a crowd each is a trip to memory.
  for (const slot of mirror.around(x - radius, y - radius, x + radius, y + radius)) {
    const dx = tracks.position(slot, 0, time) - x;
    const dy = tracks.position(slot, 1, time) - y;
    const square = dx * dx + dy * dy;
    if (square <= radius * radius && !view.touches(mirror.bySlot[slot]!))
      within.push({ seen: mirror.bySlot[slot]!, square });
  }
  for (const seen of view.touched()) {
    const dx = pose(process, seen, 'x') - x;
    const dy = pose(process, seen, 'y') - y;
    const square = dx * dx + dy * dy;
    if (square <= radius * radius) within.push({ seen, square });
  }
  const found = within.filter(({ seen }) => isOther(target, seen) && (tag === undefined || seen.tags.includes(tag)));
  process.charge(found.length);
  return found.sort(nearestFirst).map(({ seen }) => BigInt(seen.id));
}

function solidsAround(
  { view }: Process,
  target: MirroredActor,
  area: [number, number, number, number],
): MirroredActor[] {
  const { mirror } = view;
  const filed = mirror.hasSolids ? mirror.around(...area).map((slot) => mirror.bySlot[slot]!) : [];
  return [...filed.filter((seen) => !view.touches(seen)), ...view.touched()].filter(
    (seen) => seen.solid && isOther(target, seen),
  );
}

function blocked(process: Process, target: MirroredActor, direction?: string): boolean {
  requirePresent(process, 'blocked', target);
  const { view } = process;
  const { level } = view;
  const heading = headingOf(direction, pose(process, target, 'heading'));
  const path = {
    x: pose(process, target, 'x'),
    y: pose(process, target, 'y'),
    dx: cosDegrees(heading) * (level?.tileWidth ?? defaultTileSize),
    dy: sinDegrees(heading) * (level?.tileHeight ?? defaultTileSize),
    width: target.width,
    height: target.height,
  };
  const solids = solidsAround(process, target, areaOf(path));
  return !!firstHit(path, (tried) => {
    let hit = level && hitTiles(tried, level, (col, row) => view.tile(col, row));
    for (const seen of solids)
      hit ??= hitBox(tried, pose(process, seen, 'x'), pose(process, seen, 'y'), seen.width, seen.height);
    return hit;
  });
}

function find({ view }: Process, seeker: MirroredActor, name: string): Value {
  for (const seen of view.mirror.named(name)) if (view.exists(seen) && shareSpace(seeker, seen)) return BigInt(seen.id);
  const spawned = view.touched().find((seen) => seen.name === name && shareSpace(seeker, seen));
  return spawned && BigInt(spawned.id);
}

const stamps = new WeakMap<object, number>();

/**
 * A list or record is answered by `[stamp]`, which changes with its content. A script's copy of it
 * is good for as long as the stamp stays the same.
 */
function prop({ view }: Process, target: MirroredActor, key: string): Value {
  const value = view.prop(target, key);
  if (typeof value !== 'object' || value === null) return value;
  let stamp = stamps.get(value);
  if (stamp === undefined) {
    const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? `\0${part}` : part));
    stamps.set(value, (stamp = streamKey(0, text)));
  }
  return [stamp];
}

/** The `read` rows of the command table. */
export const senses = {
  // Rounding hides the crumbs that a long sum of durations leaves.
  time: (process: Process): Value => Math.round(process.time * 1e9) / 1e9,
  find,
  nearby,
  blocked,
  tileAt: ({ view }: Process, _: MirroredActor, col: number, row: number): Value => view.tile(col, row),
  tileSize: ({ view }: Process): Value => view.level?.tileWidth ?? defaultTileSize,
  /** The level without its tiles, if there is one. */
  $grid: ({ view: { level } }: Process): Value => level && { ...level, tiles: null },
  isDown: ({ view }: Process, _: MirroredActor, key: string): Value => view.mirror.keys.has(keyName(key)),
  $get(process: Process, target: MirroredActor, index: number): Value {
    const value = process.view.field(target, handleFields[index], process.time);
    // The first five fields are the pose and the speeds, which only an actor that is long gone lacks.
    if (index < 5 && value === undefined) requirePresent(process, handleFields[index], target);
    return value;
  },
  $component: component,
  $prop: prop,
  $copyProp: ({ view }: Process, target: MirroredActor, key: string): Value => view.prop(target, key),
  $propKeys: ({ view }: Process, target: MirroredActor): Value => view.propKeys(target),
};
