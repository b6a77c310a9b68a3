// What is typed, undone and recorded in the browser stays as it was meant.
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';

const scene = {
  version: 1,
  level: { map: Array(10).fill('.'.repeat(16)) },
  actors: [
    { name: 'a', x: 48, y: 48, script: 'a.lua' },
    { name: 'b', x: 256, y: 160 },
    { name: 'c', x: 400, y: 48 },
  ],
  files: { 'a.lua': 'move(1e6)' },
};
const linkTo = (text) => `share=1.${deflateRawSync(text).toString('base64url')}`;

async function openScene(context, more) {
  const ui = await openEditor(context, linkTo(JSON.stringify({ title: 'Mine', scene: { ...scene, ...more } })));
  await ui.page.waitForURL(/#project=/);
  await ui.page.locator('canvas[aria-busy=false]').waitFor();
  return ui;
}
const exported = async ({ download }) => JSON.parse(await download('Export'));

test("Redo in one tab keeps another tab's work, and Undo will not overwrite it", async (context) => {
  const a = await openScene(context);
  const b = await a.twin();
  await a.press('Add block');
  await eventually(b.names).toContain('block');
  await a.press('Undo');
  await eventually(b.names).not.toContain('block');
  await b.pick('b');
  await b.page.getByLabel('Add a file').selectOption('script.lua');
  await eventually(() => exported(a)).toHaveProperty(['files', 'b.lua']);
  await a.press('Redo');
  await eventually(b.names).toContain('block');
  expect(await exported(b)).toMatchObject({
    actors: [{}, { script: 'b.lua' }, {}, {}],
    files: { 'b.lua': expect.stringContaining('move') },
  });

  await b.pick('block');
  await b.enter('Label', 'by b');
  await eventually(() => a.field('Label').inputValue()).toBe('by b');
  await a.press('Undo');
  await a.banner('would overwrite a change made elsewhere (block)');
  expect(await a.names()).toContain('block');
});

test('what a skipped Undo would have brought back is set aside', async (context) => {
  const a = await openScene(context);
  const b = await a.twin();
  await a.code.fill('-- by a');
  await eventually(b.text).toBe('-- by a');
  await b.code.fill('-- by b');
  await eventually(a.text).toBe('-- by b');
  await a.press('Undo');
  expect(await a.text()).toBe('-- by b');
  await a.press('Set aside');
  expect(await a.page.getByLabel('What undo would have written').inputValue()).toBe('a.lua, line 1:\nmove(1e6)');
});

test('a deletion in one tab leaves the selection in another where it was', async (context) => {
  const a = await openScene(context);
  const b = await a.twin();
  await a.pick('b');
  await a.field('Label').fill('half typed');
  await b.press('Delete');
  await eventually(a.names).toEqual(['b', 'c']);
  expect([await a.field('Name').inputValue(), await a.field('Label').inputValue()]).toEqual(['b', 'half typed']);
});

test("two tabs edit, undo and redo in a seeded order, and neither touches the other's field", async (context) => {
  const first = await openScene(context);
  const tabs = [first, await first.twin()];
  const fields = ['X', 'Y'].map((name) => ({ name, values: [48], at: 0 }));
  const step = fc.tuple(fc.nat(1), fc.constantFrom('edit', 'edit', 'Undo', 'Undo', 'Redo'));
  for (const [count, [who, act]] of fc.sample(step, { seed: 16, numRuns: 30 }).entries()) {
    const [tab, own] = [tabs[who], fields[who]];
    if (act === 'edit') {
      own.values.splice(++own.at, Infinity, 100 + count);
      await tab.enter(own.name, 100 + count);
    } else if (own.values[own.at + (act === 'Undo' ? -1 : 1)]) {
      own.at += act === 'Undo' ? -1 : 1;
      await tab.press(act);
    }
    const shown = () => Promise.all(tabs.flatMap(({ field }) => fields.map(({ name }) => field(name).inputValue())));
    await eventually(shown).toEqual([...fields, ...fields].map(({ values, at }) => String(values[at])));
  }
});

test('a value that is being typed outlasts a click on the stage', async (context) => {
  const ui = await openScene(context);
  await ui.field('Speed').fill('77');
  await ui.page.getByRole('application').click();
  await eventually(() => ui.field('Name').inputValue()).toBe('b');
  expect((await exported(ui)).actors.map(({ speed }) => speed)).toEqual([77, undefined, undefined]);
});

test('a value that is being typed is not called saved, and outlasts a reload', async (context) => {
  const { page, enter, field, status } = await openScene(context);
  await enter('X', 5);
  await field('Speed').fill('77');
  expect(await status()).toBe('Editing…');
  await page.reload();
  expect(await field('Speed').inputValue()).toBe('77');
});

test('a duplicate has scripts of its own, and a file that is shared says so', async (context) => {
  const ui = await openScene(context, { actors: [scene.actors[0], { name: 'b', script: 'a.lua' }] });
  const { press, pick, code, region } = ui;
  await press('Duplicate');
  await code.fill('turn(1)');
  expect((await exported(ui)).files).toEqual({ 'a.lua': 'move(1e6)', 'a2.lua': 'turn(1)' });
  await pick('b');
  await region('Script').getByText('This file is shared with a.').waitFor();
  await ui.look('shared');
  await press('Make a copy');
  await code.fill('turn(2)');
  expect((await exported(ui)).files).toEqual({ 'a.lua': 'move(1e6)', 'a2.lua': 'turn(1)', 'b.lua': 'turn(2)' });
});

test('work that storage refuses is reported, and can be opened again', async (context) => {
  const { page, enter, field, banner, playedTo } = await openScene(context);
  const address = page.url();
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new Error('full');
    };
  });
  await enter('X', 5);
  await banner('This browser will not store your work');
  await page.getByLabel('Open', { exact: true }).selectOption('maze');
  await playedTo(0.1);
  await page.goto(address);
  await eventually(() => field('X').inputValue()).toBe('5');
});

test('a link that inflates past the limit is refused', async (context) => {
  const link = linkTo(JSON.stringify({ title: 'Large', scene }) + ' '.repeat(2 ** 24));
  await (await openEditor(context, link)).banner('This link holds more than 16 MiB');
});

test('a recording has the details of keys, and outlasts a look at an earlier moment', async (context) => {
  const ui = await openScene(context);
  const { page, press, transport, playedTo, seek, region } = ui;
  await transport('Play');
  await playedTo(0.1);
  await page.getByRole('application').press('q');
  await playedTo(1);
  await seek(30);
  const recording = await ui.download('Recording');
  await press('Debugger');
  await page.getByLabel('Evaluate').fill('self.x');
  await page.keyboard.press('Enter');
  await eventually(() => region('Output').textContent()).toContain('→ 98');
  expect(await ui.download('Recording')).toBe(recording);
  expect(JSON.parse(recording).inputs[0]).toMatchObject({ key: 'q', details: { code: 'KeyQ', char: 'q' } });
});

test('the console shows a warning once, also after a rewind', async (context) => {
  const map = { width: 1, height: 1, tilewidth: 32, tileheight: 32, orientation: 'orthogonal', layers: [] };
  const files = {
    ...scene.files,
    'map.tmj': JSON.stringify({ ...map, tilesets: [{ firstgid: 1, source: 'no.tsj' }] }),
  };
  const { page, transport, playedTo, seek, look } = await openScene(context, { level: 'map.tmj', files });
  await transport('Play');
  await playedTo(1);
  await seek(30);
  expect(await page.getByRole('log').locator('.line').allTextContents()).toEqual([
    expect.stringMatching(/warning: .*no\.tsj/),
  ]);
  await look('warning');
});
