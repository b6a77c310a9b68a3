import type { Actor, Stage } from '../../index.ts';
import type { Renderer } from '../../render/index.ts';

const GUIDE = '#8c6fe0';
const SELECTION = '#3f94f5';
/** Past this many actors, waypoints are not looked for. */
const MOST_GUIDES = 3000;

export const reachOf = ({ width, height, sprite }: Actor): [number, number] =>
  sprite === 'helicopter' ? [40, 40] : [Math.max(12, width / 2), Math.max(12, height / 2)];

/** Draws what only the editor shows: waypoints and their paths, routes, the selection, and the tile under the brush. */
export function drawOverlay(
  canvas: HTMLCanvasElement,
  { camera }: Renderer,
  stage: Stage,
  selected: Actor | undefined,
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
    const { route } = actor.props as { route?: unknown };
    if (Array.isArray(route)) line(route.map((each) => ({ x: each?.x ?? each?.[0], y: each?.y ?? each?.[1] })));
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
  if (brush) pen.strokeRect(...brush);
  pen.restore();
}
