import type { Body, Note } from './calling.ts';
import type { Origin } from './faults.ts';
import type { Backlog } from './jobs.ts';

// What becomes of a task's result.
/** It is dropped, and an error is a fault. */
export const TASK = 0;
/** It settles the promise that the caller gets when the task ends or first waits. */
export const PROMISED = 1;
/** The task is promised from when it first waits. Until then it is an ordinary call. */
export const DETACHED = 2;
/** The task was called by code that cannot wait, and so cannot wait either. */
export const PLAIN = 3;
export type Ending = typeof TASK | typeof PROMISED | typeof DETACHED | typeof PLAIN;

/** One call of a twin. A task is a chain of these, and is known by its innermost. */
export class Frame {
  /** The first frame of its task. Only that has an `ending`, a `promise` and a `base`. */
  root: Frame;
  /** Calls between the root and this one. */
  depth: number;
  /** The place of the call that it is making. */
  place: number;
  /** Whether it has waited, so far. */
  waited = false;
  declare ending?: Ending;
  declare promise?: object;
  /** Calls under the root, while it still has a caller. */
  declare base?: number;
  /** The debugger's view of it. */
  declare note?: Note;
  /** What it puts aside while it is parked. */
  declare aside?: { readonly thrown: Origin | undefined; readonly backlog?: Backlog };

  constructor(
    public body: Body,
    public style: number,
    public caller: Frame | undefined,
    place: number,
  ) {
    this.root = caller ? caller.root : this;
    this.depth = caller ? caller.depth + 1 : 0;
    this.place = place;
  }

  /** Makes it the first frame of a task. */
  beginTask(ending: Ending): this {
    this.base = this.depth + (this.root.base ?? 0);
    this.root = this;
    this.depth = 0;
    this.ending = ending;
    return this;
  }
}
