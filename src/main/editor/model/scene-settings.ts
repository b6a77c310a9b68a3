// Changes to the scene's own settings, and to the limit that only its user may raise.
import { parameterSpecOf, withValue } from '../../../shared/model-spec.ts';
import type { Scene } from '../../index.ts';
import { writePreferences } from '../storage/preferences.ts';
import { session } from './session.ts';
import { edit, get, notify, set } from './store.ts';
import { arrange } from './workspace.ts';

/** Undefined removes the setting. */
export function setSetting(key: keyof Scene, value: unknown, gesture?: string): void {
  edit(
    ({ scene }) => (value === undefined ? Reflect.deleteProperty(scene, key) : Reflect.set(scene, key, value)),
    gesture,
  );
}

export function setDescendants(descendants: number | undefined): void {
  writePreferences({ descendants });
  arrange({ descendants });
  if (get().mode !== 'editing') set({ notice: 'That limit applies the next time you press Play.' });
}

/** During play a slider is an input, which the recording keeps. Otherwise it sets the value that the scene starts with. */
export function slideParameter(name: string, value: number): void {
  if (session.timeline) return void session.timeline.input({ kind: 'parameter', name, value }).catch(notify);
  const { parameters = {} } = get().scene;
  const old = parameters[name];
  const next = typeof old === 'number' ? value : withValue(parameterSpecOf(old), value);
  setSetting('parameters', { ...parameters, [name]: next }, `parameter ${name}`);
}
