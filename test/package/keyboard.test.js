// Keys, as the browser sends them to a renderer's canvas.
import { expect, test, vi } from 'vitest';
import { PATIENCE, site } from './player-page.js';

vi.setConfig({ testTimeout: 2 * PATIENCE });

const [ALT, CTRL, META, SHIFT] = [1, 2, 4, 8];
const PAGE = `<!doctype html><canvas></canvas><script type="module">
  import { Stage } from '/dist/index.js';
  import { Renderer } from '/dist/render.js';
  Object.assign(globalThis, { Stage, Renderer });
</script>`;

/** A stage that is stepped by hand, with `hero` under the keys or, if it has one, under its script. */
async function openCanvas(context, script) {
  const visit = await site(context, { '/index.html': PAGE });
  const { page } = await visit();
  await page.evaluate(async (given) => {
    const [stage, canvas, texts] = [new Stage(), document.querySelector('canvas'), []];
    const hero = stage.spawn({ script: given });
    if (!given) stage.controlled = hero;
    stage.on('print', ({ text }) => texts.push(text));
    Object.assign(globalThis, { stage, canvas, texts, hero, renderer: new Renderer(canvas, stage) });
    canvas.focus();
    await stage.advance(0.1);
  }, script);
  const session = await page.context().newCDPSession(page);
  const send =
    (type) =>
    (code, key, modifiers = 0, autoRepeat = false) =>
      session.send('Input.dispatchKeyEvent', { type, code, key, modifiers, autoRepeat });
  const [down, up] = [send('keyDown'), send('keyUp')];
  return {
    page,
    down,
    up,
    tap: (...key) => down(...key).then(() => up(...key)),
    heard: () => page.evaluate('stage.advance(0.1).then(() => texts.splice(0))'),
    /** The way that the hero goes in the next second. */
    way: () =>
      page.evaluate(async () => {
        const { x, y } = hero;
        await stage.advance(1);
        return [Math.sign(Math.round(hero.x - x)) + 0, Math.sign(Math.round(hero.y - y)) + 0];
      }),
  };
}

const lua = (source) => ({ language: 'lua', source });

test.for([
  ['control', undefined],
  ['ai.keyboard in Lua', lua('require("stagecue/ai").keyboard()')],
  ['ai.keyboard in JavaScript', { language: 'js', source: 'import { keyboard } from "stagecue/ai"; keyboard();' }],
])("%s steers by a key's place", async ([, script], context) => {
  const { down, up, tap, way } = await openCanvas(context, script);
  for (const [code, key, expected] of [
    ['KeyW', 'w', [0, -1]],
    ['KeyD', 'в', [1, 0]],
    ['KeyA', 'q', [-1, 0]],
    ['KeyZ', 'w', [0, 0]],
    ['Numpad2', 'ArrowDown', [0, 1]],
    ['', 's', [0, 1]],
  ]) {
    await down(code, key);
    expect([await way(), await way()], `${code} ${key}`).toEqual([expected, expected]);
    await up(code, key);
    await way();
    expect(await way()).toEqual([0, 0]);
  }
  await tap('KeyS', 'ы');
  expect(await way()).toEqual([0, script ? 1 : 0]);
});

test('a question is answered by the place of a digit, or by the number pad', async (context) => {
  const script = lua('on("key", print) while true do print(ask("Go?", { "yes", "no" })) end');
  const { down, up, tap, heard } = await openCanvas(context, script);
  await down('Digit1', '&');
  await down('Digit1', '&', 0, true);
  await up('Digit1', '&');
  expect(await heard()).toEqual(['yes']);
  await tap('Numpad2', '2');
  expect(await heard()).toEqual(['no']);
  await tap('Numpad1', 'End');
  await tap('Digit3', '"');
  expect(await heard()).toEqual(['end', '"']);
});

test('no key sticks when its release cannot be heard', async (context) => {
  const { page, down, tap, way } = await openCanvas(context);
  for (const interrupt of [
    () => tap('MetaLeft', 'Meta', META),
    () => page.evaluate('canvas.blur(), canvas.focus()'),
    () => page.dispatchEvent('canvas', 'contextmenu'),
    () => page.evaluate('renderer.dispose()'),
  ]) {
    await down('KeyD', 'd');
    expect(await way()).toEqual([1, 0]);
    await interrupt();
    expect(await way(), String(interrupt)).toEqual([0, 0]);
  }
});

test("scripts hear Ctrl and Alt, but not the browser's shortcuts", async (context) => {
  const { tap, heard } = await openCanvas(context, lua('on("key", print)'));
  await tap('ControlLeft', 'Control', CTRL);
  await tap('ArrowUp', 'ArrowUp', CTRL);
  await tap('KeyC', 'c', CTRL);
  await tap('AltLeft', 'Alt', ALT);
  await tap('KeyX', 'x', ALT);
  await tap('KeyC', 'c', META);
  await tap('KeyQ', '@', CTRL | ALT);
  expect(await heard()).toEqual(['control', 'up', 'alt', '@']);
});

test("`input` is given each key's place, character and repeats", async (context) => {
  const { page, down, up } = await openCanvas(context);
  await page.evaluate(() => {
    const note = (kind) => (key, details) => texts.push([kind, key, details]);
    renderer.dispose();
    renderer = new Renderer(canvas, stage, { input: { keyDown: note('down'), keyUp: note('up'), answer() {} } });
  });
  await down('KeyW', 'ц');
  await down('KeyW', 'Ц', SHIFT, true);
  await up('KeyW', 'Ц', SHIFT);
  for (const send of [down, up]) for (const code of ['ShiftLeft', 'ShiftRight']) await send(code, 'Shift');
  expect(await page.evaluate('texts')).toEqual([
    ['down', 'ц', { code: 'KeyW', char: 'ц', repeat: false }],
    ['down', 'ц', { code: 'KeyW', char: 'Ц', repeat: true }],
    ['up', 'ц', { code: 'KeyW' }],
    ['down', 'Shift', { code: 'ShiftLeft', char: '', repeat: false }],
    ['down', 'Shift', { code: 'ShiftRight', char: '', repeat: false }],
    ['up', 'Shift', { code: 'ShiftRight' }],
  ]);
});
