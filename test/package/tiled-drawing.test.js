import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { serve } from '../../scripts/serve.js';
import { layer, map, objects, properties, tileset } from '../unit/tiled-maps.js';
import { root } from './folder.js';

const PAGE = `<!doctype html><body><script type="module">
  import { Stage } from '/dist/index.js';
  import { Renderer } from '/dist/render.js';
  Object.assign(window, { Stage, Renderer });
</script>`;

let browser, server, page;
beforeAll(async () => {
  server = await serve({ '/dist/': join(root, 'dist'), '/index.html': PAGE });
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(`${server.url}/index.html`);
});
afterAll(async () => {
  await browser?.close();
  server?.close();
});

/** Runs in the page. It leaves `colorsOf`, which gives a letter for each pixel of an area. */
async function drawInPage({ scene, pictures, view, size, resave }) {
  const { Stage, Renderer } = window;
  const colors = { R: 'ff0000', G: '00ff00', B: '0000ff', M: 'ff00ff', W: 'ffffff', r: '800000', '.': '000000' };
  for (const name of pictures) {
    const rows = name.replace('.png', '').split('-');
    const pen = Object.assign(document.createElement('canvas'), {
      width: rows[0].length * 8,
      height: rows.length * 8,
    }).getContext('2d');
    for (const [y, row] of rows.entries()) {
      for (const [x, letter] of [...row].entries()) {
        pen.fillStyle = `#${colors[letter]}`;
        pen.fillRect(x * 8, y * 8, 8, 8);
      }
    }
    scene.files[name] = pen.canvas.toDataURL();
  }
  let stage = await Stage.load(scene);
  if (resave) stage = await Stage.load(await stage.save().finally(() => stage.dispose()));
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style = `width: ${size}px; height: ${size}px`;
  const renderer = new Renderer(canvas, stage, { view });
  renderer.draw();
  window.shown?.();
  window.shown = () => (renderer.dispose(), canvas.remove(), stage.dispose());
  window.colorsOf = (x, y, width, height) => {
    const { data } = canvas.getContext('2d').getImageData(x, y, width, height);
    const near = (hex, i) => [0, 1, 2].every((k) => Math.abs(parseInt(hex.substr(2 * k, 2), 16) - data[i * 4 + k]) < 4);
    return Array.from(
      { length: width * height },
      (_, i) => Object.keys(colors).find((key) => near(colors[key], i)) ?? '?',
    ).join('');
  };
}

/** A picture's name is its rows of 8-pixel squares, such as `RG-BW.png`. */
function draw(inner, { more = '', level, view, size = 64, resave, ...scene } = {}) {
  const text = map(inner, `backgroundcolor="#000000" ${more}`);
  const pictures = text.match(/[RGBMW-]+\.png/g) ?? [];
  const whole = { version: 1, level: { file: 'm.tmx', ...level }, files: { 'm.tmx': text }, ...scene };
  return page.evaluate(drawInPage, { scene: whole, pictures, view, size, resave });
}

/** A letter for each 8 units, by rows, without the background at their ends. The renderer draws again by itself as its pictures come. */
const shown = () =>
  page.evaluate(() => {
    const row = (y) => Array.from({ length: 8 }, (_, x) => window.colorsOf(x * 8 + 4, y * 8 + 4, 1, 1)).join('');
    return Array.from({ length: 8 }, (_, y) => row(y).replace(/\.+$/, ''))
      .join('/')
      .replace(/\/+$/, '');
  });
const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });

const image = (name, more = '') => `<image source="${name}.png" ${more}/>`;
const set = (name, more = '', inner = '') =>
  tileset(inner + image(name), `tilewidth="16" tileheight="16" columns="4" ${more}`);
const four = set('RG-BW');
const plain = set('RRGGBBWW-RRGGBBWW');
const wide = (more = '') =>
  tileset(`<tile id="0">${image('RGBW-RGBW')}</tile>`, `tilewidth="32" tileheight="16" ${more}`);
