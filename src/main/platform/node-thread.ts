import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/esm/node-adapter.mjs';
import { messageOf } from '../../shared/values/mistake.ts';
import { nodeModule } from './runtime.ts';
import type { Thread } from './thread-source.ts';

/** Much of what a crowd makes lasts one tick. With room for that, V8 does not copy it. It takes the room only if so much survives. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };

export function startInNode(text: string, onError: (cause: string) => void): Thread {
  const { Worker } = nodeModule!('node:worker_threads');
  const worker = new Worker(text, { eval: true, execArgv: [], resourceLimits });
  worker.on('error', (error) => onError(messageOf(error)));
  worker.on('exit', () => onError('it exited'));
  // comlink adds a listener for each call under way.
  worker.setMaxListeners(0);
  return {
    endpoint: nodeEndpoint(worker as unknown as NodeEndpoint),
    keepAlive: (on) => (on ? worker.ref() : worker.unref()),
    terminate: async () => void (await worker.terminate()),
  };
}

export const readInNode = (file: string): Promise<string> =>
  nodeModule!('node:fs/promises').readFile(file.startsWith('file:') ? new URL(file) : file, 'utf8');
