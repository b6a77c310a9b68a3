// Runs one program of this folder on one side, and prints the CPU time of its fastest run and its result as JSON:
//   node bench/programs/trial.js search node|quickjs|native [--debug] [--package folder]
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { debug: { type: 'boolean' }, package: { type: 'string' } },
});
const [program, side] = positionals;
const source = readFileSync(join(import.meta.dirname, `${program}.js`), 'utf8');
let text;

function inNode() {
  const run = new Function('print', `"use strict";${source}`);
  return { run: () => run((value) => (text = String(value))), close() {} };
}

async function onStage() {
  const folder = resolve(values.package ?? join(import.meta.dirname, '../..'));
  const { Stage } = await import(pathToFileURL(join(folder, 'dist/index.js')));
  const stage = new Stage({ debug: !!values.debug, workers: 1, ...(side === 'native' && { js: 'native' }) });
  stage.on('print', (print) => (text = print.text));
  stage.on('fault', ({ line, message }) => {
    console.error(`${program}.js:${line}: ${message}`);
    process.exit(1);
  });
  return {
    async run() {
      stage.spawn({ script: { language: 'js', source } });
      do await stage.advance(1 / 60);
      while (!stage.stats().idle);
    },
    close: () => stage.dispose(),
  };
}

const { run, close } = side === 'node' ? inNode() : await onStage();
let ms = Infinity;
// V8 optimises over the first runs.
for (let round = 0; round < (side === 'quickjs' ? 3 : 15); round++) {
  const before = process.cpuUsage();
  await run();
  const { user, system } = process.cpuUsage(before);
  ms = Math.min(ms, (user + system) / 1000);
}
await close();
console.log(JSON.stringify({ ms, text }));
