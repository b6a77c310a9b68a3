import { shortest } from '../../shared/geometry/torus.ts';
import { ActorList } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { isOther, oldestFirst, pose, requirePresent } from './senses.ts';

/** A bird has a dozen neighbours, and `sort` takes longer to start than it takes to put each in its place. */
const FEW = 64;

/** Sorts the actors by the squares of their distances. */
function nearestFirst(actors: MirroredActor[], squares: number[]): MirroredActor[] {
  if (actors.length > FEW) {
    const order = [...actors.keys()].sort((a, b) => squares[a] - squares[b] || oldestFirst(actors[a], actors[b]));
    return order.map((index) => actors[index]);
  }
  for (let i = 1; i < actors.length; i++) {
    const actor = actors[i];
    const square = squares[i];
    let at = i;
    for (; at && (squares[at - 1] - square || oldestFirst(actors[at - 1], actor)) > 0; at--) {
      actors[at] = actors[at - 1];
      squares[at] = squares[at - 1];
    }
    actors[at] = actor;
    squares[at] = square;
  }
  return actors;
}

export function nearby(process: Process, target: MirroredActor, radius: number, tag?: string): ActorList {
  requirePresent(process, 'nearby', target);
  const { view, time } = process;
  const { mirror } = view;
  const { tracks, bySlot, handles } = mirror;
  const x = pose(process, target, 'x');
  const y = pose(process, target, 'y');
  const found: MirroredActor[] = [];
  const squares: number[] = [];
  const squareTo = (theirX: number, theirY: number): number => {
    const dx = shortest(tracks.torus, 0, theirX - x);
    const dy = shortest(tracks.torus, 1, theirY - y);
    return dx * dx + dy * dy;
  };
  const add = (actor: MirroredActor, square: number): void => {
    if (!isOther(target, actor) || (tag !== undefined && !view.trait(actor, 'tags').includes(tag))) return;
    found.push(actor);
    squares.push(square);
  };
  for (const slot of mirror.around(x - radius, y - radius, x + radius, y + radius)) {
    const square = squareTo(tracks.unwrapped(slot, 0, time), tracks.unwrapped(slot, 1, time));
    if (square <= radius * radius && !view.touches(bySlot[slot]!)) add(bySlot[slot]!, square);
  }
  for (const actor of view.touched()) {
    const square = squareTo(pose(process, actor, 'x'), pose(process, actor, 'y'));
    if (square <= radius * radius) add(actor, square);
  }
  process.charge(found.length);
  return new ActorList(nearestFirst(found, squares).map(({ id }) => handles.of(id)));
}
