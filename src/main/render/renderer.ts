import { shortest } from '../../shared/geometry/torus.ts';
import { isImagePath } from '../../shared/images.ts';
import { checkKeys } from '../../shared/parameters.ts';
import type { StampedFrame, Stroke } from '../../shared/strokes.ts';
import { getField } from '../../shared/values/values.ts';
import type { Actor, Stage } from '../index.ts';
import { connectPad, connectSound } from './accessories.ts';
import { drawFrame } from './canvas/frames.ts';
import { type Area, Camera } from './canvas/camera.ts';
import { drawLabel } from './captions.ts';
import { Dialogue } from './dialogue.ts';
import { drawGrid, drawLevel } from './draw-level.ts';
import type { DrawingLayer } from './drawing/drawing-layer.ts';
import { connectKeys, type StageInput } from './keyboard.ts';
import { colorFor, font, type Palette, palettes } from './canvas/palette.ts';
import { Pictures } from './canvas/pictures.ts';
import { connectPointer, pointOnCanvas } from './pointer.ts';
import { type Painter, radians, shapes, sizeOf } from './canvas/shapes.ts';
import type { MapPainter } from './tiled/map-painter.ts';
import { clipTo, drawAround } from './torus.ts';
import type { FieldPainter } from './field-painter.ts';
import { OnDemand } from './on-demand.ts';
import { Trails } from './trails.ts';

/** The corner that is left for the mute button. */
const CORNER = 48;

export interface RendererOptions {
  /** Default: as the system prefers. */
  theme?: 'light' | 'dark';
  /** The part of the world to frame. Default: the level, the wrapped world or the fields, or else wherever the actors go. */
  view?: Area;
  /** More names for `sprite`: an image's URL, or a function that draws. */
  sprites?: Readonly<Record<string, string | Painter>>;
  /** The text under an actor. Default: its `label`. */
  label?: (actor: Actor) => string | undefined;
  /** Whether keys pressed while the canvas has focus go to the stage. Default true. */
  keys?: boolean;
  /** Whether the mouse and touches on the canvas go to the stage. Default true. */
  pointer?: boolean;
  /** Whether a touch screen gets buttons under the canvas for the keys that the scene uses. Default false. */
  pad?: boolean;
  /** Whether sounds are played, with a mute button. Default true. */
  sound?: boolean;
  /** Takes keys, the pointer and answers in place of the stage, as a `Timeline` needs in order to record them. */
  input?: StageInput;
}

