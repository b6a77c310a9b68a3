// A learner's text is kept by lesson, and nothing but their own typing changes it for good.
import { expect, test, vi } from 'vitest';
import { eventually, open, pageWith, PATIENCE, player, sceneWith, site } from './player-page.js';

vi.setConfig({ testTimeout: 2 * PATIENCE });

const lesson = (word) => sceneWith({ name: 'robot', script: { language: 'lua', source: `print("${word}")` } });
const lessons = { '/one.json': lesson('one'), '/two.json': lesson('two') };
const course = '<stagecue-player id="course" src="/one.json" editable></stagecue-player>';
const version1 = (source) => JSON.stringify({ version: 1, source });

const write = ({ page }, text, index = 0) => page.getByRole('textbox').nth(index).fill(text);
const shows = ({ texts }, ...expected) => eventually(texts).toEqual(expected);
const change = ({ page }, edit, argument) => page.locator('stagecue-player').first().evaluate(edit, argument);
const goTo = (tab, src) => change(tab, (element, value) => element.setAttribute('src', value), src);
const note = ({ page }) => page.locator('.note').textContent();

async function expectPrints({ page, press }, text) {
  await press('Run');
  await eventually(() => page.evaluate('events')).toContain(`print ${text}`);
}

test('one player keeps a draft for each scene that it shows', async (context) => {
  const tab = await open(context, course, { routes: lessons });
  await write(tab, 'print("mine")');
  await goTo(tab, 'two.json');
  await shows(tab, 'print("two")');
  await write(tab, 'print("other")');
  await tab.press('Restore');
  await goTo(tab, './one.json');
  await shows(tab, 'print("mine")');
  await tab.page.reload();
  await shows(tab, 'print("mine")');
});

test('players without ids share no draft, as others come and go', async (context) => {
  const tab = await open(context, player('move(1)', 'editable').repeat(3));
  await shows(tab, 'move(1)', 'move(1)', 'move(1)');
  for (const index of [0, 1, 2]) await write(tab, `move(1${index})`, index);
  await tab.page.evaluate(async (more) => {
    const [first, , last] = document.querySelectorAll('stagecue-player');
    first.remove();
    last.setAttribute('editable', 'actor');
    last.insertAdjacentHTML('afterend', more);
  }, player('move(1)', 'editable').repeat(2));
  await shows(tab, 'move(11)', 'move(12)', 'move(10)', 'move(1)');
  await write(tab, 'move(22)', 1);
  await tab.page.reload();
  await shows(tab, 'move(10)', 'move(11)', 'move(22)');
});

test('players in shadow trees, or with one scene and different scripts, share no draft', async (context) => {
  const hidden = `<div><template shadowrootmode="open">${player('move(1)', 'id="same" editable')}</template></div>`;
  const onScene = (source) => player(source, 'src="one.json" editable="actor"');
  const tab = await open(context, hidden + hidden + onScene('move(2)') + onScene('move(3)'), { routes: lessons });
  await shows(tab, 'move(1)', 'move(1)', 'move(2)', 'move(3)');
  await write(tab, 'move(10)', 0);
  await write(tab, 'move(20)', 2);
  await tab.page.reload();
  await shows(tab, 'move(10)', 'move(1)', 'move(20)', 'move(3)');
});

test("a second tab follows the first, under either of the page's addresses", async (context) => {
  const page = pageWith(player('move(1)', 'editable'));
  const visit = await site(context, { '/course/': page, '/course/index.html': page });
  const [first, second] = [await visit('/course/'), await visit('/course/index.html')];
  await write(first, 'print("solved")');
  await shows(second, 'print("solved")');
  for (const key of ['ControlOrMeta+z', 'End', 'Space']) await second.page.getByRole('textbox').press(key);
  await shows(first, 'print("solved") ');
  await expectPrints(second, 'solved');
});

