import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { type Language, languageOf, type Script } from '../../shared/actor-spec.ts';
import { plainText, resolvePath } from '../../shared/paths.ts';
import type { ScriptSetting } from '../../shared/script-setting.ts';
import { decodeText } from '../../shared/text.ts';
import { getField, isRecord } from '../../shared/values/values.ts';
import type { ExerciseFile } from '../exercise/exercise-format.ts';
import { type Scene, Stage } from '../index.ts';

export interface PlacedScript {
  readonly file: string;
  readonly language: Language;
  readonly text: string;
  readonly setting: ScriptSetting;
}

type Named = string | Script | readonly (string | Script)[] | undefined;
type Texts = Readonly<Record<string, string>>;

/** What an exercise gives its check. */
const CHECK_GLOBALS = ['learner', 'world', 'pass', 'fail'];
const LOADS = /\b(?:require|import|from)[\s(]*["']([^"'\n]+)["']/g;

const listOf = <T>(given: T | readonly T[] | undefined): T[] => [given ?? []].flat() as T[];
const readText = async (file: string): Promise<string> => plainText(decodeText(await readFile(file)));

/** The scripts that a scene or an exercise gives one actor. One that is written in place is named after `where`. */
function scriptsNamed(path: string, where: string, named: Named, texts: Texts, setting: ScriptSetting): PlacedScript[] {
  const scripts = listOf(named).flatMap((script, index) => {
    const isFile = typeof script === 'string';
    const language = isFile ? languageOf(script) : script.language;
    const text = isFile ? getField(texts, resolvePath('', script)) : script.source;
    if (!language || language === 'ts' || text === undefined) return [];
    return [
      { file: isFile ? join(dirname(path), script) : `${path}#${where}${index ? `[${index}]` : ''}`, language, text },
    ];
  });
  return scripts.map((script) => {
    const siblings = scripts.filter((other) => other !== script && other.language === script.language);
    return { ...script, setting: { ...setting, siblings: siblings.map(({ text }) => text) } };
  });
}

function settingOf({ lua = '5.3', compat = [], init, files = {} }: Scene): ScriptSetting {
  return { lua, modules: files, init: [...compat.map((name) => `stagecue/${name}.lua`), ...listOf(init)] };
}

async function sceneScripts(path: string): Promise<PlacedScript[]> {
  const scene = await Stage.pack(path);
  const { files = {}, actors = [], setup } = scene;
  const setting = settingOf(scene);
  const own = actors.flatMap(({ script, identifier, commands, realm }, index) =>
    scriptsNamed(path, `actors[${index}].script`, script, files, {
      ...setting,
      allowed: commands,
      globals: listOf(identifier),
      isOpen: realm !== undefined,
    }),
  );
  const others = Object.keys(files).flatMap((file) =>
    scriptsNamed(path, '', file, files, { ...setting, isOpen: true }),
  );
  return [...others, ...scriptsNamed(path, 'setup', setup, files, setting), ...own];
}

async function exerciseScripts(path: string, exercise: ExerciseFile): Promise<PlacedScript[]> {
  const { worlds, check, starter, model, commands, modules, init, lua } = exercise;
  const [first] = listOf(worlds).map((world) => (typeof world === 'string' ? world : world.scene));
  const world = settingOf(typeof first === 'string' ? await Stage.pack(join(dirname(path), first)) : { ...first });
  const helpers = [...listOf(modules), ...listOf(init)];
  const texts: Record<string, string> = { ...exercise.files };
  for (const file of [...helpers, ...[check, starter, model].flatMap(listOf)])
    if (typeof file === 'string' && languageOf(file) && !file.startsWith('stagecue/'))
      texts[resolvePath('', file)] ??= await readText(join(dirname(path), file));
  const setting = {
    lua: lua ?? world.lua,
    modules: { ...world.modules, ...texts },
    init: [...world.init!, ...listOf(init)],
  };
  return [
    ...helpers.flatMap((file) => scriptsNamed(path, '', file, texts, { ...setting, isOpen: true })),
    ...scriptsNamed(path, 'check', check, texts, { ...setting, globals: CHECK_GLOBALS }),
    ...[...listOf(starter), ...listOf(model)].flatMap((script, index) =>
      scriptsNamed(path, `${index < listOf(starter).length ? 'starter' : 'model'}.${index}`, script, texts, {
        ...setting,
        allowed: commands,
      }),
    ),
  ];
}

interface Folder {
  /** The scripts that its scenes and exercises name, by their full paths. */
  readonly named: ReadonlyMap<string, PlacedScript>;
  readonly texts: Texts;
  /** The names, without folder or ending, that its scripts load, and those of its components. */
  readonly loaded: ReadonlySet<string>;
}

/** Finds what surrounds a script on disk, from the scenes, exercises and scripts near it. */
export class Projects {
  private readonly folders = new Map<string, Promise<Folder>>();

  /** The scripts of a scene or an exercise. A file that has several parts comes last in its most particular one. */
  async scriptsOf(path: string): Promise<PlacedScript[]> {
    const document: unknown = parse(await readText(path));
    const isExercise = isRecord(document) && 'worlds' in document;
    return isExercise ? exerciseScripts(path, document as unknown as ExerciseFile) : sceneScripts(path);
  }

  async place(file: string, text: string): Promise<PlacedScript> {
    const full = resolve(file);
    const [own, above] = [await this.folder(dirname(full)), await this.folder(dirname(dirname(full)))];
    const stem = basename(file, extname(file));
    const setting = (own.named.get(full) ?? above.named.get(full))?.setting ?? {
      lua: '5.3',
      modules: own.texts,
      isOpen: own.loaded.has(stem) || above.loaded.has(stem),
    };
    return { file, language: languageOf(file)!, text, setting };
  }

  private folder(path: string): Promise<Folder> {
    if (!this.folders.has(path)) this.folders.set(path, this.read(path));
    return this.folders.get(path)!;
  }

  /** Nobody has asked about these files, so one that cannot be read only goes unused. */
  private async read(path: string): Promise<Folder> {
    const [named, loaded, texts] = [new Map<string, PlacedScript>(), new Set<string>(), {} as Record<string, string>];
    for (const entry of await readdir(path, { withFileTypes: true }).catch(() => [])) {
      const { name } = entry;
      if (!entry.isFile() || !(languageOf(name) || /\.json$/i.test(name))) continue;
      const text = await readText(join(path, name)).catch(() => '');
      if (languageOf(name)) {
        texts[name] = text;
        for (const [, module] of text.matchAll(LOADS))
          loaded.add(module.replace(/\.(lua|m?js)$/, '').replace(/^.*[./]/, ''));
      } else if (/"(actors|setup|level|worlds)"/.test(text) && text.includes('"version"')) {
        for (const script of await this.scriptsOf(join(path, name)).catch(() => [])) named.set(script.file, script);
      } else if (/"(properties|inputs|outputs)"/.test(text)) loaded.add(basename(name, extname(name)));
    }
    return { named, texts, loaded };
  }
}
