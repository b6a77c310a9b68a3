import { startInBrowser } from './browser-thread.ts';
import type { Thread } from './thread-source.ts';

/** Starts a worker from one of the files that the page serves under `workerUrl`. */
export function startServed(file: string, onError: (cause: string) => void): Thread {
  const remedy = `Copy the files of stagecue/dist/workers to the workerUrl folder, on the page's own origin, and allow it in any Content-Security-Policy's worker-src`;
  return startInBrowser(file, remedy, (cause) => {
    if (cause !== remedy) return onError(cause);
    // The browser gives no reason, so the file is asked for again to find one.
    void fetch(file)
      .then(
        ({ ok, status }) => (ok ? 'was refused' : `gave ${status}`),
        () => 'could not be fetched',
      )
      .then((outcome) => onError(`${file} ${outcome}. ${remedy}`));
  });
}
