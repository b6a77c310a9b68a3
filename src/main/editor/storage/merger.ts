import { applyChange, type Change, changeBetween, type Clash } from '../document/change.ts';
import { fileOf } from '../document/parts.ts';
import type { Project } from '../document/project.ts';
import type { WorkingCopy } from '../document/working-copy.ts';
import { getField, setField } from '../../../shared/values/values.ts';

/** A file by its path, or the scene and title as undefined. Conflicts are held and decided by these. */
export type Unit = string | undefined;

export interface Conflict {
  readonly file: Unit;
  /** In each, `present` is this tab's side. */
  readonly clashes: readonly Clash[];
}

/** `project`, with some units as they are in `source`. */
function withUnits(project: Project, source: Project, units: readonly Unit[]): Project {
  if (!units.length) return project;
  const files = { ...project.scene.files };
  for (const path of units.filter((unit) => unit !== undefined)) {
    const text = getField(source.scene.files, path);
    if (text === undefined) delete files[path];
    else setField(files, path, text);
  }
  const holder = units.includes(undefined) ? source : project;
  return { ...holder, scene: { ...holder.scene, files } };
}

export const unitsOf = (change: Change): Unit[] => [...new Set(change.map(({ part }) => fileOf(part)))];

/**
 * Merges between a working copy and the place where its project is kept.
 *
 * `base` is the last version that both had, so whatever differs from it on either side is that side's
 * edit. A unit in conflict stays as it is on both sides and in `base`, until the user chooses or the
 * two stop clashing. Other units go on being merged and saved.
 */
export class Merger {
  #base: Project;
  #theirs: Project;
  #conflicts: readonly Conflict[] = [];

  constructor(
    readonly copy: WorkingCopy,
    base: Project,
  ) {
    this.#base = this.#theirs = base;
  }

  get base(): Project {
    return this.#base;
  }

  get conflicts(): readonly Conflict[] {
    return this.#conflicts;
  }

  /** The units that hold edits of this tab's that are not yet saved. */
  get unsaved(): Unit[] {
    return unitsOf(changeBetween(this.#base, this.copy.project));
  }

  get #held(): Unit[] {
    return this.#conflicts.map(({ file }) => file);
  }

  /** Brings the other side's edits into the working copy. Returns what that side should hold, and where it differs. */
  merge(theirs: Project): { wanted: Project; units: Unit[] } {
    const mine = this.copy.project;
    const incoming = changeBetween(this.#base, theirs);
    const { project, clashes } = applyChange(mine, incoming);
    this.#conflicts = [...new Set(clashes.map(({ file }) => file))].map((file) => ({
      file,
      clashes: clashes.filter((clash) => clash.file === file),
    }));
    const held = this.#held;
    const free = incoming.filter(({ part }) => !held.includes(fileOf(part)));
    const merged = held.length ? applyChange(mine, free).project : project;
    this.#theirs = theirs;
    this.#base = withUnits(theirs, this.#base, held);
    this.copy.receive(merged);
    const wanted = withUnits(merged, theirs, held);
    return { wanted, units: unitsOf(changeBetween(theirs, wanted)) };
  }

  /** Notes that the other side now holds these units of `project`. */
  saved(project: Project, units: readonly Unit[]): void {
    this.#base = withUnits(this.#base, project, units);
  }

  /**
   * Decides the places in a unit that clash, and merges its others. The choice is a step in the history,
   * so Undo gives the side that lost. Returns that side as text.
   */
  resolve(file: Unit, keep: 'mine' | 'theirs'): string | undefined {
    if (!this.#held.includes(file)) return undefined;
    const mine = this.copy.project;
    const incoming = changeBetween(this.#base, this.#theirs).filter(({ part }) => fileOf(part) === file);
    const [ours, theirs] = [applyChange(mine, incoming), applyChange(mine, incoming, 'incoming')];
    const [winner, loser] = keep === 'mine' ? [ours, theirs] : [theirs, ours];
    this.#conflicts = this.#conflicts.filter((conflict) => conflict.file !== file);
    this.saved(this.#theirs, [file]);
    this.copy.receive(loser.project);
    this.copy.replace(winner.project);
    if (file !== undefined) return getField((keep === 'mine' ? this.#theirs : mine).scene.files, file);
    const lost = (clash: Clash): string => (keep === 'mine' ? clash.incoming : clash.present) ?? '(removed)';
    return loser.clashes.map((clash) => `${clash.place}: ${lost(clash)}`).join('\n');
  }
}
