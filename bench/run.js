// Runs the benchmarks, and prints their tables as Markdown. docs/performance.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { percent } from './report.js';
import { scales } from './scale.js';
import { drawing, memory, scaling, soak, spawning } from './sections/actors.js';
import { baselines, commands, designs } from './sections/commands.js';
import { computing, downloads } from './sections/engines.js';
import { capacity, frames, overload } from './sections/live.js';
import { marking } from './sections/marking.js';
import { ants, flock, tenfold, wolves } from './sections/models.js';
import { pen } from './sections/pen.js';
import { saves } from './sections/saves.js';
import { walkers } from './sections/walkers.js';
import { programs } from './sections/programs.js';
import { watchSteal } from './steal.js';
import { browserVersion } from './trial.js';

const headlines = { frames, capacity, memory, commands, flock, downloads };
const others = {
  wolves,
  ants,
  walkers,
  overload,
  baselines,
  designs,
  spawning,
  scaling,
  tenfold,
  soak,
  drawing,
  pen,
  saves,
  marking,
  computing,
  programs,
};
const sections = { ...headlines, ...others };

const USAGE = `Usage: npm run bench -- [section...] [--all] [--small] [--plot file.svg] [--released folder]

  With no section: ${Object.keys(headlines).join(', ')}
  --all    adds ${Object.keys(others).join(', ')}
  --small  runs each trial once with a tiny crowd, to see that it works
  --plot   draws the capacity section's plot, for which it climbs by smaller steps
  --released  names a built checkout of an earlier release, for the programs section to compare with`;

function refuse(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: 'boolean' };
  try {
    return parseArgs({
      allowPositionals: true,
      options: { all: flag, small: flag, help: flag, plot: { type: 'string' }, released: { type: 'string' } },
    });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values, positionals } = readArguments();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
const chosen = values.all ? Object.keys(sections) : positionals.length ? positionals : Object.keys(headlines);
for (const name of positionals) if (!Object.hasOwn(sections, name)) refuse(`There is no section "${name}".`);
if (values.plot && !chosen.includes('capacity')) refuse('--plot needs the capacity section.');

console.log(`${await browserVersion()}, ${cpus().length} × ${cpus()[0].model}`);
if (values.small) console.log('\nThese trials are too small to measure anything.');
for (const name of chosen) {
  console.log(`\n## ${name}\n`);
  const [began, stolenShare] = [performance.now(), watchSteal()];
  try {
    await sections[name]({ ...scales[values.small ? 'small' : 'full'], plot: values.plot, released: values.released });
  } catch (error) {
    // The other sections' figures still stand.
    console.log(`This section failed: ${error.stack}`);
    process.exitCode = 1;
  }
  if (stolenShare() > 0.05) console.log(`\nThis machine's host took back ${percent(stolenShare())} of its busy time.`);
  console.error(`\n(${name} took ${Math.round((performance.now() - began) / 1000)} s)`);
}
