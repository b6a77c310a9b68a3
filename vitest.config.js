import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { workers } from './build/workers.ts';
import { launchOptions } from './scripts/browser.js';
import { alias } from './vite.config.ts';

const project = (test) => ({
  plugins: [workers()],
  resolve: { alias },
  optimizeDeps: { entries: ['src/main/index.ts'] },
  test: { testTimeout: 60_000, chaiConfig: { truncateThreshold: 400 }, hookTimeout: 240_000, ...test },
});

// All tests run in Node, and some drive a browser from there. Those that depend on the runtime run again in Chromium.
export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project({ name: 'node', include: ['test/**/*.test.js'] }),
      project({
        name: 'chromium',
        include: ['test/contract/{time,host,safety,lua,javascript,short-paths}.test.js'],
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
