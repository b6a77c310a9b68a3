// Reading sprite sheets: grids, and the JSON of Aseprite and TexturePacker.
import { join } from 'node:path';
import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { folder } from '../package/folder.js';
import { watch } from '../rig.js';

const svg = (width, height) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"/>`;
const picture = (width, height) => `data:image/svg+xml,${encodeURIComponent(svg(width, height))}`;
const cell = (at, more) => ({ frame: { x: at * 10, y: 0, w: 10, h: 20 }, ...more });

const open = async (sheet, files, script) =>
  watch(
    await Stage.load({
      version: 1,
      sprites: { s: sheet },
      files: { 'art/a.svg': picture(40, 20), ...files },
      actors: [{ sprite: 's', script: script && { language: 'lua', source: script } }],
    }),
  );
const exported = (atlas) => ({ 'art/a.json': JSON.stringify(atlas) });

/** The frames that an animation shows, one for each tenth of a second that it lasts. */
async function run(sheet, files, name) {
  const { stage } = await open(sheet, files, `animateOnce("${name}")`);
  const frames = [];
  for (await stage.advance(0.05); !stage.stats().idle; await stage.advance(0.1))
    frames.push(stage.frameOf(stage.actors[0]));
  return frames;
}
const indexes = async (...args) => (await run(...args)).map(({ index }) => index);

test.for([
  ['forward', [1, 2, 2, 3]],
  ['reverse', [3, 2, 2, 1]],
  ['pingpong', [1, 2, 2, 3, 2, 2]],
  ['pingpong_reverse', [3, 2, 2, 1, 2, 2]],
])("Aseprite's %s tag keeps each frame's duration, as a hash and as an array", async ([direction, expected]) => {
  const frames = [100, 100, 200, 100].map((duration, at) => cell(at, { filename: `a ${at}.aseprite`, duration }));
  const frameTags = [{ name: 'go', from: 1, to: 3, direction }];
  const hash = {
    frames: Object.fromEntries(frames.map((frame) => [frame.filename, frame])),
    meta: { image: 'a.svg', frameTags },
  };
  const onWindows = `\uFEFF${JSON.stringify({ frames, meta: { image: 'C:\\Art\\a.svg', frameTags } }, null, 1).replaceAll('\n', '\r\n')}`;
  expect(await indexes('art/a.json', exported(hash), 'go')).toEqual(expected);
  expect(await indexes('art\\a.json', { 'art/a.json': onWindows }, 'go')).toEqual(expected);
});

test("TexturePacker's frames are grouped by name, and may be trimmed, rotated and on several pages", async () => {
  const turned = {
    frame: { x: 0, y: 0, w: 4, h: 8 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 2 },
    sourceSize: { w: 10, h: 20 },
  };
  const textures = [
    { image: 'a.svg', frames: [cell(0, { filename: 'fly/10.png' }), cell(1, { filename: 'rock.png' })] },
    { image: 'b.svg', frames: [{ ...turned, filename: 'fly/9.png' }] },
  ];
  const files = { ...exported({ textures }), 'art/b.svg': picture(8, 4) };
  expect(await run('art/a.json', files, 'fly')).toMatchObject([
    {
      image: 'art/b.svg',
      rotated: true,
      source: { width: 8, height: 4 },
      target: { x: -4, y: -8, width: 4, height: 8 },
    },
    { image: 'art/a.svg', index: 0 },
  ]);
  const own = { file: 'art/a.json', animations: { mix: ['rock.png', 0], fly: { fps: 5 } } };
  expect([await indexes(own, files, 'mix'), await indexes(own, files, 'fly')]).toEqual([
    [1, 0],
    [2, 2, 0, 0],
  ]);
  const listed = { frames: { x: cell(0), y: cell(1) }, animations: { blink: ['y', 'x'] }, meta: { image: 'a.svg' } };
  expect(await indexes('art/a.json', exported(listed), 'blink')).toEqual([1, 0]);
});

test('a name is found whatever its case or the spelling of its accents, and an exact one goes first', async () => {
  const sheet = { image: 'art/a.svg', columns: 4, animations: { 'Tu\u0308r': [1], Jump: [2], jump: [3] } };
  expect(await Promise.all(['tür', 'Jump', 'jump'].map((name) => indexes(sheet, {}, name)))).toEqual([[1], [2], [3]]);
});

