// What the threads tell each other of journals. A realm has one, numbered as its first process is.
import type { TreeData } from '../props/prop-tree.ts';
import type { Value } from '../values/values.ts';

/** The bytes of the words that start a stretch. */
export const STRETCH_HEAD = 12;

/** What a worker's realms have added to their journals in one exchange. */
export interface JournalLog {
  /**
   * How many bytes lie behind the reports, in their buffer. They are a run of stretches. Each starts with three words:
   * its journal, where it ends, and the steps that its scripts computed.
   */
  readonly size: number;
  /** The new journals of shared realms, with each one's name. The components' realm has none. */
  readonly shared?: readonly (readonly [journal: number, realm: string | undefined])[];
  /** The journals whose scripts have ended for good. */
  readonly closed?: readonly number[];
  readonly replayed?: readonly ReplayResult[];
}

/** A part of a journal: deflated, or else as it was written. */
export type JournalPart = Uint8Array | { readonly raw: Uint8Array };

/** The lists and records that a realm still holds after props have lost them, by the number of the hold. */
export type Detached = readonly (readonly [hold: number, data: TreeData])[];

/** A process that is to go on after a replay. */
export interface LiveProcess {
  readonly id: number;
  /** The ids of its scripts as they are now. */
  readonly sources: readonly number[];
  /** The ticket of its last write that the main thread has applied. */
  readonly applied: number;
}

/** A journal for a worker to replay. */
export interface ReplayOrder {
  readonly journal: number;
  /** Its older parts, each deflated, and then the rest. */
  readonly packed: readonly JournalPart[];
  readonly tail: Uint8Array;
  readonly live: readonly LiveProcess[];
  readonly detached: Detached;
}

export interface ReplayResult {
  readonly journal: number;
  /** Why the realm is lost, if it is. */
  readonly failure: string | undefined;
  /** The files whose texts are no longer those that a shared realm ran. */
  readonly changed: readonly string[];
}

/** What a save needs that only a worker knows. */
export interface Survey {
  readonly streams: readonly (readonly [process: number, key: number, draws: number])[];
  /** What each process's components saved, or why they could not. */
  readonly states: readonly (readonly [process: number, ok: boolean, value: Value])[];
  readonly detached: readonly (readonly [journal: number, Detached])[];
}
