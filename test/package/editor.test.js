import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, test } from 'vitest';
import { eventually, openEditor } from './editor-page.js';
import { cli, folder, root } from './folder.js';

const runFile = async (text, ...args) =>
  JSON.parse((await cli(folder({ 'f.json': text }), 'run', 'f.json', '--json', ...args)).stdout);
const poses = 'stage.actors.map(({ name, x, y, heading, state }) => ({ name, x, y, heading, state }))';

test('under npm start, one helicopter is changed while the other flies on', async (context) => {
  const server = await createServer({
    configFile: join(root, 'vite.config.ts'),
    logLevel: 'error',
    cacheDir: join(root, '.cache/editor'),
    server: { port: 0 },
  });
  context.onTestFinished(() => server.close());
  const { page, code, press, region, playedTo, look } = await openEditor(
    context,
    '',
    (await server.listen()).resolvedUrls.local[0],
  );
  await playedTo(0.5);
  await page.evaluate(() => void stage.on('state', ({ actor }) => (globalThis.changed ??= new Set()).add(actor.name)));
  await page.locator('.cm-line', { hasText: 'move(220)' }).hover({ position: { x: 50, y: 10 } });
  await page.getByText('Goes forward').waitFor();

  await code.fill('move(1)\nturn(90))');
  await eventually(() => page.locator('.cm-fault').allTextContents()).toEqual(['turn(90))']);
  await code.press('Control+Enter');
  expect(await page.getByRole('status', { name: 'Script error' }).textContent()).toMatch(/^Line 2: /);
  await look('edit-live');
  expect(await page.evaluate('[globalThis.changed, stage.actors[0].state]')).toEqual([undefined, 'running']);

  await code.fill('print("<b>new</b>") turn(99999)');
  await code.press('Control+Enter');
  await page.getByRole('log').getByText('<b>new</b>').waitFor();
  for (const [name, state] of [
    ['Pause', 'paused'],
    ['Resume', 'running'],
    ['Stop', 'stopped'],
  ]) {
    await press(name, region('Script'));
    await eventually(() => page.evaluate('stage.actors[0].state')).toBe(state);
  }
  expect(await page.evaluate('[...changed, stage.actors[1].state]')).toEqual(['Ember', 'running']);
});

test('the secret door is built without JSON, played, exported and run', async (context) => {
  const { page, press, transport, enter, field, download, look } = await openEditor(context);
  await page.getByLabel('Open', { exact: true }).selectOption('new');
  await page.getByPlaceholder('Search 0 actors').waitFor();
  const box = await page.getByRole('application').boundingBox();
  const zoom = Math.min(box.width / 512, box.height / 320);
  const at = (x, y) => [box.x + box.width / 2 + (x - 256) * zoom, box.y + box.height / 2 + (y - 160) * zoom];
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  };
  await press('Wall');
  await drag(at(336, 16), at(336, 144));
  await drag(at(336, 208), at(336, 304));

  const add = async (kind, x, y) => {
    await press(`Add ${kind}`);
    await enter('X', x);
    await enter('Y', y);
  };
  await add('waypoint', 368, 112);
  await add('waypoint', 368, 176);
  await field('nextPoint').selectOption('point');
  await enter('Name', 'inward');
  await add('trigger', 208, 176);
  await field('once').check();
  await add('player', 112, 176);
  await page.getByLabel('Add a file').selectOption('script.lua');
  await press('Add block');
  await enter('Name', 'door');
  // The picture follows an edit a moment later, and only what is drawn can be grabbed.
  await page.locator('canvas[aria-busy=false]').waitFor();
  await drag(at(272, 176), at(336, 176));
  await page.getByLabel('Add a component').selectOption('WayMover');
  await field('nextPoint').selectOption('inward');
  await field('doDeleteAfterMovement').check();

  await press('Flow graph');
  const handle = async (port) => {
    await page.locator(`[data-handleid=${port}]`).hover();
    const { x, y, width, height } = await page.locator(`[data-handleid=${port}]`).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await drag(await handle('Collide'), await handle('DoMove'));
  await page.getByRole('button', { name: /^Remove the wire/ }).waitFor();
  await press('Undo');
  await eventually(() => page.locator('.react-flow__edge').count()).toBe(0);
  await press('Redo');
  await look('door');

  await page.evaluate(() => {
    const note = () => (globalThis.wasLit ||= !!document.querySelector('.react-flow__edge.lit'));
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ['class'] });
  });
  await transport('Play');
  await page.waitForFunction(() => globalThis.wasLit && !stage.find('door'));
  const exported = await download('Export');
  expect(
    JSON.parse(exported)
      .level.map.map((row) => row[10])
      .join(''),
  ).toBe('#####.####');
  expect(JSON.parse(exported).actors.at(-1)).toMatchObject({ name: 'door', x: 336, y: 176 });
  const { actors, faults } = await runFile(exported);
  expect([actors.map(({ name }) => name), faults]).toEqual([['point', 'inward', 'trigger', 'player'], []]);
});

