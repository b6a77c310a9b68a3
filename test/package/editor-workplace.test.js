// The panes, the inspector, the stage's handles, references, and help with scripts.
import { expect, test } from 'vitest';
import { fieldNames } from '../../src/shared/actor-fields.ts';
import { eventually, openEditor, openProject } from './editor-page.js';

const report = (ui) => ui.region('What this affects');
const group = (ui, name) => ui.region('Inspector').getByRole('group', { name, exact: true });
const wire = {
  from: { actor: 'plate', component: 'CollisionTrigger', output: 'Collide' },
  to: { actor: 'door', component: 'WayMover', input: 'DoMove' },
};
const wired = {
  actors: [
    { name: 'door', x: 80, y: 80, components: { WayMover: {} } },
    { name: 'plate', x: 200, y: 80, trigger: true, width: 32, height: 32, components: { CollisionTrigger: {} } },
    { name: 'hero', x: 300, y: 80, script: 'hero.lua', props: { goal: { $actor: 'door' } } },
  ],
  wires: [wire],
  files: { 'hero.lua': 'local it = find("door")\nprint("door")\n' },
};

test('the script has 30 lines on a laptop, and panes resize, fold and are remembered', async (context) => {
  const files = { 'a.lua': 'wait(1)\n'.repeat(60) };
  const { page, press, region } = await openProject(context, { actors: [{ script: 'a.lua' }], files });
  const width = async (name) => Math.round((await region(name).boundingBox()).width);
  const [pane, line] = await Promise.all(
    ['.cm-scroller', '.cm-line'].map((it) => page.locator(it).first().boundingBox()),
  );
  expect(pane.height / line.height).toBeGreaterThan(30);
  const before = await width('Script');
  expect(before).toBeGreaterThan(await width('Stage'));
  const broken = (all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth || it.clientHeight > 24).map((it) => it.textContent);
  for (const tab of ['Scene', 'Actor']) {
    await press(tab, region('Inspector'));
    expect(await page.locator('.field > span:first-child').evaluateAll(broken)).toEqual([]);
  }

  await page.getByRole('separator', { name: 'Between the stage and the script' }).press('ArrowLeft');
  await press('Show the panels');
  await eventually(() => width('Script')).toBeGreaterThan(before);
  const after = await width('Script');
  await page.reload();
  await eventually(() => width('Script')).toBe(after);
  await eventually(() => page.getByRole('button', { name: 'Show the panels' }).getAttribute('aria-pressed')).toBe(
    'false',
  );
  await press('Show the panels');
  await page.getByRole('log').click();
});

test('a script has hover help, signatures and search, and all files are searched', async (context) => {
  const ui = await openProject(context, wired);
  const { page, code } = ui;
  await ui.pick('hero');
  await code.click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('moveTo(math.max(1, 2), ');
  expect(await page.locator('.signature b').textContent()).toBe('y');
  await page.keyboard.type('3)');
  expect(await page.locator('.signature').count()).toBe(0);
  await page.locator('.cm-line', { hasText: 'moveTo' }).hover({ position: { x: 20, y: 10 } });
  await page.locator('.help', { hasText: 'moveTo(x, y' }).waitFor();
  await page.keyboard.press('Control+f');
  await page.keyboard.type('door');
  await eventually(() => page.locator('.cm-searchMatch').count()).toBe(2);

  await page.keyboard.press('Control+Shift+F');
  await page.getByLabel('Search all files').fill('PRINT(');
  await ui.look('search');
  await ui.region('Search').getByRole('button', { name: 'hero.lua:2' }).click();
  await eventually(() =>
    page.evaluate('getSelection().anchorNode.parentElement.closest(".cm-line")?.textContent'),
  ).toBe('print("door")');
});

