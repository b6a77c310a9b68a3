import { defaultSize } from '../../../shared/geometry/outline.ts';
import type { Actor } from '../../index.ts';

type Pen = CanvasRenderingContext2D;

/** Draws an actor at the origin, unrotated, in world units. `fillStyle` is already its colour. */
export type Painter = (pen: Pen, actor: Actor, time: number) => void;

const INK = '#1d2433';
const TAU = Math.PI * 2;

export const sizeOf = ({ width, height }: Actor): [number, number] => [width || defaultSize, height || defaultSize];
export const radians = ({ heading }: Actor): number => (heading * Math.PI) / 180;

function oval(pen: Pen, x: number, y: number, rx: number, ry: number, fill?: string): void {
  if (fill) pen.fillStyle = fill;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TAU);
  pen.fill();
}

function slab(pen: Pen, x: number, y: number, width: number, height: number, radius: number, fill?: string): void {
  if (fill) pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** Scales so that the actor's box is 24 across, for shapes that are drawn at that size. */
function fit(pen: Pen, actor: Actor): void {
  const scale = Math.min(...sizeOf(actor)) / 24;
  pen.scale(scale, scale);
}

function helicopter(pen: Pen, actor: Actor, time: number): void {
  const body = pen.fillStyle as string;
  const hull = (fill: string): void => {
    slab(pen, -46, -2.5, 40, 5, 2.5, fill);
    slab(pen, -44, -9, 6, 18, 3);
    oval(pen, 3, 0, 21, 12);
  };
  pen.save();
  pen.translate(7, 11);
  pen.rotate(radians(actor));
  pen.globalAlpha *= 0.16;
  hull('#000');
  pen.restore();
  pen.rotate(radians(actor));
  for (const side of [-1, 1]) slab(pen, -14, side * 14 - 1.2, 32, 2.4, 1.2, '#59627a');
  for (const x of [-7, 9]) slab(pen, x, -14, 2, 28, 1);
  hull(body);
  oval(pen, 13, 0, 9, 8.5, '#17324f');
  oval(pen, 15, -3, 4, 2.4, '#bfe4ffb0');
  slab(pen, -13, -4.5, 14, 9, 4, '#ffffff55');
  const blur = Math.abs(Math.sin(time * 41)) * 6 + 2;
  slab(pen, -44 - blur, 3.5, blur * 2, 1.8, 1, '#59627a');
  oval(pen, 0, 0, 38, 38, '#9fb2d61c');
  pen.rotate(time * 13);
  for (let blade = 0; blade < 4; blade++) {
    pen.rotate(TAU / 4);
    pen.fillStyle = '#9fb2d636';
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, 38, -0.45, 0);
    pen.fill();
    slab(pen, 0, -1.6, 38, 3.2, 1.6, '#76829e');
  }
  oval(pen, 0, 0, 3.6, 3.6, INK);
}

/** The shapes that `sprite` can name. */
export const shapes: Readonly<Record<string, Painter>> = {
  none() {},
  helicopter,
  arrow(pen, actor) {
    fit(pen, actor);
    pen.rotate(radians(actor));
    pen.beginPath();
    for (const [x, y] of [
      [13, 0],
      [-10, 10],
      [-5, 0],
      [-10, -10],
    ])
      pen.lineTo(x, y);
    pen.fill();
  },
  circle: (pen, actor) => oval(pen, 0, 0, sizeOf(actor)[0] / 2, sizeOf(actor)[1] / 2),
  box(pen, actor) {
    const [width, height] = sizeOf(actor);
    slab(pen, -width / 2, -height / 2, width, height, 4);
    slab(pen, -width / 2, -height / 2, width, Math.min(5, height / 3), 4, '#ffffff40');
  },
  zone(pen, actor) {
    const [width, height] = sizeOf(actor);
    pen.strokeStyle = pen.fillStyle;
    pen.setLineDash([4, 4]);
    pen.strokeRect(-width / 2, -height / 2, width, height);
    pen.globalAlpha *= 0.14;
    pen.fillRect(-width / 2, -height / 2, width, height);
  },
  flag(pen, actor, time) {
    fit(pen, actor);
    pen.beginPath();
    pen.moveTo(-5, -12);
    pen.quadraticCurveTo(3, -11 + Math.sin(time * 4) * 2, 11, -6);
    pen.quadraticCurveTo(3, -3 + Math.sin(time * 4) * 2, -5, 1);
    pen.fill();
    slab(pen, -7, -13, 2.4, 25, 1.2, '#7c87a3');
  },
  robot(pen, actor) {
    const body = pen.fillStyle as string;
    fit(pen, actor);
    pen.rotate(radians(actor));
    for (const side of [-1, 1]) slab(pen, -10, side * 9 - 3, 19, 6, 3, '#59627a');
    slab(pen, -9, -8, 19, 16, 5, body);
    slab(pen, 2, -6, 7, 12, 3, INK);
    for (const side of [-1, 1]) oval(pen, 6, side * 2.8, 1.6, 1.6, '#8ff3ff');
  },
  person(pen, actor) {
    const body = pen.fillStyle as string;
    const [dx, dy] = [Math.cos(radians(actor)), Math.sin(radians(actor))];
    fit(pen, actor);
    oval(pen, 0, 11, 9, 3, '#00000024');
    slab(pen, -8, -1, 16, 13, 5, body);
    oval(pen, 0, -6, 7.5, 7.5, dy < -0.7 ? '#5b4030' : '#f5cfa8');
    slab(pen, -7, -14, 14, 5, 4, '#5b4030');
    if (dy >= -0.7) for (const side of [-1, 1]) oval(pen, dx * 3 + side * 2.6, -5.5, 1.1, 1.4, INK);
  },
  slime(pen, actor, time) {
    const squash = Math.sin(time * 6);
    fit(pen, actor);
    pen.beginPath();
    pen.roundRect(-11 - squash, -7 + squash, 22 + 2 * squash, 18 - squash, [11, 11, 4, 4]);
    pen.fill();
    for (const side of [-1, 1]) oval(pen, Math.cos(radians(actor)) * 3 + side * 4, 1, 1.6, 2.4, INK);
  },
};
