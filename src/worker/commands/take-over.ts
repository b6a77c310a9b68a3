import { builtIn } from '../../shared/commands.ts';
import { Mistake, nowhere } from '../../shared/values/mistake.ts';
import type { Callback } from '../engines/engine.ts';
import { rootTask, Task, Wait } from '../engines/wait.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { endTask, offer, startOnce } from './tasks.ts';

/** The place of the function among the arguments, which each VM takes as `race` takes its winner's. */
const FUNCTION = 1;

/** Asks the main thread for the actors, runs `fn` once it has them, and gives them back however that ends. */
export function takeOver(process: Process, _: MirroredActor, actors: bigint[], fn: Callback): Wait {
  const { commands, directs } = process.launch;
  if (commands || directs === false) throw new Mistake('takeOver: a restricted actor may not take over others');
  process.reserve();
  const wait = new Wait(process.localId(), process.task);
  const child = new Task(process.task);
  const giveBack = (): void => void process.emit(builtIn.$giveBack, process.actor, [wait.id], nowhere);
  const id = offer(process, () => {
    endTask(process, child);
    if (process.ended) return;
    giveBack();
    process.wake(wait, FUNCTION);
  });
  const granted = new Wait(process.emit(builtIn.$takeOver, process.actor, [wait.id, actors], nowhere), child);
  granted.onCancel = () => process.realm.release(fn);
  granted.onResult = (value) => {
    if (value === true) return startOnce(process, child, fn, id);
    process.controls!.delete(id);
    process.realm.release(fn);
    process.task = process.takeWait(wait.id)!.task;
    process.surroundings.gate.resume(wait, true, value);
  };
  wait.onCancel = () => {
    process.controls!.delete(id);
    // The functions given to `onCancel` are set off meanwhile, and still have the actors until they first wait.
    if (!process.ended) process.later(rootTask, () => process.later(rootTask, giveBack));
  };
  process.addWait(granted);
  return process.addWait(wait);
}
