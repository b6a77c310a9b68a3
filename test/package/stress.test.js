import { expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';
import { cli, root } from './folder.js';

test('the stress page plays a chosen crowd, draws it, and plots what stats() gives', async (context) => {
  const { page, press, look } = await openEditor(context);
  await page.goto(await page.getByRole('link', { name: 'Stress test' }).evaluate(({ href }) => href));
  await page.getByRole('status').getByText('5,000 actors').waitFor();
  await page.getByLabel('Actors').fill('400');
  await page.getByLabel('Workers').fill('2');
  await page.getByLabel('Language').selectOption('js');
  await page.getByLabel('Workload').selectOption('walls');
  const crowd = '[stage.actors.length, stage.stats().workers, stage.actors[0].scripts[0].language, !!stage.level]';
  await eventually(() => page.evaluate(crowd)).toEqual([400, 2, 'js', true]);
  const commands = page.getByRole('figure', { name: 'Commands a second' }).locator('b');
  await eventually(async () => Number((await commands.textContent()).replace(',', ''))).toBeGreaterThan(0);
  expect(await page.getByRole('figure').count()).toBe(7);
  expect(await page.getByRole('alert').textContent()).toBe('');

  const picture = async () => (await page.getByRole('img').screenshot()).toString('base64');
  const first = await picture();
  await eventually(picture).not.toBe(first);
  await look('stress');
  await press('Stop all');
  expect(await page.evaluate('[...new Set(stage.actors.map(({ state }) => state))]')).toEqual(['stopped']);

  await page.getByLabel('Actors').fill('100001');
  await press('Start');
  expect(await page.getByRole('status').textContent()).toBe('Stopped');
});

test('stagecue bench gives progress, and a table or JSON', async () => {
  const quick = ['--actors', '50', '--seconds', '0.5'];
  const [table, json] = await Promise.all([
    cli(root, 'bench', 'walls', '--engine', 'lua5.4', ...quick),
    cli(root, 'bench', 'patrol', '--workers', '2', '--json', ...quick),
  ]);
  expect([table.status, table.stderr]).toEqual([0, '[1/1] walls, lua5.4\n']);
  expect(table.stdout).toMatch(/^Workload +Engine +Actors +Commands\/s .* Behind\nwalls +lua5\.4 +50 .*% +(no|yes)\n$/);
  expect(JSON.parse(json.stdout)).toMatchObject({
    version: 1,
    results: ['lua', 'js'].map((engine) => ({ workload: 'patrol', engine, actors: 50, workers: 2, faults: 0 })),
  });
});

test.for([
  [['flok'], 'unknown workload "flok"'],
  [['--engine', 'python'], 'unknown engine "python" (there are lua, lua5.4, js)'],
  [['--actors', '1.5'], '--actors must be a whole number from 1 to 250000, got "1.5"'],
])('stagecue bench refuses %s', async ([args, message]) => {
  const { status, stdout, stderr } = await cli(root, 'bench', ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});
