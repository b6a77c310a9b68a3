// Changes to the selected actor. They go to the document and, during play, to the stage as well.
import { assignableFields } from '../../../shared/actor-fields.ts';
import { copyScript } from '../document/file-edits.ts';
import { nameOf, scriptsOf, type Spec } from '../document/project.ts';
import { addActor, deleteActor } from '../document/scene-edits.ts';
import { scriptsToRun } from './live-actors.ts';
import { act, liveActor, session } from './session.ts';
import { edit, editSelected, get, neighbours, notify, select, selectedIndex, set } from './store.ts';

/** The new actor gets copies of the scripts that `spec` names. */
export function add(spec: Spec): void {
  const index = get().ids.length;
  edit((project) => {
    addActor(project, spec);
    for (const at of scriptsOf(project.scene, index).keys()) copyScript(project.scene, neighbours(), index, at);
  });
  const { scene, ids } = get();
  select(ids[index]);
  set({ tool: 'select' });
  session.timeline
    ?.input(() => ({ kind: 'spawn', spec: { ...scene.actors![index], script: scriptsToRun(scene, index) } }))
    .catch(notify);
}

export function duplicateSelected(): void {
  const [{ scene }, index] = [get(), selectedIndex()];
  const spec = scene.actors?.[index];
  if (spec) add({ ...spec, name: nameOf(scene, index), x: (spec.x ?? 0) + 32 });
}

export function deleteSelected(): void {
  const index = selectedIndex();
  if (index < 0) return;
  void act(liveActor(), { kind: 'remove' });
  edit((project) => deleteActor(project, get().stage?.components ?? [], index));
  select(undefined);
}

export function setOption(key: keyof Spec, value: unknown, gesture?: string): void {
  editSelected((scene, index) => Reflect.set(scene.actors![index], key, value), gesture);
  if (!session.timeline) return;
  if (assignableFields.includes(key)) act(liveActor(), { kind: 'set', key, value }).catch(notify);
  else set({ notice: 'That change applies the next time you press Play.' });
}
