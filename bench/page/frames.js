// Times the main thread frame by frame, in the same way for every side.

/** Milliseconds spent on workers' messages since the last frame. */
let handlingMs = 0;

/**
 * Puts a listener before and after a worker's own. A message is decoded when its data is first
 * read, and promises settle after each listener, so the two enclose all of its handling.
 */
globalThis.Worker = class extends Worker {
  #began = 0;
  #last = () => (handlingMs += performance.now() - this.#began);

  constructor(...args) {
    super(...args);
    super.addEventListener('message', () => (this.#began = performance.now()));
  }

  addEventListener(...args) {
    super.removeEventListener('message', this.#last);
    super.addEventListener(...args);
    super.addEventListener('message', this.#last);
  }
};

const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * Calls `step` with each frame's seconds, for `warm` seconds and then `seconds` more. `count`
 * returns the commands so far. A long gap counts as 0.1 s, as it does under `start()`.
 */
export async function playFrames({ warm = 2, seconds }, step, count) {
  let last = await nextFrame();
  const play = async (span) => {
    const [began, before, costs] = [last, count(), []];
    while (last - began < span * 1000 - 8) {
      const now = await nextFrame();
      const start = performance.now();
      step(Math.min(0.1, (now - last) / 1000));
      costs.push(performance.now() - start + handlingMs);
      [last, handlingMs] = [now, 0];
    }
    costs.sort((a, b) => a - b);
    return {
      seconds: (last - began) / 1000,
      commands: count() - before,
      frames: costs.length,
      mean: costs.reduce((sum, cost) => sum + cost) / costs.length,
      median: costs[costs.length >> 1],
      p99: costs[Math.ceil(costs.length * 0.99) - 1],
    };
  };
  if (warm) await play(warm);
  return play(seconds);
}

/** The bytes that the page and its workers hold, WebAssembly's included, after a collection. */
export const bytesHeld = async () => (await performance.measureUserAgentSpecificMemory()).bytes;
