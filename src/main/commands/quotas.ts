import { type Limits, outOfMemory } from '../../shared/values/limits.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/** All actors together may be given this many times what one may. */
const SHARED = 4;

/** Bounds what scripts can make the main thread keep. */
export class Quotas {
  private total = 0;

  constructor(private readonly limits: Limits) {}

  /** Throws unless `bytes` more fit on this actor, or on a new one. */
  check(record: ActorRecord | undefined, bytes: number): void {
    const { limits } = this;
    if (bytes <= 0) return;
    if ((record?.weight ?? 0) + bytes > limits.memory) throw new Mistake(outOfMemory(limits));
    if (this.total + bytes > limits.memory * SHARED)
      throw new Mistake('out of memory: scripts have put too much on the stage between them (limits.memory)');
  }

  add(record: ActorRecord, bytes: number): void {
    const change = Math.max(bytes, -record.weight);
    record.weight += change;
    this.total += change;
  }

  /** Makes a script's spawn by `create`, unless its family is too large: spawns that spawn would double without end. */
  spawn(parent: ActorRecord, bytes: number, create: () => ActorRecord): ActorRecord {
    const family = (parent.family ??= { descendants: 0 });
    const most = this.limits.descendants;
    if (parent.generation && family.descendants >= most)
      throw new Mistake(`spawn: actors that scripts spawned may spawn ${most} more (limits.descendants)`);
    this.check(undefined, bytes);
    const child = create();
    parent.spawns++;
    if (child.removed) return child;
    [child.family, child.generation] = [family, parent.generation + 1];
    if (parent.generation) family.descendants++;
    this.add(child, bytes);
    return child;
  }

  release(record: ActorRecord): void {
    this.add(record, -record.weight);
    if (record.generation > 1) record.family!.descendants--;
    record.generation = Math.min(record.generation, 1);
  }
}