const tile = (gid, x, y, more = '') => `<object gid="${gid}" x="${x}" y="${y}" ${more}/>`;
const walker = { actors: [{ x: 16, y: 8, width: 32, height: 16, sprite: 'tile:4' }] };
const blink = set(
  'RRGGBB-RRGGBB',
  '',
  '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>',
);
const tall = tileset(image('RRGG-RRGG-RRGG-RRGG'), 'tilewidth="16" tileheight="32" columns="2"');
const [X, Y, D] = [0x80000000, 0x40000000, 0x20000000];
const moved = { view: { x: -32, y: 0, width: 64, height: 64 } };
const roofed =
  plain + layer([1, 1]) + objects(tile(2, 48, 16), 'name="People"') + layer([3]) + objects('<object/>', 'name="Top"');

// prettier-ignore
const cases = {
  flips: [four + layer([1, X + 1, Y + 1, X + Y + 1, D + 1, D + X + 1, D + Y + 1]), 'RGGRBWWB/BWWBRGGR/RBBRGW/GWWGRB'],
  'a wide tile turned on a layer': [wide() + layer([0, 0, 0, 0, D + 1]), 'RR/GG/BB/WW'],
  'margin and spacing': [tileset(image('MMMM-MRMG'), 'tilewidth="8" tileheight="8" margin="8" spacing="8" columns="2"') + layer([2, 1]), '/G.R'],
  'a sub-rectangle': [tileset(`<tile id="0" x="8" y="0" width="16" height="16">${image('RGBW-RGBW')}</tile>`) + layer([1]), 'GB/GB'],
  'a tile offset': [set('RG-BW', '', '<tileoffset x="16" y="8"/>') + layer([1]) + objects(tile(1, 16, 16)), '/..RGRG/..BWBW'],
  'a transparent colour': [tileset(image('MR-RM', 'trans="ff00ff"')) + layer([1]), '.R/R'],
  'a render size of the grid': [tileset(`<tile id="0">${image('RRGG-RRGG')}</tile>`, 'tilerendersize="grid"') + layer([1]), 'RG/RG'],
  'proportions kept': [set('RG-BW', 'fillmode="preserve-aspect-fit"') + objects(tile(1, 0, 16, 'width="32" height="16"')), '.RG/.BW'],
  'the default render order': [tall + layer([0, 0, 0, 0, 1, 0, 0, 0, 2]), 'RR/RR/GG/GG/GG/GG'],
  'another render order': [tall + layer([0, 0, 0, 0, 1, 0, 0, 0, 2]), 'RR/RR/RR/RR/GG/GG', { more: 'renderorder="right-up"' }],
  'a repeat across': [`<imagelayer repeatx="1" offsetx="8">${image('RGM', 'trans="ff00ff"')}</imagelayer>`, '.RG.RG.R'],
  'a repeat down': [`<imagelayer repeaty="1">${image('R-G')}</imagelayer>`, 'R/G/R/G/R/G/R/G'],
  "a tint times its group's": [`${four}<group tintcolor="#ffff00">${layer([1], 'tintcolor="#80ff00ff"')}</group>`, 'r/.r'],
  "an object layer's tint and opacity": [four + objects(tile(1, 0, 16), 'tintcolor="#ff0000" opacity="0.5"'), 'r/.r'],
  "an object's opacity": [plain + objects(tile(1, 0, 16, 'opacity="0.5"')), 'rr/rr'],
  'a blend mode': [plain + layer([1]) + layer([3], 'mode="add"'), 'MM/MM'],
  parallax: [plain + layer([0, 1], 'parallaxx="0.5"') + objects(tile(2, 16, 32), 'parallaxx="0.5"'), `${'????RR/'.repeat(2)}${'????GG/'.repeat(2)}????/????/????/????`, { ...moved, more: 'parallaxoriginx="32"' }],
  'an animation at its start': [blink + layer([1]) + objects(tile(1, 16, 16)), 'GGGG/GGGG'],
  'an animation later': [blink + layer([1]) + objects(tile(1, 16, 16)), 'BBBB/BBBB', { time: 0.1 }],
  'an animation that has come round': [blink + layer([1]), 'GG/GG', { time: 0.4 }],
  'an object turned by 90°': [wide() + objects(tile(1, 0, 0, 'rotation="90"')), 'RR/GG/BB/WW'],
  'an object turned by 270°': [wide() + objects(tile(1, 16, 32, 'rotation="-90"')), 'WW/BB/GG/RR'],
  'a turned object in a save': [wide() + objects(tile(1, 0, 0, 'rotation="90"')), 'RR/GG/BB/WW', { resave: true }],
  'an alignment': [set('RG-BW', 'objectalignment="center"') + objects(tile(X + 1, 8, 8)), 'GR/WB'],
  'a roof over an object': [plain + objects(tile(1, 8, 16)) + layer([3]), 'BBR/BBR'],
  'a roof in a save': [plain + objects(tile(1, 8, 16)) + layer([3]) + objects(tile(2, 48, 16)), 'BBR...GG/BBR...GG', { resave: true }],
  'topdown order': [plain + objects(tile(1, 0, 24) + tile(2, 0, 16)), 'GG/RR/RR'],
  'index order': [plain + objects(tile(1, 0, 24) + tile(2, 0, 16), 'draworder="index"'), 'GG/GG/RR'],
  "the scene's actor under a roof": [roofed, 'BBWW..GG/BBWW..GG', walker],
  "the scene's actor on the layer named": [roofed, 'WWWW..GG/WWWW..GG', { ...walker, level: { actorLayer: 'Top' } }],
  "the scene's actor among the objects": [plain + layer([]) + objects(tile(1, 0, 24) + tile(2, 16, 8)), 'WWWW/RRWW/RR', walker],
  "the scene's actor over a map with no objects": [plain + layer([1, 1, 1]), 'WWWWRR/WWWWRR', walker],
  'a hidden layer': [plain + layer([1]) + layer([2], 'visible="0"') + objects(tile(3, 0, 16), 'visible="0"'), 'RR/RR'],
  'a sprite of its own on an object': [objects(`<object width="16" height="16">${properties({ sprite: 'RG-BW.png' })}</object>`), 'RG/BW'],
};

