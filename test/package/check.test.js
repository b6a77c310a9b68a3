// `stagecue check`, and the checks of the player and the editor as a script is typed.
import { expect, test, vi } from 'vitest';
import { openEditor } from './editor-page.js';
import { cli, folder, root } from './folder.js';
import { eventually, open, PATIENCE, player, site } from './player-page.js';

vi.setConfig({ testTimeout: 3 * PATIENCE });

const found = async (cwd, ...args) =>
  JSON.parse((await cli(cwd, 'check', '--json', ...args)).stdout).findings.map(
    ({ file, line, kind }) => `${file}:${line} ${kind}`,
  );

test('check lists errors and warnings with their places, however a file was saved', async () => {
  const cwd = folder({
    'class/ann.lua': '\ufeffmove(1)\r\nspeed = 500\r\n',
    'class/bo.JS': Buffer.from('\ufeffmove(1);\nmove 10;', 'utf16le'),
    'class/cy.lua': 'move(1)',
    'class/notes.txt': 'not a script',
  });
  expect(await cli(cwd, 'check', 'class')).toEqual({
    status: 1,
    stderr: '',
    stdout: `class/ann.lua:2: warning: this sets a variable called speed, which nothing reads. To change the actor, write self.speed = …
class/bo.JS:2: error: what you give to move must be in brackets. Write: move(10);
Checked 3 scripts, and found 2 mistakes.\n`,
  });
  expect(await cli(cwd, 'check', 'class/cy.lua')).toMatchObject({
    status: 0,
    stdout: 'Checked 1 script, and found no mistakes.\n',
  });
});

test('check takes its names and its Lua from the scene, the exercise, the modules and its options', async () => {
  const actors = [
    { script: 'scripts/a.lua', identifier: 'hero', commands: ['move'] },
    { script: { language: 'js', source: 'step;' } },
  ];
  const cwd = folder({
    'scene.json': { version: 1, lua: '5.4', compat: ['computercraft'], actors },
    'scripts/a.lua': 'local n <const> = hero.x\nsleep(n)\nturn(1)',
    'loose/b.lua': 'require("lib")\nhelp(gold)',
    'loose/lib.lua': 'function help() end',
    'x/one.exercise.json': {
      version: 1,
      worlds: [{ scene: { version: 1 } }],
      learner: 'a',
      check: 'check.lua',
      starter: 'start.lua',
      commands: ['step'],
    },
    'x/check.lua': 'if learner.x > 0 then pass() else fial("no") end',
    'x/start.lua': 'move(1)',
  });
  expect(await found(cwd, 'scene.json')).toEqual([
    'scripts/a.lua:3 not-allowed',
    'scene.json#actors[1].script:1 not-called',
  ]);
  expect(await found(cwd, 'scripts/a.lua', 'loose', 'x')).toEqual([
    'scripts/a.lua:3 not-allowed',
    'loose/b.lua:2 never-set',
    'x/check.lua:1 never-set',
    'x/start.lua:1 not-allowed',
  ]);
  expect(await found(cwd, 'scripts/a.lua', 'loose', '--lua', '5.3', '--globals', 'gold')).toEqual([
    'scripts/a.lua:1 syntax',
  ]);
});

test('check says what it cannot read, and what it has passed over', async () => {
  const cwd = folder({
    'a.txt': '',
    'long.lua': 'step()\n'.repeat(20_000),
    'bad.json': '{ "version": 1, "actors": 5 }',
  });
  for (const [file, status, words] of [
    ['missing.lua', 2, 'there is no such file'],
    ['a.txt', 2, 'check takes .lua and .js files'],
    ['bad.json', 2, 'bad.json:1: actors'],
    ['long.lua', 0, 'long.lua: not checked: it has more than 100000 characters'],
  ])
    expect(await cli(cwd, 'check', file)).toMatchObject({ status, stderr: expect.stringContaining(words) });
});

test('the examples have no mistake', async () => expect(await found(root, 'examples')).toEqual([]));

const listed = (page) => page.getByRole('group', { name: 'Possible mistakes' }).locator('p').allTextContents();