test('renaming, deleting and duplicating an actor say what refers to it', async (context) => {
  const ui = await openProject(context, wired);
  const { press, enter, exported } = ui;
  await enter('Name', 'gate');
  expect(
    await report(ui)
      .getByRole('checkbox')
      .evaluateAll((all) => all.map((it) => it.checked)),
  ).toEqual([true, false]);
  await ui.look('rename');
  await press('Change to "gate"');
  expect((await exported()).files['hero.lua']).toBe('local it = find("gate")\nprint("door")\n');

  await press('Duplicate');
  await press('Copy the wires');
  expect((await exported()).wires.map(({ to }) => to.actor)).toEqual(['gate', 'gate2']);
  await press('Remove WayMover');
  expect(await report(ui).getByRole('listitem').allTextContents()).toEqual(['the wire plate Collide → gate2 DoMove']);

  await ui.pick('gate');
  await press('Delete');
  expect(await report(ui).getByRole('listitem').allTextContents()).toEqual([
    'the wire plate Collide → gate DoMove',
    'props.goal of hero',
    'hero.lua:1 local it = find("gate")',
  ]);
  await press('Put it back');
  expect(await ui.names()).toContain('gate');
});

test('a scene that does not load is mended in the inspector, and never shows the stage before it', async (context) => {
  const declare = (name) => JSON.stringify({ component: { properties: [{ name, value: 1 }] } });
  const ui = await openProject(context, {
    components: ['Push.json'],
    actors: [
      { name: 'a', x: 80, y: 80, components: { Push: { force: 7 } } },
      { name: 'b', x: 200, y: 80, components: { Push: { force: 8 } } },
    ],
    files: { 'Push.json': declare('force'), 'Push.lua': 'return {}' },
  });
  const { page, press } = ui;
  await press('Push.json');
  await ui.code.fill(declare('power'));
  await ui.banner('has no property "force"');
  await eventually(ui.status).toBe('Saved');
  const address = page.url();
  await page.getByLabel('Open', { exact: true }).selectOption('maze');
  await ui.playedTo(0.1);
  await page.goto(address);
  await ui.banner('has no property "force"');
  await page.mouse.click(...(await ui.at(200, 80)));
  expect(await ui.field('Name').inputValue()).toBe('b');
  await ui.look('mending');
  await page.getByLabel('Move force to').selectOption('power');
  await page.getByRole('alert').getByText('has no property').waitFor({ state: 'detached' });
  expect((await ui.exported()).actors.map(({ components }) => components.Push)).toEqual([{ power: 7 }, { power: 8 }]);
});

test('the inspector has every field of an actor, and sets up a model with sliders and a chart', async (context) => {
  const source = 'while true do plotValue("seen", getParameter("rate")) wait(0.1) end';
  const ui = await openProject(context, { actors: [{ script: { language: 'lua', source } }] });
  const { page, press, field, enter } = ui;
  const labels = await page.locator('.field > span:first-child').allTextContents();
  const keys = labels.map((label) => label.replace(' ', '').replace('Colour', 'color').toLowerCase());
  expect(keys).toEqual(expect.arrayContaining(fieldNames.map((name) => name.toLowerCase())));
  await enter('Opacity', 2);
  await ui.banner('It must be at most 1.');
  await field('Opacity').press('Escape');
  await press('Dismiss');

  await press('Scene');
  await enter('Seed', 4);
  await field('Order').selectOption('shuffled');
  await field('Resumable').check();
  await field('Wrap round').click();
  for (const [kind, name] of [
    ['field', 'grass'],
    ['parameter', 'rate'],
  ]) {
    await page.getByLabel(`Name of a new ${kind}`).fill(name);
    await page.keyboard.press('Enter');
  }
  await group(ui, 'rate').getByLabel('Range').fill('0, 80');
  await page.keyboard.press('Enter');
  await ui.look('scene');
  await press('Model');
  await page.getByRole('slider', { name: 'rate' }).fill('20');
  expect(await ui.exported()).toMatchObject({
    seed: 4,
    order: 'shuffled',
    resumable: true,
    wrap: { width: 512, height: 320 },
    fields: { grass: { columns: 64, rows: 40, cellSize: 8 } },
    parameters: { rate: { value: 20, range: [0, 80] } },
  });
  await ui.transport('Play');
  await ui.playedTo(0.3);
  await page.getByRole('slider', { name: 'rate' }).fill('70');
  await page.waitForFunction(() => stage.series[0].values.at(-1) === 70);
  await page.getByRole('group', { name: 'Charts' }).getByText('seen').waitFor();
  expect(JSON.parse(await ui.download('Recording')).inputs).toMatchObject([{ kind: 'parameter', value: 70 }]);
});