test.for([
  ['Ember', 'move(220)', 'side', 1, 'turn(90)'],
  ['Kestrel', 'point(300)', 'i', 0, 'move(size);'],
])('%s stops at a breakpoint in a loop, steps, and goes on', async ([name, line, variable, first, next], context) => {
  const { page, pick, press, transport, region, playedTo, look } = await openEditor(context, 'helicopters');
  await playedTo(0.1);
  await transport('Stop');
  await pick(name);
  await page.locator('.cm-line', { hasText: line }).click();
  await page.keyboard.press('F9');
  await transport('Play');
  await page.getByRole('region', { name: 'Call stack' }).getByRole('button').waitFor();
  // In JavaScript the loop and its body share a line, so the first stop is before the loop.
  if (name === 'Kestrel') await press('Continue');
  await eventually(() => region('Locals').textContent()).toContain(`${variable} ${first}`);
  await page.getByLabel('Evaluate').fill(`${variable} + 40`);
  await page.keyboard.press('Enter');
  await eventually(() => region('Output').textContent()).toContain(`→ ${first + 40}`);
  await press('Step line');
  await eventually(async () => (await page.locator('.cm-running').textContent()).trim()).toBe(next);
  await look(`debug-${name}`);
  await press('Continue');
  await eventually(() => region('Locals').textContent()).toContain(`${variable} ${first + 1}`);
  await page.locator('.breakpoint').click();
  await press('Continue');
  await page.getByRole('group', { name: 'Timeline' }).getByLabel('Speed').selectOption('8');
  await playedTo(10);
});

test('the village rewinds to just how it was, and its recording replays in a terminal', async (context) => {
  const { page, press, transport, playedTo, download, look } = await openEditor(context, 'village');
  const moment = async () => {
    const rows = await page.locator('tbody tr').evaluateAll((all) =>
      all
        .map((row) =>
          [...row.cells]
            .slice(0, 4)
            .map((cell) => cell.textContent)
            .join(),
        )
        .sort(),
    );
    return [
      rows,
      await page.evaluate(
        'JSON.stringify([stage.time, stage.actors.map(({ x, y, heading, props, speech }) => [x, y, heading, props, speech?.text])])',
      ),
    ];
  };
  const walk = async (key, until) => {
    await page.getByRole('application').focus();
    await page.keyboard.down(key);
    await playedTo(until);
    await page.keyboard.up(key);
  };
  const pause = async () => {
    await transport('Pause');
    await eventually(() =>
      page.evaluate(
        'Math.round(stage.time * 60) === document.querySelector("[aria-label=Moment]").valueAsNumber && !stage.stats().exchanges',
      ),
    ).toBe(true);
    return page.evaluate('Math.round(stage.time * 60)');
  };
  await press('Profile');
  await page.getByRole('group', { name: 'Timeline' }).getByLabel('Speed').selectOption('4');
  await walk('s', 2);
  await walk('d', 5);
  await playedTo(7.8);
  const [tick, then] = [await pause(), await moment()];
  await transport('Play');
  await walk('w', tick / 60 + 4);
  await walk('a', tick / 60 + 12);
  await pause();
  const [recording, end] = [await download('Recording'), await page.evaluate(poses)];
  expect(await moment()).not.toEqual(then);
  await page.getByLabel('Moment').fill(String(tick));
  await eventually(moment).toEqual(then);
  await look('rewind');
  await transport('Play');
  await playedTo(tick / 60 + 1);
  expect((await runFile(recording)).actors).toEqual(end);
});

