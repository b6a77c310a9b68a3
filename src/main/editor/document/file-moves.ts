// Renaming and deleting a file, with everything that names it.
import type { Draft } from 'immer';
import { languageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { isRecord } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { baseOf, stemOf } from './file-kinds.ts';
import { findMentions, type Mention, replaceMentions } from './mentions.ts';
import { nameOf } from './project.ts';
import { detachComponent, wiresOf } from './scene-edits.ts';

const QUOTED = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g;
const BEFORE_MODULE = /\b(require|import|from)[\s(]*["'`]$/;

function relativePath(holder: string, path: string): string {
  const [from, to] = [holder.split('/').slice(0, -1), path.split('/')];
  while (from.length && to.length > 1 && from[0] === to[0]) for (const parts of [from, to]) parts.shift();
  return [...from.map(() => '..'), ...to].join('/');
}

/** How a text that means the file `path` is to be spelt once that is `next`, and its holder is at `holder`. */
function respell({ file, text, before }: Mention, path: string, next: string, holder = file): string | undefined {
  const isRelative = /^\.\.?\//.test(text);
  const beside = (goal: string): string =>
    isRelative ? relativePath(holder, goal).replace(/^(?!\.\.\/)/, './') : relativePath(holder, goal);
  if (languageOf(file) && !isRelative && resolvePath('', text) === path) return next;
  if (resolvePath(file, text) === path) return beside(next);
  if (resolvePath('', text) === path) return next;
  if (!BEFORE_MODULE.test(before) || languageOf(file) !== languageOf(path)) return undefined;
  if (isRelative) return resolvePath(file, text) === stemOf(path) ? beside(stemOf(next)) : undefined;
  if (`/${path}`.endsWith(`/${text}`)) return next;
  if (!`/${stemOf(path)}`.endsWith(`/${text.replaceAll('.', '/')}`)) return undefined;
  return text.includes('.') ? stemOf(next).replaceAll('/', '.') : stemOf(next);
}

/** Where scripts, maps, sheets and the exercise name a file. */
export const mentionsOfFile = (scene: Scene, path: string): Mention[] =>
  [...findMentions(scene, QUOTED)].filter((mention) => respell(mention, path, path) !== undefined);

/** Calls `visit` for each text in the scene itself that is this path. A list is walked from its end. */
function eachUse(scene: object, path: string, visit: (holder: object, key: string, place: string[]) => void): void {
  const walk = (holder: object, place: string[]): void => {
    for (const [key, value] of Object.entries(holder).reverse()) {
      if (place.length ? ['name', 'label', 'source'].includes(key) && place[0] === 'actors' : key === 'files') continue;
      if (typeof value === 'string' && resolvePath('', value) === path) visit(holder, key, [...place, key]);
      else if (isRecord(value) || Array.isArray(value)) walk(value, [...place, key]);
    }
  };
  walk(scene, []);
}

/** The scene's own uses of a file, in words. */
export function usesOfFile(scene: Scene, path: string): string[] {
  const uses: string[] = [];
  eachUse(scene, path, (_holder, _key, [top, name, field]) => {
    if (top === 'actors') uses.unshift(`the ${field} of ${nameOf(scene, Number(name))}`);
    else if (top === 'sprites' || top === 'sounds')
      uses.unshift(`the ${top === 'sounds' ? 'sound' : 'sheet'} "${name}"`);
    else if (top !== 'modules' && top !== 'components') uses.unshift(`the scene's ${top}`);
  });
  return [...new Set(uses)];
}

/** The name of the component that a file declares or is the script of, with both its files. */
export function componentAt(scene: Scene, path: string): { name: string; paths: string[] } | undefined {
  const stem = stemOf(path);
  if (!scene.components?.some((each) => stemOf(resolvePath('', each)) === stem)) return undefined;
  const paths = Object.keys(scene.files ?? {}).filter(
    (each) => stemOf(each) === stem && (languageOf(each) || /\.json$/i.test(each)),
  );
  return paths.includes(path) ? { name: baseOf(stem), paths } : undefined;
}

/** The actors that have a component, and the wires that end at it, in words. */
export function usesOfComponent(scene: Scene, name: string): string[] {
  const holders = (scene.actors ?? []).flatMap(({ components }, i) => (components?.[name] ? nameOf(scene, i) : []));
  return [...holders, ...wiresOf(scene, undefined, name).map(({ words }) => words)];
}

function moveOne(scene: Draft<Scene>, path: string, next: string): void {
  const others = Object.keys(scene.files!).filter((each) => each !== path);
  const spellings = new Map<Mention, string>();
  for (const mention of findMentions(scene, QUOTED)) {
    // The file's own relative paths must still lead where they did.
    const isOwn = mention.file === path && (!languageOf(path) || /^\.\.?\//.test(mention.text));
    const target = resolvePath(path, mention.text);
    const goal = isOwn
      ? others.find((each) => each === target || (languageOf(path) && stemOf(each) === target))
      : undefined;
    const spelling = goal === undefined ? respell(mention, path, next) : respell(mention, goal, goal, next);
    if (spelling !== undefined) spellings.set(mention, spelling);
  }
  replaceMentions(scene, [...spellings.keys()], (mention) => spellings.get(mention)!);
  eachUse(scene, path, (holder, key) => Reflect.set(holder, key, next));
  scene.files = Object.fromEntries(
    Object.entries(scene.files!).map(([each, text]) => [each === path ? next : each, text]),
  );
}

/** A component's two files move together, and it takes their new name. */
export function moveFile(scene: Draft<Scene>, path: string, next: string): void {
  const component = componentAt(scene, path);
  moveOne(scene, path, next);
  if (!component) return;
  for (const each of component.paths)
    if (each !== path) moveOne(scene, each, stemOf(next) + each.slice(stemOf(each).length));
  const rename = (name: string): string => (name === component.name ? baseOf(stemOf(next)) : name);
  for (const spec of scene.actors ?? [])
    if (spec.components?.[component.name])
      spec.components = Object.fromEntries(
        Object.entries(spec.components).map(([name, values]) => [rename(name), values]),
      );
  for (const { from, to } of scene.wires ?? []) for (const end of [from, to]) end.component = rename(end.component);
}

/** Takes the file away, and whatever in the scene would not load without it. Scripts are left as they are. */
export function removeFile(scene: Draft<Scene>, path: string): void {
  const component = componentAt(scene, path);
  for (const [index, { components }] of (scene.actors ?? []).entries())
    if (component && components?.[component.name]) detachComponent(scene, index, component.name);
  for (const each of component?.paths ?? [path]) {
    eachUse(scene, each, (holder, key, [top, name, field]) => {
      if (top === 'sprites') {
        delete scene.sprites![name];
        for (const spec of scene.actors ?? []) if (spec.sprite === name) delete spec.sprite;
      } else if (top === 'level' && name !== 'project') delete scene.level;
      else if (top === 'actors' && field === 'sprite') delete scene.actors![Number(name)].sprite;
      else if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else Reflect.deleteProperty(holder, key);
    });
    delete scene.files![each];
  }
}
