import { atOnceCode, commandAt } from '../../shared/at-once.ts';
import { builtIn, builtInCommands, type Command } from '../../shared/commands.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { getField, isRecord, type Value } from '../../shared/values/values.ts';
import type { Action, ActionTarget } from '../actions/action.ts';
import { hasBegun } from '../actions/actions.ts';
import { type ActorRecord, CommandEntry, type Entry, Process } from '../actors/actor-record.ts';
import { endHostCall } from '../commands/host-commands.ts';
import type { SavedParts } from './saved-parts.ts';

/** The members of an action that are saved as they are. */
const KEPT = ['state', 'end', 'due', 'result', 'sequence', 'pause'] as const;

interface SavedAction extends Pick<Action, 'ticket' | 'time' | 'args' | 'file' | 'line' | 'editsSeen'> {
  readonly name: string;
  /** It is a command that the host has defined. */
  readonly isHosts: boolean;
  /** If it was given within `instantly`: whether its script waits for it. */
  readonly atOnce: { readonly waits: boolean } | undefined;
  readonly actor: number;
  /** Without one, a built-in component began it. */
  readonly process: number | undefined;
  readonly target: number | undefined;
  readonly kept: Pick<Action, (typeof KEPT)[number]>;
  readonly memo: unknown;
}

/** As `Entry`, with an id for its process and an index for its action. */
type SavedEntry = Readonly<Record<string, unknown>> & { readonly process: number; readonly action?: number };

/** An actor's share of the actions. */
interface Involvement {
  readonly actor: number;
  readonly own: readonly number[];
  readonly guests: readonly number[];
  readonly waiting: readonly number[];
  readonly last: number | undefined;
  readonly queue: readonly SavedEntry[];
  readonly dozing: readonly number[];
}

export interface SavedActions {
  readonly actions: readonly SavedAction[];
  readonly actors: readonly Involvement[];
  readonly lastSequence: number;
  readonly movers: readonly (readonly [action: number, clearUntil: number])[];
  readonly sweeps: { readonly needs: number; readonly isTrusted: boolean };
  readonly ready: readonly number[];
  readonly capped: readonly number[];
  readonly busy: readonly number[];
  /** The components' processes that are still loading, and the actions of those that wait for them. */
  readonly loading: readonly number[];
  readonly loaded: readonly number[];
}

function isPlain(value: unknown): boolean {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).every(isPlain);
  return typeof value === 'object' ? value === null || ArrayBuffer.isView(value) : typeof value !== 'function';
}

function saveAction(action: Action): SavedAction {
  const { ticket, time, args, file, line, editsSeen, command, caller, verb } = action;
  const memo = !hasBegun(action) ? undefined : verb.save ? verb.save(action) : action.memo;
  return {
    ticket,
    time,
    args,
    file,
    line,
    editsSeen,
    name: command.name,
    isHosts: command.index >= builtInCommands.length,
    atOnce: command.atOnce ? { waits: command.waits } : undefined,
    actor: caller.record.id,
    process: caller instanceof Process ? caller.id : undefined,
    target: (action.target as ActionTarget | undefined)?.id,
    kept: Object.fromEntries(KEPT.map((key) => [key, action[key]])) as SavedAction['kept'],
    memo: isPlain(memo) ? memo : undefined,
  };
}

/** Every action that is queued or open, and every queue. */
export function saveActions({ actions, queues, components }: SavedParts, records: Iterable<ActorRecord>): SavedActions {
  const indexes = new Map<Action, number>();
  const indexOf = (action: Action): number => indexes.get(action) ?? indexes.set(action, indexes.size).size - 1;
  const open = (list: Iterable<Action> = []): number[] =>
    [...list].filter(({ state }) => state !== 'ended').map(indexOf);
  const ids = (list: Iterable<{ id: number }>): number[] => [...list].map(({ id }) => id);
  const actors = [...records].flatMap((record): Involvement[] => {
    const queue: SavedEntry[] = [];
    for (let entry = record.head; entry; entry = entry.next) {
      const { kind, time, round, process } = entry;
      const details =
        entry.kind === 'command' ? { action: indexOf(entry), targetId: entry.targetId, dueAt: entry.dueAt } : entry;
      if (!process.ended) queue.push({ ...details, kind, time, round, next: undefined, process: process.id });
    }
    const [own, guests, waiting] = [open(record.own), open(record.guests), open(record.waiting)];
    const last = record.last && !record.removed ? indexOf(record.last) : undefined;
    const dozing = ids(record.dozing);
    const isInvolved = queue.length + own.length + guests.length + dozing.length > 0 || last !== undefined;
    return isInvolved ? [{ actor: record.id, own, guests, waiting, last, queue, dozing }] : [];
  });
  const { movers, ...sweeps } = actions.travel.state;
  const { ready, capped, busy } = queues.lists;
  return {
    actors,
    lastSequence: actions.lastSequence,
    movers: movers.map(([action, clear]) => [indexOf(action), clear]),
    sweeps,
    ready: ids(ready),
    capped: ids(capped),
    busy: ids(busy),
    loading: ids(components.loading),
    loaded: open(components.ready),
    actions: [...indexes.keys()].map(saveAction),
  };
}

