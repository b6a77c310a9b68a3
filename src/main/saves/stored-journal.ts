import { deflateSync } from 'fflate';
import type { Language } from '../../shared/actor-spec.ts';
import type { JournalPart } from '../../shared/protocol/journal.ts';

/** The tail is deflated when it is this long. */
const PART_BYTES = 2 ** 16;
const LEAST_PART_BYTES = 256;
const NO_BYTES = new Uint8Array();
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

function joined(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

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
  /** The tail is these chunks, and then the first `used` bytes of `room`. It grows with nothing copied. */
  private chunks: Uint8Array[] = [];
  private room = NO_BYTES;
  private used = 0;
  /** The bytes of the whole tail. */
  private length = 0;
  private written = 0;
  private steps = 0;
  /** The chunks that were last handed over to be deflated, until that is done or of no use. */
  private packing: readonly Uint8Array[] | undefined = undefined;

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
      chunks: [tail],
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
    const tail = joined([...this.chunks, this.room.subarray(0, this.used)]);
    return { id, realm, dropped, packed: [...this.packed], tail, written, steps };
  }

  append(log: Uint8Array, start: number, end: number, steps: number): void {
    const size = end - start;
    if (this.used + size > this.room.length) {
      this.seal();
      this.room = new Uint8Array(Math.max(size, Math.min((this.written + size) * 2, PART_BYTES)));
    }
    const { room } = this;
    // Making a view takes longer than copying a few bytes.
    if (size > 96) room.set(log.subarray(start, end), this.used);
    else for (let from = start, to = this.used; from < end;) room[to++] = log[from++];
    this.used += size;
    this.length += size;
    this.written += size;
    this.steps += steps;
    this.rescues = 0;
  }

  get isDueToPack(): boolean {
    return this.length >= PART_BYTES && !this.packing;
  }

  /** Deflates the tail off the main thread, since a crowd's journals all fill in one frame. */
  async packAside(): Promise<Packed> {
    const chunks = (this.packing = this.seal());
    const raw = joined(chunks);
    const deflated = new Response(raw).body!.pipeThrough(new CompressionStream('deflate-raw'));
    const part = new Uint8Array(await new Response(deflated).arrayBuffer());
    return {
      share: part.length / raw.length,
      store: () => void (this.packing === chunks && this.replace(chunks.length, part)),
    };
  }

  /** Makes parts of the tail as it is. */
  keepUnfolded(): void {
    for (const raw of this.seal()) this.replace(1, { raw });
  }

  /** Deflates the tail at once, and gives back its room. */
  pack(): void {
    if (this.length < LEAST_PART_BYTES) return;
    const chunks = this.seal();
    this.replace(chunks.length, deflateSync(joined(chunks), { level: 4 }));
    this.room = NO_BYTES;
  }

  drop(): void {
    this.dropped = true;
    this.packed = [];
    this.chunks = [];
    this.room = NO_BYTES;
    this.packing = undefined;
    this.packedBytes = this.length = this.used = 0;
  }

  /** Makes a chunk of what `room` holds, and returns the chunks of the whole tail. */
  private seal(): Uint8Array[] {
    const { room, used } = this;
    if (used) {
      this.chunks.push(room.subarray(0, used));
      this.room = room.subarray(used);
      this.used = 0;
    }
    return [...this.chunks];
  }

  /** Puts a part in place of this many chunks at the start of the tail. */
  private replace(count: number, part: JournalPart): void {
    this.packed.push(part);
    this.packedBytes += sizeOf(part);
    for (const { length } of this.chunks.splice(0, count)) this.length -= length;
    this.packing = undefined;
  }
}
