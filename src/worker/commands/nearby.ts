import { shortest, type Torus } from '../../shared/geometry/torus.ts';
import { ActorList } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { Centres, Finds } from '../world/centres.ts';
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

/** What one call of `nearby` is looking for. */
interface Search {
  readonly process: Process;
  readonly seeker: MirroredActor;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly tag: string | undefined;
}

/** Writes the first finds, from the table. Returns how many there are. */
function findPlaced(
  { process: { view }, seeker, x, y, radius, tag }: Search,
  { table }: Centres,
  finds: Finds,
): number {
  const { ids, squares, rows } = finds;
  const { torus } = view.mirror.tracks;
  // Then the table says all that there is to know, and no actor need be looked at.
  const isPlain = tag === undefined && !seeker.traits.space && view.touchesOnly(seeker);
  let count = 0;
  for (let i = 0, placed = table.query(x, y, radius + MARGIN, rows); i < placed; i++) {
    const row = (rows[count] = rows[i]);
    const id = (ids[count] = table.id(row));
    const square = (squares[count] = squareOf(torus, table.pose(row, 0) - x, table.pose(row, 1) - y));
    const actor = isPlain ? undefined : view.mirror.known(id);
    const isWanted = actor ? !view.touches(actor) && counts(view, seeker, actor, tag) : id !== seeker.id;
    count += +isWanted & +(square <= radius * radius);
  }
  return count;
}

/** Writes the finds after the first `count`: from the index, and those that the realm has changed. Returns how many there are in all. */
function findOthers(
  search: Search,
  { index }: Centres,
  written: readonly MirroredActor[],
  finds: Finds,
  count: number,
): number {
  const { process, seeker, x, y, radius, tag } = search;
  const { view, time } = process;
  const { tracks, bySlot } = view.mirror;
  const reach = radius + MARGIN;
  const add = (actor: MirroredActor, theirX: number, theirY: number): void => {
    const square = squareOf(tracks.torus, theirX - x, theirY - y);
    if (!(square <= radius * radius) || !counts(view, seeker, actor, tag)) return;
    finds.ids[count] = actor.id;
    finds.squares[count] = square;
    finds.rows[count++] = -1;
  };
  for (const slot of index.query(x - reach, y - reach, x + reach, y + reach))
    if (!view.touches(bySlot[slot]!))
      add(bySlot[slot]!, tracks.unwrapped(slot, 0, time), tracks.unwrapped(slot, 1, time));
  for (const actor of written) add(actor, pose(process, actor, 'x'), pose(process, actor, 'y'));
  return count;
}

export function nearby(process: Process, seeker: MirroredActor, radius: number, tag?: string): ActorList {
  requirePresent(process, 'nearby', seeker);
  const { mirror } = process.view;
  const search = { process, seeker, x: pose(process, seeker, 'x'), y: pose(process, seeker, 'y'), radius, tag };
  const centres = mirror.fileCentres();
  const written = process.view.touched();
  const finds = centres.room(written.length);
  const count = findOthers(search, centres, written, finds, findPlaced(search, centres, finds));
  process.charge(count);
  const indexes = nearestFirst(mirror, count, finds);
  const handles = Array<number>(count);
  for (let i = 0; i < count; i++) {
    const row = finds.rows[indexes[i]];
    handles[i] = mirror.handles.of(finds.ids[indexes[i]]) | 0;
    if (row >= 0) centres.remember(handles[i], row);
  }
  return new ActorList(handles);
}
