import { builtIn } from '../../shared/commands.ts';
import { Mistake, nowhere } from '../../shared/values/mistake.ts';
import { Report } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Callback } from '../engines/engine.ts';
import { type Listener, Listeners } from '../scheduler/listeners.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import type { Process } from '../scheduler/process.ts';
import { rootTask, Task, Wait } from '../engines/wait.ts';

/** Timers belong to no task of the script's, so cancelling the task that set one leaves it running. */
function startTimer(process: Process, seconds: number, onEnd: () => void): Wait {
  const wait = new Wait(process.emit(builtIn.$timer, process.actor, [seconds], nowhere), rootTask);
  wait.onResult = onEnd;
  return process.addWait(wait);
}

function listen(process: Process, event: string, listener: Listener, inBackground = false): () => void {
  const { audience } = process.surroundings;
  audience.set(event, (audience.get(event) ?? new Set<Process>()).add(process));
  return (process.listeners ??= new Listeners()).add(event, listener, inBackground);
}

/** Gives the script an id by which to set off `control`, once. */
export function offer(process: Process, control: (decisive: boolean) => void): number {
  const id = process.localId();
  (process.controls ??= new Map()).set(id, control);
  return id;
}

function setOff(process: Process, _: MirroredActor, id: number, decisive = true): undefined {
  const control = process.controls?.get(id);
  process.controls?.delete(id);
  control?.(decisive);
}

/** Starts `fn` once as `task`. It gets `id`, by which it reports its end through `$finish`. */
export function startOnce(process: Process, task: Task, fn: Callback, id: number): void {
  const { realm } = process;
  const release = (): void => realm.release(fn);
  process.later(task, () => (process.surroundings.gate.callBack(fn, [id]), release()), release);
}

/** Forgets what a task that has ended was to do if it were cancelled. */
export function endTask(process: Process, ended: Task): void {
  const { tidyUps } = ended;
  if (!tidyUps || ended.cancelled) return;
  for (const wait of tidyUps.keys()) process.drop(wait);
}

function onCancel(process: Process, _: MirroredActor, fn: Callback): number {
  const { task: own, realm } = process;
  // Nothing can cancel a script's top level, or a handler.
  if (own === rootTask) return (realm.release(fn), process.localId());
  process.reserve();
  const tidyUps = (own.tidyUps ??= new Map<Wait, () => void>());
  const wait = process.wait();
  const id = offer(process, () => process.drop(wait));
  tidyUps.set(wait, () => (process.surroundings.gate.callBack(fn, []), realm.release(fn)));
  wait.onCancel = () => {
    process.controls!.delete(id);
    if (own.cancelled && !process.ended) {
      for (const tidyUp of [...tidyUps.values()].reverse()) process.later(rootTask, tidyUp);
      tidyUps.clear();
    } else if (tidyUps.delete(wait)) realm.release(fn);
  };
  if (own.cancelled) process.drop(wait);
  return id;
}

function task(process: Process, _: MirroredActor, fn: Callback): number {
  process.reserve();
  const own = new Task();
  const id = offer(process, (cancelled) => {
    if (!cancelled) return endTask(process, own);
    own.cancel();
    process.dropCancelled();
  });
  startOnce(process, own, fn, id);
  return id;
}

/** Waits until every function has finished, or one has finished decisively. Returns that one's index. */
function group(process: Process, fns: Callback[], atOnce?: true): Value | Wait {
  if (!fns.length) return undefined;
  const unfinished = new Map<number, Task>();
  const wait = new Wait(process.localId(), process.task);
  const forget = (): void => unfinished.forEach((__, id) => process.controls!.delete(id));
  fns.forEach((fn, index) => {
    process.reserve();
    const child = new Task(process.task, atOnce);
    const id = offer(process, (decisive) => {
      unfinished.delete(id);
      endTask(process, child);
      if (unfinished.size && !decisive) return;
      for (const loser of unfinished.values()) loser.cancel();
      if (unfinished.size) process.dropCancelled();
      forget();
      process.wake(wait, index);
    });
    unfinished.set(id, child);
    startOnce(process, child, fn, id);
  });
  wait.onCancel = forget;
  return process.addWait(wait);
}

function repeat(process: Process, seconds: number, fn: Callback, again: boolean): number {
  process.reserve();
  let timer: Wait;
  const fire = (): void => {
    if (again) timer = startTimer(process, seconds, fire);
    else process.controls!.delete(id);
    process.task = rootTask;
    process.surroundings.gate.callBack(fn, []);
    if (!again) process.realm.release(fn);
  };
  const id = offer(process, () => {
    process.drop(timer);
    process.realm.release(fn);
  });
  timer = startTimer(process, seconds, fire);
  return id;
}

/** Runs `fn` for each value that `subscribe` passes on. */
function handle(process: Process, fn: Callback, subscribe: (listener: Listener) => () => void): number {
  process.reserve();
  let active = true;
  const stop = subscribe((value) => {
    process.later(rootTask, () => active && process.surroundings.gate.callBack(fn, [value]));
  });
  return offer(process, () => {
    active = false;
    stop();
    process.realm.release(fn);
  });
}

function waitFor(process: Process, _: MirroredActor, event: string, timeout?: number): Value | Wait {
  if (process.runReport && event === 'finished') return process.runReport;
  process.reserve();
  const wait = process.wait();
  const since = process.time;
  const cleanUp = (wait.onCancel = (): void => {
    stop();
    if (timer) process.drop(timer);
  });
  const end = (value: Value): void => {
    process.time = Math.max(process.time, since);
    cleanUp();
    process.wake(wait, value);
  };
  const stop = listen(process, event, (value) => end(value ?? true));
  const timer = timeout === undefined ? undefined : startTimer(process, timeout, () => end(undefined));
  return wait;
}

/**
 * The `task` rows of the command table. The results of `all` and `race`, and the errors of their
 * functions, stay inside the VM: each language's prelude wraps the functions and collects them.
 */
export const tasks = {
  task,
  all: (process: Process, _: MirroredActor, ...fns: Callback[]): Value | Wait => group(process, fns),
  instantly: (process: Process, _: MirroredActor, fn: Callback): Value | Wait => group(process, [fn], true),
  race(process: Process, _: MirroredActor, ...fns: Callback[]): Value | Wait {
    if (!fns.length) throw new Mistake('race: needs at least one function');
    return group(process, fns);
  },
  after: (process: Process, _: MirroredActor, seconds: number, fn: Callback): number =>
    repeat(process, seconds, fn, false),
  every: (process: Process, _: MirroredActor, seconds: number, fn: Callback): number =>
    repeat(process, seconds, fn, true),
  on: (process: Process, _: MirroredActor, event: string, fn: Callback): number =>
    handle(process, fn, (listener) => listen(process, event, listener)),
  /** `on`, for a handler that does not keep its script from being done. */
  $watch: (process: Process, _: MirroredActor, event: string, fn: Callback): number =>
    handle(process, fn, (listener) => listen(process, event, listener, true)),
  $onSignal: (process: Process, _: MirroredActor, name: string, fn: Callback): number =>
    handle(process, fn, (listener) => (process.signals ??= new Listeners()).add(name, listener)),
  waitFor,
  onCancel,
  $reply(process: Process, _: MirroredActor, id: number, ok: boolean, value: Value): undefined {
    if (id) process.surroundings.reports.write(Report.reply, process.id, id, ok, value);
    else process.surroundings.answer = [ok, value];
  },
  $cancel: setOff,
  $finish: setOff,
};
