// A game is made from an empty project, and leaves the editor as a page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { eventually, openEditor, openProject } from './editor-page.js';
import { cli, folder } from './folder.js';
import { face, listen, showsPink, wav } from './small-media.js';

const HERO = `local score = 0
showValue("Score", score)
while true do
  if isDown("right") then self.x = self.x + 3 end
  local coin = find("coin")
  if coin and isTouching(coin) then
    coin:remove()
    score = score + 1
    playSound("ding")
    showValue("Score", score)
    print("score " .. score)
  end
  wait(0)
end`;

/** Opens a file from the disk, with no network, and notes any request but that for itself. */
async function openFromDisk(ui, files, name) {
  const page = await ui.page.context().newPage();
  const url = pathToFileURL(join(folder(files), name)).href;
  const requests = [];
  await page.context().setOffline(true);
  await page.addInitScript(listen);
  page.on(
    'request',
    (request) => /^(blob|data):/.test(request.url()) || request.url() === url || requests.push(request.url()),
  );
  await page.goto(url);
  return { page, requests };
}

test('a game with its own picture and sound is built, debugged, exported as a page and played', async (context) => {
  const ui = await openEditor(context);
  const { page, press, enter, code, transport, region } = ui;
  await ui.playedTo(0.1);
  await page.evaluate(listen);
  await page.getByLabel('Open', { exact: true }).selectOption('new');
  await page.getByPlaceholder('Search 0 actors').waitFor();
  await page.getByLabel('Project name').fill('Coins <b>');
  await ui.addFiles({ 'hero.png': face, 'ding.wav': wav() });
  await press('New actor with it');
  await eventually(() => ui.field('Width').inputValue()).toBe('28');
  await ui.drag(await ui.at(272, 176), await ui.at(112, 176));
  await page.getByLabel('Add a file').selectOption('script.lua');
  await code.fill(HERO.replace('score + 1', 'scroe + 1'));
  await press('Actors');
  await press('Add actor');
  await enter('Name', 'coin');
  await press('Choose a sprite');
  await ui.look('sprites');
  await press('circle');
  await enter('Colour', 'gold');
  await ui.pick('hero');

  // Play gives the stage the keys, with no click on it.
  await transport('Play');
  await page.waitForFunction(() => stage.heeded.size > 0);
  await page.keyboard.down('ArrowRight');
  await eventually(() => page.locator('.cm-fault').allTextContents()).toEqual(['    score = scroe + 1']);
  await page.keyboard.up('ArrowRight');
  await ui.look('game-fault');
  await transport('Stop');
  await code.fill(HERO);
  await page.locator('.cm-line', { hasText: 'playSound' }).click();
  await page.keyboard.press('F9');
  await transport('Play');
  await page.waitForFunction(() => stage.heeded.size > 0 && stage.find('hero').state === 'running');
  await page.keyboard.down('ArrowRight');
  await eventually(() => region('Locals').textContent()).toContain('score 1');
  await page.keyboard.up('ArrowRight');
  await press('Continue');
  await page.locator('.stage canvas:focus').waitFor();
  await eventually(() => page.evaluate('heard')).toEqual([0.25]);
  await transport('Stop');

  const [html, scene] = [await ui.download('Export as a page'), await ui.download('Export')];
  const packed = await cli(folder({ 'game.json': scene }), 'pack', 'game.json', '--html', '--title', 'Coins <b>');
  expect(packed.stdout === html, 'the command prints the same page').toBe(true);
  expect(html).not.toContain('id="stagecue-js"');

  const { page: game, requests } = await openFromDisk(ui, { 'game.html': html }, 'game.html');
  await game.waitForFunction(() => document.querySelector('stagecue-player')?.stage?.heeded.size > 0);
  await game.keyboard.down('ArrowRight');
  await game.getByRole('log').getByText('score 1').waitFor();
  await eventually(() => game.evaluate('heard')).toEqual([0.25]);
  await game.keyboard.up('ArrowRight');
  await game.getByRole('button', { name: 'Reset' }).click();
  await eventually(() => game.locator('canvas').evaluate(showsPink)).toBe(true);
  if (process.env.SHOTS) await game.screenshot({ path: join(process.env.SHOTS, 'page.png') });
  expect([await game.title(), requests]).toEqual(['Coins <b>', []]);
});

