// `stagecue mark` on a class whose submissions are all different, from the command's start to its end.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { judged, table } from '../report.js';

const TARGET_MS_EACH = 100;
const lessons = { 'A star, 1 world': '2-star/star', 'The maze, 4 runs': '8-maze/maze' };

/** Of each twenty, twelve are right, six are the starter, one does not compile and one never ends. */
function submission(folder, language, index) {
  const read = (name) => readFileSync(join(folder, `${name}.${language}`), 'utf8');
  const [comment, endless] = language === 'lua' ? ['--', 'while true do end'] : ['//', 'while (true) {}'];
  const kind = index % 20;
  const text = kind < 12 ? read('model') : kind < 18 ? read('start') : kind < 19 ? 'move(' : endless;
  return `${text}\n${comment} ${index}\n`;
}

function markClass(lesson, language, size) {
  const exercise = `examples/course/${lesson}.exercise.json`;
  const folder = mkdtempSync(join(tmpdir(), 'stagecue-class-'));
  for (let i = 0; i < size; i++)
    writeFileSync(join(folder, `${i}.${language}`), submission(join(exercise, '..'), language, i));
  const began = performance.now();
  const output = execFileSync(process.execPath, ['dist/cli.js', 'mark', exercise, folder, '--json'], { stdio: 'pipe' });
  const elapsed = performance.now() - began;
  rmSync(folder, { recursive: true });
  assert.equal(JSON.parse(output).results.filter(({ passed }) => passed).length, (size * 12) / 20);
  return judged(`${(elapsed / 1000).toFixed(1)} s`, elapsed <= size * TARGET_MS_EACH);
}

export function marking() {
  const size = process.argv.includes('--small') ? 20 : 300;
  table(
    [`${size} submissions, on ${availableParallelism()} cores`, 'Lua 5.3', 'JavaScript'],
    Object.entries(lessons).map(([name, lesson]) => [
      name,
      markClass(lesson, 'lua', size),
      markClass(lesson, 'js', size),
    ]),
  );
}
