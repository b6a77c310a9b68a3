// The parts of loading that only a save needs, which are downloaded when one is loaded.
import type { Script } from '../../shared/actor-spec.ts';
import { getField } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { Resumption } from '../saves/resumption.ts';
import type { ReadScene } from '../scene/read-scene.ts';
import type { StageParts } from './stage-parts.ts';

export { followPatch } from '../saves/patch.ts';

/**
 * For each actor, the languages whose scripts are not to run again. A finished script does run again
 * if another of its realm must, since that one may need its globals.
 */
export function finishedScripts({ actors }: ReadScene): string[][] {
  const restarted = new Set<string>();
  for (const [, { realm, script, saved }] of actors) {
    if (realm === undefined || saved?.state === 'stopped') continue;
    for (const { language } of script) if (!saved?.finished?.includes(language)) restarted.add(`${language} ${realm}`);
  }
  return actors.map(([, { realm, saved }]) =>
    (saved?.finished ?? []).filter((language) => realm === undefined || !restarted.has(`${language} ${realm}`)),
  );
}

/** A script that the save names by its path takes the text that the host's `modules` give it, as a game's patch does. */
export function patchedScripts(
  { options }: StageParts,
  { files, scene }: ReadScene,
  scripts: readonly Script[],
): Script[] {
  return scripts.map((script) =>
    scene.version > 1 && files.texts.get(script.name!) === script.source
      ? { ...script, source: getField(options.modules, script.name!) ?? script.source }
      : script,
  );
}

/** Resolves to nothing unless the scene is a resumable save, and the stage is resumable too. */
export async function startResumption(
  parts: StageParts,
  { scene, document, actors }: ReadScene,
): Promise<Resumption | undefined> {
  const { progress } = scene;
  if (!progress || !parts.options.resumable) return undefined;
  const [{ Resumption }] = await Promise.all([import('../saves/resumption.ts'), parts.pool.prepared]);
  const names = actors.map(([, { name }]) => name);
  return document.at(['progress'], () => new Resumption(parts, parts.journals!, progress, names));
}

/** Lets the saved scripts go on. One that must start again keeps its random stream, as in any save. */
export async function takeUp(
  parts: StageParts,
  { document, actors }: ReadScene,
  resumption: Resumption,
  records: readonly ActorRecord[],
): Promise<void> {
  await Promise.all(resumption.capabilities.map((name) => parts.capabilities.load(name)));
  const streams = new Map(records.map((record, index) => [record, actors[index][1].saved?.random.streams]));
  await document.at(['progress'], () =>
    resumption.resume(({ record, label }) => {
      const stream = getField(streams.get(record), label);
      record.streams = stream && new Map([[label, stream]]);
      record.namesFrom = record.spawns;
    }),
  );
}
