// Files that are dropped on the editor, or pasted into it.
import { decodeText } from '../../../../shared/text.ts';
import { recordIn } from '../../document/exercise-file.ts';
import { isPicture } from '../../document/file-kinds.ts';
import { addFiles } from '../../model/file-actions.ts';
import { importFile } from '../../model/projects.ts';
import { get, notify } from '../../model/store.ts';
import { pointOnStage } from '../canvas/stage-view.tsx';
import { addActorWith } from './media-view.tsx';

/** A scene, a recording or an exercise is a project of its own. */
async function isProject(file: File): Promise<boolean> {
  const value = /\.json$/i.test(file.name)
    ? recordIn<Record<string, unknown>>(decodeText(new Uint8Array(await file.arrayBuffer())))
    : undefined;
  return !!value && !value.tilesets && !!(value.actors ?? value.level ?? value.worlds ?? value.inputs);
}

/** Pictures that land on the stage become actors there. */
async function take(files: File[], at: { x: number; y: number } | undefined): Promise<void> {
  if (files.length === 1 && (await isProject(files[0]))) return importFile(files[0]);
  const known = Object.keys(get().scene.files ?? {});
  const paths = await addFiles(files);
  if (!at || !paths.every(isPicture)) return undefined;
  for (const path of paths)
    if (!known.includes(path)) await addActorWith(path, { x: Math.round(at.x), y: Math.round(at.y) });
  return undefined;
}

export function startDrops(): void {
  const mark = (isOver: boolean): void => void document.body.classList.toggle('dropping', isOver);
  // These come before the script's editor, which would paste a file's bytes as text.
  const claim = (event: Event): void => (event.preventDefault(), event.stopPropagation());
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && (claim(event), mark(true)),
    true,
  );
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? mark(false));
  addEventListener(
    'drop',
    (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      mark(false);
      if (!files.length) return;
      claim(event);
      take(files, pointOnStage(event)).catch(notify);
    },
    true,
  );
  addEventListener(
    'paste',
    (event) => {
      const { files = [], types = [] } = event.clipboardData ?? {};
      // Office programs copy a picture of a text along with the text.
      const isText = types.includes('text/plain') && (event.target as Element).closest?.('input, textarea, .cm-editor');
      if (!files.length || isText) return;
      claim(event);
      addFiles([...files], false).catch(notify);
    },
    true,
  );
}
