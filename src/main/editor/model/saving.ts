// Has the open project saved by its keeper, and shows how that is going.
import { changeBetween } from '../document/change.ts';
import { keysOf } from '../document/equality.ts';
import { namedFiles } from '../document/named-files.ts';
import { fileOf } from '../document/parts.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import type { Keeper } from '../storage/keeper.ts';
import { UnsavedWork } from '../storage/unsaved-work.ts';
import { reloadChanged } from './session.ts';
import { finishTyping, get, set, show } from './store.ts';

const POLL_MS = 700;
/** A folder is written once the user has rested this long, or at the next poll. */
const REST_MS = 150;

export const unsavedWork = new UnsavedWork();
/** Tells the other tabs that a project in the browser has been written. */
export const otherTabs = new BroadcastChannel('stagecue-editor');
let leaving: Promise<unknown> = Promise.resolve();
let resting: ReturnType<typeof setTimeout> | undefined;

function report(keeper: Keeper): void {
  if (get().keeper !== keeper) return;
  const { key, merger, troubles, isSaved } = keeper;
  const { scene, title } = merger.copy.project;
  const present = new Set([title, ...keysOf(scene.files)]);
  const missing = keeper instanceof FolderKeeper ? namedFiles(scene).filter((path) => !present.has(path)) : [];
  if (isSaved) unsavedWork.keep(key, undefined);
  const status = { isSaved, troubles, conflicts: merger.conflicts, missing };
  const differs = ([field, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(get()[field as keyof typeof status]);
  if (Object.entries(status).some(differs)) set(status);
}

/** Resolves once the open project has been merged with what is stored, and saved if it can be. */
export async function sync(): Promise<void> {
  const { keeper } = get();
  if (!keeper) return;
  await keeper.sync();
  report(keeper);
}

/** Takes what is being typed, and keeps whatever cannot be saved at once. Returns whether all is saved. */
function secure(): boolean {
  finishTyping();
  const { keeper } = get();
  if (keeper) unsavedWork.keep(keeper.key, keeper.isSaved ? undefined : keeper.snapshot());
  return !unsavedWork.inMemory.size && !get().typing;
}

/** Leaves the open project. None of its edits is lost. */
export function release(): void {
  secure();
  const { keeper } = get();
  if (!keeper) return;
  keeper.merger.copy.onChange = () => {};
  set({ keeper: undefined });
  const finish = async (): Promise<void> => {
    await keeper.sync();
    unsavedWork.keep(keeper.key, keeper.isSaved ? undefined : keeper.snapshot());
  };
  leaving = Promise.all([leaving, finish()]);
}

/** Resolves once the projects that have been left are saved, as far as they can be. */
export const afterLeaving = (): Promise<unknown> => leaving;

/** Shows a keeper's project, and has it saved from now on. */
export function keep(keeper: Keeper): void {
  const { copy } = keeper.merger;
  const isFolder = keeper instanceof FolderKeeper;
  copy.onChange = (cause, before) => {
    show(copy);
    if (cause === 'outside') {
      if (isFolder) reloadChanged(changeBetween(before, copy.project).flatMap(({ part }) => fileOf(part) ?? []));
    } else if (isFolder) {
      set({ isSaved: false });
      clearTimeout(resting);
      resting = setTimeout(sync, REST_MS);
    } else {
      set({ isSaved: false });
      void sync();
    }
  };
  show(copy, { keeper, opened: get().opened + 1, selected: copy.project.ids[0] });
  report(keeper);
  if (!keeper.isSaved) void sync();
}

export function startSaving(): void {
  otherTabs.addEventListener('message', () => void sync());
  addEventListener('pageshow', () => void sync());
  addEventListener('beforeunload', (event) => secure() || event.preventDefault());
  addEventListener('pagehide', secure);
  void (async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (get().keeper instanceof FolderKeeper) await sync();
    }
  })();
}
