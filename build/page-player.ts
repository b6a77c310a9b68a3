import type { Plugin } from 'vite';
import { bundleWorker } from './workers.ts';

const ID = 'virtual:page-player';
const WORKER = 'virtual:worker/';

/** An exported page holds only the workers that it needs, each in an element of its own. */
const workersFromPage: Plugin = {
  name: 'stagecue:workers-from-page',
  resolveId: (id) => (id.startsWith(WORKER) ? `\0${id}` : undefined),
  load(id) {
    if (!id.startsWith(`\0${WORKER}`)) return undefined;
    const name = id.slice(WORKER.length + 1);
    return `const holder = document.getElementById('stagecue-${name}');
      if (!holder) throw new Error('this page was exported without the engine "${name}"');
      export default JSON.parse(holder.textContent);`;
  },
};

/** Serves `virtual:page-player` as the text of one script that holds the whole player, with its licences. */
export function pagePlayer(): Plugin {
  return {
    name: 'stagecue:page-player',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const { code, licences } = await bundleWorker('src/main/page/start-page.ts', 'iife', [workersFromPage]);
      return `export default ${JSON.stringify(`${code}\n/*\n${licences.replaceAll('*/', '* /')}*/`)}`;
    },
  };
}
