// Between the document's actors and those of a stage that was loaded from it. A still goes by their names. A stage
// that is played goes by ids, since the document may rename or reorder its actors meanwhile.
import type { Actor, Scene, Script, Stage } from '../../index.ts';
import { type ActorId, nameOf, type Project, scriptsOf } from '../document/project.ts';
import { get } from './store.ts';

const actorsById = new WeakMap<Stage, Map<ActorId, Actor>>();
const idsByActor = new WeakMap<Actor, ActorId>();

export function bindActor(stage: Stage, id: ActorId, actor: Actor): void {
  actorsById.get(stage)!.set(id, actor);
  idsByActor.set(actor, id);
}

/** Gives the actors of a stage that has just loaded the ids of the project that it came from. */
export function bindActors(stage: Stage, { scene, ids }: Project): void {
  actorsById.set(stage, new Map());
  const namesakes = new Map<string, Actor[]>();
  for (const actor of stage.actors.toReversed()) {
    if (!namesakes.get(actor.name)?.push(actor)) namesakes.set(actor.name, [actor]);
  }
  ids.forEach((id, index) => {
    const actor = namesakes.get(nameOf(scene, index))?.pop();
    if (actor) bindActor(stage, id, actor);
  });
}

/** The actor of this id on a stage that is played, unless it has been removed. */
export function boundActor(stage: Stage | undefined, id: ActorId | undefined): Actor | undefined {
  const actor = stage && actorsById.get(stage)?.get(id!);
  return actor?.removed ? undefined : actor;
}

/** Nothing for an actor that a script or a map has made. */
export const boundId = (actor: Actor | undefined): ActorId | undefined => actor && idsByActor.get(actor);

/** The stage's actor for one of the document's. */
export function actorAt(stage: Stage | undefined, scene: Scene, index: number): Actor | undefined {
  if (!scene.actors?.[index]) return undefined;
  if (stage && actorsById.has(stage)) return boundActor(stage, get().ids[index]);
  const name = nameOf(scene, index);
  const earlier = scene.actors.slice(0, index).filter((other) => other.name === name).length;
  return earlier ? stage?.actors.filter((actor) => actor.name === name)[earlier] : stage?.find(name);
}

export function idOf(stage: Stage, { scene, ids }: Project, actor: Actor): ActorId | undefined {
  if (actorsById.has(stage)) return ids.find((id) => id === boundId(actor));
  return ids.find((_, i) => nameOf(scene, i) === actor.name && actorAt(stage, scene, i) === actor);
}

/** An actor's scripts as a stage takes them. */
export function scriptsToRun(scene: Scene, index: number): Script[] {
  return scriptsOf(scene, index).map(({ name, language, source }) => {
    if (source === undefined) throw new Error(`${name} is missing.`);
    return { name, language, source };
  });
}
