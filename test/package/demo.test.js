import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { gallery } from '../../src/main/demo/gallery.ts';
import { cli, root } from './folder.js';

let server, browser;
beforeAll(async () => {
  server = await createServer({
    configFile: join(root, 'vite.config.ts'),
    logLevel: 'error',
    cacheDir: join(root, '.cache/demo'),
    server: { port: 0 },
  });
  [, browser] = await Promise.all([server.listen(), launchChromium()]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

async function open(id, context) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  context.onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(`${server.resolvedUrls.local[0]}#${id}`);
  await page.waitForFunction(() => globalThis.stage?.time > 0.3);
  return page;
}

test('each helicopter has its own editor, Run, Pause and Stop', async (context) => {
  const page = await open('helicopters', context);
  const card = page.getByRole('region', { name: /^Ember/ });
  const moves = async (name) => {
    const pose = await page.evaluate((who) => [stage.find(who).x, stage.find(who).heading], name);
    await page.waitForFunction(
      ([who, [x, heading]]) => stage.find(who).x !== x || stage.find(who).heading !== heading,
      [name, pose],
    );
  };
  const enter = async (text) => {
    await card.getByRole('textbox').fill(text);
    await card.getByRole('button', { name: 'Run' }).click();
  };
  await Promise.all([moves('Ember'), moves('Kestrel')]);

  await enter('move(1)\nturn(90))');
  await expect.poll(() => card.locator('.cm-fault').allTextContents()).toEqual(['turn(90))']);
  expect(await card.getByRole('alert').textContent()).toMatch(/^Line 2: /);
  await moves('Ember');

  await page.evaluate(() => void stage.on('state', ({ actor }) => (globalThis.changed ??= new Set()).add(actor.name)));
  await enter('print("<b>new</b>") turn(99999)');
  await page.getByRole('log').getByText('<b>new</b>').waitFor();
  for (const [press, state] of [
    ['Pause', 'paused'],
    ['Resume', 'running'],
    ['Stop', 'stopped'],
  ]) {
    await card.getByRole('button', { name: press }).click();
    await card.getByText(`ember.lua · ${state}`).waitFor();
  }
  expect(await page.evaluate(() => [...changed])).toEqual(['Ember']);
});

test.for(gallery)('$title plays, and its lockstep result is that of the command line', async ({ id }, context) => {
  const page = await open(id, context);
  const [inBrowser, { status, stdout }] = await Promise.all([
    page.evaluate(`(async () => {
      stage.pause();
      const other = await stage.constructor.load('${id}/scene.json');
      other.on('print', () => {});
      await other.advance(40);
      return other.actors.map(({ name, x, y, heading, state }) => ({ name, x, y, heading, state }));
    })()`),
    cli(root, 'run', `examples/${id}/scene.json`, '--seconds', '40', '--json'),
  ]);
  expect([status, JSON.parse(stdout).actors]).toEqual([0, inBrowser]);
  expect(await page.locator('.console .fault').count()).toBe(0);
});
