import { cosDegrees, sinDegrees } from '../../shared/geometry/angles.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { hitBox } from '../../shared/geometry/sweep.ts';
import { imagesOf, shortest } from '../../shared/geometry/torus.ts';
import { goalOf, type RouteAnswer, type RouteRequest } from '../../shared/protocol/routes.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { Mirror } from '../world/mirror.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { fieldIndex, type View } from '../world/view.ts';
import { type Plan, Planner } from './planner.ts';
import { type Box, type Point, slide, type Terrain, touches } from './terrain.ts';

/** A walker that has been stopped also minds those who move within this many tiles of it. */
const CROWD_TILES = 3;

const planners = new WeakMap<Mirror, Planner>();

function plannerOf({ mirror }: View): Planner {
  if (!planners.has(mirror)) planners.set(mirror, new Planner(mirror.tracks.torus));
  return planners.get(mirror)!;
}

function boxOf(view: View, actor: MirroredActor, time: number): Box {
  const { width, height } = actor.traits;
  const [x, y] = [view.field(actor, fieldIndex.x, time) as number, view.field(actor, fieldIndex.y, time) as number];
  return { x, y, width, height };
}

/** The solid actors in the space of `seeker`, other than itself, that pass a test. */
function solidsFor(view: View, seeker: MirroredActor, wanted: (actor: MirroredActor) => boolean): MirroredActor[] {
  const counts = (actor: MirroredActor): boolean =>
    actor !== seeker && actor.traits.space === seeker.traits.space && wanted(actor);
  const found = view.touched().filter((actor) => view.trait(actor, 'solid') && counts(actor));
  for (const actor of view.mirror.solids) if (counts(actor) && !view.touches(actor)) found.push(actor);
  return found;
}

const terrainOf = (view: View, solids: readonly Box[]): Terrain => ({
  level: view.level,
  tileAt: (col, row) => view.tile(col, row),
  solids,
});

/** One that walks or moves will be elsewhere by the time that the seeker comes. */
const stands = ({ mirror }: View, actor: MirroredActor, time: number): boolean =>
  !actor.walking && (actor.slot < 0 || mirror.tracks.arrival(actor.slot) <= time);

/** The box in which others are near enough to be in a stopped walker's way. */
function crowdAround(view: View, walker: Box): Box {
  const reach = 2 * CROWD_TILES * (view.level?.tileWidth ?? defaultTileSize);
  return { ...walker, width: walker.width + reach, height: walker.height + reach };
}

function plan(view: View, seeker: MirroredActor, goal: Point | bigint, time: number, crowded = false): Plan {
  const target = typeof goal === 'bigint' ? view.mirror.known(Number(goal)) : undefined;
  if (target && !isSensed(view, seeker, target)) return { route: undefined, steps: 0 };
  const walker = boxOf(view, seeker, time);
  const end = target ? boxOf(view, target, time) : { ...(goal as Point), width: 0, height: 0 };
  const crowd = crowdAround(view, walker);
  const solids = solidsFor(
    view,
    seeker,
    (actor) => actor === target || stands(view, actor, time) || (crowded && touches(crowd, boxOf(view, actor, time))),
  ).map((actor) => (actor === target ? end : boxOf(view, actor, time)));
  return plannerOf(view).plan(terrainOf(view, solids), view.tileEdition, walker, end);
}

function planAside(view: View, seeker: MirroredActor, avoid: NonNullable<RouteRequest['avoid']>, time: number): Plan {
  const boxes = (wanted: (actor: MirroredActor) => boolean): Box[] =>
    solidsFor(view, seeker, wanted).map((actor) => boxOf(view, actor, time));
  const solids = boxes((actor) => actor.id === avoid[0].actor || stands(view, actor, time));
  const walker = boxOf(view, seeker, time);
  const crowd = crowdAround(view, walker);
  const taken = boxes((actor) => actor.walking).filter((box) => touches(crowd, box));
  const paths = avoid.flatMap(({ actor, route }) => {
    const box = boxOf(view, view.mirror.known(actor), time);
    return route.map((to, index) => {
      const { x, y } = index ? route[index - 1] : box;
      return { ...box, x, y, dx: to.x - x, dy: to.y - y };
    });
  });
  return plannerOf(view).aside(terrainOf(view, solids), view.tileEdition, walker, paths, taken);
}

const isSensed = (view: View, seeker: MirroredActor, actor: MirroredActor): boolean =>
  view.exists(actor) && actor.traits.space === seeker.traits.space;

/** Finds the route for a `walkTo` that this process gave. A process that has had its slice is asked again next tick. */
export function answerRoute(process: Process, { walker, time, goal, crowded, avoid }: RouteRequest): RouteAnswer {
  if (process.allowance <= 0) return 'later';
  const view = process.surroundings.blankView;
  const seeker = view.mirror.known(walker);
  if (!view.exists(seeker)) return undefined;
  try {
    const { route, steps } = avoid ? planAside(view, seeker, avoid, time) : plan(view, seeker, goal, time, crowded);
    process.charge(steps);
    return route;
  } catch (error) {
    if (error instanceof Mistake) return { failure: `walkTo: ${error.message}` };
    throw error;
  }
}

function findPath(process: Process, seeker: MirroredActor, ...args: Value[]): Value {
  const { view, time } = process;
  const goal = goalOf('findPath', args);
  if (!view.exists(seeker)) return undefined;
  try {
    const { route, steps } = plan(view, seeker, goal, time);
    process.charge(steps);
    return route as Value;
  } catch (error) {
    throw error instanceof Mistake ? new Mistake(`findPath: ${error.message}`) : error;
  }
}

function canSee(process: Process, seeker: MirroredActor, id: bigint, range = Infinity, degrees = 360): boolean {
  const { view, time } = process;
  const { torus } = view.mirror.tracks;
  const actor = view.mirror.known(Number(id));
  if (!view.exists(seeker) || !isSensed(view, seeker, actor) || !view.trait(actor, 'visible')) return false;
  const [eye, seen] = [boxOf(view, seeker, time), boxOf(view, actor, time)];
  const [dx, dy] = [shortest(torus, 0, seen.x - eye.x), shortest(torus, 1, seen.y - eye.y)];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const heading = view.field(seeker, fieldIndex.heading, time) as number;
  const ahead = dx * cosDegrees(heading) + dy * sinDegrees(heading);
  if (distance > range || (degrees < 360 && ahead < distance * (cosDegrees(degrees / 2) - 1e-9))) return false;
  // The line ends where it meets the actor's box, so that a sign on a wall can be seen.
  const line = { x: eye.x, y: eye.y, dx, dy, width: 0, height: 0 };
  const share = hitBox(line, eye.x + dx, eye.y + dy, seen.width, seen.height)?.enter ?? 1;
  const solids = solidsFor(view, seeker, (other) => other !== actor).map((other) => boxOf(view, other, time));
  process.charge(10 + solids.length);
  return imagesOf(torus, line, 0).every((from) => {
    const to = { x: from.x + dx * share, y: from.y + dy * share };
    return slide(terrainOf(view, solids), from, to) === to;
  });
}

/** The reads about walls and ways. */
export const pathReads = {
  findPath,
  canSee,
  levelSize: ({ view: { level } }: Process): Value => ({ columns: level?.columns ?? 0, rows: level?.rows ?? 0 }),
};
