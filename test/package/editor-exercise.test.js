// An exercise is written and tried in the editor.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { eventually, openEditor, openProject } from './editor-page.js';
import { serveEditor } from './editor-server.js';
import { cli, folder, root } from './folder.js';

const CHECK =
  'waitFor("finished")\nif learner.x == find("flag").x then pass("There!") else fail("Short of the flag.") end';
const results = (ui) => ui.page.getByRole('status', { name: 'Results' });

test('an exercise with two worlds is written, tested, tried, saved and marked', async (context) => {
  const actors = [
    { name: 'robot', sprite: 'robot', x: 48, y: 48 },
    { name: 'flag', sprite: 'flag', x: 112, y: 48 },
  ];
  const ui = await openProject(context, { actors });
  const { page, press, code, region } = ui;
  const write = async (file, text) => {
    await press(file, page.getByRole('group', { name: "The exercise's scripts" }));
    await code.fill(text);
  };
  await press('Exercise');
  await press('Make an exercise in Lua');
  await code.fill(CHECK);
  await write('model.lua', 'step() step()');
  await ui.field('Task').fill('Walk to the flag.');
  await page.getByLabel('Add to Hints').fill('Use a loop.');
  await page.keyboard.press('Enter');
  await page.getByLabel('Add to Only these commands').selectOption('step');
  await press('Add a copy of this world');
  await press('Edit');
  await ui.drag(await ui.at(112, 48), await ui.at(176, 48));
  await press('Test it');
  await results(ui).getByText('The model does not pass.').waitFor();
  expect((await results(ui).getByRole('listitem').allTextContents()).slice(0, 2)).toEqual([
    '✓ World 1: There!',
    '✗ World 2: Short of the flag.',
  ]);
  await write('model.lua', 'while self.x < find("flag").x do step() end');
  await press('Test it');
  await results(ui).getByText('The model passes, and the starter does not.').waitFor();
  await press('check.lua', region('Script'));
  await press('Problems');
  await ui.look('exercise');

  await press('Try as a learner');
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Walk to the flag.').waitFor();
  await press('Paste in model.lua');
  await press('Run', dialog);
  await dialog.getByText('There!').first().waitFor();
  await ui.look('learner');
  await press('Close');

  const [file, html] = [await ui.download('Save as a file'), await ui.download('Save as a page')];
  const cwd = folder({ 'a.exercise.json': file, 'a.html': html, 'cheat.lua': 'require("model")' });
  expect((await cli(cwd, 'mark', 'a.exercise.json')).stdout).toContain('The model passes, and the starter does not.');
  expect((await cli(cwd, 'mark', 'a.exercise.json', 'cheat.lua')).stdout).toMatch(/FAIL.*not found/);
  await ui.upload(file);
  await eventually(() => page.getByLabel('Project name').inputValue()).toBe('given');
  await press('Test it');
  await results(ui).getByText('The model passes, and the starter does not.').waitFor();

  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(cwd, 'a.html')).href);
  await page.getByRole('textbox').fill('step()');
  await press('Run');
  await page.getByText('Short of the flag.').first().waitFor();
});

test("a folder's exercise is found from any of its worlds, and each world is edited in its own file", async (context) => {
  const cwd = folder();
  cpSync(join(root, 'examples/course/3-fork'), cwd, { recursive: true });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const [up, exercise] = [read('up.json'), read('fork.exercise.json')];
  const ui = await openEditor(context, '', await serveEditor(context, join(cwd, 'up.json')));
  await ui.press('Exercise');
  await ui.enter('Title', 'Two ways');
  await ui.press('Edit');
  await eventually(() => ui.page.getByLabel('Project name').inputValue()).toBe('down.json');
  await ui.press('Test it');
  await results(ui).getByText('The model passes, and the starter does not.').waitFor();
  await ui.press('Actor');
  await ui.enter('Label', 'changed');
  await eventually(() => read('down.json')).toContain('changed');
  expect([read('up.json'), read('fork.exercise.json')]).toEqual([up, exercise.replace('The fork', 'Two ways')]);
  expect(await ui.page.getByRole('alert').textContent()).toBe('');
});
