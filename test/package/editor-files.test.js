// A project's files, in the browser's storage and in a folder.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openEditor, openProject } from './editor-page.js';
import { serveEditor } from './editor-server.js';
import { cli, folder, root } from './folder.js';
import { face, png, showsPink, wav } from './small-media.js';

const listed = (ui) => ui.region('Files').locator('.file').allTextContents();

/** Gives the page files as a drop, or a paste, would. */
function give(page, type, files, [clientX, clientY] = [5, 5]) {
  const given = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  return page.evaluate(
    ([kind, all, place]) => {
      const data = new DataTransfer();
      for (const [name, bytes] of all) data.items.add(new File([Uint8Array.from(bytes)], name));
      const Kind = kind === 'drop' ? DragEvent : ClipboardEvent;
      const event = new Kind(kind, {
        bubbles: true,
        cancelable: true,
        dataTransfer: data,
        clipboardData: data,
        ...place,
      });
      document.elementFromPoint(place.clientX, place.clientY).dispatchEvent(event);
    },
    [type, given, { clientX, clientY }],
  );
}

async function rename(ui, path, name) {
  await ui.region('Files').getByRole('button', { name: path, exact: true }).press('F2');
  await ui.page.getByLabel(`New name of ${path}`).fill(name);
  await ui.page.keyboard.press('Enter');
}

test('files come by picker, drop and paste, and what cannot be used is refused by name', async (context) => {
  const ui = await openProject(context);
  const { page, press } = ui;
  await give(page, 'drop', { 'my face (1).PNG': face }, await ui.at(100, 100));
  await eventually(() => page.getByRole('application').evaluate(showsPink)).toBe(true);
  await ui.banner('my face (1).PNG was added as my face _1_.PNG.');
  for (const count of [2, 3]) {
    await give(page, 'paste', { 'image.png': png(64, 16, (x, y) => [x * 4, y * 16, 200, 255]) });
    await eventually(() => listed(ui)).toHaveLength(count);
  }
  await press('Cut into frames');
  await eventually(() => page.locator('.frame').allTextContents()).toEqual(['0', '1', '2', '3']);
  await page.getByLabel('Name of a new animation').fill('walk');
  await page.keyboard.press('Enter');
  await page.getByLabel('Frames', { exact: true }).fill('0, 2');
  await page.keyboard.press('Enter');
  await ui.look('sheet');
  await ui.addFiles({
    'beep.wav': wav(),
    'lib.lua': Buffer.from('\ufeff-- é\r\nreturn {}\r\n', 'utf16le'),
    'broken.png': 'no picture',
    'silent.mp3': 'no sound',
    'notes.docx': 'text',
  });
  await ui.banner(
    /broken.png was not added: it is not a picture.*silent.mp3 was not.*notes.docx was not added: a project holds only/,
  );
  await page.getByText('playSound("beep")').waitFor();
  await ui.look('sound');
  const scene = await ui.exported();
  expect(scene).toMatchObject({
    actors: [{ sprite: 'my face _1_.PNG', x: expect.closeTo(100, -1), y: expect.closeTo(100, -1), width: 28 }],
    sprites: { image2: { image: 'image2.png', columns: 4, rows: 1, animations: { walk: { frames: [0, 2] } } } },
    sounds: { beep: 'beep.wav' },
    modules: ['lib.lua'],
    files: { 'lib.lua': '-- é\nreturn {}\n' },
  });
  expect(await cli(folder({ 'f.json': scene }), 'run', 'f.json')).toMatchObject({ status: 0, stderr: '' });
});

test('a Tiled map is added with its tileset, and follows it through a rename', async (context) => {
  const ui = await openProject(context);
  const names = ['orchard.tmx', 'tiles.tsx', 'tiles.png', 'tree.png', 'apple.lua', 'farmer.lua', 'hero.lua'];
  await ui.addFiles(
    Object.fromEntries(names.map((name) => [name, readFileSync(join(root, 'examples/orchard', name))])),
  );
  await ui.press('Use as the level');
  for (const path of ['tiles.png', 'tiles.tsx', 'orchard.tmx']) await rename(ui, path, `${path.slice(-3)}/new-${path}`);
  await ui.page.locator('canvas[aria-busy=false]').waitFor();
  await ui.look('map');
  const poses = async (cwd, file) => {
    const { stdout, stderr } = await cli(cwd, 'run', file, '--seconds', '1', '--json');
    return [JSON.parse(stdout).actors.map(({ name }) => name), stderr];
  };
  const scene = await ui.exported();
  expect(scene.files['tsx/new-tiles.tsx']).toContain('"../png/new-tiles.png"');
  expect(await poses(folder({ 'f.json': scene }), 'f.json')).toEqual(await poses(root, 'examples/orchard/scene.json'));
});

