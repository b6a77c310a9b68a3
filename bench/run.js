// Runs every benchmark in one Chromium, and prints ratios beside their targets. docs/performance.md has the method.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { runnerImport } from 'vite';
import { launchChromium } from '../scripts/browser.js';
import { openPage } from '../scripts/plain-page.js';
import { measureSizes, sizeTargets } from './sizes.js';

const { bundleWorker } = (await runnerImport('./build/workers.ts')).module;
const page = await openPage({
  '/dist/': 'dist',
  '/bench/': 'bench',
  '/comlink/': 'node_modules/comlink/dist/esm',
  '/per-call-lua-worker.js': (await bundleWorker('bench/per-call-lua-worker.js')).code,
  '/per-call-js-worker.js': (await bundleWorker('bench/per-call-js-worker.js')).code,
  '/plain-quickjs-worker.js': (await bundleWorker('bench/plain-quickjs-worker.js')).code,
});
const once = (name, options) => page.call('/bench/page.js', name, options);

/** Runs the sides in turn, three times over, and returns each one's fastest run: noise only ever slows one. */
async function fastest(...sides) {
  const runs = sides.map(() => []);
  for (let i = 0; i < 3; i++) for (const [side, args] of sides.entries()) runs[side].push(await once(...args));
  return runs.map((each) => each.sort((a, b) => a.ms - b.ms)[0]);
}

const row = (label, figure, met, target) =>
  console.log(
    `  ${label.padEnd(34)}${figure.padEnd(52)}${target ? `${met ? 'meets' : 'MISSES'} ${target}` : ''}`.trimEnd(),
  );
const engines = [
  ['Lua 5.3', { language: 'lua', lua: '5.3' }],
  ['Lua 5.4', { language: 'lua', lua: '5.4' }],
  ['JavaScript', { language: 'js' }],
];

console.log(
  `${page.version}, ${cpus().length} × ${cpus()[0].model}\n\nCommands a second: 10,000 patrols in lockstep, one worker`,
);
const crowd = { count: 10_000, sides: 10 };
const [baseline, jsBaseline, ...ours] = await fastest(
  ...['lua', 'js'].map((language) => ['perCall', { language, ...crowd }]),
  ...engines.map(([, engine]) => ['batched', { ...engine, ...crowd }]),
);
const rate = ({ commands, ms }) => `${Math.round(commands / ms)},000`;
ours.forEach((result, i) => {
  const [name, against] = [engines[i][0], [baseline, undefined, jsBaseline][i]];
  for (const other of [baseline, jsBaseline])
    assert.ok(result.commands === other.commands && Math.abs(result.sum - other.sum) < 1e-3);
  if (!against) return row(name, rate(result));
  const ratio = against.ms / result.ms;
  row(name, `${rate(result)}, ${ratio.toFixed(1)} × one call each (${rate(against)})`, ratio >= 3, '3 ×');
});

console.log('\nReal time: 10,000 patrols live for 10 s, at 2 commands a second each');
for (const [name, engine] of engines) {
  const { lag, mainMs, commands } = await once('live', { ...engine, ...crowd });
  assert.equal(commands, baseline.commands);
  row(name, `${(lag * 100).toFixed(2)}% late, ${mainMs.toFixed(2)} ms of main thread a frame`, lag < 0.01, '1%');
}

console.log('\nComputing, with pre-emption on');
const loop = 'let sum = 0; for (let i = 0; i < 1e7; i++) sum += i; print(sum);';
const [compiled, written] = await fastest(['compute', { language: 'js', source: loop }], ['plain', { source: loop }]);
assert.equal(compiled.text, written.text);
const cost = compiled.ms / written.ms;
row('JavaScript loop', `${Math.round(compiled.ms)} ms, ${cost.toFixed(2)} × uninstrumented`, cost <= 1.5, '1.5 ×');
const search = { language: 'lua', source: readFileSync('bench/path-finding.lua', 'utf8') };
const [slow, fast] = await fastest(['compute', { ...search, lua: '5.3' }], ['compute', { ...search, lua: '5.4' }]);
assert.equal(slow.text, fast.text);
row(
  'Path finding',
  `5.4 is ${(slow.ms / fast.ms).toFixed(1)} × as fast as 5.3 (${Math.round(fast.ms)} ms, ${Math.round(slow.ms)} ms)`,
  slow.ms / fast.ms >= 3,
  '3 ×',
);

await page.close();

console.log('\nDownloads, gzipped');
const browser = await launchChromium();
const sizes = await measureSizes(browser, 'dist');
await browser.close();
for (const [name, label] of [
  ['core', 'The core on the main thread'],
  ['lua', 'A player with a Lua scene'],
  ['js', 'A player with a JavaScript scene'],
]) {
  row(
    label,
    `${(sizes[name].bytes / 1000).toFixed(1)} KB`,
    sizes[name].bytes <= sizeTargets[name],
    `${sizeTargets[name] / 1000} KB`,
  );
}
