import { languageOf } from '../../shared/actor-spec.ts';
import { resolvePath } from '../../shared/paths.ts';
import { actorOf } from '../actors/actor.ts';
import type { SavedParts } from './saved-parts.ts';

const baseOf = (path: string): string => path.replace(/^.*\//, '');

/**
 * Does what a patch means beyond the scripts that were running: one that had failed gets another try if its code
 * has changed, as at a reload. `saved` is the save's own files, and `modules` is what the host gave.
 */
export function followPatch(
  { lifecycle, events, actions: { now: time } }: SavedParts,
  saved: ReadonlyMap<string, string>,
  modules: Readonly<Record<string, string>> = {},
): void {
  const given = new Map(Object.entries(modules).map(([path, text]) => [resolvePath('', path), text]));
  const changed = [...given.keys()].filter((file) => languageOf(file) && given.get(file) !== saved.get(file));
  const added = changed.filter((file) => !saved.has(file));
  for (const file of added) {
    const meant = [...saved.keys()].find((path) => !given.has(path) && baseOf(path) === baseOf(file));
    if (!meant) continue;
    const message = `the save has no "${file}", so this patches nothing (did you mean "${meant}"?)`;
    events.emit('warning', { actor: undefined, file, line: 1, message, time });
  }
  for (const record of [...lifecycle.records.values()].filter(({ state }) => state.progress === 'failed')) {
    const own = [...record.sources.map(({ name }) => name), ...record.uses.map(({ file }) => file)];
    const texts = [...record.sources.map(({ text }) => text), ...own.map((file) => saved.get(file) ?? '')];
    // A module that was missing is known only by its name in the text that asked for it.
    const isNamed = (file: string): boolean => texts.some((text) => text.includes(baseOf(file).replace(/\.\w+$/, '')));
    const cause = changed.find((file) => own.includes(file)) ?? added.find(isNamed);
    if (!cause) continue;
    const message = `the script of "${record.name}" had failed, and starts from the top in this load: ${cause} has changed`;
    events.emit('warning', { actor: actorOf(record), file: own[0], line: 1, message, time });
    lifecycle.restartWith(record, record.scripts, time);
  }
}
