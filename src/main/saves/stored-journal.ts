import { deflateSync } from 'fflate';
import type { Language } from '../../shared/actor-spec.ts';
import type { JournalPart } from '../../shared/protocol/journal.ts';

/** The tail is deflated when it is this long. */
const PART_BYTES = 2 ** 16;
const LEAST_PART_BYTES = 256;
/** A replay takes time however well its journal folds. So this many bytes as written, or steps, count as one byte. */
const MOST_FOLDING = 100;
const STEPS_A_BYTE = 250;

/** Which realm a shared journal is of. The components' realm has no name. */
export interface SharedRealm {
  readonly language: Language;
  readonly name: string | undefined;
}

/** A journal as a save holds it. */
export interface SavedJournal {
  readonly id: number;
  readonly realm: SharedRealm | undefined;
  /** It has passed its limit, and holds nothing. */
  readonly dropped: boolean;
  readonly packed: readonly JournalPart[];
  readonly tail: Uint8Array;
  /** The bytes that have been written to it, and the steps that its scripts have computed. */
  readonly written: number;
  readonly steps: number;
}

const sizeOf = (part: JournalPart): number => ('raw' in part ? part.raw : part).length;

interface Packed {
  /** How much is left of what was deflated, from 0 to about 1. */
  readonly share: number;
  /** Puts it in place of the tail. */
  store(): void;
}

/** One realm's journal on the main thread, which never looks inside it. */
export class StoredJournal {
  dropped = false;
  /** How often it has been moved to a new worker since it last grew. */
  rescues = 0;
  private packed: JournalPart[] = [];
  private packedBytes = 0;
  private tail = new Uint8Array(64);
  private length = 0;
  private written = 0;
  private steps = 0;
  /** The tail as it was when it was last handed over to be deflated, until that is done or of no use. */
  private packing: Uint8Array | undefined;

  constructor(
    readonly id: number,
    readonly realm: SharedRealm | undefined,
  ) {}

  static from({ id, realm, dropped, packed, tail, written, steps }: SavedJournal): StoredJournal {
    const journal = new StoredJournal(id, realm);
    const packedBytes = packed.reduce((sum, part) => sum + sizeOf(part), 0);
    return Object.assign(journal, {
      dropped,
      packed: [...packed],
      packedBytes,
      tail,
      length: tail.length,
      written,
      steps,
    });
  }

  /** The memory that it takes. */
  get bytes(): number {
    return this.packedBytes + this.length;
  }

  /** What counts toward `limits.journal`. */
  get size(): number {
    return Math.max(this.bytes, this.written / MOST_FOLDING) + this.steps / STEPS_A_BYTE;
  }

  get saved(): SavedJournal {
    const { id, realm, dropped, written, steps } = this;
    return { id, realm, dropped, packed: [...this.packed], tail: this.tail.slice(0, this.length), written, steps };
  }

  append(log: Uint8Array, start: number, end: number, steps: number): void {
    const length = this.length + end - start;
    if (length > this.tail.length) {
      const grown = new Uint8Array(Math.min(length * 4, length + PART_BYTES));
      grown.set(this.tail);
      this.tail = grown;
    }
    const { tail } = this;
    // Making a view takes longer than copying a few bytes.
    if (end - start > 96) tail.set(log.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end;) tail[to++] = log[from++];
    this.length = length;
    this.written += end - start;
    this.steps += steps;
    this.rescues = 0;
  }

  get isDueToPack(): boolean {
    return this.length >= PART_BYTES && !this.packing;
  }

  /** Deflates the tail off the main thread, since a crowd's journals all fill in one frame. */
  async packAside(): Promise<Packed> {
    const raw = (this.packing = this.tail.slice(0, this.length));
    const deflated = new Response(raw).body!.pipeThrough(new CompressionStream('deflate-raw'));
    const part = new Uint8Array(await new Response(deflated).arrayBuffer());
    return {
      share: part.length / raw.length,
      store: () => void (this.packing === raw && this.replace(raw.length, part)),
    };
  }

  /** Makes a part of the tail as it is. */
  keepUnfolded(): void {
    this.replace(this.length, { raw: this.tail.slice(0, this.length) });
  }

  /** Deflates the tail at once. */
  pack(): void {
    if (this.length >= LEAST_PART_BYTES)
      this.replace(this.length, deflateSync(this.tail.subarray(0, this.length), { level: 4 }));
  }

  drop(): void {
    this.dropped = true;
    this.packed = [];
    this.tail = new Uint8Array();
    this.packing = undefined;
    this.packedBytes = this.length = 0;
  }

  /** Puts a deflated part in place of this many bytes at the start of the tail. */
  private replace(count: number, part: JournalPart): void {
    this.packed.push(part);
    this.packedBytes += sizeOf(part);
    // A journal that has filled its tail is likely to again.
    if (count < PART_BYTES) this.tail = this.tail.slice(count, this.length);
    else this.tail.copyWithin(0, count, this.length);
    this.length -= count;
    this.packing = undefined;
  }
}
