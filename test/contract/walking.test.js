import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Stage } from 'stagecue';
import { engines, load, times, watch } from '../rig.js';

const [lua] = engines;
const at = (col, row) => ({ x: col * 32 + 16, y: row * 32 + 16 });
const body = { width: 24, height: 24, solid: true };
const walk = ({ x, y }) => `self.props.ok = walkTo(${x}, ${y})`;
const placeOf = ({ x, y }) => ({ x, y });
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 1e-6 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 - 1e-6;

const WALL = ['#######', '#..#..#', '#..#..#', '#..#..#', '#.....#', '#######'];
const TWO_WAYS = ['#######', '#.....#', '#.###.#', '#.....#', '#######'];

describe.each(engines)('$engine', (engine) => {
  const ai = (call) => ({
    lua: `require("stagecue/ai").${call.lua}`,
    js: `import * as ai from 'stagecue/ai'; ai.${call.js}`,
  });

  test('ai.chase goes round a wall that takes it out of sight, and two chasers lose no damage', async () => {
    const rig = await load(engine, { level: { map: WALL } });
    const prey = rig.spawn(
      {
        lua: 'on("attacked", function() changeProp("hits", 1) end)',
        js: 'on("attacked", () => changeProp("hits", 1))',
      },
      { name: 'p', ...at(4, 1), ...body, props: { health: 100 } },
    );
    const chase = ai({ lua: 'chase("p", { sight = 2.5, pause = 0.1 })', js: 'chase("p", { sight: 2.5, pause: 0.1 })' });
    const chaser = rig.spawn(chase, { ...at(2, 1), ...body });
    rig.spawn(chase, { ...at(5, 1), ...body });
    await rig.stage.advance(5);
    expect([placeOf(chaser), prey.props.health]).toEqual([at(4, 2), 100 - prey.props.hits]);
  });

  test('a loop of searches is pre-empted, and each gives its route', async () => {
    const rig = await load(engine, { level: { map: ['.#'.padEnd(256, '.'), ...Array(255).fill('.')] } });
    const count = engine.language === 'lua' ? '#findPath(8000, 16)' : 'findPath(8000, 16).length';
    const seeker = rig.spawn(times(12, `self.props.corners = ${count}; self.props.n = i`), at(0, 0));
    await rig.stage.advance(1 / 60);
    expect(seeker.props.n ?? 0).toBeLessThan(6);
    await rig.finish();
    expect([seeker.props.n, seeker.props.corners > 1]).toEqual([12, true]);
  });

  test('ai.patrol can walk', async () => {
    const rig = await load(engine, { level: { map: WALL } });
    const guard = rig.spawn(ai({ lua: 'patrol(nil, { walk = true })', js: 'patrol(undefined, { walk: true })' }), {
      ...at(1, 1),
      ...body,
      props: { route: [at(5, 1), at(1, 1)] },
    });
    await rig.until(() => guard.x > 112);
    expect([guard.y, guard.activity]).toEqual([144, 'Walking to 176, 48']);
  });
});

test('a walker plans again when its way closes, and gives up when all have', async () => {
  const rig = await load(lua, { level: { map: TWO_WAYS } });
  const walker = rig.spawn(`${walk(at(5, 1))} self.props.back = walkTo(48, 48)`, { ...at(1, 1), ...body });
  await rig.stage.advance(0.1);
  rig.stage.setTile(3, 1, 1);
  await rig.until(() => walker.props.ok !== undefined);
  expect(walker.props.ok).toBe(true);
  rig.stage.spawn({ ...at(3, 3), ...body });
  await rig.finish();
  expect(walker.props.back).toBe(false);
});

