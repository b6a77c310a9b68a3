import { type Scene, Stage } from '../../index.ts';
import { explain, get, set, useEditor } from './store.ts';

let still: Stage | undefined;
let shown: Scene | undefined;

/** Loads the document without its actors' scripts. It is never ticked, so only a setup script runs. */
async function refresh(): Promise<void> {
  if (get().refreshing) return;
  set({ refreshing: true });
  while (shown !== get().scene && get().mode === 'editing') {
    const scene = (shown = get().scene);
    try {
      const stage = await Stage.load({
        ...scene,
        actors: scene.actors?.map((spec) => ({ ...spec, script: undefined })),
      });
      void still?.dispose();
      still = stage;
      set({ problem: '' });
    } catch (error) {
      set({ problem: explain(error) });
    }
    if (get().mode === 'editing') set({ stage: still });
  }
  set({ refreshing: false });
}

/** While nothing is being played, keeps `stage` a still of the document. */
export function startPreview(): void {
  useEditor.subscribe((state, old) => {
    if (state.mode !== old.mode) shown = undefined;
    if (state.opened && state.mode === 'editing' && shown !== state.scene) void refresh();
  });
}
