import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { engines, watch } from '../rig.js';
import { layer, map, nested, objects, open, properties, tileset } from './tiled-maps.js';

const openMap = (inner, level, others) => open({ 'm.tmx': map(inner), ...others }, level);
const plain = (value) => JSON.parse(JSON.stringify(value));

test('what is hidden shows nothing, and still acts', async () => {
  const tile = `<object gid="1" width="16" height="16">${properties({ label: 'a', solid: true })}</object>`;
  const { stage, walls } = await openMap(
    tileset('') +
      objects(tile, 'visible="0"') +
      `<group visible="0">${objects(tile)}${layer([1], '', properties({ solid: true }))}</group>` +
      objects(
        `<object visible="0"><text>note</text></object><object visible="0">${properties({ sprite: 'box' })}</object>`,
      ),
  );
  expect(stage.actors.map(({ sprite, label, solid }) => [sprite, label, solid])).toEqual(
    [true, true, false, false].map((solid) => ['none', undefined, solid]),
  );
  expect([walls()[0], stage.level.scenery.layers[0].opacity]).toEqual(['1000', 0]);
});

test('a path is relative to the file that holds it', async () => {
  const paths = properties({ 'script:file': 'a.lua', 'sprite:file': 'a.png', 'next:file': '../maps/two.tmx' });
  const { stage, warnings } = await open({
    'maps/m.tmx': map(
      '<tileset firstgid="1" source="../sets/t.tsx"/>' +
        objects(`<object gid="1"/><object template="..\\kit\\k.tx"/><object>${paths}</object>`),
    ),
    'sets/t.tsx': `<tileset><tile id="0">${paths}</tile></tileset>`,
    'kit/k.tx': `<template><object>${paths}</object></template>`,
    ...Object.fromEntries(['sets', 'kit', 'maps'].map((folder) => [`${folder}/a.lua`, ''])),
  });
  expect(stage.actors.map(({ scripts, sprite, props }) => [scripts[0].name, sprite, props.next])).toEqual(
    ['sets', 'kit', 'maps'].map((folder) => [`${folder}/a.lua`, `${folder}/a.png`, '../maps/two.tmx']),
  );
  expect(warnings).toEqual([]);
});

test("a tile's script that is beside the map, and a sprite that is beside the scene, are still found", async () => {
  const { stage, warnings } = await open({
    'maps/m.tmx': map('<tileset firstgid="1" source="sets/t.tsx"/>' + objects('<object gid="1"/>')),
    'maps/sets/t.tsx': `<tileset name="t"><tile id="0">${properties({ script: 'a.lua', sprite: 'a.png' })}</tile></tileset>`,
    'maps/a.lua': '',
    'a.png': 'data:image/png;base64,',
  });
  expect([stage.actors[0].scripts[0].name, stage.actors[0].sprite]).toEqual(['maps/a.lua', 'a.png']);
  expect(warnings).toEqual([
    expect.stringMatching(/tile 0, property "script": there is no "maps\/sets\/a.lua", so script is "maps\/a.lua"/),
    expect.stringMatching(/there is no "maps\/sets\/a.png", so sprite is "a.png"/),
  ]);
});

test.for([
  [properties({ script: 'gone.lua' }), /^object "guard" \(id 4\): script: cannot read "gone.lua"/],
  [properties({ speed: 'fast' }), /^object "guard" \(id 4\): speed must be a number above 0, got "fast"/],
  [
    nested('<properties><property name="a" type="class">', '</property></properties>', 70),
    /^object "guard" \(id 4\): props.a: .*nested more than 64 deep/,
  ],
])("an object's mistake is given with its file, line and name: %#", async ([inner, message]) => {
  await expect(
    openMap(objects(`<object id="1"/>\n\n<object id="4" name="guard">${inner}</object>`)),
  ).rejects.toMatchObject({
    file: 'm.tmx',
    line: 3,
    message: expect.stringMatching(message),
  });
});

