import { describe, expect, test } from 'vitest';
import { engines, load, play, setUp } from '../rig.js';

const [lua] = engines;
/** Each stroke's points, as a text of `x,y` pairs. */
const lines = ({ stage }) => stage.drawing.map(({ points }) => points.map(({ x, y }) => `${x},${y}`).join(' '));
const fast = { speed: 1000, turnSpeed: 3600 };
const draw = (source, { spec, ...options } = {}) => play(lua, source, { spec: { ...fast, ...spec }, ...options });

test.each(engines)('a square has exact corners in $engine', async (engine) => {
  const side = 'move(70); turn(90);';
  const rig = await play(engine, `penColor("red"); penSize(3); penDown(); ${side.repeat(4)} penUp(); move(5);`);
  const points = [
    { x: 0, y: 0 },
    { x: 70, y: 0 },
    { x: 70, y: 70 },
    { x: 0, y: 70 },
    { x: 0, y: 0 },
  ];
  expect(rig.stage.drawing).toEqual([{ points, color: 'red', size: 3, fill: null }]);
});

describe('a line', () => {
  test('grows as its actor moves, and a list that has been read stays as it was', async () => {
    const rig = setUp(lua);
    expect(rig.stage.drawing).toEqual([]);
    rig.spawn('penDown() move(10) turn(90) move(100)', { turnSpeed: 900 });
    await rig.stage.advance(0.5);
    const early = rig.stage.drawing;
    expect(lines(rig)).toEqual(['0,0 10,0 10,30']);
    await rig.finish();
    expect(lines(rig)).toEqual(['0,0 10,0 10,100']);
    expect(early[0].points.at(-1)).toEqual({ x: 10, y: 30 });
  });

  test('follows every command that moves, and an assignment', async () => {
    const rig = await draw('penDown() moveTo(10, 10, 0.1, "easeInOut") step("right") teleport(0, 50) self.x = 7');
    rig.stage.actors[0].y = 9;
    expect(lines(rig)).toEqual(['0,0 10,10 42,10 0,50 7,50 7,9']);
  });

  test('follows the keys, with a point only where they change', async () => {
    const rig = await draw('penDown() control()', { spec: { speed: 60 } });
    for (const key of ['d', 's']) {
      rig.stage.keyDown(key);
      await rig.stage.advance(0.5);
      rig.stage.keyUp(key);
    }
    expect(lines(rig)).toEqual(['0,0 30,0 30,30']);
  });

  test('ends at a wall, or where its move was cancelled', async () => {
    const wall = 'spawn{ x = 55, width = 10, height = 100, solid = true }';
    const rig = await draw(
      `${wall} penDown() move(100) turn(90) race(function() move(999) end, function() wait(0.025) end)`,
    );
    expect(lines(rig)).toEqual(['0,0 50,0 50,25']);
  });

  test('changes colour and size in the middle of a move', async () => {
    const rig = await draw('penDown() after(0.03, function() penColor("red") end) after(0.07, penUp) move(100)');
    expect(lines(rig)).toEqual(['0,0 30,0', '30,0 70,0']);
    expect(rig.stage.drawing[1].color).toBe('red');
  });

  test('goes on after a pause, and stays when its actor has gone', async () => {
    const rig = setUp(lua);
    const actor = rig.spawn('penDown() move(100)');
    await rig.stage.advance(0.25);
    actor.pause();
    await rig.stage.advance(1);
    expect(lines(rig)).toEqual(['0,0 25,0']);
    actor.resume();
    await rig.stage.advance(0.25);
    actor.remove();
    rig.spawn('move(10)', { y: 5 });
    await rig.finish();
    expect(lines(rig)).toEqual(['0,0 50,0']);
  });

  test('is cut at the edges of a world that wraps', async () => {
    const wrap = { width: 100, height: 100 };
    const rig = await draw('penDown() move(150) move(10) turn(-90) move(30)', { wrap, spec: { x: 50, y: 20 } });
    expect(lines(rig)).toEqual(['50,20 100,20', '0,20 100,20', '0,20 10,20 10,0', '10,100 10,90']);
  });

  test('carries on from where clearDrawing left it', async () => {
    expect(lines(await draw('penDown() move(10) clearDrawing() move(10)'))).toEqual(['10,0 20,0']);
  });
});

