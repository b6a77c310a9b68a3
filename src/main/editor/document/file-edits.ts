// Edits to a scene's files. `taken` lists files that lie beside the project's, whose names are not free either.
import type { Draft } from 'immer';
import type { Language, Script } from '../../../shared/actor-spec.ts';
import { setField } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { namedFiles } from './named-files.ts';
import { nameOf, scriptsOf } from './project.ts';

/** Letter case does not set a name apart, since on many disks it does not. */
export function freeName(wanted: string, taken: readonly string[], suffixes = ['']): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let n = 2; suffixes.some((suffix) => used.has((name + suffix).toLowerCase())); n++)
    name = wanted.replace(/\d+$/, '') + n;
  return name;
}

export const plainName = (name: string): string => name.replace(/[^\w-]/g, '_');

function freeStem(scene: Scene, taken: readonly string[], stem: string, endings: string[]): string {
  return freeName(stem, [...Object.keys(scene.files ?? {}), ...namedFiles(scene), ...taken], endings);
}

/** Writes one of an actor's scripts, whether it is a file or in place; or with no such script, a file. */
export function writeText(scene: Draft<Scene>, index: number, name: string, source: string): void {
  const at = scriptsOf(scene, index).findIndex((script) => script.name === name);
  const script = at < 0 ? undefined : [scene.actors![index].script].flat()[at];
  if (typeof script === 'object') script.source = source;
  else setField((scene.files ??= {}), name, source);
}

export function addFile(
  scene: Draft<Scene>,
  taken: readonly string[],
  stem: string,
  ending: string,
  text: string,
): string {
  const path = freeStem(scene, taken, stem, [ending]) + ending;
  (scene.files ??= {})[path] = text;
  return path;
}

/** Returns the path of the actor's new script. */
export function addScript(
  scene: Draft<Scene>,
  taken: readonly string[],
  index: number,
  language: Script['language'],
): string {
  const text = language === 'lua' ? 'move(100)\nturn(90)\n' : 'move(100);\nturn(90);\n';
  const path = addFile(scene, taken, plainName(nameOf(scene, index)), `.${language}`, text);
  const spec = scene.actors![index];
  spec.script = spec.script ? [...[spec.script].flat(), path] : path;
  return path;
}

export function addModule(scene: Draft<Scene>, taken: readonly string[], language: Script['language']): string {
  const path = addFile(scene, taken, 'module', `.${language}`, language === 'lua' ? 'return {}\n' : 'export {};\n');
  (scene.modules ??= []).push(path);
  return path;
}

export function addSetup(scene: Draft<Scene>, taken: readonly string[], language: Script['language']): string {
  const text = `${language === 'lua' ? '--' : '//'} This runs first, before any actor's script.\n`;
  const path = addFile(scene, taken, 'setup', `.${language}`, text);
  scene.setup = scene.setup ? [...[scene.setup].flat(), path] : path;
  return path;
}

/** Gives an actor a copy of the script at `at` in its list, and returns the copy's name. */
export function copyScript(scene: Draft<Scene>, taken: readonly string[], index: number, at: number): string {
  const { name, source, isFile } = scriptsOf(scene, index)[at];
  const spec = scene.actors![index];
  const scripts = [spec.script!].flat();
  if (!isFile) delete (scripts[at] as { name?: string }).name;
  else if (source !== undefined) {
    // It stays in the same folder, so that what it imports by a relative path is still found.
    const stem = name.replace(/[^/]*$/, plainName(nameOf(scene, index)));
    scripts[at] = addFile(scene, taken, stem, name.slice(name.lastIndexOf('.')), source);
    spec.script = Array.isArray(spec.script) ? scripts : scripts[0];
  }
  return scriptsOf(scene, index)[at].name;
}

const TEMPLATES = {
  lua: 'local C = {}\n\nfunction C:Activate()\n  move(self.distance)\n  self:fire("Done")\nend\n\nreturn C\n',
  js: "export default class {\n  async Activate() {\n    move(this.distance);\n    this.fire('Done');\n  }\n}\n",
};

/** Attaches a new component to an actor, and returns the path of its script. */
export function addComponent(
  scene: Draft<Scene>,
  taken: readonly string[],
  index: number,
  wanted: string,
  language: Language,
): string {
  const component = {
    properties: [{ name: 'distance', label: 'Distance', value: 32 }],
    inputs: [{ name: 'Activate' }],
    outputs: [{ name: 'Done' }],
  };
  const stem = freeStem(scene, taken, `components/${wanted}`, ['.json', '.lua', '.js', '.ts']);
  const files = (scene.files ??= {});
  files[`${stem}.json`] = `${JSON.stringify({ version: 1, component }, null, 2)}\n`;
  files[`${stem}.${language}`] = TEMPLATES[language];
  (scene.components ??= []).push(`${stem}.json`);
  (scene.actors![index].components ??= {})[stem.slice('components/'.length)] = {};
  return `${stem}.${language}`;
}
