import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { cli, folder, mustRun, root } from './folder.js';

const flight = 'move(100); turn(90); print("landed")';

test.for(['helo.lua', 'helo.js'])('a lone script: %s', async (file) => {
  const cwd = folder({ [file]: flight });
  const { status, stdout } = await cli(cwd, 'run', file, '--json');
  expect([status, JSON.parse(stdout)]).toEqual([
    0,
    {
      time: 2,
      actors: [{ name: 'helo', x: 100, y: 0, heading: 90, state: 'done' }],
      prints: [{ time: 2, actor: 'helo', text: 'landed' }],
      faults: [],
      warnings: [],
    },
  ]);
  expect((await cli(cwd, 'run', file)).stdout).toBe(
    '   2.00s  helo: landed\nEnded at 2s.\n  helo  done     at 100, 0  heading 90°\n',
  );
});

test('a lone script loads the scripts beside it', async () => {
  const cwd = folder({
    'in/a.lua': 'print(require("b"))',
    'in/b.lua': 'return 7',
    'in/a.js': 'import n from "./b.js"; print(n)',
    'in/b.js': 'export default 7',
  });
  for (const file of ['in/a.lua', `${cwd}/in/a.js`]) expect((await cli(cwd, 'run', file)).stdout).toContain('a: 7');
});

test('a scene with a BOM, CRLF, comments and trailing commas, and paths relative to it', async () => {
  const scene =
    '\ufeff// a scene\r\n{ "version": 1, "lua": "5.4",\r\n "actors": [{ "name": "a", "script": "my scripts/#a.lua", },], }';
  const cwd = folder({
    'in/scene.json': scene,
    'in/my scripts/#a.lua': Buffer.from('\ufeffprint(_VERSION, "é") wait(99)', 'utf16le'),
  });
  const report = JSON.parse((await cli(cwd, 'run', 'in/scene.json', '--seconds', '1.5', '--json')).stdout);
  expect(report).toMatchObject({ time: 1.5, prints: [{ text: 'Lua 5.4 é' }], actors: [{ state: 'running' }] });
  expect((await cli(cwd, 'run', 'in/scene.json', '--lua', '5.3')).stdout).toContain('Lua 5.3');
});

test('faults give status 1, are grouped, and cannot steer the terminal', async () => {
  const actors = Array.from({ length: 50 }, () => ({ script: 'bad.lua' }));
  const cwd = folder({ 'scene.json': { version: 1, actors }, 'bad.lua': '\nerror("\\27[2Jboom")' });
  const { status, stderr } = await cli(cwd, 'run', 'scene.json');
  expect([status, stderr]).toEqual([
    1,
    'bad.lua:2: \\u001b[2Jboom (actor1, at 0.00s)\nbad.lua:2: \\u001b[2Jboom (49 more actors)\n',
  ]);
});

