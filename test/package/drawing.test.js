// What the renderer and `run --svg` make of a drawing, and the two examples that are played to their ends.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { watch } from '../rig.js';
import { cli, folder, root } from './folder.js';
import { eventually, open, pageWith, site } from './player-page.js';

/** A page whose canvas shows the world from 0, 0 to 200, 200, a pixel for each unit. `frame()` draws once, and counts the lines. */
const CANVAS = `<canvas style="width: 200px; height: 200px"></canvas><script type="module">
  import { Stage } from '/dist/index.js';
  import { Renderer } from '/dist/render.js';
  const canvas = document.querySelector('canvas');
  const stage = (globalThis.stage = new Stage());
  const renderer = new Renderer(canvas, stage, { theme: 'light' });
  globalThis.camera = Object.assign(renderer.camera, { fit: false, x: 100, y: 100 });
  let lines = 0;
  const { lineTo } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.lineTo = function (x, y) { lines++; lineTo.call(this, x, y); };
  globalThis.frame = () => { lines = 0; renderer.draw(); return lines; };
  globalThis.run = async (source, seconds = 0.1) => {
    stage.spawn({ visible: false, script: { language: 'lua', source } });
    await stage.advance(seconds);
  };
  globalThis.colors = (...points) => {
    renderer.draw();
    return points.map(([x, y]) => canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3).join());
  };
  events.push('ready ');
</script>`;
const [RED, BLUE, LIME, FLOOR] = ['255,0,0', '0,0,255', '0,255,0', '251,252,254'];

async function openCanvas(context) {
  const { page } = await open(context, CANVAS);
  return {
    page,
    run: (...args) => page.evaluate((given) => globalThis.run(...given), args),
    colors: (...points) => eventually(() => page.evaluate((given) => globalThis.colors(...given), points)),
  };
}

test('lines grow, fills go under their outlines, stamps show, and clearing wipes all', async (context) => {
  const { page, run, colors } = await openCanvas(context);
  const square = 'for _ = 1, 4 do move(100) self.heading = self.heading + 90 end';
  await run(`teleport(20, 20) penColor("red") penSize(8) penDown() beginFill("blue") ${square} endFill()`, 0.5);
  await colors([60, 20], [90, 20]).toEqual([RED, FLOOR]);
  await page.evaluate('stage.advance(2)');
  await colors([90, 20], [120, 90], [90, 120], [70, 70]).toEqual([RED, RED, RED, FLOOR]);
  await page.evaluate('stage.advance(2)');
  await run('self.sprite = "circle" self.color = "lime" teleport(170, 170) penStamp()');
  await colors([70, 70], [70, 22], [170, 170]).toEqual([BLUE, RED, LIME]);
  await page.evaluate('Object.assign(camera, { x: 220, y: 170, zoom: 1.5 })');
  await colors([25, 100], [85, 85]).toEqual([LIME, FLOOR]);
  await run('clearDrawing()');
  await colors([25, 100]).toEqual([FLOOR]);
});

test('a frame paints only what is new in a large drawing', async (context) => {
  const { page, run, colors } = await openCanvas(context);
  const empty = await page.evaluate('frame()');
  const scribble = 'instantly(function() for _ = 1, 20000 do move(20) turn(91) end end)';
  await run(`teleport(20, 20) penColor("red") penDown() ${scribble} while true do move(1) turn(91) end`, 1);
  await colors([30, 20]).toEqual([RED]);
  await page.evaluate('stage.advance(2)');
  expect(await page.evaluate('frame()')).toBeLessThan(empty + 20);
  const afterZoom = await page.evaluate('camera.zoom = 1.1, Array.from({ length: 8 }, frame)');
  expect(Math.max(...afterZoom)).toBeLessThan(5000);
  expect(afterZoom.at(-1)).toBeLessThan(empty + 20);
});

