import { streamKey } from '../../shared/random.ts';

/** How many names keep their count after their last actor has gone. */
const MOST_UNUSED = 2000;

interface Namesakes {
  spawned: number;
  present: number;
}

/**
 * Gives each actor the key of its random streams. A key follows the actor's name, so that adding an
 * actor changes no other's luck, and the number of earlier actors of that name, so that they differ.
 */
export class StreamKeys {
  private readonly seed: number;
  private readonly used = new Map<string, Namesakes>();
  /** Oldest first. */
  private readonly unused = new Map<string, Namesakes>();
  private readonly counted = new WeakSet<object>();

  constructor(seed: number) {
    this.seed = streamKey(0, String(seed));
  }

  /** How many actors have had each name, for a save. Setting it replaces the counts of a stage that has just loaded. */
  get counts(): readonly (readonly [name: string, count: number])[] {
    return [...this.unused, ...this.used].flatMap(([name, { spawned }]) => (spawned ? [[name, spawned]] : []));
  }
  set counts(counts) {
    for (const namesakes of this.used.values()) namesakes.spawned = 0;
    for (const [name, spawned] of counts) {
      if (this.used.has(name)) this.used.get(name)!.spawned = spawned;
      else this.unused.set(name, { spawned, present: 0 });
    }
  }

  /** For an actor whose name tells it apart, or with its serial number, one that a script has spawned. */
  plain(name: string, serial = 0): number {
    return streamKey(this.seed, `${name} ${serial}`);
  }

  /** For an actor that the host has named. */
  counting(actor: { readonly name: string }): number {
    const { name } = actor;
    const namesakes = this.used.get(name) ?? this.unused.get(name) ?? { spawned: 0, present: 0 };
    this.unused.delete(name);
    this.used.set(name, namesakes);
    this.counted.add(actor);
    namesakes.present++;
    return this.plain(name, namesakes.spawned++);
  }

  release(actor: { readonly name: string }): void {
    const { name } = actor;
    if (!this.counted.delete(actor) || --this.used.get(name)!.present) return;
    this.unused.set(name, this.used.get(name)!);
    this.used.delete(name);
    if (this.unused.size < MOST_UNUSED * 2) return;
    for (const old of [...this.unused.keys()].slice(0, MOST_UNUSED)) this.unused.delete(old);
  }
}
