// Opening projects. A link, a file or an example becomes a project of its own, so nothing is overwritten.
import { parse } from 'jsonc-parser';
import { plainText } from '../../../shared/paths.ts';
import { decodeText } from '../../../shared/text.ts';
import type { Recording } from '../../debug/index.ts';
import { type Scene, Stage } from '../../index.ts';
import { emptyScene, newId, type Project, projectOf } from '../document/project.ts';
import { BrowserKeeper } from '../storage/browser-keeper.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import type { Keeper } from '../storage/keeper.ts';
import { ServedFolder } from '../storage/served-folder.ts';
import { decodeShared } from '../storage/share-link.ts';
import { StoredProjects } from '../storage/stored-projects.ts';
import { exampleScene, gallery } from './gallery.ts';
import { keep, release, unsavedWork } from './saving.ts';
import { begin, end } from './session.ts';
import { explain, get, notify, set, useEditor } from './store.ts';

const RETRY_MS = 700;

/** Whether the page comes from `stagecue edit scene.json`. */
export const servesFolder = document.documentElement.hasAttribute('data-disk');

const stored = new StoredProjects(() => localStorage);
const folder = new ServedFolder((route, body) => fetch(`/api/${route}`, { method: 'POST', body }));
/** Grows with each project that is asked for, so that a slow one does not replace a later one. */
let asked = 0;

/** The latest first. Those that storage has refused are among them, for as long as the page lasts. */
export function listProjects(): { id: string; title: string; saved: number }[] {
  const projects = new Map<string, { title: string; saved: number } | undefined>();
  for (const id of stored.ids()) projects.set(id, stored.find(id));
  for (const [key, { project }] of unsavedWork.inMemory) {
    const [kind, id] = key.split(':');
    if (kind === 'project') projects.set(id, { title: project.title, saved: Date.now() });
  }
  return [...projects]
    .flatMap(([id, project]) => (project ? [{ id, title: project.title, saved: project.saved }] : []))
    .sort((a, b) => b.saved - a.saved);
}

function open(keeper: Keeper): void {
  asked++;
  end();
  set({ tab: undefined, reveal: undefined, breakpoints: {}, log: [], notice: '', tool: 'select' });
  keep(keeper);
}

function address(): void {
  const { keeper } = get();
  if (keeper instanceof BrowserKeeper) history.replaceState(null, '', `#project=${keeper.id}`);
}

/** An example is stored only once it has been changed. */
function openNew(title: string, scene: Scene, isExample = false): void {
  release();
  const project = projectOf(title, scene);
  const keeper = new BrowserKeeper(stored, newId(), { base: project, project });
  if (!isExample) keeper.sync(true);
  open(keeper);
  if (!isExample) address();
}

/** Returns whether there is such a project. */
function openStored(id: string | undefined): boolean {
  if (id === undefined || !(stored.find(id) ?? unsavedWork.find(`project:${id}`))) return false;
  release();
  const { title = '', scene = emptyScene, ids } = stored.find(id) ?? {};
  const project: Project = { ...projectOf(title, scene), ...(ids && ids.length === scene.actors?.length && { ids }) };
  const keeper = new BrowserKeeper(stored, id, unsavedWork.find(`project:${id}`) ?? { base: project, project });
  keeper.sync();
  open(keeper);
  return true;
}

/** It keeps trying, since the scene may be mended at any moment. */
async function openFolder(): Promise<void> {
  if (get().keeper instanceof FolderKeeper) return;
  for (const own = ++asked; own === asked;) {
    try {
      const keeper = await FolderKeeper.open(folder, (key) => unsavedWork.find(key));
      if (own !== asked) return;
      release();
      return open(keeper);
    } catch (error) {
      set({ problem: `The folder cannot be opened yet: ${explain(error)}.` });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export const newProject = (): void => openNew('Untitled', emptyScene);

export function deleteProject(): void {
  const { keeper } = get();
  if (!(keeper instanceof BrowserKeeper)) return;
  release();
  unsavedWork.keep(keeper.key, undefined);
  stored.remove(keeper.id);
  history.replaceState(null, '', '#');
  void route();
}

export async function importFile(file: File): Promise<void> {
  const text = plainText(decodeText(new Uint8Array(await file.arrayBuffer())));
  const value = parse(text, [], { allowTrailingComma: true }) as Recording | undefined;
  const recording = value?.format === 'stagecue-recording' ? value : undefined;
  const scene = await Stage.pack(recording?.scene ?? `data:application/json,${encodeURIComponent(text)}`).catch(
    (error: Error & { line?: number }) => {
      const hint = error.message.includes('cannot read')
        ? '. Import the output of "stagecue pack", or use "stagecue edit"'
        : '';
      throw new Error(`${file.name}:${error.line ?? 1}: ${error.message}${hint}`);
    },
  );
  openNew(file.name.replace(/\.json$/, ''), scene);
  if (recording) await begin(recording);
}

async function openShared(link: string): Promise<void> {
  const { title, scene } = decodeShared(link);
  openNew(title, await Stage.pack(scene));
}

/** Only examples play at once. */
function openExample(id: string): void {
  openNew(gallery[id], exampleScene(id), true);
  void begin();
}

async function openUsual(): Promise<void> {
  if (servesFolder) await openFolder();
  else if (!openStored(listProjects()[0]?.id)) openExample('helicopters');
}

/** Opens what the address names. Otherwise it opens the folder, or the latest project, or the first example. */
export async function route(): Promise<void> {
  const [kind, value] = location.hash.slice(1).split('=');
  if (kind === 'project' && openStored(value)) return;
  if (Object.hasOwn(gallery, kind)) return openExample(kind);
  if (kind !== 'share') return openUsual();
  await openShared(value ?? '').catch(async (error: unknown) => {
    if (!get().keeper) await openUsual();
    notify(error);
  });
}

export function startProjects(): void {
  addEventListener('hashchange', () => void route());
  // From its first edit on, a reload returns to the project, and not to the example that it began as.
  useEditor.subscribe((state, old) => state.canUndo && !old.canUndo && address());
  void route();
}
