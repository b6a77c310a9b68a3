import { writeFile } from 'node:fs/promises';
import { imageMeta } from 'image-meta';
import { bytesOfDataUrl } from '../../shared/data-url.ts';
import { isImagePath } from '../../shared/images.ts';
import type { Stage } from '../index.ts';
import { drawingToSvg, pictureOf, type StampImage } from '../render/drawing/svg.ts';
import { line } from './report.ts';

/** Writes a stage's drawing to an SVG file that holds the images of its stamps. */
export async function writeSvg(stage: Stage, file: string, faulted: boolean): Promise<void> {
  const { drawing } = stage;
  const guess = faulted ? '' : ' Is penDown() missing?';
  if (!drawing.length) line(process.stderr, `stagecue: nothing was drawn, so ${file} is empty.${guess}`);
  const names = new Set(drawing.flatMap(({ stamp }) => (stamp ? pictureOf(stamp) : [])));
  // A save reads every image, and from then on the stage gives its data in place of its address.
  if ([...names].some(isImagePath)) await stage.save();
  const images = new Map<string, StampImage>();
  for (const name of names) {
    const url = isImagePath(name) ? stage.imageUrl(name) : name;
    if (!url.startsWith('data:image/')) continue;
    const { width, height } = imageMeta(bytesOfDataUrl(url));
    images.set(name, { url, width, height });
  }
  await writeFile(file, drawingToSvg(drawing, images));
}
