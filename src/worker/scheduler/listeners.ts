import type { Value } from '../../shared/values/values.ts';

export type Listener = (value: Value) => void;

/** One process's handlers and `waitFor` calls, in the order in which they were made. */
export class Listeners {
  /** Those in the background are not counted, so they do not keep a script from being done. */
  size = 0;
  readonly byEvent = new Map<string, Set<Listener>>();

  /** Returns the function that removes the listener. */
  add(event: string, listener: Listener, inBackground = false): () => void {
    const listeners = this.byEvent.get(event) ?? new Set();
    this.byEvent.set(event, listeners.add(listener));
    if (!inBackground) this.size++;
    return () => {
      if (listeners.delete(listener) && !inBackground) this.size--;
    };
  }

  notify(event: string, value: Value): void {
    for (const listener of this.byEvent.get(event) ?? []) listener(value);
  }
}
