// The editor on a folder that other programs write too.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';
import { startServer } from './editor-server.js';
import { folder, write } from './folder.js';

const SCENE = `{
  "version": 1,
  "actors": [
    // The hero.
    {
      "name": "hero",
      "x": 1, // By the door.
      // Shown above it.
      "label": "Hero",
      "script": "hero.lua"
    },
    /* The guard. */
    { "name": "guard", /* Far off. */ "x": 200, "script": "guard.lua" } // The last.
  ]
}
`;
const FILES = { 'scene.json': SCENE, 'hero.lua': '-- one\n-- two\n-- three', 'guard.lua': '-- guard' };
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

async function openFolder(context, files = FILES) {
  const cwd = folder(files);
  const server = await startServer(context, join(cwd, 'scene.json'));
  const ui = await openEditor(context, '', server.url);
  const { page } = ui;
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  await ui.field('Name').waitFor();
  return {
    ...ui,
    cwd,
    server,
    read,
    actors: () => parse(read('scene.json')).actors,
    change: (name, from, to) => write(cwd, { [name]: read(name).replace(from, to) }),
    saved: () => eventually(ui.status).toBe('Saved'),
    /** Resolves once the editor has read the folder afresh, and done all that follows from that. */
    async polled() {
      for (let i = 0; i < 3; i++) await page.waitForRequest('**/api/read');
    },
    /** Lets both sides change before either hears of the other. */
    async apart(work) {
      await page.route('**/api/*', (route) => route.abort());
      await eventually(ui.status).toMatch(/^Not saved/);
      await work();
      await page.unroute('**/api/*');
    },
  };
}

test('an old tab leaves alone another folder on the same port, and saves when its own is back', async (context) => {
  const { page, cwd, server, code, enter, press, read, actors, polled, banner } = await openFolder(context);
  const theirs = { 'scene.json': '{ "version": 1, "actors": [{ "name": "other" }] }' };
  const [other, { port }] = [folder(theirs), new URL(server.url)];
  await server.stop();
  const second = await startServer(context, join(other, 'scene.json'), '--port', port);
  await code.fill('-- typed late');
  await enter('X', 5);
  await polled();
  await press('Undo');
  await polled();
  expect([readdirSync(other), readFileSync(join(other, 'scene.json'), 'utf8')]).toEqual([
    ['scene.json'],
    theirs['scene.json'],
  ]);
  await banner('now serves another project');

  await enter('Y', 6);
  await page.reload();
  await page.getByRole('option', { name: 'other' }).waitFor();
  await second.stop();
  await startServer(context, join(cwd, 'scene.json'), '--port', port);
  await page.reload();
  await eventually(() => [read('hero.lua'), actors()[0]]).toMatchObject(['-- typed late', { x: 1, y: 6 }]);
});