test.for([
  [
    '{ "version": 1,\n "actors": [\n { "haeding": 1 }] }',
    's.json:3: actors[0].haeding: unknown key "haeding" (did you mean "heading"?)',
  ],
  ['{ "verison": 1 }', 's.json:1: verison: unknown key "verison" (did you mean "version"?)'],
  ['{}', 's.json:1: "version" is missing'],
  ['[]', 's.json:1: must be a record, got a list'],
  ['', 's.json:1: the file is empty'],
  ['{ "version": 3, "new": 1 }', 'this scene is of version 3'],
  ['{ "version": 1,\n "actors": [{ "x": "3" }] }', 's.json:2: actors[0].x: must be a number, got "3"'],
  [
    '{ "version": 1, "actors": [{ "script":\n { "language": "lua",\n "soruce": "" } }] }',
    's.json:3: actors[0].script.soruce: unknown key "soruce" (did you mean "source"?)',
  ],
  [
    '{ "version": 1, "actors": [{ "script": [{ "language": "Lua", "source": "" }] }] }',
    'actors[0].script[0].language: must be "lua" or "js" or "ts", got "Lua" (did you mean "lua"?)',
  ],
  [
    '{ "version": 1,\n "actors": [{ "script": "gaurd.lua" }] }',
    's.json:2: actors[0].script: cannot read "gaurd.lua": there is no such file (did you mean "guard.lua"?)',
  ],
  [
    '{ "version": 1,\n "actors": [{ "solid": true }] }',
    's.json:2: actors[0]: a solid actor needs a width and a height',
  ],
  ['{ "version": 1,\n "version": 1 }', 's.json:2: version: this key is given twice'],
  ['{ "version": 1\n "actors": [] }', 's.json:2: this is not valid JSON: comma expected'],
])('a bad scene: %#', async ([text, message]) => {
  expect(await cli(folder({ 's.json': text, 'guard.lua': '' }), 'run', 's.json')).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.for([
  [['rnu'], 'did you mean "run"'],
  [['run'], 'takes one scene or script'],
  [['run', 'none.lua'], 'no such file'],
  [['run', 'a.lua', '--second', '1'], 'did you mean "--seconds"'],
  [['run', 'a.lua', '--seconds', 'soon'], '--seconds must be a number'],
  [['run', 'a.lua', '--workers', '0'], '--workers must be'],
])('bad usage: %#', async ([args, message]) => {
  expect(await cli(folder({ 'a.lua': '' }), ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('Node waits for a disposal, though a reply comes in the middle of it', async () => {
  const program = `import { Stage } from ${JSON.stringify(`${root}/dist/index.js`)};
    const stage = new Stage();
    stage.spawn({ script: { language: 'lua', source: 'while true do wait(0) end' } });
    await stage.advance(0.1);
    stage.update(0.02);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    await stage.dispose();
    console.log('disposed');`;
  expect(await mustRun(folder({ 'a.mjs': program }), process.execPath, 'a.mjs')).toBe('disposed\n');
});

test('stages leave nothing behind, and one that is forgotten lets Node exit', async () => {
  const program = `import { Stage } from './dist/index.js';
    const script = (i) => ({ language: i % 2 ? 'lua' : 'js', source: 'wait(9); print(' + i + ')' + ' '.repeat(5000) });
    const measure = () => (gc(), { heap: process.memoryUsage().heapUsed, workers: process.report.getReport().workers.length, ports: process.getActiveResourcesInfo().filter((name) => name === 'MessagePort').length });
    async function cycle(stages, replacements) {
      for (let i = 0; i < stages; i++) {
        const stage = new Stage();
        const actor = stage.spawn();
        for (let j = 0; j < replacements; j++) { await actor.run(script(i + j)); await stage.advance(1 / 60); }
        await stage.dispose();
      }
    }
    await cycle(4, 50);
    const before = measure();
    await cycle(50, 1);
    const after = measure();
    const kept = new Stage(), actor = kept.spawn();
    for (let i = 0; i < 1000; i++) { await actor.run(script(i)); await kept.advance(1 / 60); }
    console.log(JSON.stringify([before, after, measure()]));`;
  // Compiled code counts as heap, and grows by about a megabyte while the compilers warm up.
  const flags = ['--expose-gc', '--no-opt', '--no-sparkplug'];
  const [before, disposed, replaced] = JSON.parse(
    await mustRun(root, process.execPath, ...flags, '--input-type=module', '-e', program),
  );
  expect([disposed.workers, disposed.ports, replaced.workers]).toEqual([0, before.ports, 2]);
  expect(Math.max(disposed.heap, replaced.heap) - before.heap).toBeLessThan(1e6);
});

test('pack makes a scene that runs with no other file, and fits the published schema', async () => {
  const cwd = folder({
    'scene.json': {
      version: 1,
      modules: ['lib'],
      components: ['c/Hi.json'],
      actors: [{ script: 'a.lua', sprite: 'dot.svg', components: { Hi: {} } }],
    },
    'a.lua': 'print(require("deep").word)',
    'lib/more/deep.lua': 'return { word = "packed" }',
    'c/Hi.json': { component: { properties: [{ name: 'n', value: 4 }] } },
    'c/Hi.js': 'export function start() { print(this.n) }',
    'dot.svg': '<svg/>',
  });
  const { stdout } = await cli(cwd, 'pack', 'scene.json');
  const packed = JSON.parse(stdout);
  const { prints } = JSON.parse((await cli(folder({ 'p.json': stdout }), 'run', 'p.json', '--json')).stdout);
  expect([prints.map(({ text }) => text), packed.files['dot.svg']]).toEqual([
    ['packed', '4'],
    `data:image/svg+xml;base64,${btoa('<svg/>')}`,
  ]);
  const fits = (name, value) =>
    new Ajv({ strict: false }).validate(JSON.parse(readFileSync(`${root}/dist/schemas/${name}.json`, 'utf8')), value);
  expect([
    fits('scene', packed),
    fits('scene', { version: 1, actors: [{ x: 'far' }] }),
    fits('scene', { version: 1, actros: [] }),
  ]).toEqual([true, false, false]);
  expect([
    fits('component', JSON.parse(packed.files['c/Hi.json'])),
    fits('component', { component: { inputs: [1] } }),
  ]).toEqual([true, false]);
});

test('a door saved in mid-slide finishes alike in a new process', async () => {
  const program = `import { Stage } from './dist/index.js';
    const stage = await Stage.load('examples/secret-door/scene.json');
    await stage.advance(2);
    const [scene, door] = [await stage.save(), stage.find('door')];
    while (!door.removed) await stage.advance(1 / 60);
    console.log(JSON.stringify({ scene, end: +stage.time.toFixed(9) }));`;
  const { scene, end } = JSON.parse(await mustRun(root, process.execPath, '--input-type=module', '-e', program));
  scene.actors[0].saved.state = 'stopped';
  const report = JSON.parse((await cli(folder({ 's.json': scene }), 'run', 's.json', '--json')).stdout);
  expect([report.time, report.actors.some(({ name }) => name === 'door')]).toEqual([end, false]);
});
