// Making a scene an exercise, changing its worlds, and taking it out of the project and in again.
import { castDraft, type Draft } from 'immer';
import { type Language, type Script, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { getField } from '../../../shared/values/values.ts';
import type { ExerciseFile } from '../../exercise/index.ts';
import type { Scene } from '../../index.ts';
import { exerciseFiles, exerciseOf, openWorld, pathOfWorld, recordIn, worldsOf } from './exercise-file.ts';
import { addFile, freeName, plainName } from './file-edits.ts';
import { formatJson, patchJson } from './patch-json.ts';
import { nameOf, newId, type Project, scriptsOf } from './project.ts';

const CHECKS = {
  lua: `-- This runs beside the learner's script, in every world. \`learner\` is their actor.
local startX = learner.x
waitFor("finished")
if learner.x > startX then
  pass("Well done!")
else
  fail("Move to the right.")
end
`,
  js: `// This runs beside the learner's script, in every world. \`learner\` is their actor.
const startX = learner.x;
waitFor('finished');
if (learner.x > startX) pass('Well done!');
else fail('Move to the right.');
`,
};
const STARTERS = { lua: '-- Write your program here.\n', js: '// Write your program here.\n' };

const worldText = (scene: Scene): string =>
  `${formatJson(JSON.parse(JSON.stringify({ ...scene, files: undefined })))}\n`;

/** The scene becomes the first world, by the path `home`. The learner's script, if it has one, is copied as the model. */
export function createExercise(
  { scene, title }: Draft<Project>,
  taken: readonly string[],
  home: string | undefined,
  learner: number,
  language: Language,
): void {
  const add = (stem: string, text: string): string => addFile(scene, taken, stem, `.${language}`, text);
  const own = scriptsOf(scene, learner).find((script) => script.language === language)?.source;
  const name = title.replace(/\.json$/i, '');
  const file: ExerciseFile = {
    version: 1,
    title: name,
    task: 'Move to the right.',
    worlds: [home ?? `${freeName('world1', Object.keys(scene.files ?? {}), ['.json'])}.json`],
    learner: nameOf(scene, learner),
    starter: add('start', STARTERS[language]),
    model: add('model', own ?? (language === 'lua' ? 'move(32)\n' : 'move(32);\n')),
    check: add('check', CHECKS[language]),
  };
  addFile(scene, taken, plainName(name) || 'lesson', '.exercise.json', `${formatJson(file)}\n`);
}

/** The file keeps its layout and comments. A key that is given as undefined is removed. */
export function changeExercise(scene: Draft<Scene>, changes: Partial<ExerciseFile>): void {
  const { path, file } = exerciseOf(scene) ?? {};
  if (file) scene.files![path!] = patchJson(scene.files![path!], JSON.parse(JSON.stringify({ ...file, ...changes })));
}

/** Adds a copy of the world that is on the stage. */
export function addWorld(scene: Draft<Scene>, taken: readonly string[]): void {
  const { worlds } = exerciseOf(scene)!.file!;
  changeExercise(scene, {
    worlds: [...worlds, addFile(scene, taken, `world${worlds.length + 1}`, '.json', worldText(scene))],
  });
}

export function removeWorld(scene: Draft<Scene>, index: number): void {
  const { file } = exerciseOf(scene)!;
  const [path, ...others] = [worldsOf(file)[index], ...worldsOf(file).toSpliced(index, 1)].map(pathOfWorld);
  changeExercise(scene, { worlds: file!.worlds.toSpliced(index, 1) });
  if (path !== undefined && !others.includes(path)) delete scene.files![path];
}

/** Puts the world on the stage away as a file, and another on the stage. */
export function swapWorld(project: Draft<Project>, path: string, world: Scene): void {
  const { scene, title } = project;
  const home = pathOfWorld(worldsOf(exerciseOf(scene)!.file)[openWorld(scene, title)])!;
  const files = { ...world.files, ...scene.files, [home]: worldText(scene) };
  delete files[path];
  project.scene = castDraft({ ...world, files });
  project.ids = (world.actors ?? []).map(newId);
}

/** The scene without what only its exercise needs, so that no learner's script can read the model. */
export function withoutExercise(scene: Scene, own = exerciseFiles(scene)): Scene {
  const run = new Set(scene.actors?.flatMap((_, i) => scriptsOf(scene, i).map(({ name }) => name)));
  const stays = (path: string): boolean => !own.includes(path) || run.has(path);
  const files = Object.entries(scene.files ?? {}).filter(([path]) => stays(path));
  return { ...scene, ...(scene.modules && { modules: scene.modules.filter(stays) }), files: Object.fromEntries(files) };
}

/** The exercise with its worlds and scripts in place, so that it needs no other file. Throws if one is missing. */
export function packExercise({ scene, title }: Project): ExerciseFile {
  const { path, file } = exerciseOf(scene)!;
  if (!file) throw new Error(`${path} is not valid JSON.`);
  const read = (given: string): string => {
    const text = getField(file.files, given) ?? getField(scene.files, resolvePath('', given));
    if (text === undefined) throw new Error(`${path} names ${given}, which the project does not have.`);
    return text;
  };
  const inPlace = (script: string | Script): Script =>
    typeof script === 'string'
      ? { language: scriptLanguageOf(script) ?? 'lua', source: read(script), name: resolvePath('', script) }
      : script;
  const [all, own] = [worldsOf(file), exerciseFiles(scene)];
  const open = all[openWorld(scene, title)];
  const worlds = all.map((world) => {
    const given = world.scene;
    const found = typeof given !== 'string' ? given : given === open?.scene ? scene : recordIn<Scene>(read(given));
    if (!found) throw new Error(`${pathOfWorld(world)} is not valid JSON.`);
    // The learner's script takes the place of their actor's own, which may be the model.
    const actors = found.actors?.map((spec, i) =>
      file.starter && nameOf(found, i) === file.learner ? { ...spec, script: undefined } : spec,
    );
    return { ...world, scene: withoutExercise({ ...found, actors, files: { ...scene.files, ...found.files } }, own) };
  });
  const helpers = [file.modules ?? [], file.init ?? []].flat().filter((each) => !each.startsWith('stagecue/'));
  return {
    ...file,
    worlds,
    check: file.check && inPlace(file.check),
    starter: file.starter && [file.starter].flat().map(inPlace),
    model: file.model && [file.model].flat().map(inPlace),
    files: helpers.length ? Object.fromEntries(helpers.map((each) => [each, read(each)])) : undefined,
  };
}

/** The reverse of `packExercise`: the first world, with the rest among its files. */
export function unpackExercise({ files: embedded, ...file }: ExerciseFile, name: string): Scene {
  const holder: Draft<Scene> = { version: 1, files: { ...embedded } };
  const scenes = worldsOf(file).map(({ scene }) => {
    const found = typeof scene === 'string' ? recordIn<Scene>(getField(embedded, scene)) : scene;
    if (!found) throw new Error(`its world ${scene as string} is a file of its own. Open that with "stagecue edit"`);
    if (typeof scene === 'string') delete holder.files![scene];
    holder.files = { ...found.files, ...holder.files };
    return found;
  });
  const asFile =
    (stem: string) =>
    (script: string | Script): string =>
      typeof script === 'string'
        ? script
        : addFile(holder, [], script.name?.replace(/\.\w+$/, '') ?? stem, `.${script.language}`, script.source);
  const worlds = worldsOf(file).map((world, i) => ({
    ...world,
    scene: addFile(holder, [], `world${i + 1}`, '.json', worldText(scenes[i])),
  }));
  const [starter, model] = (['starter', 'model'] as const).map(
    (key) => file[key] && [file[key]].flat().map(asFile(key)),
  );
  const unpacked = JSON.parse(
    JSON.stringify({ ...file, worlds, starter, model, check: asFile('check')(file.check) }),
  ) as unknown;
  addFile(holder, [], plainName(name), '.exercise.json', `${formatJson(unpacked)}\n`);
  delete holder.files![worlds[0].scene];
  return { ...scenes[0], files: holder.files };
}
