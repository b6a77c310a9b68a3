// What the stage has reported. The console keeps only the latest lines. Faults and warnings are kept apart from it, by
// actor and place, until that actor starts again or the scene does.
import type { Place } from '../../../shared/values/mistake.ts';
import { placeOfWarning } from '../../../shared/warnings.ts';
import type { Actor, Stage } from '../../index.ts';
import { spotOf } from './running.ts';
import type { LogLine, Spot } from './store.ts';

const MOST_LINES = 300;
const LONGEST_LINE = 2000;
/** A crowd can fail in any number of ways. */
const MOST_INCIDENTS = 500;

/** One message at one line of one version of a file. */
export interface Incident {
  readonly kind: 'fault' | 'warning';
  readonly message: string;
  readonly spot: Spot;
  /** Everyone that it has happened to. For a fault in a module, each has the line of its script that led there. */
  readonly actors: Map<Actor | undefined, Spot | undefined>;
}

/** The kinds of warning that only running can show. The others come from the text, which is checked as it is typed. */
const FOUND_BY_RUNNING = [undefined, 'wall', 'busy', 'wraps'];

let lines: LogLine[] = [];
let lastLine = 0;
let incidents: Incident[] = [];

export const logLines = (): LogLine[] => [...lines];
export const currentIncidents = (): Incident[] => incidents.filter(({ actors }) => actors.size);

const isSameSpot = (a: Spot | undefined, b: Spot | undefined): boolean =>
  a?.line === b?.line && a?.file === b?.file && a?.source === b?.source;

function addLine(kind: LogLine['kind'], actor: Actor | undefined, given: string, spot?: Spot): void {
  const [who, text] = [actor?.name ?? '', given.slice(0, LONGEST_LINE)];
  const last = lines.at(-1);
  if (last?.kind === kind && last.who === who && last.text === text && isSameSpot(last.spot, spot))
    lines[lines.length - 1] = { ...last, count: last.count + 1 };
  else if (lines.push({ id: ++lastLine, kind, who, text, spot, count: 1 }) > MOST_LINES) {
    const oldestPrint = lines.findIndex((line) => line.kind === 'print');
    lines.splice(oldestPrint >= 0 && oldestPrint < MOST_LINES / 2 ? oldestPrint : 0, 1);
  }
}

function addIncident(kind: Incident['kind'], message: string, spot: Spot, from?: Spot): void {
  const twin = incidents.find((each) => each.kind === kind && each.message === message && isSameSpot(each.spot, spot));
  if (twin) twin.actors.set(spot.actor, from);
  else if ((incidents = currentIncidents()).length < MOST_INCIDENTS)
    incidents.push({ kind, message, spot, actors: new Map([[spot.actor, from]]) });
}

export function clearLog(): void {
  [lines, incidents] = [[], []];
}

/** What an actor's old scripts did says nothing about its new ones. */
export function forgetIncidents(isOver: (actor: Actor, incident: Incident) => boolean): void {
  for (const incident of incidents)
    for (const actor of incident.actors.keys()) if (actor && isOver(actor, incident)) incident.actors.delete(actor);
}

/** Starts afresh with this stage's reports. */
export function logReports(stage: Stage): void {
  clearLog();
  let place: Place = { file: '', line: 0 };
  stage.on('command', (command) => (place = command));
  stage.on('print', ({ actor, text }) => addLine('print', actor, text, spotOf(stage, actor, place)));
  stage.on('fault', (fault) => {
    const { actor, message, from } = fault;
    addLine('fault', actor, message, spotOf(stage, actor, fault));
    addIncident('fault', message, spotOf(stage, actor, fault), from && spotOf(stage, actor, from));
  });
  stage.on('state', ({ actor, state }) => {
    if (state !== 'running' && state !== 'idle') return;
    for (const { kind, actors } of incidents) if (kind === 'fault') actors.delete(actor);
  });
  const warned = new Map<string, Spot>();
  stage.on('warning', (warning) => {
    const { actor, message, kind } = warning;
    const spot = spotOf(stage, actor, warning);
    if (isSameSpot(warned.get(placeOfWarning(warning)), spot)) return;
    warned.set(placeOfWarning(warning), spot);
    addLine('warning', actor, message, spot);
    if (FOUND_BY_RUNNING.includes(kind)) addIncident('warning', message, spot);
  });
  stage.on('restart', ({ actor }) => addLine('fault', actor, 'starts again, on a new worker'));
}
