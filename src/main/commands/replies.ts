import type { BatchReader } from '../../shared/protocol/batch.ts';
import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import type { Problem } from '../../shared/values/mistake.ts';
import { Report } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import { Action, type Verb } from '../actions/action.ts';
import { AHEAD, type Prefetcher } from '../actions/prefetch.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Entry, Process } from '../actors/actor-record.ts';

/** The numbers in the report of a command that has one number as its argument. */
const COMMAND_SIZE = 12;

export interface CommandSet {
  /** Both by the command's index. */
  readonly commands: readonly Command[];
  readonly verbs: readonly Verb[];
}

interface Destination {
  readonly round: number;
  admit(action: Action, process: Process, targetId: number, dueAt: number): boolean;
  enqueue(entry: Entry): void;
}

/** Reads the workers' replies into the queues, oldest first and a piece at a time. */
export class Replies {
  /** How many commands are still to be read. */
  commands = 0;
  /** The replies that have not been read to their end, and the round in which each came. */
  private readonly unread = new Fifo<readonly [BatchReader, number]>();

  constructor(
    private readonly lifecycle: ScriptLifecycle,
    private readonly prefetcher: Prefetcher,
    private readonly commandSet: CommandSet,
    private readonly queues: Destination,
  ) {}

  get pending(): boolean {
    return this.unread.length > 0;
  }

  receive(reports: BatchReader, commands: number): void {
    this.unread.push([reports, this.queues.round]);
    this.commands += commands;
  }

  readAll(): void {
    while (this.unread.length) this.read(false);
  }

  private prefetch(reader: BatchReader): void {
    const processes: Process[] = [];
    for (let at = 0; at < AHEAD * COMMAND_SIZE && reader.peek(at) === Report.command; at += COMMAND_SIZE) {
      const process = this.lifecycle.processes.guess(reader.peek(at + 1));
      if (process) processes.push(process);
    }
    this.prefetcher.beforeStarting(processes);
  }

  /** Reads one piece of the oldest reply. If `serving`, commands may begin as they are read. Returns how many did. */
  read(serving: boolean): number {
    let admitted = 0;
    const [reader, round] = this.unread.peek()!;
    // A crowd in step comes in the order in which it was made, and the processor then reads ahead by itself.
    if (reader.peek(1) + 1 !== reader.peek(COMMAND_SIZE + 1)) this.prefetch(reader);
    for (let left = AHEAD; left && !reader.done; left--) {
      const kind = reader.integer();
      const process = this.lifecycle.processes.get(reader.integer());
      const time = reader.number();
      if (kind >= Report.reply) {
        this.takeAside(kind, process, reader);
        continue;
      }
      const ticket = kind <= Report.sync ? reader.integer() : 0;
      let action: Action | undefined;
      let targetId = 0;
      let dueAt = NaN;
      if (kind === Report.command) {
        const command = this.commandSet.commands[reader.integer()];
        targetId = reader.integer();
        dueAt = reader.number();
        this.commands--;
        const file = reader.value<string>();
        const line = reader.integer();
        const count = reader.integer();
        const spare =
          process && this.commandSet.verbs[command.index].label && targetId === process.actorId
            ? process.takeSpare()
            : undefined;
        // oxlint-disable-next-line no-new-array -- A list that grows by `push` takes room for 17.
        const args = (spare?.args.length === count ? spare.args : new Array<Value>(count)) as Value[];
        for (let i = 0; i < count; i++) args[i] = reader.value();
        action =
          spare?.renew(ticket, time, command, args, file, line) ??
          (process && new Action(process, ticket, time, command, args, file, line));
      }
      // What follows from the same run could be a cancellation, which must find the command still queued.
      if (serving && action && reader.peek(1) !== process!.id && this.queues.admit(action, process!, targetId, dueAt)) {
        admitted++;
        continue;
      }
      const problem = kind === Report.fault ? reader.value<Problem>() : undefined;
      if (process)
        this.queues.enqueue({ kind, process, time, ticket, round, action, targetId, dueAt, problem, next: undefined });
    }
    // A listener of a command may have had the rest read meanwhile.
    if (reader.done && this.unread.peek()?.[0] === reader) this.unread.shift();
    return admitted;
  }

  private takeAside(kind: number, process: Process | undefined, reader: BatchReader): void {
    if (kind === Report.reply) this.lifecycle.queries.answer(reader.number(), reader.value<boolean>(), reader.value());
    else this.lifecycle.noteUse(process, reader.value<string>(), reader.value<string>());
  }
}
