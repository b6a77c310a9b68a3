import type { Source } from '../../shared/protocol/messages.ts';
import type { Module, Program } from '../engines/engine.ts';
import type { Library } from '../scheduler/library.ts';
import { SourceError } from '../scheduler/lent.ts';
import { digestOf, type RecordedSource } from './entries.ts';
import type { RealmJournal } from './realm-journal.ts';

/** Finds the scripts and modules that a journal names. A shared realm gets them as they were; any other, only if they still are. */
export class ReplayedFiles {
  /** The texts that the journal holds, by digest. */
  private readonly old = new Map<number, Source>();
  private readonly programs = new Map<string, Program>();

  constructor(
    private readonly library: Library,
    private readonly journal: RealmJournal,
  ) {}

  /** Returns the id of the source, or nothing if it is not to be had. `present` is the file as it is now. */
  sourceOf([name, digest, text, typed = false]: RecordedSource, present: Source | undefined): number | undefined {
    if (text !== undefined) {
      this.old.set(digest, { id: -digest, name, text, typed });
      (this.journal.texts ??= new Set()).add(digest);
    }
    const source = present?.id && digestOf(present) === digest ? present : this.old.get(digest);
    if (source) this.library.add(source);
    return source?.id;
  }

  /** Takes a module's new version, or the name of one that the realm has had. */
  module(recorded: RecordedSource | string): Module | undefined {
    if (typeof recorded === 'string')
      return { file: recorded, key: this.journal.modules!.get(recorded)!.key, program: this.programs.get(recorded)! };
    const [file, digest] = recorded;
    const id = this.sourceOf(recorded, undefined);
    const present = this.library.moduleSource(file);
    const module = present && digestOf(present) === digest ? this.library.moduleOf(present) : undefined;
    const program = module?.program ?? (id === undefined ? undefined : this.library.script(id));
    if (!program || program instanceof SourceError) return undefined;
    this.programs.set(file, program);
    return { file, key: this.journal.addModule(file, digest, module?.key).key, program };
  }

  /** The modules whose last version in the realm is not the present one. */
  get changedModules(): string[] {
    return [...(this.journal.modules ?? [])].filter(([, { libraryKey }]) => !libraryKey).map(([file]) => file);
  }
}
