// Edits to a scene's actors, wires and tiles.
import { castDraft, current, type Draft } from 'immer';
import type { Scene } from '../../index.ts';
import { freeName } from './file-edits.ts';
import { type ActorId, type Declaration, nameOf, newId, type Project, type Spec, type Wire } from './project.ts';
import { directoryOf, mapReferences, type Reference, referent } from './references.ts';

export const presets: Readonly<Record<string, Spec>> = {
  Actor: { name: 'actor' },
  Player: { name: 'player', width: 22, height: 22, sprite: 'person' },
  Block: { name: 'block', width: 32, height: 32, solid: true },
  Trigger: { name: 'trigger', width: 32, height: 32, trigger: true, components: { CollisionTrigger: {} } },
  Waypoint: { name: 'point', sprite: 'none', components: { WayPoint: {} } },
};

/** Adds an actor at the end of the list. */
export function addActor({ scene, ids }: Draft<Project>, spec: Spec): ActorId {
  const actors = (scene.actors ??= []);
  const name = freeName(
    spec.name ?? 'actor',
    actors.map((_, i) => nameOf(scene, i)),
  );
  if (spec.name === presets.Player.name) scene.controlled ??= name;
  const copy = { ...(structuredClone(spec) as Draft<Spec>), name };
  delete copy.saved;
  actors.push(copy);
  return ids[ids.push(newId()) - 1];
}

/** Makes a change that renames or removes an actor, and keeps every reference on the actor that it meant. */
function keepingReferences(project: Draft<Project>, declarations: readonly Declaration[], change: () => void): void {
  const before = current(project);
  change();
  const after = current(project);
  const [{ find }, { refer }] = [directoryOf(before.scene), directoryOf(after.scene)];
  const indexes = new Map(after.ids.map((id, index) => [id, index]));
  const mend = (reference: Reference): Reference | undefined => {
    const old = find(reference);
    // A name that the document does not hold is an object of its map's.
    if (old === undefined) return reference;
    const index = indexes.get(before.ids[old]);
    return index === undefined || index === reference ? index : refer(index);
  };
  project.scene = castDraft(mapReferences(after.scene, mend, takesActorBy(declarations)));
}

const takesActorBy =
  (declarations: readonly Declaration[]) =>
  (component: string, property: string): boolean =>
    declarations.some(
      ({ name, properties }) =>
        name === component && properties.some((each) => each.name === property && each.value === null),
    );

/** The wires that end at an actor, at a kind of component, or at both. */
export function wiresOf(scene: Scene, index?: number, component?: string): { wire: Wire; words: string }[] {
  const { find } = directoryOf(scene);
  const isAt = (end: Wire['from' | 'to']): boolean =>
    (index === undefined || find(end.actor) === index) && (component === undefined || end.component === component);
  const name = ({ actor }: Wire['from' | 'to']): string => (typeof actor === 'number' ? nameOf(scene, actor) : actor);
  return (scene.wires ?? [])
    .filter(({ from, to }) => isAt(from) || isAt(to))
    .map((wire) => ({
      wire,
      words: `the wire ${name(wire.from)} ${wire.from.output} → ${name(wire.to)} ${wire.to.input}`,
    }));
}

/** What in the scene refers to an actor, in words. */
export function usesOfActor(scene: Scene, declarations: readonly Declaration[], index: number): string[] {
  const { find } = directoryOf(scene);
  const without = (reference: Reference): Reference | undefined => (find(reference) === index ? undefined : reference);
  const after = mapReferences(scene, without, takesActorBy(declarations));
  const changed = (old: object = {}, now: object = {}): string[] =>
    Object.keys(old).filter((key) => Reflect.get(old, key) !== Reflect.get(now, key));
  const fields = (scene.actors ?? []).flatMap(({ props, components = {} }, i) => {
    const now = after.actors![i];
    const properties = changed(components, now.components).flatMap((name) =>
      changed(components[name], now.components![name]).map((key) => `${name}.${key}`),
    );
    const names = [...changed(props, now.props).map((key) => `props.${key}`), ...properties];
    return i === index ? [] : names.map((name) => `${name} of ${nameOf(scene, i)}`);
  });
  const keys = scene.controlled !== undefined && after.controlled === undefined ? ['the keys, which steered it'] : [];
  return [...wiresOf(scene, index).map(({ words }) => words), ...fields, ...keys];
}

/** Gives one actor the wires that another has. */
export function copyWires(scene: Draft<Scene>, source: number, copy: number): void {
  const { find, refer } = directoryOf(scene);
  const moved = <End extends Wire['from' | 'to']>(end: End): End => ({
    ...end,
    actor: find(end.actor) === source ? refer(copy) : end.actor,
  });
  for (const { wire } of wiresOf(scene, source)) addWire(scene, { from: moved(wire.from), to: moved(wire.to) });
}

export function renameActor(
  project: Draft<Project>,
  declarations: readonly Declaration[],
  index: number,
  name: string,
): void {
  keepingReferences(project, declarations, () => (project.scene.actors![index].name = name));
}

export function deleteActor(project: Draft<Project>, declarations: readonly Declaration[], index: number): void {
  const { scene, ids } = project;
  keepingReferences(project, declarations, () => {
    scene.actors!.forEach((spec, i) => i > index && (spec.name ??= nameOf(scene, i)));
    scene.actors!.splice(index, 1);
    ids.splice(index, 1);
  });
}

export function detachComponent(scene: Draft<Scene>, index: number, name: string): void {
  delete scene.actors![index].components![name];
  scene.wires &&= scene.wires.filter(
    ({ from, to }) => ![from, to].some((end) => end.component === name && referent(scene, end.actor) === index),
  );
}

export function addWire(scene: Draft<Scene>, wire: Wire): void {
  if (!scene.wires?.some((other) => JSON.stringify(other) === JSON.stringify(wire))) (scene.wires ??= []).push(wire);
}

/** Sets a tile of a drawn level, which grows to hold it. */
export function paintTile(scene: Draft<Scene>, col: number, row: number, tile: number): void {
  const level = (scene.level ??= { map: [] });
  if (typeof level === 'string') return;
  const rows = level.tiles ?? (level.map ?? []).map((line) => Array.from(line));
  const [x, y] = [col - (level.left ?? 0), row - (level.top ?? 0)];
  if (!tile && rows[y]?.[x] === undefined) return;
  const cell = (value: number): string | number => (level.tiles ? value : ('.#'[value] ?? String(value)));
  const [padX, padY] = [Math.max(0, -x), Math.max(0, -y)];
  const width = Math.max(x + 1, ...rows.map((line) => line.length)) + padX;
  const grown = Array.from({ length: Math.max(y + 1, rows.length) + padY }, (_, j) =>
    Array.from({ length: width }, (__, i) =>
      i - padX === x && j - padY === y ? cell(tile) : (rows[j - padY]?.[i - padX] ?? cell(0)),
    ),
  );
  if (padX) level.left = col;
  if (padY) level.top = row;
  if (level.tiles) level.tiles = grown as number[][];
  else if (grown.map((line) => line.join('')).join() !== level.map?.join())
    level.map = grown.map((line) => line.join(''));
}
