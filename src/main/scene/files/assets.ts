import { languageOf } from '../../../shared/actor-spec.ts';
import { isImagePath } from '../../../shared/images.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { printable } from '../../../shared/printable.ts';
import { soundType } from '../../../shared/sounds.ts';
import { messageOf, Mistake } from '../../../shared/values/mistake.ts';
import type { SceneFiles } from './scene-files.ts';

/** A scene's files other than scripts. Its sounds, its images and those among `sprites` are embedded as data URLs. */
export async function assetsOf(files: SceneFiles, sprites: Iterable<string>): Promise<Record<string, string>> {
  const named = [...new Set(sprites)].filter(isImagePath).map((path) => resolvePath('', path));
  for (const path of new Set([...files.images, ...named, ...files.sounds])) {
    if (files.texts.has(path) || path.startsWith('data:')) continue;
    const sound = soundType(path);
    try {
      const type = /\.(png|jpe?g|gif|webp|svg|avif|bmp)$/i
        .exec(path)?.[1]
        .toLowerCase()
        .replace('jpg', 'jpeg')
        .replace('svg', 'svg+xml');
      if (!type && !sound) throw new Mistake(`"${path}" is not a kind of image that browsers show`);
      const bytes = Array.from(await files.bytes(path), (byte) => String.fromCharCode(byte));
      files.texts.set(path, `data:${sound ?? `image/${type}`};base64,${btoa(bytes.join(''))}`);
    } catch (error) {
      console.warn('%s', printable(`warning: ${sound ? 'a sound' : 'an image'} is left out: ${messageOf(error)}`));
    }
  }
  return Object.fromEntries(
    [...files.texts].filter(([path]) => !languageOf(path)).sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}
