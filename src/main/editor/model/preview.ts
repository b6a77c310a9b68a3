import { languageOf } from '../../../shared/actor-spec.ts';
import { type Scene, Stage } from '../../index.ts';
import { keysOf } from '../document/equality.ts';
import { kindsIn } from '../document/file-kinds.ts';
import { explain, get, set, useEditor } from './store.ts';
import { stageLimits, useWorkspace } from './workspace.ts';

let still: Stage | undefined;
let shown: Scene | undefined;

/** The document without its actors' scripts, and then less and less of it, for when it does not load. */
function* versionsOf(scene: Scene): Generator<Scene> {
  const { level, components, sprites, files } = scene;
  const whole = scene.actors?.map((spec) => ({ ...spec, script: undefined }));
  yield { ...scene, actors: whole };
  const actors = whole?.map((spec) => ({ ...spec, components: undefined, props: undefined, saved: undefined }));
  const parts = { level, sprites, components, actors };
  yield { version: 1, files, ...parts };
  for (const part of Object.keys(parts)) yield { version: 1, files, ...parts, [part]: undefined };
  yield { version: 1, files, actors };
  yield { version: 1 };
}

/** It is never ticked, so only a setup script runs. `problem` says why it is not the whole document. */
async function loadStill(scene: Scene): Promise<{ stage?: Stage; problem: string }> {
  let problem = '';
  for (const version of versionsOf(scene)) {
    try {
      return { stage: await Stage.load(version, { limits: stageLimits() }), problem };
    } catch (error) {
      problem ||= explain(error);
    }
  }
  return { problem };
}

/** Typing in an actor's script changes nothing that a still shows. */
function looksTheSame(before: Scene | undefined, now: Scene): boolean {
  if (!before || now.setup) return before === now;
  const differs = <T extends object>(a: T | undefined, b: T | undefined): string[] =>
    keysOf(a, b).filter((key) => a?.[key as keyof T] !== b?.[key as keyof T]);
  if (differs(before, now).some((key) => key !== 'files')) return false;
  const kindOf = kindsIn(now);
  return (
    differs(before.files, now.files).every((path) => languageOf(path) && kindOf(path) === 'Scripts') && !get().problem
  );
}

async function refresh(): Promise<void> {
  if (get().refreshing) return;
  set({ refreshing: true });
  while (shown !== get().scene && get().mode === 'editing') {
    const { scene, opened } = get();
    shown = scene;
    const { stage, problem } = await loadStill(scene);
    void still?.dispose();
    still = stage;
    if (get().opened === opened && get().mode === 'editing') set({ stage, problem });
  }
  set({ refreshing: false });
}

/** While nothing is being played, keeps `stage` a still of the document. */
export function startPreview(): void {
  useEditor.subscribe((state, old) => {
    if (state.mode !== old.mode || state.opened !== old.opened) shown = undefined;
    if (!state.opened || state.mode !== 'editing' || shown === state.scene) return;
    if (!state.refreshing && looksTheSame(shown, state.scene)) shown = state.scene;
    else void refresh();
  });
  useWorkspace.subscribe((state, old) => {
    if (state.descendants === old.descendants) return;
    shown = undefined;
    void refresh();
  });
}
