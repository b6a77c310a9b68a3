import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { engines } from '../rig.js';
import { startProgram } from './program.js';

async function sortForEver(Stage, { language, lua, js }) {
  const stage = new Stage({ lua, js });
  const problems = [];
  for (const event of ['fault', 'restart']) stage.on(event, ({ message }) => problems.push(message ?? event));
  const source = {
    lua: 'while true do local t = {} for i = 1, 3000 do t[i] = i * 7919 % 3001 end table.sort(t, function(a, b) return a < b end) wait(0) end',
    js: 'while (true) { Array.from({ length: 3000 }, (_, i) => (i * 7919) % 3001).sort((a, b) => a - b); wait(0); }',
  }[language];
  stage.spawnMany(5, { script: { language, source } });
  await stage.advance(1 / 60);
  let woken = false;
  process.on('SIGCONT', () => (woken = true));
  console.log('running');
  while (!woken) await stage.advance(1 / 60);
  await stage.advance(0.1);
  await stage.dispose();
  return problems;
}

test('a process that is suspended in mid-script for longer than the watchdog waits loses no script', async () => {
  const results = engines.map(async (engine) => {
    const { child, lines, result } = startProgram(sortForEver, engine);
    await once(lines, 'line');
    child.kill('SIGSTOP');
    await sleep(7000);
    child.kill('SIGCONT');
    return result;
  });
  expect(await Promise.all(results)).toEqual(engines.map(() => []));
});

async function comeAndGo(Stage, count) {
  const stage = new Stage({ workers: 1 });
  const lua = (source) => ({ language: 'lua', source });
  const kinds = {
    named: (i) => ({ name: `n${i}`, tags: [`t${i}`], space: `s${i}`, props: { list: [i] } }),
    boxes: (i) => ({ x: i * 50, width: 10, height: 10, solid: i % 2 === 0, trigger: i % 2 === 1 }),
    listening: (i) => ({ x: i * 100, script: lua('on(self.name, print) nearby(5) find("n") move(1000)') }),
    ownScript: (i) => ({ script: lua(`wait(${i + 1})`) }),
    component: () => ({ components: { WayMover: {} } }),
  };
  const visit = async (kind, size) => {
    stage.spawnMany(size, kind);
    await stage.advance(1 / 60);
    for (const actor of stage.actors) actor.remove();
    await stage.advance(3 / 60);
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const kept = {};
  for (const [name, kind] of Object.entries(kinds)) {
    const before = await visit(kind, 3000);
    kept[name] = ((await visit(kind, count)) - before) / count;
  }
  await stage.dispose();
  return kept;
}

test('an empty stage keeps nothing for the actors that it has had', async () => {
  const kept = await startProgram(comeAndGo, 30_000, ['--expose-gc']).result;
  // Compiled code grows a little, which comes to a few bytes for each of so many.
  for (const [kind, bytesEach] of Object.entries(kept)) expect(bytesEach, kind).toBeLessThan(20);
  expect(Object.keys(kept)).toHaveLength(5);
});
