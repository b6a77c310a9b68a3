import { type Draft, produce } from 'immer';
import { applyChange, type Change, changeBetween, type Clash, invert } from './change.ts';
import { namedFiles } from './named-files.ts';
import { fileOf } from './parts.ts';
import type { Project } from './project.ts';

const MOST_UNDOS = 200;

/**
 * The project that one tab is editing, and that tab's history. Only the user's own changes enter the
 * history. What comes from another tab or from the disk is never undone, redone or overwritten by it.
 */
export class WorkingCopy {
  /** Called after each change to the project or the history. */
  onChange: (cause: 'user' | 'outside', before: Project) => void = () => {};
  #project: Project;
  #past: Change[] = [];
  #future: Change[] = [];
  /** The gesture that made the last change, until anything else happens. */
  #gesture: { name: string; start: Project; past: Change[] } | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  get project(): Project {
    return this.#project;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as typing, are undone as one. */
  edit(recipe: (project: Draft<Project>) => void, gesture?: string): void {
    this.replace(
      produce(this.#project, (draft) => void recipe(draft)),
      gesture,
    );
  }

  /** As `edit`, given the result. */
  replace(project: Project, gesture?: string): void {
    const own = changeBetween(this.#project, project);
    if (!own.length) return;
    const ongoing = gesture !== undefined && this.#gesture?.name === gesture ? this.#gesture : undefined;
    const { start, past } = ongoing ?? { start: this.#project, past: this.#past.slice(1 - MOST_UNDOS) };
    const change = ongoing ? changeBetween(start, project) : own;
    this.#past = change.length ? [...past, change] : past;
    this.#future = [];
    this.#gesture = gesture === undefined ? undefined : { name: gesture, start, past };
    this.#become(project, 'user');
  }

  /** The next change is a step of its own, whatever its gesture. */
  endGesture(): void {
    this.#gesture = undefined;
  }

  /** Takes a project that holds changes made elsewhere. */
  receive(project: Project): void {
    if (project === this.#project) return;
    this.#gesture = undefined;
    this.#become(project, 'outside');
  }

  /** A step that would overwrite a change made elsewhere is skipped, and the places in its way are returned. */
  undo(): Clash[] {
    return this.#reverse(this.#past, this.#future);
  }

  redo(): Clash[] {
    return this.#reverse(this.#future, this.#past);
  }

  #reverse(from: Change[], to: Change[]): Clash[] {
    if (!from.length) return [];
    const change = invert(from.pop()!);
    // A file that this step added stays if something else has come to use it.
    const inUse = new Set<string | undefined>(namedFiles(applyChange(this.#project, change).project.scene));
    const isHarmless = ({ part, after }: Change[number]): boolean => after !== undefined || !inUse.has(fileOf(part));
    const { project, clashes } = applyChange(this.#project, change.filter(isHarmless));
    // The way back is what was really done, which is less than the step if some of it was so already.
    const done = clashes.length ? [] : changeBetween(this.#project, project);
    if (done.length) to.push(done);
    this.#gesture = undefined;
    this.#become(done.length ? project : this.#project, 'user');
    return clashes;
  }

  #become(project: Project, cause: 'user' | 'outside'): void {
    const before = this.#project;
    this.#project = project;
    this.onChange(cause, before);
  }
}
