// Between the document's actors and those of a stage that was loaded from it.
import type { Actor, Scene, Script, Stage } from '../../index.ts';
import { type ActorId, nameOf, type Project, scriptsOf } from '../document/project.ts';

/** The stage's actor for one of the document's: the same place among those of its name. */
export function actorAt(stage: Stage | undefined, scene: Scene, index: number): Actor | undefined {
  if (!scene.actors?.[index]) return undefined;
  const name = nameOf(scene, index);
  const earlier = scene.actors.slice(0, index).filter((other) => other.name === name).length;
  return earlier ? stage?.actors.filter((actor) => actor.name === name)[earlier] : stage?.find(name);
}

export function idOf(stage: Stage, { scene, ids }: Project, actor: Actor): ActorId | undefined {
  return ids.find((_, i) => nameOf(scene, i) === actor.name && actorAt(stage, scene, i) === actor);
}

/** An actor's scripts as a stage takes them. */
export function scriptsToRun(scene: Scene, index: number): Script[] {
  return scriptsOf(scene, index).map(({ name, language, source }) => {
    if (source === undefined) throw new Error(`${name} is missing.`);
    return { name, language, source };
  });
}
