import { type Actor, actorOf } from './actor.ts';
import type { Role } from './actor-record.ts';

/** The handles of the actors on stage, oldest first. The lists and the index by name are made on demand. */
export class Roster {
  private readonly offstage = new Set<Role>();
  private listed: readonly Actor[] | undefined;
  private slotted: Int32Array | undefined;
  private byName: Map<string, Set<Actor>> | undefined;

  constructor(private readonly roles: ReadonlyMap<number, Role>) {}

  get size(): number {
    return this.roles.size - this.offstage.size;
  }

  get list(): readonly Actor[] {
    return (this.listed ??= Object.freeze(this.onStage.map(actorOf)));
  }

  /** Where each actor of `list` is in the world's tracks. */
  get slots(): Int32Array {
    return (this.slotted ??= new Int32Array(this.onStage.map(({ slot }) => slot)));
  }

  find(name: string): Actor | undefined {
    if (!this.byName) {
      this.byName = new Map();
      for (const role of this.onStage) this.file(role);
    }
    return this.byName.get(name)?.values().next().value;
  }

  add(role: Role): void {
    if (role.offstage) return void this.offstage.add(role);
    this.listed = this.slotted = undefined;
    if (this.byName) this.file(role);
  }

  remove(role: Role): void {
    this.offstage.delete(role);
    this.listed = this.slotted = undefined;
    const namesakes = this.byName?.get(role.name);
    if (namesakes?.delete(actorOf(role)) && !namesakes.size) this.byName!.delete(role.name);
  }

  private get onStage(): Role[] {
    return [...this.roles.values()].filter((role) => !role.offstage);
  }

  private file(role: Role): void {
    this.byName!.set(role.name, (this.byName!.get(role.name) ?? new Set<Actor>()).add(actorOf(role)));
  }
}
