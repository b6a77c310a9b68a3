import type { Actor } from './actor.ts';

/** A named group of actors that sense and collide only among themselves. */
export interface Space {
  readonly actors: readonly Actor[];
  /** Pauses its actors, and any that join it before `resume`. */
  pause(): void;
  resume(): void;
  /** Removes its actors. */
  clear(): void;
}

export function spaceOf(name: string, everyone: () => readonly Actor[], paused: Set<string>): Space {
  const members = (): Actor[] => everyone().filter((actor) => actor.space === name);
  return {
    get actors() {
      return members();
    },
    pause() {
      paused.add(name);
      for (const actor of members()) actor.pause();
    },
    resume() {
      paused.delete(name);
      for (const actor of members()) actor.resume();
    },
    clear() {
      for (const actor of members()) actor.remove();
    },
  };
}
