import type { Actor, Stage } from '../../index.ts';
import type { Area } from '../canvas/camera.ts';
import type { Pictures } from '../canvas/pictures.ts';
import { radians, sizeOf } from '../canvas/shapes.ts';
import { drawText } from './draw-text.ts';
import { Recolored } from './recolored.ts';
import type { Layer, ObjectLayer, ObjectLook, Scenery } from './scenery.ts';
import { Tiles } from './tiles.ts';

type Pen = CanvasRenderingContext2D;

/** Draws the pictures of a Tiled map, and puts the actors among them. */
export class MapPainter {
  private readonly pictures: Recolored;
  private readonly tiles: Tiles;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    pictures: Pictures,
  ) {
    this.pictures = new Recolored(pictures);
    this.tiles = new Tiles(scenery, this.pictures);
  }

  /** Whether any tileset's picture has come. */
  get hasPictures(): boolean {
    return this.scenery.tilesets.some(({ image, images = {}, transparentColor }) =>
      this.pictures.get(image ?? Object.values(images)[0], transparentColor, undefined),
    );
  }

  /** Whether an actor's label is a text of the map's, which is drawn here and not as a caption. */
  writes(actor: Actor): boolean {
    return !!this.lookOf(actor)?.text;
  }

  /** Where an actor is drawn, which parallax may put away from where it is. */
  placeOf(actor: Actor, view: Area): { x: number; y: number } {
    const [x, y] = this.shiftOf(this.layerOf(actor), view);
    return { x: actor.x + x, y: actor.y + y };
  }

  /** Draws an actor's tile around the origin. Returns false if it has no picture. */
  drawTile(pen: Pen, id: number, actor: Actor): boolean {
    const { width, height } = this.lookOf(actor) ?? actor;
    return this.tiles.drawCentred(pen, id, width, height, this.layerOf(actor)?.tint, this.stage.time);
  }

  /**
   * Draws the layers from the lowest up. `drawTrails` and `drawActor` are called at their depths. The map places
   * the actors whose `layer` is 0. Those below 0 go under all other actors, and those above it over the whole map.
   */
  draw(
    pen: Pen,
    view: Area,
    actors: readonly Actor[],
    drawTrails: () => void,
    drawActor: (actor: Actor) => void,
  ): void {
    const { layers, objectLayers = [], actorLayer = objectLayers.length } = this.scenery;
    const groups: Actor[][] = [...objectLayers.map(() => []), []];
    for (const actor of actors) {
      const placed = this.lookOf(actor)?.layer ?? actorLayer;
      groups[actor.layer > 0 ? objectLayers.length : actor.layer < 0 ? 0 : placed]?.push(actor);
    }
    let drawn = 0;
    for (const [index, group] of groups.entries()) {
      const layer = objectLayers.at(index);
      while (drawn < (layer?.depth ?? layers.length)) this.drawLayer(pen, layers[drawn++], view);
      if (index === actorLayer) drawTrails();
      for (const actor of this.inOrder(group, layer)) {
        const look = this.lookOf(actor);
        pen.save();
        if (look) this.enter(pen, objectLayers[look.layer], view, look.opacity);
        drawActor(actor);
        if (look?.text && actor.label) {
          pen.translate(actor.x, actor.y);
          pen.rotate(radians(actor));
          pen.scale(actor.scale, actor.scale);
          pen.globalAlpha *= actor.opacity;
          drawText(pen, actor.label, look);
        }
        pen.restore();
      }
    }
  }

  private lookOf(actor: Actor): ObjectLook | undefined {
    const index = this.stage.mapObjectOf(actor);
    return index === undefined ? undefined : this.scenery.objects?.[index];
  }

  private layerOf(actor: Actor): ObjectLayer | undefined {
    const look = this.lookOf(actor);
    return look && this.scenery.objectLayers![look.layer];
  }

  /** A tile or a text is sorted by the point that Tiled sorts it by, and anything else by its feet. Zones lie flat. */
  private inOrder(actors: readonly Actor[], layer: ObjectLayer | undefined): Actor[] {
    const rankOf = (actor: Actor): number => {
      const anchor = this.lookOf(actor)?.anchor;
      if (actor.trigger && anchor === undefined) return -Infinity;
      return layer?.sorted ? actor.y + (anchor ?? sizeOf(actor)[1] / 2) : 0;
    };
    const ranked = actors.map((actor) => ({ actor, rank: rankOf(actor) }));
    return ranked.sort((a, b) => a.actor.layer - b.actor.layer || a.rank - b.rank || 0).map(({ actor }) => actor);
  }

  private shiftOf(layer: Layer | ObjectLayer | undefined, view: Area): [number, number] {
    const { parallaxX = 1, parallaxY = 1 } = layer ?? {};
    const { x = 0, y = 0 } = this.scenery.parallaxOrigin ?? {};
    return [(1 - parallaxX) * (view.x + view.width / 2 - x), (1 - parallaxY) * (view.y + view.height / 2 - y)];
  }

  /** Sets the pen up for what is on a layer. */
  private enter(pen: Pen, layer: Layer | ObjectLayer, view: Area, opacity = 1): void {
    pen.globalAlpha = layer.opacity * opacity;
    pen.globalCompositeOperation = (layer.blend ?? 'source-over') as GlobalCompositeOperation;
    pen.translate(...this.shiftOf(layer, view));
  }

  private drawLayer(pen: Pen, layer: Layer, view: Area): void {
    if (!layer.opacity) return;
    const { offsetX, offsetY, repeatX, repeatY } = layer;
    const [shiftX, shiftY] = this.shiftOf(layer, view);
    const own = { ...view, x: view.x - offsetX - shiftX, y: view.y - offsetY - shiftY };
    const picture = this.pictures.get(layer.image, layer.transparentColor, layer.tint);
    pen.save();
    this.enter(pen, layer, view);
    pen.translate(offsetX, offsetY);
    if (layer.ids) this.tiles.drawLayer(pen, layer, this.stage.level!, own, this.stage.time);
    else if (picture && (repeatX || repeatY)) {
      const [x, width] = repeatX ? [own.x, own.width] : [0, picture.width];
      const [y, height] = repeatY ? [own.y, own.height] : [0, picture.height];
      pen.fillStyle = pen.createPattern(picture, 'repeat')!;
      pen.fillRect(x, y, width, height);
    } else if (picture) pen.drawImage(picture, 0, 0);
    pen.restore();
  }
}
