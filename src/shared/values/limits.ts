/** What a script may use. Going over a limit is a fault of that actor alone. */
export interface Limits {
  /** Bytes that one actor's scripts, or one realm, may hold; and that its props, or its waiting events, may. Default 64 MB. */
  memory: number;
  /** Characters in one script or module. Default 1,000,000. */
  sourceSize: number;
  /** Characters plus items in one value that leaves or enters a script. Default 1,000,000. */
  valueSize: number;
  /** Levels of nesting in such a value. Default 64. */
  valueDepth: number;
  /** Actors on the stage at once. Default 250,000. */
  actors: number;
  /** Actors at once that an actor's own spawns have spawned, however indirectly. Default 5,000. */
  descendants: number;
  /** Tasks, timers and handlers that one actor has at once. Default 10,000. */
  tasks: number;
  /** Events waiting for one actor, and commands issued without a chance to pause. Default 100,000. */
  backlog: number;
  /** Points in the stage's drawing. Default 1,000,000. */
  drawing: number;
  /** Bytes in the journal of one script or realm, on a resumable stage. Past it, a load starts it from the top. Default 4 MB. */
  journal: number;
  /** Commands, other than `print`, in one run of a script. No limit by default. */
  commands: number;
  /** Steps of computation in one run of a script. No limit by default. */
  compute: number;
}

export const defaultLimits: Readonly<Limits> = {
  memory: 64 * 2 ** 20,
  sourceSize: 1_000_000,
  valueSize: 1_000_000,
  valueDepth: 64,
  actors: 250_000,
  descendants: 5000,
  tasks: 10_000,
  backlog: 100_000,
  drawing: 1_000_000,
  journal: 4 * 2 ** 20,
  commands: Infinity,
  compute: Infinity,
};

export function outOfMemory({ memory }: Limits): string {
  return `out of memory: a script may hold ${+(memory / 2 ** 20).toFixed(2)} MB (limits.memory)`;
}