describe('a way that changes ahead of a walker', () => {
  const RING = ['###########', '#.........#', '#.#######.#', '#.........#', '###########'];
  const doors = {
    tile: (stage) => (shut) => stage.setTile(7, 1, Number(shut)),
    'solid field': (stage) => {
      const door = stage.spawn({ ...at(7, 1), ...body, solid: false });
      return (shut) => (door.solid = shut);
    },
    'spawned actor': (stage) => {
      let door;
      return (shut) => (shut ? (door = stage.spawn({ ...at(7, 1), ...body })) : door.remove());
    },
  };
  async function start(kind, map = RING) {
    const rig = await load(lua, { level: { map }, resumable: true });
    const walker = rig.spawn(walk(at(9, 1)), { name: 'w', ...at(1, 1), ...body });
    return { rig, walker, shut: doors[kind](rig.stage) };
  }
  async function trail(stage) {
    const walker = stage.find('w');
    const places = [];
    while (walker.props.ok === undefined && stage.time < 30) {
      await stage.advance(1 / 60);
      places.push(placeOf(walker));
    }
    expect([walker.props.ok, places.at(-1)]).toEqual([true, at(9, 1)]);
    return places;
  }

  test.for(Object.keys(doors))('turns it back as soon as a %s closes it, after a load too', async (kind) => {
    const { rig, walker, shut } = await start(kind);
    await rig.stage.advance(0.2);
    const turnedAt = walker.x;
    shut(true);
    const loaded = watch(await Stage.load(JSON.parse(JSON.stringify(await rig.stage.save()))));
    const places = await trail(rig.stage);
    expect(Math.max(...places.filter(({ y }) => y < 64).map(({ x }) => (x < 280 ? x : 0)))).toBeLessThan(turnedAt + 4);
    expect(await trail(loaded.stage)).toEqual(places);
  });

  test.for(Object.keys(doors))('is taken as a short cut when a %s opens it', async (kind) => {
    const { rig, shut } = await start(kind);
    shut(true);
    await rig.stage.advance(0.2);
    shut(false);
    expect(Math.max(...(await trail(rig.stage)).map(({ y }) => y))).toBeLessThan(80);
  });

  test('does not end the walk if it is the only way, and opens again in time', async () => {
    const { rig, shut } = await start('tile', RING.with(3, RING[0]));
    for (const closed of [true, false]) {
      await rig.stage.advance(0.3);
      shut(closed);
    }
    await trail(rig.stage);
    expect(rig.stage.time).toBeCloseTo(2.56, 1);
  });

  test('does not keep it turning for ever', async () => {
    const { rig, walker, shut } = await start('tile');
    for (let turn = 0; turn < 30; turn++) {
      await rig.stage.advance(0.3);
      shut(turn % 2 === 0);
    }
    expect(walker.props.ok).toBe(true);
  });
});

test.for([true, false])(
  'a walker catches an actor that moves (solid: %s), and not one that has gone',
  async (solid) => {
    const rig = await load(lua, { level: { map: TWO_WAYS } });
    const prey = rig.spawn('walkTo(176, 112) walkTo(48, 112)', { name: 'p', ...at(5, 1), ...body, solid, speed: 40 });
    const hunter = rig.spawn(
      'local p = find("p") print(walkTo(p)) teleport(48, 48) after(0.1, function() p:remove() end) wait(0) print(walkTo(p))',
      { ...at(1, 1), ...body },
    );
    const gaps = [];
    rig.stage.on('print', () => gaps.push(Math.max(Math.abs(prey.x - hunter.x), Math.abs(prey.y - hunter.y))));
    await rig.finish();
    expect(rig.texts).toEqual(['true', 'false']);
    expect(gaps[0]).toBeLessThan(33);
  },
);

/** Sends walkers on trips, and fails if two ever overlap. */
async function meet(map, trips, options) {
  const rig = await load(lua, { level: { map } }, options);
  const walkers = trips.map(([from, to]) => rig.spawn(walk(at(...to)), { ...at(...from), ...body }));
  await rig.until(() => {
    if (walkers.some((a, i) => walkers.slice(0, i).some((b) => overlap(a, b)))) throw new Error('two walkers overlap');
    return walkers.every(({ props }) => props.ok !== undefined);
  });
  return { arrived: walkers.map(({ props }) => props.ok), time: rig.stage.time, places: walkers.map(placeOf) };
}

