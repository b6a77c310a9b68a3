import { builtInCommands, type CapabilityName } from '../../shared/commands.ts';
import { recordOf } from '../actors/actor.ts';
import { type Actor, type Scene, Stage, type StageOptions } from '../index.ts';
import { KeptFiles } from '../scene/files/kept-files.ts';
import { partsOf } from '../stage/stage.ts';
import { supplies } from '../stage/supplies.ts';
import { SpareThreads } from './spare-threads.ts';

/** Makes one stage after another. Those after the first need no network, and start on warm threads. */
export class StageLoader {
  readonly kept = new KeptFiles();
  private threads = new SpareThreads();

  /** With no scene, the stage is empty. `base` is what the paths of a scene that is an object are relative to. */
  async load(scene: string | URL | Scene | undefined, options: StageOptions, base?: URL): Promise<Stage> {
    const { kept, threads } = this;
    const supplied = { ...options, [supplies]: { kept, threads, base } };
    if (scene) return Stage.load(scene, supplied);
    const stage = new Stage(options);
    partsOf(stage).pool.threads = threads;
    return stage;
  }

  /** Ends the spare threads, and those that its stages give back later. It can still load. */
  freeThreads(): Promise<void> {
    const { threads } = this;
    this.threads = new SpareThreads();
    return threads.dispose();
  }
}

/** Downloads now the code of the commands that these scripts name, or with no texts, of all commands. */
export async function preloadCommands(stage: Stage, texts: readonly string[] | undefined): Promise<void> {
  const words = new Set(texts?.flatMap((text) => text.match(/\w+/g) ?? []));
  const used = builtInCommands.flatMap(({ name, capability }) =>
    capability && (!texts || words.has(name)) ? [capability] : [],
  );
  await partsOf(stage).capabilities.provide([...new Set(used)] as CapabilityName[]);
}

/** Downloads the checker now if the scripts can be edited. A viewer could mend nothing, and is spared it. */
export async function prepareChecker(stage: Stage, isEditable: boolean): Promise<void> {
  const { advisor, lifecycle } = partsOf(stage);
  advisor.checksScripts = isEditable;
  if (isEditable) await advisor.prepare([...lifecycle.records.values()].flatMap(({ sources }) => sources));
}

/** Rejects, as `actor.run` would, unless the actor's scripts compile. It does not start them again. */
export function compileScripts(stage: Stage, actor: Actor): Promise<void> {
  return partsOf(stage).lifecycle.compiled(actor.scripts, recordOf(actor), () => {});
}
