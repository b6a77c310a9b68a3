import { resolvePath } from '../../shared/paths.ts';
import type { Sheet } from '../../shared/sheet.ts';
import { soundEndings, soundPathsIn, soundType } from '../../shared/sounds.ts';
import { Mistake, type Problem } from '../../shared/values/mistake.ts';
import type { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import type { Scene } from './format/scene-format.ts';

export interface Media {
  readonly sheets?: ReadonlyMap<string, Sheet>;
  readonly warnings: readonly Problem[];
}

/** Reads a scene's sheets, and notes its sounds, among them the files that these scripts name. */
export async function readMedia(
  scene: Scene,
  document: JsonDocument,
  files: SceneFiles,
  sources: Iterable<string>,
): Promise<Media> {
  for (const [name, given] of Object.entries(scene.sounds ?? {}))
    await document.at(['sounds', name], async () => {
      const path = resolvePath('', given);
      if (!soundType(path))
        throw new Mistake(
          `"${given.slice(0, 60)}" must be the path of a file that ends in .${soundEndings.join(', .')}`,
        );
      // Over HTTP a sound is fetched only when it is played.
      if (files.texts.has(path) || files.url(path).protocol === 'file:') await files.bytes(path);
      files.sounds.add(path);
    });
  for (const source of new Set(sources))
    for (const path of soundPathsIn(source)) files.sounds.add(resolvePath('', path));
  if (!scene.sprites) return { warnings: [] };
  return (await import('./sheets/read-sheets.ts')).readSheets(scene.sprites, document, files);
}
