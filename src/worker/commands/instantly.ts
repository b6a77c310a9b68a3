// Within `instantly`, the worker works out where a move ends, so that the script need not wait to
// hear it. The main thread then carries out the same command in no time, and has the last word.
import { atOnceCode } from '../../shared/at-once.ts';
import type { Command } from '../../shared/commands.ts';
import { cosDegrees, headingOf, sinDegrees } from '../../shared/geometry/angles.ts';
import { arcFrom } from '../../shared/geometry/arc.ts';
import { defaultTileSize, SOLID } from '../../shared/geometry/level.ts';
import { areaOf } from '../../shared/geometry/sweep.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Wait } from '../engines/wait.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { fieldIndex } from '../world/view.ts';
import { writeField } from './effects.ts';

/** What a command costs in steps. With the cap lifted, this bounds how many the main thread gets in a tick. */
const COMMAND_STEPS = 10;

type Area = ReturnType<typeof areaOf>;

/** The parts of the pose that a command changes, and all the ground that it covers if a solid can stop it. */
interface Outcome {
  readonly x?: number;
  readonly y?: number;
  readonly heading?: number;
  readonly area?: Area;
}

function outcomeOf({ view, time }: Process, target: MirroredActor, name: string, args: unknown[]): Outcome {
  const heading = view.field(target, fieldIndex.heading, time) as number;
  const [a, b, c, d] = args as number[];
  if (name === 'turn') return { heading: heading + a };
  if (name === 'turnTo') return { heading: a };
  if (name === 'moveTo') return { x: a, y: b };
  if (name === 'curveTo') return { x: c, y: d };
  const x = view.field(target, fieldIndex.x, time) as number;
  const y = view.field(target, fieldIndex.y, time) as number;
  const { width, height } = target.traits;
  if (name === 'moveArc') {
    const arc = arcFrom(x, y, heading, a, b);
    const circle = { x: arc.centreX, y: arc.centreY, dx: 0, dy: 0, width: width + 2 * a, height: height + 2 * a };
    return { x: arc.x, y: arc.y, heading: heading + b, area: areaOf(circle) };
  }
  const isStep = name === 'step';
  const way = isStep ? headingOf(args[0] as string | undefined, heading) : heading;
  const dx = cosDegrees(way) * (isStep ? (view.level?.tileWidth ?? defaultTileSize) : a);
  const dy = sinDegrees(way) * (isStep ? (view.level?.tileHeight ?? defaultTileSize) : a);
  const area = areaOf({ x, y, dx, dy, width, height });
  return { x: x + dx, y: y + dy, heading: isStep && args[0] ? way : undefined, area };
}

/** Whether a solid tile or actor is in an area. It may say so of one that is only near. */
function mayHoldSolid({ view, time }: Process, target: MirroredActor, area: Area): boolean {
  const { level, mirror } = view;
  const [left, top, right, bottom] = area;
  const isSolid = (actor: MirroredActor): boolean => actor !== target && !!view.field(actor, fieldIndex.solid, time);
  if (view.touched().some(isSolid)) return true;
  if (mirror.hasSolids && mirror.around(...area).some((slot) => isSolid(mirror.bySlot[slot]!))) return true;
  if (!level) return false;
  const { torus } = mirror.tracks;
  if (torus && (left < 0 || top < 0 || right > torus.width || bottom > torus.height)) return true;
  const lastCol = Math.min(level.left + level.columns - 1, right / level.tileWidth);
  const lastRow = Math.min(level.top + level.rows - 1, bottom / level.tileHeight);
  for (let row = Math.max(level.top, Math.floor(top / level.tileHeight)); row <= lastRow; row++)
    for (let col = Math.max(level.left, Math.floor(left / level.tileWidth)); col <= lastCol; col++)
      if (view.tile(col, row) === SOLID) return true;
  return false;
}

/** Queues a `swift` command that is given within `instantly`. */
export function giveAtOnce(
  process: Process,
  command: Command,
  target: MirroredActor,
  args: unknown[],
  place: Place,
): Value | Wait {
  const { x, y, heading, area }: Outcome = command.waits ? outcomeOf(process, target, command.name, args) : {};
  const waits = !Number.isFinite((x ?? 0) + (y ?? 0)) || (!!area && mayHoldSolid(process, target, area));
  const form = { index: atOnceCode(command, waits), capability: command.capability };
  process.charge(COMMAND_STEPS);
  if (waits) {
    process.reserve();
    return process.wait(process.emit(form, target, args, place));
  }
  if (x !== undefined) writeField(process, target, fieldIndex.x, x);
  if (y !== undefined) writeField(process, target, fieldIndex.y, y);
  if (heading !== undefined) writeField(process, target, fieldIndex.heading, heading);
  process.emit(form, target, args, place);
  // It takes no room in the queue, since the cap does not hold it back.
  process.answered++;
  return area && true;
}
