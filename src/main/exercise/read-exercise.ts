import { assignableFields } from '../../shared/actor-fields.ts';
import { scriptLanguageOf, type Script } from '../../shared/actor-spec.ts';
import { builtInCommands } from '../../shared/commands.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { isRecord } from '../../shared/values/values.ts';
import { readJson } from '../loader/read-json.ts';
import type { StageLoader } from '../loader/stage-loader.ts';
import type { JsonDocument } from '../scene/files/json-document.ts';
import type { Path } from '../scene/files/parse-json.ts';
import { SceneFiles } from '../scene/files/scene-files.ts';
import { isBuiltInModule, type Scene } from '../scene/format/scene-format.ts';
import { EXERCISE_VERSION, type ExerciseFile, type Inputs, type KeyPress } from './exercise-format.ts';
import { exerciseSchema } from './exercise-schema.ts';

const KEY_GAP = 0.5;
const KEY_HOLD = 0.1;

/** One world of an exercise, with the defaults filled in. */
export interface World {
  readonly name: string | undefined;
  readonly hidden: boolean;
  /** `undefined` stands for the scene's own. */
  readonly seeds: readonly (number | undefined)[];
  readonly answers: readonly (string | number)[];
  readonly keys: readonly Required<KeyPress>[];
  /** @internal */
  readonly scene: URL | Scene;
  /** @internal What a message calls its scene. */
  readonly file: string;
}

/** An exercise whose scripts have been read. Its worlds' scenes are read when they are loaded. */
export interface ReadExercise {
  readonly document: JsonDocument;
  readonly file: ExerciseFile;
  readonly base: URL | undefined;
  readonly seconds: number;
  readonly worlds: readonly World[];
  readonly check: Required<Script>;
  readonly starters: readonly Required<Script>[];
  readonly models: readonly Required<Script>[];
  readonly modules: Readonly<Record<string, string>>;
  readonly init: readonly string[];
}

function checkFile(document: JsonDocument): ExerciseFile {
  const given = isRecord(document.value) ? document.value : {};
  if (typeof given.version === 'number' && given.version > EXERCISE_VERSION) {
    const message = `this exercise is of version ${given.version}, and this stagecue reads up to ${EXERCISE_VERSION}. Update stagecue to open it`;
    throw document.error(['version'], message);
  }
  if (!given.worlds && (given.actors ?? given.level))
    throw document.error([], 'this is a scene, and not an exercise. An exercise lists its scenes in "worlds"');
  document.check(exerciseSchema);
  const file = document.value as ExerciseFile;
  const commands = builtInCommands.filter(({ hidden }) => !hidden).map(({ name }) => name);
  const known = { commands: [...commands, ...assignableFields, 'props'], forbid: commands };
  for (const key of ['commands', 'forbid'] as const) {
    for (const [index, name] of (file[key] ?? []).entries()) {
      if (!known[key].includes(name))
        throw document.error([key, index], `there is no command "${name}"${suggest(name, known[key])}`);
    }
  }
  return file;
}

function timeKeys(keys: NonNullable<Inputs['keys']>): Required<KeyPress>[] {
  let free = 0;
  return keys.map((given) => {
    const { key, at = free + KEY_GAP, hold = KEY_HOLD } = typeof given === 'string' ? { key: given } : given;
    free = at + hold;
    return { key, at, hold };
  });
}

/** The loader keeps whatever is read, and the files that the exercise embeds. */
export async function readExercise(source: string | URL | ExerciseFile, loader: StageLoader): Promise<ReadExercise> {
  const [document, base] = await readJson(source, 'exercise', loader);
  const { kept } = loader;
  const file = checkFile(document);
  const files = new SceneFiles(base, file.files, kept);
  for (const [path, text] of files.texts) await document.at(['files', path], () => kept.keep(files.url(path), text));
  const seconds = file.seconds ?? 60;

  const each = <T, R>(
    key: string,
    given: T | readonly T[] | undefined,
    work: (item: T, at: Path) => Promise<R>,
  ): Promise<R[]> =>
    Promise.all(
      ([given ?? []].flat() as T[]).map((item, index) => {
        const path = Array.isArray(given) ? [key, index] : [key];
        return document.at(path, () => work(item, path));
      }),
    );
  const readScript = async (script: string | Script, [key]: Path): Promise<Required<Script>> => {
    if (typeof script !== 'string') return { name: `${key}.${script.language}`, ...script };
    const language = scriptLanguageOf(script);
    if (!language)
      throw new Mistake(
        `"${script.slice(0, 60)}" must be the path of a .lua or .js file; a script in place is { language, source }`,
      );
    return { language, source: await files.read(script), name: resolvePath('', script) };
  };
  const oneForEachLanguage = async (key: 'starter' | 'model'): Promise<Required<Script>[]> => {
    const scripts = await each<string | Script, Required<Script>>(key, file[key], readScript);
    const twin = scripts.findIndex(({ language }, i) => scripts.findIndex((other) => other.language === language) < i);
    if (twin >= 0) throw document.error([key, twin], `there is already a ${key} in this language`);
    return scripts;
  };

  const worlds = each<ExerciseFile['worlds'][number], World>('worlds', file.worlds, async (given, path) => {
    const entry = typeof given === 'string' ? { scene: given } : given;
    const { scene, name, hidden = false, seeds = file.seeds, answers = file.answers, keys = file.keys } = entry;
    const timed = timeKeys(keys ?? []);
    const late = timed.find(({ at }) => at >= seconds);
    if (late) throw new Mistake(`the key "${late.key}" comes at ${+late.at.toFixed(2)} s, and "seconds" is ${seconds}`);
    if (typeof scene === 'string') await files.read(scene);
    return {
      name,
      hidden,
      seeds: seeds ?? [undefined],
      answers: answers ?? [],
      keys: timed,
      scene: typeof scene === 'string' ? files.url(resolvePath('', scene)) : scene,
      file: typeof scene === 'string' ? resolvePath('', scene) : `worlds[${path[1]}].scene`,
    };
  });
  const init = [file.init ?? []].flat().map((path) => resolvePath('', path));
  const readModule = async (path: string, at: Path): Promise<Required<Script>[]> =>
    isBuiltInModule(resolvePath('', path)) ? [] : [await readScript(path, at)];
  const parts = await Promise.all([
    worlds,
    each<string | Script, Required<Script>>('check', file.check, readScript),
    oneForEachLanguage('starter'),
    oneForEachLanguage('model'),
    each<string, Required<Script>[]>('modules', file.modules, readModule),
    each<string, Required<Script>[]>('init', file.init, readModule),
  ]);
  const [read, [check], starters, models, ...helpers] = parts;
  if (read.every(({ hidden }) => hidden)) throw document.error(['worlds'], 'at least one world must not be hidden');
  const modules = Object.fromEntries(helpers.flat(2).map(({ name, source: text }) => [name, text]));
  return { document, file, base, seconds, worlds: read, check, starters, models, modules, init };
}
