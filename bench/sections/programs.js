// How fast JavaScript computes, beside plain Node and an earlier release. These run in Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { atMost, ms, table } from '../report.js';

const titles = { search: 'A search', 'n-body': 'An n-body step', calls: 'Calls' };

function trial(...args) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  return JSON.parse(execFileSync(process.execPath, ['bench/programs/trial.js', ...args], { stdio }));
}

/** Gives each side's time, once all have been seen to print the same. */
function timesOf(program, sides) {
  const runs = sides.map((args) => trial(program, ...args));
  for (const { text } of runs) assert.equal(text, runs[0].text);
  return runs.map((run) => run.ms);
}

/** `released` is a built checkout of an earlier release. */
export function programs({ released }) {
  const sides = [['node'], ['native'], ['quickjs'], ...(released ? [['quickjs', '--package', released]] : [])];
  const rows = Object.entries(titles).map(([program, title]) => {
    const [node, native, quickjs, earlier] = timesOf(program, sides);
    const against = earlier ? atMost(quickjs / earlier, 2) : 'give --released';
    return [title, ms(node), ms(native), atMost(native / node, 3), ms(quickjs), against];
  });
  table(['Program', 'Node', 'Native', 'Against Node (aim 3 ×)', 'QuickJS', 'Against the release (aim 2 ×)'], rows);
  console.log();
  const costs = ['quickjs', 'native'].map((side) => {
    const [plain, debugged] = timesOf('loop', [[side], [side, '--debug']]);
    return [side === 'native' ? 'Native' : 'QuickJS', ms(plain), ms(debugged), atMost(debugged / plain, 3)];
  });
  table(['A bare loop', 'Plain', 'With debug', 'Ratio (target 3 ×)'], costs);
}
