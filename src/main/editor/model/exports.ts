// The ways in which a project leaves the editor.
import type { ExerciseFile } from '../../exercise/index.ts';
import { type Scene, Stage } from '../../index.ts';
import { withoutExercise } from '../document/exercise-edits.ts';
import type { Project } from '../document/project.ts';
import { encodeShared } from '../storage/share-link.ts';
import { sync } from './saving.ts';
import { finishTyping, get } from './store.ts';
import { useWorkspace } from './workspace.ts';

function save(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const download = (name: string, value: unknown): void =>
  save(name, `${JSON.stringify(value, null, 2)}\n`, 'application/json');

/** A folder is read first, for any file that the scene has only just come to use. */
export async function wholeProject(): Promise<Project> {
  finishTyping();
  await sync();
  return get();
}

export const projectName = (): string => get().title.replace(/\.json$/i, '') || 'scene';
/** It has only what may stand in a URL as it is. */
export const pageName = (): string => `${projectName().replace(/[^\p{L}\p{N}_-]+/gu, '-')}.html`;

export async function exportProject(): Promise<void> {
  download(`${projectName()}.json`, (await wholeProject()).scene);
}

/** Rejects for a scene whose files cannot be read. */
const playableScene = async (): Promise<Scene> => Stage.pack(withoutExercise((await wholeProject()).scene));

/** Saves one HTML file that plays the scene, or the exercise if one is given. */
export async function exportPage(exercise?: ExerciseFile): Promise<void> {
  const [source, { writePage }] = await Promise.all([exercise ?? playableScene(), import('../../page/write-page.ts')]);
  const options = { title: exercise?.title ?? projectName(), descendants: useWorkspace.getState().descendants };
  save(pageName(), await writePage(source, options), 'text/html');
}

export async function shareLink(): Promise<string> {
  return `${location.href.split('#')[0]}#share=${encodeShared(await wholeProject())}`;
}

export const dataUrlOf = (value: object): string =>
  `data:application/json,${encodeURIComponent(JSON.stringify(value))}`;

/** One snippet frames the exported page. The other is a player, whose text shows only until the player has loaded. */
export async function embedSnippets(): Promise<{ frame: string; player: string }> {
  const { descendants } = useWorkspace.getState();
  const limit = descendants === undefined ? '' : ` max-descendants="${descendants}"`;
  const title = projectName().replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return {
    frame: `<iframe src="${pageName()}" title="${title}" width="800" height="640" style="border: 0; max-width: 100%"></iframe>`,
    player: `<script type="module" src="stagecue/dist/element.js"></script>
<stagecue-player autoplay${limit} src="${dataUrlOf(await playableScene())}">
  This player needs the folder stagecue/dist beside the page, and the page must come from a web server.
</stagecue-player>`,
  };
}
