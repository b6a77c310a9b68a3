// The points by which the selected actor's box and route are dragged.
import type { Spec } from '../../document/project.ts';
import { setOptions, setProp } from '../../model/actor-edits.ts';
import { get, selectedIndex } from '../../model/store.ts';

type Point = { x: number; y: number };

/** A box that is smaller on the screen than this has no handles, so that its actor can still be grabbed. */
const SMALLEST_BOX = 16;
/** The corners of an actor that has no box yet are those of its selection. */
const NO_BOX = 30;

export interface Handle extends Point {
  /** A corner of the box, a point of the route, or the place between two points where another can be pulled out. */
  readonly kind: 'corner' | 'point' | 'between';
  readonly cursor: string;
  /** It may be called again and again, and works from how things were when the handle was made. */
  drag(to: Point, gesture: string): void;
  remove?(): void;
}

/** Undefined unless `props.route` is a list of points, each `{ x, y }` or `[x, y]`. */
export function routeOf(props: Readonly<Record<string, unknown>> | undefined): Point[] | undefined {
  if (!Array.isArray(props?.route)) return undefined;
  const points = (props.route as ((Point & number[]) | null)[]).map((each) => ({
    x: each?.x ?? each?.[0] ?? NaN,
    y: each?.y ?? each?.[1] ?? NaN,
  }));
  return points.every(({ x, y }) => Number.isFinite(x) && Number.isFinite(y)) ? points : undefined;
}

function corners({ x = 0, y = 0, width, height }: Spec, zoom: number): Handle[] {
  const [w, h] = [width || NO_BOX, height || NO_BOX];
  if (Math.max(w, h) * zoom < SMALLEST_BOX) return [];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([dx, dy]) => ({
    kind: 'corner',
    cursor: dx === dy ? 'nwse-resize' : 'nesw-resize',
    x: x + (dx * w) / 2,
    y: y + (dy * h) / 2,
    drag(to, gesture) {
      const fixed = { x: x - (dx * w) / 2, y: y - (dy * h) / 2 };
      const size = { width: Math.abs(to.x - fixed.x), height: Math.abs(to.y - fixed.y) };
      if (size.width && size.height) setOptions({ x: (to.x + fixed.x) / 2, y: (to.y + fixed.y) / 2, ...size }, gesture);
    },
  }));
}

function routeHandles({ props }: Spec): Handle[] {
  const points = routeOf(props) ?? [];
  const route = props?.route as object[];
  // A point keeps its form, and whatever else it holds.
  const like = (model: object, { x, y }: Point): object =>
    Array.isArray(model) ? [x, y, ...(model as unknown[]).slice(2)] : { ...model, x, y };
  const own = points.map((point, i): Handle => ({
    ...point,
    kind: 'point',
    cursor: 'move',
    drag: (to, gesture) => setProp('route', route.with(i, like(route[i], to)), gesture),
    remove: () => setProp('route', route.length > 1 ? route.toSpliced(i, 1) : undefined),
  }));
  const between = points.slice(0, props?.closed ? undefined : -1).map(({ x, y }, i): Handle => ({
    x: (x + points[(i + 1) % points.length].x) / 2,
    y: (y + points[(i + 1) % points.length].y) / 2,
    kind: 'between',
    cursor: 'copy',
    drag: (to, gesture) =>
      setProp('route', route.toSpliced(i + 1, 0, like(Array.isArray(route[i]) ? [] : {}, to)), gesture),
  }));
  return [...own, ...between];
}

/** There are none during play, when the stage no longer shows the document. */
export function handlesOfSelected(zoom: number): Handle[] {
  const { scene, mode, tool } = get();
  const spec = mode === 'editing' && tool === 'select' ? scene.actors?.[selectedIndex()] : undefined;
  return spec ? [...routeHandles(spec), ...corners(spec, zoom)] : [];
}
