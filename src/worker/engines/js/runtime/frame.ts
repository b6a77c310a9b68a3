import type { Body, Note } from './calling.ts';
import type { Origin } from './faults.ts';
import type { Backlog } from './jobs.ts';

/**
 * What becomes of a task's result.
 * - That of a `task` is dropped, and its error is a fault.
 * - That of a `promised` one settles the promise that its caller gets when it ends or first waits.
 * - A `detached` one is promised from when it first waits. Until then it is an ordinary call.
 * - A `plain` one was called by code that cannot wait, and so cannot wait either.
 */
export type Ending = 'task' | 'promised' | 'detached' | 'plain';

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
  declare thrown?: Origin;
  declare backlog?: Backlog;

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
