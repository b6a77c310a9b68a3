import { type Actor, roleOf } from './actor.ts';

/** The handles of the actors on stage, oldest first. The lists and the index by name are made on demand. */
export class Roster {
  private readonly all = new Set<Actor>();
  private listed: readonly Actor[] | undefined;
  private slotted: Int32Array | undefined;
  private byName: Map<string, Set<Actor>> | undefined;

  get size(): number {
    return this.all.size;
  }

  get list(): readonly Actor[] {
    return (this.listed ??= Object.freeze([...this.all]));
  }

  /** Where each actor of `list` is in the world's tracks. */
  get slots(): Int32Array {
    return (this.slotted ??= new Int32Array(this.list.map((actor) => roleOf(actor)!.body.slot)));
  }

  find(name: string): Actor | undefined {
    if (!this.byName) {
      this.byName = new Map();
      for (const actor of this.all) this.file(actor);
    }
    return this.byName.get(name)?.values().next().value;
  }

  add(actor: Actor, offstage: boolean): void {
    if (offstage) return;
    this.all.add(actor);
    this.listed = this.slotted = undefined;
    this.file(actor);
  }

  remove(actor: Actor): void {
    this.all.delete(actor);
    this.listed = this.slotted = undefined;
    const namesakes = this.byName?.get(actor.name);
    if (namesakes?.delete(actor) && !namesakes.size) this.byName!.delete(actor.name);
  }

  private file(actor: Actor): void {
    this.byName?.set(actor.name, (this.byName.get(actor.name) ?? new Set<Actor>()).add(actor));
  }
}
