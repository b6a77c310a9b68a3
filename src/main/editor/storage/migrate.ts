// Moves the projects that release 0.1.0 keeps in localStorage into IndexedDB.
import type { Scene } from '../../index.ts';
import { type ActorId, type Project, projectOf } from '../document/project.ts';
import type { StoredProjects } from './stored-projects.ts';

const PREFIX = 'stagecue-editor:project:';

interface OldProject {
  readonly version: number;
  readonly title: string;
  readonly saved: number;
  readonly scene: Scene;
  readonly ids?: ActorId[];
}

/** What cannot be read is left where it is. */
function oldProjects(): [key: string, OldProject][] {
  const read = (key: string): [string, OldProject][] => {
    try {
      const old = JSON.parse(localStorage.getItem(key)!) as OldProject;
      return old.version === 1 && old.scene ? [[key, old]] : [];
    } catch {
      return [];
    }
  };
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap(read);
  } catch {
    return [];
  }
}

/** A project leaves localStorage only once its copy is committed. Resolves to those that could not be moved, by id. */
export async function migrate(projects: StoredProjects): Promise<Map<string, Project>> {
  const stranded = new Map<string, Project>();
  for (const [key, { title, saved, scene, ids }] of oldProjects()) {
    const id = key.slice(PREFIX.length);
    const project = { ...projectOf(title, scene), ...(ids && ids.length === scene.actors?.length && { ids }) };
    const moved = { ...project, saved, revision: `at ${saved}` };
    try {
      // A tab of the old editor that was still open may have saved since the first move. Both versions are kept.
      if (!(await projects.write(id, moved, undefined)) && (await projects.revisionOf(id)) !== moved.revision)
        await projects.write(`${id}-${saved}`, moved, undefined);
      localStorage.removeItem(key);
    } catch {
      stranded.set(id, project);
    }
  }
  return stranded;
}
