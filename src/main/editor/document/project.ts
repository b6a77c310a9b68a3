import { type Script, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { getField } from '../../../shared/values/values.ts';
import type { Scene, Stage } from '../../index.ts';

export type Spec = NonNullable<Scene['actors']>[number];
export type Wire = NonNullable<Scene['wires']>[number];
export type Declaration = Stage['components'][number];

/** Stays with an actor whatever its name and place in the list. It is never written into a scene. */
export type ActorId = string;

/** The editor's document. It is replaced, never changed. */
export interface Project {
  readonly title: string;
  /** It holds every file in `files`. */
  readonly scene: Scene;
  /** One for each of the scene's actors, in the same order. */
  readonly ids: readonly ActorId[];
}

export const emptyScene: Scene = {
  version: 1,
  level: { map: Array<string>(10).fill('.'.repeat(16)), tileSize: 32 },
  actors: [],
};

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Two tabs that open the same scene give its actors the same ids. */
export function projectOf(title: string, scene: Scene): Project {
  return { title, scene, ids: (scene.actors ?? []).map((_, index) => String(index)) };
}

export const nameOf = (scene: Scene, index: number): string => scene.actors?.[index]?.name ?? `actor${index + 1}`;

export interface ActorScript {
  readonly name: string;
  readonly language: Script['language'];
  /** Undefined for a file that the project lacks. */
  readonly source: string | undefined;
  /** Whether `name` is a file's path. Otherwise the script is written in place. */
  readonly isFile: boolean;
}

export function scriptsOf(scene: Scene, index: number): ActorScript[] {
  return [scene.actors?.[index]?.script ?? []].flat().map((script, i) => {
    if (typeof script !== 'string') {
      const name = script.name ?? `${nameOf(scene, index)}${i ? `-${i + 1}` : ''}.${script.language}`;
      return { ...script, name, isFile: false };
    }
    const name = resolvePath('', script);
    return { name, language: scriptLanguageOf(name) ?? 'lua', source: getField(scene.files, name), isFile: true };
  });
}

/** The indexes of the actors that run a file. */
export function actorsRunning(scene: Scene, path: string): number[] {
  const runs = (index: number): boolean => scriptsOf(scene, index).some(({ name, isFile }) => isFile && name === path);
  return [...(scene.actors ?? []).keys()].filter(runs);
}
