import type { Stage } from '../../index.ts';

// The renderer knows a map's pictures only as the stage shows them.

export type Level = NonNullable<Stage['level']>;
export type Scenery = NonNullable<Level['scenery']>;
export type Tileset = Scenery['tilesets'][number];
export type Layer = Scenery['layers'][number];
export type ObjectLayer = NonNullable<Scenery['objectLayers']>[number];
export type ObjectLook = NonNullable<Scenery['objects']>[number];
