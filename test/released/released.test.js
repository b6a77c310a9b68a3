// What users stored with a release opens and plays as it did. See README.md in this folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { Timeline } from 'stagecue/debug';
import { expect, test } from 'vitest';
import { listTypings } from './list-typings.js';
import { play, replay } from './trace.js';

const path = (name) => join(import.meta.dirname, 'v0.1.0', name);
const text = (name) => readFileSync(path(name), 'utf8');
const json = (name) => JSON.parse(text(name));

test.for([
  ['scene/scene.json', 'scene.trace.json'],
  ['packed.json', 'scene.trace.json'],
  ['save.json', 'save.trace.json'],
])('%s plays as it did', async ([file, trace]) => {
  expect(await play(await Stage.load(path(file)))).toEqual(json(trace));
});

test('a released save loses nothing by being loaded and saved again', async () => {
  const stage = await Stage.load(path('save.json'));
  const again = JSON.parse(JSON.stringify(await stage.save()));
  await stage.dispose();
  expect(await play(await Stage.load(again))).toEqual(json('save.trace.json'));
});

test('a recording with every kind of input replays as it did', async () => {
  expect(await replay(Timeline, json('recording.json'))).toEqual(json('recording.trace.json'));
});

test.for(['declaration.json', 'scene/Bell.json', 'scene/Tally.json'])('%s declares what it did', async (file) => {
  const files = { 'Part.json': text(file), 'Part.lua': 'return {}' };
  const stage = await Stage.load({ version: 1, components: ['Part.json'], files });
  const declared = stage.components.find(({ name }) => name === 'Part');
  await stage.dispose();
  const { properties, inputs, outputs = [] } = json(file).component;
  const names = (ports) => ports.map(({ name }) => name);
  expect(declared).toMatchObject({ properties, inputs: names(inputs), outputs: names(outputs) });
});

test('the public typings have only grown', () => {
  const released = text('typings.txt').trim().split('\n');
  const present = new Set(listTypings(join(import.meta.dirname, '../..'), released));
  expect(released.filter((fact) => !present.has(fact))).toEqual([]);
});