test("the limit on descendants is the user's to set, and is remembered", async (context) => {
  const files = { 'a.lua': 'spawn({ script = "b.lua" })', 'b.lua': 'for i = 1, 3 do spawn({}) end print("all born")' };
  const ui = await openProject(context, { actors: [{ script: 'a.lua' }], files });
  await ui.press('Model');
  await ui.enter('Descendants', 2);
  await ui.page.reload();
  await ui.transport('Play');
  await ui.page.getByRole('log').getByText('limits.descendants').waitFor();
  await ui.transport('Stop');
  await ui.press('Model');
  await ui.enter('Descendants', 20000);
  await ui.transport('Play');
  await ui.page.getByRole('log').getByText('all born').waitFor();
});

test("a model's example opens on its sliders and charts", async (context) => {
  const ui = await openEditor(context, 'wolf-sheep');
  await ui.page.getByRole('group', { name: 'Charts' }).getByText('wolves').waitFor();
  await ui.playedTo(0.5);
  await ui.transport('Pause');
  expect(await ui.region('Inspector').getByRole('slider').count()).toBeGreaterThan(1);
  await ui.look('model');
});

test('boxes and routes are dragged, each drag is one step, and new things land in view', async (context) => {
  const ui = await openProject(context, { actors: [{ name: 'a', x: 96, y: 96, width: 32, height: 32 }] });
  const { page, press, at, drag } = ui;
  const first = async () => (await ui.exported()).actors[0];
  await drag(await at(112, 112), await at(176, 144));
  expect(await first()).toMatchObject({ x: 128, y: 112, width: 96, height: 64 });
  await page.keyboard.press('Control+z');
  await press('Add a route');
  await drag(await at(160, 160), await at(288, 224));
  await drag(await at(224, 160), await at(288, 96));
  await ui.look('route');
  await page.mouse.dblclick(...(await at(160, 96)));
  expect(await first()).toMatchObject({
    width: 32,
    props: {
      route: [
        { x: 288, y: 96 },
        { x: 288, y: 224 },
      ],
    },
  });

  await press('Flow graph');
  for (let i = 0; i < 8; i++) await press('Add trigger');
  expect(new Set((await ui.exported()).actors.map(({ x, y }) => `${x} ${y}`)).size).toBe(9);
  const graph = await page.locator('.graph').boundingBox();
  await eventually(async () => {
    const { x, y, width, height } = await page.locator('.react-flow__node', { hasText: 'trigger8' }).boundingBox();
    return x >= graph.x && y >= graph.y && x + width <= graph.x + graph.width && y + height <= graph.y + graph.height;
  }).toBe(true);
});

test('Ctrl+Z works after any control, and undoes one edit', async (context) => {
  const ui = await openProject(context, wired);
  const { page, field, enter } = ui;
  const edits = [
    () => enter('X', 5),
    () => enter('X', 6),
    () => field('Solid').check(),
    () => enter('moveSpeed', 7),
    () => enter('moveSpeed', 8),
    () => field('nextPoint').selectOption('plate'),
    () => page.getByLabel('Colour picker').fill('#112233'),
    () => page.getByRole('application').press('ArrowDown'),
    () => page.getByRole('application').press('ArrowDown'),
  ];
  const states = [];
  const state = () =>
    ui
      .region('Inspector')
      .locator('input, select')
      .evaluateAll((all) => all.map((it) => `${it.value} ${it.checked}`).join());
  for (const edit of edits) {
    states.push(await state());
    await edit();
    await page.keyboard.press('Control+z');
    expect(await state()).toBe(states.at(-1));
    await page.keyboard.press('Control+Shift+z');
    expect(await state()).not.toBe(states.at(-1));
  }
  for (const edit of edits.slice(-2)) await edit();
  await page.keyboard.press('Control+z');
  expect(await field('Y').inputValue()).toBe(String(80 + 3 * 16));
});