test.for(engines)('a reference leads to its own object, though another has its name ($engine)', async (engine) => {
  const { language, lua } = engine;
  const source =
    language === 'lua' ? 'require("stagecue/ai").patrol()' : 'import { patrol } from "stagecue/ai"; patrol();';
  const route = (id, y) => `<object id="${id}" name="beat" y="${y}"><polyline points="0,0 50,0"/></object>`;
  const links = properties({ script: `a.${language}`, 'route:object': 2, 'first:object': 1, 'gone:object': 9 });
  const { stage, warnings, faults } = await open(
    {
      'm.tmx': map(objects(`${route(1, 0)}${route(2, 50)}<object id="3" name="guard">${links}</object>`)),
      [`a.${language}`]: source,
    },
    {},
    { lua, actors: [{ name: 'own', props: { self: { $actor: 0 } } }] },
  );
  await stage.advance(0.75);
  const { x, y, props } = stage.find('guard');
  expect([x, y, props.first, props.gone, faults]).toEqual([25, 50, 'beat', null, []]);
  expect(props.route).toBe(stage.actors[1]);
  expect(stage.find('own').props.self.name).toBe('own');
  expect(warnings).toEqual([
    expect.stringContaining('it refers to object "beat" (id 2), whose name an earlier object has too'),
    expect.stringContaining('"gone" refers to the id 9, which no object has'),
  ]);
});

const classes = (...types) =>
  JSON.stringify({ folders: ['.'], propertyTypes: types.map((each) => ({ type: 'class', ...each })) });
const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });
const linked = {
  'm.tmx': map(
    objects(`<object id="1" name="gate"/><object id="2" type="Lever"><properties><property name="hp" type="int" value="9"/>
      <property name="link" type="class" propertytype="Link">${properties({ 'to:object': 1 })}</property></properties></object>`),
  ),
  'm.tmj': `{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{ "type": "objectgroup", "objects": [{ "id": 1, "name": "gate" },
    { "id": 2, "type": "Lever", "properties": [{ "name": "hp", "type": "int", "value": 9 },
      { "name": "link", "type": "class", "propertytype": "Link", "value": { "to": 1 } }] }] }] }`,
};

test.for(Object.keys(linked))("a project gives %s its classes' defaults, and the references in them", async (file) => {
  const project = classes(
    {
      name: 'Link',
      members: [member('to', 'object', 0), member('delay', 'float', 2), member('sound', 'file', 'a.ogg')],
    },
    {
      name: 'Lever',
      members: [member('hp', 'int', 1), member('script', 'file', 'lever.lua'), member('on', 'bool', false)],
    },
  );
  const files = { [`maps/${file}`]: linked[file], 'p.tiled-project': project, 'lever.lua': '' };
  const { stage, warnings } = await open(files, { project: 'p.tiled-project' });
  const { props, scripts } = stage.actors[1];
  expect([plain(props), scripts[0].name, warnings]).toEqual([
    { hp: 9, on: false, link: { to: 'gate', delay: 2, sound: '../a.ogg' } },
    'lever.lua',
    [],
  ]);
  expect((await open(files)).warnings).toEqual([expect.stringMatching(/the class "Link" is not known.*"project"/)]);
});

test('a class that contains itself is refused', async () => {
  const project = classes({ name: 'Link', members: [member('next', 'class', {}, 'Link')] });
  await expect(open({ ...linked, 'p.json': project }, { project: 'p.json' })).rejects.toMatchObject({
    file: 'p.json',
    message: expect.stringContaining('class "Link", property "next": its class contains itself'),
  });
});

