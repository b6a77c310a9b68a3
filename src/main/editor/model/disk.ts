// Keeps the document and the files of `stagecue edit scene.json` alike.
import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { languageOf } from '../../../shared/actor-spec.ts';
import { getField, isRecord } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { emptyScene } from './document.ts';
import { openProject } from './projects.ts';
import { session } from './session.ts';
import { edit, explain, get, notify, set, useEditor } from './store.ts';

const POLL_MS = 700;

/** Each file as it was on disk when the two sides last agreed; null if it was not there. */
const base = new Map<string, string | null>();
let scenePath = '';

async function call<T>(path: string, body: object): Promise<T | undefined> {
  const response = await fetch(`/api/${path}`, { method: 'POST', body: JSON.stringify(body) });
  if (response.status === 409) return undefined;
  if (response.ok) return (await response.json()) as T;
  throw new Error(await response.text());
}

function parseScene(text: string | null | undefined): Scene {
  const errors: ParseError[] = [];
  const scene: unknown = text ? parse(text, errors, { allowTrailingComma: true }) : emptyScene;
  if (!errors.length && isRecord(scene)) return scene as unknown as Scene;
  throw new Error(
    `${scenePath}:${text!.slice(0, errors[0]?.offset ?? 0).split('\n').length}: this is not valid JSON. Mend it on disk`,
  );
}

/** Edits JSON text to hold a new value, so that its comments and layout survive wherever nothing changed. */
function patch(text: string, path: (string | number)[], old: unknown, value: unknown): string {
  if (JSON.stringify(old) === JSON.stringify(value)) return text;
  const isList = Array.isArray(old) && Array.isArray(value) && value.length >= old.length;
  if (!isList && !(isRecord(old) && isRecord(value))) {
    return applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  }
  const [before, after] = [old, value] as Record<string, unknown>[];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
    text = patch(text, [...path, isList ? Number(key) : key], getField(before, key), getField(after, key));
  return text;
}

/** The document's version of a file. Files that the scene itself embeds stay in it. */
function mine(path: string): string | null {
  const { scene } = get();
  if (path !== scenePath) return getField(scene.files, path) ?? base.get(path) ?? null;
  const old = parseScene(base.get(path));
  const files = old.files && Object.fromEntries(Object.keys(old.files).map((key) => [key, getField(scene.files, key)]));
  const text = base.get(path);
  return text
    ? patch(text, [], old, { ...scene, files })
    : scene.actors?.length || get().past.length
      ? `${JSON.stringify({ ...scene, files }, null, 2)}\n`
      : null;
}

function takeTheirs(path: string, text: string | null): void {
  if (text !== null && path === scenePath) {
    const theirs = parseScene(text);
    edit((scene) => {
      const files = { ...scene.files, ...theirs.files };
      for (const key of Object.keys(scene)) Reflect.deleteProperty(scene, key);
      Object.assign(scene, theirs, { files });
    });
  } else if (text !== null) {
    edit((scene) => ((scene.files ??= {})[path] = text));
    const reloads = base.get(path) && (languageOf(path) || get().scene.components?.includes(path));
    if (reloads) session.timeline?.input({ kind: 'reload', file: path, source: text }).catch(notify);
  }
  base.set(path, text);
}

export function resolveConflict(path: string, keep: 'mine' | 'theirs'): void {
  const { [path]: theirs, ...conflicts } = get().conflicts;
  if (keep === 'theirs') takeTheirs(path, theirs);
  else base.set(path, theirs);
  set({ conflicts });
}

async function synchronise(): Promise<void> {
  const { scene, files } = (await call<{ scene: string; files: Record<string, string | null> }>('read', {
    more: Object.keys(get().scene.files ?? {}),
  }))!;
  if (!scenePath) {
    const opened = parseScene(files[(scenePath = scene)] ?? null);
    const others = Object.entries(files).filter(([path, text]) => path !== scene && text !== null);
    for (const [path, text] of Object.entries(files)) base.set(path, text);
    return openProject(
      scene,
      { ...opened, files: { ...(Object.fromEntries(others) as Record<string, string>), ...opened.files } },
      'disk',
    );
  }
  const embedded = parseScene(base.get(scenePath)).files ?? {};
  const conflicts: Record<string, string | null> = {};
  // The scene goes last, so that it never names a file that is not yet there.
  for (const [path, theirs] of Object.entries(files).reverse()) {
    if (get().id !== 'disk' || Object.hasOwn(embedded, path)) continue;
    const [ours, agreed] = [mine(path), base.get(path) ?? null];
    if (ours === theirs) base.set(path, theirs);
    else if (ours === agreed) takeTheirs(path, theirs);
    else if (theirs !== agreed) conflicts[path] = theirs;
    else if (await call('write', { path, text: ours, base: agreed })) base.set(path, ours);
  }
  set({ conflicts });
}

const isSaved = (): boolean =>
  [scenePath, ...Object.keys(get().scene.files ?? {})].every(
    (path) =>
      Object.hasOwn(parseScene(base.get(scenePath)).files ?? {}, path) || mine(path) === (base.get(path) ?? null),
  );

export async function startDisk(): Promise<void> {
  useEditor.subscribe((state, old) => state.id === old.id && state.scene !== old.scene && set({ unsaved: 'Saving…' }));
  for (;;) {
    try {
      await synchronise();
      set({ unsaved: isSaved() ? '' : 'Saving…' });
    } catch (error) {
      if (!base.size) scenePath = '';
      set({ unsaved: `Not saved: ${explain(error)}` });
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
