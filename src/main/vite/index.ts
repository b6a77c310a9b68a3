import { readFile } from 'node:fs/promises';
import { languageOf, scriptLanguageOf } from '../../shared/actor-spec.ts';
import { followSaves } from './hot-client.ts';
import { type Folders, ServedFiles } from './served-files.ts';

interface Update {
  file: string;
  read(): string | Promise<string>;
  server: { ws: { send(event: string, data: unknown): void } };
}

type Middleware = (
  request: { url?: string },
  response: { statusCode: number; once(event: 'finish', listener: () => void): unknown },
  next: () => void,
) => void;

/** As much of Vite's plugin interface as is used, so that the package's types do not need Vite. */
interface Plugin {
  name: string;
  enforce: 'pre';
  configResolved(config: Folders): void;
  configureServer(server: { middlewares: { use(middleware: Middleware): unknown } }): void;
  resolveId(id: string): string | undefined;
  load(id: string): Promise<string | undefined>;
  hotUpdate<Module extends { id: string | null }>(
    this: { environment: { name: string } },
    update: Update & { type: string; modules: Module[] },
  ): Promise<Module[] | undefined>;
  handleHotUpdate(update: Update): Promise<void>;
}

const HOT = 'virtual:stagecue/hot';
const HOT_CLIENT = `export const hotReload = (stage, onError) => (${String(followSaves)})(import.meta.hot, stage, onError);`;

/** The file of an import such as `./guard.lua?script`. */
function scriptFile(id: string): string | undefined {
  const [file, query] = id.split('?');
  return languageOf(file) && new URLSearchParams(query).has('script') ? file : undefined;
}

/**
 * Lets a page import `./guard.lua?script` as a Script, and call `hotReload(stage)` from
 * `virtual:stagecue/hot` to have saved files reloaded in place.
 */
export function stagecue(): Plugin {
  let files = new ServedFiles({ root: '' });
  const announce = async (update: Update): Promise<void> => {
    const { file, server } = update;
    if (ServedFiles.covers(file)) server.ws.send('stagecue:change', files.save(file, await update.read()));
  };
  return {
    name: 'stagecue',
    enforce: 'pre',
    configResolved: (config) => void (files = new ServedFiles(config)),
    configureServer({ middlewares }) {
      middlewares.use(({ url = '/' }, response, next) => {
        response.once('finish', () => response.statusCode < 400 && void files.noteRequest(url));
        next();
      });
    },
    resolveId: (id) => (id === HOT ? `\0${HOT}` : undefined),
    async load(id) {
      if (id === `\0${HOT}`) return HOT_CLIENT;
      const file = scriptFile(id);
      if (!file) return undefined;
      const source = await readFile(file, 'utf8');
      const script = JSON.stringify({ language: scriptLanguageOf(file), source, name: files.nameOf(file) });
      // The one object is kept up to date, so that actors spawned later get the new text too.
      return `const script = Object.assign(import.meta.hot?.data.script ?? {}, ${script});
if (import.meta.hot) { import.meta.hot.data.script = script; import.meta.hot.accept(); }
export default script;`;
    },
    async hotUpdate(update) {
      if (this.environment.name !== 'client') return undefined;
      // A deleted script runs on as it was. It is often back in a moment, as when a branch is switched.
      if (update.type === 'delete') return update.modules.filter(({ id }) => !scriptFile(id ?? ''));
      await announce(update);
      return undefined;
    },
    // Vite 5 calls this one instead, and only for a file that has changed.
    handleHotUpdate: announce,
  };
}
