import type { EngineName, LoadedScript } from '../../shared/protocol/worker-api.ts';
import { startInBrowser } from './browser-thread.ts';
import { isInNode } from './runtime.ts';
import type { Thread } from './thread-source.ts';

/**
 * Each worker is one self-contained text in a chunk of its own. That form passes through any
 * bundler and works across origins, and a page fetches only the engines that it uses.
 */
const workerTexts: Record<EngineName, () => Promise<{ default: string }>> = {
  lua53: () => import('virtual:worker/lua53'),
  lua54: () => import('virtual:worker/lua54'),
  js: () => import('virtual:worker/js'),
  'js-native': () => import('virtual:worker/js-native'),
};

const loadNode = (): Promise<typeof import('./node-thread.ts')> => import('./node-thread.ts');
const fileIn = (folder: string, name: string): string => `${folder.replace(/\/$/, '')}/${name}.js`;
const urlOf = (text: string): string => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));

/** The scripts that a worker loads only when it needs them: to strip types, and to keep journals. */
const scriptTexts = {
  typescript: (): Promise<{ default: string }> => import('virtual:worker/typescript'),
  journal: (): Promise<{ default: string }> => import('virtual:worker/journal'),
};

/** It comes from where the worker did. */
export async function findScript(name: keyof typeof scriptTexts, folder: string | undefined): Promise<LoadedScript> {
  if (folder === undefined) {
    const { default: text } = await scriptTexts[name]();
    if (isInNode()) return { text };
    // On a page from the disk, a worker may not read the page's blobs.
    return {
      url:
        location.protocol === 'file:' ? `data:text/javascript;charset=utf-8,${encodeURIComponent(text)}` : urlOf(text),
    };
  }
  // A worker resolves this against its own address.
  return isInNode() ? { text: await (await loadNode()).readInNode(fileIn(folder, name)) } : { url: `${name}.js` };
}

/** `folder`, if given, is where copies of the package's `dist/workers` files are served. */
export async function startThread(
  engine: EngineName,
  folder: string | undefined,
  onError: (cause: string) => void,
): Promise<Thread> {
  const node = isInNode() && (await loadNode());
  if (!node && typeof Worker === 'undefined')
    throw new Error('this runtime has no workers; Node must be 20.16 or later');
  if (folder === undefined) {
    const { default: text } = await workerTexts[engine]();
    if (node) return node.startInNode(text, onError);
    const remedy =
      'the browser refused it, most likely by a Content-Security-Policy. Allow "worker-src blob:", or serve the files of stagecue/dist/workers and give their folder as workerUrl';
    return startInBrowser(urlOf(text), remedy, onError);
  }
  const file = fileIn(folder, engine);
  if (node) return node.startInNode(await node.readInNode(file), onError);
  return (await import('./served-thread.ts')).startServed(file, onError);
}
