import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

const entry = new URL('../../dist/index.js', import.meta.url).href;

/**
 * Calls `main(Stage, input)` in a process of its own, from its text. `lines` reads what it prints,
 * and `result` is what it returned.
 */
export function startProgram(main, input, flags = []) {
  const text = `import { Stage } from ${JSON.stringify(entry)};
    console.log(JSON.stringify(await (${String(main)})(Stage, ${JSON.stringify(input)})));`;
  const child = spawn(process.execPath, [...flags, '--input-type=module', '-e', text], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface(child.stdout);
  let last;
  lines.on('line', (line) => (last = line));
  return { child, lines, result: once(lines, 'close').then(() => JSON.parse(last)) };
}
