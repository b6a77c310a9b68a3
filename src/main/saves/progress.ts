// The `progress` of a resumable save: all that a run holds beyond what the scene's own keys say.
// Actors and processes are given by id, actions by their index in `actions`, and commands by name.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { ByteReader, ByteWriter } from '../../shared/protocol/bytes.ts';
import type { Detached } from '../../shared/protocol/journal.ts';
import { streamKey } from '../../shared/random.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { ProcessState } from '../actors/actor-record.ts';
import type { PendingOrder } from './pending-orders.ts';
import type { SavedActions } from './saved-actions.ts';
import type { SavedActors } from './saved-actors.ts';
import type { SavedStage } from './saved-stage.ts';
import type { SavedJournal } from './stored-journal.ts';

const VERSION = 1;

export interface SavedProcess extends ProcessState {
  readonly actor: number;
}

export interface Progress {
  readonly stage: SavedStage;
  readonly actors: SavedActors;
  readonly actions: SavedActions;
  readonly processes: readonly SavedProcess[];
  readonly journals: readonly SavedJournal[];
  readonly orders: readonly PendingOrder[];
}

/** As a scene holds it. */
export interface PackedProgress {
  version: number;
  /** Deflated, in base64. */
  data: string;
  /** A hash of `data`. */
  check: number;
}

/** Encodes it at once, since it shares much with the running stage. The rest is done when the workers have answered. */
export function packProgress(
  progress: Progress,
): (detached: readonly (readonly [number, Detached])[]) => PackedProgress {
  const writer = new ByteWriter();
  writer.value(progress);
  return (detached) => {
    writer.value(detached);
    const data = btoa(strFromU8(deflateSync(writer.take()), true));
    return { version: VERSION, data, check: streamKey(0, data) };
  };
}

export function unpackProgress({ version, data, check }: PackedProgress): [Progress, Map<number, Detached>] {
  if (version > VERSION)
    throw new Mistake(
      `it is of version ${version}, and this stagecue reads up to ${VERSION}. Update stagecue to open it`,
    );
  if (version !== VERSION || streamKey(0, data) !== check)
    throw new Mistake('the save is damaged: its data does not match its check');
  try {
    const reader = new ByteReader().open(inflateSync(strToU8(atob(data), true)));
    return [reader.value() as Progress, new Map(reader.value() as [number, Detached][])];
  } catch {
    throw new Mistake('the save is damaged: its data cannot be read');
  }
}
