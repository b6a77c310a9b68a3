import type { StoredJournal } from './stored-journal.ts';

/** Deflating pays if it leaves no more than this share. */
const MOST_LEFT = 0.5;
/** When it has not paid, this many parts are kept as they are before it is tried again. */
const PAUSE = 64;

/** What came of the latest part that was deflated: it paid, or this many parts are still to be spared. */
type Verdict = 'pending' | 'pays' | number;

/**
 * Decides which full tails are deflated. What a flock learns does not fold, and trying takes as long as all the rest
 * of its tick. So the journals of one script go by what came of the latest of them.
 */
export class Folding {
  private readonly verdicts = new WeakMap<object, Verdict>();

  /** `change` makes a change to a journal's size, unless the journal has gone. */
  constructor(private readonly change: (journal: StoredJournal, make: () => void) => void) {}

  /** False if the latest part of this kind of journal did not fold. */
  mayPay(kind: object): boolean {
    return typeof this.verdicts.get(kind) !== 'number';
  }

  /** Takes a journal that is due to be packed. `kind` stands for its script, or for its shared realm. */
  async pack(journal: StoredJournal, kind: object): Promise<void> {
    const verdict = this.verdicts.get(kind);
    if (verdict === 'pending') return;
    if (typeof verdict === 'number' && verdict > 0) {
      this.verdicts.set(kind, verdict - 1);
      return this.change(journal, () => journal.keepUnfolded());
    }
    if (verdict !== 'pays') this.verdicts.set(kind, 'pending');
    const packed = await journal.packAside();
    this.verdicts.set(kind, packed.share > MOST_LEFT ? PAUSE : 'pays');
    this.change(journal, () => packed.store());
  }
}
