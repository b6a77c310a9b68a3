import { cellAt } from '../../shared/geometry/field.ts';
import { shortest } from '../../shared/geometry/torus.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import type { MirroredField } from '../world/mirrored-model.ts';
import { fieldIndex, type View } from '../world/view.ts';
import { oldestFirst, pose, requirePresent, shareSpace } from './senses.ts';

/** Up to this many actors with a tag are measured one by one, with no use of the spatial index. */
const FEW = 16;
/** The search for the nearest starts this far out, and doubles this many times before it measures them all. */
const FIRST_REACH = 16;
const DOUBLINGS = 8;
/** Adding up this many cells counts as a step of the script's work. */
const CELLS_A_STEP = 256;

function canSense(
  seeker: MirroredActor,
  actor: MirroredActor,
  tag: string | undefined,
  tags = actor.traits.tags,
): boolean {
  return shareSpace(seeker, actor) && (tag === undefined || tags.includes(tag));
}

/** For an actor that the script's realm has just made, removed or changed. */
const canSenseWritten = (view: View, seeker: MirroredActor, actor: MirroredActor, tag: string | undefined): boolean =>
  view.exists(actor) && canSense(seeker, actor, tag, view.field(actor, fieldIndex.tags, 0) as string[]);

function countActors({ view }: Process, seeker: MirroredActor, tag?: string): number {
  let count = 0;
  for (const group of view.mirror.census.groups(seeker, tag)) count += group.size;
  for (const actor of view.written())
    count +=
      Number(canSenseWritten(view, seeker, actor, tag)) - Number(actor.slot >= 0 && canSense(seeker, actor, tag));
  return count;
}

function findNearest(process: Process, seeker: MirroredActor, tag: string, radius = Infinity): Value {
  requirePresent(process, 'findNearest', seeker);
  const { view, time } = process;
  const { mirror } = view;
  const { tracks, bySlot } = mirror;
  const { torus } = tracks;
  const x = pose(process, seeker, 'x');
  const y = pose(process, seeker, 'y');
  let nearest: MirroredActor | undefined;
  let least = radius * radius;
  const consider = (actor: MirroredActor, theirX: number, theirY: number): void => {
    const dx = shortest(torus, 0, theirX - x);
    const dy = shortest(torus, 1, theirY - y);
    const square = dx * dx + dy * dy;
    if (square > least || actor === seeker || (square === least && nearest && oldestFirst(actor, nearest) >= 0)) return;
    nearest = actor;
    least = square;
  };
  const measure = (actor: MirroredActor): void => {
    if (!view.touches(actor))
      consider(actor, tracks.unwrapped(actor.slot, 0, time), tracks.unwrapped(actor.slot, 1, time));
  };
  for (const actor of view.written())
    if (canSenseWritten(view, seeker, actor, tag))
      consider(actor, pose(process, actor, 'x'), pose(process, actor, 'y'));

  const groups = mirror.census.groups(seeker, tag);
  let budget = groups.reduce((sum, { size }) => sum + size, -FEW);
  // The index is asked for ever wider squares, until that has cost as much as measuring all with the tag would.
  for (let doubling = 0; doubling <= DOUBLINGS && budget > 0; doubling++) {
    const reach = Math.min(radius, FIRST_REACH << doubling);
    const slots = mirror.around(x - reach, y - reach, x + reach, y + reach);
    for (const slot of slots) if (canSense(seeker, bySlot[slot]!, tag)) measure(bySlot[slot]!);
    if (least <= reach * reach) return nearest && BigInt(nearest.id);
    budget -= slots.length * 4;
  }
  for (const group of groups) for (const actor of group) measure(actor);
  return nearest && BigInt(nearest.id);
}

function requireBoth(name: string, x: unknown, y: unknown): void {
  if ((x === undefined) !== (y === undefined))
    throw new Mistake(`${name}: give both x and y, or neither for the actor's own position`);
}

const valueOf = ({ view }: Process, field: MirroredField, cell: number): number =>
  view.cell(field.firstCell + cell) ?? field.values[cell];

function getField(process: Process, target: MirroredActor, name: string, x?: number, y?: number): number {
  const { mirror } = process.view;
  const field = mirror.model.field('getField', name);
  requireBoth('getField', x, y);
  x ??= pose(process, target, 'x');
  y ??= pose(process, target, 'y');
  const cell = cellAt(field, mirror.tracks.torus, x, y);
  return cell < 0 ? 0 : valueOf(process, field, cell);
}

function sumField(process: Process, _: MirroredActor, name: string): number {
  const field = process.view.mirror.model.field('sumField', name);
  const { values } = field;
  let sum = 0;
  if (process.view.hasCells) for (let cell = 0; cell < values.length; cell++) sum += valueOf(process, field, cell);
  else for (let cell = 0; cell < values.length; cell++) sum += values[cell];
  process.charge(Math.floor(values.length / CELLS_A_STEP));
  return sum;
}

/** Fills in the point, so that the main thread writes to the cell that the script has seen change. */
function writeCell(
  command: 'setField' | 'changeField',
  process: Process,
  target: MirroredActor,
  args: unknown[],
): void {
  const { mirror } = process.view;
  const field = mirror.model.field(command, args[0] as string);
  requireBoth(command, args[2], args[3]);
  const x = (args[2] ??= pose(process, target, 'x')) as number;
  const y = (args[3] ??= pose(process, target, 'y')) as number;
  const cell = cellAt(field, mirror.tracks.torus, x, y);
  if (cell < 0) {
    const size = `${field.columns * field.cellSize}, ${field.rows * field.cellSize}`;
    throw new Mistake(
      `${command}: ${x}, ${y} is outside the field "${args[0] as string}", which runs from 0, 0 up to ${size}`,
    );
  }
  const value = (args[1] as number) + (command === 'changeField' ? valueOf(process, field, cell) : 0);
  process.addWrite(process.ownView.writeCell(field.firstCell + cell, value));
}

export const modelReads = {
  countActors,
  findNearest,
  getField,
  sumField,
  getParameter: ({ view }: Process, _: MirroredActor, name: string): Value => view.mirror.model.parameter(name),
};

export const modelEffects = {
  setField: (process: Process, target: MirroredActor, args: unknown[]): void =>
    writeCell('setField', process, target, args),
  changeField: (process: Process, target: MirroredActor, args: unknown[]): void =>
    writeCell('changeField', process, target, args),
};
