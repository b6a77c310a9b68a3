// Renaming and deleting a project's files, and packing its exercise.
import fc from 'fast-check';
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { Stage } from 'stagecue';
import { Exercise } from 'stagecue/exercise';
import { createExercise, packExercise, unpackExercise } from '../../src/main/editor/document/exercise-edits.ts';
import { moveFile, removeFile, usesOfFile } from '../../src/main/editor/document/file-moves.ts';
import { findMentions } from '../../src/main/editor/document/mentions.ts';

const scene = {
  version: 1,
  components: ['parts/Bell.json'],
  modules: ['lib/util.lua', 'lib/sums.js', 'lib/one.js'],
  actors: [
    { name: 'a', script: ['a.lua', './b.js'], components: { Bell: {}, CollisionTrigger: {} } },
    { script: { language: 'lua', source: 'print(require("lib.util"))' } },
  ],
  wires: [
    {
      from: { actor: 'a', component: 'CollisionTrigger', output: 'Collide' },
      to: { actor: 'a', component: 'Bell', input: 'Ring' },
    },
  ],
  files: {
    'a.lua': 'print(require "util", "util")',
    'b.js': "import { two } from './lib/sums.js';\nprint(two);",
    'lib/util.lua': 'return 7',
    'lib/sums.js': "import { one } from './one.js';\nexport const two = one + one;",
    'lib/one.js': 'export const one = 1;',
    'parts/Bell.json': '{ "component": { "inputs": [{ "name": "Ring" }] } }',
    'parts/Bell.lua': 'return { Ring = function() end }',
  },
};

async function prints(given) {
  const [stage, said] = [await Stage.load(given), []];
  stage.on('print', ({ text }) => said.push(text));
  stage.on('fault', ({ message }) => said.push(message));
  await stage.advance(0.1);
  await stage.dispose();
  return said.sort();
}

test('a project runs as it did, however its files are renamed and moved', async () => {
  const expected = await prints(scene);
  expect(expected).toEqual(['2', '7', expect.stringMatching(/^7\sutil$/)]);
  const moves = fc.array(fc.tuple(fc.nat(6), fc.constantFrom('', 'lib/', 'x/y/')), { minLength: 6, maxLength: 6 });
  for (const sample of fc.sample(moves, { seed: 3, numRuns: 4 })) {
    const moved = produce(scene, (draft) => {
      for (const [i, [which, folder]] of sample.entries()) {
        const path = Object.keys(draft.files)[which];
        moveFile(draft, path, `${folder}Name${i}${path.slice(path.lastIndexOf('.'))}`);
      }
    });
    expect(await prints(moved), JSON.stringify(moved)).toEqual(expected);
  }
});

test('the scene loads without any one of its files', async () => {
  expect(usesOfFile(scene, 'b.js')).toEqual(['the script of a']);
  for (const path of Object.keys(scene.files)) {
    const without = produce(scene, (draft) => removeFile(draft, path));
    expect(JSON.stringify({ ...without, files: Object.keys(without.files) })).not.toContain(path);
    await Stage.pack(without);
  }
});

test('a mention has the line that it is on', () => {
  const property = fc.property(fc.array(fc.stringMatching(/^[ab ]{0,6}$/)), (lines) => {
    const found = [...findMentions({ files: { 'f.lua': lines.join('\n') } }, /a/g)].map(({ line }) => line);
    expect(found).toEqual(lines.flatMap((text, i) => text.match(/a/g)?.map(() => i + 1) ?? []));
  });
  fc.assert(property, { seed: 1 });
});

test.for(['lua', 'js'])(
  'a new exercise in %s is sound as it is, also after it is packed and unpacked',
  async (language) => {
    const project = { title: 'First', scene: { version: 1, actors: [{ name: 'robot' }] }, ids: ['0'] };
    const packed = packExercise(produce(project, (draft) => createExercise(draft, [], undefined, 0, language)));
    expect(packExercise({ ...project, scene: unpackExercise(packed, 'First') })).toEqual(packed);
    const exercise = await Exercise.load(packed);
    const verdicts = [await exercise.mark(exercise.models[0]), await exercise.mark(exercise.starters[0])];
    await exercise.dispose();
    expect(verdicts.map(({ message }) => message)).toEqual(['Well done!', 'Move to the right.']);
  },
);
