import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';

// One page serves every test, and each imports a project of its own.
const endings = [];
let ui;
let page;
beforeAll(async () => {
  ui = await openEditor({ onTestFinished: (end) => endings.push(end) });
  ({ page } = ui);
  await ui.playedTo(0.01);
}, 120_000);
afterAll(() => Promise.all(endings.map((end) => end())));

/** Each key is an actor's name, and each value its script or its fields. */
async function open(cast, more = {}, extension = 'lua') {
  const files = { ...more.files };
  const actors = Object.entries(cast).map(([name, given], i) => {
    if (typeof given === 'string') files[`${name}.${extension}`] = given;
    return { name, y: i * 40, ...(typeof given === 'string' ? { script: `${name}.${extension}` } : given) };
  });
  await load({ version: 1, actors, ...more, files });
}

async function load(value) {
  const before = page.url();
  await page.evaluate('delete globalThis.stage');
  await ui.upload(value);
  await eventually(() => page.url()).not.toBe(before);
}

const play = async (until = 0.1) => (await ui.transport('Play'), ui.playedTo(until));
const texts = (selector) => page.locator(selector).allTextContents();
const status = (name) => page.getByRole('status', { name }).textContent();
const error = () => status('Script error');
const notice = () => status('Differences from the project');
const problems = async () => (await panel('Problems'), texts('.problems button'));
const panel = (name) =>
  ui
    .region('Panels')
    .getByRole('button', { name: new RegExp(`^${name}( \\d+)?$`) })
    .click();
const tab = (name) => ui.press(name, ui.region('Script'));
const badge = (name) =>
  page
    .getByRole('listbox')
    .getByRole('option', { name, exact: true })
    .evaluate((row) => row.querySelector('.actor-status')?.dataset.status ?? '');
const run = () => ui.code.press('Control+Enter');
const printed = async (text) => (await panel('Console'), page.getByRole('log').getByText(text).first().waitFor());
const live = (code) => eventually(() => page.evaluate(code));
const stoppedAt = (text) =>
  eventually(() => texts('.code:visible .cm-running'))
    .toEqual([text])
    .then(() => ui.region('Call stack').getByRole('button').first().waitFor());

async function goTo(line) {
  await ui.code.press('Control+Home');
  for (let at = 1; at < line; at++) await page.keyboard.press('ArrowDown');
}
const toggle = async (line) => (await goTo(line), page.keyboard.press('F9'));
const insert = async (line, text) => (await goTo(line), page.keyboard.insertText(text));
async function replace(line, text) {
  await goTo(line);
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText(text);
}

/** The dot and the text of each line that has a breakpoint. */
const breakpoints = () =>
  page.evaluate(() =>
    [...document.querySelectorAll('.breakpoint')].map((dot) => {
      const { top, height } = dot.getBoundingClientRect();
      const line = [...document.querySelectorAll('.cm-line')].findLast(
        (each) => each.getBoundingClientRect().top < top + height / 2,
      );
      return `${dot.textContent} ${line.textContent.trim()}`;
    }),
  );

async function evaluate(text) {
  await page.getByLabel('Evaluate').fill(text);
  await page.keyboard.press('Enter');
  const latest = () => ui.region('Output').locator('div').first().textContent();
  await eventually(latest).toMatch(/ → [^…]/);
  return (await latest()).slice(text.length + 3);
}

test('one typo on two lines is marked at each in turn', async () => {
  await open({ hero: 'mvoe(1)\nturn(1)\nturn(1)\nmvoe(1)' });
  await play();
  await eventually(error).toMatch(/^Line 1: /);
  await replace(1, 'move(1)');
  await eventually(error).toBe('');
  await run();
  await eventually(error).toMatch(/^Line 4: /);
  await insert(1, '-- above\n');
  await eventually(error).toMatch(/^Line 5: /);
  expect(await texts('.cm-fault')).toEqual(['mvoe(1)']);
});

