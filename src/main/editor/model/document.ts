// Reading and changing the scene document.
import { current, type Draft } from 'immer';
import { languageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { isRecord } from '../../../shared/values/values.ts';
import type { Actor, Scene, Script, Stage } from '../../index.ts';

export type Spec = NonNullable<Scene['actors']>[number];
export type Wire = NonNullable<Scene['wires']>[number];
export type Declaration = Stage['components'][number];

export const emptyScene: Scene = {
  version: 1,
  level: { map: Array<string>(10).fill('.'.repeat(16)), tileSize: 32 },
  actors: [],
};

export const presets: Readonly<Record<string, Spec>> = {
  Actor: { name: 'actor' },
  Player: { name: 'player', width: 22, height: 22, sprite: 'person' },
  Block: { name: 'block', width: 32, height: 32, solid: true },
  Trigger: { name: 'trigger', width: 32, height: 32, trigger: true, components: { CollisionTrigger: {} } },
  Waypoint: { name: 'point', sprite: 'none', components: { WayPoint: {} } },
};

export const nameOf = (scene: Scene, index: number): string => scene.actors?.[index]?.name ?? `actor${index + 1}`;

export function freeName(wanted: string, taken: Iterable<string | undefined>, suffix = ''): string {
  const used = new Set(taken);
  let name = wanted;
  for (let n = 2; used.has(name + suffix); n++) name = wanted.replace(/\d+$/, '') + n;
  return name + suffix;
}

/** The stage's actor for one of the document's: the same place among those of its name. */
export function actorAt(stage: Stage | undefined, scene: Scene, index: number | undefined): Actor | undefined {
  if (index === undefined || !scene.actors?.[index]) return undefined;
  const name = nameOf(scene, index);
  const earlier = scene.actors.slice(0, index).filter((other) => other.name === name).length;
  return earlier ? stage?.actors.filter((actor) => actor.name === name)[earlier] : stage?.find(name);
}

export function indexOf(stage: Stage, scene: Scene, actor: Actor): number | undefined {
  const index = (scene.actors ?? []).findIndex(
    (_, i) => nameOf(scene, i) === actor.name && actorAt(stage, scene, i) === actor,
  );
  return index < 0 ? undefined : index;
}

/** The document's index for a reference: a name, an index, or either as `{ $actor }`. */
export function referent(scene: Scene, reference: unknown): number {
  const key = isRecord(reference) ? reference.$actor : reference;
  return typeof key === 'number' ? key : (scene.actors ?? []).findIndex((_, i) => nameOf(scene, i) === key);
}

export function scriptsOf(scene: Scene, index: number): Required<Script>[] {
  return [scene.actors?.[index]?.script ?? []].flat().map((script, i) => {
    if (typeof script !== 'string')
      return { ...script, name: script.name ?? `${nameOf(scene, index)}${i ? `-${i + 1}` : ''}.${script.language}` };
    const name = resolvePath('', script);
    return { name, language: languageOf(name) ?? 'lua', source: scene.files?.[name] ?? '' };
  });
}

/** Writes one of an actor's scripts, whether it is a file or in place; or with no such script, a file. */
export function writeText(scene: Draft<Scene>, index: number | undefined, name: string, source: string): void {
  const at = index === undefined ? -1 : scriptsOf(scene, index).findIndex((script) => script.name === name);
  const script = at < 0 ? undefined : [scene.actors![index!].script].flat()[at];
  if (typeof script === 'object') script.source = source;
  else (scene.files ??= {})[name] = source;
}

export function addFile(scene: Draft<Scene>, stem: string, extension: string, text: string): string {
  const path = freeName(stem.replace(/[^\w/-]/g, '_'), Object.keys(scene.files ?? {}), extension);
  (scene.files ??= {})[path] = text;
  return path;
}

const TEMPLATES = {
  lua: 'local C = {}\n\nfunction C:Activate()\n  move(self.distance)\n  self:fire("Done")\nend\n\nreturn C\n',
  js: "export default class {\n  async Activate() {\n    move(this.distance);\n    this.fire('Done');\n  }\n}\n",
};

/** Returns the path of the new component's script. */
export function addComponent(scene: Draft<Scene>, name: string, language: Script['language']): string {
  const component = {
    properties: [{ name: 'distance', label: 'Distance', value: 32 }],
    inputs: [{ name: 'Activate' }],
    outputs: [{ name: 'Done' }],
  };
  const path = addFile(scene, `components/${name}`, '.json', `${JSON.stringify({ version: 1, component }, null, 2)}\n`);
  (scene.components ??= []).push(path);
  return addFile(scene, path.replace(/\.json$/, ''), `.${language}`, TEMPLATES[language]);
}

/** Returns the new actor's index. */
export function addActor(scene: Draft<Scene>, spec: Spec): number {
  const actors = (scene.actors ??= []);
  const name = freeName(
    spec.name ?? 'actor',
    actors.map((_, i) => nameOf(scene, i)),
  );
  if (spec.name === presets.Player.name) scene.controlled ??= name;
  const copy = { ...(structuredClone(spec) as Draft<Spec>), name };
  delete copy.saved;
  return actors.push(copy) - 1;
}

/** Makes a change that renames or removes an actor, and keeps every reference on the actor that it meant. */
function keepingReferences(
  scene: Draft<Scene>,
  declarations: readonly Declaration[],
  change: () => void,
  now: (index: number) => number,
): void {
  const before = current(scene);
  change();
  const mend = (reference: unknown): string | number | undefined => {
    const index = referent(before, reference);
    // A name that the document does not hold is an object of its map's.
    if (index < 0) return typeof reference === 'string' ? reference : undefined;
    const name = nameOf(scene, now(index));
    return now(index) < 0 ? undefined : referent(scene, name) === now(index) ? name : now(index);
  };
  const mendInside = (holder: Record<string, unknown> | undefined, isReference: (key: string) => boolean): void => {
    for (const [key, value] of Object.entries(holder ?? {})) {
      const isMarked = isRecord(value) && '$actor' in value;
      if (isMarked || (value && isReference(key))) {
        const mended = mend(isMarked ? value.$actor : value);
        holder![key] =
          mended === undefined ? null : isMarked || typeof mended === 'number' ? { $actor: mended } : mended;
      } else if (typeof value === 'object' && value) mendInside(value as Record<string, unknown>, () => false);
    }
  };
  for (const { props, components = {} } of scene.actors ?? []) {
    mendInside(props, () => false);
    for (const [name, values] of Object.entries(components)) {
      const { properties = [] } = declarations.find((each) => each.name === name) ?? {};
      mendInside(values, (key) => properties.some((property) => property.name === key && property.value === null));
    }
  }
  if (scene.controlled !== undefined) scene.controlled = mend(scene.controlled);
  scene.wires &&= scene.wires.filter(({ from, to }) =>
    [from, to].every((end) => (end.actor = mend(end.actor)!) !== undefined),
  );
}

export function renameActor(
  scene: Draft<Scene>,
  declarations: readonly Declaration[],
  index: number,
  name: string,
): void {
  keepingReferences(
    scene,
    declarations,
    () => (scene.actors![index].name = name),
    (i) => i,
  );
}

export function deleteActor(scene: Draft<Scene>, declarations: readonly Declaration[], index: number): void {
  const remove = (): void => {
    scene.actors!.forEach((spec, i) => i > index && (spec.name ??= nameOf(scene, i)));
    scene.actors!.splice(index, 1);
  };
  keepingReferences(scene, declarations, remove, (i) => (i === index ? -1 : i > index ? i - 1 : i));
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
