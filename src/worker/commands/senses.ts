import { cosDegrees, headingOf, sinDegrees } from '../../shared/geometry/angles.ts';
import { handleFields } from '../../shared/actor-fields.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { areaOf, type Crossing, firstHit, hitBox, hitTiles } from '../../shared/geometry/sweep.ts';
import { imagesOf, shortest } from '../../shared/geometry/torus.ts';
import type { Value } from '../../shared/values/values.ts';
import { declarationOn } from '../components/declarations.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { fieldIndex } from '../world/view.ts';
import type { Process } from '../scheduler/process.ts';

export function pose(process: Process, actor: MirroredActor, field: 'x' | 'y' | 'heading'): number {
  return process.view.field(actor, fieldIndex[field], process.time) as number;
}

export function requirePresent(process: Process, name: string, target: MirroredActor): void {
  if (!process.view.exists(target)) throw new Mistake(`${name}: the actor "${target.name}" has been removed`);
}

/** A setup script, which is offstage, sees into every space. */
export function shareSpace(seeker: MirroredActor, actor: MirroredActor): boolean {
  return !actor.offstage && (seeker.offstage || seeker.traits.space === actor.traits.space);
}

const isOther = (seeker: MirroredActor, actor: MirroredActor): boolean => actor !== seeker && shareSpace(seeker, actor);

/** An actor that the main thread has yet to make is the youngest. */
const rankOf = (actor: MirroredActor): number => actor.serial || Infinity;

/** Of two at one distance, the older is the nearer. */
export const oldestFirst = (a: MirroredActor, b: MirroredActor): number => rankOf(a) - rankOf(b) || a.id - b.id;

const nearestFirst = (a: MirroredActor, b: MirroredActor): number => a.squareAway - b.squareAway || oldestFirst(a, b);

/** A bird has a dozen neighbours, and `sort` takes longer to start than it takes to put each in its place. */
function sortNearest(found: MirroredActor[]): MirroredActor[] {
  if (found.length > 48) return found.sort(nearestFirst);
  for (let i = 1; i < found.length; i++) {
    const next = found[i];
    let at = i;
    for (; at && nearestFirst(found[at - 1], next) > 0; at--) found[at] = found[at - 1];
    found[at] = next;
  }
  return found;
}

function nearby(process: Process, target: MirroredActor, radius: number, tag?: string): Value {
  requirePresent(process, 'nearby', target);
  const { view, time } = process;
  const { mirror } = view;
  const { tracks, bySlot } = mirror;
  const { torus } = tracks;
  const x = pose(process, target, 'x');
  const y = pose(process, target, 'y');
  const found: MirroredActor[] = [];
  const written = view.touched();
  const slots = mirror.around(x - radius, y - radius, x + radius, y + radius);
  // The mirror's actors come first, and then those that the script's realm has changed.
  for (let i = 0; i < slots.length + written.length; i++) {
    const own = i < slots.length ? undefined : written[i - slots.length];
    const dx = shortest(torus, 0, (own ? pose(process, own, 'x') : tracks.unwrapped(slots[i], 0, time)) - x);
    const dy = shortest(torus, 1, (own ? pose(process, own, 'y') : tracks.unwrapped(slots[i], 1, time)) - y);
    const square = dx * dx + dy * dy;
    // Only those within the radius are looked up, since in a crowd each is a trip to memory.
    if (!(square <= radius * radius)) continue;
    const actor = own ?? bySlot[slots[i]]!;
    if ((!own && view.touches(actor)) || !isOther(target, actor)) continue;
    if (tag !== undefined && !view.trait(actor, 'tags').includes(tag)) continue;
    actor.squareAway = square;
    found.push(actor);
  }
  process.charge(found.length);
  return sortNearest(found).map((actor) => actor.value);
}

function solidsAround(
  { view }: Process,
  target: MirroredActor,
  area: [number, number, number, number],
): MirroredActor[] {
  const { mirror } = view;
  const filed = mirror.hasSolids ? mirror.around(...area).map((slot) => mirror.bySlot[slot]!) : [];
  return [...filed.filter((actor) => !view.touches(actor)), ...view.touched()].filter(
    (actor) => view.trait(actor, 'solid') && isOther(target, actor),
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
    width: target.traits.width,
    height: target.traits.height,
  };
  const solids = solidsAround(process, target, areaOf(path));
  return !!firstHit(path, (tried) => {
    const { torus } = view.mirror.tracks;
    let hit: Crossing | undefined;
    for (const image of imagesOf(torus, tried, 0))
      hit ??= level && hitTiles(image, level, (col, row) => view.tile(col, row));
    for (const actor of solids) {
      const { width, height } = actor.traits;
      for (const image of imagesOf(torus, tried, Math.max(width, height) / 2))
        hit ??= hitBox(image, pose(process, actor, 'x'), pose(process, actor, 'y'), width, height);
    }
    return hit;
  });
}

function find({ view }: Process, seeker: MirroredActor, name: string): Value {
  for (const actor of view.mirror.named(name))
    if (view.exists(actor) && shareSpace(seeker, actor)) return BigInt(actor.id);
  const spawned = view.touched().find((actor) => actor.name === name && shareSpace(seeker, actor));
  return spawned && BigInt(spawned.id);
}

const component = ({ view }: Process, target: MirroredActor, name: string): Value =>
  declarationOn(view.mirror, target, name) as unknown as Value;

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
  $get(process: Process, target: MirroredActor, index: number): Value {
    const value = process.view.field(target, index, process.time);
    // Only an actor that is long gone lacks a pose and speeds.
    if (value === undefined && index <= fieldIndex.turnSpeed) requirePresent(process, handleFields[index], target);
    return value;
  },
  // Each VM wraps `component`, to make an object of the declaration.
  component,
  $component: component,
};
