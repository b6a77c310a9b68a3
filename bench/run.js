// Runs the benchmarks, and prints their tables as Markdown. docs/performance.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { percent } from './report.js';
import { drawing, spawning, scaling, soak } from './sections/actors.js';
import { commands, designs } from './sections/commands.js';
import { computing, downloads } from './sections/engines.js';
import { capacity, frames, overload } from './sections/live.js';
import { watchSteal } from './steal.js';
import { browserVersion } from './trial.js';

const sections = {
  frames,
  capacity,
  overload,
  commands,
  designs,
  spawning,
  scaling,
  soak,
  drawing,
  computing,
  downloads,
};
const { values, positionals } = parseArgs({ allowPositionals: true, options: { plot: { type: 'string' } } });
const unknown = positionals.find((name) => !Object.hasOwn(sections, name));
if (unknown) {
  console.error(`unknown section "${unknown}" (there are ${Object.keys(sections).join(', ')})`);
  process.exit(2);
}

console.log(`${await browserVersion()}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of positionals.length ? positionals : Object.keys(sections)) {
  console.log(`\n## ${name}\n`);
  const stolenShare = watchSteal();
  await sections[name](values);
  if (stolenShare() > 0.05) console.log(`\nThis machine's host took back ${percent(stolenShare())} of its busy time.`);
}
