import { printable } from '../../shared/printable.ts';
import { warningText } from '../../shared/warnings.ts';
import { assetsOf } from './files/assets.ts';
import type { Scene } from './format/scene-format.ts';
import { readScene } from './read-scene.ts';

export async function packScene(source: string | URL | Scene): Promise<Scene> {
  const { scene, files, actors, modules, warnings } = await readScene(source);
  for (const warning of warnings) console.warn('%s', printable(warningText({ ...warning, actor: undefined })));
  const assets = await assetsOf(
    files,
    actors.flatMap(([, { sprite }]) => sprite ?? []),
  );
  // A folder with no scripts would leave no trace in `files`, so the list names the files themselves.
  return { ...scene, ...(scene.modules && { modules: Object.keys(modules) }), files: { ...assets, ...modules } };
}
