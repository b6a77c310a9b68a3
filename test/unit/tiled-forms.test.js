// One map, written as each of Tiled's formats and their older versions write it.
import { expect, test } from 'vitest';
import { open } from './tiled-maps.js';

async function result(file, text, others, level) {
  const { stage, warnings } = await open({ [file]: text, 'maps/a.lua': '', ...others }, level);
  const { actors } = stage;
  const fields = ['name', 'x', 'y', 'width', 'height', 'tags', 'sprite', 'label', 'color', 'speed', 'solid'];
  const describe = (actor) => ({
    ...Object.fromEntries(fields.map((key) => [key, actor[key]])),
    props: JSON.parse(JSON.stringify(actor.props)),
    scripts: actor.scripts.map(({ name }) => name),
  });
  return { level: stage.level, actors: actors.map(describe), warnings };
}

const tmx = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.12.0" class="Room" orientation="orthogonal" renderorder="left-up" width="1" height="1"
     tilewidth="16" tileheight="16" infinite="1" parallaxoriginx="3" parallaxoriginy="4" backgroundcolor="#80102030" nextlayerid="5" nextobjectid="4">
 <editorsettings><export target="m.lua" format="lua"/></editorsettings>
 <properties><property name="gravity" type="float" value="9.5"/></properties>
 <tileset firstgid="1" name="a" tilewidth="16" tileheight="16" spacing="1" margin="2" tilecount="2" columns="2" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
  <tileoffset x="1" y="2"/><grid orientation="orthogonal" width="16" height="16"/>
  <image source="a.png" trans="ff00ff" width="37" height="20"/>
  <tile id="0" type="rock" probability="0.5">
   <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
   <animation><frame tileid="1" duration="100"/></animation>
  </tile>
  <wangsets><wangset name="w" type="corner" tile="-1"/></wangsets>
 </tileset>
 <tileset firstgid="3" name="b" tilewidth="32" tileheight="16" tilecount="2" columns="0">
  <tile id="0"><image source="b.png" width="32" height="16"/></tile>
  <tile id="1" x="8" y="0" width="8" height="16"><image source="b.png" width="32" height="16"/></tile>
 </tileset>
 <group id="1" name="g" opacity="0.5" offsetx="16" tintcolor="#80ff8000" parallaxx="0.5">
  <imagelayer id="2" name="sky" offsety="5" repeatx="1" mode="add" locked="1"><image source="c.png" trans="00ff00"/></imagelayer>
 </group>
 <layer id="3" name="l" width="1" height="1"><data encoding="csv"><chunk x="-2" y="1" width="2" height="1">1,2</chunk></data></layer>
 <objectgroup id="4" name="o" color="#ff0000" draworder="index">
  <object id="1" name="hero" gid="1" x="3" y="4" opacity="0.5"><properties>
   <property name="color" type="color" value="#80112233"/><property name="script" type="file" value="a.lua"/>
   <property name="sprite" type="file" value="hero.png"/><property name="to" type="object" value="2"/>
   <property name="none" type="object" value="0"/><property name="note">two
lines</property>
   <property name="loot" type="class"><properties><property name="id" type="int" value="3"/></properties></property>
   <property name="list" type="list"><item type="int" value="1"/><item type="object" value="3"/></property>
  </properties></object>
  <object id="2" type="sign" width="40" height="20"><text fontfamily="Serif" pixelsize="9" wrap="1" color="#ff0000" bold="1" italic="1" underline="1" strikeout="1" kerning="0" halign="center" valign="bottom">é</text></object>
  <object id="3" x="1" y="1"><polygon points="0,0 4,0 4,4"/></object>
 </objectgroup>
