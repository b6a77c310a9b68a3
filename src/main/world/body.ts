import { type ActorSpec, defaultName } from '../../shared/actor-spec.ts';
import type { Facts } from '../../shared/protocol/messages.ts';
import type { Fields } from '../../shared/values/values.ts';

const noTags: readonly string[] = Object.freeze([]);

/** What an actor is in the world. Its pose is in the world's tracks, at `slot`; -1 once removed. */
export class Body implements Facts {
  slot = -1;
  readonly id: number;
  readonly name: string;
  readonly tags: readonly string[];
  readonly width: number;
  readonly height: number;
  readonly solid: boolean;
  readonly trigger: boolean;
  readonly trail: boolean;
  readonly space: string;
  sprite: ActorSpec['sprite'];
  label: string | undefined;
  color: string | undefined;
  /** Each value is replaced whole and never changed, so it can wait in a batch. */
  props: Fields | undefined;
  /** The triggers that it is in or, for a trigger, the bodies in it. */
  overlaps: Set<Body> | undefined = undefined;

  constructor(
    spec: ActorSpec,
    /** Counts actors in the order of their creation. Without an `id`, it is that too. */
    readonly serial: number,
    id: number | undefined,
    readonly offstage: boolean,
  ) {
    this.id = id ?? serial;
    this.name = spec.name ?? defaultName(serial);
    this.tags = spec.tags ? Object.freeze([...spec.tags]) : noTags;
    this.width = spec.width ?? 0;
    this.height = spec.height ?? 0;
    this.solid = spec.solid ?? false;
    this.trigger = spec.trigger ?? false;
    this.trail = spec.trail ?? false;
    this.space = spec.space ?? '';
    this.sprite = spec.sprite;
    this.label = spec.label;
    this.color = spec.color;
    this.props = spec.props && ({ ...spec.props } as Fields);
  }

  /** Nothing if all are the defaults, since copying an object to a worker is much of the cost of a spawn. */
  facts(): Facts | undefined {
    const { name, tags, width, height, solid, space, offstage, sprite, label, color, props } = this;
    const isPlain =
      !(tags.length || width || height || space || offstage) && (sprite ?? label ?? color ?? props) === undefined;
    if (isPlain && name === defaultName(this.serial)) return undefined;
    return {
      name,
      tags,
      width,
      height,
      solid,
      space,
      offstage,
      sprite,
      label,
      color,
      props: props && { ...props },
    };
  }
}
