import type { Actor, Stage } from '../../../index.ts';
import type { Renderer } from '../../../render/index.ts';
import { type Handle, routeOf } from './handles.ts';

const GUIDE = '#8c6fe0';
const SELECTION = '#3f94f5';
/** Past this many actors, waypoints are not looked for. */
const MOST_GUIDES = 3000;

export const reachOf = ({ width, height, sprite, scale }: Actor): number[] =>
  (sprite === 'helicopter' ? [80, 80] : [width || 24, height || 24]).map((side) =>
    Math.max(8, (side * Math.max(1, scale)) / 2),
  );

/** Draws what only the editor shows: waypoints and their paths, routes, the selection with its handles, and the tile under the brush. */
export function drawOverlay(
  canvas: HTMLCanvasElement,
  { camera }: Renderer,
  stage: Stage,
  selected: Actor | undefined,
  handles: readonly Handle[],
  brush: [number, number, number, number] | undefined,
): void {
  const pen = canvas.getContext('2d')!;
  const scale = (canvas.width / canvas.clientWidth) * camera.zoom;
  pen.save();
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2 - camera.x * scale, canvas.height / 2 - camera.y * scale);
  pen.lineWidth = 2 / camera.zoom;
  pen.strokeStyle = pen.fillStyle = GUIDE;
  const line = (points: readonly { x: number; y: number }[]): void => {
    pen.setLineDash([5, 4]);
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.stroke();
    pen.setLineDash([]);
  };
  for (const actor of stage.actors.length > MOST_GUIDES ? [] : stage.actors) {
    const point = actor.component('WayPoint');
    for (const next of [point?.nextPoint, actor.component('WayMover')?.nextPoint] as (Actor | undefined)[])
      if (next) line([actor, next]);
    const route = routeOf(actor.props);
    if (route) line(actor.props.closed ? [...route, ...route.slice(0, 1)] : route);
    if (!point) continue;
    pen.beginPath();
    for (const [dx, dy] of [
      [0, -7],
      [7, 0],
      [0, 7],
      [-7, 0],
    ])
      pen.lineTo(actor.x + dx, actor.y + dy);
    pen.fill();
  }
  pen.strokeStyle = SELECTION;
  if (selected && !selected.removed) {
    const [w, h] = reachOf(selected).map((half) => half + 3);
    pen.beginPath();
    pen.roundRect(selected.x - w, selected.y - h, 2 * w, 2 * h, 5);
    pen.stroke();
  }
  for (const { kind, x, y } of handles) {
    const radius = (kind === 'between' ? 3 : 4.5) / camera.zoom;
    pen.beginPath();
    if (kind === 'corner') pen.rect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
    else pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = kind === 'point' ? SELECTION : '#ffffff';
    pen.fill();
    pen.stroke();
  }
  if (brush) pen.strokeRect(...brush);
  pen.restore();
}
