// Resumable saves: what an hour of the adventure leaves, and what recording costs. These run in Node.
import assert from 'node:assert/strict';
import { Stage } from '../../dist/index.js';
import { atLeast, atMost, judged, kilobytes, ms, table, whole } from '../report.js';
import { middle } from '../trial.js';

const engines = {
  'Lua 5.3': { lua: '5.3' },
  'Lua 5.4': { lua: '5.4' },
  'JavaScript, QuickJS': { js: 'quickjs' },
  'JavaScript, native engine': { js: 'native' },
};

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { result, ms: performance.now() - began };
}

/** Plays in the town, with the gate open: a click every second or two, on the ground, a villager or a guard. */
async function playAdventure(options, seconds) {
  const stage = await Stage.load('examples/adventure/scene.json', options);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const hero = stage.find('hero');
  const { columns, rows, tileWidth } = stage.level;
  let chases = 0;
  stage.on('say', ({ text }) => text === 'Halt!' && chases++);
  stage.on('warning', ({ message }) => assert.doesNotMatch(message, /journal/));
  // Through the cave mouth the town's scripts would end, and their journals with them.
  stage.find('cave mouth').stop();
  stage.find('gate').send('open');
  hero.props.gateIsOpen = true;
  for (const guard of stage.actors.filter(({ name }) => name === 'guard')) guard.props.hp = 1e6;
  while (stage.time < seconds) {
    hero.props.coins = 2;
    for (const { speech } of stage.actors) speech?.answer?.(0);
    const people = stage.actors.filter(({ name }) => ['guard', 'trader', 'elder'].includes(name));
    const ground = { x: random() * columns * tileWidth, y: random() * rows * tileWidth };
    const { x, y } = random() < 0.3 ? people[Math.floor(random() * people.length)] : ground;
    for (const kind of ['down', 'up']) stage.pointer({ kind, x, y });
    await stage.advance(1 + random());
  }
  return { stage, chases };
}

const posesOf = ({ actors }) => actors.map(({ name, x, y }) => [name, x, y]);

async function anHour(seconds) {
  const rows = [];
  for (const lua of ['5.3', '5.4']) {
    const { stage, chases } = await playAdventure({ lua }, seconds);
    const saving = await timed(async () => JSON.stringify(await stage.save()));
    const loading = await timed(() => Stage.load(JSON.parse(saving.result)));
    const loaded = loading.result;
    loaded.on('warning', ({ message }) => assert.doesNotMatch(message, /from the top/));
    await Promise.all([stage.advance(10), loaded.advance(10)]);
    assert.deepEqual(posesOf(loaded), posesOf(stage), 'the loaded game went another way');
    await Promise.all([stage.dispose(), loaded.dispose()]);
    const bytes = Buffer.byteLength(saving.result);
    const speed = atLeast((seconds * 1000) / loading.ms, 300);
    rows.push([
      `Lua ${lua}`,
      whole(chases),
      judged(kilobytes(bytes), bytes < 1e6),
      ms(saving.ms),
      ms(loading.ms),
      speed,
    ]);
  }
  table(
    [
      `${seconds / 60} minutes of the adventure`,
      'Chases',
      'The save (target 1 MB)',
      'Saving',
      'Loading',
      'Against play (target 300 ×)',
    ],
    rows,
  );
}

const crowds = {
  Patrol: {
    warm: 20,
    seconds: 20,
    share: 1 / 5,
    lua: 'while true do move(20 + math.random() * 20) turn(90) end',
    js: 'while (true) { move(20 + Math.random() * 20); turn(90); }',
  },
  'Reads every tick': {
    warm: 4,
    // Each journal fills a part or two in this time, so that storing those is counted.
    seconds: 12,
    share: 1 / 50,
    lua: `while true do local sum = 0 for _, other in ipairs(nearby(30)) do sum = sum + other.heading end
      teleport(self.x + 0.1, self.y, sum / 7 + math.random()) wait(0) end`,
    js: `while (true) { let sum = 0; for (const other of nearby(30)) sum += other.heading;
      teleport(self.x + 0.1, self.y, sum / 7 + Math.random()); wait(0); }`,
  },
};

async function runCrowd(crowd, engine, count, resumable) {
  const stage = new Stage({ ...engine, resumable, workers: 1 });
  const language = engine.lua ? 'lua' : 'js';
  const script = { language, source: crowd[language] };
  stage.spawnMany(Math.ceil(count * crowd.share), (i) => ({ x: (i % 20) * 20, y: Math.floor(i / 20) * 20, script }));
  await stage.advance(crowd.warm);
  const run = await timed(() => stage.advance(crowd.seconds));
  await stage.dispose();
  return run.ms;
}

/**
 * A machine's speed drifts by more than recording costs. So runs come in pairs, and the pair with the middle ratio
 * counts. Short runs differ the most, so pairs go on for `seconds`.
 */
async function compare(title, run, { rounds, seconds }) {
  const [pairs, end] = [[], performance.now() + seconds * 1000];
  for (let round = 0; round < rounds || performance.now() < end; round++) {
    const pair = {};
    for (const side of round % 2 ? ['on', 'off'] : ['off', 'on']) pair[side] = await run(side === 'on');
    pairs.push({ ...pair, ratio: pair.on / pair.off });
  }
  const ratio = middle(pairs, 'ratio');
  const { off, on } = pairs.find((pair) => pair.ratio === ratio);
  return [title, ms(off), ms(on), atMost(ratio, 1.25)];
}

export async function saves({ count, rounds, small }) {
  await anHour(small ? 30 : 3600);
  const adventure = async (resumable) => {
    const { result, ms: took } = await timed(() => playAdventure({ resumable }, small ? 10 : 300));
    await result.stage.dispose();
    return took;
  };
  const least = { rounds: rounds(9), seconds: small ? 0 : 60 };
  const rows = [await compare('The adventure', adventure, least)];
  for (const [title, crowd] of Object.entries(crowds))
    for (const [name, engine] of Object.entries(engines))
      rows.push(await compare(`${title}, ${name}`, (resumable) => runCrowd(crowd, engine, count, resumable), least));
  console.log();
  table(['Recording', 'Off', 'On', 'Ratio (target 1.25 ×)'], rows);
}
