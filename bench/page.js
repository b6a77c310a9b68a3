// The measurements, as they run in the browser. Each returns what it did, so that run.js can check it.
import { proxy, wrap } from '/comlink/comlink.mjs';
import { Stage } from '/dist/index.js';

/** Two commands a second. */
const patrol = (sides) => ({
  lua: `for i = 1, ${sides} do move(50) turn(45) end`,
  js: `for (let i = 0; i < ${sides}; i++) { move(50); turn(45); }`,
});

async function using(options, work) {
  const stage = new Stage({ workers: 1, ...options });
  stage.on('fault', ({ message }) => reportError(new Error(message)));
  try {
    return await work(stage);
  } finally {
    await stage.dispose();
  }
}

async function calling(url, ...args) {
  const worker = new Worker(url);
  try {
    return await wrap(worker)(...args);
  } finally {
    worker.terminate();
  }
}

/** Actors are out of step with each other, as in a real crowd. */
function spawnCrowd(stage, language, count, sides) {
  const source = `wait(self.props.delay); ${patrol(sides)[language]}`;
  for (let i = 0; i < count; i++) stage.spawn({ props: { delay: (i % 30) / 60 }, script: { language, source } });
}

export const batched = ({ language, lua, count, sides }) =>
  using({ lua }, async (stage) => {
    spawnCrowd(stage, language, count, sides);
    await stage.advance(1 / 60);
    const began = performance.now();
    await stage.advance(sides + 0.5);
    const ms = performance.now() - began;
    return { ms, commands: stage.stats().commands - count, sum: stage.actors.reduce((sum, { x }) => sum + x, 0) };
  });

export async function perCall({ language, count, sides }) {
  const actors = Array.from({ length: count }, () => ({ x: 0, y: 0, heading: 0 }));
  let commands = 0;
  const command = (id, name, amount) => {
    const actor = actors[id];
    commands++;
    if (name === 'turn') return void (actor.heading += (amount * Math.PI) / 180);
    actor.x += Math.cos(actor.heading) * amount;
    actor.y += Math.sin(actor.heading) * amount;
  };
  const ms = await calling(`/per-call-${language}-worker.js`, patrol(sides)[language], count, proxy(command));
  return { ms, commands, sum: actors.reduce((sum, { x }) => sum + x, 0) };
}

/** Runs a crowd live, and sees how late its last actor ends, by the wall clock. */
export const live = ({ language, lua, count, sides }) =>
  using({ lua }, async (stage) => {
    spawnCrowd(stage, language, count, sides);
    await stage.advance(1 / 60);
    const [began, ideal] = [performance.now(), sides + 29 / 60 - stage.time];
    let [left, frames] = [count, 0];
    requestAnimationFrame(function frame() {
      frames++;
      if (left) requestAnimationFrame(frame);
    });
    stage.start();
    await new Promise((resolve) => stage.on('state', ({ state }) => state === 'done' && !--left && resolve()));
    const seconds = (performance.now() - began) / 1000;
    return {
      lag: seconds / ideal - 1,
      mainMs: stage.stats().mainMs / frames,
      commands: stage.stats().commands - count,
    };
  });

/** The time is the worker's own, over all the slices of a second run. */
export const compute = ({ language, lua, source }) =>
  using({ lua }, async (stage) => {
    let text;
    stage.on('print', (print) => (text = print.text));
    const run = async () => {
      const before = stage.stats().workerMs;
      await stage.spawn().run({ language, source });
      while (!stage.stats().idle) await stage.advance(1);
      return { ms: stage.stats().workerMs - before, text };
    };
    await run();
    return run();
  });

export const plain = ({ source }) => calling('/plain-quickjs-worker.js', source);
