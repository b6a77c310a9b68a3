import { type ActorSpec, type Script, scriptLanguageOf } from '../../shared/actor-spec.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { SceneFiles } from './files/scene-files.ts';

/** Reads the scripts that are given as paths. One given in place is named after its owner. */
export async function readScripts(option: ActorSpec['script'], owner: string, files: SceneFiles): Promise<Script[]> {
  const read = async (script: Script | string, index: number): Promise<Script> => {
    const suffix = index ? `-${index + 1}` : '';
    if (typeof script !== 'string') return { ...script, name: script.name ?? `${owner}${suffix}.${script.language}` };
    const language = scriptLanguageOf(script);
    if (!language)
      throw new Mistake(
        `"${script.slice(0, 60)}" must be the path of a .lua, .js or .ts file; a script in place is { language, source }`,
      );
    return { language, source: await files.read(script), name: resolvePath('', script) };
  };
  return Promise.all([option ?? []].flat().map(read));
}
