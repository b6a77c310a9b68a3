import type { Endpoint } from 'comlink';
import type { EngineName } from '../../shared/protocol/worker-api.ts';
import { startThread } from '../platform/thread.ts';
import type { Thread, ThreadSource } from '../platform/thread-source.ts';

/** A thread is ended after this many stages, with whatever they have left behind in it. */
const MOST_USES = 200;

interface Kept {
  readonly engine: EngineName;
  readonly thread: Thread;
  uses: number;
  onError: (cause: string) => void;
}

/**
 * Passes threads from one stage to the next, since starting and warming one costs far more than a short
 * run. A stage that takes one loads a new VM in it. Only a thread that is at rest and has not failed is kept.
 */
export class SpareThreads implements ThreadSource {
  private readonly spare = new Set<Kept>();
  private closed = false;

  async start(engine: EngineName, folder: string | undefined, onError: (cause: string) => void): Promise<Thread> {
    let kept = [...this.spare].find((each) => each.engine === engine);
    if (kept) this.spare.delete(kept);
    else {
      const thread = await startThread(engine, folder, (cause) => (kept?.onError ?? onError)(cause));
      kept = { engine, thread, uses: 0, onError };
    }
    kept.onError = onError;
    return this.lend(kept);
  }

  async dispose(): Promise<void> {
    this.closed = true;
    const threads = [...this.spare].map(({ thread }) => thread);
    this.spare.clear();
    for (const thread of threads) thread.keepAlive(true);
    await Promise.all(threads.map((thread) => thread.terminate()));
  }

  private lend(kept: Kept): Thread {
    const { thread } = kept;
    const listeners = new Set<Parameters<Endpoint['addEventListener']>[1]>();
    let isReturned = false;
    return {
      endpoint: {
        postMessage: (message, transfer) => isReturned || thread.endpoint.postMessage(message, transfer),
        addEventListener: (type, listener) => (
          listeners.add(listener),
          thread.endpoint.addEventListener(type, listener)
        ),
        removeEventListener: (type, listener) => (
          listeners.delete(listener),
          thread.endpoint.removeEventListener(type, listener)
        ),
      },
      keepAlive: (on) => isReturned || thread.keepAlive(on),
      terminate: async (isAtRest) => {
        if (isReturned) return;
        isReturned = true;
        if (!isAtRest || this.closed || ++kept.uses >= MOST_USES) return thread.terminate();
        for (const listener of listeners) thread.endpoint.removeEventListener('message', listener);
        thread.keepAlive(false);
        kept.onError = () => this.spare.delete(kept);
        this.spare.add(kept);
      },
    };
  }
}
