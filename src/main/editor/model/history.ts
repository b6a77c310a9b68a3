// Undo, redo, and the choice in a conflict. A side that gives way is set aside.
import { FolderKeeper } from '../storage/folder-keeper.ts';
import type { Conflict } from '../storage/merger.ts';
import { setAside } from '../storage/set-aside.ts';
import { sync } from './saving.ts';
import { finishTyping, get, set } from './store.ts';

/** Returns what to tell the user of it. */
function keepCopy(title: string, text: string | undefined): string {
  if (!text) return '';
  try {
    setAside(get().keeper!.key, title, text);
  } catch {
    return ' This browser would not store a copy.';
  }
  set({ setAside: get().setAside + 1 });
  return ' A copy is under “Set aside”.';
}

function step(way: 'undo' | 'redo'): void {
  finishTyping();
  const clashes = get().keeper?.merger.copy[way]() ?? [];
  if (!clashes.length) return;
  const places = clashes.map(({ file, place }) => [file, place].filter(Boolean).join(', '));
  const withheld = clashes.flatMap(({ incoming }, i) => (incoming ? `${places[i]}:\n${incoming}` : []));
  const copy = keepCopy(`What ${way} would have written`, withheld.join('\n\n'));
  set({ notice: `That step was skipped: to ${way} it would overwrite a change made elsewhere (${places[0]}).${copy}` });
}

export const undo = (): void => step('undo');
export const redo = (): void => step('redo');

export function resolveConflict({ file }: Conflict, side: 'mine' | 'theirs'): void {
  const keeper = get().keeper!;
  const loser = side === 'theirs' ? 'your' : keeper instanceof FolderKeeper ? "the disk's" : "the other tab's";
  const copy = keepCopy(`${file ?? 'The scene'}, ${loser} side`, keeper.merger.resolve(file, side));
  set({ conflicts: keeper.merger.conflicts, notice: `Undo brings back ${loser} side.${copy}` });
  void sync();
}
