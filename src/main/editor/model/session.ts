// Playing the document: a timeline, its debugger, and the loop that advances them.
import { Debugger, type Input, type Recording, Timeline } from '../../debug/index.ts';
import type { Actor, Stage } from '../../index.ts';
import { textNamed } from '../document/code-texts.ts';
import type { Project } from '../document/project.ts';
import { hasBreakpoints, startBreakpoints, syncBreakpoints } from './breakpoints.ts';
import { startChecks } from './checks.ts';
import { followDocument, followOn, noteInput, stopFollowing } from './follow-document.ts';
import { actorAt } from './live-actors.ts';
import { clearLog, forgetIncidents, logLines, logReports } from './play-log.ts';
import { isLookingBack, session } from './play.ts';
import { sharedVersion, showSpot, spotOf } from './running.ts';
import { explain, finishTyping, get, notify, selectedIndex, set, useEditor } from './store.ts';
import { stageLimits } from './workspace.ts';

export { session };

const PULSE_MS = 100;
const FREQUENT_INPUTS = ['keyDown', 'keyUp', 'pointer', 'parameter'];

/** Components' outputs that have fired, with the count of pulses at that time. */
export const fired = new Map<string, number>();
/** Files that changed on disk while an earlier moment was being looked at. */
const awaitingReload = new Set<string>();

export const pulse = (): void => set(({ pulse: count }) => ({ pulse: count + 1, log: logLines() }));

/** Chooses a frame of the stopped script's stack, and shows its line. */
export function showFrame(frame: number): void {
  const { stop, stage } = get();
  set({ frame });
  showSpot(spotOf(stage!, stop!.actor, stop!.stack[frame]));
}

function adopt(stage: Stage, played: Project): void {
  const debug = (session.debug = new Debugger(stage));
  debug.onChange = (stop) => {
    if (stop && session.mutes) return debug.resume();
    set(stop ? { stop, frame: 0, panel: 'Debugger' } : { stop });
    if (stop) showFrame(0);
    pulse();
  };
  followOn(stage, played);
  logReports(stage);
  stage.on('output', ({ actor, component, output }) =>
    fired.set(JSON.stringify([actor.name, component, output]), get().pulse),
  );
  // For trying the host API from the browser's console.
  Object.assign(globalThis, { stage });
  session.revision++;
  set({ stage, stop: undefined });
  syncBreakpoints();
}

function onInput(input: Input, result: unknown): void {
  noteInput(input, result);
  if (FREQUENT_INPUTS.includes(input.kind)) return;
  session.revision++;
  if (input.kind === 'run' || input.kind === 'reload')
    forgetIncidents((actor, { spot }) => spotOf(get().stage!, actor, spot).source !== spot.source);
}

function reloadAwaiting(timeline: Timeline): void {
  for (const file of awaitingReload) {
    const text = textNamed(get(), undefined, file);
    if (text && sharedVersion(text)) timeline.input({ kind: 'reload', file, source: text.source }).then(pulse, notify);
  }
  awaitingReload.clear();
}

/** Gives the stage being played the files that changed on disk. After a rewind they wait, so as to cut no recording short. */
export function reloadChanged(files: readonly string[]): void {
  const { timeline } = session;
  if (!timeline) return;
  for (const file of files) awaitingReload.add(file);
  // A file that they import may be new too.
  void followDocument().then(() => session.timeline === timeline && !isLookingBack() && reloadAwaiting(timeline));
}

async function playOn(timeline: Timeline, ticks: number): Promise<void> {
  if (isLookingBack() && timeline.position <= (session.prompted?.time ?? -1)) session.prompted = undefined;
  await followDocument(true);
  reloadAwaiting(timeline);
  // What is done during a stop waits for the end of the ticks under way, so with breakpoints they go one at a time.
  const stride = hasBreakpoints() ? 1 : ticks;
  const mayGoOn = (): boolean => session.timeline === timeline && !session.holds && get().mode === 'playing';
  for (let done = 0; done < ticks && mayGoOn(); done += stride) await timeline.advance(stride / 60);
}

