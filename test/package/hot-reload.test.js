// The Vite plugin reloads the file that was saved, and no namesake.
import { realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { stagecue } from '../../dist/vite.js';
import { launchChromium } from '../../scripts/browser.js';
import { folder, root, write } from './folder.js';

const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
vi.setConfig({ testTimeout: 2 * PATIENCE });
const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

const scene = JSON.stringify({
  version: 1,
  actors: [
    { script: 'hero.lua' },
    { script: '../shared/pet.lua' },
    { name: 'cat', script: { language: 'lua', source: '' } },
  ],
});
const FILES = {
  'public/level 1/scene.json': scene,
  'public/level 1/hero.lua': 'print("hero")',
  'public/level 2/scene.json': scene,
  'public/level 2/hero.lua': 'print("hero")',
  'public/shared/pet.lua': 'print("pet")',
  'public/mods/a/mod.lua': 'print("mod")',
  'public/mods/b/mod.lua': 'print("other mod")',
  'public/mods/cat.lua': '',
  'public/a/lib.js': '',
  'public/a/user.js': '',
  'guard.lua': 'print("guard")',
  'enemies/guard.lua': 'print("enemy")',
  'index.html': '<script type="module" src="/main.js"></script>',
  'main.js': `import { Stage } from 'stagecue';
    import { hotReload } from 'virtual:stagecue/hot';
    import guard from './guard.lua?script';
    import './enemies/guard.lua?script';
    const [stage, texts, saves] = [await Stage.load('level 1/scene.json'), [], []];
    stage.on('print', ({ text }) => texts.push(text));
    stage.spawn({ script: guard });
    const [source] = await Promise.all(['a', 'b'].map((mod) => fetch('mods/' + mod + '/mod.lua').then((got) => got.text())));
    stage.spawn({ script: { language: 'lua', source, name: 'mod.lua' } });
    hotReload(stage);
    import.meta.hot.on('stagecue:change', ({ source }) => saves.push(source));
    Object.assign(globalThis, { stage, texts, saves, guard });
    stage.start();`,
};

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

async function develop({ onTestFinished }, base = '/') {
  const cwd = realpathSync(folder(FILES));
  const server = await createServer({
    root: cwd,
    base,
    configFile: false,
    logLevel: 'silent',
    plugins: [stagecue()],
    resolve: { alias: { stagecue: join(root, 'dist/index.js') } },
    server: { host: '127.0.0.1', port: 0, fs: { allow: [cwd, root] } },
  });
  await server.listen();
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => server.close()));
  page.setDefaultTimeout(PATIENCE);
  const logged = [];
  page.on('console', (message) => logged.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => globalThis.texts?.length === 4 && texts.splice(0));
  await eventually(() => logged).toContain('[vite] connected.');
  const save = async (path, source) => {
    write(cwd, { [path]: source });
    await eventually(() => page.evaluate('saves')).toContain(source);
  };
  return { cwd, server, page, logged, save, texts: () => page.evaluate('texts') };
}

test.for(['/', '/deep/path/'])('only the saved file is reloaded, under %s', async (base, context) => {
  const { save, texts } = await develop(context, base);
  for (const path of ['public/level 2/hero.lua', 'enemies/guard.lua', 'public/mods/b/mod.lua', 'public/mods/cat.lua'])
    await save(path, `print("wrongly ${path}")`);
  const own = ['public/level 1/hero.lua', 'public/shared/pet.lua', 'guard.lua', 'public/mods/a/mod.lua'];
  for (const [index, path] of own.entries()) {
    await save(path, `\uFEFF-- saved on Windows\r\nprint("${path}")\r\n`);
    await eventually(texts).toEqual(own.slice(0, index + 1));
  }
});

test('a file that is deleted and made again is reloaded', async (context) => {
  const { cwd, server, page, save, texts } = await develop(context);
  for (const path of ['public/level 1/hero.lua', 'guard.lua']) {
    const noticed = new Promise((resolve) => server.watcher.once('unlink', resolve));
    rmSync(join(cwd, path));
    await noticed;
    await save(path, `print("${path}")`);
    await eventually(texts).toContain(path);
  }
  await eventually(() => page.evaluate('guard.source')).toBe('print("guard.lua")');
  expect(await page.locator('vite-error-overlay').count()).toBe(0);
});

test('a syntax error is logged with its place, and the next save mends it', async (context) => {
  const { logged, save, texts } = await develop(context);
  await save('public/mods/a/mod.lua', 'print(1)\nif then');
  await eventually(() => logged).toContainEqual(expect.stringMatching(/^mod\.lua:2: .*then/));
  await save('public/mods/a/mod.lua', 'print("mended")');
  await eventually(texts).toEqual(['mended']);
});

test('a save that is refused for its imports is taken with the save that makes it right', async (context) => {
  const { page, logged, save, texts } = await develop(context);
  await page.evaluate(() => {
    stage.addModule('public/a/lib.js', 'export const old = 1');
    stage.spawn({
      script: { language: 'js', source: 'import { old } from "public/a/lib.js"; wait(999)', name: 'public/a/user.js' },
    });
  });
  await page.waitForFunction(() => stage.actors.at(-1).activity.startsWith('Waiting'));
  await save('public/a/lib.js', 'export const renamed = 2');
  await eventually(() => logged).toContainEqual(expect.stringMatching(/user\.js:1: .*no export "old"/));
  await save('public/a/user.js', 'import { renamed } from "public/a/lib.js"; print(renamed)');
  await eventually(texts).toEqual(['2']);
});