test('the last frame of any grid is where its margin and spacing put it', async () => {
  const [size, gap] = [fc.integer({ min: 1, max: 9 }), fc.nat(3)];
  const property = fc.asyncProperty(
    size,
    size,
    size,
    size,
    gap,
    gap,
    fc.boolean(),
    async (width, height, columns, rows, margin, spacing, byCount) => {
      const whole = (length, count) => 2 * margin + count * (length + spacing) - spacing;
      const grid = byCount ? { columns, rows } : { frameWidth: width, frameHeight: height };
      const { stage, warnings } = await open(
        { image: 'g.svg', ...grid, margin, spacing, animations: { idle: [columns * rows - 1] } },
        { 'g.svg': picture(whole(width, columns), whole(height, rows)) },
      );
      await stage.advance(0);
      const [x, y] = [whole(width, columns) - margin - width, whole(height, rows) - margin - height];
      expect([stage.frameOf(stage.actors[0]).source, warnings]).toEqual([{ x, y, width, height }, []]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('any JSON is read, or refused with its place', async () => {
  const part = (good) => fc.oneof({ arbitrary: good, weight: 3 }, fc.jsonValue({ maxDepth: 1 }));
  const frame = part(fc.nat(5).map((at) => cell(at)));
  const tag = part(fc.record({ name: fc.string(), from: fc.nat(3), to: fc.nat(3) }));
  const meta = part(fc.record({ image: fc.constant('a.svg'), frameTags: fc.array(tag, { maxLength: 2 }) }));
  const property = fc.asyncProperty(
    part(fc.record({ frames: part(fc.array(frame, { maxLength: 4 })), meta })),
    (atlas) =>
      open('art/a.json', exported(atlas)).then(
        ({ stage }) => void expect(stage.frameOf(stage.actors[0]).image).toBe('art/a.svg'),
        (error) => void expect(error).toMatchObject({ name: 'SourceError', line: 1 }),
      ),
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

const grid = { image: 'art/a.svg', frameWidth: 10 };
test.for([
  [{ image: 'art/a.svg' }, 'sprites.s: a grid needs "frameWidth"'],
  ['art/a.svg', '"art/a.svg" is not JSON'],
  [{ ...grid, framewidth: 1 }, 'did you mean "frameWidth"?'],
  [{ ...grid, frameWidth: 50 }, 'is 40 pixels wide, which is too few for 1 × 50'],
  [{ ...grid, animations: { a: [4] } }, 'animations.a: there is no frame 4: the frames are 0 to 3'],
  [{ ...grid, animations: { a: { row: 1 } } }, 'there is no row 1'],
  [{ ...grid, animations: { a: [] } }, 'at least one frame'],
  [{ image: 'huge.svg', frameWidth: 1, frameHeight: 1 }, 'a sheet may have 65536 frames'],
  [{ ...grid, image: 'text.png' }, 'is not an image whose size can be read'],
  ['art/a.json', 'the frame "far" of "art/a.json" lies outside "art/a.svg"'],
])('%j is refused', async ([sheet, message]) => {
  const files = {
    'huge.svg': picture(1e5, 1e5),
    'text.png': 'data:,hello',
    ...exported({ frames: { far: cell(4) }, meta: { image: 'a.svg' } }),
  };
  await expect(open(sheet, files)).rejects.toThrow(message);
});

test('a grid that does not divide its image gets a warning', async () => {
  const { stage, warnings } = await open({ ...grid, frameWidth: 12 });
  await stage.advance(0);
  expect(warnings).toMatchObject([
    { message: 'sprites.s: "art/a.svg" is 40 pixels wide, which does not divide into frames of 12' },
  ]);
});

test('a packed scene holds its sheets and its sounds, and a missing sound is named', async () => {
  const scene = { version: 1, sprites: { s: 'a.json' }, sounds: { bell: 'bell.ogg' }, actors: [{ script: 'a.lua' }] };
  const root = folder({
    'scene.json': JSON.stringify(scene),
    'wrong.json': JSON.stringify({ version: 1, sounds: { bell: 'bel.ogg' } }),
    'a.json': JSON.stringify({ frames: [cell(0)], meta: { image: 'a.svg' } }),
    'a.svg': svg(10, 20),
    'a.lua': 'playSound "knock.wav"',
    'bell.ogg': 'abc',
    'knock.wav': 'abc',
  });
  expect((await Stage.pack(join(root, 'scene.json'))).files).toMatchObject({
    'a.json': expect.stringContaining('frames'),
    'a.svg': expect.stringMatching(/^data:image\/svg\+xml;base64,/),
    'bell.ogg': 'data:audio/ogg;base64,YWJj',
    'knock.wav': 'data:audio/wav;base64,YWJj',
  });
  await expect(Stage.load(join(root, 'wrong.json'))).rejects.toThrow('no such file (did you mean "bell.ogg"?)');
});