const ROOMS = ['..########..', '............', '..########..'];
const swap = (a, b) => [
  [a, b],
  [b, a],
];

test.for([
  ['in the open', ['........', '........', '........'], swap([0, 1], [7, 1])],
  ['in a corridor between rooms', ROOMS, swap([0, 1], [11, 1])],
  ['in a corridor with a bay on the left', ['##.#######', '..........'], swap([0, 1], [9, 1])],
  ['in a corridor with a bay on the right', ['#######.##', '..........'], swap([0, 1], [9, 1])],
  ['on a ring', TWO_WAYS, swap([1, 1], [5, 1])],
  ['in pairs', ROOMS, [...swap([0, 0], [11, 0]), ...swap([0, 2], [11, 2])]],
])('walkers who meet %s get past each other', async ([, map, trips]) => {
  expect((await meet(map, trips)).arrived).toEqual(trips.map(() => true));
});

test('walkers who have no room to pass give up', async () => {
  const { arrived, time } = await meet(['........'], swap([0, 0], [7, 0]));
  expect([arrived, time < 5]).toEqual([[false, false], true]);
});

test('a crowd goes through a door in the same way on any number of workers', async () => {
  const map = Array.from({ length: 7 }, (_, row) => (row === 3 ? '...........' : '.....#.....'));
  const trips = [0, 2, 4, 6].flatMap((row) => swap([0, row], [10, 6 - row]));
  const one = await meet(map, trips, { workers: 1 });
  expect(one.arrived).toEqual(trips.map(() => true));
  expect(await meet(map, trips, { workers: 3 })).toEqual(one);
});

