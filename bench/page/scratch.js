// The patrol in scratch-vm. A turn takes no time there, so each is followed by a wait.
import { bytesHeld, playFrames } from './frames.js';

const number = (value) => [1, [4, value]];
const block = (opcode, next, inputs = {}, more = {}) => ({ opcode, next, parent: null, inputs, fields: {}, ...more });
const blocks = {
  hat: block('control_start_as_clone', 'delay', {}, { topLevel: true, x: 0, y: 0 }),
  delay: block('control_wait', 'loop', { DURATION: [3, 'random', [4, 0]] }),
  random: block('operator_random', null, { FROM: number(0), TO: number(0.5) }),
  loop: block('control_forever', null, { SUBSTACK: [2, 'glide'] }),
  glide: block('motion_glidesecstoxy', 'turn', { SECS: number(0.5), X: [3, 'away', [4, 0]], Y: number(0) }),
  away: block('operator_subtract', null, { NUM1: number(50), NUM2: [3, 'x', [4, 0]] }),
  x: block('motion_xposition', null),
  turn: block('motion_turnright', 'rest', { DEGREES: number(45) }),
  rest: block('control_wait', null, { DURATION: number(0.5) }),
};
const costume = { name: 'none', assetId: '0'.repeat(32), dataFormat: 'svg', md5ext: `${'0'.repeat(32)}.svg` };
const target = (name, more) => ({ name, variables: {}, blocks: {}, costumes: [costume], sounds: [], ...more });
const project = {
  targets: [target('Stage', { isStage: true }), target('patrol', { isStage: false, blocks })],
  meta: { semver: '3.0.0' },
};

async function loadRuntime() {
  await new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement('script'), { src: '/peer/scratch-vm.js', onload, onerror }),
    ),
  );
  const vm = new globalThis.VirtualMachine();
  await vm.loadProject(project);
  const { runtime } = vm;
  runtime.currentStepTime = 1000 / 60;
  runtime.clonesAvailable = () => true;
  // With no renderer nothing asks for a redraw, and the sequencer would spin for most of each step.
  const { sequencer } = runtime;
  const { stepThread } = sequencer;
  sequencer.stepThread = (thread) => {
    stepThread.call(sequencer, thread);
    runtime.redrawRequested = true;
  };
  return runtime;
}

/** Clones as the block does, but without its reordering of layers, which takes quadratic time. */
function clone(runtime, count) {
  const original = runtime.targets[1];
  for (let i = 0; i < count; i++) runtime.addTarget(original.makeClone());
  runtime._step();
}

export async function spawn({ count, weigh }) {
  const runtime = await loadRuntime();
  const before = weigh && (await bytesHeld());
  const began = performance.now();
  clone(runtime, count);
  const ms = performance.now() - began;
  return { ms, running: runtime.threads.length, bytes: weigh && (await bytesHeld()) - before };
}

export async function live({ count, seconds }) {
  const runtime = await loadRuntime();
  let turns = 0;
  const prototype = Object.getPrototypeOf(runtime.targets[1]);
  const { setDirection } = prototype;
  prototype.setDirection = function (direction) {
    turns++;
    setDirection.call(this, direction);
  };
  clone(runtime, count);
  const result = await playFrames(
    { seconds },
    () => runtime._step(),
    () => turns * 2,
  );
  const clones = runtime.targets.slice(2);
  const before = clones.map(({ x }) => x);
  const moved = new Set();
  const look = () => (runtime._step(), clones.forEach(({ x }, i) => x !== before[i] && moved.add(i)));
  await playFrames({ warm: 0, seconds: 1 }, look, () => 0);
  return { ...result, moved: moved.size };
}
