import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vite';
import { generated, schemas } from './build/generated.ts';
import { pagePlayer } from './build/page-player.ts';
import { workers } from './build/workers.ts';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The package's public names, pointed at their source for the tests. */
export const alias = [
  { find: /^stagecue$/, replacement: path('src/main/index.ts') },
  { find: /^stagecue\/(render|element|debug|exercise)$/, replacement: path('src/main/$1/index.ts') },
];

/** Matches these files of `src`. */
const sources = (...files: string[]): RegExp => new RegExp(`src/(${files.join('|')})\\.ts$`.replaceAll('/', '[\\\\/]'));

/** What always loads together is one file, since a file compresses better whole than in parts. */
const groups = [
  { name: 'core', test: sources('main/index'), priority: 3 },
  { name: 'scene', test: sources('main/stage/load-scene', 'main/scene/read-scene'), priority: 2 },
  { name: 'render', test: sources('main/render/index'), priority: 1 },
  {
    name: 'loader',
    test: sources('main/loader/stage-loader', 'main/element/playback', 'main/code/element', 'shared/translate'),
  },
];

const editor: UserConfig = {
  root: path('src/main/editor'),
  base: './',
  publicDir: false,
  plugins: [workers(), pagePlayer(), schemas()],
  build: {
    outDir: path('dist/editor'),
    emptyOutDir: true,
    target: 'es2022',
    chunkSizeWarningLimit: 2000,
    // React libraries carry directives that mean nothing in a bundle.
    rolldownOptions: {
      checks: { pluginTimings: false },
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
    license: { fileName: 'licences.md' },
  },
};

const library: UserConfig = {
  publicDir: false,
  plugins: [workers({ emit: true }), pagePlayer(), generated()],
  build: {
    target: 'es2022',
    license: { fileName: 'licences/main.md' },
    lib: {
      entry: {
        index: 'src/main/index.ts',
        render: 'src/main/render/index.ts',
        debug: 'src/main/debug/index.ts',
        element: 'src/main/element/index.ts',
        exercise: 'src/main/exercise/index.ts',
        vite: 'src/main/vite/index.ts',
        cli: 'src/main/cli/main.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      checks: { pluginTimings: false },
      external: [/^node:/],
      output: { minify: true, chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups } },
    },
  },
};

// `vite` serves the editor. `vite build` makes the package, and with `--mode editor` adds the editor to it.
export default defineConfig(({ command, mode }) => (command === 'serve' || mode === 'editor' ? editor : library));