test('on any map, a walker of any size arrives exactly when a flood fill says that it can', async () => {
  const SIDE = 9;
  const cell = fc.tuple(fc.nat(SIDE - 2), fc.nat(SIDE - 2));
  const rig = await load(lua, {});
  const script = {
    language: 'lua',
    source: 'self.props.path = findPath(self.props.to) self.props.ok = walkTo(self.props.to)',
  };
  const setter = rig.spawn('', {});
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(SIDE - 1), fc.nat(SIDE - 1)), { minLength: 6, maxLength: 40, size: 'max' }),
    fc.constantFrom(0, 10, 31, 32, 50, 64),
    fc.array(cell, { minLength: 3, maxLength: 3 }),
    cell,
    async (walls, size, starts, goal) => {
      const span = size > 32 ? 2 : 1;
      const covers = ([col, row], [x, y]) => x >= col && x < col + span && y >= row && y < row + span;
      const solid = walls.filter((wall) => ![...starts, goal].some((each) => covers(each, wall)));
      await setter.run({ language: 'lua', source: `createLevel(${SIDE}, ${SIDE})` });
      await rig.finish();
      for (const [col, row] of solid) rig.stage.setTile(col, row, 1);
      // A wall all round keeps a wide box from jutting out of the level.
      const fence = [
        [-16, 144, 32, 999],
        [304, 144, 32, 999],
        [144, -16, 999, 32],
        [144, 304, 999, 32],
      ].map(([x, y, width, height]) => rig.stage.spawn({ x, y, width, height, solid: true }));
      const reached = new Map([[String(goal), goal]]);
      for (const [col, row] of reached.values())
        for (const next of [
          [col - 1, row],
          [col + 1, row],
          [col, row - 1],
          [col, row + 1],
        ])
          if (next.every((n) => n >= 0 && n + span <= SIDE) && !solid.some((wall) => covers(next, wall)))
            reached.set(String(next), next);
      const pointOf = ([col, row]) => ({ x: col * 32 + span * 16, y: row * 32 + span * 16 });
      const walkers = starts.map((start) =>
        rig.stage.spawn({
          ...pointOf(start),
          width: size,
          height: size,
          speed: 2000,
          script,
          props: { to: pointOf(goal) },
        }),
      );
      await rig.finish();
      const found = walkers.map((walker) => [walker.props.ok, !!walker.props.path, placeOf(walker)]);
      for (const actor of [...walkers, ...fence]) actor.remove();
      expect(found).toEqual(
        starts.map((start) =>
          reached.has(String(start)) ? [true, true, pointOf(goal)] : [false, false, pointOf(start)],
        ),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('a route does not depend on who has searched before', async () => {
  const map = Array.from({ length: 24 }, (_, row) =>
    Array.from({ length: 24 }, (__, col) => ((col * 7 + row * row * 3) % 11 < 2 && col && row ? '#' : '.')).join(''),
  );
  const paths = async (rows) => {
    const rig = await load(lua, { level: { map } }, { workers: 1 });
    const seekers = rows.map((row) => rig.spawn('self.props.path = findPath(752, 16)', at(0, row)));
    await rig.finish();
    return seekers.map(({ props }) => JSON.stringify(props.path));
  };
  const rows = [23, 4, 17, 9, 20, 12];
  const forward = await paths(rows);
  expect(forward.every(Boolean)).toBe(true);
  expect((await paths(rows.toReversed())).toReversed()).toEqual(forward);
});

test('searching counts as computing, and a goal that is too far is refused', async () => {
  const rig = await load(lua, {}, { limits: { compute: 200_000 } });
  rig.spawn(
    'createLevel(2000, 8) setTile(1, 0, 1) wait(0) print(pcall(walkTo, 60000, 16))\nfor i = 1, 2000 do findPath(9000, 16) end',
    at(0, 0),
  );
  await rig.finish();
  expect(rig.texts[0]).toMatch(/^false .*walkTo: in a world this large, a goal behind a wall must be within 512 tiles/);
  expect(rig.faults[0].message).toMatch(/limits.compute/);
});

test('two steps to one tile leave both on the grid, and the keys show in activity', async () => {
  const rig = await load(lua, { level: { map: ['...'] } });
  const pair = [
    [0, 'right'],
    [2, 'left'],
  ].map(([col, way]) => rig.spawn(`step("${way}")`, { ...at(col, 0), ...body }));
  await rig.finish();
  expect(pair.map(({ x }) => x % 32)).toEqual([16, 16]);
  rig.stage.controlled = pair[0];
  rig.stage.keyDown('s');
  await rig.stage.advance(0.1);
  expect(pair[0].activity).toBe('Moving by keys');
  const { y } = pair[0];
  await pair[1].run(rig.script('releaseControl()'));
  await rig.stage.advance(0.5);
  expect([rig.stage.controlled, pair[0].activity, pair[0].y - y < 2]).toEqual([undefined, 'Idle', true]);
});

test('a setup script can walk an actor', async () => {
  const setup = { language: 'lua', source: 'print(find("a"):walkTo(100, 0))' };
  const rig = await load(lua, { setup, actors: [{ name: 'a' }] });
  await rig.stage.advance(1.1);
  expect(rig.texts).toEqual(['true']);
});

test('a walk can be taken over while its route is on the way', async () => {
  const rig = await load(lua, {});
  rig.spawn('print(walkTo(100, 0), time())', { name: 'a' });
  rig.spawn('takeOver({ find("a") }, function() wait(1) end)');
  await rig.finish();
  expect(rig.texts).toEqual(['true 2.0']);
});

test('a wait beside a walk does not hide it from activity', async () => {
  const rig = await load(lua, {});
  const walker = rig.spawn('race(function() walkTo(100, 0) end, function() wait(6) end)');
  await rig.stage.advance(0.5);
  expect(walker.activity).toBe('Walking to 100, 0');
});
