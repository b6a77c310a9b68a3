import { inflateSync } from 'fflate';
import { ByteReader } from '../../shared/protocol/bytes.ts';
import type { ReplayOrder } from '../../shared/protocol/journal.ts';
import { Cut } from './entries.ts';

export const NO_MORE = -1;

/** Reads a journal one entry ahead, and inflates only the part that it has come to. */
export class JournalReader extends ByteReader {
  /** The kind of the next entry. */
  next = NO_MORE;
  /** If that is a cut: the jobs and steps that are still to come before it. */
  jobsLeft = 0;
  stepsLeft = 0;
  private part = 0;

  constructor(private readonly order: ReplayOrder) {
    super();
  }

  get isAtCut(): boolean {
    return this.next >= Cut.inTask && this.next <= Cut.fatal;
  }

  /** Call it once all of an entry has been read. */
  advance(): void {
    const { packed, tail } = this.order;
    for (; this.done && this.part <= packed.length; this.part++)
      this.open(this.part < packed.length ? inflateSync(packed[this.part]) : tail);
    this.next = this.done ? NO_MORE : this.byte();
    if (!this.isAtCut) return;
    this.jobsLeft = this.count();
    this.stepsLeft = this.value() as number;
  }
}
