import { outlineOf } from '../../shared/geometry/outline.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import type { PointerInput } from '../../shared/pointer.ts';
import type { Rectangle } from '../../shared/sheet.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { World } from '../world/world.ts';

/** Within a layer, triggers are drawn under other actors, and a box with nothing drawn in it covers neither. */
const depthOf = ({ traits }: ActorRecord): number => (traits.sprite === 'none' ? 0 : traits.trigger ? 1 : 2);

/** Where an actor's frame is drawn, if it has a sheet. */
type FrameOf = (record: ActorRecord) => { target: Rectangle; mirrored: boolean; angle: number } | undefined;

/** Whether a point, measured from an actor, is in its box or on a frame that reaches beyond that. */
function covers(record: ActorRecord, x: number, y: number, frameOf: FrameOf): boolean {
  const { traits } = record;
  const [width, height] = outlineOf(traits);
  if (width && Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2) return true;
  const frame = frameOf(record);
  if (!frame || frame.angle) return false;
  const { target, mirrored } = frame;
  const [across, down] = [(mirrored ? -x : x) / traits.scale - target.x, y / traits.scale - target.y];
  return across >= 0 && across <= target.width && down >= 0 && down <= target.height;
}

function topmostAt(
  { tracks }: World,
  records: Iterable<ActorRecord>,
  { x, y }: PointerInput,
  time: number,
  frameOf: FrameOf,
): ActorRecord | undefined {
  let top: ActorRecord | undefined;
  for (const record of records) {
    const { slot, traits } = record;
    if (record.offstage || !traits.visible || (traits.sprite === 'none' && !traits.width)) continue;
    if (!covers(record, x - tracks.position(slot, 0, time), y - tracks.position(slot, 1, time), frameOf)) continue;
    if (!top || (traits.layer - top.traits.layer || depthOf(record) - depthOf(top)) >= 0) top = record;
  }
  return top;
}

/** Moves the pointer, and raises its events. A click comes with the press, since what was aimed at may be moving. */
export function point(
  world: World,
  lifecycle: ScriptLifecycle,
  input: PointerInput,
  time: number,
  frameOf: FrameOf,
): void {
  checkKeys('pointer', input, ['kind', 'x', 'y']);
  const { kind, x, y } = input;
  if (!['down', 'move', 'up'].includes(kind))
    throw new Mistake(`pointer: kind must be "down", "move" or "up", got ${describe(kind)}`);
  check('pointer', 'x', 'number', x);
  check('pointer', 'y', 'number', y);
  world.setPointer({ x, y, down: kind === 'move' ? world.pointer.down : kind === 'down' });
  if (kind === 'move') return;
  lifecycle.broadcast(kind === 'down' ? 'pointerDown' : 'pointerUp', { x, y }, time);
  const clicked = kind === 'down' && topmostAt(world, lifecycle.records.values(), input, time, frameOf);
  if (clicked) lifecycle.send(clicked, 'click', { x, y }, time);
}
