import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { engines, load, watch } from '../rig.js';

const [lua] = engines;

function map(data, objects = []) {
  const layer = (name, ids) => ({ type: 'tilelayer', name, width: data.length, height: 1, data: ids });
  const collides = [{ name: 'collides', type: 'bool', value: true }];
  const object = ({ name, x, ...properties }, index) => ({
    id: index + 1,
    name,
    x,
    y: 8,
    point: true,
    properties: Object.entries(properties).map(([key, value]) => ({
      name: key,
      type: key === 'friend' ? 'object' : 'string',
      value,
    })),
  });
  return JSON.stringify({
    width: data.length,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      {
        firstgid: 1,
        name: 't',
        image: 't.png',
        tilewidth: 16,
        tileheight: 16,
        columns: 3,
        tilecount: 3,
        tiles: [{ id: 1, properties: collides }],
      },
    ],
    layers: [
      layer(
        'Ground',
        data.map(() => 1),
      ),
      layer('Walls', data),
      { type: 'objectgroup', name: 'Things', objects: objects.map(object) },
    ],
  });
}

const scene = (source) => ({
  version: 1,
  level: { file: 'one.tmj', solid: 'collides' },
  actors: [{ name: 'hero', stays: true, script: { language: 'lua', source } }],
  files: {
    't.png': 'data:image/png;base64,',
    'one.tmj': map([0, 2], [{ name: 'rock', x: 1 }]),
    'two.tmj': map(
      [2, 0, 0],
      [
        { name: 'bat', x: 20, script: 'bat.lua', friend: 2 },
        { name: 'hero', x: 40 },
      ],
    ),
    'bad.tmj': map([0], [{ name: 'bat', x: 1, script: 'gone.lua' }]),
    'bat.lua': 'print(self.props.friend)',
  },
});
const names = ({ actors }) => actors.map(({ name }) => name);
const art = ({ level }) => level.scenery.layers.map(({ ids }) => [...ids]);

test('loadLevel keeps the actors that stay, and works again after a save', async () => {
  const source =
    'on("levelLoaded", print) on("go", function(to) loadLevel(to .. ".tmj") print(self.x, levelSize().columns, tileAt(0, 0)) end)';
  const rig = await load(lua, scene(source));
  rig.stage.broadcast('go', 'two');
  await rig.finish();
  expect([names(rig.stage), rig.texts.toSorted()]).toEqual([
    ['hero', 'bat'],
    ['40.0 3 1', 'hero', 'two.tmj'],
  ]);
  const again = watch(await Stage.load(await rig.stage.save()));
  again.stage.broadcast('go', 'one');
  await again.finish();
  expect([names(again.stage), [...again.stage.level.tiles]]).toEqual([
    ['hero', 'rock'],
    [0, 1],
  ]);
});

test.for([
  ['"ba" .. "d.tm" .. "j"', /bad\.tmj:1: .*gone\.lua/],
  ['"two.tmj", "bot"', /two\.tmj has no object "bot".*bat/],
  ['"../two" .. ".tm" .. "j"', /is outside the scene's folder/],
  ['"data:,two.tmj"', /must be the relative path of a Tiled map/],
])('loadLevel(%s) fails, and changes nothing', async ([args, message]) => {
  const rig = await load(lua, scene(`print(pcall(loadLevel, ${args}))`));
  await rig.finish();
  expect([names(rig.stage), rig.texts]).toEqual([['rock', 'hero'], [expect.stringMatching(message)]]);
});

test('a script and the host change the art, and a save keeps it', async () => {
  const rig = await load(lua, scene('if tileAt(1, 0) == 1 then setTile(1, 0, 0, 0) end'));
  await rig.finish();
  rig.stage.setTile(0, 0, 1, 3, 'Walls');
  const changed = [
    [1, 1],
    [3, 0],
  ];
  expect(() => rig.stage.setTile(0, 0, 0, 3, 'Wals')).toThrow(/no tile layer "Wals".*Walls/);
  expect(() => rig.stage.setTile(0.5, 0, 0)).toThrow('setTile: col must be a whole number');
  expect([art(rig.stage), [...rig.stage.level.tiles]]).toEqual([changed, [1, 0]]);
  const saved = await rig.stage.save();
  const { stage } = watch(await Stage.load(saved));
  expect([art(stage), (await stage.save()).level]).toEqual([changed, saved.level]);
});
