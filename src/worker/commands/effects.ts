import {
  assignableFields,
  type FieldName,
  fieldNames,
  handleFields,
  motionOf,
  traitsOf,
} from '../../shared/actor-fields.ts';
import { type ActorSpec, checkActorSpec, checkAssignment, checkBox } from '../../shared/actor-spec.ts';
import { childName } from '../../shared/child-name.ts';
import type { CommandOfKind } from '../../shared/commands.ts';
import { normalHeading } from '../../shared/geometry/angles.ts';
import { checkTile, emptyLevel } from '../../shared/geometry/level.ts';
import { within } from '../../shared/geometry/torus.ts';
import { checkParameter } from '../../shared/parameters.ts';
import { PropTree } from '../../shared/props/prop-tree.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, type Fields, type Value } from '../../shared/values/values.ts';
import { checkOutput } from '../components/declarations.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { fieldIndex } from '../world/view.ts';
import { modelEffects } from './models.ts';
import { propWrites } from './prop-commands.ts';
import { requirePresent } from './senses.ts';

type Effect = (process: Process, target: MirroredActor, args: unknown[]) => Value | void;

export function writeField(process: Process, target: MirroredActor, index: number, value: unknown): void {
  let shown = value;
  if (index === fieldIndex.heading) shown = normalHeading(value as number);
  else if (index <= fieldIndex.y) shown = within(process.view.mirror.tracks.torus, index, value as number);
  process.addWrite(process.ownView.writeField(target, index, shown));
}

function spawn(process: Process, _: MirroredActor, args: unknown[]): Value {
  const spec: ActorSpec = checkActorSpec(args[0]);
  if (spec.dedicated) throw new Mistake('spawn: only the host can give an actor a worker to itself');
  const actor = process.view.mirror.actor(process.claimActorId());
  actor.givenName = spec.name ??= childName(process.actor.name, process.spawned);
  spec.space ??= process.actor.traits.space;
  actor.traits = traitsOf(spec);
  actor.props = spec.props && new PropTree(spec.props as Fields);
  for (const [name, value] of Object.entries({ ...motionOf(spec), removed: false }))
    writeField(process, actor, fieldIndex[name], value);
  args.splice(0, 1, spec, actor.id);
  return BigInt(actor.id);
}

/** Gives the clone the fields and props that the script sees now. Changed props are laid over the others. */
function cloneActor(process: Process, target: MirroredActor, args: unknown[]): Value {
  const { view, time } = process;
  const changes = (args[0] ?? {}) as ActorSpec;
  const fields = fieldNames.map((name) => [name, view.field(target, fieldIndex[name], time)] as const);
  view.showProps();
  try {
    const given = checkParameter('spawn', { name: 'props', type: 'record', optional: true }, changes.props) as Fields;
    const props = { ...target.props?.value, ...given };
    args[0] = { name: target.name, ...Object.fromEntries(fields), ...changes, props };
    return spawn(process, target, args);
  } catch (error) {
    if (error instanceof Mistake) error.message = error.message.replace(/^spawn/, 'cloneActor');
    throw error;
  }
}

/** Takes a field and a value. */
function assign(process: Process, target: MirroredActor, args: unknown[]): void {
  const field = args[0] as FieldName;
  if (!assignableFields.includes(field)) {
    const isOwn = typeof field === 'string' && !handleFields.includes(field);
    const hint = isOwn ? suggest(field, assignableFields) || `; keep your own data in props.${field}` : '';
    throw new Mistake(`cannot assign ${describe(field)} on an actor${hint}`);
  }
  args[1] = checkAssignment(target.name, field, args[1]);
  if (field === 'solid' || field === 'trigger') {
    const other = field === 'solid' ? 'trigger' : 'solid';
    const isOther = process.view.field(target, fieldIndex[other], process.time);
    checkBox(target.name, { ...target.traits, [field]: args[1], [other]: isOther });
  }
  writeField(process, target, fieldIndex[field], args[1]);
}

/**
 * What an instant command does in the worker before it is queued: the checks that need the world,
 * and the writes that its script must see at once. It may rewrite the arguments.
 */
export const effects: Partial<Record<CommandOfKind<'instant'>, Effect>> = {
  ...propWrites,
  ...modelEffects,
  spawn,
  cloneActor,
  $set: assign,
  $fire: ({ view }, _, [name, output]) => checkOutput(view.mirror, name as string, output as string),
  teleport(process, target, [x, y, heading]) {
    writeField(process, target, fieldIndex.x, x);
    writeField(process, target, fieldIndex.y, y);
    if (heading !== undefined) writeField(process, target, fieldIndex.heading, heading);
  },
  remove: (process, target) => writeField(process, target, fieldIndex.removed, true),
  send: (process, _, [to]) => requirePresent(process, 'send', process.view.mirror.known(Number(to))),
  createLevel(process, _, args) {
    const level = emptyLevel(...(args as [number, number, number?]));
    process.load += level.tiles.byteLength;
    process.addWrite(process.ownView.writeLevel(level));
  },
  setTile(process, _, args) {
    const [col, row, tile] = args as number[];
    checkTile(process.view.level, col, row, tile);
    process.addWrite(process.ownView.writeTile(col, row, tile));
  },
};
