import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { generated } from './build/generated.ts';
import { workers } from './build/workers.ts';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The package's public names, pointed at their source for the demo and the tests. */
export const alias = [
  { find: /^stagecue$/, replacement: path('src/main/index.ts') },
  { find: /^stagecue\/(render|element)$/, replacement: path('src/main/$1/index.ts') },
];

/** What always loads together is one file, since a file compresses better whole than in parts. */
const groups = [
  { name: 'core', test: /src[\\/]main[\\/]index\.ts$/, priority: 2 },
  { name: 'scene', test: /src[\\/]main[\\/]scene[\\/][\w-]+\.ts$/, priority: 1 },
];

// `vite` serves the demo, and `vite build` makes the package.
export default defineConfig(({ command }) => ({
  root: command === 'serve' ? path('src/main/demo') : undefined,
  publicDir: command === 'serve' ? path('examples') : false,
  plugins: [workers({ emit: command === 'build' }), generated()],
  resolve: { alias },
  build: {
    target: 'es2022',
    license: { fileName: 'licences/main.md' },
    lib: {
      entry: {
        index: 'src/main/index.ts',
        render: 'src/main/render/index.ts',
        element: 'src/main/element/index.ts',
        vite: 'src/main/vite/index.ts',
        cli: 'src/main/cli/main.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      external: [/^node:/],
      output: { minify: true, chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups } },
    },
  },
}));
