import { commandDocs } from './command-docs.ts';
import { builtInCommands, type Command } from './commands.ts';
import { getField } from './values/values.ts';

export interface Described extends Command {
  /** Such as `moveTo(x, y, seconds?, easing?)`. */
  readonly signature: string;
  readonly doc: string;
}

/** A host's command has no `doc`, unless it replaces a built-in one. */
export function describeCommand(command: Command): Described {
  const params = command.params.map(({ name, optional }) => (optional ? `${name}?` : name));
  const signature = `${command.name}(${[...params, ...(command.rest ? ['...'] : [])].join(', ')})`;
  return { ...command, signature, doc: getField(commandDocs, command.name) ?? '' };
}

/** The commands that scripts can name, for completion, typings and the reference. */
export const describedCommands: readonly Described[] = builtInCommands
  .filter(({ hidden }) => !hidden)
  .map(describeCommand);
