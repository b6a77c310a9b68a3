import { initialTraits, type Motion } from '../../shared/actor-fields.ts';
import { defaultName } from '../../shared/actor-spec.ts';
import { PropTree, type Store } from '../../shared/props/prop-tree.ts';
import type { Value } from '../../shared/values/values.ts';

/** An actor as a worker knows it. Its slot is -1 before the main thread has made it, and after. */
export class MirroredActor {
  slot = -1;
  /** 0 until the main thread has made it. */
  serial = 0;
  /** It only carries a script, such as a scene's setup, and nothing senses it. */
  offstage = false;
  traits = initialTraits;
  /** How it stood when it was removed. */
  lastMotion: Motion | undefined = undefined;
  givenName: string | undefined = undefined;
  props: PropTree | undefined = undefined;
  properties: PropTree | undefined = undefined;
  /** The names of its components. */
  components: readonly string[] | undefined = undefined;

  walking = false;
  /** A cut scene keeps the keys and the pointer from its scripts. */
  deaf = false;
  /** What the host's reads give for it, by their commands' indexes. */
  samples: Map<number, readonly [value: Value, failed: boolean]> | undefined = undefined;

  constructor(readonly id: number) {}

  get name(): string {
    return this.givenName ?? (this.serial ? defaultName(this.serial) : '(removed)');
  }

  tree(store: Store): PropTree {
    return (this[store] ??= new PropTree());
  }
}
