import { BatchReader, type Message } from '../../shared/protocol/batch.ts';
import { Order } from '../../shared/protocol/messages.ts';
import type { Process } from '../actors/actor-record.ts';
import type { WorkerConnection } from '../workers/connection.ts';

type Name = keyof typeof Order;

/** An order to a process, by name. */
export type PendingOrder = readonly [name: Name, process: number, ...fields: unknown[]];

const NOT_TO_A_PROCESS: readonly Name[] = ['module', 'forgetSource', 'forgetRealm', 'replay', 'dropJournal'];

/**
 * The orders for these processes to which their worker has not replied. They may go on to other
 * workers, so a broadcast becomes an event for each.
 */
export function pendingOrders(connection: WorkerConnection, processes: readonly Process[]): PendingOrder[] {
  const ids = new Set(processes.map(({ id }) => id).sort((a, b) => a - b));
  const orders: PendingOrder[] = [];
  const handlers = (Object.keys(Order) as Name[]).map((name) => (...fields: unknown[]) => {
    if (name === 'broadcast') for (const id of ids) orders.push(['event', id, ...fields]);
    else if (!NOT_TO_A_PROCESS.includes(name) && ids.has(fields[0] as number))
      orders.push([name, fields[0] as number, ...fields.slice(1)]);
  });
  for (const batch of [connection.unanswered, connection.orders.peek()])
    if (batch) for (const reader = new BatchReader(batch); !reader.done;) reader.read(handlers);
  return orders;
}

/** Gives the orders again. `unstarted` are the processes that their workers do not know yet. */
export function writeOrders(
  { processes, unstarted }: { processes: ReadonlyMap<number, Process>; unstarted: readonly Process[] },
  orders: readonly PendingOrder[],
): void {
  for (const process of unstarted) if (!process.ended) process.announce();
  for (const [name, id, ...fields] of orders) {
    const process = processes.get(id);
    if (process && !process.ended) process.order(Order[name] as Message<[number, ...unknown[]]>, ...fields);
  }
}
