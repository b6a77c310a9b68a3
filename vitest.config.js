import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { builtPackage } from './build/built-package.ts';
import { workers } from './build/workers.ts';
import { launchOptions } from './scripts/browser.js';
import { alias } from './vite.config.ts';

/** Tests import the built package, unless STAGECUE_SOURCE is set. */
const subject = () =>
  process.env.STAGECUE_SOURCE
    ? { plugins: [workers()], resolve: { alias }, optimizeDeps: { entries: ['src/main/index.ts'] } }
    : { plugins: [workers(), builtPackage()] };

const project = (test) => ({
  ...subject(),
  test: {
    // These only end a test that hangs, so they are far above what a busy machine needs.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    chaiConfig: { truncateThreshold: 400 },
    // Node loads the build itself, as it does for a user.
    server: { deps: { external: [/\/dist\//] } },
    ...test,
  },
});

// All tests run in Node, and some drive a browser from there. Those that depend on the runtime run again in Chromium.
export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project({ name: 'node', include: ['test/**/*.test.js'] }),
      project({
        name: 'chromium',
        include: ['test/contract/{scripts,time,host,safety,lua,javascript,short-paths,pinned-saves}.test.js'],
        sequence: { groupOrder: 1 },
        browser: {
          enabled: true,
          headless: true,
          screenshotFailures: false,
          provider: playwright({ launchOptions: await launchOptions() }),
          instances: [{ browser: 'chromium' }],
        },
      }),
    ],
  },
});
