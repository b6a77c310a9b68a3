import type { StampedFrame } from '../../../shared/strokes.ts';

/** Draws a sheet's frame around the origin. */
export function drawFrame(pen: CanvasRenderingContext2D, image: CanvasImageSource, frame: StampedFrame): void {
  const { source, target, rotated } = frame;
  const [width, height] = rotated ? [target.height, target.width] : [target.width, target.height];
  if (!source.width || !source.height) return;
  // Enlarged pixel art stays crisp, and takes no colour from the frames beside it.
  const { a, b } = pen.getTransform();
  pen.imageSmoothingEnabled = (Math.hypot(a, b) * width) / source.width < 1;
  pen.rotate((frame.angle * Math.PI) / 180);
  if (frame.mirrored) pen.scale(-1, 1);
  pen.translate(target.x + target.width / 2, target.y + target.height / 2);
  if (rotated) pen.rotate(-Math.PI / 2);
  pen.drawImage(image, source.x, source.y, source.width, source.height, -width / 2, -height / 2, width, height);
}
