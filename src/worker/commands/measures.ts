import { headingAlong } from '../../shared/geometry/angles.ts';
import { outlineOf } from '../../shared/geometry/outline.ts';
import { shortest } from '../../shared/geometry/torus.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Point } from '../../shared/strokes.ts';
import { describe } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { pose, requirePresent, senses } from './senses.ts';

/** Outlines that are nearer than this touch, so an actor touches the solid that has stopped it. */
const SKIN = 1e-6;

const pointOf = (process: Process, actor: MirroredActor): Point => ({
  x: pose(process, actor, 'x'),
  y: pose(process, actor, 'y'),
});

/** The shortest way from an actor to a point. */
function wayTo(process: Process, actor: MirroredActor, { x, y }: Point): [number, number] {
  const { torus } = process.view.mirror.tracks;
  return [shortest(torus, 0, x - pose(process, actor, 'x')), shortest(torus, 1, y - pose(process, actor, 'y'))];
}

function wayToTarget(process: Process, name: string, actor: MirroredActor, target: unknown): [number, number] {
  requirePresent(process, name, actor);
  if (typeof target === 'object') return wayTo(process, actor, target as Point);
  const id = typeof target === 'string' ? senses.find(process, actor, target) : target;
  if (id === undefined) throw new Mistake(`${name}: there is no actor ${describe(target)}`);
  const other = process.view.mirror.known(Number(id));
  requirePresent(process, name, other);
  return wayTo(process, actor, pointOf(process, other));
}

const outlineNow = (process: Process, actor: MirroredActor): [number, number] =>
  outlineOf({ width: actor.traits.width, height: actor.traits.height, scale: process.view.trait(actor, 'scale') });

const canBeTouched = (process: Process, actor: MirroredActor): boolean =>
  process.view.exists(actor) && !actor.offstage && !!process.view.trait(actor, 'visible');

function isTouching(process: Process, actor: MirroredActor, wanted: bigint | string): boolean {
  requirePresent(process, 'isTouching', actor);
  if (!canBeTouched(process, actor)) return false;
  const { view } = process;
  const { mirror } = view;
  const [width, height] = outlineNow(process, actor);
  const touches = (other: MirroredActor): boolean => {
    if (other === actor || other.traits.space !== actor.traits.space || !canBeTouched(process, other)) return false;
    const [dx, dy] = wayTo(process, actor, pointOf(process, other));
    const [otherWidth, otherHeight] = outlineNow(process, other);
    const gaps = [Math.abs(dx) - (width + otherWidth) / 2, Math.abs(dy) - (height + otherHeight) / 2];
    // Two that meet only at a corner do not touch.
    return Math.max(...gaps) < SKIN && Math.min(...gaps) < -SKIN;
  };
  if (typeof wanted === 'bigint') return touches(mirror.known(Number(wanted)));
  const { x, y } = pointOf(process, actor);
  const [reachX, reachY] = [width / 2 + mirror.overhang + SKIN, height / 2 + mirror.overhang + SKIN];
  const near = mirror.around(x - reachX, y - reachY, x + reachX, y + reachY).map((slot) => mirror.bySlot[slot]!);
  return [...near, ...view.touched()].some(
    (other) => (view.trait(other, 'tags').includes(wanted) || other.name === wanted) && touches(other),
  );
}

/** The reads that compare an actor's place with another's. On a world that wraps, they take the shortest way. */
export const measures = {
  isTouching,
  distanceTo(process: Process, actor: MirroredActor, target: unknown): number {
    const [dx, dy] = wayToTarget(process, 'distanceTo', actor, target);
    return Math.sqrt(dx * dx + dy * dy);
  },
  headingTo(process: Process, actor: MirroredActor, target: unknown): number {
    const [dx, dy] = wayToTarget(process, 'headingTo', actor, target);
    return dx || dy ? headingAlong(dx, dy) : pose(process, actor, 'heading');
  },
};
