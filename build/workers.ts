import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';
import { patchFengari } from './patch-fengari.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const PREFIX = 'virtual:worker/';

export interface Bundle {
  readonly code: string;
  /** The licences of the packages in it, as Markdown. */
  readonly licences: string;
  readonly files: readonly string[];
}

/** Inlines wasm, shrinks the code that runs inside the VMs, and stops emscripten naming a wasm file of its own. */
function embed(): Plugin {
  return {
    name: 'stagecue:embed',
    enforce: 'pre',
    async load(id) {
      const [path, query] = id.split('?');
      const asText = (text: string): string => `export default ${JSON.stringify(text)}`;
      if (query === 'packed') return asText(gzipSync(await readFile(path), { level: 9 }).toString('base64'));
      if (query === 'bundled') return asText((await bundleWorker(path)).code);
      if (query !== 'raw' || !/\/(prelude|lua\/modules)\//.test(path)) return undefined;
      return asText((await readFile(path, 'utf8')).replace(/^\s*(--.*\n)?/gm, ''));
    },
    transform(code, id) {
      if (!id.includes('emscripten-module')) return undefined;
      return code
        .replace('(new URL("emscripten-module.wasm",import.meta.url)).href', '""')
        .replaceAll('import.meta.url', '""');
    },
  };
}

/** The command table's lines of help and result types are for people, and no worker shows them. */
function dropHelp(): Plugin {
  return {
    name: 'stagecue:drop-help',
    enforce: 'pre',
    transform: {
      filter: { id: /[\\/]shared[\\/](commands|rows[\\/]\w+)\.ts$/ },
      handler: (code) => code.replace(/^ +doc: (['"]).*\1 \},$/gm, '},').replace(/ returns: '[^']*',/g, ''),
    },
  };
}

/** Bundles a file into one script that needs nothing else. */
export async function bundleWorker(
  entry: string,
  format: 'iife' | 'es' = 'iife',
  plugins: Plugin[] = [dropHelp()],
): Promise<Bundle> {
  const result = await build({
    configFile: false,
    root,
    logLevel: 'warn',
    publicDir: false,
    plugins: [patchFengari(), embed(), ...plugins],
    build: {
      write: false,
      minify: true,
      target: 'es2022',
      license: { fileName: 'licences.md' },
      lib: { entry, formats: [format], name: 'worker' },
      rolldownOptions: {
        checks: { pluginTimings: false },
        // The journal's script runs inside a worker, which lends it what both need.
        external: entry.endsWith('/journal.ts') ? [/\/lent\.ts$/] : [],
        output: { codeSplitting: false, globals: () => 'stagecueLent' },
      },
    },
  });
  const [chunk, ...assets] = (result as Rolldown.RolldownOutput[])[0].output;
  const licences = assets.map((asset) => (asset.type === 'asset' ? String(asset.source) : '')).join('');
  return {
    code: chunk.code,
    licences,
    files: chunk.moduleIds.map((id) => id.split('?')[0]).filter((id) => !/node_modules|\0/.test(id)),
  };
}

/**
 * Serves `virtual:worker/<engine>` as the text of that engine's worker. With `emit`, also writes it to `workers/`.
 * `virtual:worker/licences` is the licences of all that they hold.
 */
export function workers({ emit = false } = {}): Plugin {
  const bundles = new Map<string, Promise<Bundle>>();
  const bundleOf = (engine: string): Promise<Bundle> => {
    if (!bundles.has(engine)) bundles.set(engine, bundleWorker(`src/worker/entries/${engine}.ts`));
    return bundles.get(engine)!;
  };
  return {
    name: 'stagecue:workers',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    watchChange: () => bundles.clear(),
    async load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return undefined;
      const engine = id.slice(PREFIX.length + 1);
      if (engine === 'licences') {
        const all = await Promise.all(['lua53', 'lua54', 'js', 'typescript'].map(bundleOf));
        return `export default ${JSON.stringify(all.map(({ licences }) => licences).join('\n'))}`;
      }
      const { code, licences, files } = await bundleOf(engine);
      for (const file of files) this.addWatchFile(file);
      if (emit) {
        this.emitFile({ type: 'asset', fileName: `workers/${engine}.js`, source: code });
        this.emitFile({ type: 'asset', fileName: `licences/${engine}.md`, source: licences });
      }
      return `export default ${JSON.stringify(code)}`;
    },
  };
}
