import { messageOf } from '../../shared/values/mistake.ts';
import type { Thread } from './thread-source.ts';

/** `remedy` is the cause that is given when the browser gives none. */
export function startInBrowser(url: string, remedy: string, onError: (cause: string) => void): Thread {
  let worker: Worker;
  try {
    worker = new Worker(url);
  } catch (error) {
    throw new Error(`${messageOf(error)} ${remedy}`, { cause: error });
  }
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onError(event.message || remedy);
  });
  return {
    endpoint: worker,
    keepAlive() {},
    async terminate() {
      worker.terminate();
      if (url.startsWith('blob:')) URL.revokeObjectURL(url);
    },
  };
}
