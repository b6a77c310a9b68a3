import { languageOf } from '../../shared/actor-spec.ts';
import { isMapPath } from '../../shared/map-paths.ts';
import { resolvePath } from '../../shared/paths.ts';
import { messageOf, Mistake, SourceError } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, type Fields } from '../../shared/values/values.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { actorOf } from '../actors/actor.ts';
import type { Events } from '../actors/events.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Capability } from '../capabilities/capability.ts';
import { readReferences } from '../scene/format/references.ts';
import type { Provenance } from '../scene/provenance.ts';
import { type ReadMap, readMap } from '../scene/read-maps.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';

interface Parts {
  readonly world: World;
  readonly contacts: Contacts;
  readonly actions: Actions;
  readonly lifecycle: ScriptLifecycle;
  readonly events: Events;
  readonly provenance: Provenance | undefined;
  readonly options: { readonly modules: Readonly<Record<string, string>> };
  addModule(name: string, source: string): void;
  readonly spawner: { spawn(spec: ReadMap['actors'][number]): ActorRecord };
}

/** `loadLevel`. All of a map is read before anything changes, so one that is wrong leaves the stage as it was. */
export class Maps implements Capability<'maps'> {
  readonly verbs: Record<'loadLevel', Verb> = {
    loadLevel: {
      label: ([path]) => `Loading ${path as string}`,
      begin: (action) => (this.begin(action), Infinity),
      resume: (action) => this.begin(action),
    },
  };
  /** Loads end in the order in which they began. */
  private last = Promise.resolve();

  constructor(private readonly parts: Parts) {}

  private begin(action: Action): void {
    const { provenance, lifecycle, actions } = this.parts;
    const path = action.args[0] as string;
    if ((action.caller.record as ActorRecord).scriptOptions.directs === false)
      throw new Mistake('loadLevel: this actor may not direct others, and so may not remove them');
    if (!provenance) throw new Mistake('loadLevel: the stage has no files, since it was not made by Stage.load');
    if (!isMapPath(path))
      throw new Mistake(`loadLevel: path must be the relative path of a Tiled map, got ${describe(path)}`);
    const began = actions.now;
    const load = async (): Promise<void> => {
      let failure;
      try {
        const { files, pictures } = provenance;
        const tried = ['', pictures?.scenery ?? ''].map((base) => resolvePath(base, path));
        const inside = tried.filter((each) => !each.startsWith('../') || files.texts.has(each));
        if (!inside.length) throw new Mistake(`${describe(path)} is outside the scene's folder`);
        const file = (await files.firstOf(inside)) ?? inside[0];
        const map = await readMap(file, pictures, files);
        if (action.state !== 'ended') this.enter(map, file, action.args[1] as string | undefined, provenance);
      } catch (error) {
        failure = `loadLevel: ${error instanceof SourceError ? `${error.file}:${error.line}: ` : ''}${messageOf(error)}`;
      }
      actions.finish(action, actions.now === began ? action.time : actions.now, !!failure, failure);
    };
    this.last = lifecycle.awaited(this.last.then(load));
  }

  private enter(
    { level, actors, pictures, warnings }: ReadMap,
    file: string,
    at: string | undefined,
    provenance: Provenance,
  ): void {
    const entrance = actors.find(({ name }) => name === at);
    if (at !== undefined && !entrance)
      throw new Mistake(
        `${file} has no object ${describe(at)}${suggest(
          at,
          actors.map(({ name }) => name!),
        )}`,
      );
    const { parts } = this;
    const { world, contacts, actions, lifecycle, events } = parts;
    const { now } = actions;
    for (const warning of warnings) events.emit('warning', { ...warning, actor: undefined, time: now });
    for (const [path, text] of provenance.texts)
      if (languageOf(path) && !Object.hasOwn(parts.options.modules, path)) parts.addModule(path, text);
    const present = [...lifecycle.records.values()].filter(({ offstage }) => !offstage);
    for (const record of present) if (!record.traits.stays) lifecycle.remove(record, now);
    const staying = present.filter(({ removed }) => !removed);
    world.setLevel(level!);
    provenance.pictures = pictures;

    // An actor that stays takes the place of the map's object of the same name.
    const named = new Map(staying.toReversed().map((record) => [record.name, record]));
    const kept = actors.map(({ name }) => [named.get(name!), named.delete(name!)] as const).map(([record]) => record);
    for (const record of staying) {
      provenance.mapObjects.delete(actorOf(record));
      actions.interrupt(record, Hold.position);
      const place = entrance ?? actors[kept.indexOf(record)];
      if (place) world.place(record, place.x!, place.y!);
      if (place) contacts.visit(record, now, now);
      actions.beginWaiting(record);
    }
    const records = actors.map((spec, index) => kept[index] ?? parts.spawner.spawn({ ...spec, props: undefined }));
    for (const [index, record] of records.entries()) {
      if (kept[index]) continue;
      provenance.mapObjects.set(actorOf(record), index);
      const props = readReferences(actors[index].props ?? {}, (other) => BigInt(records[other as number].id)) as Fields;
      for (const [key, value] of Object.entries(props)) world.setProp(record, 'props', key, value);
    }
    lifecycle.broadcast('levelLoaded', file, now);
  }
}
