import { shortest, type Torus } from '../../shared/geometry/torus.ts';
import { ActorList } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { Finds } from '../world/centres.ts';
import type { Mirror } from '../world/mirror.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import type { View } from '../world/view.ts';
import { isOther, oldestFirst, pose, requirePresent } from './senses.ts';

/** A bird has a few dozen neighbours, and `sort` takes longer to call back than it takes to put each in its place. */
const FEW = 128;
/** A search reaches this much further, so that no rounding hides an actor at its very edge. */
const MARGIN = 1 / 8;

const order = new Int32Array(FEW);

function squareOf(torus: Torus | undefined, across: number, down: number): number {
  const dx = shortest(torus, 0, across);
  const dy = shortest(torus, 1, down);
  return dx * dx + dy * dy;
}

const counts = (view: View, seeker: MirroredActor, actor: MirroredActor, tag: string | undefined): boolean =>
  isOther(seeker, actor) && (tag === undefined || view.trait(actor, 'tags').includes(tag));

const byAge = (mirror: Mirror, a: number, b: number): number => oldestFirst(mirror.known(a), mirror.known(b));

/** The indexes of the finds, by `squares`. */
function nearestFirst(mirror: Mirror, count: number, { ids, squares }: Finds): ArrayLike<number> {
  if (count > FEW)
    return [...Array(count).keys()].sort((a, b) => squares[a] - squares[b] || byAge(mirror, ids[a], ids[b]));
  for (let i = 0; i < count; i++) {
    const square = squares[i];
    let at = i;
    for (; at > 0; at--) {
      const before = squares[at - 1];
      if (before < square || (before === square && byAge(mirror, ids[order[at - 1]], ids[i]) < 0)) break;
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
  const { mirror } = view;
  const { tracks, bySlot, handles } = mirror;
  const { torus } = tracks;
  const x = pose(process, target, 'x');
  const y = pose(process, target, 'y');
  const reach = radius + MARGIN;
  const centres = mirror.fileCentres();
  const { table } = centres;
  const written = view.touched();
  const finds = centres.room(written.length);
  const { ids, squares, rows } = finds;

  let count = 0;
  // Then the table itself says all that there is to know.
  const isPlain = tag === undefined && !target.traits.space && view.touchesOnly(target);
  for (let i = 0, placed = table.query(torus, x, y, reach, rows); i < placed; i++) {
    const row = (rows[count] = rows[i]);
    const id = (ids[count] = table.id(row));
    const square = (squares[count] = squareOf(torus, table.pose(row, 0) - x, table.pose(row, 1) - y));
    const actor = isPlain ? undefined : mirror.known(id);
    const isWanted = actor ? !view.touches(actor) && counts(view, target, actor, tag) : id !== target.id;
    count += +isWanted & +(square <= radius * radius);
  }
  const add = (actor: MirroredActor, square: number): void => {
    if (!(square <= radius * radius && counts(view, target, actor, tag))) return;
    ids[count] = actor.id;
    squares[count] = square;
    rows[count++] = -1;
  };
  for (const slot of centres.index.query(x - reach, y - reach, x + reach, y + reach))
    if (!view.touches(bySlot[slot]!))
      add(bySlot[slot]!, squareOf(torus, tracks.unwrapped(slot, 0, time) - x, tracks.unwrapped(slot, 1, time) - y));
  for (const actor of written)
    add(actor, squareOf(torus, pose(process, actor, 'x') - x, pose(process, actor, 'y') - y));

  process.charge(count);
  const indexes = nearestFirst(mirror, count, finds);
  const found = Array<number>(count);
  for (let i = 0; i < count; i++) {
    found[i] = handles.of(ids[indexes[i]]) | 0;
    if (rows[indexes[i]] >= 0) centres.remember(found[i], rows[indexes[i]]);
  }
  return new ActorList(found);
}
