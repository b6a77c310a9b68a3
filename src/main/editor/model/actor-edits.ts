// Changes to the selected actor.
import { SOLID, tileAt } from '../../../shared/geometry/level.ts';
import { getField } from '../../../shared/values/values.ts';
import { changeExercise } from '../document/exercise-edits.ts';
import { exerciseOf, worldsOf } from '../document/exercise-file.ts';
import { copyScript } from '../document/file-edits.ts';
import { mentionsOfActor, mentionsOfComponent } from '../document/mentions.ts';
import { type Declaration, nameOf, scriptsOf, type Spec } from '../document/project.ts';
import { referent } from '../document/references.ts';
import {
  addActor,
  copyWires,
  deleteActor,
  detachComponent,
  renameActor,
  usesOfActor,
  wiresOf,
} from '../document/scene-edits.ts';
import { sizeOfPicture } from './file-actions.ts';
import { offerRenaming, reportRemoval } from './reports.ts';
import { edit, editSelected, finishTyping, get, neighbours, select, selectedIndex, set } from './store.ts';
import { arrange, useWorkspace } from './workspace.ts';

type Point = { x: number; y: number };

const MOST_RINGS = 40;
/** A larger picture is scaled down to this for its actor's first box. */
const WIDEST_PICTURE = 96;

/** The nearest spot, a whole number of tiles from this one, that has no actor on it and is no wall. */
export function freeSpot(near: Point): Point {
  const { scene, stage } = get();
  const [width, height] = [stage?.level?.tileWidth ?? 32, stage?.level?.tileHeight ?? 32];
  const cellOf = ({ x = 0, y = 0 }: Partial<Point>): string =>
    `${Math.round((x - near.x) / width)} ${Math.round((y - near.y) / height)}`;
  const taken = new Set([...(scene.actors ?? []), ...(stage?.actors ?? [])].map(cellOf));
  for (let ring = 0; ring < MOST_RINGS; ring++) {
    const sides = Array.from({ length: 2 * ring + 1 }, (_, i) => (i % 2 ? (i + 1) / 2 : -i / 2));
    const spots = sides.flatMap((side) => [
      [ring, side],
      [-ring, side],
      [side, ring],
      [side, -ring],
    ]);
    const free = spots
      .map(([dx, dy]) => ({ x: near.x + dx * width, y: near.y + dy * height }))
      .find((spot) => !taken.has(cellOf(spot)) && !isWall(spot));
    if (free) return free;
  }
  return near;
}

function isWall({ x, y }: Point): boolean {
  const level = get().stage?.level;
  return !!level && tileAt(level, Math.floor(x / level.tileWidth), Math.floor(y / level.tileHeight)) === SOLID;
}

/** The new actor gets copies of the scripts that `spec` names. */
export function add(spec: Spec): void {
  const index = get().ids.length;
  edit((project) => {
    addActor(project, spec);
    for (const at of scriptsOf(project.scene, index).keys()) copyScript(project.scene, neighbours(), index, at);
  });
  select(get().ids[index]);
  set({ tool: 'select' });
  if (useWorkspace.getState().page !== 'Actor') arrange({ page: 'Actor' });
}

export function duplicateSelected(): void {
  finishTyping();
  const [{ scene, ids }, index] = [get(), selectedIndex()];
  const spec = scene.actors?.[index];
  if (!spec) return;
  add({ ...spec, name: nameOf(scene, index), ...freeSpot({ x: spec.x ?? 0, y: spec.y ?? 0 }) });
  const facts = wiresOf(scene, index).map(({ words }) => words);
  const offer = { label: 'Copy the wires', act: () => edit((project) => copyWires(project.scene, index, ids.length)) };
  if (facts.length) arrange({ report: { text: `The copy of ${nameOf(scene, index)} does not have:`, facts, offer } });
}

/** Returns why it cannot have that name, if it cannot. */
export function renameSelected(given: string): string | void {
  const [{ scene, stage }, index, name] = [get(), selectedIndex(), given.trim()];
  const old = nameOf(scene, index);
  if (name === old) return undefined;
  if (!name || referent(scene, name) >= 0) return 'An actor needs a name that no other has.';
  edit((project) => {
    renameActor(project, stage?.components ?? [], index, name);
    if (exerciseOf(scene)?.file?.learner === old && worldsOf(exerciseOf(scene)!.file).length === 1)
      changeExercise(project.scene, { learner: name });
  });
  offerRenaming(old, name, mentionsOfActor(get().scene, old));
}

export function deleteSelected(): void {
  finishTyping();
  const [{ scene, stage }, index] = [get(), selectedIndex()];
  if (index < 0) return;
  const [name, declarations] = [nameOf(scene, index), stage?.components ?? []];
  edit((project) => deleteActor(project, declarations, index));
  select(undefined);
  const mentions = referent(get().scene, name) < 0 ? mentionsOfActor(get().scene, name) : [];
  reportRemoval(
    name,
    usesOfActor(scene, declarations, index),
    mentions.filter(({ isDoubtful }) => !isDoubtful),
  );
}

export function removeComponent(name: string): void {
  const [{ scene }, index] = [get(), selectedIndex()];
  const own = scriptsOf(scene, index).map((script) => script.name);
  editSelected((draft) => detachComponent(draft, index, name));
  const isLast = !get().scene.actors!.some(({ components }) => components?.[name]);
  reportRemoval(
    `${name} of ${nameOf(scene, index)}`,
    wiresOf(scene, index, name).map(({ words }) => words),
    mentionsOfComponent(get().scene, name).filter(({ file }) => isLast || own.includes(file)),
  );
}

export function setOption(key: keyof Spec, value: unknown, gesture?: string): void {
  editSelected((scene, index) => Reflect.set(scene.actors![index], key, value), gesture);
}

/** Changes several fields as one edit. */
export function setOptions(changes: Partial<Spec>, gesture = `options ${performance.now()}`): void {
  const spec = get().scene.actors?.[selectedIndex()];
  for (const [key, value] of Object.entries(changes))
    if (spec?.[key as keyof Spec] !== value) setOption(key as keyof Spec, value, gesture);
}

/** The box that fits one of the project's pictures. A sheet sizes its actor itself. */
export async function boxFor(sprite: Spec['sprite']): Promise<Pick<Spec, 'width' | 'height'>> {
  const url = typeof sprite === 'string' ? getField(get().scene.files, sprite) : undefined;
  const { width, height } = (url ? await sizeOfPicture(url).catch(() => undefined) : undefined) ?? {};
  if (!width || !height) return {};
  const scale = Math.min(1, WIDEST_PICTURE / Math.max(width, height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/** An actor that has no box gets one of its picture's shape, so that it is clicked and touched where it is seen. */
export async function setSprite(sprite: Spec['sprite']): Promise<void> {
  const [{ selected }, gesture] = [get(), `sprite ${performance.now()}`];
  setOptions({ sprite }, gesture);
  const box = await boxFor(sprite);
  const spec = get().selected === selected ? get().scene.actors?.[selectedIndex()] : undefined;
  if (spec && spec.sprite === sprite && !spec.width && !spec.height) setOptions(box, gesture);
}

export function setProperty(
  component: string,
  { name }: Declaration['properties'][number],
  value: unknown,
  gesture?: string,
): void {
  editSelected(({ actors }, index) => (actors![index].components![component][name] = value), gesture);
}

/** Undefined removes it. */
export function setProp(key: string, value: unknown, gesture?: string): void {
  editSelected(({ actors }, index) => {
    const props = (actors![index].props ??= {});
    if (value === undefined) delete props[key];
    else props[key] = value;
  }, gesture);
}
