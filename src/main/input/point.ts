import { outlineOf } from '../../shared/geometry/outline.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import type { PointerInput } from '../../shared/pointer.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { World } from '../world/world.ts';

/** Within a layer, triggers are drawn under other actors, and a box with nothing drawn in it covers neither. */
const depthOf = ({ traits }: ActorRecord): number => (traits.sprite === 'none' ? 0 : traits.trigger ? 1 : 2);

function topmostAt(
  world: World,
  records: Iterable<ActorRecord>,
  x: number,
  y: number,
  time: number,
): ActorRecord | undefined {
  let top: ActorRecord | undefined;
  for (const record of records) {
    const { slot, traits } = record;
    if (record.offstage || !traits.visible || (traits.sprite === 'none' && !traits.width)) continue;
    const [width, height] = outlineOf(traits);
    if (!width || Math.abs(world.tracks.position(slot, 0, time) - x) > width / 2) continue;
    if (Math.abs(world.tracks.position(slot, 1, time) - y) > height / 2) continue;
    if (!top || (traits.layer - top.traits.layer || depthOf(record) - depthOf(top)) >= 0) top = record;
  }
  return top;
}

/** Moves the pointer, and raises its events. A click comes with the press, since what was aimed at may be moving. */
export function point(world: World, lifecycle: ScriptLifecycle, input: PointerInput, time: number): void {
  checkKeys('pointer', input, ['kind', 'x', 'y']);
  const { kind, x, y } = input;
  if (!['down', 'move', 'up'].includes(kind))
    throw new Mistake(`pointer: kind must be "down", "move" or "up", got ${describe(kind)}`);
  check('pointer', 'x', 'number', x);
  check('pointer', 'y', 'number', y);
  world.setPointer({ x, y, down: kind === 'move' ? world.pointer.down : kind === 'down' });
  if (kind === 'move') return;
  lifecycle.broadcast(kind === 'down' ? 'pointerDown' : 'pointerUp', { x, y }, time);
  const clicked = kind === 'down' && topmostAt(world, lifecycle.records.values(), x, y, time);
  if (clicked) lifecycle.send(clicked, 'click', { x, y }, time);
}