/** The names of the built-in commands that the actions need. */
export const commandsOf = ({ actions }: SavedActions): Command[] =>
  actions.flatMap(({ name, isHosts }) => (isHosts ? [] : (getField<Command>(builtIn, name) ?? [])));

/** Hands the host's commands to their handlers. That waits for the first tick, since a host defines them after `load`. */
function resumeHostCalls({ commands, verbs, hostCommands, actions }: SavedParts, all: readonly Action[]): void {
  const isHosts = ({ command }: Action): boolean => command.index >= builtInCommands.length;
  const pending = all.filter((action) => hasBegun(action) && action.verb.end === endHostCall);
  const named = all.filter(isHosts);
  // The stage is not idle before that tick, so whoever waits for it to be also hears of the open questions.
  if (all.every(({ state }) => state === 'ended')) return;
  hostCommands.beforeNextTick(() => {
    for (const action of named) {
      const command = commands.findLast(({ name }) => name === action.command.name)!;
      Object.assign(action, { command, verb: verbs[command.index] });
    }
    for (const action of pending.sort((a, b) => a.sequence - b.sequence)) {
      try {
        if (hasBegun(action)) hostCommands.resume(action);
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        actions.finish(action, actions.now, true, error.message);
      }
    }
  });
}

/** The processes that have something queued or open. */
export const busyProcesses = ({ actions, actors }: SavedActions): Set<number | undefined> =>
  new Set(
    [...actions.filter(({ kept }) => kept.state !== 'ended'), ...actors.flatMap(({ queue }) => queue)].map(
      ({ process }) => process,
    ),
  );

/** Puts the actions and queues back. Returns the function that lets the actions' verbs take them up. */
export function restoreActions(
  parts: SavedParts,
  saved: SavedActions,
  records: ReadonlyMap<number, ActorRecord>,
): () => void {
  const { actions, queues, components, commands, verbs } = parts;
  const { processes } = parts.lifecycle;
  const all = saved.actions.map(
    ({ name, isHosts, atOnce, ticket, time, args, file, line, editsSeen, memo, kept, ...who }) => {
      const row = isHosts ? commands.findLast((each) => each.name === name) : getField<Command>(builtIn, name);
      if (!row) throw new Mistake(`this release cannot resume the command ${name}`);
      const command = atOnce ? commandAt(commands, atOnceCode(row, atOnce.waits)) : row;
      // A built-in component takes its action back when it is told of the load.
      const caller = processes.get(who.process!) ?? { record: records.get(who.actor)!, settle() {} };
      const action = new CommandEntry(caller, ticket, time, command, args as Value[], file, line, editsSeen);
      return Object.assign(action, kept, { memo, target: records.get(who.target!), verb: verbs[command.index] });
    },
  );
  const pick = (indexes: readonly number[]): Action[] => indexes.map((index) => all[index]);
  const among = <T>(map: ReadonlyMap<number, T>, ids: readonly number[]): T[] => ids.flatMap((id) => map.get(id) ?? []);
  for (const { actor, own, guests, waiting, last, queue, dozing } of saved.actors) {
    const record = records.get(actor)!;
    for (const action of pick(own)) actions.reinstate(action);
    record.guests = guests.length ? new Set(pick(guests)) : undefined;
    record.waiting = waiting.length ? pick(waiting) : undefined;
    record.last = all[last!];
    record.dozing = among(processes, dozing);
    for (const { process, action, ...details } of queue) {
      const entry = (
        action === undefined ? { ...details, process: processes.get(process) } : Object.assign(all[action], details)
      ) as Entry;
      record.tail = record.tail ? (record.tail.next = entry) : (record.head = entry);
    }
  }
  actions.lastSequence = saved.lastSequence;
  actions.travel.state = { ...saved.sweeps, movers: saved.movers.map(([index, clear]) => [all[index], clear]) };
  queues.lists = {
    ready: among(records, saved.ready),
    capped: among(records, saved.capped),
    busy: among(processes, saved.busy),
  };
  for (const process of among(processes, saved.loading)) components.loading.add(process);
  components.ready.push(...pick(saved.loaded));
  return () => {
    for (const action of all.filter(hasBegun).sort((a, b) => a.sequence - b.sequence)) action.verb.resume?.(action);
    resumeHostCalls(parts, all);
  };
}