test('every example plays, with the result that the command line gives', async (context) => {
  const { page, transport, playedTo } = await openEditor(context);
  for (const id of ['helicopters', 'tree', 'platforms', 'village', 'maze', 'secret-door']) {
    await playedTo(0.1);
    await page.evaluate('delete globalThis.stage');
    await page.getByLabel('Open', { exact: true }).selectOption(id);
    await playedTo(0.1);
    await transport('Pause');
    const seconds = await page.evaluate('stage.advance(0).then(() => Math.max(40, Math.ceil(stage.time)))');
    const inBrowser = await page.evaluate(`stage.advance(${seconds} - stage.time).then(() => ${poses})`);
    const { status, stdout } = await cli(root, 'run', `examples/${id}/scene.json`, '--seconds', `${seconds}`, '--json');
    expect([id, status, JSON.parse(stdout).actors]).toEqual([id, 0, inBrowser]);
  }
});

test('an endless loop is kept through a reload, and the editor stays usable', async (context) => {
  const { page, code, transport, playedTo, press, look } = await openEditor(context, 'maze');
  await playedTo(0.1);
  await code.fill('while true do end');
  await code.press('Control+Enter');
  await page.reload();
  expect(await code.textContent()).toBe('while true do end');
  await transport('Play');
  await playedTo(0.3);
  await press('Profile');
  await eventually(() => page.locator('tbody tr').first().textContent()).toContain('robot');
  await look('endless');
  await code.fill('-- first\nerror("oops")');
  await code.press('Control+Enter');
  await press('Console');
  await press('robot.lua:2');
  await eventually(() => page.evaluate('getSelection().anchorNode.textContent')).toContain('error');
});

test('Tab reaches every control, and a wall, a component and a wire are made by keyboard', async (context) => {
  const { page, press, transport, playedTo, download, field, look } = await openEditor(context, 'secret-door');
  await playedTo(0.1);
  await transport('Stop');
  for (const panel of ['Flow graph', 'Console']) {
    await press(panel);
    await page.getByLabel('Project name').focus();
    const count = await page.evaluate(
      () =>
        (globalThis.left = new Set(
          [...document.querySelectorAll('button, input, select, canvas, [role=listbox], .cm-content')].filter(
            (it) => !it.disabled && it.checkVisibility(),
          ),
        )).size,
    );
    await page.evaluate(
      () => (left.delete(document.activeElement), addEventListener('focusin', ({ target }) => left.delete(target))),
    );
    for (let i = 0; i < count + 15; i++) await page.keyboard.press('Tab');
    expect(await page.evaluate(() => [...left].map((it) => it.outerHTML))).toEqual([]);
  }
  await page.getByRole('button', { name: 'Wall' }).press('Enter');
  for (const key of ['ArrowRight', 'ArrowDown', ' ']) await page.getByRole('application').press(key);
  await page.getByLabel('Name of a new component').fill('Pusher');
  await page.getByRole('button', { name: 'In JavaScript' }).press('Enter');
  expect(await field('Distance').inputValue()).toBe('32');
  await page.getByRole('button', { name: 'Flow graph' }).press('Enter');
  await page.getByLabel('From output').selectOption({ label: 'door · WayMover · EndMove' });
  await page.getByLabel('To input').selectOption({ label: 'player · Pusher · Activate' });
  await page.getByRole('button', { name: 'Connect' }).press('Enter');
  await look('keyboard');
  const exported = await download('Export');
  expect([JSON.parse(exported).level.map[1], (await runFile(exported)).actors[0].x]).toEqual(['##.....#6666#', 176]);
});

test('links and files open beside what was there, and a list of 10,000 is searched', async (context) => {
  const { page, code, press, pick, upload, playedTo, download } = await openEditor(context, 'secret-door');
  await playedTo(0.1);
  await code.fill('print("é mine")');
  await press('Share');
  const link = await page.getByRole('textbox', { name: 'Share link' }).inputValue();
  await press('Close');
  await code.fill('print("later")');
  const mine = page.url();
  await page.goto(link);
  await eventually(() => code.textContent()).toBe('print("é mine")');
  await pick('inward');
  await press('Delete');
  expect(JSON.parse(await download('Export')).actors[2].components.WayMover.nextPoint).toBeNull();
  await upload('{ "version": 1,\n "actros": [] }');
  await page.getByText('given.json:2: actros: unknown key').waitFor();
  await upload({
    version: 1,
    actors: Array.from({ length: 10_000 }, (_, i) => ({
      name: `n${i}`,
      x: (i % 100) * 30,
      y: Math.floor(i / 100) * 30,
    })),
  });
  await page.getByPlaceholder('Search 10000 actors').fill('n9999');
  await pick('n9999');
  await page.goto(link.slice(0, -30));
  await page.getByText('This link is damaged').waitFor();
  await page.goto(mine);
  await eventually(() => code.textContent()).toBe('print("later")');
});
