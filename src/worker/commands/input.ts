import { eventMeantBy } from '../../shared/built-in-events.ts';
import { builtIn } from '../../shared/commands.ts';
import { keyName } from '../../shared/keys.ts';
import { Report } from '../../shared/protocol/messages.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';

/** A script may make up names without end, and a worker remembers this many of each kind. */
const MOST_NAMES = 256;

const INPUT_OF_EVENT = new Map([
  ['key', 'keys'],
  ['keyUp', 'keys'],
  ['stagecue:key', 'keys'],
  ['click', 'pointer'],
  ['pointerDown', 'pointer'],
  ['pointerUp', 'pointer'],
]);

/** Tells the main thread, once, that scripts heed `pointer`, `keys` or one key such as `key w`. Pages show controls by it. */
function heed({ id, surroundings: { heeded, reports } }: Process, input: string): void {
  if (heeded.has(input) || heeded.size > MOST_NAMES) return;
  heeded.add(input);
  reports.write(Report.heeds, id, input);
}

/** Call it before the process listens. */
export function noticeListener(process: Process, event: string, place: Place): void {
  if (process.listeners?.byEvent.has(event)) return;
  const input = INPUT_OF_EVENT.get(event);
  if (input) return heed(process, input);
  const { eventsMeant } = process.surroundings;
  const meant = eventsMeant.get(event) ?? eventMeantBy(event) ?? '';
  if (eventsMeant.size < MOST_NAMES) eventsMeant.set(event, meant);
  if (meant) process.emit(builtIn.$nearMiss, process.actor, [event, meant], place);
}

export const inputReads = {
  isDown(process: Process, _: MirroredActor, key: string): Value {
    const name = keyName(key);
    heed(process, `key ${name}`);
    return process.view.mirror.keys.has(name);
  },
  getPointer(process: Process): Value {
    heed(process, 'pointer');
    return { ...process.view.mirror.pointer };
  },
};
