import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { root } from './folder.js';
import { eventually, open, PATIENCE, player, sceneWith } from './player-page.js';

vi.setConfig({ testTimeout: 2 * PATIENCE });

const lua = (source) => ({ language: 'lua', source });
const status = (page) => page.getByRole('status').textContent();
const shows = (page, text) => eventually(() => status(page)).toBe(text);
const element = (page, ...call) => page.locator('stagecue-player').evaluate(...call);
const frames = (page) =>
  page.evaluate(async () => {
    for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
  });

const world = (x) => ({
  version: 1,
  actors: [
    { name: 'robot', speed: 200 },
    { name: 'flag', x },
  ],
});
function lesson(context, more = {}, { attributes = '', routes, ...options } = {}) {
  const exercise = {
    version: 1,
    title: '<b>Go</b>',
    task: 'Use `move(<i>)`.',
    hints: ['First <img src=x>', 'Second'],
    worlds: [{ scene: world(10) }, { scene: world(20), name: 'Far' }, { scene: world(30), hidden: true }],
    learner: 'robot',
    starter: [lua('move(10)'), { language: 'js', source: 'move(1);' }],
    check: lua('waitFor("finished") if learner.x == find("flag").x then pass() else fail("<u>Short</u>") end'),
    ...more,
  };
  const listen = `<script>heard = []; for (const name of ['verdict', 'change']) addEventListener(name, ({ detail }) => heard.push({ name, ...detail }))</script>`;
  const body = `${listen}<stagecue-player exercise="go.exercise.json" ${attributes}></stagecue-player>`;
  return open(context, body, { routes: { '/go.exercise.json': JSON.stringify(exercise), ...routes }, ...options });
}
const verdictIs = (page, text) => eventually(() => page.locator('.verdict').textContent()).toEqual(text);
const marks = (page) => page.locator('.world').evaluateAll((all) => all.map((each) => each.ariaLabel));
const SOLUTION = 'move(find("flag").x)';

