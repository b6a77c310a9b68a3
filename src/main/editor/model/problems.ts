// One list of all that is wrong: with the scene, in the texts as they are typed, and in what has been played.
import type { Actor } from '../../index.ts';
import { type CodeText, codeTexts } from '../document/code-texts.ts';
import { mapLine } from '../document/line-map.ts';
import type { ActorId } from '../document/project.ts';
import { useChecks } from './checks.ts';
import { boundId } from './live-actors.ts';
import { currentIncidents, type Incident } from './play-log.ts';
import { locate } from './running.ts';
import { get } from './store.ts';

const MOST_NAMES = 3;

export interface Problem {
  readonly kind: 'fault' | 'warning';
  readonly message: string;
  /** Absent for what is not in a script. */
  readonly text?: CodeText;
  readonly line?: number;
  /** A file that is not a script. */
  readonly file?: string;
  /** The actors that it happened to, if it was found by playing. */
  readonly incident?: Incident;
  /** The actor to select for it. */
  readonly actor?: ActorId;
  /** Its line has been edited since, so it may be mended. */
  readonly isEdited?: boolean;
}

export function listNames(names: readonly string[], most = MOST_NAMES): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

export const namesOf = (actors: Iterable<Actor | undefined>): string =>
  listNames([...actors].flatMap((actor) => actor?.name ?? []));

function fromPlay(incident: Incident): Problem[] {
  const { kind, message, spot, actors } = incident;
  const [actor] = actors.keys();
  const found = locate({ ...spot, actor });
  const isEdited = found && found.fate !== 'kept';
  // Once play has ended, nothing is left that runs the old line.
  if (get().mode === 'editing' && (isEdited || (!found && spot.source !== undefined))) return [];
  const place = found ? { text: found.text, line: found.line } : { file: spot.file, line: spot.line };
  return [{ kind, message, ...place, incident, actor: boundId(actor), isEdited }];
}

/** The actor that a message about the scene names by its index. */
function actorIn(message: string): ActorId | undefined {
  return get().ids[Number(/\bactors\[(\d+)\]/.exec(message)?.[1])];
}

/** Faults come first. */
export function listProblems(): Problem[] {
  const state = get();
  const { all } = codeTexts(state);
  const problems = currentIncidents().flatMap(fromPlay);
  const add = (problem: Problem): void => {
    const isTwin = ({ text, line, message, kind, isEdited }: Problem): boolean =>
      text === problem.text && line === problem.line && !isEdited && (message === problem.message || kind === 'fault');
    if (!problem.text || !problems.some(isTwin)) problems.push(problem);
  };
  for (const [key, { source, error, warnings }] of useChecks.getState().checked) {
    const text = all.get(key);
    for (const found of !text ? [] : error ? [error] : warnings) {
      const { line } = mapLine(source, text!.source, found.line);
      add({ kind: error ? 'fault' : 'warning', message: found.message, text, line });
    }
  }
  for (const file of state.missing) {
    const index = state.scene.actors?.findIndex(({ script }) => [script].flat().includes(file)) ?? -1;
    add({ kind: 'fault', message: 'the scene names this file, and it is missing', file, actor: state.ids[index] });
  }
  if (state.problem) {
    const [, file, line, rest] = /^(.+?):(\d+): ([^]*)$/.exec(state.problem) ?? [];
    const text = all.get(file);
    const place = text ? { message: rest, text, line: Number(line) } : { actor: actorIn(state.problem) };
    add({ kind: 'fault', message: state.problem, ...place });
  }
  return problems.sort((a, b) => a.kind.localeCompare(b.kind));
}
