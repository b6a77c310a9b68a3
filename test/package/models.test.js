// The gallery's models.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Stage } from '../../dist/index.js';
import { watch } from '../rig.js';
import { cli, folder, root } from './folder.js';

const open = async (name, options) => watch(await Stage.load(join(root, 'examples', name, 'scene.json'), options));
const valuesOf = ({ stage }, name) => stage.series.find((series) => series.name === name).values;

test('wolves and sheep rise and fall in turn', async () => {
  const rig = await open('wolf-sheep');
  await rig.stage.advance(11);
  const turns = [];
  const [sheep, wolves] = [valuesOf(rig, 'living sheep'), valuesOf(rig, 'living wolves')];
  sheep.forEach((count, i) => {
    const turn = count > 400 ? 'sheep' : count < 120 && wolves[i] > 200 ? 'wolves' : undefined;
    if (turn && turn !== turns.at(-1)) turns.push(turn);
  });
  expect(turns.slice(0, 4)).toEqual(['sheep', 'wolves', 'sheep', 'wolves']);
  expect(rig.warnings).toEqual([]);
});

test('no sheep is eaten twice', async () => {
  const scene = await Stage.pack(join(root, 'examples/wolf-sheep/scene.json'));
  const wolf = scene.files['wolf.lua'].replace(
    /return sheep and .*/,
    (line) =>
      `if sheep then print("try") end local gain = (function() ${line} end)() if gain > 0 then print(sheep.name) end return gain`,
  );
  const files = { ...scene.files, 'wolf.lua': wolf };
  const rig = watch(await Stage.load({ ...scene, files }, { workers: 2, parameters: { wolves: 400 } }));
  await rig.stage.advance(0.5);
  const eaten = rig.texts.filter((text) => text !== 'try');
  expect(eaten.length).toBeGreaterThan(100);
  expect(rig.texts.length - eaten.length).toBeGreaterThan(eaten.length);
  expect(new Set(eaten).size).toBe(eaten.length);
});

test('a seed gives the same CSV for any number of workers', async () => {
  const csv = async (...args) =>
    (await cli(root, 'run', 'examples/wolf-sheep/scene.json', '--csv', '--seconds', '1.5', ...args)).stdout;
  const [one, three, other] = await Promise.all([csv('--workers', '1'), csv('--workers', '3'), csv('--seed', '2')]);
  expect(one.split('\n')).toHaveLength(33);
  expect(three).toBe(one);
  expect(other).not.toBe(one);
});

test('birds line up', async () => {
  const rig = await open('flock', { js: 'native' });
  await rig.stage.advance(10);
  const order = valuesOf(rig, 'order');
  expect([order[0] < 0.2, order.at(-1) > 0.6, rig.warnings]).toEqual([true, true, []]);
});

test('ants fetch food sooner with trails than without', async () => {
  const left = async (evaporation) => {
    const rig = await open('ants', { parameters: { evaporation } });
    await rig.stage.advance(8);
    expect(rig.warnings).toEqual([]);
    return valuesOf(rig, 'food left').at(-1);
  };
  expect(await left(0.04)).toBeLessThan((await left(1)) - 30);
});

test("the guide's model gives the rows that the guide shows", async () => {
  const guide = readFileSync(join(root, 'docs/models.md'), 'utf8');
  const files = [...guide.matchAll(/^`(\w+\.\w+)` .*\n\n```\w+\n([^]*?)^```/gm)].map(([, name, text]) => [name, text]);
  const [, command, rows] = /^\$ npx stagecue (run .*)\n([^]*?)^```/m.exec(guide);
  const { status, stdout } = await cli(folder(Object.fromEntries(files)), ...command.split(' '));
  expect([status, stdout]).toEqual([0, rows]);
});
