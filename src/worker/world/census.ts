import type { MirroredActor } from './mirrored-actor.ts';

const NOBODY: ReadonlySet<MirroredActor> = new Set();

/** The actors on stage, by space and then by tag. Under no tag are all of that space. An actor is taken out while its tags change. */
export class Census {
  private readonly spaces = new Map<string, Map<string | undefined, Set<MirroredActor>>>();

  constructor(actors: Iterable<MirroredActor | undefined>) {
    for (const actor of actors) if (actor) this.add(actor);
  }

  add(actor: MirroredActor): void {
    if (actor.offstage) return;
    const { space, tags } = actor.traits;
    let groups = this.spaces.get(space);
    if (!groups) this.spaces.set(space, (groups = new Map()));
    for (const tag of [undefined, ...tags]) groups.set(tag, (groups.get(tag) ?? new Set<MirroredActor>()).add(actor));
  }

  remove(actor: MirroredActor): void {
    const { space, tags } = actor.traits;
    const groups = this.spaces.get(space);
    if (!groups) return;
    for (const tag of [undefined, ...tags])
      if (groups.get(tag)?.delete(actor) && !groups.get(tag)!.size) groups.delete(tag);
    if (!groups.size) this.spaces.delete(space);
  }

  /** Those with the tag that `seeker` can sense: one group, or for a setup script, one for each space. */
  groups(seeker: MirroredActor, tag: string | undefined): ReadonlySet<MirroredActor>[] {
    if (seeker.offstage) return [...this.spaces.values()].map((groups) => groups.get(tag) ?? NOBODY);
    return [this.spaces.get(seeker.traits.space)?.get(tag) ?? NOBODY];
  }
}
