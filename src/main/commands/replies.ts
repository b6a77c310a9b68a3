import { commandAt } from '../../shared/at-once.ts';
import type { Command } from '../../shared/commands.ts';
import { Fifo } from '../../shared/fifo.ts';
import { type BatchReader, byCode } from '../../shared/protocol/batch.ts';
import { Report } from '../../shared/protocol/messages.ts';
import type { Entry, Process } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { RouteAnswer } from '../../shared/protocol/routes.ts';
import type { Spares } from './spares.ts';

/** A piece of a reply is about this many reports. */
const PIECE = 64;

interface Unread {
  readonly reader: BatchReader;
  readonly round: number;
  /** How many edits of props the world had had when the exchange began. */
  readonly editsSeen: number;
}

/** Reads the workers' replies into the queues, oldest first and a piece at a time. */
export class Replies {
  /** How many commands are still to be read. */
  commands = 0;
  /** Numbers the exchanges. */
  round = 0;
  /** The inputs that scripts have heeded, as `Report.heeds` names them. */
  readonly heeded = new Set<string>();
  onRoute!: (process: Process | undefined, ticket: number, question: number, answer: RouteAnswer) => void;
  private readonly unread = new Fifo<Unread>();
  private readonly onReport;

  constructor(
    lifecycle: ScriptLifecycle,
    commands: readonly Command[],
    spares: Spares,
    enqueue: (entry: Entry) => void,
  ) {
    const { processes } = lifecycle;
    type Details<Each = Entry> = Each extends Entry ? Omit<Each, 'process' | 'time' | 'round' | 'next'> : never;
    /** A report of a process that has ended is dropped. */
    const take = (id: number, time: number, details: Details): void => {
      const process = processes.get(id);
      if (process) enqueue({ ...details, process, time, round: this.unread.peek()!.round, next: undefined });
    };
    this.onReport = byCode(Report, {
      command: (id, time, ticket, index, targetId, dueAt, file, line, ...args) => {
        this.commands--;
        const process = processes.get(id);
        if (!process) return;
        const { round, editsSeen } = this.unread.peek()!;
        const entry = spares.take(process, ticket, time, commandAt(commands, index), args, file, line, editsSeen);
        entry.round = round;
        entry.targetId = targetId;
        entry.dueAt = dueAt;
        enqueue(entry);
      },
      cancel: (id, time, ticket) => take(id, time, { kind: 'cancel', ticket }),
      sync: (id, time, ticket) => take(id, time, { kind: 'sync', ticket }),
      busy: (id, time, file, line) => take(id, time, { kind: 'busy', place: { file, line } }),
      done: (id, time) => take(id, time, { kind: 'done' }),
      fault: (id, time, problem) => take(id, time, { kind: 'fault', problem }),
      reply: (_, id, ok, value) => lifecycle.queries.answer(id, ok, value),
      heeds: (_, input) => void this.heeded.add(input),
      wrapped: (id, time, places) => {
        const record = processes.get(id)?.record;
        if (record) void lifecycle.awaited(lifecycle.advisor.wrapped(record, places, time));
      },
      route: (id, ...answer) => this.onRoute(processes.get(id), ...answer),
      uses: (id, file, from) => lifecycle.noteUse(processes.get(id), file, from),
    });
  }

  get pending(): boolean {
    return this.unread.length > 0;
  }

  receive(reader: BatchReader, commands: number, editsSeen: number): void {
    this.unread.push({ reader, round: this.round, editsSeen });
    this.commands += commands;
  }

  readAll(): void {
    while (this.unread.length) this.readPiece();
  }

  /** A piece ends between two processes, since a cancellation must find the command before it still queued. */
  readPiece(): void {
    const { reader } = this.unread.peek()!;
    for (let count = 0, last = NaN; !reader.done && (count < PIECE || reader.upcoming === last); count++) {
      last = reader.upcoming;
      reader.read(this.onReport);
    }
    if (reader.done) this.unread.shift();
  }
}
