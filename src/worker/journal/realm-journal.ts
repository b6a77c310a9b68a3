import type { ByteReader, ByteWriter } from '../../shared/protocol/bytes.ts';
import type { Process } from '../scheduler/process.ts';

/** A time is the one before plus one of this many recent differences, plus a new one, or itself. */
const RECENT = 6;
const [NEW_DIFFERENCE, ABSOLUTE] = [RECENT, RECENT + 1];

/** A module as a realm knows it. */
export interface KnownModule {
  readonly digest: number;
  /** The key that the realm was given, which is the same on every worker. */
  readonly key: string;
  /** The library's key for that version, if it has it. */
  libraryKey: string | undefined;
}

/** A worker's end of one realm's journal: what later entries refer back to. Writing and replaying leave it the same. */
export class RealmJournal {
  names = new Map<string, number>();
  /** The process that entries are about. */
  process = 0;
  /** The digests of the texts that it holds. */
  texts: Set<number> | undefined = undefined;
  /** By file. */
  modules: Map<string, KnownModule> | undefined = undefined;
  moduleVersions = 0;
  /** It has passed its limit or been closed, and nothing more is written. */
  dropped = false;
  /** Any of the realm's processes, for its view. */
  member: Process | undefined = undefined;
  private time = 0;
  private readonly differences = Array<number>(RECENT).fill(0);
  private oldest = 0;

  constructor(
    readonly id: number,
    public shared: boolean,
  ) {}

  /** Written so, the times of a loop repeat, and deflating folds them. */
  writeTime(writer: ByteWriter, time: number): void {
    const difference = time - this.time;
    const isExact = this.time + difference === time;
    let recent = 0;
    while (recent < RECENT && this.differences[recent] !== difference) recent++;
    writer.byte(isExact ? recent : ABSOLUTE);
    if (!isExact) writer.float(time);
    else if (recent === NEW_DIFFERENCE) writer.float(this.remember(difference));
    this.time = time;
  }

  readTime(reader: ByteReader): number {
    const form = reader.byte();
    if (form === ABSOLUTE) return (this.time = reader.float());
    return (this.time += form === NEW_DIFFERENCE ? this.remember(reader.float()) : this.differences[form]);
  }

  /** Notes a new version of a module. */
  addModule(file: string, digest: number, libraryKey: string | undefined): KnownModule {
    const module = { digest, key: `${++this.moduleVersions} ${file}`, libraryKey };
    (this.modules ??= new Map()).set(file, module);
    return module;
  }

  private remember(difference: number): number {
    return (this.differences[this.oldest++ % RECENT] = difference);
  }
}