test("each actor's fault is its own, and outlasts a flood of prints", async () => {
  await open({ ann: 'error("oops")', bob: '\nerror("oops")', loud: 'for i = 1, 700 do print(i) end print("over")' });
  await play();
  await printed('over');
  expect(await texts('.line.fault')).toEqual(['ann oopsann.lua:1', 'bob oopsbob.lua:2']);
  expect(await problems()).toEqual(['Error ann: oops ann.lua:1', 'Error bob: oops bob.lua:2']);
  expect([await badge('bob'), await badge('loud')]).toEqual(['failed', '']);
  await page.locator('.problems button').last().click();
  await eventually(error).toBe('Line 2: oops');
  expect(await page.getByRole('option', { selected: true, name: 'bob' }).count()).toBe(1);
});

test("a module's fault shows in its tab and at the call, and Run takes the mended module", async () => {
  const files = { 'util.lua': 'return { go = function()\n  error("broken")\nend }' };
  await open({ hero: 'local util = require("util")\n\nutil.go()' }, { modules: ['util.lua'], files });
  await play();
  await eventually(error).toBe('Line 3: in util.lua:2: broken');
  await tab('util.lua');
  await eventually(error).toBe('Line 2: broken (hero)');
  await replace(2, 'print("mended")');
  await tab('hero.lua');
  await run();
  await printed('mended');
  expect([await problems(), await notice()]).toEqual([[], '']);
});

test('the list of problems has those of files that are not open, and leads to each', async () => {
  await open({ hero: 'move(1)', bob: 'move(1)\nturn(90))', cat: '\n\nmove(sise)' });
  await eventually(problems).toEqual([
    expect.stringMatching(/^Error .* bob.lua:2$/),
    expect.stringMatching(/^Warning .*sise.* cat.lua:3$/),
  ]);
  await page.locator('.problems button').last().click();
  await live('getSelection().anchorNode.parentElement.closest(".cm-line")?.textContent').toBe('move(sise)');
  await ui.look('problems');
  await replace(3, 'move(3)');
  await eventually(problems).toHaveLength(1);
});

test.for([
  ['lua', 'while true do\n  wait(0.1)\n  turn(1)\n  move(1)\nend', '-- a\n-- b\n'],
  ['js', 'for (;;) {\n  wait(0.1)\n  turn(1)\n  move(1)\n}', '// a\n// b\n'],
  ['ts', 'for (let n: number; ; ) {\n  wait(0.1)\n  turn(1)\n  move(1)\n}', 'type A = 1\n// b\n'],
])('in %s, a breakpoint stops at its statement whatever is inserted above it', async ([extension, source, above]) => {
  await open({ hero: source }, {}, extension);
  await play();
  await insert(1, above);
  await toggle(5);
  await stoppedAt('  turn(1)');
  expect(await ui.region('Call stack').getByRole('button').allTextContents()).toEqual([`script hero.${extension}:5`]);
  // A step onto a line that has since been edited shows the version that runs.
  await replace(6, '  move(2)');
  await ui.press('Step line');
  await stoppedAt('  move(1)');
  expect(await status('What is running')).toContain('This is the version that is running');
  await ui.press('Back to my edits');
  await run();
  await eventually(() => status('What is running')).toBe('');
  await stoppedAt('  turn(1)');
});

test('breakpoints outlast Undo and a reload, and one that cannot stop says why', async () => {
  await open({ hero: 'wait(1e6)\nmove(1)\n-- rest\nturn(1)\nmove(2)' });
  await toggle(2);
  await toggle(3);
  const set = ['● move(1)', '○ -- rest'];
  await eventually(breakpoints).toEqual(set);
  expect(await status('What is running')).toContain('Line 3 has no statement');
  for (const undo of [() => ui.code.press('Control+z'), () => ui.press('Undo')]) {
    await ui.code.fill('print("other")');
    await eventually(breakpoints).toEqual([]);
    await undo();
    await eventually(breakpoints).toEqual(set);
  }
  await eventually(ui.status).toMatch(/^Saved/);
  await page.reload();
  await eventually(breakpoints).toEqual(set);
  await play();
  await insert(1, 'turn(5)\n');
  await toggle(1);
  await eventually(breakpoints).toEqual(['○ turn(5)', ...set]);
  expect(await page.locator('.breakpoint').first().getAttribute('title')).toBe('Line 1 is not running yet.');
});

