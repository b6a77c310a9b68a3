// What is typed into the player or the editor stays as it was typed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { root } from './folder.js';
import { eventually, open, PATIENCE, player, sceneWith, site, textsIn } from './player-page.js';

vi.setConfig({ testTimeout: 8 * PATIENCE });

const TYPES = { lua: 'lua', js: 'stagecue-js' };
const viewport = { width: 1366, height: 1600 };
const openPlayer = async (context, language, attributes = '') =>
  (
    await open(context, player('', `editable ${attributes} style="--stagecue-height:1300px"`, TYPES[language]), {
      viewport,
    })
  ).page;

async function openEditor(context, language, spec = {}) {
  const { page } = await (await site(context, {}, { viewport }))('/dist/editor/index.html');
  const scene = sceneWith({ name: 'typist', script: { language, source: 'print(1)' }, ...spec });
  const file = { name: 'given.json', mimeType: 'application/json', buffer: Buffer.from(scene) };
  await page.locator('input[type=file]').setInputFiles(file);
  await page.getByRole('listbox').getByRole('option', { name: 'typist', exact: true }).click();
  await eventually(() => textsIn(page)).toEqual(['print(1)']);
  return page;
}

/** Replaces the text key by key. The pause before each Enter gives a list of completions time to open. */
async function type(page, text) {
  await page.locator('.cm-content').press('ControlOrMeta+a');
  await page.keyboard.press('Backspace');
  for (const [index, line] of text.split('\n').entries()) {
    if (index) await page.waitForTimeout(250).then(() => page.keyboard.press('Enter'));
    await page.keyboard.type(line);
  }
  return (await textsIn(page))[0];
}

const unindented = (text) => text.replace(/^ +/gm, '');
const offered = (page) => page.locator('.cm-completionLabel').allTextContents();

async function expectOffers(page, cases) {
  for (const [text, labels] of cases) {
    await type(page, text);
    await eventually(() => offered(page)).toEqual(labels);
  }
}

const PROGRAMS = {
  lua: `for i = 1, 4 do
  move(100)
end
on("key", function(key)
  if key == "a" then
    ending = { 'it', "it's" } -- don't (
  elseif key then
    local n = a
  else
    send(self, key)
  end
end)
`,
  js: `let n = a
for (const side of [1, 2]) {
  if (side) {
    say(\`it's \${side}\`); // don't (
  } else n = t
}
`,
};

test.for([
  ['player', 'lua', openPlayer],
  ['player', 'js', openPlayer],
  ['editor', 'lua', openEditor],
  ['editor', 'js', openEditor],
])('the %s adds only indentation to %s', async ([, language, openIt], context) => {
  const page = await openIt(context, language);
  expect(await type(page, unindented(PROGRAMS[language]))).toBe(PROGRAMS[language]);
});

const HOST_CODE = /node_modules|(^|[\\/])(dist|main\.js|mark\.js|rules\.js|vite\.config\.js)/;

test.for(['lua', 'js'])('every example script in %s can be typed', async (language, context) => {
  const files = readdirSync(join(root, 'examples'), { recursive: true }).filter(
    (file) => file.endsWith(`.${language}`) && !HOST_CODE.test(file),
  );
  expect(files.length).toBeGreaterThan(5);
  const typist = async () => {
    const page = await openPlayer(context, language);
    for (let file; (file = files.pop());) {
      const text = unindented(readFileSync(join(root, 'examples', file), 'utf8'));
      expect(unindented(await type(page, text)), file).toBe(text);
    }
  };
  // Most of the time is pauses, so several pages type at once.
  await Promise.all(Array.from({ length: 3 }, typist));
});

test.for([
  [
    'lua',
    'do\nmap = [[\n#.#\n\n  end\n]]\nx = "a"\ny = 1\nend',
    'do\n  map = [[\n#.#\n\n  end\n]]\n  x = "a"\n  y = 1\nend',
  ],
  ['js', '{\nmap = `\n#.#\n\n  }\n`\ny = 1\n}', '{\n  map = `\n#.#\n\n  }\n`\n  y = 1\n}'],
])('a string of several lines is not indented in %s', async ([language, typed, expected], context) => {
  expect(await type(await openPlayer(context, language), typed)).toBe(expected);
});

test('Tab accepts, Enter does after the arrows, and otherwise Tab leaves', async (context) => {
  const page = await openPlayer(context, 'lua');
  const after = async (text, ...keys) => {
    await type(page, text);
    if (keys[0] !== 'Tab') await page.locator('.cm-completionLabel').first().waitFor();
    for (const key of keys) await page.keyboard.press(key);
    return (await textsIn(page))[0];
  };
  expect(await after('tele', 'Tab')).toBe('teleport');
  expect(await after('isd', 'Tab')).toBe('isDown');
  expect(await after('mo', 'Enter')).toBe('mo\n');
  expect(await after('mo', 'ArrowDown', 'ArrowDown', 'Enter')).toBe('moveTo');
  expect(await after('mo', 'ArrowDown', 'ArrowDown', 'Tab')).toBe('moveTo');
  expect(await after('mo', 'ArrowDown', 'v', 'Enter')).toBe('mov\n');
  for (const keys of [
    ['Escape', 'Tab'],
    ['(', 'Tab'],
  ]) {
    await after('mo', ...keys);
    expect(await page.locator('.cm-content:focus').count()).toBe(0);
  }
  expect(await textsIn(page)).toEqual(['mo(']);
});

test("Lua is offered keywords, the script's names, the host's commands and members", async (context) => {
  const page = await openPlayer(context, 'lua');
  await page.evaluate(() => {
    const { stage } = document.querySelector('stagecue-player');
    stage.define('fetchLoot', { params: { chest: 'string', tries: 'count?' }, run() {} });
    stage.actors[0].props.gold = 3;
  });
  await expectOffers(page, [
    ['whi', ['while']],
    ['local zip, zap -- zone = 1\nfunction zoom(zeta) zero = "zed = 1" .. z', ['zip', 'zap', 'zero', 'zoom', 'zeta']],
    ['self.sp', ['speed', 'space', 'sprite']],
    ['self:tu', ['turn', 'turnTo']],
    ['self.props.', ['gold']],
    ['x = "a"..fet', ['fetchLoot']],
  ]);
  expect(await page.locator('.cm-completionDetail').textContent()).toBe('(chest, tries?)');
  for (const text of ['-- mo', 'x = "mo', 'math.mo']) {
    await type(page, text);
    await page.keyboard.press('Tab');
    expect(await textsIn(page)).toEqual([text]);
  }
});

test("JavaScript is offered keywords, the script's names and members", async (context) =>
  expectOffers(await openPlayer(context, 'js'), [
    ['cons', ['const']],
    ['const [zip] = list; /* zone = 1 */ function zoom({ a: zeta }) { z', ['zip', 'zoom', 'zeta']],
    ['self.tu', ['turn', 'turnTo', 'turnSpeed']],
  ]));

test.for([
  ['player', (context) => openPlayer(context, 'lua', 'commands="step turn"')],
  ['editor', (context) => openEditor(context, 'lua', { commands: ['step', 'turn'] })],
])('the %s offers no command that the actor may not give', async ([, openIt], context) =>
  expectOffers(await openIt(context), [
    ['teleport(1, 2) t', ['turn', 'time', 'task', 'then', 'true', 'tileAt', 'tileSize']],
    ['self:s', ['step', 'sumField']],
    ['p', ['print']],
  ]),
);
