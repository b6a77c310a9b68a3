import { messageOf } from '../../../shared/values/mistake.ts';
import { keysOf } from '../document/equality.ts';
import { newId, type Project } from '../document/project.ts';
import { WorkingCopy } from '../document/working-copy.ts';
import { type Keeper, type Trouble, type Unsaved, withOnlyFiles } from './keeper.ts';
import { Merger, type Unit } from './merger.ts';
import type { ProjectStore, StoredProject } from './stored-projects.ts';

const projectIn = ({ title, scene, ids }: StoredProject): Project => ({ title, scene, ids });

/**
 * Keeps a project in the browser's storage, which other tabs write to as well. A write names the
 * revision that it was merged with, and is refused if another tab has written since; it then merges again.
 */
export class BrowserKeeper implements Keeper {
  readonly key: string;
  readonly merger: Merger;
  readonly neighbours = [];
  troubles: readonly Trouble[] = [];
  /** The version that this tab last read or wrote. It has no revision until the project has been stored. */
  #latest: { project: Project; revision?: string };
  #writing: { revision: string; units: readonly Unit[] } | undefined;
  #mustWrite = false;
  #turn: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(
    private readonly projects: ProjectStore,
    readonly id: string,
    { base, project }: Unsaved,
  ) {
    this.key = `project:${id}`;
    this.merger = new Merger(new WorkingCopy(project), base);
    this.#latest = { project: base };
  }

  /** Resolves to undefined if there is no such project. `unsaved` holds the edits that were left over from it. */
  static async open(projects: ProjectStore, id: string, unsaved?: Unsaved): Promise<BrowserKeeper | undefined> {
    const stored = await projects.read(id).catch((error: unknown) => {
      if (!unsaved) throw error;
    });
    let start = unsaved ?? (stored ? { base: projectIn(stored), project: projectIn(stored) } : undefined);
    if (!start) return undefined;
    // The page was left during a write, and that write went through. It is no other tab's edit.
    if (stored && stored.revision === start.writing) {
      const paths = keysOf(start.base.scene.files, start.project.scene.files);
      start = { ...start, base: withOnlyFiles(projectIn(stored), paths) };
    }
    const keeper = new BrowserKeeper(projects, id, start);
    await keeper.sync();
    return keeper;
  }

  /** A project that is not stored yet is written once it has been edited, or with `evenIfUnchanged`. */
  sync(evenIfUnchanged = false): Promise<void> {
    this.#mustWrite ||= evenIfUnchanged;
    if (this.#isQueued) return this.#turn;
    this.#isQueued = true;
    return (this.#turn = this.#turn.then(async () => {
      this.#isQueued = false;
      try {
        while (!(await this.#exchange()));
        this.troubles = [];
      } catch (error) {
        const message = `This browser will not store your work (${messageOf(error)}). Export it before you leave.`;
        this.troubles = [{ message }];
      }
      this.#writing = undefined;
    }));
  }

  /** Whether storage holds every edit. */
  get isSaved(): boolean {
    return !this.merger.unsaved.length && !this.#mustWrite;
  }

  /** Of a project that has been stored, the files that were not edited are left out. */
  snapshot(): Unsaved {
    const { base, copy, unsaved } = this.merger;
    const writing = this.#writing?.revision;
    if (!this.#latest.revision) return { base, project: copy.project, writing };
    const edited = [...unsaved, ...(this.#writing?.units ?? [])];
    return { base: withOnlyFiles(base, edited), project: withOnlyFiles(copy.project, edited), writing };
  }

  /** Resolves to false if another tab wrote meanwhile. */
  async #exchange(): Promise<boolean> {
    const stored = await this.projects.read(this.id);
    if (stored && stored.revision !== this.#latest.revision)
      this.#latest = { project: projectIn(stored), revision: stored.revision };
    const { wanted, units } = this.merger.merge(this.#latest.project);
    if (units.length || (this.#mustWrite && !stored)) {
      const { revision } = (this.#writing = { revision: newId(), units });
      if (!(await this.projects.write(this.id, { ...wanted, saved: Date.now(), revision }, stored?.revision)))
        return false;
      this.merger.saved(wanted, units);
      this.#latest = { project: wanted, revision };
    }
    this.#mustWrite = false;
    return true;
  }
}
