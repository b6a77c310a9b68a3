import { inflateSync } from 'fflate';
import { ByteReader } from '../../shared/protocol/bytes.ts';
import type { JournalPart, ReplayOrder } from '../../shared/protocol/journal.ts';
import { CALL_KINDS, COMMON, Cut, FIRST_COMMON, Learned } from './entries.ts';

export const NO_MORE = -1;

const bytesOf = (part: JournalPart): Uint8Array => ('raw' in part ? part.raw : inflateSync(part));

/** Reads a journal one entry ahead, and inflates only the part that it has come to. */
export class JournalReader extends ByteReader {
  /** The kind of the next entry. */
  next = NO_MORE;
  /** If that is a cut: the jobs and steps that are still to come before it. */
  jobsLeft = 0;
  stepsLeft = 0;
  private part = 0;
  private common: string | undefined = undefined;

  constructor(private readonly order: ReplayOrder) {
    super();
  }

  get isAtCut(): boolean {
    return this.next >= Cut.inTask && this.next <= Cut.fatal;
  }

  /** Reads the name of the command, if the next entry is a call. */
  command(): string {
    return this.common ?? this.text();
  }

  /** Call it once all of an entry has been read. */
  advance(): void {
    const { packed, tail } = this.order;
    for (; this.done && this.part <= packed.length; this.part++)
      this.open(this.part < packed.length ? bytesOf(packed[this.part]) : tail);
    this.next = this.done ? NO_MORE : this.byte();
    this.common = COMMON[Math.floor((this.next - FIRST_COMMON) / CALL_KINDS)];
    if (this.common) this.next = Learned.rerun + ((this.next - FIRST_COMMON) % CALL_KINDS);
    if (!this.isAtCut) return;
    this.jobsLeft = this.count();
    this.stepsLeft = this.value() as number;
  }
}
