import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Exercise } from 'stagecue/exercise';
import { expect, test } from 'vitest';
import { cli, folder, root } from './folder.js';

const world = (goal) => ({
  version: 1,
  actors: [
    { name: 'robot', speed: 1000 },
    { name: 'flag', x: goal },
  ],
});
const exercise = { version: 1, worlds: ['one.json', 'two.json'], learner: 'robot', check: 'check.lua' };
const SOLUTION = 'move(find("flag").x)';
const lesson = (more = {}, files = {}) =>
  folder({
    'a.exercise.json': { ...exercise, ...more },
    'one.json': world(10),
    'two.json': world(20),
    'check.lua':
      'local run = waitFor("finished") if learner.x == find("flag").x then pass() else fail(run.prints[1]) end',
    ...files,
  });

test('a class is marked, however its files were saved', async () => {
  const cwd = lesson(
    {},
    {
      'class/b10.lua': `\uFEFF-- é\r\n${SOLUTION}\r\n`,
      'class/b9.LUA.txt': Buffer.from(`\uFEFF${SOLUTION}`, 'utf16le'),
      'class/c/maze (1).js': 'move(10);',
      'class/d.lua': '\nmove(',
      'class/e.lua': '{\\rtf1 move(10)}',
      'class/f.lua': ' '.repeat(5e6),
      'class/._b10.lua': 'x',
      'class/notes.docx': 'x',
    },
  );
  const { status, stdout, stderr } = await cli(cwd, 'mark', 'a.exercise.json', 'class', 'class/d.lua', '--json');
  const { results } = JSON.parse(stdout);
  expect(
    results.map(({ file, passed, worlds }) => [file.slice(6), passed, ...worlds.map((each) => each.passed)]),
  ).toEqual([
    ['b9.LUA.txt', true, true, true],
    ['b10.lua', true, true, true],
    [join('c', 'maze (1).js'), false, true, false],
    ['d.lua', false, false, false],
    ['e.lua', false, false, false],
    ['f.lua', false, false, false],
  ]);
  expect(results.map(({ worlds }) => worlds[1].message).join('\n')).toMatch(
    /^Solved!\nSolved!\nNot solved yet.\nLine 2: .*\n.*not plain text.*\n.*5000000 bytes/,
  );
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/notes.docx is not a .lua or .js file[^]*Marked 6 of 6\n$/),
  ]);
});

test('names and messages stay text in a spreadsheet and a terminal', async () => {
  const cwd = lesson(
    { worlds: ['one.json'] },
    { '=1+1.lua': 'print("=SUM(A1)")', '@b.lua': 'print("\\27[2J;=1\\n\\"")', 'c.lua': SOLUTION },
  );
  const files = ['a.exercise.json', '=1+1.lua', '@b.lua', 'c.lua', '--jobs', '1'];
  expect((await cli(cwd, 'mark', ...files, '--csv')).stdout).toBe(
    `file,passed,worlds passed,message,World 1\n'=1+1.lua,false,0,'=SUM(A1),false\n'@b.lua,false,0,"\\u001b[2J;=1\n""",false\nc.lua,true,1,Solved!,true\n`,
  );
  expect((await cli(cwd, 'mark', ...files)).stdout).toBe(
    'FAIL  0/1  =1+1.lua  =SUM(A1)\nFAIL  0/1  @b.lua    \\u001b[2J;=1\n    "\npass  1/1  c.lua     Solved!\n1 of 3 passed.\n',
  );
});

test('a spreadsheet is told that names are UTF-8, and a learner with an empty folder is named', async () => {
  const cwd = lesson({ worlds: ['one.json'] }, { 'class/Zoë.lua': SOLUTION, 'class/late/.DS_Store': '' });
  const { stdout, stderr } = await cli(cwd, 'mark', 'a.exercise.json', 'class', '--csv');
  expect(stdout).toMatch(/^\uFEFFfile,.*\nclass.Zoë.lua,true,/);
  expect(stderr).toMatch(/class.late is empty, and has no mark/);
});

test.for([
  [{ model: 'good.lua', starter: 'bad.lua' }, 0, 'The model passes, and the starter does not.'],
  [
    { model: 'bad.lua', starter: 'good.lua' },
    1,
    'The model bad.lua does not pass.\nThe starter good.lua passes already.',
  ],
  [{}, 1, 'has no "model"'],
])('with no files, it checks the exercise: %j', async ([more, expected, text]) => {
  const { status, stdout, stderr } = await cli(
    lesson(more, { 'good.lua': SOLUTION, 'bad.lua': 'move(10)' }),
    'mark',
    'a.exercise.json',
  );
  expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(text)]);
});

test.for([
  [['a.exercise.json', 'chek.lua'], {}, 'there is no file or folder "chek.lua" (did you mean "check.lua"'],
  [['one.json', 'check.lua'], {}, 'one.json:1: this is a scene'],
  [
    ['a.exercise.json', 'x.lua'],
    { 'x.lua': '', 'two.json': '{\n"version": 1,\n"actors": 3 }' },
    'two.json:3: actors: must be a list',
  ],
])('it refuses %j', async ([args, files, message]) => {
  const { status, stdout, stderr } = await cli(lesson({}, files), 'mark', ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});

test('the guide for teachers does what it says', async () => {
  const guide = readFileSync(join(root, 'docs/teaching.md'), 'utf8');
  const files = Object.fromEntries(
    [...guide.matchAll(/^```\w+ file=(.*)\n([^]*?)^```/gm)].map(([, name, text]) => [name, text]),
  );
  const cwd = folder({ ...files, 'class/first.lua': files['model.lua'], 'class/second.js': 'step(); step(); step();' });
  const sessions = [...guide.matchAll(/^\$ npx stagecue (.*)\n([^]*?)^```/gm)];
  expect(sessions).toHaveLength(2);
  for (const [, command, output] of sessions)
    expect(await cli(cwd, ...command.split(' '))).toMatchObject({ status: 0, stdout: output });
});

const course = join(root, 'examples/course');
test.for(readdirSync(course).filter((name) => /^\d/.test(name)))(
  'in the lesson %s, both models pass and neither starter does',
  async (name) => {
    const loaded = await Exercise.load(join(course, name, `${name.slice(2)}.exercise.json`));
    const verdicts = [];
    for (const script of [...loaded.models, ...loaded.starters]) verdicts.push(await loaded.mark(script));
    await loaded.dispose();
    expect(verdicts.map(({ passed }) => passed)).toEqual([true, true, false, false]);
    expect(verdicts.flatMap(({ worlds }) => worlds).filter(({ broken, fault }) => broken || fault)).toEqual([]);
  },
);
