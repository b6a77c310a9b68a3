import { draw } from '../../shared/random.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/**
 * Puts actors in an order that follows from the stage's time and their own random keys, and so from
 * the seed. It does not depend on the order that they come in.
 */
export function shuffled(records: readonly ActorRecord[], time: number): ActorRecord[] {
  const moment = Math.round(time * 1e6);
  const ranked = records.map((record) => ({ record, rank: draw(record.key, moment) }));
  return ranked.sort((a, b) => a.rank - b.rank || a.record.serial - b.record.serial).map(({ record }) => record);
}
