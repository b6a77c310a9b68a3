// The designs that stagecue could have had, on bare VMs.
import { proxy, wrap } from '/comlink/comlink.mjs';
import { createVm, MOVE, shuffled } from './bare-vms.js';
import { bytesHeld, playFrames } from './frames.js';

const startWorker = (file) => wrap(new Worker(`/page/${file}`, { type: 'module' }));

/** The least that a page can do with a patrol's commands. */
function makeWorld(count) {
  const actors = Array.from({ length: count }, () => ({ x: 0, y: 0, heading: 0 }));
  const world = {
    commands: 0,
    command(id, kind, amount) {
      const actor = actors[id];
      world.commands++;
      if (kind !== MOVE) return void (actor.heading += (amount * Math.PI) / 180);
      actor.x += Math.cos(actor.heading) * amount;
      actor.y += Math.sin(actor.heading) * amount;
    },
    /** What was done, for comparison with the other sides. */
    work: () => ({ total: world.commands, sum: actors.reduce((sum, { x }) => sum + x, 0) }),
  };
  return world;
}

async function start(engine, count, laps, staggered) {
  const worker = startWorker('baseline-worker.js');
  await worker.load(engine, count, laps, staggered);
  return worker;
}

async function timeCalls(workers, world, warmLaps) {
  const play = (most) => Promise.all(workers.map((worker, id) => worker.call(proxy(world.command), most, id)));
  await play(warmLaps * 2);
  const [began, before] = [performance.now(), world.commands];
  await play(Infinity);
  return { ms: performance.now() - began, commands: world.commands - before, ...world.work() };
}

export const perCall = async ({ engine, count, laps, warmLaps, staggered }) =>
  timeCalls([await start(engine, count, laps, staggered)], makeWorld(count), warmLaps);

export async function workerEach({ engine, count, laps, warmLaps }) {
  const before = await bytesHeld();
  const began = performance.now();
  const workers = await Promise.all(Array.from({ length: count }, () => start(engine, 1, laps)));
  const spawnMs = performance.now() - began;
  const bytes = (await bytesHeld()) - before;
  return { spawnMs, bytes, ...(await timeCalls(workers, makeWorld(count), warmLaps)) };
}

export async function bareResume({ engine, count, laps, warmLaps, staggered }) {
  const worker = await start(engine, count, laps, staggered);
  const warm = await worker.resume(warmLaps * 2);
  const timed = await worker.resume((laps - warmLaps) * 2);
  return { ...timed, total: warm.commands + timed.commands, amounts: warm.sum + timed.sum };
}

/** Every command lasts half a second, so the actors come due in a fixed rotation and need no agenda. */
export async function onMainThread({ engine, count, seconds }) {
  const [vm, world, order] = [await createVm(engine, count, 1e9), makeWorld(count), shuffled(count)];
  let time = 0;
  const step = (elapsed) => {
    for (time += elapsed; world.commands < time * 2 * count;) {
      const id = order[world.commands % count];
      world.command(id, vm.step(id), vm.amount);
    }
  };
  return playFrames({ seconds }, step, () => world.commands);
}

export const plainLoop = ({ source }) => startWorker('plain-quickjs-worker.js')(source);