test('visible, scale, opacity and layer are drawn, and come back from a save', async (context) => {
  const { page, colors } = await openCanvas(context);
  const looks = [
    { x: 30, y: 30, color: 'red', visible: false },
    { x: 120, y: 40, color: 'red', scale: 3 },
    { x: 30, y: 130, color: 'red', layer: 1 },
    { x: 30, y: 130, color: 'blue' },
    { x: 130, y: 130, color: 'black' },
    { x: 130, y: 130, color: 'red', opacity: 0.2 },
  ];
  await page.evaluate((all) => all.forEach((look) => globalThis.stage.spawn({ sprite: 'circle', ...look })), looks);
  await colors([30, 30], [148, 40], [30, 130], [130, 130]).toEqual([FLOOR, RED, RED, '51,0,0']);
  const { stage } = watch(await Stage.load(await page.evaluate('stage.save()')));
  looks.forEach((look, index) => expect(stage.actors[index]).toMatchObject(look));
});

test('the tree is drawn to its end in a player', async (context) => {
  const example = join(root, 'examples/tree');
  const files = readdirSync(example).map((name) => [`/${name}`, { body: readFileSync(join(example, name)) }]);
  const index = pageWith('<stagecue-player src="scene.json"></stagecue-player>');
  const { page, press, stage } = await (await site(context, { '/index.html': index, ...Object.fromEntries(files) }))();
  await page.getByLabel('Speed').selectOption('8');
  await press('Run');
  await eventually(() => page.evaluate('events')).toEqual(['ready ', 'finish ']);
  expect(await stage('drawing.map(({ fill }) => fill)')).toEqual(['#6cbf5f', '#ffd54a', ...Array(1023).fill(null)]);
  const hasColor = (wanted) =>
    page.locator('canvas').evaluate((canvas, rgb) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((_, i) => i % 4 === 0 && rgb.every((part, j) => data[i + j] === part));
    }, wanted);
  await eventually(() => hasColor([0x8a, 0x5a, 0x36])).toBe(true);
});

test('in platforms the player falls into lava, and reaches the flag by the ferry and the lift', async () => {
  const rig = watch(await Stage.load(join(root, 'examples/platforms/scene.json')));
  const { stage } = rig;
  const [player, ferry, lift, pip] = ['player', 'ferry', 'lift', 'Pip'].map((name) => stage.find(name));
  const hold = async (keys, done) => {
    for (const key of keys) stage.keyDown(key);
    await rig.until(done);
    for (const key of keys) stage.keyUp(key);
  };
  await rig.until(() => pip.speech?.text.startsWith('Your turn'));
  await hold(['right'], () => player.speech?.text === 'Ouch!');
  await rig.until(() => player.x === 56);
  await hold(['right'], () => player.x > 115);
  await hold(['right', 'up'], () => player.x > 130);
  await hold(['right'], () => player.x > 235);
  await rig.until(() => ferry.x === 408);
  await rig.until(() => ferry.x === 296);
  await hold(['right'], () => player.x > 300);
  await rig.until(() => ferry.x === 408);
  await hold(['right'], () => player.x > 460);
  await rig.until(() => lift.y === 136);
  await rig.until(() => lift.y === 360);
  await hold(['right'], () => player.x > 530);
  await rig.until(() => lift.y === 136);
  await hold(['right'], () => pip.speech?.text === 'You made it!');
  expect(player.y).toBeLessThan(130);
});

test('run --svg writes the strokes, and keeps text as text', async () => {
  const cwd = folder({
    'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="6"/>',
    'a.lua': `penColor("red") penDown() beginFill("gold") move(50) turn(90) move(20) endFill()
      for _, look in ipairs({ "<b>&", "dot.svg", "robot" }) do self.sprite = look penStamp() end`,
    'none.lua': 'move(1)',
  });
  expect((await cli(cwd, 'run', 'a.lua', '--svg', 'out.svg')).status).toBe(0);
  const svg = readFileSync(join(cwd, 'out.svg'), 'utf8');
  expect(svg).toContain('<polyline points="0,0 50,0 50,20" fill="gold" stroke="red" stroke-width="2"/>');
  expect(svg).toContain('>&#60;b&#62;&#38;</text>');
  expect(svg).toMatch(/<image id="image0" href="data:image\/svg\+xml;base64,[^"]+" width="4" height="6"/);
  expect((await cli(cwd, 'run', 'none.lua', '--svg', 'out.svg')).stderr).toContain('nothing was drawn');
  const refused = await cli(cwd, 'run', 'a.lua', '--svg', 'a.lua');
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('ends in .svg')]);
});