test('the player lists mistakes as they are typed, until they are mended', async (context) => {
  const { page } = await open(context, player('move(1)', 'editable'));
  const code = page.locator('.cm-content');
  await code.fill('speed = 500\nwhile not blocked do step() end\nsay("<b>hi</b>")');
  await eventually(() => listed(page)).toEqual([
    expect.stringMatching(/^Line 1: .*self\.speed/),
    expect.stringMatching(/^Line 2: .*blocked\(\)/),
  ]);
  expect(await page.locator('.cm-line .cm-warning').count()).toBeGreaterThanOrEqual(2);
  await code.fill('say(“<b>hi</b>”)');
  await eventually(() => listed(page)).toEqual([expect.stringMatching(/^Line 1: .*say\("<b>hi<\/b>"\)$/)]);
  await code.fill('say("hi")');
  await eventually(() => listed(page)).toEqual([]);
});

test("the player marks the learner's line for a helper's fault, and fires warnings, offline too", async (context) => {
  const files = { 'a.lua': 'go(1)', 'helper.lua': 'function go(n)\n  move(n)\nend' };
  const scene = JSON.stringify({ version: 1, init: 'helper.lua', actors: [{ name: 'a', script: 'a.lua' }], files });
  const body = '<stagecue-player src="scene.json" editable></stagecue-player>';
  const { page, press } = await open(context, body, { routes: { '/scene.json': scene } });
  await page.context().setOffline(true);
  await page.evaluate("addEventListener('warning', ({ detail }) => events.push(`${detail.kind} ${detail.line}`))");
  await page.locator('.cm-content').fill('speed = 500\ngo(1)\ngo(far)');
  await press('Run');
  await eventually(() => page.locator('.cm-fault').allTextContents()).toEqual(['go(far)']);
  expect(await page.getByRole('alert').allTextContents()).toContainEqual(
    expect.stringMatching(/^Line 3: .*far is not defined/),
  );
  await eventually(() => page.evaluate('events')).toContain('variable-for-field 1');
  await eventually(() => listed(page)).toEqual([expect.stringMatching(/^Line 1: /)]);
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/player-mistakes.png` });
});

test('the checker is downloaded only for a listener or a fault, and only for its language', async (context) => {
  const { page } = await (
    await site(context, { '/index.html': { headers: { 'content-type': 'text/html' }, body: '<title>t</title>' } })
  )();
  const grammars = [];
  page.on('request', (request) => grammars.push(...(request.url().match(/\w+-grammar/) ?? [])));
  const run = (language, source, listens) =>
    page.evaluate(`import('/dist/index.js').then(async ({ Stage }) => {
      const stage = new Stage();
      if (${listens}) stage.on('warning', () => {});
      stage.spawn({ script: { language: '${language}', source: '${source}' } });
      await stage.advance(0.1);
      await stage.dispose();
    })`);
  await run('lua', 'speed = 1', false);
  expect(grammars).toEqual([]);
  await run('lua', 'speed = 1', true);
  expect(grammars).toEqual(['lua-grammar']);
  await run('js', 'move 1', false);
  expect(grammars).toEqual(['lua-grammar', 'js-grammar']);
});

test("the editor checks by the scene's Lua", async (context) => {
  const { page, code, upload, pick, look } = await openEditor(context);
  const error = () => page.getByRole('status', { name: 'Script error' }).textContent();
  const source = 'local size <const> = 5\nspeed = size';
  for (const lua of ['5.3', '5.4']) {
    await upload({ version: 1, lua, actors: [{ name: `on ${lua}`, script: { language: 'lua', source: 'wait(1)' } }] });
    await pick(`on ${lua}`);
    await code.fill(source);
    await eventually(error).toEqual(lua === '5.3' ? expect.stringMatching(/^Line 1: <const> needs Lua 5\.4/) : '');
    await eventually(() => listed(page)).toEqual(
      lua === '5.3' ? [] : [expect.stringMatching(/^Line 2: .*self\.speed/)],
    );
  }
  await look('mistakes');
});
