// What the script pane marks in a text: its error, its breakpoints and the line that runs.
import type { CodeText } from '../document/code-texts.ts';
import { busySpot, spotOfActor } from './activity.ts';
import { runningLine } from './breakpoints.ts';
import { useChecks } from './checks.ts';
import { currentIncidents } from './play-log.ts';
import { session } from './play.ts';
import { namesOf } from './problems.ts';
import { labelOf, locate, spotOf, type Version } from './running.ts';
import { boundId } from './live-actors.ts';
import { liveActor } from './session.ts';
import { get, type Spot } from './store.ts';

/** After one of these, a line of the setup script may run late enough to stop. */
const WAITS = /\b(wait\w*|function)\b|=>/;

export interface Complaint {
  /** The line to mark, or 0. */
  readonly line: number;
  readonly words: string;
}

/** The selected actor's fault in this text, or else another actor's. A fault whose line has been edited is left out. */
export function faultIn({ key }: CodeText): Complaint | undefined {
  const { selected } = get();
  const complaints = currentIncidents().flatMap(({ kind, message, spot, actors }) => {
    if (kind !== 'fault') return [];
    const own = [...actors.keys()].find((actor) => selected !== undefined && boundId(actor) === selected);
    const [actor] = own ? [own] : actors.keys();
    const [here, from] = [{ ...spot, actor }, actors.get(actor)].map((each) => each && locate(each));
    const found = here?.text.key === key ? here : from;
    if (found?.text.key !== key || found.fate !== 'kept' || (here && here.fate !== 'kept')) return [];
    const where = found === here ? '' : `in ${labelOf({ ...spot, actor })}: `;
    const who = own && found.text.owners.length ? '' : ` (${namesOf(actors.keys())})`;
    return [{ line: found.line, words: `Line ${found.line}: ${where}${message}${who}`, isOwn: !!own }];
  });
  return complaints.find(({ isOwn }) => isOwn) ?? complaints[0];
}

/** The text's breakpoints, each with why it cannot stop. */
export function breakpointsIn(text: CodeText, version: Version | undefined): { line: number; hindrance?: string }[] {
  const checked = useChecks.getState().checked.get(text.key);
  const stops = checked?.source === text.source ? checked.stops : undefined;
  const isSetup = [get().scene.setup].flat().includes(text.file);
  return (get().breakpoints[text.key] ?? []).map((line) => {
    if (stops && !stops.includes(line)) return { line, hindrance: `Line ${line} has no statement to stop at.` };
    if (isSetup && !WAITS.test(text.source.split('\n', line).join()))
      return { line, hindrance: 'The setup script runs up to its first wait before the debugger starts.' };
    if (!session.timeline) return { line };
    if (!version) return { line, hindrance: `Nothing on the stage runs ${text.file}.` };
    return runningLine(text, version, line) ? { line } : { line, hindrance: `Line ${line} is not running yet.` };
  });
}

/** The chosen frame of a stop, or else the selected actor's line, if that is in this text. */
export function runningSpot({ key }: CodeText): { spot: Spot; isStop: boolean } | undefined {
  const { stop, frame, stage } = get();
  const actor = liveActor();
  const isLive = actor?.state === 'running' || actor?.state === 'paused';
  const isAboutSelected = stop && (stop.actor === actor || !actor || !boundId(stop.actor));
  const spot = isAboutSelected
    ? spotOf(stage!, stop.actor, stop.stack[frame])
    : isLive && (busySpot(actor) ?? spotOfActor(actor));
  return spot && locate(spot)?.text.key === key ? { spot, isStop: !!isAboutSelected } : undefined;
}
