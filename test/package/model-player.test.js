import axe from 'axe-core';
import { expect, test, vi } from 'vitest';
import { cli, folder } from './folder.js';
import { eventually, open, PATIENCE } from './player-page.js';

vi.setConfig({ testTimeout: 2 * PATIENCE });

const routesOf = (scene) => ({ '/scene.json': JSON.stringify({ version: 1, ...scene }) });
const lua = (source) => ({ language: 'lua', source });

test('sliders steer a model, outlast Reset, and its series are charted', async (context) => {
  const routes = routesOf({
    parameters: { '<b>n': { value: 2, range: [0, 10] } },
    setup: lua(
      'print("setup", getParameter("<b>n")) while true do plotValue("<i>twice", getParameter("<b>n") * 2) wait(0.05) end',
    ),
  });
  const { page, press, stage } = await open(context, '<stagecue-player src="scene.json"></stagecue-player>', {
    routes,
  });
  const [slider, box] = [page.getByRole('slider', { name: '<b>n' }), page.getByRole('spinbutton')];
  const chart = () => page.locator('figcaption').textContent();
  await slider.press('ArrowRight');
  await press('Run');
  await eventually(() => page.getByRole('log').textContent()).toContain('setup 3');
  await eventually(chart).toBe('<i>twice6');
  await box.fill('12.5');
  await box.press('Enter');
  await eventually(chart).toBe('<i>twice25');
  expect([await slider.inputValue(), await slider.getAttribute('max')]).toEqual(['12.5', '12.5']);
  await press('Reset');
  await eventually(() => page.getByRole('status').textContent()).toBe('Ready');
  expect([await stage('parameters["<b>n"].value'), await stage('series[0].count')]).toEqual([12.5, 1]);
  await page.evaluate(axe.source);
  expect((await page.evaluate("axe.run('stagecue-player')")).violations.map(({ id }) => id)).toEqual([]);
});

test.for(['', 'editable="placed"'])('a seed gives a player (%s) the luck of stagecue run', async (more, context) => {
  const scene = {
    parameters: { n: 2 },
    files: { 'agent.lua': 'print(self.name, math.random(1000000)) wait(0.1) print(self.name, math.random(1000000))' },
    modules: ['agent.lua'],
    actors: [{ name: 'placed', script: 'agent.lua' }],
    setup: lua('for i = 1, getParameter("n") do spawn({ script = "agent.lua" }) end'),
  };
  const draws = (text) => text.match(/(placed|setup\.\d) \d+/g);
  const { stdout } = await cli(folder({ 'scene.json': { version: 1, ...scene } }), 'run', 'scene.json');
  expect(draws(stdout)).toHaveLength(6);
  const { page, press } = await open(context, `<stagecue-player src="scene.json" ${more}></stagecue-player>`, {
    routes: routesOf(scene),
  });
  await press('Run');
  await eventually(() => page.getByRole('status').textContent()).toBe('Finished');
  expect(draws(await page.getByRole('log').innerText())).toEqual(draws(stdout));
});

test('a wrapped world is framed, with its field, and with actors and trails drawn across its edges', async (context) => {
  const routes = routesOf({
    wrap: { width: 200, height: 100 },
    fields: { heat: { columns: 2, rows: 1, cellSize: 20, values: [0, 5], color: '#00ff00' } },
    actors: [
      { x: 199, y: 80, sprite: 'circle', color: '#ff0000', width: 20, height: 20 },
      { x: 170, y: 50, sprite: 'none', color: '#0000ff', trail: true, script: lua('move(60)') },
    ],
  });
  const { page, press } = await open(context, '<stagecue-player src="scene.json" theme="light"></stagecue-player>', {
    routes,
  });
  await press('Run');
  await eventually(() => page.getByRole('status').textContent()).toBe('Finished');
  const points = [
    [30, 10],
    [10, 10],
    [195, 80],
    [4, 80],
    [185, 50],
    [15, 50],
    [100, 50],
  ];
  const hues = () =>
    page
      .locator('canvas')
      .first()
      .evaluate((canvas, spots) => {
        const zoom = Math.min(canvas.width / 200, canvas.height / 100);
        return spots.map(([x, y]) => {
          const [r, g, b] = canvas
            .getContext('2d')
            .getImageData(canvas.width / 2 + (x - 100) * zoom, canvas.height / 2 + (y - 50) * zoom, 1, 1).data;
          return r - g > 80 ? 'red' : g - r > 80 ? 'green' : b - r > 80 ? 'blue' : 'floor';
        });
      }, points);
  await eventually(hues).toEqual(['green', 'floor', 'red', 'red', 'blue', 'blue', 'floor']);
});

test('max-descendants sets the limit', async (context) => {
  const routes = routesOf({
    setup: lua('spawn({ script = { language = "lua", source = "for i = 1, 3 do spawn({}) end" } })'),
  });
  const body = '<stagecue-player src="scene.json" max-descendants="2" autoplay></stagecue-player>';
  const { page, stage } = await open(context, body, { routes });
  await eventually(() => page.getByRole('log').textContent()).toContain('may spawn 2 more');
  await page.evaluate("document.querySelector('stagecue-player').maxDescendants = 9000");
  await eventually(() => page.getByRole('status').textContent()).toBe('Finished');
  expect(await stage('actors.length')).toBe(4);
});
