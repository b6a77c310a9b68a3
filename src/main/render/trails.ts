import { nearestImage, type Torus } from '../../shared/geometry/torus.ts';
import type { Actor } from '../index.ts';

const MOST_POINTS = 4000;

/** The paths of the actors that leave one, as pairs of numbers. NaN marks a jump. */
export class Trails {
  private readonly paths = new WeakMap<Actor, number[]>();

  constructor(private readonly torus: Torus | undefined) {}

  /** Adds where the actor is now. */
  mark(actor: Actor, jumped = false): void {
    let path = this.paths.get(actor);
    if (!path) this.paths.set(actor, (path = []));
    const { x, y } = actor;
    const [lastX = NaN, lastY = NaN] = path.slice(-2);
    const [beyondX, beyondY] = [nearestImage(this.torus, 0, lastX, x), nearestImage(this.torus, 1, lastY, y)];
    // A stretch that crosses an edge is drawn twice: once going out, and once coming in.
    if (!Number.isNaN(lastX) && (beyondX !== x || beyondY !== y))
      path.push(beyondX, beyondY, NaN, NaN, lastX + x - beyondX, lastY + y - beyondY);
    if (lastX !== x || lastY !== y) path.push(x, y);
    if (jumped) path.push(NaN, NaN);
    if (path.length > MOST_POINTS * 2) path.splice(0, MOST_POINTS / 2);
  }

  draw(pen: CanvasRenderingContext2D, actor: Actor, color: string, zoom: number): void {
    this.mark(actor);
    const path = this.paths.get(actor)!;
    pen.beginPath();
    for (let i = 0; i < path.length; i += 2)
      pen[Number.isNaN(path[i - 2] ?? NaN) ? 'moveTo' : 'lineTo'](path[i], path[i + 1]);
    pen.strokeStyle = color;
    pen.globalAlpha = 0.5;
    pen.lineWidth = 2.5 / zoom;
    pen.lineJoin = pen.lineCap = 'round';
    pen.stroke();
    pen.globalAlpha = pen.lineWidth = 1;
  }
}
