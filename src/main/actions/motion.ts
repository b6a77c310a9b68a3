import type { FieldName } from '../../shared/actor-fields.ts';
import { checkBox } from '../../shared/actor-spec.ts';
import { cosDegrees, headingOf, normalHeading, sinDegrees } from '../../shared/geometry/angles.ts';
import { easingNames } from '../../shared/geometry/easings.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { nearestImage } from '../../shared/geometry/torus.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Body } from '../world/body.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import { type Action, Hold, NEXT_TICK, type Verbs } from './action.ts';

/** Where a step began, the way that it goes, and whether it has turned back. */
type Stride = [x: number, y: number, dx: number, dy: number, returning: boolean];

/** A number as an activity label shows it. */
export const brief = (value: Value): number => Number((value as number).toFixed(2));

export function holdOfField(field: Value): number {
  return field === 'x' || field === 'y' ? Hold.position : field === 'heading' ? Hold.heading : 0;
}

/** Sets one of `assignableFields` to a checked value. Nothing may be driving it. */
export function assign(
  world: World,
  contacts: Contacts,
  body: Body,
  field: FieldName,
  value: unknown,
  time: number,
): void {
  const { tracks } = world;
  const { slot } = body;
  const number = value as number;
  if (field === 'x') world.place(body, number, tracks.position(slot, 1, Infinity));
  else if (field === 'y') world.place(body, tracks.position(slot, 0, Infinity), number);
  else if (field === 'heading') world.face(body, number);
  else if (field === 'speed' || field === 'turnSpeed') {
    tracks.setSpeeds(
      slot,
      field === 'speed' ? number : tracks.speed(slot),
      field === 'speed' ? tracks.turnSpeed(slot) : number,
    );
    world.moved(body);
  } else if (field === 'solid' || field === 'trigger') {
    checkBox(body.name, { ...body.traits, [field]: value });
    if (body.traits[field] !== value) contacts.refit(body, time, () => world.setTrait(body, field, value));
  } else world.setTrait(body, field, value);
  if (holdOfField(field) === Hold.position) contacts.visit(body, time, time);
}

/** Sets an action's target moving, and returns how long that lasts. `shape` is as `Tracks.glide` takes it. */
export function glide(
  world: World,
  { target: body, time, command }: Action,
  toX: number,
  toY: number,
  seconds: number,
  shape = 0,
  cx = 0,
  cy = 0,
): number {
  if (!Number.isFinite(toX + toY + seconds)) throw new Mistake(`${command.name}: that is too far to go`);
  if (shape) {
    world.tracks.glide(body.slot, toX, toY, time, time + seconds, shape, cx, cy);
    world.moved(body);
  } else world.glide(body, toX, toY, time, time + seconds);
  return seconds;
}

