// Tells the user what else an edit concerns. A report lasts until the next change to the document.
import { type Mention, replaceMentions } from '../document/mentions.ts';
import { undo } from './history.ts';
import { edit, finishTyping, get, set, useEditor } from './store.ts';
import { arrange, useWorkspace } from './workspace.ts';
import { actorsRunning } from '../document/project.ts';

/** Opens a file at a line. If an actor runs it, that actor is selected. */
export function showPlace({ file, line, actor = -1 }: { file: string; line?: number; actor?: number }): void {
  finishTyping();
  const { scene, ids, selected } = get();
  const owners = (actor < 0 ? actorsRunning(scene, file) : [actor]).map((index) => ids[index]);
  set({
    selected: !owners.length || owners.includes(selected!) ? selected : owners[0],
    tab: file,
    reveal: line ? { line } : undefined,
  });
}

export function reportRemoval(what: string, facts: readonly string[], mentions: readonly Mention[]): void {
  if (!facts.length && !mentions.length) return;
  const text = `${what} was removed. These referred to it${mentions.length ? ', and the lines of text still do' : ''}:`;
  arrange({ report: { text, facts, mentions, offer: { label: 'Put it back', act: undo } } });
}

export function offerRenaming(old: string, name: string, mentions: readonly Mention[]): void {
  if (!mentions.length || old === name) return;
  // Whichever quotes it stands in, it stays one string.
  const spelling = name.replace(/["'`\\]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);
  const act = (chosen: readonly Mention[]): void => edit(({ scene }) => replaceMentions(scene, chosen, () => spelling));
  const offer = { label: `Change to "${name}"`, chooses: true, act };
  arrange({ report: { text: `Scripts still say "${old}":`, mentions, offer } });
}

export function startReports(): void {
  useEditor.subscribe((state, old) => {
    if (state.scene !== old.scene && useWorkspace.getState().report) arrange({ report: undefined });
  });
}
