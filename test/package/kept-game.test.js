// The adventure's page: Save, Load, and a game that is still there after a reload.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { watch } from '../rig.js';
import { root } from './folder.js';
import { eventually, open, player, site } from './player-page.js';

const folder = join(root, 'examples/adventure');
const clickOn = (stage, { x, y }) => ['down', 'up'].forEach((kind) => stage.pointer({ kind, x, y }));

test('the adventure goes on from a save in mid-dialogue, mid-cut scene, mid-chase and between two maps', async () => {
  let rig = watch(await Stage.load(join(folder, 'scene.json')));
  const stateOf = ({ stage }) =>
    stage.actors.map(({ name, x, y, activity, speech }) => [name, x, y, activity, speech?.text]);
  /** Goes on with a loaded copy, which must do what the original does. */
  async function reload(act = () => {}) {
    const loaded = watch(await Stage.load(JSON.parse(JSON.stringify(await rig.stage.save()))));
    for (const { stage } of [rig, loaded]) {
      act(stage);
      await stage.advance(3);
    }
    expect([stateOf(loaded), loaded.stage.shownValues, loaded.warnings]).toEqual([
      stateOf(rig),
      rig.stage.shownValues,
      [],
    ]);
    rig = loaded;
  }
  const find = (name) => rig.stage.find(name);
  await rig.stage.advance(0.1);
  find('hero').props.coins = 2;
  clickOn(rig.stage, find('trader'));
  await rig.until(() => find('trader').speech?.choices);
  await reload((stage) => stage.find('trader').speech.answer('Buy'));
  expect(find('hero').props.arrows).toBeGreaterThan(0);

  clickOn(rig.stage, find('elder'));
  await rig.until(() => find('elder').activity.startsWith('Walking'));
  await reload();
  await rig.until(() => find('hero').props.gateIsOpen && !find('elder').speech);

  await rig.until(() => find('guard').y > 160);
  Object.assign(find('hero'), { x: 360, y: 88 });
  await rig.until(() => find('guard').speech?.text === 'Halt!');
  await rig.stage.advance(0.7);
  expect(find('hero').props.hearts).toBe(3);
  await reload();
  expect(find('hero').props.hearts).toBeLessThan(3);

  let saving;
  rig.stage.on('command', ({ name }) => name === 'loadLevel' && (saving ??= rig.stage.save()));
  Object.assign(find('hero'), { x: find('cave mouth').x, y: find('cave mouth').y });
  await rig.until(() => saving);
  rig = watch(await Stage.load(await saving));
  await rig.until(() => find('bell'), 1);
  await reload();
});

test('its page has Save and Load, and keeps the game across a reload until Reset', async (context) => {
  const routes = readdirSync(folder).map((name) => {
    const headers = name.endsWith('.html') ? { 'content-type': 'text/html' } : {};
    return [`/examples/adventure/${name}`, { headers, body: readFileSync(join(folder, name)) }];
  });
  const { page, press, stage } = await (
    await site(context, Object.fromEntries(routes))
  )('/examples/adventure/index.html');
  const read = (expression) => eventually(() => stage(expression).catch(() => null));
  await read('time').toBeGreaterThan(0.1);
  expect(await page.getByRole('button', { name: 'Load' }).isDisabled()).toBe(true);
  await stage('find("hero").props.coins = 2');
  await stage('find("trader").send("click")');
  await page.getByRole('button', { name: /Buy/ }).first().waitFor();
  await press('Save');
  await eventually(() => page.getByRole('button', { name: 'Load' }).isDisabled()).toBe(false);

  await press('Reset');
  await read('find("hero").props.coins').toBe(0);
  await press('Load');
  await page.getByRole('button', { name: /Buy/ }).first().click();
  await read('find("hero").props.arrows').toBeGreaterThan(0);

  const kept = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const games = await done(
        (await done(indexedDB.open('stagecue-games'))).transaction('games').objectStore('games').getAll(),
      );
      return games.map(({ actors }) => actors.find(({ name }) => name === 'hero').props.arrows > 0);
    });
  await eventually(kept).toEqual([true, false]);
  await page.reload();
  await read('find("hero").props.arrows').toBeGreaterThan(0);
  await press('Reset');
  await eventually(kept).toEqual([false]);
});

test('a player whose src is a resumable save goes on from there', async (context) => {
  const { stage } = watch(new Stage({ resumable: true }));
  stage.spawn({ script: { language: 'lua', source: 'local n = 7 print("top") wait(1) print(n)' } });
  await stage.advance(0.9);
  const routes = { '/save.json': JSON.stringify(await stage.save()) };
  const { page } = await open(context, '<stagecue-player src="save.json" autoplay></stagecue-player>', { routes });
  await eventually(() => page.evaluate('events')).toEqual(['ready ', 'print 7', 'finish ']);
});

test('keep is refused beside what would replace the scripts', async (context) => {
  const { page } = await open(
    context,
    `${player('print(1)')}${player('print(2)', 'keep')}<stagecue-player keep editable src="a.json">`,
  );
  await page.getByText('With "keep", give the player a scene as its src').waitFor();
  await eventually(() => page.getByText('"keep" cannot have "editable" beside it').count()).toBe(1);
});
