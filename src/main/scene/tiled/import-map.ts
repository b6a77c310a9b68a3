import type { ActorSpec } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { type Problem, SourceError } from '../../../shared/values/mistake.ts';
import type { Scenery, StageLevel } from '../../world/scenery.ts';
import type { SceneFiles } from '../files/scene-files.ts';
import type { DrawnLevel } from '../format/scene-format.ts';
import { cssOf } from './colors.ts';
import type { Origin } from './findings.ts';
import { blankLevel, unpackLayer } from './grid.ts';
import { type Layer, readLayers } from './layers.ts';
import { ObjectNames } from './object-names.ts';
import { ObjectReader } from './objects.ts';
import type { Part } from './part.ts';
import { PropertyReader } from './properties.ts';
import { Solids } from './solids.ts';
import { TiledFiles } from './tiled-files.ts';
import { Tilesets } from './tilesets.ts';
import { toActor } from './to-actor.ts';
import { chooseActorLayer, toLayers, toTileset } from './to-scenery.ts';

export interface ImportedMap {
  readonly level: StageLevel;
  /** One for each object, with where that object is written. None if only the pictures were asked for. */
  readonly actors: readonly ActorSpec[];
  readonly origins: readonly Origin[];
  readonly warnings: readonly Problem[];
}

// The last five shape only the other orientations.
// prettier-ignore
const FOR_EDITING = [
  'version', 'tiledversion', 'luaversion', 'type', 'compressionlevel', 'nextlayerid', 'nextobjectid', 'editorsettings',
  'hexsidelength', 'staggeraxis', 'staggerindex', 'skewx', 'skewy',
];

async function openMap(files: TiledFiles): Promise<Part> {
  const map = await files.read(files.map, '', 'the map');
  if (!Array.isArray(map.take('layers')))
    throw new SourceError({ file: map.file, line: 1, message: 'this is not a Tiled map: it has no layers' });
  const orientation = map.text('orientation') ?? 'orthogonal';
  if (orientation !== 'orthogonal') map.refuse(`${orientation} maps are not supported, only orthogonal ones`);
  // XML may declare its namespaces and schema.
  map.skip([...FOR_EDITING, 'xmlns', 'xmlns:xsi', 'xsi:schemaLocation']);
  return map;
}

function viewOf(map: Part): Pick<Scenery, 'background' | 'renderOrder' | 'parallaxOrigin'> {
  const origin = map.part('parallaxorigin');
  const along = (axis: string): number => origin?.number(axis) ?? map.number(`parallaxorigin${axis}`) ?? 0;
  return {
    background: cssOf(map.color('backgroundcolor')),
    renderOrder: map.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']) ?? 'right-down',
    parallaxOrigin: { x: along('x'), y: along('y') },
  };
}

/** Reads an orthogonal Tiled map in any of its forms: the level's `file`, or for its pictures alone its `scenery`. */
export async function importMap(given: DrawnLevel, sceneFiles: SceneFiles): Promise<ImportedMap> {
  const files = new TiledFiles(sceneFiles, resolvePath('', given.file ?? given.scenery!));
  const map = await openMap(files);
  const properties = new PropertyReader(
    given.project === undefined ? undefined : await files.readProject(given.project),
  );
  const tilesets = new Tilesets(files, properties);
  for (const tileset of map.parts('tilesets') ?? []) await tilesets.add(tileset);

  const infinite = map.flag('infinite') ?? false;
  const layers = readLayers(map, infinite, files, properties);
  const tileLayers = layers.filter((layer) => layer.type === 'tilelayer');
  const groups = layers.filter((layer) => layer.type === 'objectgroup');
  const level = blankLevel(map, tileLayers, infinite);
  const ids = new Map<Layer, Uint32Array>(tileLayers.map((layer) => [layer, unpackLayer(layer, level, tilesets)]));
  const objects = await new ObjectReader(files, tilesets, properties).read(groups);
  const names = new ObjectNames(objects);
  const classed = properties.classed(map);

  const actors: ActorSpec[] = [];
  if (given.file !== undefined) {
    const solids = new Solids(given.solid, given.solidShapes ?? false, tilesets);
    for (const layer of tileLayers) solids.mark(layer, ids.get(layer)!, level);
    for (const object of objects) actors.push(await toActor(object, names, solids, files));
    solids.review(map, layers, objects);
    for (const { part, properties: own } of [classed, ...layers, ...tilesets.all])
      for (const name of ['script', 'trigger'].filter((each) => own.get(each)?.value))
        part.warn(`the property "${name}" has no effect here. Give it to an object`);
  }

  const drawn = toLayers(layers, ids, names);
  const scenery: Scenery = {
    ...viewOf(map),
    ...names.describe(classed),
    tilesets: tilesets.all.map((tileset) => toTileset(tileset, names)),
    ...drawn,
    actorLayer: chooseActorLayer(map, given.actorLayer, groups, drawn.objectLayers, objects),
    objects: objects.map(({ look }) => look),
  };
  const origins = objects.map(({ part: { file, line, title } }) => ({ file, line, title }));
  return { level: { ...level, scenery }, actors, origins, warnings: files.warnings() };
}
