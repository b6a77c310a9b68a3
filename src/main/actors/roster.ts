import { type Actor, actorOf } from './actor.ts';
import type { ActorRecord } from './actor-record.ts';

/** The handles of the actors on stage, oldest first. The lists and the index by name are made on demand. */
export class Roster {
  private readonly offstage = new Set<ActorRecord>();
  private listed: readonly Actor[] | undefined;
  private slotted: Int32Array | undefined;
  private byName: Map<string, Set<Actor>> | undefined;

  constructor(private readonly records: ReadonlyMap<number, ActorRecord>) {}

  get size(): number {
    return this.records.size - this.offstage.size;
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
      for (const record of this.onStage) this.file(record);
    }
    return this.byName.get(name)?.values().next().value;
  }

  add(record: ActorRecord): void {
    if (record.offstage) return void this.offstage.add(record);
    this.listed = this.slotted = undefined;
    if (this.byName) this.file(record);
  }

  remove(record: ActorRecord): void {
    this.offstage.delete(record);
    this.listed = this.slotted = undefined;
    const namesakes = this.byName?.get(record.name);
    if (namesakes?.delete(actorOf(record)) && !namesakes.size) this.byName!.delete(record.name);
  }

  private get onStage(): ActorRecord[] {
    return [...this.records.values()].filter((record) => !record.offstage);
  }

  private file(record: ActorRecord): void {
    this.byName!.set(record.name, (this.byName!.get(record.name) ?? new Set<Actor>()).add(actorOf(record)));
  }
}
