import type { EngineName } from '../../shared/protocol/worker-api.ts';

/** What comlink talks through. Its own type would put comlink among the imports of the package's typings. */
export interface Endpoint {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
}

/** A running worker, in a browser or in Node. */
export interface Thread {
  readonly endpoint: Endpoint;
  /** In Node, whether it keeps the process alive. */
  keepAlive(on: boolean): void;
  /** `isAtRest` says that it is sound and has no call under way, so that it could serve another stage. */
  terminate(isAtRest?: boolean): Promise<void>;
}

export interface ThreadSource {
  start(engine: EngineName, folder: string | undefined, onError: (cause: string) => void): Promise<Thread>;
}
