import { Mistake, nowhere } from '../../shared/values/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { type Fields, mapLeaves, Meter } from '../../shared/values/values.ts';
import { actorOf, recordOf } from '../actors/actor.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { ComponentValues } from '../components/catalogue.ts';
import type { Port } from '../components/components.ts';
import { mergeModelOptions } from './model-options.ts';
import type { StageOptions } from './options.ts';
import type { StageParts } from './stage-parts.ts';
import { suppliesOf } from './supplies.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { type ReadScene, readScene } from '../scene/read-scene.ts';
import { readReferences } from '../scene/format/references.ts';
import type { Scene } from '../scene/format/scene-format.ts';
import type { Resumption } from '../saves/resumption.ts';
import type * as SaveLoader from './load-save.ts';

/** Spawns a scene's actors. All exist before any is given props or components, so references can point forward. */
async function populate(
  parts: StageParts,
  read: ReadScene,
  saves: typeof SaveLoader | undefined,
  resumption: Resumption | undefined,
): Promise<void> {
  const { document, scene, actors, objects } = read;
  const { lifecycle, components, roster, world } = parts;
  const { now } = parts.actions;
  const { limits } = parts.options;
  const records: ActorRecord[] = [];
  for (const [path, { saved, ...given }] of actors) {
    const spec = { ...given, props: undefined, components: undefined };
    records.push(
      await document.at(
        path,
        () => resumption?.add(spec) ?? parts.spawner.spawn(saved ? { ...spec, script: undefined } : spec),
      ),
    );
    const object = records.length <= objects.length ? records.length - 1 : saved?.object;
    if (object !== undefined) parts.provenance!.mapObjects.set(actorOf(records.at(-1)!), object);
  }
  if (scene.counts) {
    lifecycle.lastSerial = Math.max(lifecycle.lastSerial, scene.counts.actors);
    lifecycle.streamKeys.counts = scene.counts.names;
  }
  const finished = saves?.finishedScripts(read);
  const own = records.slice(objects.length);
  const find = (name: string | number, among = own): ActorRecord => {
    const found = typeof name === 'number' ? among[name] : recordOf(roster.find(name));
    if (found) return found;
    throw new Mistake(
      `there is no actor ${JSON.stringify(name)}${suggest(
        String(name),
        roster.list.map((actor) => actor.name),
      )}`,
    );
  };
  const resolve = (value: unknown, among = own): Fields =>
    readReferences(value, (name) => BigInt(find(name, among).id)) as Fields;

  for (const [index, [path, { props, saved }]] of actors.entries()) {
    // In a map's object, an index counts among the map's objects.
    const among = index < objects.length ? records : own;
    const values = props && (await document.at([...path, 'props'], () => resolve(props, among)));
    for (const [key, value] of Object.entries(values ?? {})) {
      // What a save holds was accepted once, and may have grown since by small steps.
      if (!saved) await document.at([...path, 'props', key], () => mapLeaves(value, (leaf) => leaf, new Meter(limits)));
      world.setProp(records[index], 'props', key, value);
    }
  }
  for (const [index, [path, { saved, script, components: given }]] of actors.entries()) {
    const record = records[index];
    if (resumption) lifecycle.assign(record, saves!.patchedScripts(parts, read, script));
    else if (saved) {
      record.spawns = record.namesFrom = saved.spawns ?? 0;
      record.key = saved.random.key;
      record.streams = new Map(Object.entries(saved.random.streams));
      lifecycle.restartWith(record, saves!.patchedScripts(parts, read, script), now, finished![index]);
    }
    const checked = [];
    for (const [name, properties] of Object.entries(given ?? {})) {
      // Each property is tried alone first, so that an error gives its own line.
      const check = (at: string[], some: object): Promise<ComponentValues> =>
        document.at([...path, 'components', name, ...at], () =>
          parts.spawner.checkComponents({ [name]: resolve(some) }),
        );
      await check([], {});
      for (const [key, value] of Object.entries(properties)) await check([key], { [key]: value });
      checked.push(...(await check([], properties)));
    }
    const states = saved?.components && (await document.at([...path, 'saved'], () => resolve(saved.components)));
    if (resumption) {
      if (checked.length) components.attach(record, new Map(checked), now, { states });
      continue;
    }
    parts.spawner.equip(record, new Map(checked), now, { states }, !!saved);
    if (saved) record.starts = saved.random.starts;
    if (saved?.state === 'stopped') lifecycle.stop(record);
    if (saved?.state === 'paused') lifecycle.setPaused(record, true);
  }

  resumption?.restore();
  for (const [index, { from, to }] of (scene.wires ?? []).entries()) {
    const port = (end: 'from' | 'to', actor: string | number, component: string, name: string): Promise<Port> =>
      document.at(['wires', index, end], () => {
        const found = { record: find(actor), component, port: name };
        components.checkPort(found, end === 'from' ? 'output' : 'input');
        return found;
      });
    components.connect(
      await port('from', from.actor, from.component, from.output),
      await port('to', to.actor, to.component, to.input),
    );
  }
  if (scene.controlled !== undefined)
    parts.control.body = await document.at(['controlled'], () => find(scene.controlled!));
  for (const [name, saved] of Object.entries(scene.saved ?? {}))
    await document.at(['saved', name], async () => {
      if (!parts.capabilities.has(name)) throw new Mistake(`this release cannot restore "${name}"`);
      const capability: Capability = await parts.capabilities.load(name);
      capability.restore?.(resolve(saved), !!resumption);
    });
  if (resumption) await saves!.takeUp(parts, read, resumption, records);
}

