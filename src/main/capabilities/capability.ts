import type { CapabilityName, CommandOfCapability } from '../../shared/commands.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Verb } from '../actions/action.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/**
 * A part of the stage whose code is downloaded when it is first used. A row of the command table
 * says which one carries it out.
 */
export interface Capability<Name extends CapabilityName = never> {
  readonly verbs: Record<CommandOfCapability<Name>, Verb>;
  /** The time has moved on. */
  tick?(from: number, to: number): void;
  /** The queues have been served. */
  drained?(): void;
  removed?(record: ActorRecord, time: number): void;
  /**
   * A copy of what a save must hold, or nothing. An actor is given as its id, in a bigint.
   * With `resumable`, scripts and their actions will go on after the load; without, they start again.
   */
  save?(resumable: boolean): Value;
  /**
   * Takes what `save` returned, once the actors exist. A file may be damaged, so it checks that, and throws a Mistake.
   * Unless `resumed`, scripts start again, even if the save was resumable.
   */
  restore?(saved: Value, resumed: boolean): void;
}
