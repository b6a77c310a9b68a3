import { initialTraits } from '../../shared/actor-fields.ts';
import { languageOf, type Script } from '../../shared/actor-spec.ts';
import { getField } from '../../shared/values/values.ts';
import { actorOf } from '../actors/actor.ts';
import type { ActorSnapshot, Snapshot } from './snapshot.ts';
import { assetsOf } from '../scene/files/assets.ts';
import { writeDrawnLevel } from '../scene/write-level.ts';
import { writeReferences } from '../scene/format/references.ts';
import {
  isBuiltInModule,
  type Scene,
  SCENE_VERSION,
  type SceneActor,
  type Wire,
} from '../scene/format/scene-format.ts';

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && !Object.keys(value ?? {}).length);
const without = <T extends object>(record: T, drop: (value: unknown, key: string) => boolean): T =>
  Object.fromEntries(Object.entries(record).filter(([key, value]) => !drop(value, key))) as T;
const sorted = <T>(record: Record<string, T>): Record<string, T> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));

/** A save leaves these out. */
const DEFAULTS: Readonly<Record<string, unknown>> = initialTraits;

/** A scene gives `init` as paths, where a stage also finds a name inside any folder. A name of no module is left out. */
function initPath(name: string, modules: readonly string[]): string | undefined {
  if (!languageOf(name)) return undefined;
  return isBuiltInModule(name) || modules.includes(name) ? name : modules.find((path) => path.endsWith(`/${name}`));
}

export async function writeScene({
  parts,
  time,
  level,
  model,
  controlled,
  actors,
  saved,
  counts,
  progress,
}: Snapshot): Promise<Scene> {
  const { options, provenance, components } = parts;
  const firsts = new Map(actors.toReversed().map(({ spec, record }) => [spec.name, record]));
  const names = new Map(
    actors.map(({ spec, record }, index) => [record.id, firsts.get(spec.name) === record ? spec.name! : index]),
  );
  const write = <T>(value: T): T => writeReferences(value, (id) => names.get(Number(id))) as T;

  const writeActor = ({
    spec,
    record,
    state,
    starts,
    spawns,
    finished,
    streams,
    states,
  }: ActorSnapshot): SceneActor => {
    const script = (spec.script as Script[]).map((each) =>
      getField(options.modules, each.name!) === each.source && each.name!.endsWith(`.${each.language}`)
        ? each.name!
        : each,
    );
    const random = { key: record.key, starts, streams: sorted(streams) as Record<string, number[]> };
    const object = level?.scenery && provenance?.mapObjects.get(actorOf(record));
    const saved = without(
      { state, finished, spawns: spawns || undefined, random, object, components: write(without(states, isEmpty)) },
      isEmpty,
    );
    const whole = { ...spec, script, props: write(spec.props), components: write(spec.components), saved };
    return without(whole, (value, key) => (key === 'commands' ? !value : isEmpty(value)) || value === DEFAULTS[key]);
  };
  const wires = [...components.wires.values()].flat().flatMap(([from, to]): Wire[] => {
    const [source, target] = [names.get(from.record.id), names.get(to.record.id)];
    const holds = source !== undefined && target !== undefined && components.hasPorts(from, to);
    return holds
      ? [
          {
            from: { actor: source, component: from.component, output: from.port },
            to: { actor: target, component: to.component, input: to.port },
          },
        ]
      : [];
  });
  const stamped = parts.capabilities.get('pen')?.sprites() ?? [];
  const sprites = actors.flatMap(({ spec }) => spec.sprite ?? []).concat(stamped);
  const modules = sorted(options.modules);
  const scene: Scene = {
    version: SCENE_VERSION,
    seed: options.seed,
    lua: options.lua,
    wrap: options.wrap,
    order: options.order,
    ...model,
    resumable: options.resumable || undefined,
    time,
    level: level && { ...writeDrawnLevel(level), ...(level.scenery && provenance?.pictures) },
    modules: Object.keys(modules),
    init: options.init.flatMap((name) => initPath(name, Object.keys(options.modules)) ?? []),
    compat: provenance?.compat,
    components: provenance?.components,
    sprites: provenance?.sprites,
    sounds: provenance?.sounds,
    actors: actors.map(writeActor),
    wires,
    controlled: controlled === undefined ? undefined : names.get(controlled),
    saved: write(saved),
    counts,
    progress,
    files: sorted({ ...(provenance && (await assetsOf(provenance.files, sprites))), ...modules }),
  };
  // Through JSON, so that the result shares nothing with the stage.
  return JSON.parse(JSON.stringify(without(scene, (value, key) => isEmpty(value) && key !== 'actors'))) as Scene;
}
