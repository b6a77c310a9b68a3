import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { serve } from '../../scripts/serve.js';
import { root } from './folder.js';

let browser, server;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), serve({ '/dist/': join(root, 'dist') })]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

const player = (source, attributes = '', type = 'lua') =>
  `<stagecue-player ${attributes}><script type="text/${type}">${source}</script></stagecue-player>`;
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

async function open({ onTestFinished }, body, options) {
  server.routes['/index.html'] =
    `<!doctype html><html lang="en"><title>t</title><meta name="viewport" content="width=device-width">
    <script>events = []; for (const name of ['ready', 'print', 'fault', 'finish']) addEventListener(name, ({ detail }) => events.push(name + ' ' + (detail.text ?? detail.line ?? '')));</script>
    <script type="module" src="/dist/element.js"></script><main>${body}</main>`;
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('dialog', (dialog) => errors.push(dialog.message()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(`${server.url}/index.html`);
  await page.waitForFunction(() => events.includes('ready '));
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  return {
    page,
    press,
    stage: (expression) => page.evaluate(`document.querySelector('stagecue-player').stage.${expression}`),
  };
}

test('Step, Run, Pause, Reset, and the events', async (context) => {
  const { page, press, stage } = await open(
    context,
    player('\n    move(50)\n    turn(90)\n    move(200)\n    print("end")\n', 'editable'),
  );
  for (const line of ['move(50)', 'turn(90)']) {
    await press('Step');
    await eventually(() => page.locator('.cm-running').allTextContents()).toEqual([line]);
  }
  expect(await stage('actors[0].x')).toBe(50);
  await press('Run');
  await press('Pause');
  expect([await page.getByRole('status').textContent(), await stage('paused')]).toEqual(['Paused', true]);
  await page.getByLabel('Speed').selectOption('8');
  await press('Run');
  await eventually(() => page.evaluate('events')).toEqual(['ready ', 'print end', 'finish ']);
  await press('Reset');
  await eventually(() => page.getByRole('status').textContent()).toBe('Ready');
  expect([await stage('time'), await stage('timeScale'), await page.getByRole('log').textContent()]).toEqual([
    0,
    8,
    '',
  ]);
});

test("a learner's text is kept for its own player, and its faults are marked", async (context) => {
  const { page } = await open(context, player('move(1)', 'editable commands="move" max-commands="2"').repeat(2));
  const first = page.locator('stagecue-player').first();
  for (const [text, line, message] of [
    ['move(1)\nmove(2))', 'move(2))', 'Line 2'],
    ['turn(1)', 'turn(1)', 'not allowed'],
    ['move(1) move(2)\nmove(3)', 'move(3)', 'more than 2 commands'],
  ]) {
    await first.getByRole('textbox').fill(text);
    await first.getByRole('textbox').press('Control+Enter');
    await eventually(() => first.locator('.cm-fault').allTextContents()).toEqual([line]);
    expect(await first.getByRole('alert').textContent()).toContain(message);
  }
  await page.reload();
  await eventually(() => page.getByRole('textbox').allTextContents()).toEqual(['move(1) move(2)move(3)', 'move(1)']);
  await first.getByRole('button', { name: 'Restore' }).click();
  expect(await page.evaluate('localStorage.length')).toBe(0);
});

test('ten players do not disturb each other, and free their workers', async (context) => {
  const sources = Array.from({ length: 10 }, (_, i) =>
    i === 3 ? 'while true do end' : i === 4 ? 'error("x")' : `n = ${i}; move(20); print(n)`,
  );
  const { page } = await open(
    context,
    sources
      .map((source, i) => player(source, 'autoplay style="float:left;width:19%"', i > 6 ? 'stagecue-js' : 'lua'))
      .join(''),
    { viewport: { width: 1600, height: 1000 } },
  );
  await eventually(() => page.getByRole('log').allTextContents()).toEqual(
    sources.map((_, i) => (i === 3 ? '' : i === 4 ? 'actor actor.lua:1: x' : `actor ${i}`)),
  );
  expect(page.workers()).toHaveLength(10);
  await page.evaluate(() => document.querySelector('main').remove());
  await eventually(() => page.workers().length).toBe(0);
});

test('it takes keys only when focused, and rests off screen', async (context) => {
  const { page, stage } = await open(
    context,
    `<input aria-label="other">${player('on("key", print) move(1e6)', 'autoplay')}<div style="height:3000px"></div>`,
  );
  await page.getByLabel('other').press('a');
  await page.getByRole('application').press('ArrowDown');
  await eventually(() => page.getByRole('log').textContent()).toBe('actor down');
  expect(await page.evaluate('scrollY')).toBe(0);
  await page.evaluate('scrollTo(0, 3000)');
  await eventually(() => stage('paused')).toBe(true);
  await page.evaluate('scrollTo(0, 0)');
  await eventually(() => stage('paused')).toBe(false);
});

test.for([
  ['light', 1000],
  ['dark', 340],
])(
  'markup stays text, a question is answered by keyboard, and axe is content: %s at %i px',
  async ([colorScheme, width], context) => {
    const markup = '<img src=x onerror=alert(1)>';
    const source = `say("${markup}", 0.1) print("${markup}")\nprint(ask("${markup}", { "${markup}", "No" })) error("${markup}") -- note`;
    server.routes['/scene.json'] = JSON.stringify({
      version: 1,
      actors: [{ name: markup, label: markup, script: { language: 'lua', source } }],
    });
    const { page } = await open(context, '<stagecue-player src="scene.json" autoplay editable></stagecue-player>', {
      colorScheme,
      viewport: { width, height: 900 },
    });
    await page.addScriptTag({ path: join(root, 'node_modules/axe-core/axe.min.js') });
    const serious = () =>
      page.evaluate(async () =>
        (await axe.run()).violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      );
    await page.getByRole('button', { name: markup }).waitFor();
    expect(await serious()).toEqual([]);
    await page.getByRole('application').focus();
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await eventually(() => page.getByRole('alert').allTextContents()).toEqual([`Line 2: ${markup}`]);
    await eventually(() => page.getByRole('log').textContent()).toContain(`${markup} ${markup}${markup} No`);
    expect([
      await serious(),
      await page.locator('img').count(),
      await page.evaluate('document.documentElement.scrollWidth'),
    ]).toEqual([[], 0, width]);
  },
);