test('comments outlast adding, deleting, clearing and undoing, and no other file is written', async (context) => {
  const { cwd, press, pick, enter, read, actors, change, field } = await openFolder(context);
  const written = statSync(join(cwd, 'hero.lua')).mtimeMs;
  const comments = (text) => text.match(/\/\/.*|\/\*.*?\*\//g);
  const undo = async () => {
    await press('Undo');
    await eventually(() => read('scene.json')).toBe(SCENE);
  };
  await press('Add actor');
  await eventually(actors).toHaveLength(3);
  await undo();

  await pick('hero');
  await enter('Label', '');
  await eventually(() => actors()[0].label).toBeUndefined();
  expect(comments(read('scene.json'))).toEqual(comments(SCENE));
  await undo();

  await pick('guard');
  await press('Delete');
  await eventually(actors).toHaveLength(1);
  expect(comments(read('scene.json'))).toEqual(comments(SCENE).filter((it) => !it.includes('Far off')));
  change('scene.json', '"x": 1', '"x": 2');
  await pick('hero');
  await eventually(() => field('X').inputValue()).toBe('2');
  await press('Undo');
  await eventually(() => comments(read('scene.json')).sort()).toEqual(comments(SCENE).sort());
  expect(statSync(join(cwd, 'hero.lua')).mtimeMs).toBe(written);
});

test('no undo reverts what another program saved', async (context) => {
  const { code, text, press, enter, read, actors, change, saved } = await openFolder(context);
  await enter('X', 5);
  await code.press('Control+End');
  await code.pressSequentially('!');
  await saved();
  change('hero.lua', 'one', 'outside');
  await eventually(text).toContain('outside');
  await code.press('Control+z');
  expect(await text()).toBe('-- outside\n-- two\n-- three');
  for (let i = 0; i < 3; i++) await press('Undo');
  await eventually(() => [actors()[0].x, read('hero.lua')]).toEqual([1, '-- outside\n-- two\n-- three']);
});

test("the browser and the disk edit in a seeded order, and no undo or redo touches the disk's field", async (context) => {
  const { enter, press, field, actors, change, saved } = await openFolder(context);
  const values = [1];
  let [at, label] = [0, 'Hero'];
  const acts = fc.sample(fc.constantFrom('edit', 'disk', 'Undo', 'Redo'), { seed: 16, numRuns: 24 });
  for (const [count, act] of ['edit', ...acts].entries()) {
    if (act === 'disk') {
      await saved();
      change('scene.json', `"${label}"`, `"${(label = `label ${count}`)}"`);
    } else if (act === 'edit') {
      values.splice(++at, Infinity, 100 + count);
      await enter('X', values[at]);
    } else if (values[at + (act === 'Undo' ? -1 : 1)]) {
      at += act === 'Undo' ? -1 : 1;
      await press(act);
    }
  }
  await eventually(async () => [actors()[0], await field('Label').inputValue()]).toMatchObject([
    { x: values[at], label },
    label,
  ]);
});

test('typing goes on at the cursor while another program changes lines above it', async (context) => {
  const { page, code, text, read, change, saved } = await openFolder(context);
  await code.press('Control+End');
  for (const [index, key] of [...' and more'].entries()) {
    await page.keyboard.type(key);
    if (index % 4) continue;
    await saved();
    change('hero.lua', '-- one', `-- ${index}\n-- one`);
    await eventually(text).toContain(`-- ${index}`);
  }
  await eventually(() => read('hero.lua')).toBe('-- 0\n-- 4\n-- 8\n-- one\n-- two\n-- three and more');
});

test('files that are renamed or deleted stay so', async (context) => {
  const { page, cwd, press, enter, actors, change, saved, polled, banner } = await openFolder(context);
  await enter('X', 5);
  await saved();
  renameSync(join(cwd, 'hero.lua'), join(cwd, 'lead.lua'));
  change('scene.json', 'hero.lua', 'lead.lua');
  rmSync(join(cwd, 'guard.lua'));
  await polled();
  await press('Undo');
  await polled();
  expect([readdirSync(cwd), actors()[0]]).toMatchObject([['lead.lua', 'scene.json'], { x: 1, script: 'lead.lua' }]);
  expect(await page.getByRole('button', { name: 'hero.lua' }).count()).toBe(0);

  rmSync(join(cwd, 'scene.json'));
  await banner('scene.json is no longer in the folder');
  await enter('X', 6);
  await polled();
  expect(readdirSync(cwd)).toEqual(['lead.lua']);
  await press('Write it again');
  await saved();
  expect(actors()[0].x).toBe(6);
});

test('a new script takes no name that is in the folder, and Undo takes it away again', async (context) => {
  const { page, cwd, press, read } = await openFolder(context, { ...FILES, 'Module.lua': 'unused' });
  await page.getByLabel('Add a file').selectOption('module.lua');
  await eventually(() => read('scene.json')).toContain('module2.lua');
  await press('Undo');
  await eventually(() => readdirSync(cwd).sort()).toEqual(['Module.lua', ...Object.keys(FILES)].sort());
});

test('a picture that is renamed is reported, and saving goes on', async (context) => {
  const files = { ...FILES, 'scene.json': SCENE.replace('"label": "Hero"', '"sprite": "a.png"'), 'a.png': PNG };
  const { cwd, enter, actors, polled, banner } = await openFolder(context, files);
  renameSync(join(cwd, 'a.png'), join(cwd, 'b.png'));
  await polled();
  await enter('X', 5);
  await eventually(() => actors()[0].x).toBe(5);
  await banner("Missing from the scene's folder: a.png");
  expect(existsSync(join(cwd, 'a.png'))).toBe(false);
});

test('while the scene is not valid, scripts are saved, and its own edits wait', async (context) => {
  const { page, cwd, code, enter, press, read, actors, apart, banner, polled } = await openFolder(context);
  await apart(async () => {
    await enter('X', 5);
    write(cwd, { 'scene.json': SCENE.replace('"x": 1', '"x": 6') });
  });
  await banner('scene.json has changed on disk');
  const broken = SCENE.replace('"x": 1', '"x": 6').replace('200', '');
  write(cwd, { 'scene.json': broken });
  await code.fill('-- typed');
  await eventually(() => read('hero.lua')).toBe('-- typed');
  await polled();
  await press('Keep mine');
  await enter('Y', 7);
  await polled();
  const alert = await page.getByRole('alert').textContent();
  expect(read('scene.json')).toBe(broken);
  write(cwd, { 'scene.json': broken.replace('"x": ,', '"x": 300,') });
  await eventually(actors).toMatchObject([{ x: 5, y: 7 }, { x: 300 }]);
  expect(alert).toContain('scene.json:13: this is not valid JSON');
});

test('one missing script hides no other', async (context) => {
  const files = { 'scene.json': SCENE, 'hero.lua': FILES['hero.lua'] };
  const { text, pick, press, read, region, look } = await openFolder(context, files);
  expect(await text()).toBe(FILES['hero.lua']);
  await pick('guard');
  await region('Script').getByText('guard.lua is missing').waitFor();
  await look('missing');
  await press('Create it');
  await eventually(() => read('guard.lua')).toBe('');
});

test('edits to different fields and lines merge', async (context) => {
  const { code, enter, press, read, actors, change, apart, names } = await openFolder(context);
  await apart(async () => {
    await enter('X', 5);
    await code.fill('-- mine\n-- two\n-- three');
    await press('Add block');
    change('scene.json', '"Hero"', '"Lead"');
    change('scene.json', '// The hero.', '{ "name": "first" },');
    change('hero.lua', 'two', 'theirs');
  });
  await eventually(actors).toMatchObject([{ name: 'first' }, { x: 5, label: 'Lead' }, {}, { name: 'block' }]);
  expect([read('hero.lua'), await names()]).toEqual([
    '-- mine\n-- theirs\n-- three',
    ['first', 'hero', 'guard', 'block'],
  ]);
});

test('a true conflict shows both sides, and the loser can be had back', async (context) => {
  const { page, code, enter, press, read, actors, change, apart, region, look } = await openFolder(context);
  await apart(async () => {
    await enter('X', 5);
    await enter('Y', 9);
    await code.fill('-- mine\n-- two\n-- three');
    change('scene.json', '"x": 1', '"x": 6');
    change('hero.lua', 'one', 'theirs');
  });
  const [scene, script] = ['scene.json', 'hero.lua'].map((name) => region(`Conflict in ${name}`));
  await eventually(() => scene.getByRole('cell').allTextContents()).toEqual(['hero › x', '5', '6']);
  expect(await script.getByRole('cell').allTextContents()).toEqual(['line 1', '-- mine', '-- theirs']);
  await look('conflict');
  await press('Keep mine', script);
  await press("Take the disk's", scene);
  await eventually(() => [read('hero.lua').slice(0, 7), actors()[0]]).toMatchObject(['-- mine', { x: 6, y: 9 }]);
  await press('Undo');
  await eventually(() => actors()[0]).toMatchObject({ x: 5, y: 9 });

  await page.reload();
  await press('Set aside');
  expect(await page.getByLabel("hero.lua, the disk's side").inputValue()).toBe('-- theirs\n-- two\n-- three');
  expect(await page.getByLabel('The scene, your side').inputValue()).toBe('hero › x: 5');
  await look('set-aside');
});

test('a share link opens what was shared, apart from the folder', async (context) => {
  const { page, code, text, press, read, twin } = await openFolder(context);
  await press('Share');
  const link = await page.getByRole('textbox', { name: 'Share link' }).inputValue();
  await press('Close');
  await code.fill('-- later');
  await eventually(() => read('hero.lua')).toBe('-- later');
  const shared = await twin();
  await shared.page.goto(link);
  await eventually(shared.text).toBe(FILES['hero.lua']);
  await shared.code.fill('-- in the copy');
  await shared.page.reload();
  await eventually(shared.text).toBe('-- in the copy');
  await shared.page.getByLabel('Open', { exact: true }).selectOption('folder');
  await eventually(shared.text).toBe('-- later');
  expect([await text(), read('hero.lua')]).toEqual(['-- later', '-- later']);
});

test("Export has a picture after Undo and Redo past the picture's first use", async (context) => {
  const { page, enter, press, download, polled } = await openFolder(context, { ...FILES, 'a.png': PNG });
  await enter('Sprite', 'a.png');
  await polled();
  while (await page.getByRole('button', { name: 'Undo' }).isEnabled()) await press('Undo');
  await polled();
  await enter('Sprite', 'a.png');
  await press('Undo');
  await press('Redo');
  await polled();
  expect(JSON.parse(await download('Export')).files['a.png']).toBe(`data:image/png;base64,${PNG.toString('base64')}`);
});

test('a file that is saved during a rewind waits until play goes on', async (context) => {
  const { page, cwd, transport, playedTo, seek, text, polled } = await openFolder(context, {
    ...FILES,
    'hero.lua': 'wait(1e6)',
  });
  await transport('Play');
  await playedTo(1);
  await seek(10);
  write(cwd, { 'hero.lua': 'print("reloaded")' });
  await eventually(text).toBe('print("reloaded")');
  await polled();
  await seek(50);
  await transport('Play');
  await page.getByRole('log').getByText('reloaded').waitFor();
});