test('a page runs every language from the disk, and no text of the scene is taken for markup', async (context) => {
  const text = '</script><!-- <script> $& \u2028é';
  const cwd = folder({
    'all.json': {
      version: 1,
      lua: '5.4',
      resumable: true,
      actors: ['a.lua', 'b.js', 'c.ts'].map((script) => ({ script })),
    },
    'a.lua': `print(_VERSION, [[${text}]])`,
    'b.js': "print('from JavaScript');",
    'c.ts': "const word: string = 'TypeScript'; print(`from ${word}`);",
  });
  const { stdout } = await cli(cwd, 'pack', 'all.json', '--html', '--max-descendants', '9000');
  const { page, requests } = await openFromDisk(await openProject(context), { 'all.html': stdout }, 'all.html');
  for (const said of ['Lua 5.4', text, 'from JavaScript', 'from TypeScript'])
    await eventually(() => page.getByRole('log').textContent()).toContain(said);
  expect([await page.title(), await page.locator('stagecue-player').getAttribute('max-descendants'), requests]).toEqual(
    ['all', '9000', []],
  );
  expect(await cli(cwd, 'pack', 'all.json', '--title', 'x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs --html'),
  });
});

test("Embed's snippets play, or say what they lack", async (context) => {
  const ui = await openProject(context, { actors: [{ script: { language: 'lua', source: 'print("framed")' } }] });
  await ui.press('Embed');
  const [frame, player] = await Promise.all(
    ['Frame snippet', 'Embed snippet'].map((name) => ui.page.getByRole('textbox', { name }).inputValue()),
  );
  await ui.look('embed');
  const [file] = await Promise.all([ui.page.waitForEvent('download'), ui.press('Save Mine.html')]);
  const files = { 'index.html': frame + player, [file.suggestedFilename()]: readFileSync(await file.path()) };
  const { page } = await openFromDisk(ui, files, 'index.html');
  await page.frameLocator('iframe').getByRole('log').getByText('framed').waitFor();
  await page.getByText('This player needs the folder stagecue/dist').waitFor();
});

test("the editor's stage takes the pointer and typed answers", async (context) => {
  const source = 'local x = waitFor("click") print("clicked") print("hello " .. askText("Name?"))';
  const ui = await openProject(context, {
    actors: [{ x: 100, y: 100, width: 60, height: 60, script: { language: 'lua', source } }],
  });
  await ui.transport('Play');
  await ui.page.waitForFunction(() => globalThis.stage?.heeded.has('pointer'));
  await ui.page.mouse.click(...(await ui.at(100, 100)));
  await ui.region('Stage').getByRole('textbox').fill('Ada');
  await ui.look('asking');
  await ui.page.keyboard.press('Enter');
  await ui.page.getByRole('log').getByText('hello Ada').waitFor();
});

test('a new script takes the keyboard, and Ctrl+Z takes back its addition until something is typed', async (context) => {
  const { page, press, code } = await openProject(context, { actors: [{ name: 'hero' }] });
  const add = async () => {
    await press('Write one in Lua');
    await page.locator('.cm-content:focus').waitFor();
  };
  await add();
  await page.keyboard.press('Control+z');
  await add();
  await page.keyboard.type('wait(1)');
  await eventually(() => code.textContent()).toBe('wait(1)');
  for (let times = 0; times < 9; times++) await page.keyboard.press('Control+z');
  await eventually(() => code.textContent()).toBe('move(100)turn(90)');
});
