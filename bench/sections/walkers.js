// Walkers that find their way on a large map, beside PathFinding.js. These run in Node.
import assert from 'node:assert/strict';
import PF from 'pathfinding';
import { Stage } from 'stagecue';
import { atLeast, ms, table, times, whole } from '../report.js';

const SIDE = 256;
const TILE = 32;

/** A town of houses and walls, and tiles in it that can all be reached. */
function town(count) {
  let seed = 1;
  const random = (most) => (seed = (seed * 48271) % 2147483647) % most;
  const tiles = Array.from({ length: SIDE }, () => Array(SIDE).fill(0));
  for (let i = 0; i < 900; i++) {
    const [width, height] = [
      [3 + random(6), 3 + random(5)],
      [1, 4 + random(14)],
      [4 + random(14), 1],
    ][i % 3];
    const [left, top] = [random(SIDE - width), random(SIDE - height)];
    for (let row = top; row < top + height; row++) tiles[row].fill(1, left, left + width);
  }
  const middle = SIDE / 2;
  const reached = new Set([middle * SIDE + tiles[middle].indexOf(0, middle)]);
  for (const at of reached) {
    const [col, row] = [at % SIDE, Math.floor(at / SIDE)];
    for (const [x, y] of [
      [col - 1, row],
      [col + 1, row],
      [col, row - 1],
      [col, row + 1],
    ])
      if (tiles[y]?.[x] === 0) reached.add(y * SIDE + x);
  }
  const open = [...reached];
  assert.ok(open.length > (SIDE * SIDE) / 2, 'most of the town must be open');
  const pick = () => open.splice(random(open.length), 1).map((at) => [at % SIDE, Math.floor(at / SIDE)])[0];
  return { tiles, trips: Array.from({ length: count }, () => ({ from: pick(), to: pick() })) };
}

const pointOf = ([col, row]) => ({ x: (col + 0.5) * TILE, y: (row + 0.5) * TILE });

async function populate(tiles, trips, source, spec) {
  const stage = await Stage.load({ version: 1, level: { tiles } }, { workers: 1 });
  stage.on('fault', ({ message }) => assert.fail(message));
  const script = { language: 'lua', source: `waitFor("go") ${source}` };
  for (const { from, to } of trips)
    stage.spawn({ ...pointOf(from), width: 20, height: 20, script, props: pointOf(to), ...spec });
  await stage.advance(1 / 60);
  stage.broadcast('go');
  return stage;
}

async function search(tiles, trips) {
  const source = `local from, length = self, 0
    for _, to in ipairs(findPath(self.props.x, self.props.y)) do
      from, length = to, length + math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
    end
    self.props.length = length`;
  const stage = await populate(tiles, trips, source);
  const began = performance.now();
  do await stage.advance(1 / 60);
  while (!stage.stats().idle);
  const elapsed = performance.now() - began;
  const length = stage.actors.reduce((sum, { props }) => sum + props.length, 0) / TILE;
  await stage.dispose();
  return { elapsed, length };
}

/** Its manual asks for a fresh copy of the grid for each search. That copy is not timed. */
function searchWithPeer(tiles, trips) {
  const grid = new PF.Grid(tiles);
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  let [elapsed, length] = [0, 0];
  for (const { from, to } of trips) {
    const fresh = grid.clone();
    const began = performance.now();
    const path = finder.findPath(...from, ...to, fresh);
    elapsed += performance.now() - began;
    length += PF.Util.pathLength(path);
  }
  return { elapsed, length };
}

/** Each goes to its goal and back, again and again. The first searches are part of the time. */
async function walk(tiles, trips, seconds, solid) {
  const source = `local x, y = self.x, self.y
    while true do
      changeProp(walkTo(self.props.x, self.props.y) and "arrived" or "refused", 1)
      if not walkTo(x, y) then wait(1) end
    end`;
  const stage = await populate(tiles, trips, source, { solid });
  const began = performance.now();
  await stage.advance(seconds);
  const elapsed = performance.now() - began;
  const total = (key) => whole(stage.actors.reduce((sum, { props }) => sum + (props[key] ?? 0), 0));
  const row = [ms(elapsed / seconds / 60), atLeast((seconds * 1000) / elapsed, 1), total('arrived'), total('refused')];
  await stage.dispose();
  return row;
}

export async function walkers({ count, seconds }) {
  const { tiles, trips } = town(count / 10);
  const crowds = { 'A goal each': trips, 'One goal': trips.map(({ from }) => ({ from, to: trips[0].to })) };
  const [searches, walks] = [[], []];
  for (const [title, each] of Object.entries(crowds)) {
    const [own, peer] = [await search(tiles, each), searchWithPeer(tiles, each)];
    const ratios = [times(peer.elapsed / own.elapsed), times(own.length / peer.length)];
    searches.push([title, ms(own.elapsed), ms(peer.elapsed), ...ratios]);
    for (const solid of [false, true])
      walks.push([`${title}${solid ? ', solid' : ''}`, ...(await walk(tiles, each, seconds * 6, solid))]);
  }
  const many = whole(trips.length);
  table(
    [`${many} searches`, 'findPath from Lua', 'PathFinding.js A*', 'Speed against it', 'Length against it'],
    searches,
  );
  console.log();
  table(
    [`${many} walkers for ${seconds * 6} s`, 'A tick', 'Against real time (target 1 ×)', 'Arrived', 'Gave up'],
    walks,
  );
}