test('a tab that missed the news does not overwrite it, and can bring its own text back', async (context) => {
  const visit = await site(context, { '/index.html': pageWith(player('move(1)', 'editable')) });
  const stale = await visit('/index.html', () => {
    for (const name of ['storage', 'focus']) addEventListener(name, (event) => event.stopImmediatePropagation());
  });
  const fresh = await visit();
  await write(fresh, 'print("solved")');
  await stale.page.waitForFunction(() => Object.values(localStorage).join().includes('solved'));
  for (const key of ['End', 'Space']) await stale.page.getByRole('textbox').press(key);
  await shows(stale, 'print("solved")');
  expect(await note(stale)).toContain('another tab');
  await shows(await visit(), 'print("solved")');
  await stale.press('Undo');
  await shows(stale, 'move(1) ');
  await stale.press('Undo');
  await shows(stale, 'print("solved")');
});

test('Restore can be undone: after a second tap, a reload, or more typing', async (context) => {
  const tab = await open(context, player('move(1)', 'editable'));
  const undo = tab.page.getByRole('button', { name: 'Undo' });
  await write(tab, 'move(2)');
  expect(await undo.count()).toBe(0);
  await tab.page.getByRole('button', { name: 'Restore' }).dblclick();
  await shows(tab, 'move(1)');
  await tab.page.reload();
  await shows(tab, 'move(1)');
  await undo.click();
  await shows(tab, 'move(2)');
  expect(await undo.count()).toBe(0);
  await tab.press('Restore');
  await write(tab, 'move(3)');
  for (const text of ['move(2)', 'move(3)']) {
    await undo.click();
    await shows(tab, text);
  }
});

test('a player runs its new script after src changes while it is out of the page', async (context) => {
  const tab = await open(context, course, { routes: lessons });
  await change(tab, async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    element.setAttribute('src', 'two.json');
    document.body.append(element);
  });
  await expectPrints(tab, 'two');
});

test.for(['', 'id="named"'])('a player runs its new inline script: %s', async (id, context) => {
  const tab = await open(context, player('print("one")', `editable ${id}`));
  const isReady = await change(tab, async (element) => {
    element.firstChild.text = 'print("two")';
    await element.reset();
    return !!element.stage;
  });
  expect(isReady).toBe(true);
  await expectPrints(tab, 'two');
  await change(tab, (element) => (element.innerHTML = '<script type="text/stagecue-js">print(`three`)</script>'));
  await shows(tab, 'print(`three`)');
  await expectPrints(tab, 'three');
});

test('with an id, a draft outlives a change to the original, and the learner is told', async (context) => {
  const tab = await open(context, player('move(1)', 'id="named" editable'));
  await write(tab, 'move(2)');
  await change(tab, (element) => (element.firstChild.text = 'move(3)'));
  await eventually(() => note(tab)).toContain('original script has changed');
  await shows(tab, 'move(2)');
  await tab.press('Restore');
  await shows(tab, 'move(3)');
});

test("version 1's drafts open in one lesson, from both of the page's addresses", async (context) => {
  const stored = {
    'stagecue:/course/:course:["robot",0,0]': version1('move(1)'),
    'stagecue:/course/index.html:course:["robot",0,0]': version1('move(2)'),
  };
  const tab = await (await site(context, { '/course/': pageWith(course), ...lessons }, { stored }))('/course/');
  await shows(tab, 'move(1)');
  await goTo(tab, '/two.json');
  await shows(tab, 'print("two")');
  await tab.page.reload();
  await shows(tab, 'move(1)');
  await tab.press('Undo');
  await shows(tab, 'move(2)');
});

test('when storage is full the learner is told, and the text lasts as long as the page', async (context) => {
  const stored = { 'stagecue:/index.html:/one.json:0:["robot",0,0]': version1('move(1)') };
  const page = pageWith('<stagecue-player src="/one.json" editable></stagecue-player>');
  const visit = await site(context, { '/index.html': page, ...lessons }, { stored });
  const tab = await visit('/index.html', () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await shows(tab, 'move(1)');
  await write(tab, 'move(2)');
  expect(await note(tab)).toContain('not keeping your text');
  await goTo(tab, 'two.json');
  await shows(tab, 'print("two")');
  await goTo(tab, 'one.json');
  await shows(tab, 'move(2)');
  await shows(await visit(), 'move(1)');
});
