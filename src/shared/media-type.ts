import { soundType } from './sounds.ts';

/** The media type of a file that a scene holds as a data URL: a picture or a sound. */
export function mediaType(path: string): string | undefined {
  const image = /\.(png|jpe?g|gif|webp|svg|avif)$/i.exec(path)?.[1].toLowerCase();
  return image ? `image/${image.replace('jpg', 'jpeg').replace('svg', 'svg+xml')}` : soundType(path);
}