describe('an arc', () => {
  test('lies on its circle, and takes the time of its length', async () => {
    const rig = await draw('penDown() moveArc(50, 90) print(self.x, self.y, self.heading, time()) moveArc(20, 360)');
    expect(rig.texts).toEqual(['50.0 50.0 90.0 0.078539816']);
    const { points } = rig.stage.drawing[0];
    expect(points).toHaveLength(1 + 30 + 120);
    for (const { x, y } of points.slice(0, 31)) expect(Math.hypot(x, y - 50)).toBeCloseTo(50, 7);
    for (const { x, y } of points.slice(30)) expect(Math.hypot(x - 30, y - 50)).toBeCloseTo(20, 7);
    expect(points.at(-1)).toEqual({ x: 50, y: 50 });
  });

  test('is stopped by a solid, facing along the circle', async () => {
    const rig = await draw('spawn{ y = 55, width = 400, height = 10, solid = true } print(moveArc(50, 360))');
    const [{ x, y, heading }] = rig.stage.actors;
    expect([rig.texts[0], Math.round(x), y, Math.round(heading)]).toEqual(['false', 50, 50, 90]);
  });
});

describe('a fill', () => {
  const triangle = (between = '') => `moveTo(9, 0) ${between} moveTo(0, 9) moveTo(0, 0)`;

  test('belongs to the stroke that is its outline', async () => {
    const rig = await draw(`penDown() penColor("red") beginFill() ${triangle()} penColor("red") endFill()`);
    expect(rig.stage.drawing).toMatchObject([{ color: 'red', size: 2, fill: 'red' }]);
    expect(lines(rig)).toEqual(['0,0 9,0 0,9 0,0']);
  });

  test('lies under an outline of several strokes, and needs none', async () => {
    const rig = await draw(`penDown() beginFill("gold") ${triangle('penUp()')} endFill()`);
    expect(rig.stage.drawing).toMatchObject([
      { size: 0, fill: 'gold' },
      { size: 2, fill: null },
    ]);
    expect(lines(rig)).toEqual(['0,0 9,0 0,9 0,0', '0,0 9,0']);
  });
});

test('a stamp keeps the look that its actor had', async () => {
  const rig = await draw('turn(90) penStamp() self.scale = 3', { spec: { sprite: 'robot', color: 'teal', x: 4 } });
  expect(rig.stage.drawing).toMatchObject([
    { points: [{ x: 4, y: 0 }], color: 'teal', stamp: { sprite: 'robot', heading: 90, scale: 1 } },
  ]);
});

test.each([
  ['penColor("gren")', /color must be a colour.*got "gren".*"green"/],
  ['penColor("url(x)")', /color must be a colour/],
  ['penSize(0)', /width must be a number above 0/],
  ['endFill()', /call beginFill\(\) before/],
  ['beginFill() beginFill()', /call endFill\(\) first/],
  ['penDown() while true do move(1) turn(9) end', /may hold 50 points \(limits.drawing\)/],
  ['penDown() moveArc(1e-9, 1e12)', /may hold 50 points/],
  ['while true do penStamp() end', /may hold 50 points/],
])('%s is a fault at its line', async (source, message) => {
  const rig = await draw(`wait(0)\n${source}`, { limits: { drawing: 50 } });
  expect(rig.faults).toMatchObject([{ line: 2, message: expect.stringMatching(message) }]);
});

describe('a save', () => {
  test('holds the drawing, and the pens', async () => {
    const rig = await draw('penStamp() penSize(5) penDown() beginFill("gold") moveArc(9, 180) endFill() move(20)');
    const scene = await rig.stage.save();
    scene.actors[0].script = [];
    const loaded = await load(lua, scene);
    expect(loaded.stage.drawing).toEqual(rig.stage.drawing);
    for (const { stage } of [rig, loaded]) stage.actors[0].y = 99;
    expect(loaded.stage.drawing).toEqual(rig.stage.drawing);
  });

  test('that is damaged is refused, with the cause', async () => {
    const scene = await (await draw('penDown() move(9)')).stage.save();
    scene.saved.pen.strokes[0].points.pop();
    await expect(load(lua, scene)).rejects.toThrow(/strokes\[0\]: points must be pairs of numbers/);
  });
});
