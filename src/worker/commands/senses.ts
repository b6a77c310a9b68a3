import { cosDegrees, headingOf, sinDegrees } from '../../shared/geometry/angles.ts';
import { handleFields } from '../../shared/actor-fields.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { areaOf, type Crossing, firstHit, hitBox, hitTiles } from '../../shared/geometry/sweep.ts';
import { imagesOf } from '../../shared/geometry/torus.ts';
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

export const isOther = (seeker: MirroredActor, actor: MirroredActor): boolean =>
  actor !== seeker && shareSpace(seeker, actor);

/** An actor that the main thread has yet to make is the youngest. */
const rankOf = (actor: MirroredActor): number => actor.serial || Infinity;

/** Of two at one distance, the older is the nearer. */
export const oldestFirst = (a: MirroredActor, b: MirroredActor): number => rankOf(a) - rankOf(b) || a.id - b.id;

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