test('a rewind past edits says what is not running, and so does a recording of them', async () => {
  await open({ hero: 'wait(1e6)' });
  await play(0.3);
  await ui.code.fill('print("new") wait(1e6)');
  await run();
  await ui.press('Add block');
  await live('stage.actors.length').toBe(2);
  await ui.pick('hero');
  await eventually(notice).toBe('');
  await ui.playedTo((await page.evaluate('stage.time')) + 0.1);
  const recording = await ui.download('Recording');
  await ui.seek(5);
  await eventually(notice).toMatch(/hero runs other code.*lacks the new actor block/);
  expect([await badge('hero'), await badge('block')]).toEqual(['differs', 'absent']);
  expect(await status('What is running')).toContain('The stage runs another version');
  await ui.look('rewound');
  await ui.press('Run the edits');
  await printed('new');
  await eventually(notice).toBe('');
  expect(await page.evaluate('stage.actors.map(({ name }) => name)')).toEqual(['hero', 'block']);

  await load(recording);
  await eventually(notice).toMatch(/hero runs other code.*The recording has changed the stage/);
  await ui.press('Show it');
  expect(await page.getByLabel('Running version of hero.lua').textContent()).toBe('print("new") wait(1e6)');
});

test('Run on a shared file names those who still run the old one, and each version stops at its own line', async () => {
  await open({ ann: 'on("go", function()\n  turn(1)\n  move(1)\nend)', bob: { script: 'ann.lua' } });
  await play();
  await insert(1, '-- new\n');
  await run();
  await eventually(() => status('What is running')).toContain('bob still runs another version');
  expect([await badge('ann'), await badge('bob')]).toEqual(['', 'differs']);
  await toggle(3);
  await page.evaluate('stage.broadcast("go")');
  const stopped = [];
  for (let count = 0; count < 2; count++) {
    const heading = ui.region('Call stack').getByRole('heading');
    await eventually(async () => ['Call stack', ...stopped].includes(await heading.textContent())).toBe(false);
    stopped.push(await heading.textContent());
    await stoppedAt('  turn(1)');
    await ui.press('Continue');
  }
  expect(stopped.sort()).toEqual(['Calls in ann', 'Calls in bob']);
  await ui.pick('ann');
  await ui.press('Run this one in all');
  await eventually(notice).toBe('');
});

test.for([
  ['lua', 'local n = 0\nwhile true do\n  n = n + 1\nend'],
  ['js', 'let n = 0\nwhile (true) {\n  n = n + 1\n}'],
])('an endless loop in %s is named, with its line', async ([extension, source]) => {
  await open({ hero: source }, {}, extension);
  await play();
  await eventually(() => texts('.activity')).toEqual([`Looping without a wait at hero.${extension}:2`]);
  expect(await badge('hero')).toBe('looping');
  expect(await page.locator('.activity').evaluate((label) => label.scrollWidth <= label.clientWidth)).toBe(true);
  if (extension === 'lua') await ui.look('looping');
  await ui.transport('Stop');
});

test('during play, edits reach a renamed actor, and Undo reaches the stage', async () => {
  await open({ hero: { script: { language: 'lua', source: 'wait(1e6)' } } });
  await play();
  await ui.enter('Name', 'star');
  await ui.enter('X', 70);
  await live('stage.actors[0].x').toBe(70);
  await ui.press('Undo');
  await live('stage.actors[0].x').toBe(0);
  await ui.code.fill('print("renamed") wait(1e6)');
  await run();
  await printed('renamed');
  expect(await notice()).toContain('Only a new start can change the name of star');
  await page.getByRole('listbox').press('Delete');
  await live('stage.actors.length').toBe(0);
  await ui.press('Undo');
  await live('stage.actors.map(({ name, state }) => [name, state])').toEqual([['star', 'running']]);
});

test('a module and a component that are made during play can be used', async () => {
  await open({ hero: 'wait(1e6)' });
  await play();
  await page.getByLabel('Add a file').selectOption('module.lua');
  await page.getByLabel('Text of module.lua').fill('return { far = 7 }');
  await page.getByLabel('Name of a new component').fill('Hop');
  await ui.press('In Lua');
  await ui.enter('Distance', 5);
  await tab('hero.lua');
  await ui.code.fill('component("Hop"):Activate() wait(0.2) move(require("module").far)');
  await run();
  await live('stage.actors[0].x').toBe(12);
  expect([await problems(), await notice()]).toEqual([[], '']);
  await ui.seek(1);
  await page.getByLabel('Moment').press('End');
  await eventually(notice).toBe('');
});

