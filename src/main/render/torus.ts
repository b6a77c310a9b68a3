import { shiftsOf, type Torus } from '../../shared/geometry/torus.ts';

/** Keeps what is drawn inside the world. The caller saves and restores the pen. */
export function clipTo(pen: CanvasRenderingContext2D, { width, height }: Torus): void {
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
}

/** Draws something that reaches so far from a point, and draws it again wherever it hangs over an edge. */
export function drawAround(
  pen: CanvasRenderingContext2D,
  { width, height }: Torus,
  { x, y }: { readonly x: number; readonly y: number },
  reach: number,
  draw: () => void,
): void {
  for (const across of shiftsOf(x, x, width, reach)) {
    for (const down of shiftsOf(y, y, height, reach)) {
      pen.translate(across, down);
      draw();
      pen.translate(-across, -down);
    }
  }
}
