// Texts that gave way to another change. They stay in the browser, beside their project, until the user discards them.
import { newId } from '../document/project.ts';

const PREFIX = 'stagecue-editor:set-aside:';
const VERSION = 1;

export interface SetAside {
  /** Its key in storage. */
  readonly key: string;
  readonly title: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly text: string;
}

/** Throws if storage refuses. */
export function setAside(owner: string, title: string, text: string): void {
  const entry = { version: VERSION, title, time: Date.now(), text };
  localStorage.setItem(`${PREFIX}${owner}:${newId()}`, JSON.stringify(entry));
}

/** The latest first. */
export function listSetAside(owner: string): SetAside[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`${PREFIX}${owner}:`))
      .map((key) => ({ ...(JSON.parse(localStorage.getItem(key)!) as SetAside & { version: number }), key }))
      .filter(({ version }) => version === VERSION)
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

export const discardSetAside = ({ key }: SetAside): void => localStorage.removeItem(key);
