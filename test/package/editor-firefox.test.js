// The editor's main flows in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { findFirefox } from '../../scripts/browser.js';
import { serveEditor } from './editor-server.js';
import { folder } from './folder.js';
import { face, showsPink, wav } from './small-media.js';

const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

test('a game is built, kept, debugged, exported and played in Firefox', { timeout: 4 * PATIENCE }, async (context) => {
  if (!findFirefox()) throw new Error('No Firefox was found. Install it, or set FIREFOX to its path.');
  const browser = await launch({ browser: 'firefox', executablePath: findFirefox(), timeout: 120_000 });
  context.onTestFinished(() => browser.close());
  const [page, cwd, errors] = [await browser.newPage(), folder({ 'hero.png': face, 'ding.wav': wav() }), []];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => errors.push(error.message));
  await page.setViewport({ width: 1366, height: 768 });
  const find = (path) => page.waitForSelector(`::-p-xpath(${path})`);
  const press = async (name, within = '') =>
    (await find(`${within}//button[.="${name}" or @aria-label="${name}"]`)).click();
  const transport = (name) => press(name, '//*[@aria-label="Timeline"]');
  const field = (name) => find(`//label[span="${name}"]//input`);
  const valueOf = async (name) => (await field(name)).evaluate(({ value }) => value);
  const textOf = async (selector) => (await page.waitForSelector(selector)).evaluate((it) => it.textContent);
  const chord = async (key) => {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  };

  await page.goto(await serveEditor(context));
  await page.waitForFunction(() => globalThis.stage?.time > 0.1);
  await page.select('[aria-label=Open]', 'new');
  await page.waitForSelector('[placeholder="Search 0 actors"]');
  await press('Files');
  await (
    await page.waitForSelector('[aria-label="Files to add"]')
  ).uploadFile(join(cwd, 'hero.png'), join(cwd, 'ding.wav'));
  await press('New actor with it');
  await eventually(() => valueOf('Width')).toBe('28');
  const canvas = await page.waitForSelector('canvas[aria-busy=false]');
  const { x, y, width, height } = await canvas.boundingBox();
  const zoom = Math.min(width / 512, height / 320);
  await page.mouse.move(x + width / 2 + 16 * zoom, y + height / 2 + 16 * zoom);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 64 * zoom, y + height / 2 + 16 * zoom, { steps: 3 });
  await page.mouse.up();
  expect(await valueOf('X')).toBe('192');
  await chord('z');
  expect(await valueOf('X')).toBe('272');

  await (await field('Takes keys')).click();
  await page.select('[aria-label="Add a file"]', 'script.lua');
  await (await page.waitForSelector('.cm-content')).click();
  await chord('a');
  await page.keyboard.type('local key = waitFor("key")\nplaySound("ding") print("got " .. key)');
  await eventually(() => textOf('[aria-label=Saving]')).toBe('Saved');
  await page.reload();
  await (await find('//*[contains(@class, "cm-line") and contains(., "playSound")]')).click();
  await page.keyboard.press('F9');
  await transport('Play');
  await page.waitForFunction(() => globalThis.stage?.heeded.size > 0);
  await page.keyboard.press('q');
  await eventually(() => textOf('[aria-label=Locals]')).toContain('"q"');
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, 'firefox.png') });
  await transport('Stop');

  await press('Exercise');
  await press('Make an exercise in Lua');
  await press('Test it');
  await eventually(() => textOf('[aria-label=Results]')).toMatch(
    /The model does not pass.*start.lua.*Move to the right/,
  );

  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      globalThis.saved = await (await fetch(this.href)).text();
    };
  });
  await press('Export as a page');
  writeFileSync(join(cwd, 'game.html'), await (await page.waitForFunction(() => globalThis.saved)).jsonValue());
  await eventually(() => textOf('[aria-label=Saving]')).toBe('Saved');
  await page.goto(pathToFileURL(join(cwd, 'game.html')).href);
  await page.waitForFunction(() => document.querySelector('stagecue-player')?.stage?.heeded.size > 0);
  await page.keyboard.press('w');
  await eventually(() => textOf('stagecue-player >>> [role=log]')).toContain('got w');
  await eventually(async () => (await page.$('stagecue-player >>> canvas')).evaluate(showsPink)).toBe(true);
  expect(errors).toEqual([]);
});
