import { builtIn, builtInCommands, checkArguments, type Command, type CommandOfKind } from '../../shared/commands.ts';
import { Mistake, type Place } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Outcome } from '../engines/engine.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { effects } from './effects.ts';
import { giveAtOnce } from './instantly.ts';
import { measures } from './measures.ts';
import { modelReads } from './models.ts';
import { nearby } from './nearby.ts';
import { propReads } from './prop-commands.ts';
import { requirePresent, senses } from './senses.ts';
import { tasks } from './tasks.ts';
import { inputReads, noticeListener } from './input.ts';
import { takeOver } from './take-over.ts';
import { pathReads } from '../paths/routes.ts';

type Answer = (process: Process, target: MirroredActor, ...args: never[]) => Outcome;

const answers: Record<CommandOfKind<'read' | 'task'>, Answer> = {
  ...senses,
  nearby,
  ...measures,
  ...inputReads,
  ...modelReads,
  ...propReads,
  ...pathReads,
  ...tasks,
  takeOver,
};
const answerByIndex = builtInCommands.map(({ name }) => answers[name as keyof typeof answers]);
const effectByIndex = builtInCommands.map(({ name }) => effects[name as keyof typeof effects]);

/** The name by which a host's `commands` list allows a call. An assignment goes by its field. */
function permissionFor(command: Command, args: unknown[]): string {
  return command === builtIn.$set ? String(args[0]) : (command.permission ?? command.name);
}

function checkPermission(process: Process, command: Command, target: MirroredActor, args: unknown[]): void {
  if (command === builtIn.$warn) return;
  const { commands, directs } = process.launch;
  const name = permissionFor(command, args);
  if (commands && command !== builtIn.print && !commands.includes(name) && !commands.includes(command.name)) {
    const allowed = commands.length ? `allowed: ${commands.join(', ')}` : 'none is';
    const assigns = command === builtIn.$set || name === 'props';
    throw new Mistake(`${assigns ? `assigning ${name}` : name}: not allowed here (${allowed})`);
  }
  if (directs === false && target !== process.actor) {
    throw new Mistake(`${name}: this actor may not direct others, such as "${target.name}"`);
  }
}

/** What one of the host's reads gave when it was last sampled. */
function sampleOf({ samples }: MirroredActor, index: number): Value {
  const [value, failed] = samples?.get(index) ?? [];
  if (failed) throw new Mistake(value as string);
  return value;
}

/** Checks a script's call, and answers it here or queues it for the main thread. Every command takes this route. */
export function dispatch(
  process: Process,
  command: Command,
  handle: MirroredActor | undefined,
  args: unknown[],
  place: Place,
): Outcome {
  let target = handle ?? process.actor;
  // `actor:send("hi")` and `actor:control()` are about the handle that they are called on.
  if (command === builtIn.send && typeof args[0] === 'string' && handle) {
    args.unshift(BigInt(target.id));
    target = process.actor;
  }
  if (process.launch.forbids?.includes(command.name))
    throw new Mistake(`${command.name}: not allowed in this exercise`);
  if (!command.checksItself) checkArguments(command, args);
  const { kind, index } = command;
  if (kind === 'read')
    return index < answerByIndex.length
      ? answerByIndex[index](process, target, ...(args as never[]))
      : sampleOf(target, index);
  if (command === builtIn.on || command === builtIn.waitFor) noticeListener(process, args[0] as string, place);
  // It would get round an actor's speed.
  if (command === builtIn.instantly) checkPermission(process, command, target, args);
  if (kind === 'task') return answerByIndex[index](process, target, ...(args as never[]));
  if (command === builtIn.control && args[0] !== undefined) target = process.view.mirror.known(Number(args[0]));

  if (process.launch.commands || process.launch.directs === false) checkPermission(process, command, target, args);
  const needsActor = target !== process.actor || !command.allowedAfterRemoval;
  if (needsActor && !process.view.exists(target)) {
    if (command.falseIfRemoved) return false;
    requirePresent(process, command.hidden ? permissionFor(command, args) : command.name, target);
  }
  if (process.task.atOnce && command.swift) {
    effectByIndex[index]?.(process, target, args);
    return giveAtOnce(process, command, target, args, place);
  }
  if (command.waits) {
    process.reserve();
    return process.wait(process.emit(command, target, args, place));
  }
  const result = effectByIndex[index]?.(process, target, args);
  process.emit(command, target, args, place);
  return result as Value;
}
