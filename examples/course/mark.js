// Marks a folder of solutions to the maze: node mark.js submissions
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { commands, limits, seconds, verdict } from './rules.js';

async function mark(path) {
  const stage = await Stage.load(new URL('maze.json', import.meta.url), { limits });
  const robot = stage.find('robot');
  let fault;
  stage.on('fault', (event) => (fault = event));
  stage.on('print', () => {});
  robot.restrict({ commands, directs: false });
  try {
    await robot.run({ language: path.endsWith('.lua') ? 'lua' : 'js', source: await readFile(path, 'utf8') });
    await stage.advance(seconds);
    return verdict(stage, fault);
  } catch (error) {
    return error.line ? verdict(stage, error) : `Could not be marked: ${error.message}`;
  } finally {
    await stage.dispose();
  }
}

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: node mark.js <folder>');
  process.exit(2);
}
for (const name of (await readdir(folder)).sort()) {
  const result = /\.(lua|js)$/.test(name) ? await mark(join(folder, name)) : 'Skipped: not a .lua or .js file.';
  // Names and messages are the learners' own, so control characters are kept from the terminal.
  console.log([name, result].map((text) => text.replace(/\p{Cc}/gu, '?')).join('\t'));
}
