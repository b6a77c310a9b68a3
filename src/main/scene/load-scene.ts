import { type ActorSpec, languageOf, type Script } from '../../shared/actor-spec.ts';
import { Mistake, SourceError } from '../../shared/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { isRecord } from '../../shared/values.ts';
import type { StageOptions } from '../stage/options.ts';
import type { Production } from '../stage/production.ts';
import type { StageLevel } from '../world/scenery.ts';
import { readDrawnLevel } from './drawn-level.ts';
import { JsonDocument, type Path } from './json-document.ts';
import { readText, SceneFiles, toUrl } from './scene-files.ts';
import { type Scene, SCENE_VERSION } from './scene-format.ts';
import { sceneSchema } from './scene-schema.ts';

async function openScene(source: string | URL | Scene): Promise<[JsonDocument, URL?]> {
  if (typeof source !== 'string' && !(source instanceof URL)) return [JsonDocument.of('scene', source)];
  const file = String(source).startsWith('data:') ? 'scene' : String(source);
  try {
    const url = toUrl(source);
    return [JsonDocument.parse(file, await readText(url, file)), url];
  } catch (error) {
    throw error instanceof Mistake ? new SourceError({ file, line: 1, message: error.message }) : error;
  }
}

function checkScene(document: JsonDocument): Scene {
  const version = isRecord(document.value) ? document.value.version : undefined;
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw document.error(
      ['version'],
      `this scene is of version ${version}, and this stagecue reads up to ${SCENE_VERSION}. Update stagecue to open it`,
    );
  }
  document.check(sceneSchema);
  return document.value as Scene;
}

/** Reads the scripts that are given as paths. One given in place is named after its owner. */
async function readScripts(option: ActorSpec['script'], owner: string, files: SceneFiles): Promise<Script[]> {
  const scripts = [option ?? []].flat();
  const read = async (script: Script | string, index: number): Promise<Script> => {
    const suffix = index ? `-${index + 1}` : '';
    if (typeof script !== 'string') return { ...script, name: script.name ?? `${owner}${suffix}.${script.language}` };
    const language = languageOf(script);
    if (!language)
      throw new Mistake(
        `"${script.slice(0, 60)}" must be the path of a .lua or .js file; a script in place is { language, source }`,
      );
    return { language, source: await files.read(script), name: resolvePath('', script) };
  };
  return Promise.all(scripts.map(read));
}

async function readLevel({ level }: Scene, files: SceneFiles): Promise<{ level?: StageLevel; actors?: ActorSpec[] }> {
  if (typeof level !== 'string') return { level: level && readDrawnLevel(level) };
  const { importMap } = await import('./tiled/import-map.ts');
  return importMap(resolvePath('', level), files);
}

/** Everything is read and checked before a stage is made, and a stage that fails to fill is disposed. */
export async function loadScene<S extends { dispose(): Promise<void> }>(
  source: string | URL | Scene,
  options: StageOptions,
  create: (options: StageOptions) => [S, Production],
): Promise<S> {
  const [document, base] = await openScene(source);
  const scene = checkScene(document);
  const files = new SceneFiles(base, scene.files);

  const { level, actors: objects = [] } = await document.at(['level'], () => readLevel(scene, files));
  for (const [index, entry] of (scene.modules ?? []).entries()) {
    await document.at(['modules', index], async () => {
      await Promise.all((languageOf(entry) ? [entry] : await files.list(entry)).map((path) => files.read(path)));
    });
  }
  const placed = [
    ...objects.map((spec): [Path, ActorSpec] => [['level'], spec]),
    ...(scene.actors ?? []).map((spec, index): [Path, ActorSpec] => [['actors', index], spec]),
  ];
  const actors: [Path, ActorSpec][] = [];
  for (const [path, spec] of placed) {
    const script = await document.at([...path, 'script'], () =>
      readScripts(spec.script, spec.name ?? `actor${actors.length + 1}`, files),
    );
    actors.push([path, { ...spec, script }]);
  }
  const setup = await document.at(['setup'], () => readScripts(scene.setup, 'setup', files));

  const scripts = [...files.texts].filter(([path]) => languageOf(path)).sort(([a], [b]) => (a < b ? -1 : 1));
  const [stage, parts] = create({
    ...options,
    seed: options.seed ?? scene.seed,
    lua: options.lua ?? scene.lua,
    modules: { ...Object.fromEntries(scripts), ...options.modules },
  });
  try {
    parts.events.hold();
    parts.preludes.push(...(scene.compat ?? []).map((dialect) => `stagecue/${dialect}.lua`));
    if (level) parts.world.setLevel(level);
    parts.cast.hold();
    for (const [path, spec] of actors) await document.at(path, () => parts.spawn(spec));
    if (setup.length) await parts.setUp(setup);
    parts.cast.release();
    return stage;
  } catch (error) {
    await stage.dispose();
    throw error;
  }
}
