import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test, vi } from 'vitest';
import { watch } from '../rig.js';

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
const luaOf = (value) =>
  typeof value === 'object'
    ? `{ ${Object.entries(value)
        .map(([key, item]) => (Array.isArray(value) ? '' : `["${key}"] = `) + luaOf(item))
        .join(', ')} }`
    : JSON.stringify(value);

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
  [
    {
      layers: [
        { type: 'objectgroup', objects: [{ id: 4, ellipse: true, width: 2, height: 2, properties: { solid: true } }] },
      ],
    },
    'object "object4": an ellipse cannot be solid',
  ],
])('refuses by name: %#', async ([fields, message]) => {
  await expect(load({ 'maps/m.tmj': JSON.stringify({ ...header, ...fields }), 'sets/t.tsx': tsx })).rejects.toThrow(
    message,
  );
});

test('a missing tileset is a warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  await load({ 'maps/m.tmx': tmx('') });
  expect(warn.mock.calls.map(([, text]) => text)).toEqual([
    expect.stringMatching(/^maps\/m.tmx: warning: cannot read "sets\/t.tsx"/),
  ]);
  warn.mockRestore();
});
