import { languageOf, type Script } from '../../shared/actor-spec.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { Mistake, SourceError } from '../../shared/values/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { isRecord } from '../../shared/values/values.ts';
import { checkModel } from './check-model.ts';
import { JsonDocument } from './files/json-document.ts';
import type { KeptFiles } from './files/kept-files.ts';
import { deepestScene } from './files/nesting.ts';
import type { Path } from './files/parse-json.ts';
import { type ReadLevel, readLevel } from './read-level.ts';
import { type Media, readMedia } from './read-media.ts';
import { readText, SceneFiles, toUrl } from './files/scene-files.ts';
import { isBuiltInModule, type Scene, SCENE_VERSION, type SceneActor } from './format/scene-format.ts';
import { sceneSchema } from './format/scene-schema.ts';
import { readScripts } from './read-scripts.ts';

export interface Reading {
  readonly kept?: KeptFiles;
  /** What the paths of a scene that is given as an object are relative to. */
  readonly base?: URL;
}

/** A scene whose files have all been read. */
export interface ReadScene extends ReadLevel, Media {
  readonly document: JsonDocument;
  readonly scene: Scene;
  readonly files: SceneFiles;
  /** The map's objects, and then the scene's own actors, each with its place in the scene. */
  readonly actors: readonly (readonly [Path, SceneActor & { script: Script[] }])[];
  readonly setup: Script[];
  readonly declarations: readonly Declaration[];
  readonly modules: Record<string, string>;
}

async function openScene(
  source: string | URL | Scene,
  deepest: number,
  kept?: KeptFiles,
): Promise<[JsonDocument, URL?]> {
  if (typeof source !== 'string' && !(source instanceof URL)) return [JsonDocument.of('scene', source, deepest)];
  const file = String(source).startsWith('data:') ? 'scene' : String(source);
  try {
    const url = toUrl(source);
    return [JsonDocument.parse(file, await readText(url, file, kept), deepest), url];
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
  checkModel(document, document.value as Scene);
  return document.value as Scene;
}

export async function readScene(
  source: string | URL | Scene,
  valueDepth?: number,
  { kept, base: given }: Reading = {},
): Promise<ReadScene> {
  const [document, base = given] = await openScene(source, deepestScene(valueDepth), kept);
  const scene = checkScene(document);
  const files = new SceneFiles(base, scene.files, kept);
  const each = <T, R>(key: string, items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> =>
    Promise.all(items.map((item, index) => document.at([key, index], () => work(item))));

  const level = await document.at(['level'], () => readLevel(scene, document, files));
  const listed = await each('modules', scene.modules ?? [], async (entry) => {
    const paths = languageOf(entry) || files.texts.has(entry) ? [entry] : await files.list(entry);
    await Promise.all(paths.map((path) => files.read(path)));
    return paths;
  });
  await each('init', [scene.init ?? []].flat(), async (path) => {
    if (!isBuiltInModule(resolvePath('', path))) await readScripts(path, '', files);
  });
  const declarations = await each('components', scene.components ?? [], async (path) =>
    (await import('./declarations.ts')).readDeclaration(resolvePath('', path), files),
  );
  const twin = declarations.findIndex(
    ({ name }, index) => declarations.findIndex((other) => other.name === name) < index,
  );
  if (twin >= 0)
    throw document.error(['components', twin], `there is already a component called ${declarations[twin].name}`);

  const placed = [
    ...level.objects.map((spec, index): [Path, SceneActor] => [['level', index], spec]),
    ...(scene.actors ?? []).map((spec, index): [Path, SceneActor] => [['actors', index], spec]),
  ];
  const actors = await Promise.all(
    placed.map(async ([path, spec], index) => {
      const script = await document.at([...path, 'script'], () =>
        readScripts(spec.script, spec.name ?? `actor${index + 1}`, files),
      );
      return [path, { ...spec, script }] as const;
    }),
  );
  const setup = await document.at(['setup'], () => readScripts(scene.setup, 'setup', files));
  const sources = [...actors.flatMap(([, { script }]) => script), ...setup].map((script) => script.source);
  const props = (scene.actors ?? []).map((actor) => JSON.stringify(actor.props ?? {}));
  const texts = [...new Set(sources), ...props];
  if ([...texts, ...files.texts.values()].some((text) => text.includes('loadLevel')))
    await (await import('./read-maps.ts')).readNamedMaps(texts, level.pictures, files);
  const named = new Set(listed.flat());
  const scripts = [...files.texts]
    .filter(([path]) => languageOf(path) || named.has(path))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const media = await readMedia(scene, document, files, [...sources, ...scripts.map(([, text]) => text)]);
  const warnings = [...level.warnings, ...media.warnings];
  return {
    document,
    scene,
    files,
    ...level,
    ...media,
    warnings,
    actors,
    setup,
    declarations,
    modules: Object.fromEntries(scripts),
  };
}
