// The texts of a project that can hold a breakpoint or a mistake.
import { languageOf } from '../../../shared/actor-spec.ts';
import { type ActorId, type ActorScript, type Project, scriptsOf } from './project.ts';

/** A file's path. For a script written in the scene it holds the actor's id, since that name follows the actor's. */
export type TextKey = string;

export interface CodeText {
  readonly key: TextKey;
  readonly file: string;
  readonly source: string;
  /** The actors whose script it is. */
  readonly owners: ActorId[];
}

export interface CodeTexts {
  readonly all: ReadonlyMap<TextKey, CodeText>;
  /** Each actor's scripts, in order. A file that is missing is left out. */
  readonly ofActor: ReadonlyMap<ActorId, readonly CodeText[]>;
}

const known = new WeakMap<object, [Project['ids'], CodeTexts]>();

const scriptLists = new WeakMap<object, ActorScript[][]>();

/** Typing in a file leaves the list of actors as it is, and a crowd's is slow to read. The texts of files are out of date. */
function scriptsByActor(scene: Project['scene']): ActorScript[][] {
  const { actors = [] } = scene;
  if (!scriptLists.has(actors))
    scriptLists.set(
      actors,
      actors.map((_, index) => scriptsOf(scene, index)),
    );
  return scriptLists.get(actors)!;
}

/** Every script, module and component's declaration. */
export function codeTexts({ scene, ids }: Project): CodeTexts {
  if (known.get(scene)?.[0] === ids) return known.get(scene)![1];
  const [all, ofActor] = [new Map<TextKey, CodeText>(), new Map<ActorId, CodeText[]>()];
  for (const [file, source] of Object.entries(scene.files ?? {}))
    if (languageOf(file) || scene.components?.includes(file)) all.set(file, { key: file, file, source, owners: [] });
  const scripts = scriptsByActor(scene);
  ids.forEach((id, index) => {
    const own = scripts[index].flatMap(({ name, source, isFile }, at) => {
      const key = isFile ? name : `#${id}/${at}`;
      if (!isFile) all.set(key, { key, file: name, source: source!, owners: [] });
      all.get(key)?.owners.push(id);
      return all.get(key) ?? [];
    });
    ofActor.set(id, own);
  });
  known.set(scene, [ids, { all, ofActor }]);
  return { all, ofActor };
}

/** The text that a tab of this name shows while this actor is selected. */
export function textNamed(project: Project, id: ActorId | undefined, file: string): CodeText | undefined {
  const { all, ofActor } = codeTexts(project);
  return ofActor.get(id!)?.find((text) => text.file === file) ?? all.get(file);
}
