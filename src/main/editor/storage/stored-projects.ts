import type { Scene } from '../../index.ts';
import type { ActorId } from '../document/project.ts';

const PREFIX = 'stagecue-editor:project:';
const VERSION = 1;

/** Release 0.1.0 writes this version too, without `ids` and `lineage`. */
export interface StoredProject {
  readonly title: string;
  /** When, in milliseconds since 1970. */
  readonly saved: number;
  readonly scene: Scene;
  readonly ids?: readonly ActorId[];
  /** The names of this revision and of those before it, the latest first. */
  readonly lineage?: readonly string[];
}

/** The projects in a browser's storage. Reading and writing throw if it is denied or full. */
export class StoredProjects {
  /** Each edit reads its project again, and nearly always finds what it wrote itself. */
  #written: { text: string; project: StoredProject } | undefined;

  /** Merely to name `localStorage` throws where it is denied. */
  constructor(private readonly storage: () => Storage) {}

  read(id: string): StoredProject | undefined {
    const text = this.storage().getItem(PREFIX + id);
    if (text === this.#written?.text) return this.#written.project;
    const stored = JSON.parse(text ?? 'null') as (StoredProject & { version: number }) | null;
    if (stored && stored.version !== VERSION) throw new Error('a newer stagecue has saved this project');
    return stored ?? undefined;
  }

  write(id: string, project: StoredProject): void {
    const text = JSON.stringify({ version: VERSION, ...project });
    this.storage().setItem(PREFIX + id, text);
    this.#written = { text, project };
  }

  remove(id: string): void {
    if (this.find(id)) this.storage().removeItem(PREFIX + id);
  }

  /** As `read`, but one that cannot be read is undefined. */
  find(id: string): StoredProject | undefined {
    try {
      return this.read(id);
    } catch {
      return undefined;
    }
  }

  ids(): string[] {
    try {
      return Object.keys(this.storage()).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    } catch {
      return [];
    }
  }
}