test('what is missing, misplaced or misspelt gets a warning, and the map opens', async () => {
  const { warnings } = await openMap(
    [
      properties({ script: 'level.lua' }),
      tileset('<image source="t.png" width="32" height="16"/>'),
      '<tileset firstgid="100" source="gone.tsx"/>',
      layer([1, 3, 100], 'name="a" opacity="half"'),
      layer([1, 1], 'name="b" x="3"'),
      objects(`<object id="1" template="gone.tx">${properties({ 'hp:int': 'ten' })}</object><object id="1" gid="4"/>`),
    ].join('\n'),
    { actorLayer: 'People' },
  );
  expect(warnings).toEqual([
    'm.tmx:1: the map: the property "script" has no effect here. Give it to an object',
    'm.tmx:1: the map: the level\'s "actorLayer" names "People", and no object layer is called that',
    expect.stringMatching(/^m.tmx:3: tileset "gone.tsx": cannot read "gone.tsx".*its tiles have no pictures/),
    'm.tmx:4: layer "a": opacity is ignored: it must be a number, got "half"',
    'm.tmx:4: layer "a": no tileset has a tile with the id 3, so nothing is drawn there',
    'm.tmx:5: layer "b": 1 of its tiles lie outside the map, and are left out',
    expect.stringMatching(/^m.tmx:6: object "object1": cannot read "gone.tx"/),
    'm.tmx:6: object "object1", property "hp": "ten" is not a number, so "hp" is 0',
    'm.tmx:6: object "object1": no tileset has a tile with the id 4, so it is drawn as a box',
    'm.tmx:6: object "object1": an earlier object has its id, so no reference can lead to it',
  ]);
});

test('past 50 objects with one warning, the rest are counted', async () => {
  const { warnings } = await openMap(objects('<object skew="1"/>'.repeat(80)));
  expect([warnings.length, warnings.at(-1)]).toEqual([
    50,
    expect.stringContaining('"object50", and 30 more: the field'),
  ]);
});

const shape = (inner) => `<objectgroup>${inner}</objectgroup>`;
const marked = tileset(
  `<tile id="0">${properties({ collides: true })}</tile><tile id="1">${properties({ collides: false })}</tile>
   <tile id="2">${shape('<object x="0.4" width="16" height="15.5"/>')}</tile>`,
);
const town = marked + layer([1, 2, 3]) + `<group name="Cliffs">${layer([0, 0, 0, 2])}</group>`;

test.for([
  [{ solid: 'collides' }, '1000'],
  [{ solid: 'Cliffs' }, '0001'],
  [{ solid: ['collides', 'Cliffs'] }, '1001'],
  [{ solidShapes: true }, '0010'],
  [{ solid: 'collides', solidShapes: true }, '1010'],
])('the level says what is solid: %j', async ([level, row]) => {
  const { walls, warnings } = await openMap(town, level);
  expect([walls()[0], warnings]).toEqual([row, []]);
});

test.for([
  [
    town,
    {},
    'tile 0: no tile is solid. If the property "collides" should make things solid, give the level "solid": "collides"',
  ],
  [
    town,
    { solid: ['colides', 'Cliffs'] },
    'names "colides", and no property or layer is called that (did you mean "collides"?)',
  ],
  [tileset('') + layer([1], 'name="Walls"'), {}, 'layer "Walls": no tile is solid. If this layer should'],
  [tileset(`<tile id="0">${shape('<object width="9" height="9"/>')}</tile>`), {}, 'give the level "solidShapes": true'],
])('a map that seems to mean something to be solid gets a warning: %#', async ([inner, level, message]) => {
  expect((await openMap(inner, level)).warnings[0]).toContain(message);
});

test("collision shapes follow a tile's size and flips, and take whole tiles", async () => {
  const tree = (inner) => tileset(`<tile id="0">${shape(inner)}</tile>`, 'tilewidth="32" tileheight="32"');
  const at = (id) => layer([0, 0, 0, 0, 0, id]);
  const corner = tree('<object x="16" y="0" width="16" height="16"/>');
  const wallsOf = async (inner) => (await openMap(inner, { solidShapes: true })).walls().slice(0, 2).join();
  expect(await wallsOf(corner + at(1))).toBe('0010,0000');
  expect(await wallsOf(corner + at(0x80000001))).toBe('0100,0000');
  expect(await wallsOf(corner + at(0x40000001))).toBe('0000,0010');
  expect(await wallsOf(corner + at(0x20000001))).toBe('0000,0100');
  const trunk = '<object x="12" y="24" width="8" height="8"/><object width="32" height="32"><ellipse/></object>';
  const { walls, warnings } = await openMap(tree(trunk) + at(1), { solidShapes: true });
  expect([walls()[1], ...warnings]).toEqual([
    '0110',
    'm.tmx:1: tileset "set", tile 0: a collision shape that is an ellipse is ignored. Use an upright rectangle',
    'm.tmx:1: tileset "set", tile 0: a collision shape covers only part of a tile, and the whole tile is solid',
  ]);
});

