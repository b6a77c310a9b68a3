import { messageOf } from '../../../shared/values/mistake.ts';
import { recogniseActors } from '../document/match-items.ts';
import { newId, type Project } from '../document/project.ts';
import { WorkingCopy } from '../document/working-copy.ts';
import type { Keeper, Trouble, Unsaved } from './keeper.ts';
import { Merger } from './merger.ts';
import type { StoredProject, StoredProjects } from './stored-projects.ts';

const MOST_REVISIONS = 30;

const lineageOf = ({ lineage, saved }: StoredProject): readonly string[] => lineage ?? [`at ${saved}`];

/**
 * Keeps a project in the browser's storage, which other tabs write to as well.
 *
 * Storage has no locks, and a tab hears of another's write a moment late, so it may write over one
 * unseen. Each revision therefore names those before it. A tab whose own is not among them merges again
 * from the last that both knew.
 */
export class BrowserKeeper implements Keeper {
  readonly key: string;
  readonly merger: Merger;
  readonly neighbours = [];
  troubles: readonly Trouble[] = [];
  /** The revisions that this tab has read or written, the latest last. */
  readonly #revisions = new Map<string, Project>();
  #latest: Project;

  constructor(
    private readonly projects: StoredProjects,
    readonly id: string,
    { base, project }: Unsaved,
  ) {
    this.key = `project:${id}`;
    this.merger = new Merger(new WorkingCopy(project), base);
    this.#latest = base;
  }

  /** A project that is not stored yet is written once it has been edited, or with `evenIfUnchanged`. */
  sync(evenIfUnchanged = false): void {
    try {
      const stored = this.projects.read(this.id);
      if (stored) this.#notice(stored);
      const { wanted, units } = this.merger.merge(this.#latest);
      if (units.length || (evenIfUnchanged && !stored)) {
        const lineage = [newId(), ...(stored ? lineageOf(stored) : [])].slice(0, MOST_REVISIONS);
        this.projects.write(this.id, { ...wanted, saved: Date.now(), lineage });
        this.merger.saved(wanted, units);
        this.#remember(lineage[0], wanted);
      }
      this.troubles = [];
    } catch (error) {
      const message = `This browser will not store your work (${messageOf(error)}). Export it before you leave.`;
      this.troubles = [{ message }];
    }
  }

  snapshot(): Unsaved {
    return { base: this.merger.base, project: this.merger.copy.project };
  }

  #notice(stored: StoredProject): void {
    const { title, scene, ids } = stored;
    const lineage = lineageOf(stored);
    const [revision] = lineage;
    const own = [...this.#revisions.keys()].at(-1);
    if (revision === own) return;
    const shared = lineage.find((each) => this.#revisions.has(each));
    if (shared !== undefined && shared !== own) this.merger.rewind(this.#revisions.get(shared)!);
    const { actors = [] } = scene;
    const known = ids?.length === actors.length ? ids : recogniseActors(actors, this.#latest, this.merger.copy.project);
    this.#remember(revision, { title, scene, ids: known });
  }

  #remember(revision: string, project: Project): void {
    this.#revisions.delete(revision);
    this.#revisions.set(revision, (this.#latest = project));
    if (this.#revisions.size > MOST_REVISIONS) this.#revisions.delete(this.#revisions.keys().next().value!);
  }
}
