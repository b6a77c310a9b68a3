// The guessing game and the catching game, played to their ends on a phone, and what the renderer gives any scene there.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from './folder.js';
import { eventually, pageWith, player, site } from './player-page.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Counts the voices that a page starts, and the lengths of its buffers. */
function listen() {
  globalThis.voices = [];
  for (const kind of [AudioBufferSourceNode, OscillatorNode]) {
    const { start } = kind.prototype;
    kind.prototype.start = function () {
      globalThis.voices.push(this.buffer ? Number(this.buffer.duration.toFixed(2)) : Math.round(this.frequency.value));
      start.call(this);
    };
  }
}

async function openOnPhone(context, body, example) {
  const folder = join(root, 'examples', example ?? 'guess');
  const files = readdirSync(folder).map((name) => [`/${name}`, { body: readFileSync(join(folder, name)) }]);
  const tab = await (
    await site(context, { '/index.html': pageWith(body), ...Object.fromEntries(files) }, PHONE)
  )('/index.html', listen);
  return { ...tab, canvas: tab.page.locator('canvas'), voices: () => tab.page.evaluate('voices') };
}
const openExample = (context, name) =>
  openOnPhone(context, '<stagecue-player src="scene.json"></stagecue-player>', name);

test('the number is guessed by halving, after a wrong kind of answer', async (context) => {
  const { page, press, stage, canvas, voices } = await openExample(context, 'guess');
  await page.getByLabel('Speed').selectOption('8');
  await press('Run');
  await page.getByRole('textbox', { name: 'What is your name?' }).fill('<Ada>');
  await press('OK');
  await page.getByRole('textbox', { name: '<Ada>' }).waitFor();
  await page.keyboard.type('fifty\n');
  await page.getByText('"fifty" is not a number.').waitFor();

  let tries = 0;
  for (let [low, high, reply] = [1, 100, '']; !reply.startsWith('Yes');) {
    const guess = Math.floor((low + high) / 2);
    await page.keyboard.type(`${guess}\n`);
    expect(++tries).toBeLessThan(8);
    await eventually(async () => (reply = await stage('actors[0].speech?.text ?? ""'))).toMatch(
      new RegExp(`(than|it is) ${guess}!`),
    );
    if (reply.startsWith('Higher')) low = guess + 1;
    else high = guess - 1;
    if (!reply.startsWith('Yes')) await page.getByRole('textbox', { name: reply }).waitFor();
  }
  await eventually(() => canvas.getAttribute('aria-description')).toBe(`Tries: ${tries}`);
  await eventually(voices).toContain(0.75);
  await press('No');
  await eventually(() => page.evaluate('events')).toEqual(['ready ', 'finish ']);
});

test('ten apples are caught by touch', async (context) => {
  const { page, press, stage, canvas, voices } = await openExample(context, 'catch');
  // The test steps the clock, so that a slow machine misses no apple.
  await press('Step');
  await eventually(() => stage('time')).toBeGreaterThan(0);
  const { width, height } = await canvas.boundingBox();
  const zoom = Math.min(width / 384, height / 288);
  const shown = new Set();
  for (let turn = 0; !(await stage('find("hedgehog").speech?.choices')); turn++) {
    expect(turn).toBeLessThan(200);
    const falling = await stage('actors.filter((a) => a.props.kind && a.y < 250).map((a) => [a.props.kind, a.x])');
    const apple = falling.find(([kind]) => kind === 'apple');
    if (apple) await canvas.tap({ position: { x: width / 2 + (apple[1] - 192) * zoom, y: height / 2 } });
    await stage('advance(0.25)');
    shown.add(
      await page.evaluate(
        `((stage) => stage.frameOf(stage.find('hedgehog')).animation)(document.querySelector('stagecue-player').stage)`,
      ),
    );
  }
  expect(await stage('find("hedgehog").speech.text')).toBe('A full basket! Play again?');
  expect([...shown]).toEqual(expect.arrayContaining(['idle', 'walk', 'hop']));
  await eventually(() => canvas.getAttribute('aria-description')).toMatch(/^Apples: 10 \/ 10, Lives: [123]$/);
  expect(await voices()).toContain(0.3);
  await press('No');
  await stage('advance(4)');
  expect(await stage('actors.map(({ name, state }) => `${name} ${state}`)')).toEqual([
    'orchard running',
    'hedgehog running',
  ]);
  expect(await page.evaluate('events')).toEqual(['ready ']);
});

