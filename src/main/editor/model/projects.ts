// Opening projects. A link, a file or an example becomes a project of its own, so nothing is overwritten.
import { parse } from 'jsonc-parser';
import { plainText } from '../../../shared/paths.ts';
import { decodeText } from '../../../shared/text.ts';
import type { Recording } from '../../debug/index.ts';
import { Exercise, type ExerciseFile } from '../../exercise/index.ts';
import { type Scene, Stage } from '../../index.ts';
import { keysOf } from '../document/equality.ts';
import { unpackExercise } from '../document/exercise-edits.ts';
import { emptyScene, newId, projectOf } from '../document/project.ts';
import { BrowserKeeper } from '../storage/browser-keeper.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import type { Keeper } from '../storage/keeper.ts';
import { migrate } from '../storage/migrate.ts';
import { ServedFolder } from '../storage/served-folder.ts';
import { decodeShared } from '../storage/share-link.ts';
import { type Listed, StoredProjects } from '../storage/stored-projects.ts';
import { exampleScene, gallery } from './gallery.ts';
import { afterLeaving, keep, otherTabs, release, unsavedWork } from './saving.ts';
import { begin, end } from './session.ts';
import { explain, get, notify, set, useEditor } from './store.ts';
import { arrange, useWorkspace } from './workspace.ts';

const RETRY_MS = 700;

/** Whether the page comes from `stagecue edit scene.json`. */
export const servesFolder = document.documentElement.hasAttribute('data-disk');

const stored = new StoredProjects(() => otherTabs.postMessage('written'));
let folder = new ServedFolder((route, body) => fetch(`/api/${route}`, { method: 'POST', body }));
/** Grows with each project that is asked for, so that a slow one does not replace a later one. */
let asked = 0;

/** The latest first. Those that storage has refused are among them, for as long as the page lasts. */
export async function listProjects(): Promise<Listed[]> {
  const projects = new Map((await stored.list().catch(() => [])).map((project) => [project.id, project]));
  for (const [key, { project }] of unsavedWork.inMemory) {
    const [kind, id] = key.split(':');
    if (kind === 'project') projects.set(id, { id, title: project.title, saved: Date.now() });
  }
  return [...projects.values()].sort((a, b) => b.saved - a.saved);
}

function open(keeper: Keeper): void {
  asked++;
  end();
  set({ tab: undefined, reveal: undefined, breakpoints: {}, log: [], notice: '', tool: 'select' });
  set({ stage: undefined, problem: '', ...(get().panel === 'Charts' && { panel: 'Console' }) });
  const { parameters, actors, files } = keeper.merger.copy.project.scene;
  const staysOnExercise = useWorkspace.getState().page === 'Exercise' && keeper instanceof FolderKeeper;
  if (!staysOnExercise)
    arrange({
      page: parameters ? 'Model' : 'Actor',
      list: keysOf(files).length && !actors?.length ? 'Files' : 'Actors',
    });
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
  if (!isExample) void keeper.sync(true);
  open(keeper);
  if (!isExample) address();
}

/** Resolves to whether there is such a project. */
async function openStored(id: string | undefined): Promise<boolean> {
  if (id === undefined) return false;
  if (get().keeper?.key === `project:${id}`) return true;
  const own = ++asked;
  await afterLeaving();
  const keeper = await BrowserKeeper.open(stored, id, unsavedWork.find(`project:${id}`));
  if (keeper && own === asked) {
    release();
    open(keeper);
  }
  return !!keeper || own !== asked;
}

/** It keeps trying, since the scene may be mended at any moment. */
async function openFolder(world?: string): Promise<void> {
  const { keeper: present } = get();
  if (present instanceof FolderKeeper && present.folder.world === world) return;
  for (const own = ++asked; own === asked;) {
    try {
      await afterLeaving();
      const keeper = await FolderKeeper.open((folder = folder.at(world)), (key) => unsavedWork.find(key));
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

export async function deleteProject(): Promise<void> {
  const { keeper } = get();
  if (!(keeper instanceof BrowserKeeper)) return;
  release();
  await afterLeaving();
  unsavedWork.keep(keeper.key, undefined);
  history.replaceState(null, '', '#');
  await stored.remove(keeper.id).finally(route);
}

async function importExercise(name: string, file: ExerciseFile): Promise<void> {
  try {
    await (await Exercise.load(file)).dispose();
    const title = name.replace(/(\.exercise)?\.json$/i, '');
    openNew(title, unpackExercise(file, title));
    arrange({ page: 'Exercise' });
  } catch (error) {
    const hint = /cannot (read|fetch)/.test(explain(error))
      ? '. For an exercise of several files, run "stagecue edit" on one of its worlds'
      : '';
    throw new Error(`${name}: ${(error as Error).message}${hint}`, { cause: error });
  }
}

export async function importFile(file: File): Promise<void> {
  const text = plainText(decodeText(new Uint8Array(await file.arrayBuffer())));
  const value = parse(text, [], { allowTrailingComma: true }) as Recording | undefined;
  if (value && Object.hasOwn(value, 'worlds')) return importExercise(file.name, value as unknown as ExerciseFile);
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
  else if (!(await openStored((await listProjects())[0]?.id).catch(() => false))) openExample('helicopters');
}

/** Opens what the address names. Otherwise it opens the folder, or the latest project, or the first example. */
export async function route(): Promise<void> {
  const [kind, value] = location.hash.slice(1).split('=');
  try {
    if (kind === 'project' && (await openStored(value))) return;
    if (kind === 'world' && servesFolder) return await openFolder(decodeURIComponent(value));
    if (Object.hasOwn(gallery, kind)) return openExample(kind);
    await (kind === 'share' ? openShared(value ?? '') : openUsual());
  } catch (error) {
    if (!get().keeper) await openUsual();
    notify(error);
  }
}

export function startProjects(): void {
  addEventListener('hashchange', () => void route());
  // From its first edit on, a reload returns to the project, and not to the example that it began as.
  useEditor.subscribe((state, old) => state.canUndo && !old.canUndo && address());
  void migrate(stored).then((stranded) => {
    for (const [id, project] of stranded) unsavedWork.inMemory.set(`project:${id}`, { base: project, project });
    return route();
  });
}
