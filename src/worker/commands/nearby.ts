import { shortest, type Torus } from '../../shared/geometry/torus.ts';
import { ActorList } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import type { View } from '../world/view.ts';
import { isOther, oldestFirst, pose, requirePresent } from './senses.ts';

/** A bird has a few dozen neighbours, and `sort` takes longer to call back than it takes to put each in its place. */
const FEW = 128;

/** Room for one search: the square of each find's distance, and its index among the finds. */
let squares = new Float64Array(FEW);
const order = new Int32Array(FEW);

function squareOf(torus: Torus | undefined, across: number, down: number): number {
  const dx = shortest(torus, 0, across);
  const dy = shortest(torus, 1, down);
  return dx * dx + dy * dy;
}

const counts = (view: View, seeker: MirroredActor, actor: MirroredActor, tag: string | undefined): boolean =>
  isOther(seeker, actor) && (tag === undefined || view.trait(actor, 'tags').includes(tag));

/** The indexes of the actors, by `squares`. */
function nearestFirst(actors: readonly MirroredActor[], squares: Float64Array): ArrayLike<number> {
  if (actors.length > FEW)
    return [...actors.keys()].sort((a, b) => squares[a] - squares[b] || oldestFirst(actors[a], actors[b]));
  for (let i = 0; i < actors.length; i++) {
    const square = squares[i];
    let at = i;
    for (; at > 0; at--) {
      const before = squares[at - 1];
      if (before < square || (before === square && oldestFirst(actors[order[at - 1]], actors[i]) < 0)) break;
      squares[at] = before;
      order[at] = order[at - 1];
    }
    squares[at] = square;
    order[at] = i;
  }
  return order;
}

export function nearby(process: Process, target: MirroredActor, radius: number, tag?: string): ActorList {
  requirePresent(process, 'nearby', target);
  const { view, time } = process;
  const { tracks, bySlot, handles } = view.mirror;
  const { torus } = tracks;
  const x = pose(process, target, 'x');
  const y = pose(process, target, 'y');
  const found: MirroredActor[] = [];
  const slots = view.mirror.near(x, y, radius);
  const written = view.touched();
  if (slots.length + written.length > squares.length) squares = new Float64Array((slots.length + written.length) * 2);
  for (let i = 0; i < slots.length; i++) {
    const square = squareOf(torus, tracks.unwrapped(slots[i], 0, time) - x, tracks.unwrapped(slots[i], 1, time) - y);
    const actor = bySlot[slots[i]]!;
    if (square <= radius * radius && !view.touches(actor) && counts(view, target, actor, tag))
      squares[found.push(actor) - 1] = square;
  }
  for (const actor of written) {
    const square = squareOf(torus, pose(process, actor, 'x') - x, pose(process, actor, 'y') - y);
    if (square <= radius * radius && counts(view, target, actor, tag)) squares[found.push(actor) - 1] = square;
  }
  process.charge(found.length);
  const indexes = nearestFirst(found, squares);
  return new ActorList(found.map((_, i) => handles.of(found[indexes[i]].id)));
}
