import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';
import { serveEditor } from './editor-server.js';
import { folder, write } from './folder.js';

const scene = '{\n  // the hero\n  "version": 1,\n  "actors": [{ "name": "a", "x": 1, "script": "a.lua" }]\n}\n';

test('the files on disk are the project', async (context) => {
  const cwd = folder({ 'scene.json': scene, 'a.lua': 'wait(99)' });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const { page, code, enter, press, transport, field } = await openEditor(
    context,
    '',
    await serveEditor(context, join(cwd, 'scene.json')),
  );
  await enter('X', 7);
  await code.fill('wait(98)');
  await page.getByLabel('Add a file').selectOption('module.js');
  await eventually(() => [read('a.lua'), readdirSync(cwd)]).toEqual(['wait(98)', ['a.lua', 'module.js', 'scene.json']]);
  await eventually(() => read('scene.json')).toMatch(/\/\/ the hero[^]*"x": 7,[^]*module\.js/);
  await page.getByText('Saved', { exact: true }).waitFor();

  await transport('Play');
  await page.waitForFunction(() => globalThis.stage?.time > 0);
  write(cwd, { 'a.lua': 'print("from outside")', 'scene.json': read('scene.json').replace('7', '8') });
  await page.getByRole('log').getByText('from outside').waitFor();
  await eventually(() => field('X').inputValue()).toBe('8');

  await press('a.lua');
  for (const [choice, kept] of [
    ['Keep mine', 'mine'],
    ["Take the disk's", 'theirs'],
  ]) {
    await page.route('**/api/*', (route) => route.abort());
    await page.getByText(/^Not saved/).waitFor();
    await code.fill(`-- mine, ${kept}`);
    write(cwd, { 'a.lua': `-- theirs, ${kept}` });
    await page.unroute('**/api/*');
    await page.getByText('a.lua has changed on disk').waitFor();
    expect(read('a.lua')).toBe(`-- theirs, ${kept}`);
    await press(choice);
    await eventually(async () => [read('a.lua'), await code.textContent()]).toEqual(
      Array(2).fill(`-- ${kept}, ${kept}`),
    );
  }
});

test("the server keeps to the scene's folder, and to its own page", async (context) => {
  const outer = folder({
    'in/scene.json': scene,
    'in/a.lua': 'old',
    'in/.env.json': 'secret',
    'secret.json': 'secret',
  });
  symlinkSync(outer, join(outer, 'in/link'));
  const url = await serveEditor(context, join(outer, 'in/scene.json'));
  const post = (path, body, headers) =>
    new Promise((resolve) => {
      request(url + path, { method: 'POST', headers: { origin: url.slice(0, -1), ...headers } }, async (response) =>
        resolve([response.statusCode, (await response.toArray()).join('')]),
      ).end(JSON.stringify(body));
    });
  const save = async (path, base, headers) => (await post('api/write', { path, text: 'new', base }, headers))[0];
  const outside = ['../secret.json', 'link/secret.json', join(outer, 'secret.json'), '.env.json'];

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(JSON.parse((await post('api/read', { more: outside }))[1]).files).toEqual({
    'scene.json': scene,
    'a.lua': 'old',
    ...Object.fromEntries(outside.map((path) => [path, null])),
  });
  for (const path of [...outside, 'link/new.lua', 'run.sh']) expect(await save(path, null)).toBe(403);
  expect([
    await save('a.lua', 'old', { origin: 'http://other.example' }),
    await save('a.lua', 'old', { host: 'other.example', origin: 'http://other.example' }),
  ]).toEqual([403, 403]);
  expect([await save('a.lua', 'stale'), await save('a.lua', 'old'), existsSync(join(outer, 'new.lua'))]).toEqual([
    409,
    200,
    false,
  ]);

  const remove = async (path, base, more) => (await post('api/remove', { path, base, ...more }))[0];
  for (const path of outside) expect(await remove(path, 'secret')).toBe(403);
  const listed = JSON.parse((await post('api/read', { more: outside, folders: ['..', 'link', '.'] }))[1]);
  expect([listed.neighbours.sort(), JSON.stringify(listed)]).toEqual([
    ['a.lua', 'link', 'scene.json'],
    expect.not.stringContaining('"secret"'),
  ]);
  expect([
    await remove('a.lua', 'stale'),
    await remove('a.lua', 'new', { identity: 'of another project' }),
    await remove('a.lua', 'new', { identity: listed.identity }),
    existsSync(join(outer, 'in/a.lua')),
  ]).toEqual([409, 412, 200, false]);
});
