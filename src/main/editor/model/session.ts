// Playing the document: a timeline, its debugger, and the loop that advances them.
import { languageOf } from '../../../shared/actor-spec.ts';
import { getField } from '../../../shared/values/values.ts';
import { placeOfWarning } from '../../../shared/warnings.ts';
import { Debugger, type Input, type Recording, Timeline } from '../../debug/index.ts';
import type { Actor, Scene, Stage } from '../../index.ts';
import { scriptsOf } from '../document/project.ts';
import { actorAt, idOf, scriptsToRun } from './live-actors.ts';
import { explain, finishTyping, get, type LogLine, notify, selectedIndex, set } from './store.ts';
import { stageLimits } from './workspace.ts';

const MOST_LINES = 300;
const PULSE_MS = 100;

/** Components' outputs that have fired, with the count of pulses at that time. */
export const fired = new Map<string, number>();
export const session: { timeline?: Timeline; played?: Scene; debug?: Debugger; opening?: object } = {};
/** Files that changed on disk while an earlier moment was being looked at. */
const awaitingReload = new Set<string>();
let lines: LogLine[] = [];
let lastLine = 0;

export function addLine(line: Omit<LogLine, 'id' | 'count'>): void {
  const isFault = line.kind === 'fault';
  const isTwin = (other: LogLine): boolean => other.kind === line.kind && other.text === line.text;
  const twin = isFault ? lines.findLastIndex(isTwin) : line.kind === 'print' ? lines.length - 1 : -1;
  if (lines[twin] && isTwin(lines[twin]) && (isFault || lines[twin].who === line.who))
    lines[twin] = { ...lines[twin], count: lines[twin].count + 1 };
  else if (lines.push({ ...line, text: line.text.slice(0, 2000), id: ++lastLine, count: 1 }) > MOST_LINES)
    lines.shift();
}

export const pulse = (): void => set(({ pulse: count }) => ({ pulse: count + 1, log: [...lines] }));

/** Selects the actor, and shows a line of one of its files. */
export function jumpTo(actor: Actor | undefined, file: string, line: number): void {
  const { stage, selected } = get();
  const id = (actor && stage && idOf(stage, get(), actor)) ?? selected;
  if (id !== selected) finishTyping();
  set({ selected: id, tab: file, reveal: { line } });
}

export function syncBreakpoints(): void {
  const { breakpoints, seeking } = get();
  for (const [file, marks] of Object.entries(breakpoints))
    session.debug?.setBreakpoints(file, seeking === undefined ? marks : []);
}

function adopt(stage: Stage): void {
  const debug = (session.debug = new Debugger(stage));
  debug.onChange = (stop) => {
    set(stop ? { stop, panel: 'Debugger' } : { stop });
    if (stop) jumpTo(stop.actor, stop.stack[0].file, stop.stack[0].line);
    pulse();
  };
  syncBreakpoints();
  lines = [];
  let place: { file?: string; line?: number } = {};
  stage.on('command', ({ file, line }) => (place = { file, line }));
  stage.on('print', ({ actor, text }) => addLine({ who: actor.name, text, kind: 'print', ...place }));
  stage.on('fault', ({ actor, file, line, message }) =>
    addLine({ who: actor.name, text: message, kind: 'fault', file, line }),
  );
  const warned = new Set<string>();
  stage.on('warning', (warning) => {
    const { actor, file, line, message } = warning;
    if (warned.has(placeOfWarning(warning))) return;
    warned.add(placeOfWarning(warning));
    addLine({ who: actor?.name ?? '', text: message, kind: 'warning', file, line });
  });
  stage.on('restart', ({ actor }) =>
    addLine({ who: actor.name, text: 'starts again, on a new worker', kind: 'fault' }),
  );
  stage.on('output', ({ actor, component, output }) =>
    fired.set(JSON.stringify([actor.name, component, output]), get().pulse),
  );
  // For trying the host API from the browser's console.
  Object.assign(globalThis, { stage });
  set({ stage, stop: undefined });
}

function reloadAwaiting(timeline: Timeline): void {
  for (const file of awaitingReload) {
    const source = getField(get().scene.files, file);
    if (source !== undefined) timeline.input({ kind: 'reload', file, source }).catch(notify);
  }
  awaitingReload.clear();
}

