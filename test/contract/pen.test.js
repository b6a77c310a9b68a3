import fc from 'fast-check';
import { Timeline } from 'stagecue/debug';
import { describe, expect, test } from 'vitest';
import { engines, load, play, setUp, times } from '../rig.js';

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

  test.each([lua, engines[2]])(
    'that is resumable ends in the same drawing from any moment, in $engine',
    async (engine) => {
      const { lua: loop, js } = times(6000, 'move(1); turn(7);');
      const start = 'penDown(); beginFill("gold"); move(10); moveArc(9, 200); curveTo(5, 50, 40, 40, 0.1); endFill();';
      const source = {
        lua: `${start} instantly(function() ${loop} end) move(10)`,
        js: `${start} instantly(() => { ${js} }); move(10)`,
      };
      const rig = setUp(engine, { resumable: true });
      rig.spawn(source);
      const saves = [];
      for (const ticks of [3, 10, 15, 4, 1]) {
        await rig.stage.advance(ticks / 60);
        saves.push([await rig.stage.save(), rig.stage.drawing]);
      }
      await rig.finish();
      for (const [scene, drawing] of saves) {
        const loaded = await load(engine, scene);
        expect(loaded.stage.drawing).toEqual(drawing);
        await loaded.finish();
        expect(loaded.stage.drawing).toEqual(rig.stage.drawing);
      }
    },
  );

  test('that is damaged is refused, with the cause', async () => {
    const scene = await (await draw('penDown() move(9)')).stage.save();
    scene.saved.pen.strokes[0].points.pop();
    await expect(load(lua, scene)).rejects.toThrow(/strokes\[0\]: points must be pairs of numbers/);
  });
});

test('a clone is bound by the restrictions of its original', async () => {
  const source = 'if self.x == 0 then cloneActor{ x = 1, commands = { "move" } } else move(1) end';
  const rig = await draw(source, { spec: { commands: ['cloneActor'] } });
  expect(rig.faults).toMatchObject([{ message: 'move: not allowed here (none is)' }]);
});

describe('instantly', () => {
  test.each(engines)('draws 100,000 segments in a few seconds of stage time, in $engine', async (engine) => {
    const { lua: loop, js } = times(100_000, 'move(100); turn(91);');
    const source = { lua: `penDown() instantly(function() ${loop} end)`, js: `penDown(); instantly(() => { ${js} });` };
    const { stage } = await play(engine, source);
    expect(stage.drawing.map(({ points }) => points.length)).toEqual([100_001]);
    expect(stage.time).toBeLessThan(3);
  });

  test.each(engines)('lets a recursion without a loop be pre-empted, in $engine', async (engine) => {
    const source = {
      lua: `local function koch(n) if n == 0 then return move(1) end koch(n - 1) turn(90) koch(n - 1) end
        penDown() instantly(function() koch(13) end)`,
      js: `function koch(n) { if (n === 0) return move(1); koch(n - 1); turn(90); koch(n - 1); }
        penDown(); instantly(() => koch(13));`,
    };
    const { stage } = await play(engine, source, { limits: { backlog: 10_000 } });
    expect(stage.drawing[0].points).toHaveLength(2 ** 13 + 1);
  });

  test('gives the drawing, the poses and the results that the same commands give slowly', async () => {
    const n = fc.integer({ min: -200, max: 200 });
    const command = fc.oneof(
      fc.tuple(fc.constantFrom('move', 'turn', 'turnTo'), n).map(([name, a]) => `print((${name}(${a})))`),
      fc.tuple(fc.constantFrom('moveTo', 'teleport'), n, n).map(([name, a, b]) => `${name}(${a}, ${b})`),
      fc.tuple(n, n).map(([a, b]) => `moveArc(${Math.abs(a) / 40}, ${b})`),
      fc.tuple(n, n).map(([a, b]) => `curveTo(${a}, ${b}, ${b}, 7, 0.05)`),
      fc.constantFrom('penUp()', 'penDown()', 'penSize(5)', 'print(step("up"))', 'self.heading = 30', 'penStamp()'),
    );
    const worlds = [
      {},
      { wrap: { width: 150, height: 90 } },
      { wall: 'spawn{ x = 250.5, width = 10, height = 9000, solid = true }' },
    ];
    const rounded = (value) => JSON.stringify(value, (_, x) => (typeof x === 'number' ? Math.round(x * 1e4) + 0 : x));
    const pose = 'print(("%.3f %.3f %.3f"):format(self.x + 1e-5, self.y + 1e-5, self.heading))';
    for (const { wall = '', ...options } of worlds) {
      const [slow, quick] = [setUp(lua, options), setUp(lua, options)];
      const isAlike = async (commands) => {
        const body = commands.map((each) => `${each} ${pose}`).join('\n');
        slow.spawn(`clearDrawing() ${wall} penDown() ${body} remove()`, { speed: 4000, turnSpeed: 9000 });
        quick.spawn(`clearDrawing() ${wall} penDown() instantly(function() ${body} end) remove()`);
        await Promise.all([slow.finish(), quick.finish()]);
        expect(quick.texts).toEqual(slow.texts);
        expect(rounded(quick.stage.drawing)).toBe(rounded(slow.stage.drawing));
      };
      await fc.assert(fc.asyncProperty(fc.array(command, { minLength: 8, maxLength: 20 }), isAlike), {
        seed: 20,
        numRuns: 8,
        endOnFailure: true,
      });
    }
  });
});

test('a recording draws the same again, and a rewind takes back what came later', async () => {
  const source = 'penDown() beginFill() moveArc(40, 200) instantly(function() move(50) end) endFill() move(90)';
  const scene = { version: 1, actors: [{ script: { language: 'lua', source } }] };
  const timeline = await Timeline.open(scene);
  try {
    await timeline.advance(0.8);
    const early = timeline.stage.drawing;
    await timeline.advance(2.2);
    const whole = timeline.stage.drawing;
    expect([early.length, whole.length]).toEqual([1, 2]);
    await timeline.seek(0.8);
    expect(timeline.stage.drawing).toEqual(early);
    await timeline.seek(3);
    expect(timeline.stage.drawing).toEqual(whole);
  } finally {
    await timeline.dispose();
  }
});
