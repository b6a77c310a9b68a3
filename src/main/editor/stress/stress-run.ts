import { create } from 'zustand';
import { messageOf } from '../../../shared/values/mistake.ts';
import { SAMPLE_MS } from '../../crowd/figures.ts';
import { type Crowd, openCrowd } from '../../crowd/open-crowd.ts';
import type { Stage, Stats } from '../../index.ts';
import { CrowdView } from './crowd-view.ts';
import { SPAN } from './plot.tsx';

export interface Sample extends Stats {
  /** The main thread's milliseconds for each frame drawn. */
  readonly drawMs: number;
}

interface StressState {
  phase: 'spawning' | 'running' | 'stopped';
  spawned: number;
  samples: readonly Sample[];
  drawing: boolean;
  problem: string;
  /** The one stage that is open, and a count of the starts, by which a slow start sees that it has been replaced. */
  stage: Stage | undefined;
  starts: number;
  view: Promise<CrowdView | void> | undefined;
}

export const useStress = create<StressState>(() => ({
  phase: 'spawning',
  spawned: 0,
  samples: [],
  drawing: true,
  problem: '',
  stage: undefined,
  starts: 0,
  view: undefined,
}));
const { getState: get, setState: set } = useStress;

/** Draws and samples a stage for as long as it is the open one. */
function watch(stage: Stage, view: CrowdView | void): void {
  let [sampledAt, drawMs, frames] = [performance.now(), 0, 0];
  const frame = (): void => {
    if (get().stage !== stage) return;
    requestAnimationFrame(frame);
    const began = performance.now();
    if (get().drawing) view?.draw();
    drawMs += performance.now() - began;
    frames++;
    if (began - sampledAt < SAMPLE_MS) return;
    const sample = { ...stage.stats(), drawMs: drawMs / frames };
    if (sample.frameMs) set({ samples: [...get().samples, sample].slice(-SPAN) });
    [sampledAt, drawMs, frames] = [began, 0, 0];
  };
  requestAnimationFrame(frame);
}

export async function startCrowd(crowd: Crowd, canvas: HTMLCanvasElement): Promise<void> {
  void get().stage?.dispose();
  const starts = get().starts + 1;
  const opening = get().view ?? CrowdView.open(canvas).catch(() => {});
  set({ phase: 'spawning', spawned: 0, samples: [], problem: '', stage: undefined, starts, view: opening });
  try {
    const view = await opening;
    const { stage, side } = await openCrowd(crowd, (spawned) => {
      if (get().starts !== starts) throw new Error('replaced');
      set({ spawned });
    });
    stage.on('fault', ({ file, line, message }) => set({ problem: `${file}:${line}: ${message}` }));
    view?.show(stage, side);
    set({ phase: 'running', stage, problem: view ? '' : 'This browser has no WebGL, so the crowd runs unseen.' });
    Object.assign(globalThis, { stage });
    stage.start();
    watch(stage, view);
  } catch (error) {
    if (get().starts === starts) set({ phase: 'stopped', problem: messageOf(error) });
  }
}

export function stopCrowd(): void {
  get().stage?.stopAll();
  set({ phase: 'stopped', starts: get().starts + 1 });
}
