// The editor on a folder with sheets and sounds.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEditor } from './editor-page.js';
import { serveEditor } from './editor-server.js';
import { folder, root } from './folder.js';

test('an exported sheet, its image and the sounds are read from the folder', async (context) => {
  const example = (name) => readFileSync(join(root, 'examples/catch', name));
  const cwd = folder({
    'scene.json': {
      version: 1,
      sprites: { apple: 'art/apple.json' },
      sounds: { buzz: 'buzz.wav' },
      actors: [{ sprite: 'apple', script: 'a.lua' }],
    },
    'art/apple.json': { frames: [{ frame: { x: 0, y: 0, w: 14, h: 14 } }], meta: { image: 'apple.png' } },
    'art/apple.png': example('falling.png'),
    'buzz.wav': example('buzz.wav'),
    'other.wav': example('buzz.wav'),
    'a.lua': 'playSound("buzz") playSound("other.wav") wait(1000)',
  });
  const { page, field, transport, playedTo } = await openEditor(
    context,
    '',
    await serveEditor(context, join(cwd, 'scene.json')),
  );
  await field('Name').waitFor();
  await transport('Play');
  await playedTo(0.1);
  const types = await page.evaluate(
    `[stage.frameOf(stage.actors[0]).image, 'buzz.wav', 'other.wav'].map((path) => stage.imageUrl(path).split(';')[0])`,
  );
  expect(types).toEqual(['data:image/png', 'data:audio/wav', 'data:audio/wav']);
});