function loop(timeline: Timeline): void {
  let [last, lastPulse, owed, busy] = [performance.now(), 0, 0, false];
  requestAnimationFrame(function frame(now) {
    if (session.timeline !== timeline) return;
    requestAnimationFrame(frame);
    const { mode, speed, seeking, stop } = get();
    const runs = mode === 'playing' && seeking === undefined && !stop && !session.holds;
    owed = runs ? Math.min(owed + (Math.max(0, now - last) * 60 * speed) / 1000, 6 * speed + 1) : 0;
    last = now;
    if (now - lastPulse > PULSE_MS && (runs || busy) && !stop) [lastPulse] = [now, pulse()];
    if (busy || owed < 1) return;
    const ticks = Math.floor(owed);
    [owed, busy] = [owed - ticks, true];
    playOn(timeline, ticks)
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
  const played = get();
  try {
    const timeline = await Timeline.open(recording ?? played.scene, {
      stage: { debug: true, limits: stageLimits() },
      onStage: (stage) => session.opening === opening && adopt(stage, played),
      onInput: (input, result) => session.opening === opening && onInput(input, result),
    });
    if (session.opening !== opening) return timeline.dispose();
    session.timeline = timeline;
    set({ mode: recording ? 'paused' : 'playing', stage: timeline.stage, problem: '' });
    syncBreakpoints();
    loop(timeline);
    if (recording) await seek(timeline.duration);
  } catch (error) {
    set({ problem: explain(error) });
  }
}

/** Whether things go on by themselves, so that the transport offers Pause. */
export function isMoving(): boolean {
  const { mode, stop } = get();
  return mode === 'playing' && (!stop || !!session.debug?.tracing);
}

export function playOrPause(): void {
  const { mode, stop } = get();
  if (mode === 'editing') return void begin();
  const pauses = isMoving();
  if (pauses) session.debug?.hold();
  else if (stop) session.debug?.resume();
  set({ mode: pauses ? 'paused' : 'playing' });
  pulse();
}

export function end(): void {
  void session.timeline?.dispose();
  session.timeline = session.debug = session.opening = session.prompted = undefined;
  stopFollowing();
  awaitingReload.clear();
  fired.clear();
  set({ mode: 'editing', stop: undefined, seeking: undefined, log: logLines() });
}

let lastSeek = 0;

export async function seek(seconds: number): Promise<void> {
  const own = ++lastSeek;
  set({ mode: 'paused', seeking: 0, stop: undefined });
  syncBreakpoints();
  // A step that is still armed would stop the replay.
  session.debug?.hold();
  if (!session.debug?.stopped) session.debug?.resume();
  await session.timeline
    ?.seek(seconds, (seeking) => own === lastSeek && session.timeline && set({ seeking }))
    .catch(notify);
  if (own !== lastSeek) return;
  set({ seeking: undefined });
  syncBreakpoints();
  pulse();
}

/** Does something to the stage between two ticks. A script that is stopped first finishes its tick, and stops nowhere. */
export async function betweenTicks(work: () => Promise<unknown>): Promise<void> {
  const { debug, timeline } = session;
  session.holds++;
  session.mutes++;
  syncBreakpoints();
  debug?.resume();
  await timeline?.input(() => undefined);
  session.mutes--;
  syncBreakpoints();
  try {
    await work();
  } finally {
    session.holds--;
    syncBreakpoints();
    pulse();
  }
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

export function startSession(): void {
  startBreakpoints();
  startChecks();
  useEditor.subscribe((state, old) => {
    if (state.opened !== old.opened) {
      clearLog();
      set({ log: [] });
    } else if (state.scene !== old.scene && session.timeline) void followDocument().then(pulse);
  });
}
