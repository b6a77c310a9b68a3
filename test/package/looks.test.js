// What the renderer draws of sheets, speech and a script's camera, and what the command line does with answers.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFirefox } from '../../scripts/browser.js';
import { openPage } from '../../scripts/plain-page.js';
import { folder, root } from './folder.js';

const PAGE = `import { Stage } from '/dist/index.js';
  import { Renderer } from '/dist/render.js';
  const lua = (source) => ({ language: 'lua', source });
  async function show(scene, look) {
    document.body.innerHTML = '<canvas style="width: 360px; height: 240px"></canvas>';
    const canvas = document.querySelector('canvas');
    const stage = await Stage.load({ version: 1, ...scene });
    const renderer = new Renderer(canvas, stage, { theme: 'light' });
    const step = async (seconds) => (await stage.advance(seconds), renderer.draw());
    try {
      return await look({ stage, camera: renderer.camera, step, pen: canvas.getContext('2d') });
    } finally {
      renderer.dispose();
      await stage.dispose();
    }
  }

  /** A frame whose left half is red and right half blue, as a packer stores it: a quarter turn clockwise. */
  export function halves(heading) {
    const pen = Object.assign(document.createElement('canvas'), { width: 10, height: 20 }).getContext('2d');
    for (const [y, color] of [[0, '#f00'], [10, '#00f']]) Object.assign(pen, { fillStyle: color }).fillRect(0, y, 10, 10);
    const atlas = { frames: [{ frame: { x: 0, y: 0, w: 20, h: 10 }, rotated: true }], meta: { image: 'a.png' } };
    const files = { 'a.png': pen.canvas.toDataURL(), 'a.json': JSON.stringify(atlas) };
    const scene = { files, sprites: { a: { file: 'a.json', rotation: 'flip' } }, actors: [{ sprite: 'a', heading }] };
    return show(scene, async ({ step, pen }) => {
      const at = (x) => [...pen.getImageData((180 + x) * devicePixelRatio, 120 * devicePixelRatio, 1, 1).data].slice(0, 3).join();
      do await step(0), await new Promise((done) => setTimeout(done, 10));
      while (at(-7) === at(7));
      return [at(-7), at(7)];
    });
  }

  export function shots(level) {
    const script = lua('wait(1) cameraFollow(find("far"), 2) wait(1) cameraRelease()');
    return show({ level, actors: [{ script }, { name: 'far', x: 990, y: 500 }] }, async ({ camera, step }) => {
      const seen = [];
      for (const seconds of [0.5, 0.75, 0.5, 1]) await step(seconds), seen.push([camera.x, camera.y, camera.zoom]);
      return seen;
    });
  }

  /** The height at which each text is written. */
  export function heights() {
    const actors = ['First', 'Second'].map((text, x) => ({ x, script: lua('say("' + text + '")') }));
    return show({ actors }, async ({ step, pen }) => {
      const written = {};
      pen.fillText = (text, x, y) => (written[text] = y);
      await step(0.1);
      return written;
    });
  }`;

test.for(['Chromium', 'Firefox'])('sheets, shots and speech are drawn in %s', async (name, { onTestFinished }) => {
  const firefox = name === 'Firefox' ? findFirefox() : undefined;
  if (name === 'Firefox' && !firefox) throw new Error('No Firefox was found. Install it, or set FIREFOX to its path.');
  const page = await openPage({ '/dist/': join(root, 'dist'), '/looks.js': PAGE }, { firefox });
  onTestFinished(() => page.close());
  const call = (...args) => page.call('/looks.js', ...args);
  expect(await call('halves', 0)).toEqual(['255,0,0', '0,0,255']);
  expect(await call('halves', 180)).toEqual(['0,0,255', '255,0,0']);

  const [before, halfway, there, after] = await call('shots', { map: ['.'], tileSize: 1000 });
  expect([before, there, after]).toEqual([[500, 500, 0.24], [910, 500, 2], before]);
  expect(halfway[0]).toBeCloseTo(705);
  expect((await call('shots'))[2]).toEqual([990, 500, 2]);

  const { First, Second } = await call('heights');
  expect(First - Second).toBeGreaterThan(33);
});

test('the command line reads answers as Windows saves them, and says when they run out', () => {
  const cwd = folder({ 'a.lua': 'showValue(askText("Name?"), askNumber("Age?")) playSound("pop") askText("More?")' });
  const input = '\uFEFFAda\r\nten\r\n10\r\n';
  const run = (...args) =>
    spawnSync(process.execPath, [join(root, 'dist/cli.js'), 'run', 'a.lua', ...args], { cwd, input, encoding: 'utf8' });
  const { status, stdout, stderr } = run();
  expect(status).toBe(0);
  expect(stdout).toMatch(/"ten" is not a number\. Age\?\n.* plays: pop\n[^]*\n {2}Ada: 10\n/);
  expect(stderr).toContain('standard input has ended, and "More?" has no answer');
  expect(JSON.parse(run('--json').stdout).values).toEqual({ Ada: 10 });
});