test.for(Object.keys(cases))('draws %s', async (title) => {
  const [inner, expected, options] = cases[title];
  await draw(inner, options);
  await eventually(shown).toBe(expected);
});

test('translucent tiles meet with no seam and no overlap, at an uneven zoom', async () => {
  await draw(plain + layer(Array(16).fill(1), 'opacity="0.5"'), { size: 91 });
  await eventually(() => page.evaluate(() => [...new Set(window.colorsOf(0, 0, 91, 91))].join())).toBe('r');
});

test('a text is written in its box, in its colour and alignment, and not as a caption', async () => {
  const text = '<text color="#00ff00" pixelsize="12" bold="1" wrap="1" halign="right" valign="bottom">HH HH</text>';
  await draw(objects(`<object width="32" height="48">${text}</object>`));
  const inked = (...box) => page.evaluate((area) => /[^.]/.test(window.colorsOf(...area)), box);
  await eventually(() => page.evaluate(() => window.colorsOf(0, 0, 32, 48))).toContain('G');
  const [above, left, right, below] = [
    [0, 0, 64, 12],
    [0, 0, 6, 64],
    [32, 0, 32, 64],
    [0, 48, 64, 16],
  ];
  for (const area of [above, left, right, below]) expect(await inked(...area), String(area)).toBe(false);
  for (const y of [22, 36]) expect(await inked(8, y, 24, 8)).toBe(true);
});

test('a page with no Tiled map downloads neither the importer nor the code that draws one', async () => {
  const before = server.requests.length;
  const fresh = await browser.newPage();
  await fresh.goto(`${server.url}/index.html`);
  // Each of these words is in only one of the two.
  const found = () =>
    ['tilerendersize', 'fontKerning'].filter((word) =>
      server.requests.slice(before).some(({ body }) => String(body).includes(word)),
    );
  const show = (scene) =>
    fresh.evaluate(drawInPage, { scene: { version: 1, ...scene }, pictures: [], size: 64, resave: true });
  await show({ level: { map: ['#.'] }, actors: [{ sprite: 'tile:1' }] });
  await fresh.evaluate(() => fetch('/index.html'));
  expect(found()).toEqual([]);
  await show({ level: 'm.tmx', files: { 'm.tmx': map('') } });
  await eventually(found).toHaveLength(2);
});
