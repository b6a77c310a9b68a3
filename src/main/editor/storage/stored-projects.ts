// A project is one record, beside one for each of its large files, so that a key typed in a script does
// not write its pictures again. Each read and each write is a single transaction.
import { createStore, get, getMany, keys, promisifyRequest } from 'idb-keyval';
import { getField, setField } from '../../../shared/values/values.ts';
import { newId, type Project } from '../document/project.ts';

const VERSION = 2;
const LARGE_FILE = 16_384;
const PROJECT = 'project:';

export interface StoredProject extends Project {
  /** When, in milliseconds since 1970. */
  readonly saved: number;
  /** It is new with each write. */
  readonly revision: string;
}

/** Where a keeper finds its project. Both methods reject if storage is denied or full. */
export interface ProjectStore {
  read(id: string): Promise<StoredProject | undefined>;
  /** Writes nothing, and resolves to false, unless what is stored is still the revision `over`. */
  write(id: string, project: StoredProject, over: string | undefined): Promise<boolean>;
}

export interface Listed {
  readonly id: string;
  readonly title: string;
  readonly saved: number;
}

interface ProjectRecord extends StoredProject {
  readonly version: number;
  /** The keys of the large files, by path. In `scene` those files are empty. */
  readonly large: Readonly<Record<string, string>>;
}

const recordIn = (store: IDBObjectStore, id: string): Promise<ProjectRecord | undefined> =>
  promisifyRequest(store.get(PROJECT + id) as IDBRequest<ProjectRecord | undefined>);

/** The projects in a browser's IndexedDB. */
export class StoredProjects implements ProjectStore {
  readonly #use = createStore('stagecue-editor', 'projects');
  /** The large files that were last read or written, by their keys. What a key holds never changes. */
  #texts = new Map<string, string>();

  /** `onWrite` hears of each write once it has been committed. */
  constructor(private readonly onWrite: () => void) {}

  async read(id: string): Promise<StoredProject | undefined> {
    return this.#use('readonly', async (store) => {
      const record = await recordIn(store, id);
      if (!record) return undefined;
      const { version, large, scene, ...rest } = record;
      if (version !== VERSION) throw new Error('a newer stagecue has saved this project');
      const [files, texts] = [{ ...scene.files }, new Map<string, string>()];
      for (const [path, key] of Object.entries(large)) {
        texts.set(key, this.#texts.get(key) ?? (await promisifyRequest(store.get(key) as IDBRequest<string>)));
        setField(files, path, texts.get(key));
      }
      this.#texts = texts;
      return { ...rest, scene: scene.files ? { ...scene, files } : scene };
    });
  }

  async write(id: string, project: StoredProject, over: string | undefined): Promise<boolean> {
    const { scene } = project;
    return this.#use('readwrite', async (store) => {
      const old = await recordIn(store, id);
      if (old?.revision !== over) return false;
      const [files, large, texts] = [{ ...scene.files }, {} as Record<string, string>, new Map<string, string>()];
      try {
        for (const [path, text] of Object.entries(files).filter(([, each]) => each.length > LARGE_FILE)) {
          const oldKey = getField(old?.large, path);
          const key = oldKey && this.#texts.get(oldKey) === text ? oldKey : `file:${id}:${newId()}`;
          if (key !== oldKey) store.put(text, key);
          texts.set(key, text);
          setField(large, path, key);
          setField(files, path, '');
        }
        for (const key of Object.values(old?.large ?? {})) if (!texts.has(key)) store.delete(key);
        store.put(
          { ...project, scene: scene.files ? { ...scene, files } : scene, large, version: VERSION },
          PROJECT + id,
        );
      } catch (error) {
        store.transaction.abort();
        throw error;
      }
      await promisifyRequest(store.transaction);
      this.#texts = texts;
      this.onWrite();
      return true;
    });
  }

  async remove(id: string): Promise<void> {
    await this.#use('readwrite', async (store) => {
      for (const key of [PROJECT + id, ...Object.values((await recordIn(store, id))?.large ?? {})]) store.delete(key);
      return promisifyRequest(store.transaction);
    });
  }

  async revisionOf(id: string): Promise<string | undefined> {
    return (await get<ProjectRecord>(PROJECT + id, this.#use))?.revision;
  }

  async list(): Promise<Listed[]> {
    const own = (await keys<string>(this.#use)).filter((key) => key.startsWith(PROJECT));
    const records = await getMany<ProjectRecord | undefined>(own, this.#use);
    return records.flatMap((record, i) =>
      record ? { id: own[i].slice(PROJECT.length), title: record.title, saved: record.saved } : [],
    );
  }
}
