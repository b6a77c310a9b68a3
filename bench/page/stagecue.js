// stagecue's side of each measurement. Each returns what it did, so that it can be checked.
import { Stage } from '/dist/index.js';
import { workloads } from '/workloads.js';
import { bytesHeld, playFrames } from './frames.js';

const languageOf = (engine) => (engine === 'js' ? 'js' : 'lua');

async function open(engine, scene = { version: 1 }, options = {}) {
  const stage = await Stage.load(scene, { workers: 1, lua: engine === 'lua54' ? '5.4' : '5.3', ...options });
  stage.on('fault', ({ message }) => reportError(new Error(message)));
  const first = stage.spawn();
  await first.run({ language: languageOf(engine), source: '' });
  first.remove();
  return stage;
}

/** Returns a stage whose engine has loaded, and a function that spawns the crowd and starts every script. */
async function prepare({ engine, workload = 'patrol', count, frameBudgetMs, alike }) {
  const { scene, specOf } = workloads[workload].plan(count, languageOf(engine));
  const stage = await open(engine, scene, { frameBudgetMs });
  const fill = async () => {
    const began = performance.now();
    stage.spawnMany(count, alike ? specOf(0) : specOf);
    const callMs = performance.now() - began;
    await stage.advance(1 / 60);
    return { callMs, ms: performance.now() - began };
  };
  return [stage, fill];
}

export async function spawn(crowd) {
  const [stage, fill] = await prepare(crowd);
  const before = crowd.weigh && (await bytesHeld());
  const result = { ...(await fill()), ...stage.stats() };
  result.running = stage.actors.filter(({ state }) => state === 'running').length;
  if (!crowd.weigh) return result;
  await stage.advance(2);
  return { ...result, bytes: (await bytesHeld()) - before };
}

export async function live(crowd) {
  const [stage, fill] = await prepare(crowd);
  await fill();
  const step = (seconds) => stage.update(seconds);
  const commands = () => stage.stats().commands;
  await playFrames({ warm: 0, seconds: 2 }, step, commands);
  const result = await playFrames({ warm: 0, seconds: crowd.seconds }, step, commands);
  const stats = stage.stats();
  // Each actor's commands are followed for a while longer, to see that all go on and none skips one.
  const [counts, names] = [new Map(), new Map()];
  let repeats = 0;
  stage.on('command', ({ actor, name }) => {
    counts.set(actor, (counts.get(actor) ?? 0) + 1);
    if (names.get(actor) === name) repeats++;
    names.set(actor, name);
  });
  if (crowd.follow) await playFrames({ warm: 0, seconds: crowd.follow }, step, commands);
  const sorted = Int32Array.from(stage.actors, (actor) => counts.get(actor) ?? 0).sort();
  return { ...result, stats, fewest: sorted[0], most: sorted.at(-1), repeats };
}

/** A lap is two commands, which last this many seconds together. */
const LAPS = {
  patrol: { body: 'move(50); turn(45);', seconds: 1 },
  hop: { body: 'teleport(i, 0); wait(0);', seconds: 1 / 60 },
};

/** A fixed number of laps in lockstep, as fast as they go. */
export async function lockstep({ engine, count, laps, warmLaps, staggered, lap = 'patrol' }) {
  const stage = await open(engine);
  const { body, seconds } = LAPS[lap];
  const source =
    languageOf(engine) === 'js'
      ? `${staggered ? 'wait(Math.random() / 2);' : ''} for (let i = 1; i <= ${laps}; i++) { ${body} }`
      : `${staggered ? 'wait(math.random() / 2)' : ''} for i = 1, ${laps} do ${body} end`;
  stage.spawnMany(count, { script: { language: languageOf(engine), source } });
  await stage.advance(warmLaps * seconds);
  const [began, before] = [performance.now(), stage.stats()];
  await stage.advance((laps - warmLaps) * seconds);
  const [ms, after] = [performance.now() - began, stage.stats()];
  await stage.advance(1);
  return {
    ms,
    commands: after.commands - before.commands,
    workerMs: after.workerMs - before.workerMs,
    total: stage.stats().commands - (staggered ? count : 0),
    sum: stage.poses().x.reduce((sum, x) => sum + x),
  };
}

/** The time that a workload takes in lockstep once it is warm, and the bytes that it then holds. */
export async function sustain(crowd) {
  const [stage, fill] = await prepare(crowd);
  const empty = await bytesHeld();
  await fill();
  await stage.advance(2);
  const [began, before] = [performance.now(), stage.stats().commands];
  await stage.advance(crowd.seconds);
  const ms = performance.now() - began;
  return { ms, commands: stage.stats().commands - before, bytes: (await bytesHeld()) - empty };
}

/** The bytes held after each of ten minutes of stage time. */
export async function soak(crowd) {
  const [stage, fill] = await prepare(crowd);
  await fill();
  const bytes = [];
  for (let minute = 0; minute < 10; minute++) {
    await stage.advance(60);
    bytes.push(await bytesHeld());
  }
  return { bytes, commands: stage.stats().commands };
}

/** The time is the worker's own, over all the slices of a second run. */
export async function compute({ engine, source }) {
  const stage = await open(engine);
  let text;
  stage.on('print', (print) => (text = print.text));
  const run = async () => {
    const before = stage.stats().workerMs;
    await stage.spawn().run({ language: languageOf(engine), source });
    while (!stage.stats().idle) await stage.advance(1);
    return { ms: stage.stats().workerMs - before, text };
  };
  await run();
  return run();
}