test("solid tiles move with their layer's offset", async () => {
  const shifted = (offset) => openMap(marked + layer([1], `name="a" offsetx="${offset}"`), { solid: 'collides' });
  const [exact, near] = [await shifted(32), await shifted(14)];
  expect([exact.walls()[0], exact.warnings]).toEqual(['0010', []]);
  expect([near.walls()[0], near.warnings]).toEqual(['0100', [expect.stringContaining('not a whole number of tiles')]]);
});

test('a solid that is not an upright rectangle gets a warning', async () => {
  const box = 'width="30" height="10"';
  const { stage, warnings } = await openMap(
    objects(
      `<object ${box} rotation="90"/><object ${box}><ellipse/></object><object ${box} rotation="45"/>
       <object><polygon points="0,0 9,0 9,9"/></object><object><point/></object>
       <object ${box}>${properties({ trigger: true })}</object><object ${box}>${properties({ solid: false })}</object>`,
      'name="Fences"',
    ),
    { solid: 'Fences' },
  );
  expect(stage.actors.map(({ solid, width }) => solid && Math.round(width))).toEqual([
    10,
    30,
    28,
    false,
    false,
    false,
    false,
  ]);
  expect(warnings).toEqual([
    'm.tmx:1: object "object2": an ellipse cannot be solid, so the upright rectangle around it is',
    'm.tmx:1: object "object3": a rectangle turned by 45° cannot be solid, so the upright rectangle around it is',
    'm.tmx:2: object "object4": a polygon cannot be solid, so it is not. Use an upright rectangle',
  ]);
});

test.for([
  [{ file: 'm.tmx', tileSize: 8 }, 'level.tileSize: a level with a "file" takes this from its Tiled map'],
  [{ map: ['#'], solid: 'a' }, 'level.solid: this is for a Tiled map'],
  [{ file: 'm.tmx', solids: 'a' }, 'unknown key "solids" (did you mean "solid"?)'],
  [{ file: 'gone.tmx' }, 'level: cannot read "gone.tmx"'],
])('a level that is wrong is refused: %j', async ([level, message]) => {
  await expect(Stage.load({ version: 1, level, files: { 'm.tmx': map('') } })).rejects.toThrow(message);
});

test("a save keeps the map's walls and pictures, and saves the same again", async () => {
  const { stage } = await openMap(town + objects('<object gid="1"/>'.repeat(2), 'name="People"'), {
    solid: 'collides',
    actorLayer: 'People',
  });
  stage.actors[0].remove();
  const saved = await stage.save();
  const loaded = watch(await Stage.load(saved)).stage;
  expect(loaded.level).toEqual(stage.level);
  expect(await loaded.save()).toEqual(saved);
});

test('the orchard loads with no warning, and its hedge, its roof and its apples work', async () => {
  const { stage, faults } = watch(await Stage.load(new URL('../../examples/orchard/scene.json', import.meta.url)));
  const warnings = [];
  stage.on('warning', (warning) => warnings.push(warning));
  stage.keyDown('ArrowUp');
  await stage.advance(3);
  const { objectLayers, layers } = stage.level.scenery;
  expect([stage.find('hero').y, stage.find('score').label]).toEqual([expect.closeTo(22), 'Apples: 1 of 4']);
  expect([layers[objectLayers[0].depth].name, warnings, faults]).toEqual(['Roofs', [], []]);
});
