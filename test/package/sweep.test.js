import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cli, folder, mustRun, root, write } from './folder.js';

const program = join(root, 'dist/cli.js');
const model = {
  'scene.json': {
    version: 1,
    parameters: { n: { value: 2, range: [0, 10] }, rate: 1 },
    actors: [{ script: 'model.lua' }],
  },
  'model.lua': `print("noise")
    if getParameter("n") == 9 then error("nine, \\"again\\"") end
    if getParameter("n") == 3 then plotValue("=rare", -1) end
    for step = 1, 100 do
      plotValue("n", getParameter("n") * step * getParameter("rate"))
      if step == 1 then plotValue("luck", math.random(1000000)) end
      wait(0.5)
    end`,
};
const SWEEP = ['sweep', 'scene.json', '--vary', 'n=1,3', '--seeds', '1..2', '--seconds', '1'];
const read = (...path) => readFileSync(join(...path), 'utf8');

let whole;
const wholeSweep = () => (whole ??= mustRun(folder(model), process.execPath, program, ...SWEEP));

test('run --csv writes a row for each time, to standard output or to a file', async () => {
  const path = folder(model);
  const args = ['run', 'scene.json', '--seconds', '1', '--set', 'n=3', '--csv'];
  const { stdout, stderr } = await cli(path, ...args);
  expect(stdout).toMatch(/^time,'=rare,luck,n\n0,-1,\d+,3\n0\.5,,,6\n1,,,9\n$/);
  expect(stderr).toContain('noise');
  expect((await cli(path, ...args, 'out.csv')).stdout).toContain('noise');
  expect(read(path, 'out.csv')).toBe(stdout);
});

test('a sweep has a row for each run, and the seed decides its luck', async () => {
  const pattern =
    /^n,seed,'=rare,luck,n_last,status,error\n1,1,,(\d+),3,ok,\n1,2,,(\d+),3,ok,\n3,1,-1,\1,9,ok,\n3,2,-1,\2,9,ok,\n$/;
  const [, first, second] = pattern.exec(await wholeSweep()) ?? [];
  expect(first, await wholeSweep()).not.toBe(second);
});

test('a failed run is a row that says so, and the others go on', async () => {
  const { status, stdout, stderr } = await cli(
    folder(model),
    'sweep',
    'scene.json',
    '--vary',
    'n=9,11',
    '--seconds',
    '0.1',
  );
  expect(stdout).toMatch(/\n9,1,,,failed,"model\.lua:2: .*nine, ""again"""\n11,1,\d+,11,ok,\n$/);
  expect(stderr).toMatch(/n=11 is outside[^]*1 of 2 runs failed/);
  expect(status).toBe(1);
});

test('shards under GNU parallel, joined end to end, give the CSV of the whole sweep', async () => {
  const path = folder(model);
  const shard = [process.execPath, program, ...SWEEP, '--shard', '{}/3', '--out', 'part-{}.csv'];
  await mustRun(path, 'parallel', '--quote', ...shard, ':::', '1', '2', '3');
  write(path, { 'all.csv': [3, 1, 2].map((index) => read(path, `part-${index}.csv`)).join('') });
  const { stderr } = await cli(path, ...SWEEP, '--out', 'all.csv');
  expect(stderr).toContain('already holds 4 of the 4 runs');
  expect(read(path, 'all.csv')).toBe(await wholeSweep());
  expect((await cli(path, ...SWEEP, '--shard', '2/3', '--out', 'part-1.csv')).stderr).toContain(
    'each shard needs its own',
  );
});

test('joined parts go by their own stamps, and not by that of an earlier join', async () => {
  const path = folder(model);
  const sweep = (...args) => cli(path, 'sweep', 'scene.json', '--seeds', '1..2', '--seconds', '0.1', ...args);
  const shard = (index) => sweep('--shard', `${index}/2`, '--out', `part-${index}.csv`);
  const joinParts = () => {
    write(path, { 'all.csv': read(path, 'part-1.csv') + read(path, 'part-2.csv') });
    return sweep('--out', 'all.csv');
  };
  const accepted = { status: 0, stderr: expect.not.stringContaining('warning') };
  await Promise.all([shard(1), shard(2)]);
  expect(await joinParts()).toMatchObject(accepted);

  write(path, { 'model.lua': 'plotValue("n", 7)' });
  rmSync(join(path, 'part-1.csv'));
  await shard(1);
  expect(await joinParts()).toMatchObject({ status: 2, stderr: expect.stringContaining('rows of part-2.csv, which') });
  rmSync(join(path, 'part-2.csv'));
  await shard(2);
  expect(await joinParts()).toMatchObject(accepted);
  expect(read(path, 'all.csv')).toBe('seed,n,status,error\n1,7,ok,\n2,7,ok,\n');

  rmSync(join(path, 'part-2.csv.sweep'));
  expect(await joinParts()).toMatchObject({ status: 0, stderr: expect.stringContaining('warning: no .sweep file') });
});

test('--out goes on from a sweep that was killed, and only from the same sweep', async () => {
  const path = folder(model);
  const args = [...SWEEP, '--out', 'out.csv', '--jobs', '1'];
  const child = spawn(process.execPath, [program, ...args], { cwd: path, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const hasRow = () => existsSync(join(path, 'out.csv')) && read(path, 'out.csv').includes(',ok,');
  await vi.waitUntil(hasRow, { timeout: 60_000, interval: 10 });
  child.kill('SIGKILL');
  await ended;
  // The first row is marked, to show that it is not run again. The rest is as a spreadsheet and a crash may leave it.
  const marked = (text) => text.replace(',3,ok,', ',333,ok,');
  write(path, { 'out.csv': `\uFEFF${marked(read(path, 'out.csv')).replaceAll('\n', '\r\n')}\r\n3,2,-1,4` });
  expect((await cli(path, ...args)).status).toBe(0);
  expect(read(path, 'out.csv')).toBe(marked(await wholeSweep()));

  expect((await cli(path, ...args, '--seconds', '2')).stderr).toContain('holds runs with --seconds 1');
  write(path, { 'model.lua': 'plotValue("n", 0)' });
  expect((await cli(path, ...args)).stderr).toContain('before it or a script changed');
  expect(read(path, 'out.csv')).toBe(marked(await wholeSweep()));
});

test.for([
  [['--vary', 'm=1'], 'no parameter "m" (it has n, rate)'],
  [['--shard', '0/8'], 'shards count from 1'],
  [['--limit', 'descendents=5'], 'did you mean "descendants"'],
  [['--out', 'model.lua'], 'model.lua:1: '],
])('sweep refuses %j', async ([args, message]) => {
  const path = folder(model);
  const { status, stdout, stderr } = await cli(path, 'sweep', 'scene.json', ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(read(path, 'model.lua')).toBe(model['model.lua']);
});

test.for(['run', 'sweep'])('%s says how to raise limits.descendants, and takes it', async (command) => {
  const path = folder({
    'scene.json': { version: 1, modules: ['mother.lua'], setup: 'setup.lua' },
    'setup.lua': 'for i = 1, 100 do spawn({ script = "mother.lua" }) end wait(0.5) plotValue("all", countActors())',
    'mother.lua': 'for i = 1, 51 do spawn({}) end',
  });
  const args = [command, 'scene.json', '--seconds', '1', ...(command === 'run' ? ['--csv'] : [])];
  expect((await cli(path, ...args)).stderr).toContain('add --limit descendants=N');
  const { status, stdout } = await cli(path, ...args, '--limit', 'descendants=6000');
  expect([status, stdout]).toEqual([0, expect.stringContaining(',5200')]);
});
