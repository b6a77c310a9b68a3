import type { Limits } from '../../shared/values/limits.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, findForeign, mapLeaves, Meter, type Value } from '../../shared/values/values.ts';
import { roleOf } from './actor.ts';
import type { Role } from './actor-record.ts';

/** Converts between the host's values, which hold `Actor`s, and those that cross to scripts. */
export class Crossing {
  constructor(
    private readonly limits: Limits,
    private readonly roles: ReadonlyMap<number, Role>,
  ) {}

  /** Returns a copy, or throws a Mistake that starts with `what`. */
  fromHost(what: string, value: unknown): Value {
    const leaf = (part: unknown): unknown => {
      const role = roleOf(part);
      if (role && (role.slot < 0 || this.roles.get(role.id) === role)) return BigInt(role.id);
      if (role) throw new Mistake('it holds an actor of another stage');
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
      typeof part === 'bigint' ? (this.roles.get(Number(part))?.handle ?? null) : part,
    );
  }
}