test('a drawing exercise shows what to draw, and lays a wrong drawing over it', async (context) => {
  const { page } = await lesson(context, {
    starter: lua('penDown() move(10)'),
    model: lua('penColor("red") penDown() move(find("flag").x * 4)'),
    check: lua('if waitFor("finished").sameDrawing then pass() else fail("No") end'),
  });
  const goal = page.getByRole('img', { name: 'What to draw', exact: true });
  const middle = (canvas) => [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
  expect(await goal.evaluate(middle)).toEqual([255, 0, 0, 255]);
  const { width } = await goal.boundingBox();
  await page.getByRole('button', { name: 'Far' }).click();
  await eventually(async () => (await goal.boundingBox())?.width).toBe(width + 40);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await verdictIs(page, 'No');
  const comparison = page.getByRole('img', { name: 'Your drawing, over' });
  expect(await comparison.count()).toBe(1);
  await page.getByRole('textbox').pressSequentially(' ');
  await eventually(() => comparison.count()).toBe(0);
});

test('an exercise shows its task, hints, worlds and verdict, and forgets a verdict when the code changes', async (context) => {
  const { page, press, stage, texts } = await lesson(context);
  expect(await page.locator('.task').innerText()).toMatch(/^<b>Go<\/b>\s+Use move\(<i>\)\.\s+Hint 1 of 2$/);
  await press('Hint 1 of 2');
  expect(await page.getByRole('listitem').allTextContents()).toEqual(['First <img src=x>']);
  await press('Run');
  await verdictIs(page, 'Far: <u>Short</u>');
  expect(await marks(page)).toEqual(['World 1: passed', 'Far: failed', 'Hidden world 3: failed']);
  await press('Far: failed');
  await eventually(() => element(page, (own) => own.stage?.find('flag').x)).toBe(20);
  await verdictIs(page, 'Far: <u>Short</u>');
  await page.addScriptTag({ path: join(root, 'node_modules/axe-core/axe.min.js') });
  expect(await page.evaluate(async () => (await axe.run('stagecue-player')).violations.map(({ id }) => id))).toEqual(
    [],
  );

  await element(page, (own, text) => (own.source = text), SOLUTION);
  expect([await page.locator('.verdict').textContent(), (await marks(page))[0]]).toEqual(['', 'World 1: not tried']);
  await press('Run');
  await verdictIs(page, 'Solved!');
  expect([await status(page), await stage('find("robot").x')]).toEqual(['Finished', 20]);
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual(['go.lua', SOLUTION]);

  await page.getByLabel('Language').selectOption('js');
  await eventually(texts).toEqual(['move(1);']);
  await verdictIs(page, '');
  await page.getByLabel('Language').selectOption('lua');
  await eventually(texts).toEqual([SOLUTION]);
  await element(page, (own) => own.restore());
  const heard = (await page.evaluate('heard')).map(({ name, passed, source }) => [name, passed, source].join());
  await element(page, (own) => own.remove());
  await eventually(() => page.workers().length).toBe(0);
  expect(heard).toEqual([
    'verdict,false,move(10)',
    `change,,${SOLUTION}`,
    `verdict,true,${SOLUTION}`,
    'change,,move(1);',
    `change,,${SOLUTION}`,
    'change,,move(10)',
  ]);
});

test('Run after the time limit starts again, and an edit ends a marked run', async (context) => {
  const { page, press } = await lesson(
    context,
    { seconds: 1, starter: lua(`wait(1.5) ${SOLUTION}`) },
    { attributes: 'speed="8"' },
  );
  for (const count of [1, 2]) {
    await press('Run');
    await eventually(() => page.evaluate('heard.map(({ message }) => message)')).toEqual(
      Array(count).fill('The script had not finished after 1 seconds.'),
    );
  }
  await element(page, async (own) => {
    await own.run();
    own.source = '';
  });
  await frames(page);
  expect([
    await status(page),
    await page.evaluate('heard.at(-1).name'),
    await page.locator('.verdict').textContent(),
  ]).toEqual(['Ready', 'change', '']);
});

test('on a phone the verdict comes into view, and offline it still comes', async (context) => {
  const task = 'A long task. '.repeat(60);
  const { page } = await lesson(context, { task, answers: [10] }, { viewport: { width: 360, height: 420 } });
  await page.context().setOffline(true);
  await page.getByRole('textbox').fill(`penDown() askNumber("n") ${SOLUTION}`);
  await page.evaluate('scrollTo(0, 1e4)');
  await page.keyboard.press('Control+Enter');
  await verdictIs(page, 'Solved!');
  const { y, height } = await page.locator('.verdict').boundingBox();
  expect([y >= 0, y + height <= 420, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([
    true,
    true,
    360,
  ]);
  expect(await page.getByRole('log').textContent()).toBe('robot n (answer: 10)');
  await page.getByRole('button', { name: 'Play it yourself' }).click();
  await page.locator('input').fill('4');
  await page.keyboard.press('Enter');
  await shows(page, 'Finished');
  await verdictIs(page, '');
});

test('a syntax error is not a finish, and it goes when the code changes', async (context) => {
  const { page, press } = await open(context, player('move(', 'editable'));
  await press('Run');
  await frames(page);
  await shows(page, 'Stopped by an error');
  expect(await page.evaluate('events')).toEqual(['ready ', 'fault 1']);
  await page.getByRole('textbox').fill('wait(0)\nerror("x")');
  expect([
    await status(page),
    await page.getByRole('alert').count(),
    await page.getByRole('log').textContent(),
  ]).toEqual(['Ready', 0, '']);
  await press('Run');
  await eventually(() => page.evaluate('events.slice(2)')).toEqual(['ready ', 'fault 2', 'finish ']);
  await shows(page, 'Stopped by an error');
});

test.for([
  'on("key", print)',
  'require("stagecue/computercraft") print(os.pullEvent("key") and "down") os.pullEvent("key")',
])('Run gives the keys to a script that waits for them: %s', async (source, context) => {
  const { page, press } = await open(context, `${player(source, 'editable')}<div style="height:3000px"></div>`);
  await press('Run');
  await shows(page, 'Waiting for you');
  await page.keyboard.press('ArrowDown');
  await eventually(() => page.evaluate('[scrollY, ...events]')).toEqual([0, 'ready ', 'print down']);
  await page.getByRole('textbox').press('Control+Enter');
  await eventually(() => element(page, ({ shadowRoot }) => shadowRoot.activeElement?.localName)).toBe('canvas');
});

test('each Step carries out one command, however long, and a screen reader hears of it', async (context) => {
  const script = lua('step()\nwait(30)\nturn(90)\nstep()');
  const scene = JSON.stringify({
    version: 1,
    level: { map: ['...', '###'] },
    actors: [{ name: 'robot', x: 16, y: 16, script }],
  });
  const { page, stage } = await open(context, '<stagecue-player src="s.json" editable></stagecue-player>', {
    routes: { '/s.json': scene },
  });
  const step = () => element(page, (own) => own.step());
  const spoken = () => page.locator('.spoken').textContent();
  expect(await page.locator('#scene').textContent()).toBe('robot is at column 0, row 0, facing right.');
  await step();
  expect([await stage('actors[0].x'), await spoken()]).toEqual([48, 'robot is at column 1, row 0, facing right.']);
  await step();
  expect(Math.floor(await stage('time'))).toBe(30);
  await step();
  await shows(page, 'Finished');
  expect(await spoken()).toBe('robot is blocked. robot is at column 1, row 0, facing down.');
});

test('a scene runs again offline, and a failed src leaves nothing of the old one', async (context) => {
  const routes = { '/s.json': sceneWith({ script: 'a.lua' }), '/a.lua': 'penDown() move(5) print("ran")' };
  const { page, press } = await open(context, '<stagecue-player src="s.json"></stagecue-player>', { routes });
  await page.context().setOffline(true);
  for (const count of [1, 2]) {
    await press('Run');
    await eventually(() => page.evaluate('events.length')).toBe(3 * count);
  }
  await press('Reset');
  await shows(page, 'Ready');
  expect(await page.evaluate('events.slice(0, 3)')).toEqual(['ready ', 'print ran', 'finish ']);
  await page.context().setOffline(false);
  await element(page, (own) => (own.src = 'missing.json'));
  await shows(page, 'Could not load');
  const isBlank = await page
    .locator('canvas')
    .evaluate((canvas) => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean));
  expect([isBlank, await page.getByRole('alert').textContent()]).toEqual([
    true,
    expect.stringContaining('missing.json'),
  ]);
});

test("an ancestor's colours, early properties and an early pause are obeyed", async (context) => {
  const early = `<script>Object.assign(document.querySelector('stagecue-player'), { src: 's.json', source: 'print(2) wait(1e4)', speed: 3 })</script>`;
  const body = `<div style="--stagecue-accent: rgb(1, 2, 3)"><stagecue-player></stagecue-player></div>${early}`;
  const { page, press, stage } = await open(context, body, {
    routes: { '/s.json': sceneWith({ script: lua('print(1)') }) },
  });
  expect(await page.locator('.primary').evaluate((button) => getComputedStyle(button).backgroundColor)).toBe(
    'rgb(1, 2, 3)',
  );
  for (const start of ['run', 'autoplay']) {
    await element(
      page,
      (own, how) => {
        [own.autoplay, own.seed] = [how === 'autoplay', how.length];
        if (how === 'run') void own.run();
        own.pause();
      },
      start,
    );
    await shows(page, 'Ready');
    await frames(page);
    expect([await status(page), await stage('time')]).toEqual(['Ready', 0]);
  }
  await press('Run');
  await eventually(() => page.evaluate('events.at(-1)')).toBe('print 2');
  expect([await stage('timeScale'), await page.getByLabel('Speed').inputValue()]).toEqual([3, '3']);
});

test('every word of the player is translated by the table', async (context) => {
  const english = Object.keys(JSON.parse(readFileSync(join(root, 'dist/words.json'), 'utf8')));
  const table = Object.fromEntries(english.map((text) => [text, `§${text.match(/\{\w+\}/g)?.join('') ?? ''}`]));
  const more = { title: '1', task: '2', hints: ['3'], worlds: [{ scene: world(10), keys: ['a'] }] };
  const routes = { '/xx.json': JSON.stringify({ ...table, Run: '§§', Rnu: '' }) };
  const { page, press } = await lesson(context, more, { attributes: 'words="xx.json" speed="Infinity"', routes });
  await press('§§');
  await verdictIs(page, '§');
  expect(await page.locator('.console').textContent()).toContain('never says "Rnu" (did you mean "Run"?)');
  const said = await element(page, ({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('.player *:not(.console *, .cm-editor *), .cm-content')].flatMap((each) => [
      each.title,
      each.ariaLabel,
      each.dataset.empty,
      !each.children.length && each.textContent,
    ]),
  );
  const left = said
    .filter(Boolean)
    .join(' ')
    .replace(/robot|flag/g, '')
    .match(/[a-z]+/gi);
  expect(left).toEqual(['Lua', 'JavaScript']);
});
