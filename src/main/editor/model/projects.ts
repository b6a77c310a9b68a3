// Projects kept in the browser. Whatever is opened becomes a project of its own, so nothing is overwritten.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { parse } from 'jsonc-parser';
import { plainText } from '../../../shared/paths.ts';
import { decodeText } from '../../../shared/text.ts';
import type { Recording } from '../../debug/index.ts';
import { type Scene, Stage } from '../../index.ts';
import { emptyScene } from './document.ts';
import { exampleScene, gallery } from './gallery.ts';
import { begin, end } from './session.ts';
import { get, notify, set, useEditor } from './store.ts';

const PREFIX = 'stagecue-editor:project:';
const VERSION = 1;

interface Stored {
  version: number;
  title: string;
  saved: number;
  scene: Scene;
}

/** Projects that storage has refused. They last as long as the page. */
const unstored = new Map<string, Stored>();

function read(id: string): Stored | undefined {
  try {
    const stored = unstored.get(id) ?? (JSON.parse(localStorage.getItem(PREFIX + id)!) as Stored);
    return stored.version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function listProjects(): [string, Stored][] {
  const ids = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) ids.add(key.slice(PREFIX.length));
  } catch {
    // Storage is denied.
  }
  return [...ids]
    .flatMap((id): [string, Stored][] => (read(id) ? [[id, read(id)!]] : []))
    .sort(([, a], [, b]) => b.saved - a.saved);
}

function store(): void {
  const { id, title, scene } = get();
  if (id === 'disk') return;
  const stored = { version: VERSION, title, saved: Date.now(), scene };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(stored));
    unstored.delete(id);
  } catch {
    unstored.set(id, stored);
  }
  history.replaceState(null, '', `#project=${id}`);
  set({ unsaved: unstored.size ? 'This browser will not store your work. Export it before you leave.' : '' });
}

export function openProject(title: string, scene: Scene, id = Math.random().toString(36).slice(2, 10)): void {
  end();
  set({
    id,
    title,
    scene,
    past: [],
    future: [],
    selected: scene.actors?.length ? 0 : undefined,
    tab: undefined,
    breakpoints: {},
    log: [],
    notice: '',
    tool: 'select',
  });
}

export function newProject(): void {
  openProject('Untitled', emptyScene);
  store();
}

export function deleteProject(): void {
  unstored.delete(get().id);
  if (read(get().id)) localStorage.removeItem(PREFIX + get().id);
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
  openProject(file.name.replace(/\.json$/, ''), scene);
  store();
  if (recording) await begin(recording);
}

export function download(name: string, value: unknown): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The part after `#share=` is the link's version, a full stop, and the deflated project in base64url. */
export function shareLink(): string {
  const { title, scene } = get();
  const bytes = Array.from(deflateSync(strToU8(JSON.stringify({ title, scene }))), (byte) => String.fromCharCode(byte));
  return `${location.href.split('#')[0]}#share=${VERSION}.${btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

async function openShared(text: string): Promise<void> {
  const [version, data = ''] = text.split('.');
  if (Number(version) > VERSION) throw new Error('This link was made by a newer stagecue.');
  let shared: Stored;
  try {
    shared = JSON.parse(
      strFromU8(
        inflateSync(
          Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (mark) => mark.charCodeAt(0)),
        ),
      ),
    ) as Stored;
  } catch {
    throw new Error('This link is damaged, or was cut short.');
  }
  openProject(String(shared.title), await Stage.pack(shared.scene));
  store();
}

export function embedSnippet(): string {
  const src = `data:application/json,${encodeURIComponent(JSON.stringify(get().scene))}`;
  return `<script type="module" src="stagecue/dist/element.js"></script>\n<stagecue-player autoplay src="${src}"></stagecue-player>`;
}

/** Opens what the address names; otherwise the latest project, or the first example. Only examples play at once. */
export async function route(): Promise<void> {
  const [kind, value] = location.hash.slice(1).split('=');
  const latest = (): void => {
    const [id, stored] = (kind === 'project' && read(value) ? [value, read(value)] : listProjects()[0]) ?? [];
    if (stored && !Object.hasOwn(gallery, kind)) return openProject(stored.title, stored.scene, id);
    const example = Object.hasOwn(gallery, kind) ? kind : 'helicopters';
    openProject(gallery[example], exampleScene(example));
    void begin();
  };
  if (kind !== 'share') return latest();
  await openShared(value ?? '').catch((error: unknown) => {
    if (!get().id) latest();
    notify(error);
  });
}

export function startAutosave(): void {
  let adopting = false;
  useEditor.subscribe((state, old) => {
    if (state.id === old.id && (state.scene !== old.scene || state.title !== old.title) && !adopting) store();
  });
  // Another tab has saved this project. Taking its version, as a change that can be undone, loses neither.
  addEventListener('storage', ({ key }) => {
    const { id, scene, past } = get();
    const stored = key === PREFIX + id && read(id);
    adopting = true;
    if (stored) set({ title: stored.title, scene: stored.scene, past: [...past, scene] });
    adopting = false;
  });
  addEventListener('beforeunload', (event) => get().unsaved && event.preventDefault());
  addEventListener('hashchange', () => get().id !== 'disk' && void route());
}
