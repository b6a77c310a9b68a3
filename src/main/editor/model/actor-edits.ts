// Changes to the selected actor. They go to the document and, during play, to the stage as well.
import { addActor, deleteActor, nameOf, scriptsOf, type Spec } from './document.ts';
import { act, liveActor, session } from './session.ts';
import { edit, get, notify, set } from './store.ts';

/** The options that an actor can take up in mid-play. */
const LIVE = ['x', 'y', 'heading', 'speed', 'turnSpeed', 'sprite', 'label', 'color'];

export const select = (selected: number | undefined): void => set({ selected, tab: undefined, reveal: undefined });

export function add(spec: Spec): void {
  let index = 0;
  edit((scene) => (index = addActor(scene, spec)));
  select(index);
  set({ tool: 'select' });
  const { scene } = get();
  session.timeline
    ?.input({ kind: 'spawn', spec: { ...scene.actors![index], script: scriptsOf(scene, index) } })
    .catch(notify);
}

export function duplicateSelected(): void {
  const { scene, selected = -1 } = get();
  const spec = scene.actors?.[selected];
  if (spec) add({ ...spec, name: nameOf(scene, selected), x: (spec.x ?? 0) + 32 });
}

export function deleteSelected(): void {
  const { scene, stage, selected = -1 } = get();
  if (!scene.actors?.[selected]) return;
  void act(liveActor(), { kind: 'remove' });
  edit((draft) => deleteActor(draft, stage?.components ?? [], selected));
  select(undefined);
}

export function setOption(key: keyof Spec, value: unknown, gesture?: string): void {
  edit((scene) => Reflect.set(scene.actors![get().selected!], key, value), gesture);
  if (!session.timeline) return;
  if (LIVE.includes(key)) act(liveActor(), { kind: 'set', key, value }).catch(notify);
  else set({ notice: 'That change applies the next time you press Play.' });
}
