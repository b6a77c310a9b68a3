import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { watch } from '../rig.js';
import { luaOf, nested, open } from './tiled-maps.js';

const load = async (files) => watch(await Stage.load({ version: 1, level: Object.keys(files)[0], files })).stage;

/** A zstd frame of one raw block. */
const zstd = (bytes) =>
  Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, bytes.length >> 5, 0]),
    bytes,
  ]);
const packers = { '': (bytes) => bytes, gzip: gzipSync, zlib: deflateSync, zstd };
const pack = (ids, compression) => packers[compression](Buffer.from(Uint32Array.from(ids).buffer)).toString('base64');

const tsx =
  '<tileset name="t" tilewidth="16" tileheight="8" columns="2"><image source="t.png" width="32"/><tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>';
const tmx = (inner, more = '') =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="8" ${more}><tileset firstgid="1" source="../sets/t.tsx"/>${inner}</map>`;
const header = {
  orientation: 'orthogonal',
  width: 3,
  height: 2,
  tilewidth: 16,
  tileheight: 8,
  tilesets: [{ firstgid: 1, source: '../sets/t.tsx' }],
};

test('every form and encoding of a layer gives the same tiles', async () => {
  const id = fc.tuple(fc.nat(4), fc.nat(7)).map(([tile, flips]) => tile && tile + flips * 2 ** 29);
  const property = fc.asyncProperty(
    fc.array(id, { minLength: 6, maxLength: 6 }),
    fc.constantFrom(...Object.keys(packers)),
    async (ids, compression) => {
      const xml = (data) => tmx(`<layer name="l" width="3" height="2">${data}</layer>`);
      const map = (fields) => ({
        ...header,
        layers: [{ type: 'tilelayer', name: 'l', width: 3, height: 2, ...fields }],
      });
      const packed = { encoding: 'base64', compression, data: pack(ids, compression) };
      const forms = [
        ['tmx', xml(`<data encoding="csv">\r\n${ids.join(',\n')}\n</data>`)],
        ['tmx', xml(`<data>${ids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`)],
        ['tmx', xml(`<data encoding="base64" compression="${compression}">\n ${packed.data}\n</data>`)],
        ['tmj', JSON.stringify(map({ data: ids }))],
        ['json', JSON.stringify(map(packed))],
        ['lua', `return ${luaOf(map({ encoding: 'lua', data: ids }))}`],
      ];
      for (const [extension, text] of forms) {
        const { level } = await load({ [`maps/m.${extension}`]: text, 'sets/t.tsx': tsx });
        expect([[...level.scenery.layers[0].ids], [...level.tiles]]).toEqual([
          ids,
          ids.map((gid) => Number(gid % 2 ** 29 === 2)),
        ]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a map that is cut short is refused with a place', async () => {
  const whole = { tmx: tmx('<layer name="l"/>'), tmj: JSON.stringify(header), lua: `return ${luaOf(header)}` };
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(whole)), fc.nat(), async (extension, cut) => {
    const text = whole[extension].slice(0, cut % whole[extension].length);
    await expect(load({ [`m.${extension}`]: text })).rejects.toMatchObject({
      name: 'SourceError',
      line: expect.any(Number),
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('groups, chunks, templates, properties and routes', async () => {
  const stage = await load({
    'maps/m.tmx': tmx(
      `<group name="g"><properties><property name="solid" type="bool" value="true"/></properties>
        <layer name="walls"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk></data></layer></group>
      <group offsetx="100"><objectgroup offsety="10">
        <object id="1" template="../kit/guard.tx" name="guard" x="0" y="8"><properties><property name="hp" type="int" value="9"/><property name="route" type="object" value="2"/></properties></object>
        <object id="2" x="8" y="4" rotation="90"><polyline points="0,0 50,0"/></object>
      </objectgroup></group>`,
      'infinite="1"',
    ),
    'sets/t.tsx': tsx,
    'kit/guard.tx':
      '<template><tileset firstgid="5" source="../sets/t.tsx"/><object class="foe" gid="5" width="16" height="8"><properties><property name="hp" type="int" value="1"/><property name="script" type="file" value="guard.lua"/></properties></object></template>',
    'kit/guard.lua': 'self.props.tile = tileAt(-2, -1) require("stagecue/ai").patrol()',
  });
  const guard = stage.find('guard');
  expect(stage.level).toMatchObject({
    left: -2,
    top: -1,
    columns: 4,
    rows: 2,
    tiles: Uint16Array.of(1, 0, 0, 0, 0, 0, 0, 1),
  });
  expect([guard.x, guard.y, guard.tags, guard.sprite]).toEqual([108, 14, ['foe'], 'tile:1']);
  await stage.advance(0.75);
  expect([guard.props, guard.x, guard.y]).toEqual([{ hp: 9, route: 'object2', tile: 1 }, 108, 39]);
});

test.for([
  [{ orientation: 'hexagonal', layers: [] }, 'hexagonal maps are not supported'],
  [
    {
      layers: [
        { type: 'tilelayer', name: 'l', width: 3, height: 2, encoding: 'base64', compression: 'lzma', data: '' },
      ],
    },
    'the compression "lzma" is not supported',
  ],
  [
    { layers: [{ type: 'tilelayer', name: 'l', width: 3, height: 2, data: [1] }] },
    'layer "l": it is 3 × 2, and has 1 tiles',
  ],
])('refuses by name: %#', async ([fields, message]) => {
  await expect(load({ 'maps/m.tmj': JSON.stringify({ ...header, ...fields }), 'sets/t.tsx': tsx })).rejects.toThrow(
    message,
  );
});

const layerOf = (fields) => ({ type: 'tilelayer', name: 'l', width: 3, height: 2, encoding: 'base64', ...fields });
const loadLayers = (layers, more) => load({ 'm.tmj': JSON.stringify({ ...header, tilesets: [], layers, ...more }) });

test.for(Object.keys(packers).flatMap((compression) => [5, 7].map((count) => [compression, count])))(
  'a layer compressed with "%s" that has %d tiles of 6 is refused',
  async ([compression, count]) => {
    const layer = layerOf({ compression, data: pack(Array(count).fill(1), compression) });
    await expect(loadLayers([layer])).rejects.toThrow(/^layer "l": it is 3 × 2, and has (5|7|more than 6) tiles$/);
  },
);

test('a zstd frame that does not give its size is measured as it unpacks', async () => {
  const frame = (count) =>
    Buffer.from([
      0x28,
      0xb5,
      0x2f,
      0xfd,
      0,
      0,
      (count << 5) | 1,
      count >> 3,
      0,
      ...Array(count).fill([1, 0, 0, 0]).flat(),
    ]);
  const loadFrame = (count) => loadLayers([layerOf({ compression: 'zstd', data: frame(count).toString('base64') })]);
  expect([...(await loadFrame(6)).level.scenery.layers[0].ids]).toEqual([1, 1, 1, 1, 1, 1]);
  await expect(loadFrame(7)).rejects.toThrow('has more than 6 tiles');
  await expect(loadFrame(5)).rejects.toThrow('has 5 tiles');
});

// Each one's data is damaged, so another message would show that it had been unpacked.
const damaged = { compression: 'zlib', data: 'AAAA' };
test.for([
  [[layerOf({ ...damaged, width: 5000, height: 5000 })], {}, 'layer "l": a layer has at most 16777216 tiles'],
  [[layerOf({ ...damaged, width: -3, height: -2 })], {}, 'width must be a whole number, 0 or more, got -3'],
  [[layerOf({ ...damaged, data: 'AAAA'.repeat(1000) })], {}, 'it is 3 × 2, and has more than 6 tiles'],
  [Array(5).fill(layerOf({ ...damaged, width: 4096, height: 4096 })), {}, 'more than 67108864 tiles between them'],
  [Array(5).fill(layerOf(damaged)), { width: 4096, height: 4096 }, 'more than 67108864 tiles between them'],
  [
    [layerOf({ ...damaged, chunks: [0, 1e6].map((x) => ({ x, y: x, width: 1, height: 1, data: 'AAAA' })) })],
    {},
    'the map: a level has at most 16777216 tiles',
  ],
])('sizes are checked before anything is unpacked: %#', async ([layers, more, message]) => {
  await expect(loadLayers(layers, more)).rejects.toThrow(message);
});

test.for([300, 200_000])('nesting %d deep is refused with its file, in every format', async (depth) => {
  const [json, lua, xml] = [nested('[', ']', depth), nested('{', '}', depth), nested('<group>', '</group>', depth)];
  const scenes = {
    'm.tmj': { level: 'm.tmj', files: { 'm.tmj': `{ "layers": ${json} }` } },
    'm.lua': { level: 'm.lua', files: { 'm.lua': `return { layers = ${lua} }` } },
    'minus.lua': { level: 'minus.lua', files: { 'minus.lua': `return ${'- '.repeat(depth)}1` } },
    'm.tmx': { level: 'm.tmx', files: { 'm.tmx': `<map>${xml}</map>` } },
    'sets/t.tsx': { level: 'maps/m.tmx', files: { 'maps/m.tmx': tmx(''), 'sets/t.tsx': `<tileset>${xml}</tileset>` } },
    'p.json': { level: { file: 'm.tmx', project: 'p.json' }, files: { 'm.tmx': '<map/>', 'p.json': json } },
    'A.json': { components: ['A.json'], files: { 'A.json': json, 'A.lua': '' } },
  };
  const refusal = (file) => ({ name: 'SourceError', file, message: expect.stringMatching(/more than 200 levels/) });
  for (const [file, scene] of Object.entries(scenes))
    await expect(Stage.load({ version: 1, ...scene }), file).rejects.toMatchObject(refusal(file));
  const text = `{ "version": 1, "actors": [{ "props": { "a": ${json} } }] }`;
  await expect(Stage.load(`data:application/json,${text}`)).rejects.toMatchObject(refusal('scene'));
  await expect(Stage.load(JSON.parse(text))).rejects.toMatchObject(refusal('scene'));
});

test('a scene that contains itself is refused', async () => {
  const props = {};
  props.self = props;
  await expect(Stage.load({ version: 1, actors: [{ props }] })).rejects.toThrow(
    'actors[0].props.self: it contains itself',
  );
});

test('Lua and JSON give one value for any property', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        text,
        fc.boolean(),
        fc.integer(),
        fc.integer().map((whole) => whole / 64),
      ),
      fc.array(tie('value'), { minLength: 1, maxLength: 3 }),
      fc.dictionary(fc.oneof(text, fc.constantFrom('id', '$actor', 'properties')), tie('value'), { maxKeys: 3 }),
    ),
  }));
  const property = fc.asyncProperty(value, async (given) => {
    const map = { ...header, tilesets: [], layers: [{ type: 'objectgroup', objects: [{ properties: { given } }] }] };
    for (const files of [{ 'm.lua': `return ${luaOf(map)}` }, { 'm.tmj': JSON.stringify(map) }])
      expect(JSON.stringify((await load(files)).actors[0].props.given)).toBe(JSON.stringify(given));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a map with any one field spoilt loads, or is refused with its place', async () => {
  const properties = [
    { name: 'k', type: 'class', value: { a: [1] } },
    { name: 'solid', type: 'bool', value: true },
  ];
  const shape = { id: 1, x: 0, y: 0, width: 16, height: 8 };
  const tile = { id: 0, properties, animation: [{ tileid: 0, duration: 9 }], objectgroup: { objects: [shape] } };
  const objects = [
    { ...shape, gid: 1, name: 'a', properties },
    { id: 2, polygon: [{ x: 0, y: 0 }] },
    { text: { text: 'a' } },
  ];
  const layers = [layerOf({ data: [1, 0, 0, 0, 0, 0] }), { type: 'objectgroup', objects, tintcolor: '#ff0000' }];
  const tilesets = [{ firstgid: 1, tilewidth: 16, tileheight: 8, image: 'a.png', tileoffset: { x: 1 }, tiles: [tile] }];
  const whole = JSON.stringify({ ...header, tilesets, layers: [{ type: 'group', layers }] });
  let fields = 0;
  JSON.parse(whole, (_, value) => (fields++, value));
  for (let spoilt = 0; spoilt < fields; spoilt++) {
    for (const junk of [null, 'x', -1.5, 1e12, true, [], [null], {}]) {
      let index = 0;
      const text = JSON.stringify(JSON.parse(whole, (_, value) => (index++ === spoilt ? junk : value)));
      const outcome = await open({ 'm.tmj': text }, { solidShapes: true }).catch((error) => error);
      if (outcome instanceof Error) expect(outcome, text).toMatchObject({ name: 'SourceError', file: 'm.tmj' });
    }
  }
});