test('on disk, pictures and sounds are written, renamed and deleted', async (context) => {
  const cwd = folder({
    'scene.json': { version: 1, actors: [{ name: 'a', script: 'a.lua' }] },
    'a.lua': 'playSound("ding.wav")\n',
  });
  const ui = await openEditor(context, '', await serveEditor(context, join(cwd, 'scene.json')));
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name)) : undefined);
  await ui.addFiles({ 'face.png': face, 'ding.wav': wav() });
  await ui.press('Give it to a');
  await rename(ui, 'ding.wav', 'face.png');
  await ui.banner('ding.wav must keep its ending');
  await ui.page.keyboard.press('Escape');
  await rename(ui, 'ding.wav', 'sounds/bell');
  await eventually(() => [read('sounds/bell.wav'), read('ding.wav'), read('face.png')]).toEqual([
    wav(),
    undefined,
    face,
  ]);
  await eventually(() => String(read('a.lua'))).toBe('playSound("sounds/bell.wav")\n');

  ui.page.on('dialog', (dialog) => dialog.accept());
  await ui.region('Files').getByRole('button', { name: 'face.png' }).press('Delete');
  await ui.banner('the sprite of a');
  await eventually(() => read('face.png')).toBeUndefined();
  await ui.press('Put it back');
  await eventually(() => [read('face.png'), JSON.parse(read('scene.json')).actors[0].sprite]).toEqual([
    face,
    'face.png',
  ]);
});

test('a project that outgrows localStorage is kept, and typing does not write its sound again', async (context) => {
  const ui = await openProject(context, { actors: [{ script: 'a.lua' }], files: { 'a.lua': '' } });
  const { page } = ui;
  const long = wav(700);
  await ui.addFiles({ 'long.wav': long });
  await page.getByText('playSound("long")').waitFor();
  await eventually(ui.status).toBe('Saved');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      globalThis.largest = Math.max(globalThis.largest ?? 0, JSON.stringify(value).length);
      return put.call(this, value, key);
    };
  });
  await ui.press('a.lua', ui.region('Script'));
  await ui.code.pressSequentially('wait(1)');
  await eventually(() => page.evaluate('globalThis.largest')).toBeLessThan(2000);
  await page.keyboard.type(' -- last');
  await page.reload();
  const { files } = await (await ui.code.waitFor(), ui.exported());
  expect([files['a.lua'], files['long.wav'] === `data:audio/wav;base64,${long.toString('base64')}`]).toEqual([
    'wait(1) -- last',
    true,
  ]);
});

test('projects move out of localStorage, and one that an old tab saves afterwards is kept beside its copy', async (context) => {
  const { page, field } = await openProject(context);
  const store = (saved, x) =>
    page.evaluate(
      (text) => localStorage.setItem('stagecue-editor:project:old', text),
      JSON.stringify({ version: 1, title: 'Old', saved, scene: { version: 1, actors: [{ x }] } }),
    );
  const titles = async () =>
    (await page.locator('optgroup[label="Your projects"] option').allTextContents()).map((it) => it.split(' ')[0]);
  await store(1000, 5);
  await page.evaluate(() => localStorage.setItem('stagecue-editor:project:damaged', '{"version":1,'));
  await page.reload();
  await eventually(titles).toEqual(['Mine', 'Old', 'Delete']);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('project')))).toEqual([
    'stagecue-editor:project:damaged',
  ]);
  await store(2000, 6);
  await page.reload();
  await eventually(titles).toEqual(['Mine', 'Old', 'Old', 'Delete']);
  for (const [index, x] of [
    [1, '6'],
    [2, '5'],
  ]) {
    const value = await page.locator('optgroup[label="Your projects"] option').nth(index).getAttribute('value');
    await page.getByLabel('Open', { exact: true }).selectOption(value);
    await eventually(() => field('X').inputValue()).toBe(x);
  }
  page.on('dialog', (dialog) => dialog.accept());
  await page.getByLabel('Open', { exact: true }).selectOption('delete');
  await eventually(titles).toEqual(['Mine', 'Old', 'Delete']);
});

test('where IndexedDB refuses, an old project stays in localStorage and still opens', async (context) => {
  const { page, field } = await openProject(context);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new Error('denied');
    };
    localStorage.setItem(
      'stagecue-editor:project:old',
      JSON.stringify({ version: 1, title: 'Old', saved: 1, scene: { version: 1, actors: [{ x: 5 }] } }),
    );
  });
  await page.reload();
  await eventually(() => field('X').inputValue()).toBe('5');
  await page.getByText('This browser will not store your work (denied)').waitFor();
  expect(await page.evaluate('localStorage.getItem("stagecue-editor:project:old")')).toContain('Old');
});
