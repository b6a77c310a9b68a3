import type { Limits } from '../../shared/values/limits.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, findForeign, mapLeaves, Meter, type Value } from '../../shared/values/values.ts';
import { recordOf } from './actor.ts';
import type { ActorRecord } from './actor-record.ts';

/** Converts between the host's values, which hold `Actor`s, and those that cross to scripts. */
export class Crossing {
  constructor(
    private readonly limits: Limits,
    private readonly records: ReadonlyMap<number, ActorRecord>,
  ) {}

  /** Returns a copy, or throws a Mistake that starts with `what`. */
  fromHost(what: string, value: unknown): Value {
    const leaf = (part: unknown): unknown => {
      const record = recordOf(part);
      if (record && (record.removed || this.records.get(record.id) === record)) return BigInt(record.id);
      if (record) throw new Mistake('it holds an actor of another stage');
      if (typeof part === 'bigint' || findForeign(part)) {
        throw new Mistake(`scripts cannot be given ${typeof part === 'bigint' ? 'a bigint' : describe(part)}`);
      }
      return part;
    };
    try {
      return mapLeaves(value, leaf, new Meter(this.limits)) as Value;
    } catch (error) {
      throw error instanceof Mistake ? new Mistake(`${what}: ${error.message}`) : error;
    }
  }

  /** Returns a copy. An actor that has been removed becomes null. */
  toHost(value: Value): unknown {
    return mapLeaves(value, (part) =>
      typeof part === 'bigint' ? (this.records.get(Number(part))?.handle ?? null) : part,
    );
  }
}
