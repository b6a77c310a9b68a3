import { Order, type Query } from '../../shared/protocol/messages.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Process } from './actor-record.ts';

/** Questions to a running script. They go around the queues, so they are answered without a tick. */
export class Queries {
  private readonly open = new Map<
    number,
    { process: Process; resolve(value: Value): void; reject(error: Error): void }
  >();
  private lastId = 0;

  get pending(): boolean {
    return this.open.size > 0;
  }

  ask(process: Process, kind: Query, text = ''): Promise<Value> {
    const id = ++this.lastId;
    process.order(Order.query, id, kind, text);
    return new Promise((resolve, reject) => this.open.set(id, { process, resolve, reject }));
  }

  answer(id: number, ok: boolean, value: Value): void {
    const query = this.open.get(id);
    this.open.delete(id);
    if (ok) query?.resolve(value);
    else query?.reject(new Error(value as string));
  }

  /** Rejects the questions to a process that has ended. */
  abandon(process: Process, why = 'the script was stopped before it answered'): void {
    if (this.open.size) for (const [id, query] of this.open) if (query.process === process) this.answer(id, false, why);
  }
}
