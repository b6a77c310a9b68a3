import type { Command } from '../../shared/commands.ts';
import type { Value } from '../../shared/values/values.ts';
import { CommandEntry, type Process } from '../actors/actor-record.ts';

/**
 * Actions that have ended, kept to be the next commands.
 *
 * A move lasts long enough to be copied by the collector, and so do a whole tick's commands in lockstep. Without this,
 * a page of 100,000 patrols drops a tenth of its frames, and their p99 is 1.15 times as long.
 */
export class Spares {
  /** By how many arguments their commands take. */
  private lists: (CommandEntry[] | undefined)[] = [];

  /** Nothing else may hold the action. */
  keep(action: CommandEntry): void {
    action.caller = action.target = undefined!;
    (this.lists[action.command.params.length] ??= []).push(action);
  }

  take(
    process: Process,
    ticket: number,
    time: number,
    command: Command,
    args: Value[],
    file: string,
    line: number,
    editsSeen: number,
  ): CommandEntry {
    const action = this.lists[command.params.length]?.pop();
    // V8 stores the numbers of a mapped list in place, and those of the original each in a box.
    if (action?.args.length !== args.length)
      return new CommandEntry(
        process,
        ticket,
        time,
        command,
        args.map((arg) => arg),
        file,
        line,
        editsSeen,
      );
    action.state = 'queued';
    action.end = action.due = Infinity;
    action.result = action.memo = action.pause = undefined;
    action.sequence = 0;
    action.caller = process;
    action.ticket = ticket;
    action.time = time;
    action.command = command;
    action.line = line;
    action.editsSeen = editsSeen;
    // An old action is given nothing new to hold, and each batch brings a new copy of a file's name.
    if (action.file !== file) action.file = file;
    for (let i = 0; i < args.length; i++) (action.args as Value[])[i] = args[i];
    return action;
  }

  clear(): void {
    this.lists = [];
  }
}