test('the pad has the keys that a scene uses, and two fingers hold two', async (context) => {
  const source = `on("keyUp", function(key) if key == "e" then print("used") end end)
    while true do self.label = tostring(isDown("left")) .. " " .. tostring(isDown("space")) wait(0) end`;
  const { page, stage } = await openOnPhone(context, player(source, 'autoplay'));
  const pad = page.getByRole('group', { name: 'Keys' });
  await eventually(() => pad.getByRole('button').evaluateAll((all) => all.map((each) => each.ariaLabel))).toEqual([
    'Left',
    'Space',
    'E',
  ]);
  const centre = async (name) => {
    const { x, y, width, height } = await pad.getByLabel(name, { exact: true }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const device = await page.context().newCDPSession(page);
  await device.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [await centre('Left'), await centre('Space')],
  });
  await eventually(() => stage('actors[0].label')).toBe('true true');
  await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await eventually(() => stage('actors[0].label')).toBe('false false');
  await pad.getByLabel('E', { exact: true }).tap();
  await eventually(() => page.evaluate('events')).toContain('print used');
});

test("the pad has a ComputerCraft program's keys, and they type", async (context) => {
  const source = `require("stagecue/computercraft")
    local wanted = { [keys.w] = "go", [keys.a] = "turn", [keys.q] = "quit", [keys.leftShift] = "place", [keys.one] = "one" }
    while true do local event, key = os.pullEvent() print(event, wanted[key] or key) end`;
  const { page } = await openOnPhone(context, player(source, 'autoplay'));
  const buttons = page.getByRole('group', { name: 'Keys' }).getByRole('button');
  const labels = () => buttons.evaluateAll((all) => all.map((each) => each.ariaLabel));
  await eventually(labels).toEqual(['Up', 'Left', 'Q', 'Shift', '1']);
  for (const button of await buttons.all()) await button.tap();
  const heard = ['key go', 'key turn', 'key quit', 'char q', 'key place', 'key one'].map((text) => `print ${text}`);
  await eventually(() => page.evaluate('events')).toEqual(expect.arrayContaining(heard));
});

test('an actor that uses its pen leaves no trail', async (context) => {
  const trailsOf = async (source) => {
    const { page, stage } = await openOnPhone(context, player(`${source} move(20)`, 'autoplay'));
    await eventually(() => stage('actors[0].x')).toBe(20);
    return page.locator('canvas').evaluate(async (canvas) => {
      const pen = canvas.getContext('2d');
      let isTraced = false;
      pen.stroke = () => (isTraced ||= pen.globalAlpha === 0.5);
      canvas.style.width = '200px';
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return isTraced;
    });
  };
  expect([await trailsOf(''), await trailsOf('penUp()')]).toEqual([true, false]);
});

test('a tap reaches a script that only waits, and the mute button outlasts a reset', async (context) => {
  const source = 'on("click", function() playSound("buzz.wav") playNote("A4", 0.1) print("played") end)';
  const { page, press, canvas, voices, stage } = await openOnPhone(context, player(source, 'autoplay'), 'catch');
  const played = async (count) => {
    await eventually(() => stage('heeded.has("pointer")')).toBe(true);
    await page.getByRole('button', { name: 'Mute' }).waitFor();
    await canvas.tap();
    await eventually(() => page.evaluate('events.filter((each) => each === "print played").length')).toBe(count);
  };
  await played(1);
  await eventually(voices).toEqual([440, 0.4]);
  await press('Mute');
  await press('Reset');
  await press('Run');
  await played(2);
  expect([await page.getByRole('button', { name: 'Mute' }).getAttribute('aria-pressed'), await voices()]).toEqual([
    'true',
    [440, 0.4],
  ]);
  expect(await page.getByRole('group', { name: 'Keys' }).count()).toBe(0);
  expect(await page.evaluate('events')).not.toContain('finish ');
});

test('long speech and choices stay within a narrow canvas, and can be answered', async (context) => {
  const source = 'local long = ("Many words. "):rep(40) print(#ask(long, { long, long .. "Last" }))';
  const { page, canvas } = await openOnPhone(context, player(source, 'autoplay'));
  const panel = page.locator('[part=speech]');
  await panel.waitFor();
  const [inner, outer] = [await panel.boundingBox(), await canvas.boundingBox()];
  const gaps = [
    inner.x - outer.x,
    inner.y - outer.y,
    outer.x + outer.width - inner.x - inner.width,
    outer.y + outer.height - inner.y - inner.height,
  ];
  expect(Math.min(...gaps)).toBeGreaterThan(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await panel.getByRole('button', { name: 'Last' }).tap();
  await eventually(() => page.evaluate('events')).toContain('print 484');
});
