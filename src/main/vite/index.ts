import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { languageOf } from '../../shared/actor-spec.ts';

/** As much of Vite's plugin interface as is used, so that the package's types do not need Vite. */
interface Plugin {
  name: string;
  enforce: 'pre';
  configResolved(config: { root: string }): void;
  resolveId(id: string): string | undefined;
  load(id: string): Promise<string | undefined>;
  handleHotUpdate(update: {
    file: string;
    read(): string | Promise<string>;
    server: { ws: { send(event: string, data: unknown): void } };
  }): Promise<void>;
}

const HOT = 'virtual:stagecue/hot';

/** A stage knows a file by a path relative to its scene, so each ending of the full path is offered, longest first. */
const HOT_CLIENT = `export function hotReload(stage, onError = (error) => console.error(error)) {
  const reload = async ({ path, source }) => {
    for (let parts = path.split('/'); parts.length; parts.shift()) {
      try {
        return await stage.reload(parts.join('/'), source);
      } catch (error) {
        if (!(error instanceof TypeError)) return onError(error);
      }
    }
  };
  import.meta.hot?.on('stagecue:change', reload);
  return () => import.meta.hot?.off('stagecue:change', reload);
}`;

/**
 * Lets a page import `./guard.lua?script` as a Script, and call `hotReload(stage)` from
 * `virtual:stagecue/hot` to have saved files reloaded in place.
 */
export function stagecue(): Plugin {
  let root = '';
  const nameOf = (file: string): string => relative(root, file).replaceAll('\\', '/');
  return {
    name: 'stagecue',
    enforce: 'pre',
    configResolved: (config) => void (root = config.root),
    resolveId: (id) => (id === HOT ? `\0${HOT}` : undefined),
    async load(id) {
      if (id === `\0${HOT}`) return HOT_CLIENT;
      const [file, query] = id.split('?');
      const language = languageOf(file);
      if (!language || !new URLSearchParams(query).has('script')) return undefined;
      const script = JSON.stringify({ language, source: await readFile(file, 'utf8'), name: nameOf(file) });
      // The one object is kept up to date, so that actors spawned later get the new text too.
      return `const script = Object.assign(import.meta.hot?.data.script ?? {}, ${script});
if (import.meta.hot) { import.meta.hot.data.script = script; import.meta.hot.accept(); }
export default script;`;
    },
    async handleHotUpdate(update) {
      const { file, server } = update;
      if (languageOf(file) || file.endsWith('.json'))
        server.ws.send('stagecue:change', { path: nameOf(file), source: await update.read() });
    },
  };
}
