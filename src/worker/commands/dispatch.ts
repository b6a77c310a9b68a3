import { builtIn, checkArguments, type Command } from '../../shared/commands.ts';
import { Mistake, type Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import { effects } from './effects.ts';
import type { MirroredActor } from '../world/mirror.ts';
import type { Process } from '../scheduler/process.ts';
import { requirePresent, senses } from './senses.ts';
import { tasks } from './tasks.ts';
import type { Wait } from '../engines/wait.ts';

type Answer = (process: Process, target: MirroredActor, ...args: never[]) => Value | Wait;
const answers: Record<string, Answer> = { ...senses, ...tasks };

/** The name by which a host's `commands` list allows a call. An assignment goes by its field. */
function permissionFor(command: Command, args: unknown[]): string {
  if (command === builtIn.$input || command === builtIn.$call) return 'component';
  return command === builtIn.$set ? String(args[0]) : command === builtIn.$setProp ? 'props' : command.name;
}

function checkPermission(process: Process, command: Command, target: MirroredActor, args: unknown[]): void {
  const { commands, directs } = process.launch;
  const name = permissionFor(command, args);
  if (commands && command !== builtIn.print && !commands.includes(name)) {
    const allowed = commands.length ? `allowed: ${commands.join(', ')}` : 'none is';
    throw new Mistake(`${command.name.startsWith('$set') ? `assigning ${name}` : name}: not allowed here (${allowed})`);
  }
  if (directs === false && target !== process.actor) {
    throw new Mistake(`${name}: this actor may not direct others, such as "${target.name}"`);
  }
}

/** Checks a script's call, and answers it here or queues it for the main thread. */
export function dispatch(
  process: Process,
  command: Command,
  target: MirroredActor,
  args: unknown[],
  place: Place,
): Value | Wait {
  // `other:send("hi")` and `other:control()` are about the handle that they are called on.
  if (command === builtIn.send && typeof args[0] === 'string' && target !== process.actor) {
    args.unshift(BigInt(target.id));
    target = process.actor;
  }
  checkArguments(command, args);
  if (command.kind === 'read' || command.kind === 'task')
    return answers[command.name](process, target, ...(args as never[]));
  if (command === builtIn.control && args[0] !== undefined) target = process.view.mirror.actor(Number(args[0]));

  if (process.launch.commands || process.launch.directs === false) checkPermission(process, command, target, args);
  const isAfterRemoval = target === process.actor && command.allowedAfterRemoval;
  if (!process.view.exists(target) && !isAfterRemoval) requirePresent(process, permissionFor(command, args), target);
  if (command.waits) {
    process.reserve();
    return process.wait(process.emit(command, target, args, place));
  }
  const result = effects[command.name]?.(process, target, args);
  process.emit(command, target, args, place);
  return result as Value;
}
