import { builtInCommands, type Command } from './commands.ts';

export interface Described extends Command {
  /** Such as `moveTo(x, y, seconds?, easing?)`. */
  readonly signature: string;
  readonly doc: string;
}

/** A host's command has an empty `doc`. */
export function describeCommand(command: Command): Described {
  const params = command.params.map(({ name, optional }) => (optional ? `${name}?` : name));
  const signature = `${command.name}(${[...params, ...(command.rest ? ['...'] : [])].join(', ')})`;
  return { ...command, signature, doc: command.doc ?? '' };
}

/** The commands that scripts can name, for completion, typings and the reference. */
export const describedCommands: readonly Described[] = builtInCommands
  .filter(({ hidden }) => !hidden)
  .map(describeCommand);
