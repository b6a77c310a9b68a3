// How fast the engines compute, and what they weigh.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { launchChromium } from '../../scripts/browser.js';
import { atLeast, atMost, judged, kilobytes, table } from '../report.js';
import { measureSizes, sizeTargets } from '../sizes.js';
import { best } from '../trial.js';

export async function computing({ rounds }) {
  const loop = 'let sum = 0; for (let i = 0; i < 1e7; i++) sum += i; print(sum);';
  const search = readFileSync('bench/path-finding.lua', 'utf8');
  const [compiled, written, slow, fast] = await best(
    'ms',
    [
      ['stagecue.compute', { engine: 'js', source: loop }],
      ['baselines.plainLoop', { source: loop }],
      ['stagecue.compute', { engine: 'lua53', source: search }],
      ['stagecue.compute', { engine: 'lua54', source: search }],
    ],
    rounds(3),
  );
  assert.deepEqual([written.text, slow.text], [compiled.text, fast.text]);
  table(
    ['Script', 'Result', 'Target'],
    [
      ['A JavaScript loop', `${atMost(compiled.ms / written.ms, 1.5)} as long as in a fresh QuickJS`, 'At most 1.5 ×'],
      ['Path finding in Lua', `${atLeast(slow.ms / fast.ms, 3)} as fast on 5.4 as on 5.3`, 'At least 3 ×'],
    ],
  );
}

export async function downloads() {
  const browser = await launchChromium();
  const sizes = await measureSizes(browser, 'dist');
  await browser.close();
  const labels = {
    core: 'The core, on the main thread',
    lua: 'A player with a Lua scene, in all',
    js: 'A player with a JavaScript scene, in all',
  };
  table(
    ['Page', 'Size', 'Target'],
    Object.entries(labels).map(([name, label]) => [
      label,
      judged(kilobytes(sizes[name].bytes), sizes[name].bytes <= sizeTargets[name]),
      `${sizeTargets[name] / 1000} KB`,
    ]),
  );
}