/** Gives the stage being played the files that changed on disk. After a rewind they wait, so as to cut no recording short. */
export function reloadChanged(files: readonly string[]): void {
  const { timeline, played } = session;
  if (!timeline) return;
  for (const file of files) {
    const isCode = languageOf(file) || played?.components?.includes(file);
    if (isCode && getField(played?.files, file) !== undefined) awaitingReload.add(file);
  }
  if (timeline.position === timeline.duration && get().seeking === undefined) reloadAwaiting(timeline);
}

function loop(timeline: Timeline): void {
  let [last, lastPulse, owed, busy] = [performance.now(), 0, 0, false];
  requestAnimationFrame(function frame(now) {
    if (session.timeline !== timeline) return;
    requestAnimationFrame(frame);
    const { mode, speed, seeking, stop } = get();
    const runs = mode === 'playing' && seeking === undefined && !stop;
    owed = runs ? Math.min(owed + (Math.max(0, now - last) * 60 * speed) / 1000, 6 * speed + 1) : 0;
    last = now;
    if (now - lastPulse > PULSE_MS && (runs || busy)) [lastPulse] = [now, pulse()];
    if (busy || owed < 1) return;
    const ticks = Math.floor(owed);
    [owed, busy] = [owed - ticks, true];
    reloadAwaiting(timeline);
    timeline
      .advance(ticks / 60)
      .catch(notify)
      .finally(() => {
        busy = false;
        if (get().mode === 'paused') pulse();
      });
  });
}

/** Plays the document from its start, or opens a recording of it, paused at its end. */
export async function begin(recording?: Recording): Promise<void> {
  const opening = (session.opening = {});
  finishTyping();
  const { scene } = get();
  try {
    const timeline = await Timeline.open(recording ?? scene, {
      stage: { debug: true, limits: stageLimits() },
      onStage: (stage) => session.opening === opening && adopt(stage),
    });
    if (session.opening !== opening) return timeline.dispose();
    Object.assign(session, { timeline, played: scene });
    set({ mode: recording ? 'paused' : 'playing', stage: timeline.stage, problem: '' });
    loop(timeline);
    if (recording) await seek(timeline.duration);
  } catch (error) {
    set({ problem: explain(error) });
  }
}

export function playOrPause(): void {
  const { mode, stop } = get();
  if (mode === 'editing') return void begin();
  if (stop) session.debug?.resume();
  set({ mode: mode === 'playing' && !stop ? 'paused' : 'playing' });
  pulse();
}

export function end(): void {
  void session.timeline?.dispose();
  session.timeline = session.played = session.debug = session.opening = undefined;
  awaitingReload.clear();
  fired.clear();
  set({ mode: 'editing', stop: undefined, seeking: undefined });
}

let lastSeek = 0;

export async function seek(seconds: number): Promise<void> {
  const own = ++lastSeek;
  set({ mode: 'paused', seeking: 0, stop: undefined });
  syncBreakpoints();
  // A step that is still armed would stop the replay.
  if (!session.debug?.stopped) session.debug?.resume();
  await session.timeline
    ?.seek(seconds, (seeking) => own === lastSeek && session.timeline && set({ seeking }))
    .catch(notify);
  if (own !== lastSeek) return;
  set({ seeking: undefined });
  syncBreakpoints();
  pulse();
}

type WithoutActor<T> = T extends { actor: number } ? Omit<T, 'actor'> : never;

/** Does something to an actor of the stage being played, and records it. */
export async function act(actor: Actor | undefined, input: WithoutActor<Input>): Promise<unknown> {
  const at = ({ actors }: Stage): Input | undefined =>
    actor && actors.includes(actor) ? ({ ...input, actor: actors.indexOf(actor) } as Input) : undefined;
  try {
    return await session.timeline?.input(at);
  } finally {
    pulse();
  }
}

export const liveActor = (): Actor | undefined => actorAt(session.timeline?.stage, get().scene, selectedIndex());

/** Gives the stage being played a file's new text: the selected actor's own script, or else a module or component. */
export async function applyFile(file: string): Promise<void> {
  const [{ scene }, index] = [get(), selectedIndex()];
  if (!session.timeline) return begin();
  if (!scriptsOf(scene, index).some(({ name }) => name === file))
    return void (await session.timeline.input({ kind: 'reload', file, source: scene.files?.[file] ?? '' }));
  if (!liveActor()) throw new Error('This actor is not on the stage being played. Press Stop, then Play.');
  await act(liveActor(), { kind: 'run', script: scriptsToRun(scene, index) });
}
