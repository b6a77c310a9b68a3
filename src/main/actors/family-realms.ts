import type { ActorRecord } from './actor-record.ts';

/**
 * The realms that scripts name in `spawn`. A script reaches no realm of the host's but its own, so
 * any other that it names is its alone. Such a realm ends once that actor and all its members have gone.
 */
export class FamilyRealms {
  /** How many actors are in each realm, or could put others in it. */
  private readonly users = new Map<string, number>();
  private readonly byActor = new Map<ActorRecord, Set<string>>();

  constructor(private readonly onUnused: (realm: string) => void) {}

  /** The realm that `parent` means by this name. */
  resolve(parent: ActorRecord, name: string): string {
    return name === parent.scriptOptions.realm ? name : `${parent.id}/${name}`;
  }

  /** Notes that `parent` has spawned `child` into `realm`. */
  join(parent: ActorRecord, child: ActorRecord, realm: string): void {
    if (realm === parent.scriptOptions.realm && !this.users.has(realm)) return;
    for (const record of [parent, child]) this.keep(record, realm);
  }

  /** The realms that an actor keeps alive. */
  of(record: ActorRecord): string[] {
    return [...(this.byActor.get(record) ?? [])];
  }

  keep(record: ActorRecord, realm: string): void {
    const realms = this.byActor.get(record) ?? new Set<string>();
    if (record.removed || realms.has(realm)) return;
    this.byActor.set(record, realms.add(realm));
    this.users.set(realm, (this.users.get(realm) ?? 0) + 1);
  }

  release(record: ActorRecord): void {
    for (const realm of this.byActor.get(record) ?? []) {
      const left = this.users.get(realm)! - 1;
      if (left) this.users.set(realm, left);
      else if (this.users.delete(realm)) this.onUnused(realm);
    }
    this.byActor.delete(record);
  }
}
