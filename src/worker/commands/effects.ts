import {
  type ActorSpec,
  assignableFields,
  checkActorSpec,
  checkAssignment,
  defaultSpeed,
  defaultTurnSpeed,
} from '../../shared/actor-spec.ts';
import { normalHeading } from '../../shared/geometry/angles.ts';
import { handleFields } from '../../shared/commands.ts';
import { isVisibleProp } from '../../shared/declaration.ts';
import { checkTile, emptyLevel } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, type Value } from '../../shared/values/values.ts';
import { checkHiddenWrite, checkOutput } from './component-calls.ts';
import type { MirroredActor } from '../world/mirror.ts';
import type { Process } from '../scheduler/process.ts';
import { requirePresent } from './senses.ts';

/** Ids of spawned actors are made of the process's id and a count, so every worker makes the same ones. */
const IDS_PER_PROCESS = 2 ** 26;

function spawn(process: Process, _: MirroredActor, args: unknown[]): Value {
  const spec: ActorSpec = checkActorSpec(args[0]);
  if (spec.dedicated) throw new Mistake('spawn: only the host can give an actor a worker to itself');
  const count = ++process.spawned;
  if (count === IDS_PER_PROCESS) throw new Mistake(`spawn: one run of a script may spawn ${count - 1} actors`);
  const seen = process.view.mirror.actor(-(process.id * IDS_PER_PROCESS + count));
  seen.name = spec.name ??= `${process.actor.name.slice(0, 40)}.${count}`;
  seen.space = spec.space ??= process.actor.space;
  const { tags = [], width = 0, height = 0, solid = false, sprite, label, color } = spec;
  Object.assign(seen, { tags, width, height, solid, sprite, label, color, props: spec.props && { ...spec.props } });
  const { x = 0, y = 0, heading = 0, speed = defaultSpeed, turnSpeed = defaultTurnSpeed } = spec;
  for (const [key, value] of Object.entries({
    x,
    y,
    heading: normalHeading(heading),
    speed,
    turnSpeed,
    removed: false,
  })) {
    process.write(seen, key, value);
  }
  args.splice(0, 1, spec, seen.id);
  return BigInt(seen.id);
}

function assign(process: Process, target: MirroredActor, args: unknown[]): void {
  const field = args[0] as string;
  if (!assignableFields.includes(field)) {
    const hint = handleFields.includes(field)
      ? ''
      : suggest(field, assignableFields) || `; keep your own data in props.${field}`;
    throw new Mistake(`cannot assign ${describe(field)} on an actor${hint}`);
  }
  args[1] = checkAssignment(target.name, field, args[1]);
  process.write(target, field, field === 'heading' ? normalHeading(args[1] as number) : args[1]);
}

/**
 * What an instant command does in the worker before it is queued: the checks that need the world,
 * and the writes that its script must see at once.
 */
export const effects: Record<
  string,
  ((process: Process, target: MirroredActor, args: unknown[]) => Value | void) | undefined
> = {
  spawn,
  $set: assign,
  $setProp(process, target, args) {
    const key = args[0] as string;
    if (!isVisibleProp(key)) args[1] = checkHiddenWrite(process, key, args[1]);
    process.write(target, `.${key}`, args[1]);
  },
  $fire: checkOutput,
  teleport(process, target, [x, y, heading]) {
    process.write(target, 'x', x);
    process.write(target, 'y', y);
    if (heading !== undefined) process.write(target, 'heading', normalHeading(heading as number));
  },
  remove: (process, target) => process.write(target, 'removed', true),
  send: (process, _, [to]) => requirePresent(process, 'send', process.view.mirror.actor(Number(to))),
  createLevel(process, _, args) {
    const level = emptyLevel(...(args as [number, number, number?]));
    process.load += level.tiles.byteLength;
    process.write('level', '', level);
  },
  setTile(process, _, args) {
    const [col, row, tile] = args as number[];
    checkTile(process.view.level, col, row, tile);
    process.write('level', `${col},${row}`, tile);
  },
};
