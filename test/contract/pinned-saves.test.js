import { expect, test } from 'vitest';
import { engines, load } from '../rig.js';
import js from '../saved/progress-1.js.json';
import lua from '../saved/progress-1.lua.json';

test.for(engines)('a save that an earlier build wrote in Node goes on ($engine)', async (engine) => {
  const rig = await load(engine, { js, lua }[engine.language]);
  rig.stage.on('ask', ({ answer }) => answer('yes'));
  await rig.finish();
  expect([rig.texts, rig.warnings]).toEqual([rig.spell('yes', '2 100 6 3 200.0 100.0'), []]);
});
