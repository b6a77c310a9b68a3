import type { Unsaved } from './keeper.ts';

const PREFIX = 'stagecue-editor:unsaved:';
const VERSION = 1;

/**
 * Edits that were not saved when their project was left, by its keeper's key. They last as long as the
 * page, and through a reload if the tab's storage has room.
 */
export class UnsavedWork {
  readonly inMemory = new Map<string, Unsaved>();

  /** Undefined forgets what was there. */
  keep(key: string, work: Unsaved | undefined): void {
    if (work) this.inMemory.set(key, work);
    else this.inMemory.delete(key);
    try {
      sessionStorage.removeItem(PREFIX + key);
      if (work) sessionStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...work }));
    } catch {
      // The browser asks before the page is left.
    }
  }

  find(key: string): Unsaved | undefined {
    try {
      const stored = JSON.parse(sessionStorage.getItem(PREFIX + key)!) as Unsaved & { version: number };
      if (stored.version === VERSION) return stored;
    } catch {
      // There is none, or storage is denied.
    }
    return this.inMemory.get(key);
  }
}
