import type { BatchReader } from '../../shared/protocol/batch.ts';
import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import type { Problem } from '../../shared/values/mistake.ts';
import { Report } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import { Action, type Verb } from '../actions/action.ts';
import { AHEAD, type Prefetcher } from '../actions/prefetch.ts';
import type { Cast } from '../actors/script-lifecycle.ts';
import type { Entry, Run } from '../actors/actor-record.ts';

/** The numbers in the report of a command that has one number as its argument. */
const COMMAND_SIZE = 12;

export interface Repertoire {
  /** Both by the command's index. */
  readonly commands: readonly Command[];
  readonly verbs: readonly Verb[];
}

interface Destination {
  readonly round: number;
  admit(action: Action, run: Run, targetId: number, dueAt: number): boolean;
  enqueue(entry: Entry): void;
}

/** Reads the workers' replies into the queues, oldest first and a piece at a time. */
export class Replies {
  /** How many commands are still to be read. */
  commands = 0;
  /** The replies that have not been read to their end, and the round in which each came. */
  private readonly unread = new Fifo<readonly [BatchReader, number]>();

  constructor(
    private readonly cast: Cast,
    private readonly prefetcher: Prefetcher,
    private readonly repertoire: Repertoire,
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
    const runs: Run[] = [];
    for (let at = 0; at < AHEAD * COMMAND_SIZE && reader.peek(at) === Report.command; at += COMMAND_SIZE) {
      const run = this.cast.runs.guess(reader.peek(at + 1));
      if (run) runs.push(run);
    }
    this.prefetcher.beforeStarting(runs);
  }

  /** Reads one piece of the oldest reply. If `serving`, commands may begin as they are read. Returns how many did. */
  read(serving: boolean): number {
    let admitted = 0;
    const [reader, round] = this.unread.peek()!;
    // A crowd in step comes in the order in which it was made, and the processor then reads ahead by itself.
    if (reader.peek(1) + 1 !== reader.peek(COMMAND_SIZE + 1)) this.prefetch(reader);
    for (let left = AHEAD; left && !reader.done; left--) {
      const kind = reader.integer();
      const run = this.cast.runs.get(reader.integer());
      const time = reader.number();
      if (kind >= Report.reply) {
        this.takeAside(kind, run, reader);
        continue;
      }
      const ticket = kind <= Report.sync ? reader.integer() : 0;
      let action: Action | undefined;
      let targetId = 0;
      let dueAt = NaN;
      if (kind === Report.command) {
        const command = this.repertoire.commands[reader.integer()];
        targetId = reader.integer();
        dueAt = reader.number();
        this.commands--;
        const file = reader.value<string>();
        const line = reader.integer();
        const count = reader.integer();
        const spare =
          run && this.repertoire.verbs[command.index].label && targetId === run.actorId ? run.takeSpare() : undefined;
        // oxlint-disable-next-line no-new-array -- A list that grows by `push` takes room for 17.
        const args = (spare?.args.length === count ? spare.args : new Array<Value>(count)) as Value[];
        for (let i = 0; i < count; i++) args[i] = reader.value();
        action =
          spare?.renew(ticket, time, command, args, file, line) ??
          (run && new Action(run, ticket, time, command, args, file, line));
      }
      // What follows from the same run could be a cancellation, which must find the command still queued.
      if (serving && action && reader.peek(1) !== run!.id && this.queues.admit(action, run!, targetId, dueAt)) {
        admitted++;
        continue;
      }
      const problem = kind === Report.fault ? reader.value<Problem>() : undefined;
      if (run)
        this.queues.enqueue({ kind, run, time, ticket, round, action, targetId, dueAt, problem, next: undefined });
    }
    // A listener of a command may have had the rest read meanwhile.
    if (reader.done && this.unread.peek()?.[0] === reader) this.unread.shift();
    return admitted;
  }

  private takeAside(kind: number, run: Run | undefined, reader: BatchReader): void {
    if (kind === Report.reply) this.cast.queries.answer(reader.number(), reader.value<boolean>(), reader.value());
    else this.cast.noteUse(run, reader.value<string>(), reader.value<string>());
  }
}