</map>`;

const json = `{ "type": "map", "version": "1.10", "class": "Room", "orientation": "orthogonal", "renderorder": "left-up", "width": 1, "height": 1,
 "tilewidth": 16, "tileheight": 16, "infinite": true, "compressionlevel": -1, "parallaxoriginx": 3, "parallaxoriginy": 4, "backgroundcolor": "#80102030",
 "properties": [{ "name": "gravity", "type": "float", "value": 9.5 }],
 "tilesets": [
  { "firstgid": 1, "name": "a", "tilewidth": 16, "tileheight": 16, "spacing": 1, "margin": 2, "tilecount": 2, "columns": 2, "objectalignment": "center",
    "tilerendersize": "grid", "fillmode": "preserve-aspect-fit", "tileoffset": { "x": 1, "y": 2 }, "image": "a.png", "imagewidth": 37, "imageheight": 20, "transparentcolor": "#ff00ff",
    "tiles": [{ "id": 0, "class": "rock", "animation": [{ "tileid": 1, "duration": 100 }], "objectgroup": { "type": "objectgroup", "objects": [{ "id": 1, "x": 0, "y": 0, "width": 16, "height": 16 }] } }] },
  { "firstgid": 3, "name": "b", "tilewidth": 32, "tileheight": 16, "columns": 0, "tiles": [
    { "id": 0, "image": "b.png", "imagewidth": 32, "imageheight": 16 },
    { "id": 1, "image": "b.png", "imagewidth": 32, "imageheight": 16, "x": 8, "y": 0, "width": 8, "height": 16 }] }],
 "layers": [
  { "type": "group", "name": "g", "x": 0, "y": 0, "opacity": 0.5, "offsetx": 16, "tintcolor": "#80ff8000", "parallaxx": 0.5, "layers": [
    { "type": "imagelayer", "name": "sky", "x": 0, "y": 0, "offsety": 5, "repeatx": true, "mode": "add", "image": "c.png", "imagewidth": 4, "transparentcolor": "#00ff00" }] },
  { "type": "tilelayer", "name": "l", "x": 0, "y": 0, "startx": -2, "starty": 1, "width": 2, "height": 1, "chunks": [{ "x": -2, "y": 1, "width": 2, "height": 1, "data": [1, 2] }] },
  { "type": "objectgroup", "name": "o", "draworder": "index", "objects": [
    { "id": 1, "name": "hero", "type": "", "gid": 1, "x": 3, "y": 4, "width": 16, "height": 16, "opacity": 0.5, "properties": [
      { "name": "color", "type": "color", "value": "#80112233" }, { "name": "script", "type": "file", "value": "a.lua" },
      { "name": "sprite", "type": "file", "value": "hero.png" }, { "name": "to", "type": "object", "value": 2 },
      { "name": "none", "type": "object", "value": 0 }, { "name": "note", "type": "string", "value": "two\\nlines" },
      { "name": "loot", "type": "class", "value": { "id": 3 } },
      { "name": "list", "type": "list", "value": [{ "type": "int", "value": 1 }, { "type": "object", "value": 3 }] }] },
    { "id": 2, "name": "", "type": "sign", "width": 40, "height": 20, "text": { "text": "é", "fontfamily": "Serif", "pixelsize": 9, "wrap": true, "color": "#ff0000",
      "bold": true, "italic": true, "underline": true, "strikeout": true, "kerning": false, "halign": "center", "valign": "bottom" } },
    { "id": 3, "x": 1, "y": 1, "polygon": [{ "x": 0, "y": 0 }, { "x": 4, "y": 0 }, { "x": 4, "y": 4 }] }] }] }`;

const lua = `return { version = "1.10", luaversion = "5.1", class = "Room", orientation = "orthogonal", renderorder = "left-up", width = 1, height = 1,
 tilewidth = 16, tileheight = 16, parallaxorigin = { x = 3, y = 4 }, backgroundcolor = { 16, 32, 48, 128 }, properties = { ["gravity"] = 9.5 },
 tilesets = {
  { firstgid = 1, name = "a", class = "", tilewidth = 16, tileheight = 16, spacing = 1, margin = 2, tilecount = 2, columns = 2, objectalignment = "center",
    tilerendersize = "grid", fillmode = "preserve-aspect-fit", tileoffset = { x = 1, y = 2 }, image = "a.png", imagewidth = 37, imageheight = 20,
    transparentcolor = "#ff00ff", properties = {}, wangsets = {},
    tiles = { { id = 0, type = "rock", animation = { { tileid = "1", duration = "100" } },
      objectGroup = { type = "objectgroup", properties = {}, objects = { { id = 1, shape = "rectangle", x = 0, y = 0, width = 16, height = 16, properties = {} } } } } } },
  { firstgid = 3, name = "b", tilewidth = 32, tileheight = 16, columns = 0, objectalignment = "unspecified", tiles = {
    { id = 0, image = "b.png", width = 32, height = 16 }, { id = 1, image = "b.png", x = 8, y = 0, width = 8, height = 16 } } } },
 layers = {
  { type = "group", name = "g", opacity = 0.5, offsetx = 16, tintcolor = { 255, 128, 0, 128 }, parallaxx = 0.5, properties = {}, layers = {
    { type = "imagelayer", name = "sky", offsety = 5, repeatx = true, repeaty = false, mode = "add", image = "c.png", transparentcolor = "#00ff00" } } },
  { type = "tilelayer", name = "l", x = 0, y = 0, width = 1, height = 1, encoding = "lua", chunks = { { x = -2, y = 1, width = 2, height = 1, data = { 1, 2 } } } },
  { type = "objectgroup", name = "o", draworder = "index", objects = {
    { id = 1, name = "hero", type = "", shape = "rectangle", gid = 1, x = 3, y = 4, width = 16, height = 16, opacity = 0.5, properties = {
      ["color"] = "#80112233", ["script"] = "a.lua", ["sprite"] = "hero.png", ["to"] = { id = 2 }, ["none"] = { id = 0 },
      ["note"] = "two\\nlines", ["loot"] = { ["id"] = 3 }, ["list"] = { 1, { id = 3 } } } },
    { id = 2, name = "", type = "sign", shape = "text", width = 40, height = 20, text = "é", fontfamily = "Serif", pixelsize = 9, wrap = true, color = { 255, 0, 0 },
      bold = true, italic = true, underline = true, strikeout = true, kerning = false, halign = "center", valign = "bottom" },
    { id = 3, shape = "polygon", x = 1, y = 1, polygon = { { x = 0, y = 0 }, { x = 4, y = 0 }, { x = 4, y = 4 } } } } } } }`;

test('one map in the three formats gives one result', async () => {
  const read = (file, text) => result(file, text, {}, { solidShapes: true });
  const expected = await read('maps/m.tmx', tmx);
  expect(expected).toMatchObject({
    warnings: [],
    level: {
      left: -2,
      top: 1,
      tiles: Uint16Array.of(1, 0),
      scenery: {
        class: 'Room',
        properties: { gravity: 9.5 },
        background: '#10203080',
        parallaxOrigin: { x: 3, y: 4 },
        layers: [{ opacity: 0.5, offsetX: 16, offsetY: 5, tint: '#ff800080', blend: 'lighter', parallaxX: 0.5 }, {}],
      },
    },
    actors: [
      {
        x: 3,
        y: 4,
        width: 16,
        tags: ['rock'],
        solid: true,
        color: '#11223380',
        sprite: 'maps/hero.png',
        scripts: ['maps/a.lua'],
        props: { to: 'object2', none: null, note: 'two\nlines', loot: { id: 3 }, list: [1, 'object3'] },
      },
      { name: 'object2', label: 'é', tags: ['sign'] },
      { props: { closed: true } },
    ],
  });
  expect(await read('maps/m.tmj', json)).toEqual(expected);
  expect(await read('maps/m.lua', lua)).toEqual(expected);
});

test('older versions of the formats give the same result', async () => {
  const size = 'orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16"';
  const expected = await result(
    'maps/m.tmx',
    `<map version="1.10" ${size}>
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" columns="2" tilecount="2"><image source="t.png" width="32" height="16"/>
        <tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>
      <imagelayer name="i" offsetx="5" offsety="6"><image source="t.png"/></imagelayer>
      <layer name="l" width="2" height="1"><data encoding="csv">1,2</data></layer>
      <objectgroup name="o"><object id="1" gid="1" x="0" y="16" width="16" height="16"><properties>
        <property name="speed" type="int" value="50"/><property name="color" type="color" value="#80112233"/></properties></object></objectgroup></map>`,
  );
  expect(expected).toMatchObject({ level: { tiles: Uint16Array.of(0, 1) }, actors: [{ x: 8, y: 8, speed: 50 }] });
  const older = {
    'maps/m.tmx': `<!DOCTYPE map SYSTEM "map.dtd"><map version="1.0" ${size}>
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="32" height="16"/>
        <terraintypes><terrain name="grass" tile="0"/></terraintypes>
        <tile id="1" terrain="0,0,0,0"><properties><property name="solid" value="true"/></properties></tile></tileset>
      <imagelayer name="i" x="5" y="6" width="2" height="1"><image source="t.png"/></imagelayer>
      <layer name="l" width="2" height="1"><data><tile gid="1"/><tile gid="2"/></data></layer>
      <objectgroup name="o" width="2" height="1"><object gid="1" x="0" y="16"><properties>
        <property name="speed" value="50"/><property name="color" value="#11223380"/></properties></object></objectgroup></map>`,
    'maps/m.json': `{ "version": 1, "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": {},
      "tilesets": [{ "firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "image": "t.png", "imagewidth": 32, "imageheight": 16, "terrains": [],
        "tiles": { "0": { "terrain": [0, 0, 0, 0] } }, "tileproperties": { "1": { "solid": "true" } }, "tilepropertytypes": { "1": { "solid": "string" } } }],
      "layers": [{ "type": "imagelayer", "name": "i", "x": 5, "y": 6, "image": "t.png" },
        { "type": "tilelayer", "name": "l", "x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 2] },
        { "type": "objectgroup", "name": "o", "objects": [{ "gid": 1, "x": 0, "y": 16, "width": 0, "height": 0,
          "properties": { "speed": 50, "color": "#80112233" }, "propertytypes": { "speed": "int", "color": "color" } }] }] }`,
    'maps/m.lua': `return { version = "1.1", luaversion = "5.1", width = 2, height = 1, tilewidth = 16, tileheight = 16,
      tilesets = { { name = "t", firstgid = 1, filename = "gone/t.tsx", tilewidth = 16, tileheight = 16, image = "t.png", imagewidth = 32, imageheight = 16,
        terrains = {}, tiles = { { id = 0 }, { id = 1, properties = { ["solid"] = "true" } } } } },
      layers = { { type = "imagelayer", name = "i", x = 5, y = 6, image = "t.png" },
        { type = "tilelayer", name = "l", x = 0, y = 0, width = 2, height = 1, encoding = "lua", data = { 1, 2 } },
        { type = "objectgroup", name = "o", objects = { { shape = "rectangle", gid = 1, x = 0, y = 16, width = 0, height = 0,
          properties = { ["speed"] = "50", ["color"] = "#80112233" } } } } } }`,
  };
  for (const [file, text] of Object.entries(older)) expect(await result(file, text), file).toEqual(expected);
});

test("a Lua map takes its tileset's Lua export where the original is not published", async () => {
  const { level, warnings } = await result(
    'maps/m.lua',
    `return { width = 1, height = 1, tilewidth = 16, tileheight = 16, tilesets = { { name = "t", firstgid = 1, filename = "t.tsx", exportfilename = "t.lua" } },
      layers = { { type = "tilelayer", width = 1, height = 1, data = { 1 } } } }`,
    { 'maps/t.lua': 'return { tilewidth = 16, tiles = { { id = 0, properties = { ["solid"] = true } } } }' },
  );
  expect([[...level.tiles], warnings]).toEqual([[1], []]);
});

test.for([
  [
    'm.tmx',
    `<map width="1" height="1" tilewidth="8" tileheight="8" wind="3">
      <tileset firstgid="1" name="t"><image source="t.png" depth="8"/><tile id="0"><glow/></tile></tileset>
      <objectgroup name="o" draworder="random">
        <object id="7" name="a" skew="2"/></objectgroup></map>`,
    'image.depth',
  ],
  [
    'm.tmj',
    `{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "wind": 3,
      "tilesets": [{ "firstgid": 1, "name": "t", "depth": 8, "tiles": [{ "id": 0, "glow": true }] }],
      "layers": [{ "type": "objectgroup", "name": "o", "draworder": "random",
        "objects": [{ "id": 7, "name": "a", "skew": 2 }] }] }`,
    'depth',
  ],
  [
    'm.lua',
    `return { width = 1, height = 1, tilewidth = 8, tileheight = 8, wind = 3,
      tilesets = { { firstgid = 1, name = "t", depth = 8, tiles = { { id = 0, glow = true } } } },
      layers = { { type = "objectgroup", name = "o", draworder = "random",
        objects = { { id = 7, name = "a", skew = 2 } } } } }`,
    'depth',
  ],
])('in %s, a field that is not honoured gets a warning that names it and its object', async ([file, text, depth]) => {
  expect((await open({ [file]: text })).warnings).toEqual([
    `${file}:1: the map: the field "wind" is not supported, and is ignored`,
    `${file}:2: tileset "t": the field "${depth}" is not supported, and is ignored`,
    `${file}:2: tileset "t", tile 0: the field "glow" is not supported, and is ignored`,
    `${file}:3: layer "o": draworder is ignored: it must be one of topdown, index, got "random"`,
    `${file}:4: object "a" (id 7): the field "skew" is not supported, and is ignored`,
  ]);
});
