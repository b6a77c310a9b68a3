import { Stage, type StageOptions } from '../index.ts';
import { type WorkloadName, workloads } from './workloads.ts';

export const crowdEngines = { lua: 'Lua 5.3', 'lua5.4': 'Lua 5.4', js: 'JavaScript' } as const;

export interface Crowd extends Pick<StageOptions, 'workers' | 'commandCap' | 'frameBudgetMs'> {
  readonly workload: WorkloadName;
  readonly engine: keyof typeof crowdEngines;
  readonly actors: number;
}

/** Spawning gives the page a turn after this many actors. */
const PIECE = 5000;

/**
 * Makes a stage with a crowd on it, every script at its first command. `progress` hears how many
 * have been spawned, and may throw to give up.
 */
export async function openCrowd(
  { workload, engine, actors, ...options }: Crowd,
  progress: (spawned: number) => void,
): Promise<{ stage: Stage; side: number }> {
  const { scene, side, specOf } = workloads[workload].plan(actors, engine === 'js' ? 'js' : 'lua');
  const stage = await Stage.load(scene, { ...options, lua: engine === 'lua5.4' ? '5.4' : '5.3' });
  try {
    for (let spawned = 0; spawned < actors; spawned += PIECE) {
      progress(spawned);
      stage.spawnMany(Math.min(PIECE, actors - spawned), (index) => specOf(spawned + index));
      await stage.advance(1 / 60);
    }
    progress(actors);
    return { stage, side };
  } catch (error) {
    await stage.dispose();
    throw error;
  }
}
