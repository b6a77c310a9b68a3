import type { Language } from '../../shared/actor-spec.ts';
import type { Detached } from '../../shared/protocol/journal.ts';
import { News, Order } from '../../shared/protocol/messages.ts';
import { actorOf } from '../actors/actor.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import { introduce } from '../world/world.ts';
import type { PendingOrder } from './pending-orders.ts';
import type { SavedParts } from './saved-parts.ts';
import type { StoredJournal } from './stored-journal.ts';

/** What `reopen` needs of `Journals`. */
interface Shelf {
  readonly homes: Map<StoredJournal, WorkerConnection>;
  readonly departed: { list(): ActorRecord[] };
  delete(journal: StoredJournal): void;
}

export const languageOf = ({ engine }: WorkerConnection): Language => (engine.startsWith('lua') ? 'lua' : 'js');

/** Whether a process runs in the shared realm that a journal is of. */
export function isIn({ language, launch }: Process, { realm }: StoredJournal): boolean {
  return language === realm?.language && (realm.name === undefined ? !!launch.components : launch.realm === realm.name);
}

/** Raises a warning that names a script. `what` is the rest of the sentence. */
export function warnOf(
  { events, actions, world }: SavedParts,
  { record, launch, language }: Process,
  what: string,
): void {
  const components = (launch.components?.names ?? []).map((name) => world.declarations.get(name));
  const file =
    components.find((declaration) => declaration?.language === language)?.file ??
    record.sources.find((source) => source.language === language)?.name ??
    '';
  const message = `the ${launch.components ? 'components' : 'script'} of "${record.name}" ${what}`;
  events.emit('warning', { actor: actorOf(record), file, line: 1, message, time: actions.now });
}

/** The processes whose faults are still in their queues. Their workers have ended them already. */
function hasFailed(process: Process): boolean {
  for (let entry = process.record.head; entry; entry = entry.next)
    if (entry.kind === 'fault' && entry.process === process) return true;
  return false;
}

/**
 * Orders the new workers of these processes to replay the journals, and tells those that are not `known`
 * of the actors that have gone. Returns what `writeOrders` takes. A process that no journal is of has not started, or has finished.
 */
export function reopen(
  { lifecycle: { launcher }, pool, world }: SavedParts,
  shelf: Shelf,
  journals: readonly StoredJournal[],
  moving: readonly Process[],
  orders: readonly PendingOrder[],
  detached: ReadonlyMap<number, Detached>,
  known: ReadonlySet<WorkerConnection>,
): { processes: Map<number, Process>; unstarted: Process[] } {
  const processes = new Map(moving.map((process) => [process.id, process]));
  const starting = new Set(orders.filter(([name]) => name === 'start').map(([, id]) => id));
  const replayed = new Set<Process>();
  for (const journal of journals) {
    const { id, realm, packed, tail } = journal.saved;
    const members = realm ? moving.filter((process) => isIn(process, journal)) : [processes.get(id) ?? []].flat();
    const home = realm ? launcher.homeOf(realm.language, realm.name) : members[0]?.connection;
    if (!home) {
      shelf.delete(journal);
      continue;
    }
    const running = members.filter((process) => !starting.has(process.id) && !hasFailed(process));
    for (const process of running) replayed.add(process);
    const live = running.map(({ id: process, launch, applied }) => ({ id: process, sources: launch.sources, applied }));
    shelf.homes.set(journal, home);
    home.orders.write(Order.replay, { journal: id, packed, tail, live, detached: detached.get(id) ?? [] });
  }
  const slot = world.bySlot.length;
  for (const { news } of pool.connections.filter((connection) => !known.has(connection))) {
    for (const record of shelf.departed.list()) {
      introduce(news, record, slot);
      news.write(News.removed, slot, record.lastMotion!);
    }
  }
  return { processes, unstarted: moving.filter((process) => !replayed.has(process) && !hasFailed(process)) };
}