test('a component and a wire that are added during play work, and Undo takes them away', async () => {
  const files = {
    'Bell.json': JSON.stringify({ version: 1, component: { inputs: [{ name: 'Ring' }], outputs: [{ name: 'Rang' }] } }),
    'Bell.lua':
      'return { Ring = function(self) self.actor.props.rung = (self.actor.props.rung or 0) + 1 self:fire("Rang") end }',
  };
  await open({ ann: { components: { Bell: {} } }, bob: {} }, { components: ['Bell.json'], files });
  await play();
  await ui.pick('bob');
  await page.getByLabel('Add a component').selectOption('Bell');
  await panel('Flow graph');
  await page.getByLabel('From output').selectOption({ index: 1 });
  await page.getByLabel('To input').selectOption({ index: 2 });
  await ui.press('Connect');
  const ring = async () => {
    await ui.playedTo((await page.evaluate('stage.time')) + 0.2);
    await ui.playedTo((await page.evaluate('stage.find("ann").component("Bell").Ring(), stage.time')) + 0.2);
    return page.evaluate('stage.actors.map(({ props }) => props.rung)');
  };
  expect(await ring()).toEqual([1, 1]);
  await ui.press('Undo');
  expect(await ring()).toEqual([2, 1]);
  await ui.press('Undo');
  await live('[!!stage.find("bob").component("Bell"), stage.find("bob").state]').toEqual([false, 'idle']);
  expect([await problems(), await notice()]).toEqual([[], '']);
});

test('Evaluate refuses a move, assigns, follows the chosen frame, and outlives an endless loop', async () => {
  const source =
    'local side = 1\nlocal function go(n)\n  move(n)\nend\nlocal n = 50\ngo(2)\nprint("side " .. side)\nwait(1e6)';
  await open({ hero: source });
  await toggle(3);
  await ui.transport('Play');
  await stoppedAt('  move(n)');
  expect(await evaluate('move(10)')).toContain('move waits');
  expect(await evaluate('while true do end')).toContain('ran too long');
  expect([await evaluate('side = 3'), await evaluate('n')]).toEqual(['done', '2']);
  await ui.press('script hero.lua:6');
  expect(await evaluate('n + side')).toBe('53');
  expect(await ui.region('Locals').textContent()).toContain('side 3');
  await ui.look('evaluate');
  await ui.press('Continue');
  await live('stage.actors[0].x').toBe(2);
  expect(await evaluate('side')).toBe('3');
  await printed('side 3');
  await ui.seek(10);
  await eventually(notice).toContain('The replay leaves out what was evaluated');
});

test("the syntax check goes by the scene's Lua", async () => {
  const source = 'local side <const> = 1\nmove(side)';
  await open({ hero: source });
  await eventually(error).toMatch(/^Line 1: /);
  await open({ hero: source, bob: 'move(' }, { lua: '5.4' });
  await eventually(problems).toEqual([expect.stringContaining('bob.lua:1')]);
  expect(await error()).toBe('');
});

test('a slow trace can be paused, and Run at a stop starts the new script', async () => {
  await open({ hero: 'while true do\n  wait(0)\nend' });
  await play();
  await panel('Debugger');
  for (const pause of [() => ui.transport('Pause'), () => ui.press('Pause trace')]) {
    await ui.press('Slow trace');
    await pause();
    await page.getByRole('button', { name: 'Slow trace' }).waitFor();
    await page.getByRole('group', { name: 'Timeline' }).getByRole('button', { name: 'Play' }).waitFor();
  }
  await ui.press('Step line');
  await ui.region('Call stack').getByRole('button').waitFor();
  await ui.code.fill('print(');
  await run();
  await eventually(error).toMatch(/^Line 1: /);
  expect(await ui.region('Call stack').getByRole('button').count()).toBe(1);
  await ui.code.fill('print("afresh")');
  await run();
  await printed('afresh');
});