/** The verbs that move, turn and wait. One that holds a property finds it at rest. */
// oxlint-disable-next-line explicit-function-return-type -- its keys are inferred, so a new verb is named only once
export function motionVerbs(world: World, contacts: Contacts) {
  const { tracks } = world;
  const x = (slot: number): number => tracks.position(slot, 0, Infinity);
  const y = (slot: number): number => tracks.position(slot, 1, Infinity);
  const heading = (slot: number): number => tracks.heading(slot, Infinity);

  function spin({ target: body, time, command }: Action, degrees: number, last?: number): number {
    const seconds = Math.abs(degrees) / tracks.turnSpeed(body.slot);
    if (!Number.isFinite(seconds)) throw new Mistake(`${command.name}: that is too far to turn`);
    world.spin(body, last ?? heading(body.slot) + degrees, degrees, time, time + seconds);
    return seconds;
  }

  const wayBack = ({ slot }: Body, [fromX, fromY]: Stride): [number, number] => [
    nearestImage(tracks.torus, 0, x(slot), fromX) - x(slot),
    nearestImage(tracks.torus, 1, y(slot), fromY) - y(slot),
  ];

  /** Puts an actor whose step has ended between two tiles on the nearer, or back if something is in the way. */
  function keepToGrid({ target: body, memo, result, end, due }: Action, cancelled: boolean): void {
    if (!memo || body.slot < 0 || (result && end === due && !cancelled)) return;
    const [fromX, fromY, dx, dy] = memo as Stride;
    const [backX, backY] = wayBack(body, memo as Stride);
    const rest = { ...contacts.pathOf(body, Infinity, Infinity), dx: dx + backX, dy: dy + backY };
    const onward =
      result && Math.abs(backX + backY) * 2 > Math.abs(dx + dy) && !contacts.obstacle(body, rest, end, end);
    world.place(body, fromX + (onward ? dx : 0), fromY + (onward ? dy : 0));
    contacts.visit(body, end, end);
  }

  const wait = ({ args }: Action): number => (args[0] as number) || NEXT_TICK;

  return {
    move: {
      holds: Hold.position | Hold.heading,
      stoppable: true,
      renewable: true,
      label: ([distance]) => `Moving ${brief(distance)}`,
      rest: ({ args: [distance] }, left) => [(distance as number) * left],
      begin(action) {
        const { slot } = action.target;
        const distance = action.args[0] as number;
        const angle = heading(slot);
        action.result = true;
        return glide(
          world,
          action,
          x(slot) + cosDegrees(angle) * distance,
          y(slot) + sinDegrees(angle) * distance,
          Math.abs(distance) / tracks.speed(slot),
        );
      },
    },
    turn: {
      holds: Hold.heading,
      renewable: true,
      label: ([degrees]) => `Turning ${brief(degrees)}°`,
      rest: ({ args: [degrees] }, left) => [(degrees as number) * left],
      begin: (action) => spin(action, action.args[0] as number),
    },
    turnTo: {
      holds: Hold.heading,
      renewable: true,
      label: ([to]) => `Turning to ${brief(to)}°`,
      begin(action) {
        const to = normalHeading(action.args[0] as number);
        const clockwise = normalHeading(to - heading(action.target.slot));
        return spin(action, clockwise > 180 ? clockwise - 360 : clockwise, to);
      },
    },
    wait: { renewable: true, label: ([seconds]) => `Waiting ${brief(seconds)} s`, begin: wait },
    $timer: { begin: wait },
    moveTo: {
      holds: Hold.position,
      renewable: true,
      label: ([toX, toY]) => `Moving to ${brief(toX)}, ${brief(toY)}`,
      rest: ({ args: [toX, toY, seconds, easing] }, left) => [toX, toY, seconds && (seconds as number) * left, easing],
      begin(action) {
        const { slot } = action.target;
        const [goalX, goalY, seconds, easing] = action.args as [number, number, number?, string?];
        const toX = nearestImage(tracks.torus, 0, x(slot), goalX);
        const toY = nearestImage(tracks.torus, 1, y(slot), goalY);
        const [dx, dy] = [toX - x(slot), toY - y(slot)];
        return glide(
          world,
          action,
          toX,
          toY,
          seconds ?? Math.sqrt(dx * dx + dy * dy) / tracks.speed(slot),
          easingNames.indexOf(easing ?? 'linear'),
        );
      },
    },
    step: {
      holds: Hold.position | Hold.heading,
      stoppable: true,
      label: ([direction]) => (direction ? `Stepping ${direction as string}` : 'Stepping'),
      begin(action) {
        const { time, args, target: body } = action;
        const angle = headingOf(args[0] as string | undefined, heading(body.slot));
        if (args[0]) world.face(body, angle);
        const dx = cosDegrees(angle) * (world.level?.tileWidth ?? defaultTileSize);
        const dy = sinDegrees(angle) * (world.level?.tileHeight ?? defaultTileSize);
        const path = { ...contacts.pathOf(body, Infinity, Infinity), dx, dy };
        // A step that is blocked from the start is not taken, so the actor stays on its grid.
        const hit = contacts.obstacle(body, path, time, time);
        if (hit?.other) contacts.emit('collide', body, hit.other, time);
        action.result = !hit;
        if (hit) return glide(world, action, path.x, path.y, 0);
        action.memo = [path.x, path.y, dx, dy, false] satisfies Stride;
        return glide(world, action, path.x + dx, path.y + dy, Math.abs(dx + dy) / tracks.speed(body.slot));
      },
      // One that is stopped on the way walks back.
      next(action) {
        const stride = action.memo as Stride | undefined;
        if (action.result || !stride || stride[4]) return undefined;
        stride[4] = true;
        const body = action.target;
        const [dx, dy] = wayBack(body, stride);
        const seconds = Math.abs(dx + dy) / tracks.speed(body.slot);
        world.glide(body, x(body.slot) + dx, y(body.slot) + dy, action.end, action.end + seconds);
        return seconds;
      },
      end: keepToGrid,
      rest: ({ target, args, memo }) => (memo && wayBack(target, memo as Stride).some(Boolean) ? undefined : args),
    },
    teleport: {
      renewable: true,
      holdsFor: ([, , to]) => (to === undefined ? Hold.position : Hold.position | Hold.heading),
      begin({ target: body, args, time }) {
        const [toX, toY, to] = args as [number, number, number?];
        world.place(body, toX, toY);
        if (to !== undefined) world.face(body, to);
        contacts.visit(body, time, time);
      },
    },
    $set: {
      holdsFor: ([field]) => holdOfField(field),
      begin: ({ target, args: [field, value], time }) =>
        assign(world, contacts, target, field as FieldName, value, time),
    },
  } satisfies Verbs;
}
