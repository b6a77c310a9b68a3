import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { root } from './folder.js';
import { eventually, open, PATIENCE, player, sceneWith } from './player-page.js';

vi.setConfig({ testTimeout: 2 * PATIENCE });

test('Step, Run, Pause, Reset, and the events', async (context) => {
  const { page, press, stage } = await open(
    context,
    player('\n    move(50)\n    turn(90)\n    repeat wait(0.1) until self.props.go\n    print("end")\n', 'editable'),
  );
  const running = () => page.locator('.cm-running').allTextContents();
  await page.locator('stagecue-player').evaluate((element) => element.step());
  await eventually(running).toEqual(['turn(90)']);
  expect(await stage('actors[0].x')).toBe(50);
  await press('Run');
  await eventually(() => page.getByRole('status').textContent()).toBe('Running');
  await press('Pause');
  expect([await page.getByRole('status').textContent(), await stage('paused')]).toEqual(['Paused', true]);
  await stage('actors[0].props.go = true');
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
  await page.reload();
  await eventually(() => page.getByRole('textbox').allTextContents()).toEqual(['move(1)', 'move(1)']);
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
  await eventually(() => page.workers().length).toBe(10);
  await page.evaluate(() => document.querySelector('main').remove());
  await eventually(() => page.workers().length).toBe(0);
});

test('it takes keys only when focused, and rests off screen', async (context) => {
  const { page, stage } = await open(
    context,
    `<input aria-label="other">${player('on("key", print) move(1e6)', 'autoplay')}<div style="height:3000px"></div>`,
  );
  await eventually(() => stage('actors[0].x')).toBeGreaterThan(0);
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
    const scene = sceneWith({ name: markup, label: markup, script: { language: 'lua', source } });
    const { page } = await open(context, '<stagecue-player src="scene.json" autoplay editable></stagecue-player>', {
      routes: { '/scene.json': scene },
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

test('a player that moves to an iframe and back keeps its styles, its text and its stage', async (context) => {
  const { page } = await open(context, `${player('print(1)', 'editable')}<iframe width="900" height="600"></iframe>`);
  const element = await page.locator('stagecue-player').elementHandle();
  const looks = (scope) =>
    Promise.all([
      scope.locator('canvas').evaluate(({ clientHeight }) => clientHeight),
      scope.locator('.cm-editor').evaluate((editor) => [getComputedStyle(editor).display, editor.clientHeight]),
    ]);
  const atHome = await looks(page);
  await page.getByRole('textbox').fill('print(2)');
  for (const [scope, isInner, word] of [
    [page.frameLocator('iframe'), true, '22'],
    [page, false, '222'],
  ]) {
    const kept = await element.evaluate((moved, inner) => {
      const { stage } = moved;
      (inner ? frames[0].document : document).body.prepend(moved);
      return moved.stage === stage;
    }, isInner);
    expect([kept, await looks(scope)]).toEqual([true, atHome]);
    for (const key of ['End', 'ArrowLeft', '2', 'Control+Enter']) await scope.getByRole('textbox').press(key);
    await eventually(() => scope.getByRole('log').textContent()).toBe(`actor ${word}`);
  }
  await element.evaluate((moved) => (moved.firstChild.text = 'print(3)'));
  await eventually(() => page.getByRole('textbox').allTextContents()).toEqual(['print(3)']);
  expect(await looks(page)).toEqual(atHome);
});

test('the console shows a warning once for each place', async (context) => {
  const { page } = await open(context, player('move(1)'));
  await page.locator('stagecue-player').evaluate(async (element) => {
    // The stage raises few warnings that repeat, so these go straight to the listeners of the next one.
    const prototype = Object.getPrototypeOf(element.stage);
    const [{ on }, listeners] = [prototype, []];
    prototype.on = function (name, listener) {
      if (name === 'warning') listeners.push(listener);
      return on.call(this, name, listener);
    };
    await element.reset();
    const [actor] = element.stage.actors;
    for (const [who, file, line, message] of [
      [actor, 'a.lua', 1, '<b>first</b>'],
      [actor, 'a.lua', 1, 'again'],
      [actor, 'a.lua', 2, 'second'],
      [undefined, 'map.tmx', 0, 'no solids'],
      [undefined, 'map.tmx', 0, 'no solids'],
    ])
      for (const listener of listeners) listener({ actor: who, file, line, message, time: 0 });
  });
  await eventually(() => page.locator('.console .warning').allTextContents()).toEqual([
    'actor a.lua:1: warning: <b>first</b>',
    'actor a.lua:2: warning: second',
    'map.tmx: warning: no solids',
  ]);
});

test("the console shows a map's warning", async (context) => {
  const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
    <tileset firstgid="1" name="walls" tilewidth="32" tileheight="32" tilecount="1" columns="0">
      <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    </tileset>
    <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
  </map>`;
  const routes = { '/scene.json': '{ "version": 1, "level": "town.tmx" }', '/town.tmx': map };
  const { page } = await open(context, '<stagecue-player src="scene.json" autoplay></stagecue-player>', { routes });
  await eventually(() => page.getByRole('log').textContent()).toMatch(/^town\.tmx:\d+: warning: .*"collides"/);
});
