// The editor's shortcuts, and where one edit ends and the next begins.
import { redo, undo } from './history.ts';
import { get } from './store.ts';
import { arrange } from './workspace.ts';

/** Text that is not in the document yet, or never will be, has the browser's own undo. A script has its editor's. */
function hasOwnUndo(target: Element): boolean {
  if (target.matches('[data-edits-document]')) return !!get().typing;
  return (
    !!target.closest('.cm-editor, dialog, textarea') ||
    (target instanceof HTMLInputElement && /^(text|search|number)$/.test(target.type))
  );
}

function onKeyDown(event: KeyboardEvent): void {
  // On a layout that is not Latin, a shortcut goes by the key's place.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code?.replace('Key', '').toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (key === 'f' && event.shiftKey) {
    event.preventDefault();
    arrange({ list: 'Search' });
    document.getElementById('search-files')?.focus();
  }
  if ((key !== 'z' && key !== 'y') || hasOwnUndo(event.target as Element)) return;
  event.preventDefault();
  (key === 'y' || event.shiftKey ? redo : undo)();
}

export function startKeys(): void {
  const endGesture = (): void => get().keeper?.merger.copy.endGesture();
  addEventListener('keydown', onKeyDown);
  addEventListener('pointerdown', endGesture, true);
  addEventListener('focusout', endGesture);
  addEventListener('keyup', ({ key }) => /^(Enter|Arrow|Page|Home|End)/.test(key) && endGesture());
}
