// The ways in which a project leaves the editor.
import type { Project } from '../document/project.ts';
import { encodeShared } from '../storage/share-link.ts';
import { sync } from './saving.ts';
import { finishTyping, get } from './store.ts';

export function download(name: string, value: unknown): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A folder is read first, for any file that the scene has only just come to use. */
async function wholeProject(): Promise<Project> {
  finishTyping();
  await sync();
  return get();
}

export async function exportProject(): Promise<void> {
  const { title, scene } = await wholeProject();
  download(`${title.replace(/\.json$/, '') || 'scene'}.json`, scene);
}

export async function shareLink(): Promise<string> {
  return `${location.href.split('#')[0]}#share=${encodeShared(await wholeProject())}`;
}

export async function embedSnippet(): Promise<string> {
  const src = `data:application/json,${encodeURIComponent(JSON.stringify((await wholeProject()).scene))}`;
  return `<script type="module" src="stagecue/dist/element.js"></script>\n<stagecue-player autoplay src="${src}"></stagecue-player>`;
}
