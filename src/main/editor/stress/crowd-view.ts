import { Color, Container, Particle, ParticleContainer, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import type { Poses, Stage } from '../../index.ts';

const ARROW_PIXELS = 32;
/** An arrow's length in the world, and the least on the screen. */
const [ARROW_UNITS, LEAST_PIXELS] = [14, 2.5];
/** Room around the starting square, since a patrol strays this far. */
const MARGIN = 100;
const RADIANS = Math.PI / 180;

function painted(width: number, height: number, paint: (context: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d')!);
  return Texture.from(canvas);
}

/** The level as an image with a pixel for each tile. */
function wallsOf({ columns, rows, tiles, tileWidth }: NonNullable<Stage['level']>): Sprite {
  const texture = painted(columns, rows, (context) => {
    context.fillStyle = '#7c869c';
    tiles.forEach((tile, i) => tile && context.fillRect(i % columns, Math.floor(i / columns), 1, 1));
  });
  texture.source.scaleMode = 'nearest';
  return new Sprite({ texture, scale: tileWidth });
}

/** Draws a crowd as PixiJS particles, from its pose arrays. The crowd's members must not change. */
export class CrowdView {
  private readonly world = new Container();
  private readonly arrow = painted(ARROW_PIXELS, ARROW_PIXELS, (context) => {
    context.fillStyle = '#fff';
    context.fill(new Path2D('M32 16 1 29 8 16 1 3z'));
  });
  private shown: { stage: Stage; side: number; crowd: ParticleContainer } | undefined;
  private poses: Poses | undefined;
  private zoom = 0;

  private constructor(private readonly renderer: WebGLRenderer) {}

  /** Rejects if the browser has no WebGL. */
  static async open(canvas: HTMLCanvasElement): Promise<CrowdView> {
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, backgroundAlpha: 0, resolution: devicePixelRatio, skipExtensionImports: true });
    return new CrowdView(renderer);
  }

  /** Shows a crowd that starts on a square from 0 to `side`. */
  show(stage: Stage, side: number): void {
    for (const child of this.world.removeChildren()) child.destroy(child instanceof Sprite);
    if (stage.level) this.world.addChild(wallsOf(stage.level));
    const tints = Array.from({ length: 12 }, (_, i) => new Color({ h: 175 + i * 8, s: 75, l: 55 }).toNumber());
    const particles = stage.actors.map(
      ({ color }, i) =>
        new Particle({ texture: this.arrow, anchorX: 0.5, anchorY: 0.5, tint: color ?? tints[(i * 7) % tints.length] }),
    );
    const crowd = new ParticleContainer({ texture: this.arrow, particles, dynamicProperties: { rotation: true } });
    this.shown = { stage, side, crowd: this.world.addChild(crowd) };
    this.zoom = 0;
  }

  draw(): void {
    if (!this.shown) return;
    const { stage, side, crowd } = this.shown;
    this.fit(side, crowd);
    const { x, y, heading } = (this.poses = stage.poses(this.poses));
    crowd.particleChildren.forEach((particle, i) => {
      particle.x = x[i];
      particle.y = y[i];
      particle.rotation = heading[i] * RADIANS;
    });
    this.renderer.render(this.world);
  }

  private fit(side: number, crowd: ParticleContainer): void {
    const { renderer, world } = this;
    const { clientWidth: width, clientHeight: height } = renderer.canvas;
    if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
    const zoom = Math.min(width, height) / (side + 2 * MARGIN);
    world.scale = zoom;
    world.position.set((width - side * zoom) / 2, (height - side * zoom) / 2);
    if (zoom === this.zoom) return;
    this.zoom = zoom;
    const scale = Math.max(ARROW_UNITS, LEAST_PIXELS / zoom) / ARROW_PIXELS;
    for (const particle of crowd.particleChildren) particle.scaleX = particle.scaleY = scale;
    crowd.update();
  }
}
