// Playwright drives only its own build of Firefox, so these tests use Puppeteer.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findFirefox, launchOptions } from '../../scripts/browser.js';
import { serve } from '../../scripts/serve.js';
import { cli, root } from './folder.js';

const course = join(root, 'examples/course');
const lessons = readdirSync(course).filter((name) => /^\d/.test(name));

async function start(name) {
  if (name === 'Chromium') {
    const { executablePath, args } = await launchOptions();
    return launch({ executablePath, args: [...args, '--no-sandbox'], timeout: 120_000 });
  }
  if (!findFirefox()) throw new Error('No Firefox was found. Install it, or set FIREFOX to its path.');
  return launch({ browser: 'firefox', executablePath: findFirefox(), timeout: 120_000 });
}

test('the course has eight lessons, each linked from the first page, and no script of its own', () => {
  const contents = readFileSync(join(course, 'index.html'), 'utf8');
  expect(lessons.filter((name) => contents.includes(`href="${name}/index.html"`))).toHaveLength(8);
  for (const name of lessons)
    expect(readFileSync(join(course, name, 'index.html'), 'utf8').match(/<script[^]*?<\/script>/g)).toEqual([
      '<script type="module" src="../../../dist/element.js"></script>',
    ]);
});

// Between them, the two browsers solve each lesson in both languages.
describe.for([
  ['Chromium', ['lua', 'js']],
  ['Firefox', ['js', 'lua']],
])('%s', ([name, languages]) => {
  let browser, server, page;
  const errors = [];
  beforeAll(async () => {
    [browser, server] = await Promise.all([
      start(name),
      serve({ '/dist/': join(root, 'dist'), '/examples/course/': course }),
    ]);
    page = await browser.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    page.on('pageerror', (error) => errors.push(error.message));
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  const inPlayer = (selector) => `stagecue-player >>> ${selector}`;
  const isReady = (language) =>
    page.waitForFunction(
      (wanted) =>
        document.querySelector('stagecue-player').stage?.actors.some(({ scripts }) => scripts[0]?.language === wanted),
      {},
      language,
    );

  async function open(lesson, language) {
    await page.goto(`${server.url}/examples/course/${lesson}/index.html`);
    await page.waitForFunction(() => document.querySelector('stagecue-player').stage);
    await page.select(inPlayer('[aria-label="Language"]'), language);
    await isReady(language);
    await page.select(inPlayer('[aria-label="Speed"]'), 'Infinity');
    await page.evaluate(() => addEventListener('verdict', ({ detail }) => (globalThis.verdict = detail)));
  }

  async function run() {
    await page.evaluate(() => (globalThis.verdict = undefined));
    await page.click(inPlayer('button.primary'));
    return (await page.waitForFunction(() => globalThis.verdict)).jsonValue();
  }

  test.for(lessons.map((lesson, index) => [lesson, languages[index % 2]]))(
    '%s is solved by typing %s',
    async ([lesson, language]) => {
      await open(lesson, language);
      await page.click(inPlayer('.cm-content'));
      await page.keyboard.down('Control');
      await page.keyboard.press('a');
      await page.keyboard.up('Control');
      const solution = readFileSync(join(course, lesson, `model.${language}`), 'utf8').replace(/^ +/gm, '');
      await page.keyboard.type(solution);
      const { passed, message, source } = await run();
      const shown = await page.$eval(inPlayer('.verdict'), ({ textContent }) => textContent);
      const marks = await page.$$eval(inPlayer('.world'), (worlds) => [
        ...new Set(worlds.map(({ dataset }) => dataset.mark)),
      ]);
      expect([source.replace(/^ +/gm, ''), passed, shown, marks, errors]).toEqual([
        solution,
        true,
        message,
        ['passed'],
        [],
      ]);
    },
  );

  test('the page gives the verdicts that the marker gives', async () => {
    const { results } = JSON.parse(
      (await cli(course, 'mark', '8-maze/maze.exercise.json', 'submissions', '--json')).stdout,
    );
    expect(results.filter(({ passed }) => passed).map(({ file }) => file)).toEqual([
      join('submissions', 'wall-follower.lua'),
    ]);
    await open('8-maze', 'lua');
    for (const { file, worlds } of results.filter((_, index) => index % 2 === Number(name === 'Firefox'))) {
      await page.$eval(
        'stagecue-player',
        (player, text) => (player.source = text),
        readFileSync(join(course, file), 'utf8'),
      );
      expect((await run()).worlds, file).toEqual(worlds);
    }
  });
});
