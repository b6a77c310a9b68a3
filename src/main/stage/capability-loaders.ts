import type { ActorSpec } from '../../shared/actor-spec.ts';
import type { StampedFrame } from '../../shared/strokes.ts';
import type { Actions } from '../actions/actions.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { Events } from '../actors/events.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Loaders } from '../capabilities/capabilities.ts';
import type { Provenance } from '../scene/provenance.ts';
import type { Contacts } from '../world/contacts.ts';
import type { Control } from '../world/control.ts';
import type { World } from '../world/world.ts';
import type { CheckedOptions } from './options.ts';

/** What a capability may be handed. */
interface Core {
  readonly options: CheckedOptions;
  readonly world: World;
  readonly contacts: Contacts;
  readonly control: Control;
  readonly actions: Actions;
  readonly lifecycle: ScriptLifecycle;
  readonly events: Events;
  readonly provenance: Provenance | undefined;
  readonly sentByHost: ReadonlySet<string>;
  readonly spawner: { spawn(spec: ActorSpec): ActorRecord };
  addModule(name: string, source: string): void;
  frameOf(record: ActorRecord, time: number): StampedFrame | undefined;
}

/** Each loader imports its capability's code, and hands it the parts that it uses. */
// oxlint-disable-next-line explicit-function-return-type -- the type of each capability is inferred from here
export const capabilityLoaders = (core: Core) =>
  ({
    pen: async () =>
      new (await import('../pen/drawing.ts')).Drawing(
        core.world,
        core.actions,
        core.lifecycle,
        core.options.limits.drawing,
        (record, time) => core.frameOf(record, time),
      ),
    curves: async () => ({ verbs: (await import('../actions/curves.ts')).curveVerbs(core.world) }),
    models: async () => new (await import('../models/models.ts')).Models(core.world, core.events, core.options.seed),
    questions: async () => new (await import('../input/questions.ts')).Questions(core.actions, core.events),
    animations: async () => new (await import('../looks/animations.ts')).Animations(core.world, core.lifecycle.records),
    sounds: async () => new (await import('../looks/sounds.ts')).Sounds(core.events, () => core.provenance),
    screen: async () => new (await import('../looks/screen.ts')).Screen(core.lifecycle.records),
    walking: async () =>
      new (await import('../walking/walking.ts')).Walking(core.world, core.actions, core.lifecycle.records),
    cutScenes: async () => new (await import('../cut-scenes/cut-scenes.ts')).CutScenes(core.actions, core.lifecycle),
    maps: async () => new (await import('../maps/maps.ts')).Maps(core),
    nearMisses: async () =>
      new (await import('../input/near-misses.ts')).NearMisses(
        core.events,
        core.sentByHost,
        () => core.lifecycle.sources.texts,
      ),
  }) satisfies Loaders;