/** Everything is read before a stage is made, and a stage that fails to fill is disposed. */
export async function loadScene<S extends { dispose(): Promise<void> }>(
  source: string | URL | Scene,
  options: StageOptions,
  create: (options: StageOptions) => [S, StageParts],
): Promise<S> {
  const read = await readScene(source, options.limits?.valueDepth, suppliesOf(options));
  const { scene, files, setup } = read;
  const [stage, parts] = create({
    ...options,
    ...mergeModelOptions(scene, options),
    seed: options.seed ?? scene.seed,
    lua: options.lua ?? scene.lua,
    resumable: options.resumable ?? scene.resumable,
    init: [...new Set([options.init ?? [], scene.init ?? []].flat())],
    modules: { ...read.modules, ...options.modules },
  });
  const { lifecycle, clock, world } = parts;
  parts.pool.threads = suppliesOf(options).threads;
  const compat = [...(scene.compat ?? [])];
  parts.provenance = {
    texts: files.texts,
    files,
    compat,
    components: (scene.components ?? []).map((path) => resolvePath('', path)),
    pictures: read.pictures,
    ...structuredClone({ sprites: scene.sprites, sounds: scene.sounds }),
    mapObjects: new WeakMap(),
    urlOf: (path) => files.fetchedFrom(path),
    imageUrl: (path) => files.imageUrl(path),
  };
  try {
    parts.events.hold();
    lifecycle.launcher.preludes = [
      ...compat.map((dialect) => `stagecue/${dialect}.lua`),
      ...lifecycle.launcher.preludes,
    ];
    clock.startAt(scene.time ?? 0);
    for (const warning of read.warnings)
      parts.events.emit('warning', { ...warning, actor: undefined, time: parts.actions.now });
    if (read.level) world.setLevel(read.level);
    for (const declaration of read.declarations) world.declare(declaration);
    if (read.sheets) (await parts.capabilities.load('animations')).declare(read.sheets);
    const isSave = scene.progress || read.actors.some(([, { saved }]) => saved);
    const saves = isSave ? await import('./load-save.ts') : undefined;
    const resumption = await saves?.startResumption(parts, read);
    if (!resumption) lifecycle.hold();
    await populate(parts, read, saves, resumption);
    saves?.followPatch(parts, files.texts, options.modules);
    if (resumption) return stage;
    // The setup script runs on an actor that nothing can sense, until it first waits.
    const record = setup.length
      ? lifecycle.add({ name: 'setup', script: setup }, parts.actions.now, undefined, true)
      : undefined;
    if (record && !(await clock.setUp(record)))
      lifecycle.fault(record, { ...nowhere, message: 'the setup script neither ends nor waits' }, parts.actions.now);
    lifecycle.release();
    return stage;
  } catch (error) {
    await stage.dispose();
    throw error;
  }
}
