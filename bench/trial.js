import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { runnerImport } from 'vite';
import { openPage } from '../scripts/plain-page.js';

/** A new browser keeps most of two cores busy for half a second after its first page. */
const SETTLE_MS = 1000;
const PEERS = '.cache/peers';
const SCRATCH = `${PEERS}/node_modules/scratch-vm/dist/web`;

/** scratch-vm is AGPL and large, so it is kept apart from the project's dependencies. */
function installScratch() {
  if (existsSync(SCRATCH)) return;
  mkdirSync(PEERS, { recursive: true });
  writeFileSync(`${PEERS}/package.json`, '{ "private": true }\n');
  execSync('npm install --ignore-scripts --no-audit --no-fund scratch-vm@5.0.300', { cwd: PEERS, stdio: [0, 2, 2] });
}

const { bundleWorker } = (await runnerImport('./build/workers.ts')).module;
const bundle = async (entry) => (await bundleWorker(entry, 'es')).code;
const routes = {
  '/dist/': 'dist',
  '/page/': 'bench/page',
  '/comlink/': 'node_modules/comlink/dist/esm',
  '/peer/': SCRATCH,
  '/workloads.js': await bundle('src/main/crowd/workloads.ts'),
  '/crowd-view.js': await bundle('src/main/editor/stress/crowd-view.ts'),
  '/fengari.js': await bundle('bench/page/fengari.js'),
  '/wasmoon/': 'node_modules/wasmoon/dist',
  '/quickjs/': 'node_modules/@jitl/quickjs-wasmfile-release-sync/dist',
};

/** Calls a function of bench/page, such as `scratch.live`, in a browser of its own, so that no side inherits a heap. */
export async function trial(name, options) {
  const [file, exported] = name.split('.');
  if (file === 'scratch') installScratch();
  const page = await openPage(routes, { measuring: true });
  try {
    await setTimeout(SETTLE_MS);
    return await page.call(`/page/${file}.js`, exported, options);
  } finally {
    await page.close();
  }
}

export async function browserVersion() {
  const page = await openPage({});
  await page.close();
  return page.version;
}

/** Runs the sides in turn, for some rounds, and returns each one's runs. The shorter a trial, the more it needs. */
export async function inTurn(sides, rounds = 3) {
  const runs = sides.map(() => []);
  for (let i = 0; i < rounds; i++) for (const [side, args] of sides.entries()) runs[side].push(await trial(...args));
  return runs;
}

export const middle = (runs, key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];

/** Each side's run with the least `key`: noise only ever adds. */
export const best = async (key, sides, rounds) =>
  (await inTurn(sides, rounds)).map((runs) => runs.sort((a, b) => a[key] - b[key])[0]);