/** Draws a stage on a canvas, which CSS sizes. It only reads the stage, apart from passing on input. */
export class Renderer {
  readonly camera = new Camera();
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: CanvasRenderingContext2D;
  readonly #stage: Stage;
  readonly #options: RendererOptions;
  readonly #pictures = new Pictures(() => {
    this.#drawing?.refresh();
    this.#redraw();
  });
  readonly #trails: Trails;
  readonly #sheetUrls = new Map<string, string>();
  readonly #life = new AbortController();
  readonly #prefersDark = matchMedia('(prefers-color-scheme: dark)');
  readonly #dialogue: Dialogue;
  readonly #passPointer: (() => void) | undefined;
  readonly #playSounds: (isWanted: boolean) => boolean;
  readonly #showPad: ((palette: Palette) => void) | undefined;
  readonly #valuePainter = new OnDemand(
    'shows values',
    () => import('./values.ts'),
    () => this.#redraw(),
  );
  /** The shown values, as screen readers have them. */
  #values = '';
  #frame = 0;
  #map: MapPainter | undefined;
  /** It is null while its code is fetched. */
  #fields: FieldPainter | null | undefined;
  /** Null while its code is being fetched. */
  #drawing: DrawingLayer | null | undefined;
  /** The scenery for which a painter has been asked. */
  #scenery: unknown;
  #stopTracing: (() => void) | undefined;

  constructor(canvas: HTMLCanvasElement, stage: Stage, options: RendererOptions = {}) {
    checkKeys('Renderer', options, ['theme', 'view', 'sprites', 'label', 'keys', 'pointer', 'pad', 'sound', 'input']);
    this.#canvas = canvas;
    this.#pen = canvas.getContext('2d')!;
    this.#stage = stage;
    this.#trails = new Trails(stage.wrap);
    this.#options = options;
    const { signal } = this.#life;
    const input: StageInput = options.input ?? {
      pointer: (pointer) => stage.pointer(pointer),
      keyDown: (key, details) => stage.keyDown(key, details),
      keyUp: (key, details) => stage.keyUp(key, details),
      answer: (actor, choice) => actor.speech?.answer?.(choice),
    };
    if (options.keys ?? true) connectKeys(canvas, stage, input, signal);
    this.#dialogue = new Dialogue(
      canvas,
      stage,
      (actor, given) => input.answer(actor, given),
      () => this.#redraw(),
      signal,
    );
    this.#playSounds = connectSound(canvas, stage, () => this.#redraw(), signal);
    if (options.pad) this.#showPad = connectPad(canvas, stage, input, () => this.#redraw(), signal);
    if (input.pointer && (options.pointer ?? true))
      this.#passPointer = connectPointer(
        canvas,
        {
          toWorld: (event) => this.toWorld(event),
          takes: (event) => !!this.#dialogue.buttonAt(event),
          isHeeded: () => stage.heeded.has('pointer'),
          send: (pointer) => input.pointer!(pointer),
        },
        signal,
      );
  }

  /** Draws on every animation frame, until `stop`. */
  start(): void {
    const frame = (): void => {
      this.#frame = requestAnimationFrame(frame);
      this.draw();
    };
    if (!this.#frame) frame();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** Stops, and lets go of the canvas and the stage. */
  dispose(): void {
    this.stop();
    this.#life.abort();
    if (this.#values) this.#canvas.ariaDescription = null;
    this.#stopTracing?.();
  }

  /** The point of the world under a pointer event. */
  toWorld(event: { clientX: number; clientY: number }): { x: number; y: number } {
    const point = pointOnCanvas(this.#canvas, event);
    const { clientWidth, clientHeight } = this.#canvas;
    const { x, y, zoom } = this.camera;
    return { x: x + (point.x - clientWidth / 2) / zoom, y: y + (point.y - clientHeight / 2) / zoom };
  }

  draw(): void {
    const [pen, stage, { camera }] = [this.#pen, this.#stage, this];
    const [width, height] = this.#resize();
    if (!width || !height) return;
    const palette = palettes[this.#options.theme ?? (this.#prefersDark.matches ? 'dark' : 'light')];
    camera.aim(stage, width, height, this.#options.view);
    const { zoom } = camera;
    const view = {
      x: camera.x - width / 2 / zoom,
      y: camera.y - height / 2 / zoom,
      width: width / zoom,
      height: height / zoom,
    };
    const density = this.#canvas.width / width;

    pen.setTransform(density * zoom, 0, 0, density * zoom, -view.x * density * zoom, -view.y * density * zoom);
    pen.textBaseline = 'middle';
    const { wrap } = stage;
    pen.fillStyle = stage.level || wrap ? palette.background : palette.floor;
    pen.fillRect(view.x, view.y, view.width, view.height);
    pen.save();
    if (wrap) {
      clipTo(pen, wrap);
      pen.fillStyle = palette.floor;
      pen.fillRect(0, 0, wrap.width, wrap.height);
    }
    const map = this.#mapPainter();
    if (stage.level) pen.imageSmoothingEnabled = zoom < 1;
    if (stage.level) drawLevel(pen, stage.level, view, zoom, palette, !!map?.hasPictures);
    else if (!stage.fieldNames.length) drawGrid(pen, view, 50, 50, zoom, palette);

    const placeOf = (actor: Actor): { x: number; y: number } => map?.placeOf(actor, view) ?? actor;
    const { sheetReach } = stage;
    const inView = stage.actors.filter((actor) => {
      const { x, y } = placeOf(actor);
      const reach = (Math.max(actor.width, actor.height) + 100 + sheetReach) * Math.max(1, actor.scale);
      const across = Math.abs(shortest(wrap, 0, x - camera.x));
      return across < view.width / 2 + reach && Math.abs(shortest(wrap, 1, y - camera.y)) < view.height / 2 + reach;
    });
    const visible = inView.filter((actor) => actor.visible);
    const drawTrails = (): void => {
      this.#drawFields(palette);
      this.#drawStrokes(view, density * zoom);
      // A trail would tint the pen's lines, and show the moves that were made with the pen up.
      for (const actor of stage.actors)
        if (actor.trail && !stage.liveDrawing?.hasPen(actor.slot)) this.#trace(actor, palette);
    };
    if (map) map.draw(pen, view, visible, drawTrails, (actor) => this.#drawActor(actor, palette));
    else {
      drawTrails();
      visible.sort((a, b) => a.layer - b.layer || Number(b.trigger) - Number(a.trigger));
      for (const actor of visible) this.#drawActor(actor, palette);
    }

    pen.restore();

    // Text is drawn at the screen's scale, so that it stays readable at any zoom.
    pen.setTransform(density, 0, 0, density, 0, 0);
    const anchor = (actor: Actor, side: number): [number, number] => {
      const { x, y } = placeOf(actor);
      const top = side < 0 ? stage.frameOf(actor)?.top : undefined;
      const half = Math.abs(top ?? (actor.sprite === 'helicopter' ? 39 : sizeOf(actor)[1] / 2)) * actor.scale + 3;
      return [(x - view.x) * zoom, (y + side * half - view.y) * zoom];
    };
    for (const actor of visible) {
      const label = this.#options.label ? this.#options.label(actor) : actor.label;
      if (label && !(label === actor.label && map?.writes(actor))) drawLabel(pen, label, ...anchor(actor, 1), palette);
    }
    const painter = stage.shownValues.size ? this.#valuePainter.need() : undefined;
    const { text = '', area } = painter?.drawValues(pen, stage.shownValues, width - CORNER, palette) ?? {};
    if (text !== this.#values) this.#canvas.ariaDescription = (this.#values = text) || null;
    const hasMute = this.#playSounds(this.#options.sound ?? true);
    const reserved = [
      ...(area ? [area] : []),
      ...(hasMute ? [{ x: width - CORNER, y: 0, width: CORNER, height: CORNER - 4 }] : []),
    ];
    this.#dialogue.draw(pen, inView, (actor) => anchor(actor, -1), reserved, palette);
    this.#passPointer?.();
    this.#showPad?.(palette);
  }

  /** For something that has loaded late, when no frame loop will show it. */
  #redraw(): void {
    if (!this.#frame && !this.#life.signal.aborted) this.draw();
  }

  /** The code that draws a Tiled map is fetched when a level first has one. */
  #mapPainter(): MapPainter | undefined {
    const scenery = this.#stage.level?.scenery;
    if (scenery === this.#scenery) return this.#map;
    [this.#scenery, this.#map] = [scenery, undefined];
    if (!scenery) return undefined;
    import('./tiled/map-painter.ts').then(
      ({ MapPainter }) => {
        if (scenery === this.#scenery) this.#map = new MapPainter(this.#stage, scenery, this.#pictures);
        this.#redraw();
      },
      (error: unknown) => console.warn("stagecue: the code that draws the map's pictures could not be loaded", error),
    );
    return undefined;
  }

  /** The code that draws fields is fetched for a stage that has some. */
  #drawFields(palette: Palette): void {
    this.#fields?.draw(this.#pen, this.#stage, palette);
    if (this.#fields !== undefined || !this.#stage.fieldNames.length) return;
    this.#fields = null;
    import('./field-painter.ts').then(
      ({ FieldPainter }) => {
        this.#fields = new FieldPainter();
        this.#redraw();
      },
      (error: unknown) => console.warn('stagecue: the code that draws the fields could not be loaded', error),
    );
  }

  /** The code that draws what the pens have drawn is fetched when a script first uses one. */
  #drawStrokes(view: Area, scale: number): void {
    const drawing = this.#stage.liveDrawing;
    if (drawing && this.#drawing) this.#drawing.draw(this.#pen, drawing, view, scale);
    if (!drawing || this.#drawing !== undefined) return;
    this.#drawing = null;
    import('./drawing/drawing-layer.ts').then(
      ({ DrawingLayer }) => {
        this.#drawing = new DrawingLayer(
          (pen, stroke) => this.#drawStamp(pen, stroke),
          () => this.#redraw(),
        );
        this.#redraw();
      },
      (error: unknown) => console.warn("stagecue: the code that draws the pens' strokes could not be loaded", error),
    );
  }

  /** A stamp has the fields of an actor that say how it looks. */
  #drawStamp(pen: CanvasRenderingContext2D, { points: [point], color, stamp }: Stroke): void {
    const look = { tags: [], props: {}, ...stamp, ...point, color } as unknown as Actor;
    this.#drawLook(pen, look, stamp!.frame, palettes.light);
  }

  /** Gives the canvas one pixel for each of the screen's, and returns its size in CSS pixels. */
  #resize(): [number, number] {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = canvas;
    const [width, height] = [Math.round(clientWidth * devicePixelRatio), Math.round(clientHeight * devicePixelRatio)];
    if (width && height && (canvas.width !== width || canvas.height !== height)) {
      Object.assign(canvas, { width, height });
      // A canvas that CSS does not size would now grow without end.
      if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
      if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
    }
    return [clientWidth, clientHeight];
  }

  #trace(actor: Actor, palette: Palette): void {
    // A frame may fall either side of a corner, so each command marks where it began.
    this.#stopTracing ??= this.#stage.on('command', ({ actor: moved, name }) => {
      if (moved.trail) this.#trails.mark(moved, name === 'teleport');
    });
    this.#trails.draw(this.#pen, actor, actor.color ?? colorFor(actor.name, palette), this.camera.zoom);
  }

  #drawActor(actor: Actor, palette: Palette): void {
    const { wrap, sheetReach } = this.#stage;
    const draw = (): void => this.#drawLook(this.#pen, actor, this.#stage.frameOf(actor), palette);
    if (wrap) drawAround(this.#pen, wrap, actor, (Math.max(...sizeOf(actor)) + 24 + sheetReach) * actor.scale, draw);
    else draw();
  }

  #drawLook(pen: CanvasRenderingContext2D, actor: Actor, shown: StampedFrame | undefined, palette: Palette): void {
    const { sprite = actor.trigger ? 'zone' : actor.solid ? 'box' : 'arrow' } = actor;
    // A list gives left, up, right and down; headings run right, down, left and up.
    const name = typeof sprite === 'string' ? sprite : sprite[(Math.round(actor.heading / 90) + 2) % 4];
    const own = getField(this.#options.sprites, name);
    const look = own ?? getField(shapes, name);
    const frame = own ? undefined : shown;
    const [width, height] = sizeOf(actor);
    pen.save();
    pen.translate(actor.x, actor.y);
    pen.scale(actor.scale, actor.scale);
    pen.globalAlpha *= actor.opacity;
    pen.fillStyle = colorFor(actor.name, palette);
    if (actor.color) pen.fillStyle = actor.color;
    if (frame) {
      if (!this.#sheetUrls.has(frame.image)) this.#sheetUrls.set(frame.image, this.#stage.imageUrl(frame.image));
      const image = this.#pictures.get(this.#sheetUrls.get(frame.image));
      if (image) drawFrame(pen, image, frame);
    } else if (typeof look === 'function') look(pen, actor, this.#stage.time);
    else if (look !== undefined || isImagePath(name) || /^(tile:\d+$|data:image\/)/.test(name)) {
      if (name === sprite) pen.rotate(radians(actor));
      if (!this.#drawPicture(pen, look ?? (isImagePath(name) ? this.#stage.imageUrl(name) : name), actor))
        pen.fillRect(-width / 2, -height / 2, width, height);
    } else {
      pen.font = font(Math.min(width, height), 700);
      pen.textAlign = 'center';
      pen.fillText(name.slice(0, 40), 0, 1);
    }
    pen.restore();
  }

  #drawPicture(pen: CanvasRenderingContext2D, source: string, actor: Actor): boolean {
    if (source.startsWith('tile:')) return !!this.#map?.drawTile(pen, Number(source.slice(5)), actor);
    const { width, height } = actor;
    const image = this.#pictures.get(source);
    const [w, h] = [width || (image?.naturalWidth ?? 0), height || (image?.naturalHeight ?? 0)];
    if (image) pen.drawImage(image, -w / 2, -h / 2, w, h);
    return !!image;
  }
}
