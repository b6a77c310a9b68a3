import { type Motion, type Traits, traitsOf } from '../../shared/actor-fields.ts';
import { type ActorSpec, defaultName } from '../../shared/actor-spec.ts';
import { PropTree, type Store } from '../../shared/props/prop-tree.ts';
import type { Fields, Value } from '../../shared/values/values.ts';

/** If it `failed`, the value is the message. */
export interface Sample {
  readonly value: Value;
  readonly failed: boolean;
}

/** What an actor is in the world. Its motion is in the world's tracks, at `slot`, which is -1 once it is removed. */
export class Body {
  slot = -1;
  readonly id: number;
  readonly name: string;
  traits: Traits;
  /** How it stood when it was removed. */
  lastMotion: Motion | undefined = undefined;
  /** Only `World` changes these three, so that the workers hear of it. */
  props: PropTree | undefined;
  properties: PropTree | undefined = undefined;
  components: readonly string[] | undefined = undefined;
  /** The end of the last tick in which the keys moved it. */
  steeredUntil = -Infinity;
  walking = false;
  /** What a cut scene has suspended: its keys alone, or its scripts too. */
  takenOver: 'keys' | 'scripts' | undefined = undefined;
  /** What the host's reads last gave for it, by their commands' indexes. */
  samples: Map<number, Sample> | undefined = undefined;
  /** The triggers that it is in or, for a trigger, the bodies in it. */
  overlaps: Set<Body> | undefined = undefined;

  constructor(
    spec: ActorSpec,
    /** Counts actors in the order of their creation. Without an `id`, it is that too. */
    readonly serial: number,
    id: number | undefined,
    /** It only carries a script, such as a scene's setup, and nothing senses it. */
    readonly offstage: boolean,
  ) {
    this.id = id ?? serial;
    this.name = spec.name ?? defaultName(serial);
    this.traits = traitsOf(spec);
    this.props = spec.props && new PropTree(spec.props as Fields);
  }

  tree(store: Store): PropTree {
    return (this[store] ??= new PropTree());
  }
}
